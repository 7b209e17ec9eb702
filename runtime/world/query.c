/* The cells of one band of a grid are contiguous, so a query scans one run for each band. */
#include "world/query.h"
#include "world/grid.h"
#include "world/targets.h"

/* What is the same for all the runs of one table. */
typedef struct Scan {
    Table *table;
    const Query *query;
    MusterVec2 half_size;
    float square; /* of the radius */
    Horizon *horizon;
} Scan;

static inline bool scan_run(const Scan *scan, size_t member, size_t end)
{
    const MusterVec2 *positions = scan->table->grid->positions;
    const uint32_t *rows = scan->table->grid->rows;
    const Query *query = scan->query;
    float visited = muster_min(scan->horizon->square, scan->square);
    bool has_dead = scan->table->dead_count > 0;
    uint32_t beyond = 0;

    for (; member < end; member++) {
        float x = muster_max(fabsf(positions[member].x - query->centre.x) - scan->half_size.x, 0);
        float y = muster_max(fabsf(positions[member].y - query->centre.y) - scan->half_size.y, 0);
        float square = x * x + y * y;

        if (has_dead && scan->table->flags[rows[member]] & ENTITY_DEAD)
            continue;
        if (G_LIKELY(!(square <= visited))) {
            beyond += square <= scan->square;
            continue;
        }

        if (!query->visit((Found){scan->table, rows[member]}, sqrtf(square), query->data))
            break;
        visited = muster_min(scan->horizon->square, scan->square);
        has_dead = scan->table->dead_count > 0;
    }
    scan->horizon->beyond += beyond;
    return member >= end;
}

static bool scan_table(Table *table, const Query *query)
{
    const Grid *grid = table->grid;
    Extent body = body_extent(&table->archetype->body, muster_vec2(0, 0));
    float radius = query->radius + (query->touches ? body.radius : 0);
    Horizon endless = {INFINITY};
    Scan scan = {table, query, body.half_size, radius * radius,
                 query->horizon ? query->horizon : &endless};

    MusterVec2 span = muster_add(body.half_size, muster_vec2(radius, radius));
    uint32_t first_column = cells_column(&grid->cells, query->centre.x - span.x);
    uint32_t end_column = cells_column(&grid->cells, query->centre.x + span.x) + 1;
    uint32_t first_band = cells_band(&grid->cells, query->centre.y - span.y);
    uint32_t last_band = cells_band(&grid->cells, query->centre.y + span.y);

    for (uint32_t flock = 0; flock < grid->flock_count; flock++) {
        if (!sides_have(query->sides, grid->flock_sides[flock]))
            continue;

        for (uint32_t band = first_band; band <= last_band; band++) {
            const uint32_t *starts = grid_starts(grid, flock) + band * grid->cells.columns;

            if (starts[first_column] < starts[end_column] &&
                !scan_run(&scan, starts[first_column], starts[end_column]))
                return false;
        }
    }
    return true;
}

/* Whether a table has any of these sides and tags. If so, its grid is then fresh. */
static inline bool has_any(const World *world, Table *table, Sides sides, const MusterFilter *tags)
{
    if (table->count == 0 || (!table->is_grid_stale && !(table->grid->sides & sides)) ||
        (tags && tags->tags.count > 0 && !archetype_passes(table->archetype, tags)))
        return false;

    if (table->is_grid_stale && !world->is_parallel)
        grid_refresh(world, table);
    return table->grid->sides & sides;
}

static inline Box bodies_of(const Grid *grid)
{
    return box_grown(grid->bounds, grid->margin);
}

void world_query(MusterContext *context, const Query *query)
{
    World *world = context->world;
    Box searched = box_grown((Box){query->centre, query->centre}, query->radius);
    bool goes_on = query->radius >= 0;

    for (Table *table = world->tables; goes_on && table < world_director(world); table++) {
        if (!has_any(world, table, query->sides, query->tags) ||
            !boxes_meet(searched, bodies_of(table->grid)))
            continue;

        if (!world->is_parallel)
            table->grid->readers++;
        goes_on = scan_table(table, query);
        if (!world->is_parallel)
            table->grid->readers--;
    }
}

Box world_query_bounds(MusterContext *context, Sides sides, const MusterFilter *tags)
{
    World *world = context->world;
    Box bounds = BOX_EMPTY;

    for (Table *table = world->tables; table < world_director(world); table++) {
        if (has_any(world, table, sides, tags))
            bounds = box_join(bounds, bodies_of(table->grid));
    }
    return bounds;
}
