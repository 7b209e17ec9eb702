#include "nav/walks.h"
#include "nav/gauge.h"
#include "nav/layers.h"
#include "nav/line.h"
#include "nav/place_goal.h"
#include "world/targets.h"

/* A worker's gauge, with what it was started for. */
typedef struct Measurer {
    Gauge *gauge;
    const NavGrid *grid; /* NULL until it has been started */
    uint64_t version;
    NavGoal origin;
} Measurer;

/* Formulas ask in every stage, while navigation's grids follow the terrain only in its own. So
 * there are separate ones here, which the first to ask after a change brings up to date. */
typedef struct Walks {
    GMutex lock;
    Layers layers;
    uint64_t terrain; /* the hash of the one that they follow */
    uint8_t *flags;   /* its cells', or NULL before the first question */
    uint64_t version; /* rises as they change, since equal terrains may number their regions
                         differently */
    Measurer *measurers;
    uint32_t measurer_count;
} Walks;

/* One end of a walk. */
typedef struct End {
    NavGoal goal;
    MusterVec2 centre;
} End;

static uint32_t walks_slot;
ATTACHMENT_SLOT(walks_slot)

static void free_walks(void *data)
{
    Walks *walks = data;

    for (uint32_t i = 0; i < walks->measurer_count; i++)
        gauge_free(walks->measurers[i].gauge);
    layers_clear(&walks->layers);
    g_free(walks->flags);
    g_mutex_clear(&walks->lock);
}

void walks_attach(World *world)
{
    Walks *walks = arena_array(world->arena, Walks, 1);

    g_mutex_init(&walks->lock);
    walks->measurer_count = pool_get_size(world->pool);
    walks->measurers = arena_array(world->arena, Measurer, walks->measurer_count);
    world->attached[walks_slot] = walks;
    world_add_cleanup(world, free_walks, walks);
}

/* A walk depends on what blocks it and not on costs, so only rows whose flags differ are read. */
static void follow_terrain(Walks *walks, const Terrain *terrain)
{
    size_t width = (size_t)terrain->width;

    if (!walks->flags)
        walks->flags = g_memdup2(terrain->flags, width * (size_t)terrain->height);

    for (int32_t y = 0; y < terrain->height; y++) {
        size_t start = (size_t)y * width;

        if (memcmp(walks->flags + start, terrain->flags + start, width) != 0) {
            memcpy(walks->flags + start, terrain->flags + start, width);
            layers_refresh_rect(&walks->layers, terrain,
                                (NavRect){{0, y}, {terrain->width, y + 1}});
            walks->version++;
        }
    }
    walks->terrain = terrain->hash;
}

static const NavGrid *get_grid(Walks *walks, const Terrain *terrain, int32_t size)
{
    g_mutex_lock(&walks->lock);
    if (!walks->flags || walks->terrain != terrain->hash)
        follow_terrain(walks, terrain);

    NavGrid *grid = layers_ensure(&walks->layers, terrain, size, false);

    nav_grid_prepare(grid);
    g_mutex_unlock(&walks->lock);
    return grid;
}

/* A structure is reached from any cell beside it, and a place at any part of it. False for what
 * does not exist, and for a point in a wall or off the map. */
static bool find_end(const World *world, const NavGrid *grid, MusterTarget target, MusterVec2 near,
                     End *end)
{
    const float slack = 0.25f;
    float beside = (float)grid->size / 2 + slack;
    Extent extent;

    if (!target_extent(world, target, near, &extent))
        return false;

    MusterVec2 at = extent.centre;

    *end = (End){{muster_sub(at, extent.half_size), muster_add(at, extent.half_size)}, at};
    if (target.kind == MUSTER_TARGET_PLACE)
        end->goal = place_goal(world, target.place, beside);
    else if (extent.half_size.x > 0)
        end->goal.range = beside + extent.overhang;

    return target.kind != MUSTER_TARGET_POINT ||
           (muster_length(at) < (float)INT16_MAX &&
            !(terrain_flags(&world->terrain, terrain_cell_of(at.x), terrain_cell_of(at.y)) &
              MUSTER_CELL_BLOCKS_MOVING));
}

static bool is_origin(const Measurer *measurer, const NavGoal *goal)
{
    const NavGoal *origin = &measurer->origin;

    return origin->low.x == goal->low.x && origin->low.y == goal->low.y &&
           origin->high.x == goal->high.x && origin->high.y == goal->high.y &&
           origin->range == goal->range && origin->shape == goal->shape;
}

/* Goes on with the worker's gauge if that began at either end, and else begins one at `shared`. */
static float search(Measurer *measurer, const NavGrid *grid, uint64_t version,
                    const NavGoal *shared, const NavGoal *other)
{
    bool is_current = measurer->grid == grid && measurer->version == version;

    if (is_current && is_origin(measurer, other))
        return gauge_measure(measurer->gauge, shared);

    if (!is_current || !is_origin(measurer, shared)) {
        *measurer =
            (Measurer){measurer->gauge ? measurer->gauge : gauge_new(), grid, version, *shared};
        gauge_start(measurer->gauge, grid, shared);
    }
    return gauge_measure(measurer->gauge, other);
}

void walks_measure(const Rows *rows, const MusterTarget *from, const MusterTarget *to,
                   float *distances)
{
    const World *world = rows->context->world;
    Walks *walks = world->attached[walks_slot];
    const Body *body = &rows->table->archetype->body;
    float radius =
        body->kind == BODY_MOBILE && rows->table->number < world->table_count ? body->radius : 0;
    const NavGrid *grid = get_grid(walks, &world->terrain, nav_size_for_radius(radius));

    for (uint32_t i = 0; i < rows->count; i++) {
        End first;
        End last;

        distances[i] = INFINITY;
        if (!find_end(world, grid, from[i], rows->table->positions[rows->rows[i]], &first) ||
            !find_end(world, grid, to[i], first.centre, &last))
            continue;

        MusterVec2 end = nav_goal_nearest(&last.goal, first.centre);
        MusterVec2 start = nav_goal_nearest(&first.goal, end);

        distances[i] = muster_distance(start, end);
        if (line_is_clear(grid, start, end, radius, NAV_BLOCKED - 1))
            continue;

        /* One agent asks about many candidates, or many agents about one goal. */
        bool shares_start = i + 1 < rows->count && muster_target_equal(from[i], from[i + 1]);
        float round = search(&walks->measurers[rows->context->worker], grid, walks->version,
                             shares_start ? &first.goal : &last.goal,
                             shares_start ? &last.goal : &first.goal);

        distances[i] = muster_max(distances[i], round);
    }
}
