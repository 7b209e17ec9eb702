#include "world/validate.h"

#include "world/bodies.h"
#include "world/grid.h"

static bool is_finite(MusterVec2 vector)
{
    return isfinite(vector.x) && isfinite(vector.y);
}

static const char *check_identity(const World *world, const Table *table, uint32_t row)
{
    MusterEntity entity = table->entities[row];
    Found found = world_find_any(world, entity);

    if (found.table != table || found.row != row)
        return "its slot does not lead back to its row";
    if (store_items(uint32_t, world->generations)[entity.slot] != entity.generation)
        return "its generation is not the one that is saved";
    if (table->flags[row] & ENTITY_DEAD && !table_is_remains(world, table))
        return "it is dead, and has not been removed";
    if (table_is_remains(world, table) &&
        (table->flags[row] & (ENTITY_DEAD | ENTITY_HELD)) != ENTITY_DEAD)
        return "it is among the remains, and not just dead";
    if (table->sides[row] > world->content->project.teams.count)
        return "it is on a team that does not exist";
    return NULL;
}

static const char *check_body(const World *world, const Table *table, uint32_t row)
{
    const Terrain *terrain = &world->terrain;
    const Body *body = &table->archetype->body;
    MusterVec2 at = table->positions[row];

    if (!(at.x >= 0 && at.x < (float)terrain->width && at.y >= 0 && at.y < (float)terrain->height))
        return "it is not on the map";
    if (!is_finite(table->previous[row]) || !is_finite(table->velocities[row]) ||
        !is_finite(table_real_velocity(table, row)))
        return "its motion is not finite";
    if (!(fabsf(muster_length(table->headings[row]) - 1) < HEADING_TOLERANCE))
        return "its heading is not a unit vector";
    if (body->kind != BODY_STATIC)
        return NULL;

    Found entity = {(Table *)table, row};
    uint32_t marks = (entity_is_solid(entity) ? MUSTER_CELL_BUILT_ON : 0) |
                     (entity_is_opaque(entity) ? MUSTER_CELL_SCREENED : 0);
    MusterCellBox box = terrain_body_cells(body, at);
    int32_t x = CLAMP(terrain_cell_of(at.x), box.low_x, box.high_x - 1);
    int32_t y = CLAMP(terrain_cell_of(at.y), box.low_y, box.high_y - 1);

    return (terrain_flags(terrain, x, y) & marks) == marks ? NULL
                                                           : "it has left no mark on the terrain";
}

static const char *check_values(const World *world, const Table *table, uint32_t row)
{
    for (uint32_t i = 0; i < table->archetype->stat_names.count; i++) {
        if (!isfinite(table->stats[i][row]))
            return "one of its stats is not finite";
        if (!table->stats_vary[i] && !table_has_initial_stat(table, i, row))
            return "one of its stats has changed unnoticed";
    }
    return NULL;
}

/* Checks that a grid which is not marked as stale agrees with its table. */
static const char *check_grid(const World *world, const Table *table, uint32_t member)
{
    const Grid *grid = table->grid;

    if (table->is_grid_stale)
        return NULL;

    uint32_t row = grid->rows[member];

    if (row >= table->count || !sides_have(grid->sides, table->sides[row]) ||
        grid->positions[member].x != table->positions[row].x ||
        grid->positions[member].y != table->positions[row].y)
        return "its grid is out of date, and not marked as stale";
    return NULL;
}

static char *find_table_fault(const World *world, const Table *table)
{
    static const char *(*const checks[])(const World *, const Table *, uint32_t) = {
        check_identity, check_body, check_values, check_grid};
    uint32_t living[MAX_TEAMS + 1] = {0};

    if (table->count > table->capacity || table->dead_count > 0)
        return g_strdup_printf("%s: the table's counts disagree", table->archetype->id);

    for (uint32_t row = 0; row < table->count; row++) {
        for (size_t i = 0; i < G_N_ELEMENTS(checks); i++) {
            const char *fault = checks[i](world, table, row);

            if (fault)
                return g_strdup_printf("%s, row %u: %s", table->archetype->id, row, fault);
        }
        living[table->sides[row]]++;
    }
    if (memcmp(living, table->living, sizeof living) != 0)
        return g_strdup_printf("%s: the counts of its sides are wrong", table->archetype->id);
    return NULL;
}

static const char *check_slots(const World *world)
{
    uint32_t rows = 0;

    for (uint32_t i = 0; i < world->table_count; i++)
        rows += world->tables[i].count;
    if (rows != world->entity_count)
        return "the count of entities is not the sum of the tables'";
    for (uint32_t i = 0; i < world->table_count; i++)
        rows += world_remains(world, i)->count;
    if (rows != world->entity_count + world->remains_count)
        return "the count of remains is not the sum of their tables'";
    if (world->slots->len != world->generations->count ||
        world->slots->len != rows + world->free_slots->count)
        return "a slot is neither taken nor free";

    for (size_t i = 0; i < world->free_slots->count; i++) {
        uint32_t slot = store_items(uint32_t, world->free_slots)[i];

        if (slot >= world->slots->len ||
            g_array_index(world->slots, Slot, slot).table != MUSTER_NONE)
            return "a slot that is listed as free is taken";
    }
    return NULL;
}

static const char *check_remains(const World *world)
{
    const char *fault = NULL;

    for (uint32_t i = 0; i < world->table_count; i++) {
        for (uint32_t row = 0; !fault && row < world_remains(world, i)->count; row++)
            fault = check_identity(world, world_remains(world, i), row);
    }
    return fault;
}

static const char *check_teams(const World *world)
{
    for (size_t i = 0; i < world_count_team_stats(world); i++) {
        if (world->team_stats[i] && !isfinite(*world->team_stats[i]))
            return "a team's stat is not finite";
    }
    return NULL;
}

static const char *check_stores(const World *world)
{
    for (guint i = 0; i < world->stores->len; i++) {
        const Store *store = world->stores->pdata[i];
        const Store *before = i > 0 ? world->stores->pdata[i - 1] : NULL;

        if (store->count > store->capacity)
            return "a store holds more than it has room for";
        if (before && strcmp(before->column->spec.name, store->column->spec.name) >= 0)
            return "the stores are not in the order of their names";
    }
    return world->is_parallel ? "a parallel stage has not ended" : NULL;
}

char *world_find_fault(const World *world)
{
    static const char *(*const checks[])(const World *) = {check_slots, check_remains, check_teams,
                                                           check_stores};
    char *fault = NULL;

    for (size_t i = 0; !fault && i < G_N_ELEMENTS(checks); i++)
        fault = g_strdup(checks[i](world));
    for (uint32_t i = 0; !fault && i < world->table_count; i++)
        fault = find_table_fault(world, &world->tables[i]);
    return fault;
}

void world_validate(const World *world)
{
    const char *fault = world_find_fault(world);

    if (fault)
        g_error("The world is unsound at tick %u: %s", world->clock->tick, fault);
}
