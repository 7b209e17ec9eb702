/* Turns entities' orders to travel into directions, along shortest paths. */
#pragma once

#include "world/world.h"

/* Adds its columns and stores to a world that has no entities yet. */
void travel_attach(World *world);

/* Parallel. Orders the entity in a lane to travel during this tick, unless it has arrived. */
MusterTravel travel_order(const Rows *rows, uint32_t lane, MusterTarget target, float within,
                          float pace);

/* Between acting and steering: finds paths within the tick's budget, advances the flow fields, and
 * fills in the direction of each order to travel. */
void travel_run(World *world);

#define TRAVEL_MAX_WAY 9

/* For showing: writes the points that the entity is heading through, and returns their number. */
uint32_t travel_list_way(const World *world, Found entity, MusterVec2 way[TRAVEL_MAX_WAY]);
