/* What brains ask about the way to a target. Nothing here searches. */
#pragma once

#include "world/world.h"

/* Serial. Whether the ground and the structures keep the entity from coming within `range` of the
 * target. Other bodies play no part. */
bool target_is_cut_off(World *world, Found entity, MusterTarget target, float range);

/* How far from the end of its walk the entity is as the crow flies, if it walked on the last tick.
 * Otherwise zero. */
float travel_distance_left(const World *world, Found entity);

/* Whether the entity's last search found no way. If so, `range` gets how near it had to come. */
bool travel_found_no_way(Found entity, float *range);
