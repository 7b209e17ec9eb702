/* The world's state as bytes, and as a hash. */
#pragma once

#include "world/world.h"

uint64_t world_hash(const World *world);

GBytes *world_dup_snapshot(const World *world);

/* Fills an empty world, matching tables and columns by name. After a failure it can only be freed.
 */
bool world_restore(World *world, GBytes *snapshot, GError **error);
