/* The birth and death of entities. All of it is serial. */
#pragma once

#include "world/world.h"

/* The name of the text event of a spawn that is refused at the limit. */
extern const char world_full_text[];

/* None if the archetype is unknown or the world is full. */
MusterEntity world_spawn(World *world, const MusterSpawn *spawn);

/* world_spawn in parts, for entities whose vars may name each other. The first does all but start
 * the vars, and the last starts those that are still empty. */
MusterEntity world_add_entity(World *world, const MusterSpawn *spawn);
void world_start_stat(const World *world, Found entity, uint32_t stat, float value);
void world_start_vars(World *world, Found entity);

/* Whether world_spawn would meet a limit as things stand. Any context may ask. */
bool world_would_refuse(const MusterContext *context, const MusterSpawn *spawn);

/* Marks a living entity as dead. */
void world_kill(World *world, Found entity, MusterEntity killer);

/* The same with no event, so that nothing answers it as a death. */
void world_withdraw(World *world, Found entity);

/* If the entity is dead, the next world_remove_dead keeps it among the remains. There it can be
 * read and can run steps, but nothing senses, counts or draws it. */
void world_hold(World *world, MusterEntity entity);

/* Whether any row waits to be removed. */
bool world_has_dead(const World *world);

/* Removes the rows of the dead and the remains, but for those that are held. */
void world_remove_dead(World *world);

/* table_reorder, after which the handles still find their entities. */
void world_reorder_rows(World *world, Table *table, const uint32_t *order, void *spare);

/* Derives the slots, the layers and the terrain from the columns of a world that was just restored.
 * False if the handles do not fit together. */
bool world_relink(World *world);
