/* The line between two bodies is always walked from the same end, so that no rounding can favour
 * either of them. Its crossings are ordered by products, which are exact between cells' centres. A
 * line that only grazes a corner therefore passes, whichever way the map is turned. */
#include "world/sight.h"

#include <muster/plugin/maps.h>

/* In tiles. Beyond this, searching all the ground costs more than the lines that it may save. */
#define WIDEST_SEARCH 32

/* A line's progress along one axis. */
typedef struct Axis {
    int32_t cell;
    int32_t step;
    double span;     /* of the whole line */
    double boundary; /* from the line's start to the far side of `cell` */
} Axis;

typedef struct Line {
    const Extent *first;
    const Extent *second;
    Axis x;
    Axis y;
    bool spares_footing; /* the cell under either's centre is no obstacle */
} Line;

/* Two boxes face each other with their edges, or across the middle of the stretch that they share.
 */
static Axis axis_between(float first, float first_half, float second, float second_half)
{
    float low = muster_max(first - first_half, second - second_half);
    float high = muster_min(first + first_half, second + second_half);
    float from = low <= high ? (low + high) / 2 : first < second ? high : low;
    double cell = floorf(from);
    double span = low <= high ? 0 : (double)low - high;

    if (span > 0 && second < first)
        return (Axis){(int32_t)cell, -1, span, from - cell};
    return (Axis){(int32_t)cell, 1, span, cell + 1 - from};
}

static void axis_cross(Axis *axis)
{
    axis->cell += axis->step;
    axis->boundary++;
}

/* The share of the line that lies before a boundary, which is `back` cells behind the next one. */
static double axis_share(const Axis *axis, double back)
{
    if (axis->span > 0)
        return (axis->boundary - back) / axis->span;
    return back > 0 ? 0 : 1;
}

static bool is_own_cell(const Line *line, const Extent *extent, int32_t x, int32_t y)
{
    if (extent->cover.x == 0 && !line->spares_footing)
        return false;

    MusterCellBox cells = muster_footprint_get_cells(extent->cover, extent->centre);

    return x >= cells.low_x && x < cells.high_x && y >= cells.low_y && y < cells.high_y;
}

/* Whether an obstacle, which the line meets from one share of its length to another, lies outside
 * both bodies. */
static bool is_between(const Line *line, int32_t x, int32_t y, double enters, double leaves)
{
    double length = sqrt(line->x.span * line->x.span + line->y.span * line->y.span);
    double start = line->first->radius;
    double end = length - line->second->radius;

    return start < end && leaves * length > start && enters * length < end &&
           !is_own_cell(line, line->first, x, y) && !is_own_cell(line, line->second, x, y);
}

static bool is_cell_between(const Line *line)
{
    return is_between(line, line->x.cell, line->y.cell,
                      fmax(axis_share(&line->x, 1), axis_share(&line->y, 1)),
                      fmin(axis_share(&line->x, 0), axis_share(&line->y, 0)));
}

/* Two obstacles that touch at the corner which the line is about to cross leave no gap. */
static bool is_corner_closed(const Terrain *terrain, const Line *line, uint32_t flags)
{
    int32_t x = line->x.cell;
    int32_t y = line->y.cell;
    double share = axis_share(&line->x, 0);

    return terrain_flags(terrain, x + line->x.step, y) & flags &&
           terrain_flags(terrain, x, y + line->y.step) & flags &&
           is_between(line, x + line->x.step, y, share, share) &&
           is_between(line, x, y + line->y.step, share, share);
}

static bool walk_is_clear(const Terrain *terrain, Line *line, uint32_t flags)
{
    for (;;) {
        if (terrain_flags(terrain, line->x.cell, line->y.cell) & flags && is_cell_between(line))
            return false;
        if (line->x.boundary >= line->x.span && line->y.boundary >= line->y.span)
            return true;

        double to_x = line->x.boundary * line->y.span;
        double to_y = line->y.boundary * line->x.span;

        if (to_x == to_y && is_corner_closed(terrain, line, flags))
            return false;
        if (to_x <= to_y)
            axis_cross(&line->x);
        if (to_y <= to_x)
            axis_cross(&line->y);
    }
}

static bool is_near_the_map(const Extent *extent)
{
    return fabsf(extent->centre.x) + fabsf(extent->centre.y) < 4 * MUSTER_MAX_MAP_SIDE;
}

static bool is_clear(const Terrain *terrain, const Extent *a, const Extent *b, uint32_t flags,
                     bool spares_footing)
{
    if (!is_near_the_map(a) || !is_near_the_map(b))
        return false;

    bool is_a_first =
        a->centre.x != b->centre.x ? a->centre.x < b->centre.x : a->centre.y < b->centre.y;
    const Extent *first = is_a_first ? a : b;
    const Extent *second = is_a_first ? b : a;
    Line line = {
        first,
        second,
        axis_between(first->centre.x, first->half_size.x, second->centre.x, second->half_size.x),
        axis_between(first->centre.y, first->half_size.y, second->centre.y, second->half_size.y),
        spares_footing,
    };

    return walk_is_clear(terrain, &line, flags);
}

bool extents_see_each_other(const World *world, const Extent *a, const Extent *b)
{
    return is_clear(&world->terrain, a, b, MUSTER_CELL_BLOCKS_SIGHT, false);
}

/* It reads eight cells at a time, and the last eight may overlap those before. */
static bool has_opaque_cell(const uint8_t *cells, int32_t count)
{
    uint64_t flags = 0;
    uint64_t eight = 0;
    int32_t last = count - (int32_t)sizeof eight;

    for (int32_t i = 0; i < count && last < 0; i++)
        flags |= cells[i];
    for (int32_t i = 0; i < count && last >= 0; i += (int32_t)sizeof eight) {
        memcpy(&eight, cells + MIN(i, last), sizeof eight);
        flags |= eight;
    }
    return flags & MUSTER_CELL_BLOCKS_SIGHT * 0x0101010101010101u;
}

bool sight_may_be_blocked(const World *world, const Extent *extent, float radius)
{
    const Terrain *terrain = &world->terrain;
    float reach = radius + muster_max(extent->half_size.x, extent->half_size.y) + 1;
    if (!(reach < WIDEST_SEARCH))
        return true;

    MusterVec2 low =
        terrain_confine(terrain, muster_sub(extent->centre, muster_vec2(reach, reach)));
    MusterVec2 high =
        terrain_confine(terrain, muster_add(extent->centre, muster_vec2(reach, reach)));
    int32_t right = MIN((int32_t)high.x, terrain->width - 1);
    int32_t bottom = MIN((int32_t)high.y, terrain->height - 1);

    for (int32_t y = (int32_t)low.y; y <= bottom; y++) {
        const uint8_t *row = terrain->flags + (size_t)y * (size_t)terrain->width;

        if (has_opaque_cell(row + (int32_t)low.x, right + 1 - (int32_t)low.x))
            return true;
    }
    return false;
}

bool extents_are_walled_off(const World *world, const Extent *a, const Extent *b, uint32_t walls)
{
    return !is_clear(&world->terrain, a, b, walls, walls & MUSTER_CELL_BLOCKS_MOVING);
}

bool target_is_walled_off(const World *world, Found entity, MusterTarget target, uint32_t walls)
{
    Extent own = entity_extent(entity);
    Extent other;

    return target_extent(world, target, own.centre, &other) &&
           extents_are_walled_off(world, &own, &other, walls);
}
