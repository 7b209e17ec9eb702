#include "nav/reach.h"
#include "nav/columns.h"
#include "nav/navigation.h"
#include "world/clearance.h"
#include "world/targets.h"

/* In tiles. A body may get this much nearer than the centre of its cell is. */
#define ROOM_IN_A_CELL 0.3f

/* In tiles. A body that only touches a wall has room. */
#define GRAZE 0.001f

void foothold_prepare(World *world, const Body *body)
{
    Layers *layers = &navigation_of(world)->layers;

    if (body->kind != BODY_MOBILE)
        return;

    layers_refresh(layers, &world->terrain);
    nav_grid_prepare(
        layers_ensure(layers, &world->terrain, nav_size_for_radius(body->radius), false));
}

static uint32_t region_at(const NavGrid *grid, MusterVec2 position)
{
    return nav_grid_region(grid, nav_grid_index(grid, nav_grid_find_footing(grid, position)));
}

Foothold foothold_find(const World *world, Found entity)
{
    const Body *body = &entity.table->archetype->body;
    const NavGrid *grid =
        layers_get(&navigation_of(world)->layers, nav_size_for_radius(body->radius), false);

    if (body->kind != BODY_MOBILE || !grid || !grid->parts)
        return (Foothold){world, entity};
    return (Foothold){world, entity, grid, region_at(grid, entity.table->positions[entity.row])};
}

bool foothold_has_room(const Foothold *foothold, MusterVec2 point)
{
    const Body *body = &foothold->entity.table->archetype->body;
    float radius = body->kind == BODY_MOBILE ? muster_max(body->radius - GRAZE, 0) : 0;

    return clearance_fits(&foothold->world->terrain, point, radius);
}

/* A body that is wedged where no path starts is in no region, and may yet get anywhere. */
bool foothold_leads_to(const Foothold *foothold, MusterVec2 point)
{
    return !foothold->grid || foothold->region == 0 ||
           region_at(foothold->grid, point) == foothold->region;
}

bool foothold_leads_near(const Foothold *foothold, MusterTarget target, float range)
{
    const NavGrid *grid = foothold->grid;
    Found entity = foothold->entity;
    Extent extent;

    if (!grid || target_is_reached(foothold->world, entity, target, range))
        return true;
    if (!target_extent(foothold->world, target, entity.table->positions[entity.row], &extent))
        return false;

    NavGoal goal = {muster_sub(extent.centre, extent.half_size),
                    muster_add(extent.centre, extent.half_size),
                    target_reach(entity, &extent, range) + ROOM_IN_A_CELL};
    NavRect rect = nav_goal_bounds(grid, &goal);

    for (NavCell cell = rect.low; cell.y < rect.high.y; cell.y++) {
        for (cell.x = rect.low.x; cell.x < rect.high.x; cell.x++) {
            if (nav_grid_region(grid, nav_grid_index(grid, cell)) == foothold->region &&
                nav_goal_contains(&goal, nav_grid_centre(grid, cell)))
                return true;
        }
    }
    return false;
}

bool target_is_cut_off(World *world, Found entity, MusterTarget target, float range)
{
    if (target_is_reached(world, entity, target, range))
        return false;

    foothold_prepare(world, &entity.table->archetype->body);

    Foothold foothold = foothold_find(world, entity);

    return !foothold.grid || !foothold_leads_near(&foothold, target, range);
}

float travel_distance_left(const World *world, Found entity)
{
    const Route *route =
        travel_columns(entity.table) ? &travel_columns(entity.table)->routes[entity.row] : NULL;

    if (!route || route->followed < world->clock->tick || route->status == ROUTE_NONE)
        return 0;
    return muster_distance(entity.table->positions[entity.row], route->goal) - route->within;
}

bool travel_found_no_way(Found entity, float *range)
{
    const Route *route =
        travel_columns(entity.table) ? &travel_columns(entity.table)->routes[entity.row] : NULL;

    if (!route || route->status != ROUTE_NO_WAY)
        return false;

    *range = route->within;
    return true;
}
