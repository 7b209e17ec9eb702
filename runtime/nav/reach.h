/* Whether there is any way to a target, told from the grid's regions without a search. */
#pragma once

#include "world/world.h"

/* Serial. Whether the ground and the structures keep the entity from coming within `range` of the
 * target. Other bodies play no part. */
bool target_is_cut_off(World *world, Found entity, MusterTarget target, float range);
