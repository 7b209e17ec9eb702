/* Carries a tile's collision shapes between Tiled's `objectgroup` and Muster's `collision`. The
 * objects that do not block, and the group's own members, stay among the tile's extras. */
#pragma once

#include "tiled.h"

/* Whether an object among a Muster tile's extras would block. */
bool collision_is_waiting(const MusterValue *tile);

/* The tile with those objects as its collision shapes. */
const MusterValue *collision_take(MusterJob *job, const MusterValue *tile);

/* The tile with its collision shapes back among its extras. */
const MusterValue *collision_give_back(MusterJob *job, const MusterValue *tile);
