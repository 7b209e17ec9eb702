#include "world/placements.h"
#include "base/hash.h"
#include "world/changes.h"
#include "world/entities.h"
#include "world/places.h"
#include "world/team_vars.h"

#include <stdlib.h>

/* One of the placements of a world's map. */
typedef struct Entry {
    const World *world;
    const char *id;

    /* Both are NULL if the map has no placement of this id. */
    const Placement *placement;
    const char *archetype;
} Entry;

static Entry get_entry(const World *world, uint32_t index)
{
    MusterList placements = world->map->placements;
    const Placement *placement = &list_items(Placement, placements)[index];

    return (Entry){
        world, placements.names[index], placement,
        muster_content_get_name(world->content, MUSTER_REFERS_ARCHETYPE, placement->archetype)};
}

static uint32_t find_name(MusterList list, const char *name)
{
    return names_find(&(Names){list.names, list.count}, name);
}

static Entry find_entry(const World *world, const char *id)
{
    uint32_t index = find_name(world->map->placements, id);

    return index == MUSTER_NONE ? (Entry){world, id} : get_entry(world, index);
}

static MusterVec2 get_heading(const Placement *placement)
{
    return muster_direction(muster_radians(placement->facing));
}

static MusterEntity place(World *world, const Placement *placement)
{
    const Names *stats = &world->content->names[MUSTER_REFERS_STAT];
    MusterSpawn spawn = {
        .archetype = placement->archetype,
        .team = placement->team,
        .position = placement->at,
        .heading = get_heading(placement),
    };
    MusterEntity entity = world_add_entity(world, &spawn);

    for (uint32_t i = 0; i < placement->stats.count; i++)
        world_start_stat(world, world_find(world, entity),
                         names_find(stats, placement->stats.names[i]),
                         list_items(float, placement->stats)[i]);
    return entity;
}

/* Notes an entity under its placement's id. The first `sorted` of the world's Placed are in order.
 */
static void note_placed(World *world, size_t sorted, const char *id, MusterEntity entity)
{
    Placed placed = {hash_add_text(0, id), entity};
    Placed *known =
        bsearch(&placed, store_items(Placed, world->placed), sorted, sizeof placed, compare_placed);

    *(known ? known : (Placed *)store_append(world->placed)) = placed;
}

static void sort_placed(World *world)
{
    qsort(store_items(Placed, world->placed), world->placed->count, sizeof(Placed), compare_placed);
}

/* Sets those that `before` does not give alike. It may be NULL. */
static void set_vars(World *world, MusterEntity entity, const Placement *placement,
                     const Placement *before)
{
    const Names *names = &world->content->names[MUSTER_REFERS_VAR];

    for (uint32_t i = 0; i < placement->vars.count; i++) {
        uint32_t place = list_items(uint32_t, placement->vars)[i];
        uint32_t index = before ? find_name(before->vars, placement->vars.names[i]) : MUSTER_NONE;

        if (index == MUSTER_NONE || list_items(uint32_t, before->vars)[index] != place)
            change_set_var(&world->serial, entity, names_find(names, placement->vars.names[i]),
                           place_resolve(world, place));
    }
}

static MusterEntity start_vars(World *world, Entry entry)
{
    MusterEntity entity = world_find_placed(world, entry.id);
    Found found = world_find(world, entity);

    set_vars(world, entity, entry.placement, NULL);
    if (found.table)
        world_start_vars(world, found);
    return entity;
}

void world_populate(World *world)
{
    for (uint32_t i = 0; i < world->map->placements.count; i++) {
        Entry entry = get_entry(world, i);

        note_placed(world, 0, entry.id, place(world, entry.placement));
    }
    sort_placed(world);
    team_vars_start(world);
    for (uint32_t i = 0; i < world->map->placements.count; i++)
        start_vars(world, get_entry(world, i));
}

static const char *get_team(Entry entry)
{
    return muster_content_get_name(entry.world->content, MUSTER_REFERS_TEAM, entry.placement->team);
}

static bool are_of_a_kind(Entry entry, Entry other)
{
    return other.archetype && g_strcmp0(entry.archetype, other.archetype) == 0;
}

/* The placement's own starting value, or else the archetype's. */
static float get_start(const Placement *placement, const Stat *stat)
{
    uint32_t index = find_name(placement->stats, stat->name);

    return index == MUSTER_NONE ? stat->initial : list_items(float, placement->stats)[index];
}

static void follow_settings(World *world, Found found, Entry entry, Entry before)
{
    const Archetype *archetype = found.table->archetype;
    const Placement *now = entry.placement;
    const Placement *then = before.placement;
    MusterEntity entity = found.table->entities[found.row];

    if (now->at.x != then->at.x || now->at.y != then->at.y)
        change_teleport(&world->serial, entity, now->at);
    if (now->facing != then->facing)
        found.table->headings[found.row] = get_heading(now);
    if (g_strcmp0(get_team(entry), get_team(before)) != 0)
        change_set_team(&world->serial, entity, now->team);

    for (const Stat *stat = archetype->stats; stat < archetype->stats + archetype->stat_count;
         stat++) {
        if (get_start(now, stat) != get_start(then, stat))
            change_set_stat(&world->serial, muster_holder_entity(entity), stat->number,
                            get_start(now, stat));
    }

    set_vars(world, entity, now, then);
    for (uint32_t i = 0; i < then->vars.count; i++) {
        if (find_name(now->vars, then->vars.names[i]) == MUSTER_NONE)
            change_set_var(
                &world->serial, entity,
                muster_content_find_name(world->content, MUSTER_REFERS_VAR, then->vars.names[i]),
                muster_target_none());
    }
}

static void remove_erased(World *world, const World *old)
{
    for (uint32_t i = 0; i < old->map->placements.count; i++) {
        Entry before = get_entry(old, i);

        if (are_of_a_kind(before, find_entry(world, before.id)))
            continue;

        Found found = world_find(world, world_find_placed(world, before.id));

        if (found.table)
            world_withdraw(world, found);
    }
}

/* One that has died stays dead when its archetype is renamed. */
static bool is_new(Entry entry, Entry before)
{
    if (!before.archetype)
        return true;
    if (are_of_a_kind(entry, before))
        return false;
    return world_find(before.world, world_find_placed(before.world, before.id)).table ||
           muster_content_find_name(entry.world->content, MUSTER_REFERS_ARCHETYPE,
                                    before.archetype) != MUSTER_NONE;
}

GArray *world_follow_placements(World *world, const World *old)
{
    GArray *arrivals = g_array_new(false, false, sizeof(MusterEntity));

    if (muster_value_get_member(world->map->document, "entities") ==
        muster_value_get_member(old->map->document, "entities"))
        return arrivals;

    remove_erased(world, old);

    size_t sorted = world->placed->count;

    for (uint32_t i = 0; i < world->map->placements.count; i++) {
        Entry entry = get_entry(world, i);

        if (is_new(entry, find_entry(old, entry.id)))
            note_placed(world, sorted, entry.id, place(world, entry.placement));
    }
    sort_placed(world);

    for (uint32_t i = 0; i < world->map->placements.count; i++) {
        Entry entry = get_entry(world, i);
        Entry before = find_entry(old, entry.id);
        Found found = world_find(world, world_find_placed(world, entry.id));

        if (found.table && are_of_a_kind(entry, before))
            follow_settings(world, found, entry, before);
        else if (found.table)
            g_array_append_vals(arrivals, (MusterEntity[]){start_vars(world, entry)}, 1);
    }
    return arrivals;
}
