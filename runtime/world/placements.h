/* The entities that come of a map's placements, at the start and when the map is edited. */
#pragma once

#include "world/world.h"

/* Spawns the map's entities. */
void world_populate(World *world);

/* After a live edit: spawns the entities that have been placed, takes away those that have been
 * erased without a death, and gives the rest whatever has changed in their placements. Returns the
 * new ones, as MusterEntity. */
GArray *world_follow_placements(World *world, const World *old);
