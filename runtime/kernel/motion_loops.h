/* The loops that turn behaviours' results into a body's step. */
#pragma once

#include "kernel/neighbour_loops.h"

#include <muster/plugin/steering.h>

/* Rounding leaves a body that touches nobody less squeezed than this. */
#define LEAST_SQUEEZE 1e-3f

/* One for each entity of a range. With the coordinates apart, loops need no shuffling. */
typedef struct Vectors {
    float x[MUSTER_RANGE_MAX];
    float y[MUSTER_RANGE_MAX];
} Vectors;

static inline MusterVec2 vectors_get(const Vectors *vectors, size_t index)
{
    return muster_vec2(vectors->x[index], vectors->y[index]);
}

static inline void vectors_set(Vectors *vectors, size_t index, MusterVec2 value)
{
    vectors->x[index] = value.x;
    vectors->y[index] = value.y;
}

/* What the bodies of a range do in this tick. */
typedef struct Motions {
    MusterVec2 velocities[MUSTER_RANGE_MAX];
    MusterVec2 steps[MUSTER_RANGE_MAX]; /* in tiles, with the shoves of other bodies */
} Motions;

typedef struct Advance {
    float plain_cost; /* of a cell on which a body takes its whole step */
    float room;       /* how far it may go along each axis */
    float tick_rate;
} Advance;

typedef struct MotionLoops {
    /* Adds a behaviour's weighted results to the sums, leaving out those that are not finite. It
     * may go on to the end of a whole range. */
    void (*add_results)(MusterSteeringMode mode, const MusterVec2 *results, const float *weights,
                        uint32_t count, Vectors *sums);

    void (*scale)(Vectors *vectors, const float *factors, uint32_t count);

    /* Shortens each vector to its own most. One that is not finite becomes zero. */
    void (*limit)(Vectors *vectors, const float *most, uint32_t count);

    /* Each vector becomes the one that is `share` of the way to it from the one before. */
    void (*smooth)(Vectors *vectors, const MusterVec2 *before, float share, uint32_t count);

    /* How far bodies with these velocities go within one tick, as they give way to each other.
     * `last` is their real velocities so far. Returns whether any is squeezed by more than
     * `jammed`. */
    bool (*give_way)(const ContactSums *contacts, const Vectors *velocities, const MusterVec2 *last,
                     float radius, float seconds, float jammed, uint32_t count, Motions *motions);

    /* Moves the bodies whose steps stay within their room, and lists the places of the others,
     * which stand. One on a cell whose cost is zero has no room. Returns the length of the list. */
    uint32_t (*advance)(MusterVec2 *positions, MusterVec2 *real_velocities, const MusterVec2 *steps,
                        const uint8_t *costs, Advance advance, uint32_t count, uint32_t *left);

    /* Each heading becomes the unit vector along its velocity, unless that is all but at rest. */
    void (*face)(MusterVec2 *headings, const MusterVec2 *velocities, uint32_t count);

    /* Turns unit vectors towards those wanted, by no more than the angle of the one in `most`. */
    void (*turn)(MusterVec2 *headings, const MusterVec2 *wanted, MusterVec2 most, uint32_t count);
} MotionLoops;

extern const MotionLoops motion_loops_scalar, motion_loops_sse2, motion_loops_avx2,
    motion_loops_avx512;
