/* A flow field: for every cell, the direction of the cheapest way to one goal.
 *
 * A field is one block of memory without pointers, in which all zero means "nothing built", so that
 * a copy made at any moment carries on exactly as the original does. It is built a slice at a time,
 * and the last finished build serves in the meantime. */
#pragma once

#include "kernel/point_loops.h"
#include "nav/tolls.h"

typedef struct FlowField FlowField;

typedef enum FlowAnswer {
    FLOW_UNKNOWN, /* the first build has not come this far */
    FLOW_NO_WAY,
    FLOW_ARRIVED,
    FLOW_ONWARD,
} FlowAnswer;

size_t flow_field_size(int32_t width, int32_t height);

/* Starts a build, dropping one that is under way. The goal's cells count even when blocked, since
 * it is often a building. Returns the work done. */
uint32_t flow_field_begin(FlowField *field, const NavGrid *grid, const NavGoal *goal);

/* Builds until it is finished or has done `budget` work, and returns the work done. The grid may
 * change between slices; the field then mixes old and new, but still has no loops.
 * The same goes for `tariff`, which may be NULL. */
uint32_t flow_field_advance(FlowField *field, const NavGrid *grid, const Tariff *tariff,
                            uint32_t budget);

bool flow_field_is_building(const FlowField *field);

/* Whether any build has finished. */
bool flow_field_is_whole(const FlowField *field);

/* With FLOW_ONWARD, `direction` gets a unit vector. */
FlowAnswer flow_field_sample(const FlowField *field, const NavGrid *grid, MusterVec2 position,
                             MusterVec2 *direction);

/* The usual case of that, for a range. It returns whether every one has a direction. Where that is
 * zero, ask flow_field_sample. */
bool flow_field_sample_all(const FlowField *field, const NavGrid *grid, const PointLoops *loops,
                           const MusterVec2 *positions, uint32_t count,
                           MusterVec2 *restrict directions);
