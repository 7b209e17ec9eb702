/* Whether a body is solid and opaque, which a match can change for a static one. */
#pragma once

#include "world/world.h"

#define ENTITY_BODY_FLAGS (ENTITY_SOLID | ENTITY_OPAQUE | ENTITY_NOT_SOLID | ENTITY_NOT_OPAQUE)

static inline bool entity_is_solid(Found entity)
{
    uint8_t flags = entity.table->flags[entity.row];

    return entity.table->archetype->body.is_solid ? !(flags & ENTITY_NOT_SOLID)
                                                  : flags & ENTITY_SOLID;
}

static inline bool entity_is_opaque(Found entity)
{
    uint8_t flags = entity.table->flags[entity.row];

    return entity.table->archetype->body.is_opaque ? !(flags & ENTITY_NOT_OPAQUE)
                                                   : flags & ENTITY_OPAQUE;
}

/* terrain_stamp for an entity as it is. */
void entity_stamp(World *world, Found entity, bool is_added);

/* These are described in MusterTerrainTable. */
bool change_set_body(MusterContext *context, MusterEntity entity, uint32_t mask, uint32_t flags);
uint32_t world_get_body(MusterContext *context, MusterEntity entity);
