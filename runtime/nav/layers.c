#include "nav/layers.h"

void layers_clear(Layers *layers)
{
    for (size_t kind = 0; kind < G_N_ELEMENTS(layers->grids); kind++)
        for (size_t i = 0; i < NAV_MAX_BODY_SIZE; i++)
            g_clear_pointer(&layers->grids[kind][i], nav_grid_free);
}

static NavCost read_cost(const Terrain *terrain, NavCell cell, bool break_through)
{
    size_t index = (size_t)cell.y * (size_t)terrain->width + (size_t)cell.x;
    uint32_t obstacles = break_through ? MUSTER_CELL_SOLID : MUSTER_CELL_BLOCKS_MOVING;

    if ((terrain->flags[index] & obstacles) || terrain->breach[index] >= TERRAIN_UNBREAKABLE)
        return NAV_BLOCKED;
    return nav_cost_from_factor((float)(terrain->costs[index] + terrain->breach[index]) /
                                MUSTER_PLAIN_COST);
}

static void read_terrain(NavGrid *grid, const Terrain *terrain, NavRect rect, bool break_through)
{
    for (int32_t y = rect.low.y; y < rect.high.y; y++)
        for (int32_t x = rect.low.x; x < rect.high.x; x++)
            nav_grid_set(grid, (NavCell){x, y}, read_cost(terrain, (NavCell){x, y}, break_through));
}

void layers_refresh_rect(Layers *layers, const Terrain *terrain, NavRect rect)
{
    for (size_t kind = 0; kind < G_N_ELEMENTS(layers->grids); kind++) {
        NavGrid **grids = layers->grids[kind];
        if (!grids[0])
            continue;

        read_terrain(grids[0], terrain, rect, kind);
        for (size_t i = 1; i < NAV_MAX_BODY_SIZE; i++)
            if (grids[i])
                nav_grid_derive(grids[i], grids[0], rect);
    }
}

void layers_refresh(Layers *layers, Terrain *terrain)
{
    for (MusterCellBox box; terrain_take_change(terrain, &box);)
        layers_refresh_rect(layers, terrain,
                            (NavRect){{box.low_x, box.low_y}, {box.high_x, box.high_y}});
}

NavGrid *layers_ensure(Layers *layers, const Terrain *terrain, int32_t size, bool break_through)
{
    NavGrid **grids = layers->grids[break_through];

    if (!grids[0]) {
        grids[0] = nav_grid_new(terrain->width, terrain->height, 1);
        read_terrain(grids[0], terrain, nav_grid_bounds(grids[0]), break_through);
    }
    if (!grids[size - 1]) {
        grids[size - 1] = nav_grid_new(terrain->width, terrain->height, size);
        nav_grid_derive(grids[size - 1], grids[0], nav_grid_bounds(grids[0]));
    }
    return grids[size - 1];
}
