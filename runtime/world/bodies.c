#include "world/bodies.h"
#include "world/changes.h"

void entity_stamp(World *world, Found entity, bool is_added)
{
    if (entity.table->archetype->body.kind != BODY_STATIC)
        return;

    Body body = entity.table->archetype->body;

    body.is_solid = entity_is_solid(entity);
    body.is_opaque = entity_is_opaque(entity);
    terrain_stamp(&world->terrain, &body, entity.table->positions[entity.row], is_added);
}

typedef struct BodyChange {
    MusterEntity entity;
    uint32_t mask;
    uint32_t flags;
} BodyChange;

static uint32_t get_flags(Found entity)
{
    return (entity_is_solid(entity) ? MUSTER_CELL_SOLID : 0) |
           (entity_is_opaque(entity) ? MUSTER_CELL_OPAQUE : 0);
}

/* An entity has flags only for how it differs from its archetype, so an edit reaches the rest. */
static void apply_body(MusterContext *context, const void *payload)
{
    const BodyChange *change = payload;
    Found entity = world_find(context->world, change->entity);

    if (!entity.table || ((get_flags(entity) ^ change->flags) & change->mask) == 0)
        return;

    const Body *body = &entity.table->archetype->body;
    uint32_t wanted = (get_flags(entity) & ~change->mask) | (change->flags & change->mask);
    uint8_t *flags = &entity.table->flags[entity.row];

    entity_stamp(context->world, entity, false);
    *flags &= (uint8_t)~ENTITY_BODY_FLAGS;
    if (!(wanted & MUSTER_CELL_SOLID) == body->is_solid)
        *flags |= body->is_solid ? ENTITY_NOT_SOLID : ENTITY_SOLID;
    if (!(wanted & MUSTER_CELL_OPAQUE) == body->is_opaque)
        *flags |= body->is_opaque ? ENTITY_NOT_OPAQUE : ENTITY_OPAQUE;
    entity_stamp(context->world, entity, true);
}

bool change_set_body(MusterContext *context, MusterEntity entity, uint32_t mask, uint32_t flags)
{
    Found found = world_find(context->world, entity);
    BodyChange change = {entity, mask & (MUSTER_CELL_SOLID | MUSTER_CELL_OPAQUE), flags};

    if (!found.table || found.table->archetype->body.kind != BODY_STATIC)
        return false;

    change_submit(context, apply_body, &change, sizeof change);
    return true;
}

uint32_t world_get_body(MusterContext *context, MusterEntity entity)
{
    Found found = world_find(context->world, entity);

    return found.table ? get_flags(found) : 0;
}
