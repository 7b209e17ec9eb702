#include "world/entities.h"
#include "world/bodies.h"
#include "world/breeding.h"
#include "world/changes.h"
#include "world/tiles.h"

#include <glib/gi18n-lib.h>
#include <muster/match.h>

#define FULL_TEXT_SECONDS 3

static MusterEntity take_slot(World *world, const Table *table, uint32_t row)
{
    uint32_t slot = (uint32_t)world->generations->count;

    if (world->free_slots->count > 0) {
        slot = store_items(uint32_t, world->free_slots)[--world->free_slots->count];
    } else {
        store_append(world->generations);
        g_array_set_size(world->slots, slot + 1);
        store_reserve(world->free_slots, world->generations->capacity);
    }

    uint32_t *generation = &store_items(uint32_t, world->generations)[slot];

    *generation = MAX(*generation + 1, 1);
    g_array_index(world->slots, Slot, slot) = (Slot){*generation, table->number, row};
    return (MusterEntity){slot, *generation};
}

static void free_slot(World *world, uint32_t slot)
{
    g_array_index(world->slots, Slot, slot).table = MUSTER_NONE;
    *(uint32_t *)store_append(world->free_slots) = slot;
}

static void announce(World *world, MusterEventKind kind, Found entity, MusterEntity other)
{
    MusterEvent event = {
        .kind = kind,
        .entity = entity.table->entities[entity.row],
        .other = other,
        .from = entity.table->positions[entity.row],
        .to = entity.table->positions[entity.row],
        .name = entity.table->archetype->id,
    };

    change_emit(&world->serial, &event);
}

void world_start_stat(const World *world, Found entity, uint32_t stat, float value)
{
    uint32_t index = world_stat_index(world, entity, stat);

    if (entity.table && index != MUSTER_NONE && isfinite(value)) {
        entity.table->stats[index][entity.row] = value;
        entity.table->stats_vary[index] = true;
    }
}

void world_start_vars(World *world, Found entity)
{
    const Archetype *archetype = entity.table->archetype;
    Rows rows = world_rows(&world->serial, entity.table, &entity.row);

    for (uint32_t i = 0; i < archetype->var_count; i++) {
        if (entity.table->vars[i][entity.row].kind == MUSTER_TARGET_NONE)
            formula_resolve(&rows, archetype->vars[i].initial, &entity.table->vars[i][entity.row]);
    }
}

const char world_full_text[] = N_("No more can appear: the limit is 2,097,152 entities at once.");

static bool is_full(const World *world)
{
    return world->entity_count + world->remains_count >= MUSTER_MAX_ENTITIES;
}

bool world_would_refuse(const MusterContext *context, const MusterSpawn *spawn)
{
    return is_full(context->world) ||
           !breeding_has_room(context->world, breeding_foresee(context, spawn));
}

/* Whether another entity may spawn. Of many refusals in a row, only the first is shown as a
 * text. */
static bool has_room(World *world, Ancestry ancestry)
{
    const GArray *events = world->events;

    if (!breeding_has_room(world, ancestry)) {
        world->serial.is_full = true;
        warnings_add(&world->warnings, LIMIT_BREEDING, world->serial.step_path);
        return false;
    }
    if (!is_full(world))
        return true;

    world->serial.is_full = true;
    warnings_add(&world->warnings, LIMIT_ENTITIES, world->serial.step_path);
    if (events->len == 0 ||
        g_array_index(events, MusterEvent, events->len - 1).name != world_full_text)
        change_emit(&world->serial, &(MusterEvent){MUSTER_EVENT_TEXT, .name = world_full_text,
                                                   .value = FULL_TEXT_SECONDS});
    return false;
}

MusterEntity world_add_entity(World *world, const MusterSpawn *spawn)
{
    Ancestry ancestry = breeding_foresee(&world->serial, spawn);

    if (spawn->archetype >= world->table_count || !has_room(world, ancestry))
        return (MusterEntity){0};

    Table *table = &world->tables[spawn->archetype];
    uint32_t row = table->count;
    MusterEntity entity = take_slot(world, table, row);
    MusterVec2 heading = muster_normalize(spawn->heading);

    table_set_count(table, row + 1);
    table->entities[row] = entity;
    table->positions[row] = terrain_confine(&world->terrain, spawn->position);
    table->previous[row] = table->positions[row];
    if (muster_length(spawn->velocity) < INFINITY)
        table->velocities[row] = spawn->velocity;
    if (table->real_velocities)
        table->real_velocities[row] = table->velocities[row];
    if (muster_length(heading) > 0)
        table->headings[row] = heading;
    if (spawn->team < world->content->project.teams.count)
        table->sides[row] = side_of_team(spawn->team);
    for (uint32_t i = 0; i < spawn->stat_count; i++)
        world_start_stat(world, (Found){table, row}, spawn->stats[i], spawn->values[i]);

    world->entity_count++;
    table->living[table->sides[row]]++;
    breeding_note_birth(world, (Found){table, row}, ancestry);
    world_note_move(world, table);
    *table->peak = MAX(*table->peak, table->count - table->dead_count);
    entity_stamp(world, (Found){table, row}, true);
    announce(world, MUSTER_EVENT_SPAWN, (Found){table, row}, spawn->owner);
    return entity;
}

MusterEntity world_spawn(World *world, const MusterSpawn *spawn)
{
    MusterEntity entity = world_add_entity(world, spawn);
    Found found = world_find(world, entity);

    if (found.table) {
        uint32_t owner = found.table->archetype->owner_var;

        if (owner != MUSTER_NONE)
            found.table->vars[owner][found.row] = muster_target_entity(spawn->owner);
        world_start_vars(world, found);
    }
    return entity;
}

void world_reorder_rows(World *world, Table *table, const uint32_t *order, void *spare)
{
    table_reorder(table, order, spare);
    for (uint32_t row = 0; row < table->count; row++)
        g_array_index(world->slots, Slot, table->entities[row].slot).row = row;
}

void world_withdraw(World *world, Found entity)
{
    entity.table->flags[entity.row] |= ENTITY_DEAD;
    entity.table->dead_count++;
    entity.table->living[entity.table->sides[entity.row]]--;
    breeding_note_death(world, entity);
    entity_stamp(world, entity, false);
}

void world_kill(World *world, Found entity, MusterEntity killer)
{
    if (entity.table->flags[entity.row] & ENTITY_DEAD)
        return;

    world_withdraw(world, entity);
    announce(world, MUSTER_EVENT_DEATH, entity, killer);
}

/* The last dead row before `end`. The caller knows that there is one. */
static uint32_t find_last_dead(const uint8_t *flags, uint32_t end)
{
    const uint64_t any_dead = ENTITY_DEAD * 0x0101010101010101u;

    for (uint64_t eight; end >= sizeof eight; end -= (uint32_t)sizeof eight) {
        memcpy(&eight, flags + end - sizeof eight, sizeof eight);
        if (eight & any_dead)
            break;
    }
    while (!(flags[end - 1] & ENTITY_DEAD))
        end--;
    return end - 1;
}

void world_hold(World *world, MusterEntity entity)
{
    Found found = world_find_any(world, entity);

    if (found.table && found.table->flags[found.row] & ENTITY_DEAD)
        found.table->flags[found.row] |= ENTITY_HELD;
}

static void remove_row(World *world, Table *table, uint32_t row)
{
    table_remove_row(table, row);
    if (row < table->count)
        g_array_index(world->slots, Slot, table->entities[row].slot).row = row;
}

static void add_remains(World *world, const Table *table, uint32_t row)
{
    Table *remains = world_remains(world, table->number);
    Slot *slot = &g_array_index(world->slots, Slot, table->entities[row].slot);

    slot->table = (uint32_t)(remains - world->tables);
    slot->row = table_append_copy(remains, table, row);
    remains->flags[slot->row] &= (uint8_t)~ENTITY_HELD;
    world->remains_count++;
}

static void release_remains(World *world, Table *remains)
{
    for (uint32_t row = remains->count; row-- > 0;) {
        if (remains->flags[row] & ENTITY_HELD) {
            remains->flags[row] &= (uint8_t)~ENTITY_HELD;
        } else {
            free_slot(world, remains->entities[row].slot);
            remove_row(world, remains, row);
            world->remains_count--;
        }
    }
}

static void remove_dead_rows(World *world, Table *table)
{
    /* From the end, so that the row that moves in is never a dead one. */
    for (uint32_t row = table->count; table->dead_count > 0;) {
        row = find_last_dead(table->flags, row);
        if (table->flags[row] & ENTITY_HELD)
            add_remains(world, table, row);
        else
            free_slot(world, table->entities[row].slot);
        remove_row(world, table, row);
        table->dead_count--;
        world->entity_count--;
    }
    table->confined_count = table->count;
}

bool world_has_dead(const World *world)
{
    for (uint32_t i = 0; i < world->table_count; i++) {
        if (world->tables[i].dead_count > 0)
            return true;
    }
    return false;
}

void world_remove_dead(World *world)
{
    for (uint32_t i = 0; world->remains_count > 0 && i < world->table_count; i++)
        release_remains(world, world_remains(world, i));
    for (uint32_t i = 0; i < world->table_count; i++)
        remove_dead_rows(world, &world->tables[i]);
}

/* An edit may have made the map smaller, and a saved game may hold anything. */
static void mend_body(const Terrain *terrain, Table *table, uint32_t row)
{
    MusterVec2 at = table->positions[row];

    if (!(at.x >= 0 && at.x < (float)terrain->width && at.y >= 0 && at.y < (float)terrain->height))
        table->positions[row] = terrain_confine(terrain, at);
    if (!(muster_length(table->previous[row]) < 2 * MUSTER_MAX_MAP_SIDE))
        table->previous[row] = table->positions[row];
    if (!(muster_length(table->velocities[row]) < INFINITY))
        table->velocities[row] = muster_vec2(0, 0);
    if (table->real_velocities && !(muster_length(table->real_velocities[row]) < INFINITY))
        table->real_velocities[row] = muster_vec2(0, 0);
    if (!(fabsf(muster_length(table->headings[row]) - 1) < HEADING_TOLERANCE))
        table->headings[row] = muster_vec2(1, 0);
}

static void mend_stat(float *stat)
{
    if (stat && !isfinite(*stat))
        *stat = 0;
}

static bool relink_table(World *world, Table *table)
{
    bool is_remains = table_is_remains(world, table);

    for (uint32_t row = 0; row < table->count; row++) {
        MusterEntity entity = table->entities[row];

        if (entity.slot >= world->slots->len)
            return false;

        Slot *slot = &g_array_index(world->slots, Slot, entity.slot);
        if (slot->table != MUSTER_NONE || slot->generation != entity.generation)
            return false;

        *slot = (Slot){entity.generation, (uint32_t)(table - world->tables), row};
        table->flags[row] &=
            ENTITY_DORMANT | (table->archetype->body.kind == BODY_STATIC ? ENTITY_BODY_FLAGS : 0);
        mend_body(&world->terrain, table, row);
        for (uint32_t i = 0; i < table->archetype->stat_names.count; i++) {
            mend_stat(&table->stats[i][row]);
            table->stats_vary[i] |= !table_has_initial_stat(table, i, row);
        }
        if (is_remains) {
            table->flags[row] |= ENTITY_DEAD;
        } else {
            table->living[table->sides[row]]++;
            entity_stamp(world, (Found){table, row}, true);
        }
    }
    *(is_remains ? &world->remains_count : &world->entity_count) += table->count;
    return true;
}

/* The entities of an archetype that an edit removed leave slots that are in no list. */
static bool relink_free_slots(World *world)
{
    uint32_t slot_count = world->slots->len;
    g_autofree bool *is_listed = g_new0(bool, slot_count);

    for (size_t i = 0; i < world->free_slots->count; i++) {
        uint32_t slot = store_items(uint32_t, world->free_slots)[i];

        if (slot >= slot_count || is_listed[slot] ||
            g_array_index(world->slots, Slot, slot).table != MUSTER_NONE)
            return false;
        is_listed[slot] = true;
    }
    for (uint32_t slot = 0; slot < slot_count; slot++) {
        if (!is_listed[slot] && g_array_index(world->slots, Slot, slot).table == MUSTER_NONE)
            free_slot(world, slot);
    }
    return true;
}

bool world_relink(World *world)
{
    if (world->generations->count > MUSTER_MAX_ENTITIES)
        return false;

    tiles_restore(world);
    g_array_set_size(world->slots, (guint)world->generations->count);
    for (guint i = 0; i < world->slots->len; i++)
        g_array_index(world->slots, Slot, i) =
            (Slot){store_items(uint32_t, world->generations)[i], MUSTER_NONE, 0};

    for (uint32_t i = 0; i < world->table_count; i++) {
        if (!relink_table(world, &world->tables[i]) ||
            !relink_table(world, world_remains(world, i)))
            return false;
    }
    for (size_t i = 0; i < world_count_team_stats(world); i++)
        mend_stat(world->team_stats[i]);
    world_director(world)->sides[0] = side_of_team(content_first_team(world->content));
    breeding_recount(world);
    return relink_free_slots(world);
}
