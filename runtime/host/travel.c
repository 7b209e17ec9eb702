#include "host/travel.h"
#include "nav/beeline.h"
#include "nav/columns.h"
#include "nav/navigation.h"
#include "nav/travel.h"
#include "nav/walks.h"
#include "world/clearance.h"
#include "world/stage.h"
#include "world/targets.h"

static bool can_travel(const MusterRange *range)
{
    return travel_columns(rows_of_range(range)->table) && !range->context->is_read_only;
}

static MusterTravel move_near(const MusterRange *range, uint32_t index, MusterTarget target,
                              float within, float pace)
{
    if (!can_travel(range))
        return MUSTER_TRAVEL_UNREACHABLE;
    return travel_order_near(rows_of_range(range), index, target, muster_max(within, 0),
                             muster_clamp(pace, 0, 1));
}

static bool nearest_reachable(MusterContext *context, uint32_t archetype, MusterVec2 from,
                              MusterVec2 to, MusterVec2 *point)
{
    World *world = context->world;

    return context->is_serial && !context->is_read_only && archetype < world->table_count &&
           travel_find_reachable(world, world->tables[archetype].archetype->body.radius, from, to,
                                 point);
}

static bool find_approach(MusterContext *context, uint32_t archetype, MusterVec2 from,
                          MusterVec2 to, float radius, MusterVec2 *point)
{
    World *world = context->world;
    if (!context->is_serial || context->is_read_only || archetype >= world->table_count)
        return false;

    Layers *layers = &navigation_of(world)->layers;
    layers_refresh(layers, &world->terrain);

    int32_t size = nav_size_for_radius(world->tables[archetype].archetype->body.radius);
    NavGrid *grid = layers_ensure(layers, &world->terrain, size, true);
    nav_grid_prepare(grid);

    to = terrain_confine(&world->terrain, to);
    Path path = path_find_nearest(navigation_of(world)->finder, grid,
                                  nav_grid_find_footing(grid, from), &(NavGoal){to, to});
    for (uint32_t i = 0; i < path.count; i++) {
        *point = nav_grid_centre(grid, path.cells[i]);
        if (muster_distance(*point, to) <= radius)
            break;
    }
    return path.count > 0;
}

static bool can_go_straight(const MusterRange *range, uint32_t index, MusterTarget target,
                            bool breaks_through, MusterVec2 *point)
{
    const World *world = range->context->world;
    const Terrain *terrain = &world->terrain;
    MusterVec2 from = range->positions[index];
    float radius = rows_of_range(range)->table->archetype->body.radius;

    if (!target_locate(world, target, from, point))
        return false;
    if (breaks_through && radius <= BEELINE_SLIM_RADIUS && clearance_covers(terrain, from, *point))
        return true;

    Found quarry = world_find_any(world, muster_target_get_entity(target));
    Beeline line = {terrain, from, terrain_confine(terrain, *point), radius, breaks_through};
    if (quarry.table && quarry.table->archetype->body.kind == BODY_STATIC)
        line.own_cells =
            terrain_body_cells(&quarry.table->archetype->body, quarry.table->positions[quarry.row]);
    return beeline_is_open(&line);
}

static MusterBookmark *bookmark(const MusterRange *range, uint32_t index, MusterTarget place)
{
    const Rows *rows = rows_of_range(range);

    if (!can_travel(range) || place.kind != MUSTER_TARGET_PLACE)
        return NULL;
    return travel_find_bookmark((Found){rows->table, rows->rows[index]}, place.place);
}

static void walk_distances(const MusterRange *range, const MusterTarget *from,
                           const MusterTarget *to, float *distances)
{
    walks_measure(rows_of_range(range), from, to, distances);
}

const MusterTravelTable host_travel = {
    .size = sizeof(MusterTravelTable),
    .move_near = move_near,
    .nearest_reachable = nearest_reachable,
    .can_go_straight = can_go_straight,
    .bookmark = bookmark,
    .find_approach = find_approach,
    .walk_distances = walk_distances,
};
