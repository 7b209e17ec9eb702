/* The order of a tick's stages. */
#pragma once

#include "world/world.h"

/* An empty world with the columns of every stage. */
World *tick_new_world(const MusterContent *content, const Map *map, Pool *pool);

/* Places the map's entities, and starts the rules and the triggers. */
void tick_start(World *world);

/* After a live edit, brings what has changed in the map's document into the restored world. */
void tick_follow_map(World *world, const World *old);

/* `commands` holds MusterCommand pointers. */
void tick_run(World *world, const GPtrArray *commands);
