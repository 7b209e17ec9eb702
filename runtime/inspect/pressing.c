#include "inspect/pressing.h"
#include "nav/manners.h"
#include "steering/aims.h"
#include "steering/columns.h"
#include "world/query.h"
#include "world/targets.h"

/* In tiles beyond its edge. */
#define LOOK_AHEAD 0.5f

static MusterVec2 point_ahead(Found entity)
{
    return muster_add(position_of(entity), muster_scale(muster_normalize(velocity_of(entity)),
                                                        radius_of(entity) + LOOK_AHEAD));
}

static uint32_t flags_ahead(const World *world, Found entity)
{
    MusterVec2 ahead = point_ahead(entity);

    return terrain_flags(&world->terrain, terrain_cell_of(ahead.x), terrain_cell_of(ahead.y));
}

bool presses_on_wall(const World *world, Found entity)
{
    const Table *table = entity.table;

    if (!table_is_mobile(table))
        return false;

    MusterVec2 wanted = velocity_of(entity);
    MusterVec2 left = table->velocities[entity.row];

    if (!(4 * muster_dot(left, left) < muster_dot(wanted, wanted)))
        return false;

    OrderKind order = table_orders(table) ? table_orders(table)[entity.row].kind : ORDER_NONE;
    return order != ORDER_TRAVEL && !(order == ORDER_DRIVE && table->archetype->reads_input) &&
           flags_ahead(world, entity) & MUSTER_CELL_BLOCKS_MOVING;
}

/* A point or a place counts if the structure stands on it. */
static bool is_structure_at(const World *world, MusterTarget target, const void *data)
{
    Found structure = *(const Found *)data;
    Extent extent = entity_extent(structure);
    MusterVec2 point;

    if (target.kind == MUSTER_TARGET_ENTITY)
        return muster_entity_equal(target.entity, entity_of(structure));
    return target_locate(world, target, extent.centre, &point) &&
           fabsf(point.x - extent.centre.x) <= extent.half_size.x &&
           fabsf(point.y - extent.centre.y) <= extent.half_size.y;
}

typedef struct Search {
    World *world;
    Found self;
    const Behaviour *behaviour;
    bool is_filtered; /* the query finds only what the behaviour's tags choose */
    bool is_found;
} Search;

static bool note_structure(Found body, float distance, void *data)
{
    Search *search = data;

    search->is_found = body.table->archetype->body.kind == BODY_STATIC &&
                       (search->is_filtered || aims_at(search->world, search->self,
                                                       search->behaviour, is_structure_at, &body));
    return !search->is_found;
}

bool presses_on_own_target(World *world, Found entity)
{
    const Profile *profile = entity.table->archetype->profile;

    if (!profile || flags_ahead(world, entity) & MUSTER_CELL_SOLID)
        return false;

    for (uint32_t i = 0; i < profile->behaviours.count; i++) {
        const Behaviour *behaviour = &list_items(Behaviour, profile->behaviours)[i];
        const MusterBehaviourInfo *info = behaviour->variant.kind;
        Search search = {world, entity, behaviour,
                         behaviour->filter.tags.count > 0 &&
                             !(info->flags & MUSTER_BEHAVIOUR_FLOCKS)};

        world_query(&world->serial,
                    &(Query){position_of(entity), radius_of(entity) + LOOK_AHEAD, ~(Sides)0,
                             search.is_filtered ? &behaviour->filter : NULL,
                             .visit = note_structure, .data = &search});
        if (search.is_found)
            return true;
    }
    return false;
}
