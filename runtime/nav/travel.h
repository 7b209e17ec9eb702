/* Turns entities' orders to travel into directions, along shortest paths. */
#pragma once

#include "world/world.h"

#include <muster/plugin/travel.h>

typedef struct Tolls Tolls;

/* Adds its columns and stores to a world that has no entities yet. */
void travel_attach(World *world);

/* Parallel. Orders the entity in a lane to travel during this tick, unless it has arrived. */
MusterTravel travel_order(const Rows *rows, uint32_t lane, MusterTarget target, float within,
                          float pace);

/* The same, but as near as it can get counts as there. */
MusterTravel travel_order_near(const Rows *rows, uint32_t lane, MusterTarget target, float within,
                               float pace);

/* Parallel. Those of the rows that have been ordered to travel, or have asked to march, pay these
 * MUSTER_PATH_COSTS_SETTING. */
void travel_pay(const Rows *rows, MusterList path_costs);

/* What an entity pays during this tick, or NULL. */
const Tolls *travel_find_tolls(Found entity);

/* Parallel. These MusterCellFlags have stopped the entity's blow, so its next walk to the target
 * goes round them. */
void travel_note_wall(Found entity, MusterTarget target, uint8_t walls);

/* Whether that was noted of this target, and the walk has neither arrived nor failed since. */
bool travel_goes_round(Found entity, MusterTarget target);

/* For how long the entity has kept being told to travel and has got no further, over any number of
 * failed moves. Zero once it arrives or stops trying, and for one that waits in the crowd round a
 * goal that is full. */
float travel_stuck_seconds(const World *world, Found entity);

/* Whether its last walk ended at a wall, just short of being in range. If so, `range` gets how near
 * it had to come. */
bool travel_ended_at_wall(Found entity, float *range);

/* See `bookmark` and `nearest_reachable` in MusterTravelTable. */
MusterBookmark *travel_find_bookmark(Found entity, uint32_t place);
bool travel_find_reachable(World *world, float radius, MusterVec2 from, MusterVec2 to,
                           MusterVec2 *point);

/* Between acting and steering: finds paths within the tick's budget, advances the flow fields, and
 * fills in the direction of each order to travel. */
void travel_run(World *world);

#define TRAVEL_MAX_WAY 9

/* For showing: writes the points that the entity is heading through, and returns their number. */
uint32_t travel_list_way(const World *world, Found entity, MusterVec2 way[TRAVEL_MAX_WAY]);
