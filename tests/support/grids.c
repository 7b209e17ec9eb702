#include "support/grids.h"

NavGrid *grid_from_picture(const char *picture)
{
    g_auto(GStrv) rows = g_strsplit(picture, "\n", -1);
    NavGrid *grid = nav_grid_new((int32_t)strlen(rows[0]), (int32_t)g_strv_length(rows), 1);

    for (int32_t y = 0; y < grid->height; y++) {
        for (int32_t x = 0; x < grid->width; x++) {
            int factor = MAX(g_ascii_digit_value(rows[y][x]), 1);
            if (rows[y][x] != '#')
                nav_grid_set(grid, (NavCell){x, y}, (NavCost)(factor * NAV_PLAIN));
        }
    }
    nav_grid_prepare(grid);
    return grid;
}

static void fill(NavGrid *grid, NavCell corner, int32_t width, int32_t height, NavCost cost)
{
    for (int32_t y = corner.y; y < MIN(corner.y + height, grid->height); y++)
        for (int32_t x = corner.x; x < MIN(corner.x + width, grid->width); x++)
            nav_grid_set(grid, (NavCell){x, y}, cost);
}

NavGrid *grid_scatter(GRand *random, int32_t side, int patches, int32_t largest,
                      bool has_slow_ground)
{
    static const NavCost costs[] = {NAV_BLOCKED, NAV_BLOCKED, NAV_PLAIN * 3 / 2, NAV_PLAIN * 3};
    NavGrid *grid = nav_grid_new(side, side, 1);

    fill(grid, (NavCell){0, 0}, side, side, NAV_PLAIN);
    for (int i = 0; i < patches; i++) {
        NavCell corner = grid_random_cell(random, grid);
        int32_t width = g_rand_int_range(random, 1, largest + 1);
        int32_t height = g_rand_int_range(random, 1, largest + 1);
        fill(grid, corner, width, height, costs[has_slow_ground ? i % G_N_ELEMENTS(costs) : 0]);
    }
    nav_grid_prepare(grid);
    return grid;
}

NavCell grid_random_cell(GRand *random, const NavGrid *grid)
{
    int32_t x = g_rand_int_range(random, 0, grid->width);

    return (NavCell){x, g_rand_int_range(random, 0, grid->height)};
}

NavGoal grid_goal_at(const NavGrid *grid, NavCell cell)
{
    return (NavGoal){nav_grid_centre(grid, cell), nav_grid_centre(grid, cell), 0};
}
