#include "nav/grid.h"
#include "nav/regions.h"

#include <muster/vector.h>

/* Changes this near to each other have their shapes found together. */
enum {
    NEAR_CHANGE = 4
};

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
    regions_detach(grid);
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

static void update_shapes(NavGrid *grid)
{
    NavRect rect = widen(grid, grid->changed, 1, 1);

    for (int32_t y = rect.low.y; y < rect.high.y; y++) {
        for (int32_t x = rect.low.x; x < rect.high.x; x++) {
            uint32_t index = nav_grid_index(grid, (NavCell){x, y});
            grid->shapes[index] = find_shape(grid, index);
        }
    }
    grid->changed = (NavRect){0};
}

void nav_grid_set(NavGrid *grid, NavCell cell, NavCost cost)
{
    uint32_t index = nav_grid_index(grid, cell);
    NavCost before = grid->costs[index];

    if (cost == before)
        return;

    grid->costs[index] = cost;
    if (!grid->shapes)
        return;

    if (!nav_rect_contains(widen(grid, grid->changed, NEAR_CHANGE, NEAR_CHANGE), cell))
        update_shapes(grid);
    grid->changed = with_cell(grid->changed, cell);
    if (before == NAV_BLOCKED || cost == NAV_BLOCKED)
        regions_note_change(grid, cell);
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

void nav_grid_prepare(NavGrid *grid)
{
    if (!grid->shapes) {
        grid->shapes = g_new0(uint16_t, nav_grid_count(grid->width, grid->height));
        grid->changed = nav_grid_bounds(grid);
        regions_attach(grid);
    }
    update_shapes(grid);
    regions_update(grid);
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
