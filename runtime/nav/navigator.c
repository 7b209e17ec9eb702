#include <muster/navigator.h>

#include "nav/layers.h"
#include "nav/path.h"

#include <math.h>

struct MusterNavigator {
    Layers layers;
    NavGrid *grid;
    PathFinder *finder;
};

MusterNavigator *muster_navigator_new(const MusterContent *content, const char *map, float radius,
                                      GError **error)
{
    const Map *found = content_find_map(content, map, error);
    Terrain terrain;

    if (!found)
        return NULL;

    const Placement *placements = found->placements.items;
    terrain_init(&terrain, content, found);
    for (uint32_t i = 0; i < found->placements.count; i++)
        terrain_stamp(&terrain, &content->archetypes[placements[i].archetype].body,
                      placements[i].at, true);

    MusterNavigator *navigator = g_new0(MusterNavigator, 1);
    navigator->grid =
        layers_ensure(&navigator->layers, &terrain, nav_size_for_radius(radius), false);
    navigator->finder = path_finder_new();
    nav_grid_prepare(navigator->grid);
    terrain_clear(&terrain);
    return navigator;
}

void muster_navigator_free(MusterNavigator *navigator)
{
    if (!navigator)
        return;
    layers_clear(&navigator->layers);
    path_finder_free(navigator->finder);
    g_free(navigator);
}

int32_t muster_navigator_get_width(const MusterNavigator *navigator)
{
    return navigator->grid->width;
}

int32_t muster_navigator_get_height(const MusterNavigator *navigator)
{
    return navigator->grid->height;
}

uint32_t muster_navigator_get_region(const MusterNavigator *navigator, MusterGridCell cell)
{
    const NavGrid *grid = navigator->grid;

    return nav_rect_contains(nav_grid_bounds(grid), cell)
               ? nav_grid_region(grid, nav_grid_index(grid, cell))
               : 0;
}

float muster_navigator_get_cost(const MusterNavigator *navigator, MusterGridCell cell)
{
    if (muster_navigator_get_region(navigator, cell) == 0)
        return INFINITY;
    return (float)nav_grid_cost(navigator->grid, cell) / NAV_PLAIN;
}

bool muster_navigator_find(MusterNavigator *navigator, MusterGridCell start, MusterGridCell end,
                           MusterRoute *route)
{
    const NavGrid *grid = navigator->grid;
    uint32_t region = muster_navigator_get_region(navigator, start);

    if (region == 0 || region != muster_navigator_get_region(navigator, end))
        return false;

    NavGoal goal = {nav_grid_centre(grid, end), nav_grid_centre(grid, end), 0};
    Path path = path_find(navigator->finder, grid, start, &goal);
    *route = (MusterRoute){path.cells, path.count, path_length(&path), path_cost(&path, grid)};
    return true;
}
