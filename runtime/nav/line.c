#include "nav/line.h"

#include <muster/vector.h>

/* A body that rests against a wall does not count as touching it. */
#define SKIN 0.02f

/* Most rows of a sweep have at most three cells, so that their loop is easy to foresee. */
static inline NavCost dearest_of_three(const NavCost *costs, int32_t first, int32_t last)
{
    return MAX(MAX(costs[first], costs[last]), costs[(first + last) / 2]);
}

/* The cost of the dearest cell that a square with half the side `half` sweeps. It stops at the
 * first row with one that is dearer than `enough`. The ends are in cells of the grid. */
static NavCost sweep(const NavGrid *grid, MusterVec2 top, MusterVec2 bottom, float half,
                     NavCost enough)
{
    float drop = bottom.y - top.y;
    float slope = drop > 1e-6f ? (bottom.x - top.x) / drop : 0;
    NavCost dearest = 0;

    if (!(top.y >= half && bottom.y + half < (float)grid->height &&
          muster_min(top.x, bottom.x) >= half &&
          muster_max(top.x, bottom.x) + half < (float)grid->width))
        return NAV_BLOCKED;

    for (int32_t y = (int32_t)(top.y - half); y <= (int32_t)(bottom.y + half); y++) {
        float enters = (float)y - half;
        float leaves = (float)y + 1 + half;
        float first = enters <= top.y ? top.x : top.x + (enters - top.y) * slope;
        float second = leaves >= bottom.y ? bottom.x : top.x + (leaves - top.y) * slope;
        int32_t right = MIN((int32_t)(muster_max(first, second) + half), grid->width - 1);
        int32_t left = MAX((int32_t)(muster_min(first, second) - half), 0);
        const NavCost *costs = grid->costs + nav_grid_index(grid, (NavCell){0, y});

        for (int32_t x = left; x <= right; x += 3)
            dearest = MAX(dearest, dearest_of_three(costs, x, MIN(x + 2, right)));
        if (dearest > enough)
            break;
    }
    return dearest;
}

bool line_is_clear(const NavGrid *grid, MusterVec2 from, MusterVec2 to, float radius, NavCost most)
{
    /* A cell of the grid already stands for all but the last cell of the body's width. */
    float shift = (float)(grid->size - 1) / 2;
    float half = muster_clamp(radius - shift - SKIN, SKIN, 0.5f - SKIN);
    MusterVec2 top = muster_sub(from.y < to.y ? from : to, muster_vec2(shift, shift));
    MusterVec2 bottom = muster_sub(from.y < to.y ? to : from, muster_vec2(shift, shift));

    NavCost dearest = sweep(grid, top, bottom, half, NAV_BLOCKED - 1);

    /* The body's sides may brush dearer ground, as long as its centre keeps off that. */
    return dearest <= most || (dearest < NAV_BLOCKED && sweep(grid, top, bottom, 0, most) <= most);
}

/* A path that is being pulled. */
typedef struct Pulling {
    const NavGrid *grid;
    const Tariff *tariff;
    const Path *path;
    float radius;
} Pulling;

static bool pays_no_more(const Pulling *pulling, MusterVec2 from, uint32_t first, uint32_t last)
{
    MusterVec2 point = from;
    float length = 0;
    float toll = 0;

    for (uint32_t i = first + 1; i <= last; i++) {
        MusterVec2 next = nav_grid_centre(pulling->grid, pulling->path->cells[i]);

        length += muster_distance(point, next);
        toll += tariff_measure_line(pulling->tariff, point, next);
        point = next;
    }
    return tariff_allows_line(pulling->tariff, from, point, length, toll);
}

/* Whether a straight walk can replace the path's cells from `first` to `last`. */
static bool can_skip(const Pulling *pulling, MusterVec2 from, uint32_t first, uint32_t last)
{
    const NavGrid *grid = pulling->grid;
    const Path *path = pulling->path;
    NavCost cheapest = NAV_BLOCKED;

    for (uint32_t i = first; i <= last; i++)
        cheapest = MIN(cheapest, nav_grid_cost(grid, path->cells[i]));
    return line_is_clear(grid, from, nav_grid_centre(grid, path->cells[last]), pulling->radius,
                         cheapest) &&
           (!pulling->tariff || pays_no_more(pulling, from, first, last));
}

/* A far cell that can be walked to straight, found by doubling and then halving the stride. It is
 * at least `known`. */
static uint32_t find_far_cell(const Pulling *pulling, MusterVec2 from, uint32_t first,
                              uint32_t known)
{
    uint32_t last = pulling->path->count - 1;
    bool is_growing = true;

    for (uint32_t stride = 1; stride > 0 && known < last;) {
        uint32_t next = MIN(known + stride, last);
        if (can_skip(pulling, from, first, next))
            known = next;
        else
            is_growing = false;
        stride = is_growing ? stride * 2 : stride / 2;
    }
    return known;
}

uint32_t line_pull_path(const NavGrid *grid, const Tariff *tariff, const Path *path,
                        MusterVec2 from, float radius, MusterVec2 *waypoints, uint32_t capacity,
                        bool *is_whole)
{
    const Pulling pulling = {grid, tariff, path, radius};
    uint32_t last = path->count - 1;
    uint32_t count = 0;

    /* From off its centre, even the path's second cell may be round a corner. */
    bool can_leave = last > 0 && line_is_clear(grid, from, nav_grid_centre(grid, path->cells[1]),
                                               radius, NAV_BLOCKED - 1);
    uint32_t reached = find_far_cell(&pulling, from, 0, can_leave ? 1 : 0);

    waypoints[count++] = nav_grid_centre(grid, path->cells[reached]);
    while (reached < last && count < capacity) {
        reached = find_far_cell(&pulling, waypoints[count - 1], reached, reached + 1);
        waypoints[count++] = nav_grid_centre(grid, path->cells[reached]);
    }

    *is_whole = reached == last;
    return count;
}
