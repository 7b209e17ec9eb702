/* The world's state as bytes, and as a hash. */
#pragma once

#include "world/saved_column.h"
#include "world/world.h"

#define TABLE_TYPE "(sua" COLUMN_TYPE ")"
#define STORE_TYPE "(b" COLUMN_TYPE ")"
#define SNAPSHOT_TYPE "(ua" TABLE_TYPE "a" STORE_TYPE ")"

/* Before an archetype's id, it names the table of its remains. No id starts with a slash. */
#define REMAINS_PREFIX "/remains/"

uint64_t world_hash(const World *world);

GBytes *world_dup_snapshot(const World *world);

/* Fills an empty world, matching tables and columns by name. After a failure it can only be freed.
 */
bool world_restore(World *world, GBytes *snapshot, GError **error);
