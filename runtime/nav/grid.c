#include "nav/grid.h"

#include <muster/vector.h>

const NavCell nav_offsets[NAV_DIRECTIONS] = {
    {1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1},
};

NavGrid *nav_grid_new(int32_t width, int32_t height, int32_t size)
{
    NavGrid *grid = g_new0(NavGrid, 1);
    uint32_t count = nav_grid_count(width, height);

    grid->width = width;
    grid->height = height;
    grid->stride = width + 2;
    grid->size = size;
    grid->regions_are_stale = true;
    for (int i = 0; i < NAV_DIRECTIONS; i++)
        grid->steps[i] = nav_offsets[i].y * grid->stride + nav_offsets[i].x;

    grid->costs = g_new(NavCost, count);
    for (uint32_t i = 0; i < count; i++)
        grid->costs[i] = NAV_BLOCKED;
    return grid;
}

void nav_grid_free(NavGrid *grid)
{
    if (!grid)
        return;
    g_free(grid->costs);
    g_free(grid->shapes);
    g_free(grid->regions);
    g_free(grid);
}

static NavRect with_cell(NavRect rect, NavCell cell)
{
    if (nav_rect_is_empty(rect))
        return (NavRect){cell, {cell.x + 1, cell.y + 1}};
    return (NavRect){{MIN(rect.low.x, cell.x), MIN(rect.low.y, cell.y)},
                     {MAX(rect.high.x, cell.x + 1), MAX(rect.high.y, cell.y + 1)}};
}

static NavRect widen(const NavGrid *grid, NavRect rect, int32_t before, int32_t after)
{
    if (nav_rect_is_empty(rect))
        return rect;
    return (NavRect){
        {MAX(rect.low.x - before, 0), MAX(rect.low.y - before, 0)},
        {MIN(rect.high.x + after, grid->width), MIN(rect.high.y + after, grid->height)},
    };
}

static uint32_t neighbour_region(const NavGrid *grid, uint32_t index, int direction)
{
    return grid->regions[index + grid->steps[direction % NAV_DIRECTIONS]];
}

/* Gives an opened cell its neighbours' region. False if it joins two, or is in none. */
static bool join_region(NavGrid *grid, uint32_t index)
{
    for (int direction = 0; direction < NAV_DIRECTIONS; direction += 2) {
        uint32_t region = neighbour_region(grid, index, direction);
        if (region && grid->regions[index] && region != grid->regions[index])
            return false;
        grid->regions[index] = MAX(grid->regions[index], region);
    }
    return grid->regions[index] != 0;
}

/* Takes a blocked cell out of its region. False if that may split the region, which it cannot while
 * its open sides are joined round its corners. */
static bool leave_region(NavGrid *grid, uint32_t index)
{
    int groups = 0;

    grid->regions[index] = 0;
    for (int direction = 0; direction < NAV_DIRECTIONS; direction += 2)
        groups += neighbour_region(grid, index, direction) &&
                  !(neighbour_region(grid, index, direction + 1) &&
                    neighbour_region(grid, index, direction + 2));
    return groups <= 1;
}

void nav_grid_set(NavGrid *grid, NavCell cell, NavCost cost)
{
    uint32_t index = nav_grid_index(grid, cell);
    NavCost before = grid->costs[index];

    if (cost == before)
        return;
    grid->costs[index] = cost;
    grid->changed = with_cell(grid->changed, cell);

    if (!grid->regions_are_stale && before == NAV_BLOCKED)
        grid->regions_are_stale = !join_region(grid, index);
    else if (!grid->regions_are_stale && cost == NAV_BLOCKED)
        grid->regions_are_stale = !leave_region(grid, index);
}

static NavCost square_cost(const NavGrid *cells, NavCell corner, int32_t size)
{
    NavCost cost = NAV_PLAIN;

    if (corner.x + size > cells->width || corner.y + size > cells->height)
        return NAV_BLOCKED;
    for (int32_t y = corner.y; y < corner.y + size; y++)
        for (int32_t x = corner.x; x < corner.x + size; x++)
            cost = MAX(cost, nav_grid_cost(cells, (NavCell){x, y}));
    return cost;
}

void nav_grid_derive(NavGrid *grid, const NavGrid *cells, NavRect rect)
{
    rect = widen(grid, rect, grid->size - 1, 0);
    for (int32_t y = rect.low.y; y < rect.high.y; y++)
        for (int32_t x = rect.low.x; x < rect.high.x; x++)
            nav_grid_set(grid, (NavCell){x, y}, square_cost(cells, (NavCell){x, y}, grid->size));
}

static bool has_direction(uint32_t set, int direction)
{
    return set >> (direction % NAV_DIRECTIONS) & 1;
}

static uint16_t find_shape(const NavGrid *grid, uint32_t index)
{
    NavCost cost = grid->costs[index];
    uint32_t open = 0;
    uint32_t shape = 0;

    if (cost == NAV_BLOCKED)
        return 0;

    for (int direction = 0; direction < NAV_DIRECTIONS; direction++) {
        NavCost other = grid->costs[index + grid->steps[direction]];
        if (other == NAV_BLOCKED)
            continue;
        open |= 1u << direction;
        if (other != cost)
            shape |= NAV_SHAPE_MIXED;
    }

    for (int straight = 0; straight < NAV_DIRECTIONS; straight += 2) {
        shape |= open & 1u << straight;
        if (has_direction(open, straight) && has_direction(open, straight + 2))
            shape |= open & 2u << straight;

        /* A wall that ends beside a run opens a way that no earlier diagonal could take. */
        if ((shape & NAV_SHAPE_MIXED) ||
            (has_direction(open, straight + 2) && !has_direction(open, straight + 3)) ||
            (has_direction(open, straight + 6) && !has_direction(open, straight + 5)))
            shape |= NAV_SHAPE_STOP(straight);
    }
    return (uint16_t)shape;
}

static uint32_t find_root(uint32_t *parents, uint32_t index)
{
    while (parents[index] != index) {
        parents[index] = parents[parents[index]];
        index = parents[index];
    }
    return index;
}

/* Union-find, in which a region is named by its first cell. No corner is cut, so cells that only a
 * diagonal joins are not joined. */
static void label_regions(NavGrid *grid)
{
    uint32_t *regions = grid->regions;
    uint32_t stride = (uint32_t)grid->stride;
    uint32_t end = nav_grid_count(grid->width, grid->height) - stride;

    for (uint32_t index = stride; index < end; index++) {
        uint32_t left = regions[index - 1];
        uint32_t above = regions[index - stride];

        if (grid->costs[index] == NAV_BLOCKED) {
            regions[index] = 0;
        } else if (left && above && left != above) {
            left = find_root(regions, left);
            above = find_root(regions, above);
            regions[index] = regions[MAX(left, above)] = MIN(left, above);
        } else {
            regions[index] = left || above ? MAX(left, above) : index;
        }
    }

    for (uint32_t index = stride; index < end; index++)
        regions[index] = regions[regions[index]];
}

void nav_grid_prepare(NavGrid *grid)
{
    NavRect rect = widen(grid, grid->changed, 1, 1);

    if (!grid->shapes) {
        grid->shapes = g_new0(uint16_t, nav_grid_count(grid->width, grid->height));
        grid->regions = g_new0(uint32_t, nav_grid_count(grid->width, grid->height));
    }

    for (int32_t y = rect.low.y; y < rect.high.y; y++) {
        for (int32_t x = rect.low.x; x < rect.high.x; x++) {
            uint32_t index = nav_grid_index(grid, (NavCell){x, y});
            grid->shapes[index] = find_shape(grid, index);
        }
    }
    if (grid->regions_are_stale)
        label_regions(grid);

    grid->changed = (NavRect){0};
    grid->regions_are_stale = false;
}

NavCost nav_cost_from_factor(float factor)
{
    return (NavCost)muster_clamp(factor * NAV_PLAIN + 0.5f, NAV_PLAIN, NAV_BLOCKED - 1);
}

int32_t nav_size_for_radius(float radius)
{
    return (int32_t)muster_clamp(ceilf(2 * radius), 1, NAV_MAX_BODY_SIZE);
}

NavCell nav_grid_find_footing(const NavGrid *grid, MusterVec2 position)
{
    NavCell own = nav_grid_locate(grid, position);
    NavCell footing = own;
    float nearest = INFINITY;

    for (int i = 0; i < NAV_DIRECTIONS && nav_grid_cost(grid, own) == NAV_BLOCKED; i++) {
        NavCell cell = {own.x + nav_offsets[i].x, own.y + nav_offsets[i].y};
        float distance = muster_distance(position, nav_grid_centre(grid, cell));
        if (nav_grid_cost(grid, cell) != NAV_BLOCKED && distance < nearest) {
            nearest = distance;
            footing = cell;
        }
    }
    return footing;
}

static int32_t clamp_to_cell(float coordinate, int32_t last)
{
    return (int32_t)muster_clamp(coordinate, 0, (float)last);
}

NavRect nav_goal_bounds(const NavGrid *grid, const NavGoal *goal)
{
    float half = (float)grid->size / 2;

    return (NavRect){
        {clamp_to_cell(ceilf(goal->low.x - goal->range - half), grid->width),
         clamp_to_cell(ceilf(goal->low.y - goal->range - half), grid->height)},
        {clamp_to_cell(goal->high.x + goal->range - half + 1, grid->width),
         clamp_to_cell(goal->high.y + goal->range - half + 1, grid->height)},
    };
}

MusterVec2 nav_goal_nearest(const NavGoal *goal, MusterVec2 position)
{
    if (goal->find_nearest)
        return goal->find_nearest(goal, position);
    return muster_vec2(muster_clamp(position.x, goal->low.x, goal->high.x),
                       muster_clamp(position.y, goal->low.y, goal->high.y));
}

bool nav_goal_contains(const NavGoal *goal, MusterVec2 position)
{
    MusterVec2 gap = muster_sub(position, nav_goal_nearest(goal, position));

    return muster_dot(gap, gap) <= goal->range * goal->range;
}
