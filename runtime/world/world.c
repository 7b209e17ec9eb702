#include "world/world.h"
#include "base/hash.h"
#include "world/changes.h"
#include "world/grid.h"
#include "world/stage.h"
#include "world/stats.h"
#include "world/tiles.h"

/* The list of messages starts with this much room, which even a siege seldom outgrows. */
enum {
    RESERVED_MESSAGES = 1024
};

typedef struct Cleanup {
    GDestroyNotify destroy;
    void *data;
} Cleanup;

static int compare_stores(const void *a, const void *b)
{
    return strcmp((*(Store *const *)a)->column->spec.name, (*(Store *const *)b)->column->spec.name);
}

Store *world_add_list(World *world, const ColumnSpec *spec)
{
    Store *store = g_new0(Store, 1);
    guint place = world->stores->len;

    store->column = column_new(spec, NULL);
    store->is_list = true;
    column_set_capacity(store->column, 0);

    while (place > 0 && compare_stores(&world->stores->pdata[place - 1], &store) > 0)
        place--;
    g_ptr_array_insert(world->stores, (int)place, store);
    return store;
}

void *world_add_value(World *world, const ColumnSpec *spec)
{
    Store *store = world_add_list(world, spec);

    store->is_list = false;
    store_set_count(store, 1);
    return store->column->data;
}

static int compare_name_to_store(const void *name, const void *store)
{
    return strcmp(name, (*(Store *const *)store)->column->spec.name);
}

Store *world_find_store(const World *world, const char *name)
{
    Store *const *found = bsearch(name, world->stores->pdata, world->stores->len, sizeof(Store *),
                                  compare_name_to_store);

    return found ? *found : NULL;
}

Store *world_add_dynamic(World *world, const char *name)
{
    Store *store = world_add_list(world, &(ColumnSpec){.name = name, .size = 1});

    store->is_dynamic = true;
    return store;
}

uint32_t *world_get_tally(World *world, const char *group, const char *name)
{
    const char *full_name = arena_printf(world->arena, TALLY_PREFIX "%s.%s", group, name);
    Store *store = world_find_store(world, full_name);

    if (store)
        return store_items(uint32_t, store);
    return world_add_value(world, &(ColumnSpec){.name = full_name, .size = sizeof(uint32_t)});
}

bool world_has_tally(const World *world, const char *group, const char *name)
{
    g_autofree char *full_name = g_strconcat(TALLY_PREFIX, group, ".", name, NULL);

    return world_find_store(world, full_name);
}

static void free_store(void *store)
{
    column_free(((Store *)store)->column);
    g_free(store);
}

static void add_body_columns(World *world, Table *table)
{
    static const MusterVec2 rightwards = {1, 0};
    const Names *teams = &world->content->names[MUSTER_REFERS_TEAM];

    table_add_column(table, &(ColumnSpec){"entity", sizeof(MusterEntity)}, &table->entities);
    table_add_column(table, &(ColumnSpec){"position", sizeof(MusterVec2)}, &table->positions);
    table_add_column(table, &(ColumnSpec){"previous", sizeof(MusterVec2)}, &table->previous);
    table_add_column(table, &(ColumnSpec){"velocity", sizeof(MusterVec2)}, &table->velocities);
    table_add_column(table, &(ColumnSpec){"heading", sizeof(MusterVec2), &rightwards},
                     &table->headings);
    table_add_column(table, &(ColumnSpec){"flags", sizeof(uint8_t)}, &table->flags);
    table_add_column(
        table,
        &(ColumnSpec){"team", sizeof(Side), .names = teams->names, .name_count = teams->count},
        &table->sides);
}

static void add_own_columns(World *world, Table *table)
{
    const Archetype *archetype = table->archetype;
    Arena *arena = world->arena;

    table->stats = arena_array(arena, float *, archetype->stat_count);
    table->stats_vary = arena_array(arena, bool, archetype->stat_count);
    table->stat_rests = arena_array(arena, Column *, archetype->stat_count);
    for (uint32_t i = 0; i < archetype->stat_count; i++) {
        const Stat *stat = &archetype->stats[i];
        ColumnSpec spec = {arena_printf(arena, "stat.%s", stat->name), sizeof(float),
                           &stat->initial};

        table_add_column(table, &spec, &table->stats[i]);
        table->stats_vary[i] = table_is_remains(world, table);
        spec = (ColumnSpec){arena_printf(arena, "rest.%s", stat->name), sizeof(float),
                            .is_lazy = true};
        table->stat_rests[i] = table_add_column(table, &spec, NULL);
    }
    stats_attach(world, table);

    table->vars = arena_array(arena, MusterTarget *, archetype->var_count);
    for (uint32_t i = 0; i < archetype->var_count; i++) {
        ColumnSpec spec = {arena_printf(arena, "var.%s", archetype->vars[i].name),
                           sizeof(MusterTarget)};

        table_add_column(table, &spec, &table->vars[i]);
    }

    table->block_states = arena_array(arena, void *, archetype->blocks.count);
    for (uint32_t i = 0; i < archetype->blocks.count; i++) {
        const Block *block = &list_items(Block, archetype->blocks)[i];
        ColumnSpec spec = {arena_printf(arena, "plugin.%s", block->plugin),
                           block->info->state_size};

        if (spec.size > 0)
            table_add_column(table, &spec, &table->block_states[i]);
    }
}

static void add_tables(World *world)
{
    const MusterContent *content = world->content;

    world->table_count = content->archetype_count;
    world->tables = arena_array(world->arena, Table, world_count_all_tables(world));
    for (uint32_t i = 0; i < world_count_all_tables(world); i++) {
        Table *table = &world->tables[i];

        table->number = i % (world->table_count + 1);
        table->archetype = &content->archetypes[table->number];
        table->columns = g_ptr_array_new_with_free_func((GDestroyNotify)column_free);
        table->grid = grid_new();
        add_body_columns(world, table);
        add_own_columns(world, table);
        if (i < world->table_count)
            table->peak = world_get_tally(world, "peak", table->archetype->id);
    }

    Table *director = world_director(world);
    table_set_count(director, 1);
    director->sides[0] = side_of_team(content_first_team(content));
}

static void add_team_stores(World *world, uint32_t number)
{
    const MusterContent *content = world->content;
    const Names *stats = &content->names[MUSTER_REFERS_STAT];
    const Names *inputs = &content->names[MUSTER_REFERS_INPUT];
    const Team *team = &list_items(Team, content->project.teams)[number];
    const char *id = content->project.teams.names[number];
    Names written = {team->stats.names, team->stats.count};

    for (uint32_t i = 0; i < content->team_stats.count; i++) {
        const char *name = content->team_stats.names[i];
        uint32_t index = names_find(&written, name);
        ColumnSpec spec = {arena_printf(world->arena, "team.%s.stat.%s", id, name), sizeof(float),
                           index == MUSTER_NONE ? NULL : &list_items(float, team->stats)[index]};
        ColumnSpec rest = {arena_printf(world->arena, "team.%s.rest.%s", id, name), sizeof(float)};
        uint32_t place = number * stats->count + names_find(stats, name);

        world->team_stats[place] = world_add_value(world, &spec);
        world_add_value(world, &rest);
        world->team_rests[place] = world_find_store(world, rest.name)->column;
    }
    for (uint32_t i = 0; i < inputs->count; i++) {
        ColumnSpec spec = {arena_printf(world->arena, "team.%s.input.%s", id, inputs->names[i]),
                           sizeof(float)};

        world->inputs[number * inputs->count + i] = world_add_value(world, &spec);
    }
}

static void add_seat_stores(World *world)
{
    const Names *inputs = &world->content->names[MUSTER_REFERS_INPUT];
    size_t count = (size_t)world->content->project.seats.count * inputs->count;

    world->seat_inputs = arena_array(world->arena, float *, count);
    for (size_t i = 0; i < count; i++) {
        ColumnSpec spec = {arena_printf(world->arena, "seat.%zu.input.%s", i / inputs->count,
                                        inputs->names[i % inputs->count]),
                           sizeof(float)};

        world->seat_inputs[i] = world_add_value(world, &spec);
    }
}

static void add_stores(World *world)
{
    const Names *names = world->content->names;
    size_t team_count = world->content->project.teams.count;

    world->stores = g_ptr_array_new_with_free_func(free_store);
    world->clock = world_add_value(world, &(ColumnSpec){"clock", sizeof(Clock)});
    world->generations = world_add_list(world, &(ColumnSpec){"generations", sizeof(uint32_t)});
    world->free_slots = world_add_list(world, &(ColumnSpec){"free_slots", sizeof(uint32_t)});
    world->messages = world_add_list(world, &(ColumnSpec){"messages", sizeof(Message)});
    store_reserve(world->messages, RESERVED_MESSAGES);
    lookup_reserve(&world->message_numbers, RESERVED_MESSAGES);
    world->placed = world_add_list(world, &(ColumnSpec){"placed", sizeof(Placed)});

    world->team_stats =
        arena_array(world->arena, float *, team_count *names[MUSTER_REFERS_STAT].count);
    world->team_rests =
        arena_array(world->arena, Column *, team_count * names[MUSTER_REFERS_STAT].count);
    world->inputs =
        arena_array(world->arena, float *, team_count *names[MUSTER_REFERS_INPUT].count);
    for (uint32_t i = 0; i < team_count; i++)
        add_team_stores(world, i);
    if (world->content->project.seats.count > 1)
        add_seat_stores(world);
}

static void relate_mutually(World *world, uint32_t team, MusterList others, MusterRelation relation)
{
    for (uint32_t i = 0; i < others.count; i++) {
        Side side = side_of_team(team);
        Side other = side_of_team(list_items(uint32_t, others)[i]);

        if (other == 0)
            continue;
        world->relations[side][relation] |= (Sides)1 << other;
        world->relations[other][relation] |= (Sides)1 << side;
    }
}

/* Enmity outweighs an alliance. Those with no team are each other's own, and neutral to all. */
static void relate_teams(World *world)
{
    MusterList teams = world->content->project.teams;

    for (uint32_t i = 0; i < teams.count; i++) {
        relate_mutually(world, i, list_items(Team, teams)[i].enemies, MUSTER_RELATION_ENEMY);
        relate_mutually(world, i, list_items(Team, teams)[i].allies, MUSTER_RELATION_ALLY);
    }

    for (uint32_t side = 0; side <= MAX_TEAMS; side++) {
        Sides *sides = world->relations[side];
        Sides own = (Sides)1 << side;

        sides[MUSTER_RELATION_ANY] = ~(Sides)0;
        sides[MUSTER_RELATION_OWN] = own;
        sides[MUSTER_RELATION_OTHER] = ~own;
        sides[MUSTER_RELATION_ALLY] |= side > 0 ? own : 0;
        sides[MUSTER_RELATION_ALLY] &= ~sides[MUSTER_RELATION_ENEMY];
        sides[MUSTER_RELATION_NEUTRAL] =
            ~(sides[MUSTER_RELATION_ALLY] | sides[MUSTER_RELATION_ENEMY]);
    }
}

World *world_new(const MusterContent *content, const Map *map, const FormulaReader *reader,
                 Pool *pool)
{
    World *world = g_new0(World, 1);

    world->content = content;
    world->map = map;
    world->reader = reader;
    world->kernel = kernel_choose();
    world->pool = pool;
    world->arena = arena_new();
    world->tick_seconds = 1.0f / (float)content->project.tick_rate;
    world->slots = g_array_new(false, false, sizeof(Slot));
    world->jobs = g_array_new(false, false, sizeof(Job));
    world->cleanups = g_array_new(false, false, sizeof(Cleanup));

    world->serial = (MusterContext){.world = world, .is_serial = true};
    world->contexts = arena_array(world->arena, MusterContext, pool_get_size(pool));
    for (uint32_t i = 0; i < pool_get_size(pool); i++)
        world->contexts[i] = (MusterContext){.world = world, .worker = i};
    stage_reset_queues(world);

    terrain_init(&world->terrain, content, map);
    add_stores(world);
    add_tables(world);
    tiles_attach(world);
    relate_teams(world);
    return world;
}

void world_free(World *world)
{
    for (guint i = world->cleanups->len; i > 0; i--) {
        const Cleanup *cleanup = &g_array_index(world->cleanups, Cleanup, i - 1);
        cleanup->destroy(cleanup->data);
    }
    for (uint32_t i = 0; i < world_count_all_tables(world); i++) {
        g_ptr_array_unref(world->tables[i].columns);
        grid_free(world->tables[i].grid);
    }
    for (uint32_t i = 0; i < pool_get_size(world->pool); i++)
        g_array_unref(world->contexts[i].queue);

    lookup_clear(&world->message_numbers);
    terrain_clear(&world->terrain);
    g_ptr_array_unref(world->stores);
    g_array_unref(world->slots);
    g_array_unref(world->events);
    g_array_unref(world->jobs);
    g_array_unref(world->cleanups);
    arena_free(world->arena);
    g_free(world);
}

void world_add_cleanup(World *world, GDestroyNotify destroy, void *data)
{
    Cleanup cleanup = {destroy, data};

    g_array_append_val(world->cleanups, cleanup);
}

uint32_t world_stat_index(const World *world, Found entity, uint32_t stat)
{
    if (!entity.table || stat >= world->content->names[MUSTER_REFERS_STAT].count)
        return MUSTER_NONE;
    return entity.table->archetype->stat_index[stat];
}

float *world_find_stat(const World *world, MusterHolder holder, uint32_t stat)
{
    uint32_t stat_count = world->content->names[MUSTER_REFERS_STAT].count;

    if (muster_entity_is_none(holder.entity)) {
        bool exists = holder.team < world->content->project.teams.count && stat < stat_count;
        return exists ? world->team_stats[holder.team * stat_count + stat] : NULL;
    }

    Found entity = world_find_any(world, holder.entity);
    uint32_t index = world_stat_index(world, entity, stat);
    return index == MUSTER_NONE ? NULL : &entity.table->stats[index][entity.row];
}

MusterTarget *world_find_var(const World *world, MusterEntity entity, uint32_t var)
{
    Found found = world_find_any(world, entity);

    if (!found.table || var >= world->content->names[MUSTER_REFERS_VAR].count)
        return NULL;

    uint32_t index = found.table->archetype->var_index[var];
    return index == MUSTER_NONE ? NULL : &found.table->vars[index][found.row];
}

float *world_find_input(const World *world, uint32_t team, uint32_t input)
{
    uint32_t input_count = world->content->names[MUSTER_REFERS_INPUT].count;

    if (team >= world->content->project.teams.count || input >= input_count)
        return NULL;
    return world->inputs[team * input_count + input];
}

float world_evaluate(const MusterContext *context, Found entity, const MusterFormula *formula)
{
    /* The entity may be in another worker's range, so none of its caches is touched. */
    MusterContext looking = *context;
    looking.is_read_only |= !context->is_serial;

    Rows rows = world_rows(&looking, entity.table, &entity.row);
    return formula_evaluate_lane(&rows, 0, formula);
}

float world_stat_full(MusterContext *context, Found entity, uint32_t index)
{
    const Stat *stat = &entity.table->archetype->stats[index];

    return stat->range.max ? world_evaluate(context, entity, stat->range.max) : stat->initial;
}

float world_random(const World *world, MusterEntity entity, uint32_t site)
{
    uint64_t hash = hash_add(world->clock->seed,
                             (uint64_t)world->clock->tick << 32 | (site ^ world->random_salt));

    return hash_to_unit(hash_add(hash, (uint64_t)entity.generation << 32 | entity.slot));
}
