/* A grid is its table's rows, counting-sorted into cells that hold about four entities each. The
 * cells of one grid row are contiguous, so a query scans one span for each. */
#include "world/grid.h"
#include "world/targets.h"

#define LEAST_CELL_SIDE 2.0f
#define ENTITIES_PER_CELL 4.0f

typedef struct Item {
    MusterVec2 position;
    uint32_t row : 24;
    uint32_t side : 8;
} Item;

struct Grid {
    Sides sides;
    MusterVec2 low;
    MusterVec2 high;
    float margin; /* no body reaches further from its centre along an axis */
    float cells_per_tile;
    int32_t columns;
    int32_t rows;
    uint32_t readers; /* queries under way on the only thread, during which it must not move */

    Item *items;
    size_t item_capacity;
    uint32_t *starts; /* of each cell in `items`, and then their count */
    size_t start_capacity;
};

Grid *grid_new(void)
{
    return g_new0(Grid, 1);
}

void grid_free(Grid *grid)
{
    g_free(grid->items);
    g_free(grid->starts);
    g_free(grid);
}

static int32_t column_of(const Grid *grid, float x)
{
    return (int32_t)muster_clamp((x - grid->low.x) * grid->cells_per_tile, 0,
                                 (float)(grid->columns - 1));
}

static int32_t row_of(const Grid *grid, float y)
{
    return (int32_t)muster_clamp((y - grid->low.y) * grid->cells_per_tile, 0,
                                 (float)(grid->rows - 1));
}

static int32_t cell_of(const Grid *grid, MusterVec2 position)
{
    return row_of(grid, position.y) * grid->columns + column_of(grid, position.x);
}

static void measure(Grid *grid, const Table *table)
{
    MusterVec2 low = table->positions[0];
    MusterVec2 high = low;
    Sides sides = 0;

    for (uint32_t row = 0; row < table->count; row++) {
        MusterVec2 position = table->positions[row];

        low = muster_vec2(muster_min(low.x, position.x), muster_min(low.y, position.y));
        high = muster_vec2(muster_max(high.x, position.x), muster_max(high.y, position.y));
        sides |= (Sides)1 << table->sides[row];
    }

    MusterVec2 size = muster_sub(high, low);
    float side = sqrtf(size.x * size.y * ENTITIES_PER_CELL / (float)table->count);
    Extent body = body_extent(&table->archetype->body, low);

    grid->sides = sides;
    grid->margin = muster_max(body.half_size.x, body.half_size.y) + body.radius;
    grid->low = low;
    grid->high = high;
    grid->cells_per_tile = 1 / muster_max(side, LEAST_CELL_SIDE);
    grid->columns = (int32_t)(size.x * grid->cells_per_tile) + 1;
    grid->rows = (int32_t)(size.y * grid->cells_per_tile) + 1;
}

/* The room depends on the table's capacity, so that it does not grow as the entities move. */
static void reserve(Grid *grid, const Table *table, const Terrain *terrain)
{
    size_t most_cells = (size_t)table->capacity + (size_t)terrain->width + (size_t)terrain->height;
    size_t needed = MAX(most_cells / 2, (size_t)grid->columns * (size_t)grid->rows) + 4;

    if (grid->item_capacity < table->capacity) {
        grid->item_capacity = table->capacity;
        grid->items = g_renew(Item, grid->items, grid->item_capacity);
    }
    if (grid->start_capacity < needed) {
        grid->start_capacity = needed;
        grid->starts = g_renew(uint32_t, grid->starts, needed);
    }
}

/* The grid comes by value, so that writing to its arrays does not make it be read again. */
static void sort_rows(Grid grid, const Table *table)
{
    const MusterVec2 *positions = table->positions;
    uint32_t count = table->count;
    int32_t cell_count = grid.columns * grid.rows;
    uint32_t total = 0;

    /* Counts go two places up. Summing and then placing each bring them down by one. */
    memset(grid.starts, 0, ((size_t)cell_count + 2) * sizeof *grid.starts);
    for (uint32_t row = 0; row < count; row++)
        grid.starts[cell_of(&grid, positions[row]) + 2]++;
    for (int32_t cell = 0; cell < cell_count; cell++) {
        total += grid.starts[cell + 2];
        grid.starts[cell + 2] = total;
    }
    for (uint32_t row = 0; row < count; row++)
        grid.items[grid.starts[cell_of(&grid, positions[row]) + 1]++] =
            (Item){positions[row], row & 0xffffff, table->sides[row]};
}

static void rebuild(const World *world, Table *table)
{
    Grid *grid = table->grid;

    table->is_grid_stale = false;
    grid->sides = 0;
    if (table->count == 0)
        return;

    measure(grid, table);
    reserve(grid, table, &world->terrain);

    sort_rows(*grid, table);
}

void world_refresh_grids(World *world)
{
    for (uint32_t i = 0; i < world->table_count; i++) {
        if (world->tables[i].is_grid_stale)
            rebuild(world, &world->tables[i]);
    }
}

/* Most queries of a crowd end here, far from anything that they look for. */
static inline bool may_meet(const Table *table, const Query *query)
{
    const Grid *grid = table->grid;
    MusterVec2 centre = query->centre;
    float reach = query->radius + grid->margin;

    return grid->sides & query->sides && centre.x - reach <= grid->high.x &&
           centre.y - reach <= grid->high.y && centre.x + reach >= grid->low.x &&
           centre.y + reach >= grid->low.y;
}

static inline bool search_items(Table *table, const Query *query, MusterVec2 half_size,
                                float radius, const Item *item, const Item *end)
{
    Horizon endless = {INFINITY};
    Horizon *horizon = query->horizon ? query->horizon : &endless;
    MusterVec2 centre = query->centre;
    uint32_t beyond = 0;

    for (; item < end; item++) {
        float x = muster_max(fabsf(item->position.x - centre.x) - half_size.x, 0);
        float y = muster_max(fabsf(item->position.y - centre.y) - half_size.y, 0);
        float square = x * x + y * y;
        bool counts = (square <= radius * radius) & sides_have(query->sides, item->side);

        if (table->dead_count > 0)
            counts &= !(table->flags[item->row] & ENTITY_DEAD);

        if (square > horizon->square)
            beyond += counts;
        else if (counts && !query->visit((Found){table, item->row}, sqrtf(square), query->data))
            break;
    }
    horizon->beyond += beyond;
    return item >= end;
}

static bool search_table(Table *table, const Query *query)
{
    const Grid *grid = table->grid;
    Extent body = body_extent(&table->archetype->body, muster_vec2(0, 0));
    float radius = query->radius + (query->touches ? body.radius : 0);
    MusterVec2 span = muster_add(body.half_size, muster_vec2(radius, radius));
    MusterVec2 low = muster_sub(query->centre, span);
    MusterVec2 high = muster_add(query->centre, span);

    if (!may_meet(table, query))
        return true;

    int32_t first_column = column_of(grid, low.x);
    int32_t end_column = column_of(grid, high.x) + 1;
    int32_t last_row = row_of(grid, high.y);

    for (int32_t row = row_of(grid, low.y); row <= last_row; row++) {
        const uint32_t *starts = &grid->starts[row * grid->columns];

        if (!search_items(table, query, body.half_size, radius, grid->items + starts[first_column],
                          grid->items + starts[end_column]))
            return false;
    }
    return true;
}

static bool search_alone(const World *world, Table *table, const Query *query)
{
    if (table->is_grid_stale && table->grid->readers == 0)
        rebuild(world, table);

    table->grid->readers++;
    bool goes_on = search_table(table, query);
    table->grid->readers--;
    return goes_on;
}

void world_query(MusterContext *context, const Query *query)
{
    World *world = context->world;

    for (uint32_t i = 0; i < world->table_count && query->radius >= 0; i++) {
        Table *table = &world->tables[i];

        if (table->count == 0 || (!table->is_grid_stale && !may_meet(table, query)) ||
            (query->tags && !archetype_passes(table->archetype, query->tags)))
            continue;
        if (!(world->is_parallel ? search_table(table, query) : search_alone(world, table, query)))
            return;
    }
}
