/* The cost of crossing each cell of a map, with what searches work out from it once: the moves
 * that each cell allows, and the region that it is in.
 *
 * A body that is `size` cells wide has a grid of its own. There, cell (x, y) stands for the square
 * of that size whose top left cell it is, so searches need not know about bodies. */
#pragma once

#include <glib.h>
#include <muster/vector.h>

/* In twentieths of the cost of plain ground, and never less than that. */
typedef uint16_t NavCost;

#define NAV_PLAIN 20
#define NAV_BLOCKED UINT16_MAX
#define NAV_MAX_BODY_SIZE 8

/* Directions go clockwise from east, so the odd ones are diagonal. */
#define NAV_DIRECTIONS 8

/* The bits of a cell's shape. A straight run cannot pass a STOP without looking round. */
#define NAV_SHAPE_MOVES 0xffu
#define NAV_SHAPE_STOP(direction) (0x100u << (direction))
#define NAV_SHAPE_MIXED 0x200u /* a neighbour has another cost */

typedef MusterGridCell NavCell;

/* From `low` up to, but not including, `high`. */
typedef struct NavRect {
    NavCell low;
    NavCell high;
} NavRect;

/* Anywhere within `range` of a box, which may be a point, or of some shape inside the box. */
typedef struct NavGoal {
    MusterVec2 low;
    MusterVec2 high;
    float range;

    /* For a shape: its point nearest to `from`, and what that function needs to know. */
    MusterVec2 (*find_nearest)(const struct NavGoal *goal, MusterVec2 from);
    const void *owner;
    uint32_t shape;
} NavGoal;

/* The arrays have a border of blocked cells, so that every cell of the map has eight neighbours. */
typedef struct NavGrid {
    int32_t width;
    int32_t height;
    int32_t stride;
    int32_t size;
    int32_t steps[NAV_DIRECTIONS]; /* from an index to its neighbours' */
    NavCost *costs;
    uint16_t *shapes; /* NULL until nav_grid_prepare */
    NavRect changed;  /* round the cells whose shapes have yet to follow */

    /* Likewise NULL at first. See regions.h. */
    uint32_t *parts; /* by cell */
    uint32_t *roots; /* the region of each part */
    struct NavRegions *squares;
} NavGrid;

extern const NavCell nav_offsets[NAV_DIRECTIONS];

/* Every cell starts blocked. */
NavGrid *nav_grid_new(int32_t width, int32_t height, int32_t size);
void nav_grid_free(NavGrid *grid);

void nav_grid_set(NavGrid *grid, NavCell cell, NavCost cost);

/* Follows changes to the cells in `rect` of a grid of size 1: a square costs what its dearest cell
 * does. */
void nav_grid_derive(NavGrid *grid, const NavGrid *cells, NavRect rect);

/* Brings the shapes and regions up to date. Paths need them, and flow fields do not. */
void nav_grid_prepare(NavGrid *grid);

/* The nearest cost to a multiple of plain ground's. */
NavCost nav_cost_from_factor(float factor);

/* The size of the grid for a round body. */
int32_t nav_size_for_radius(float radius);

/* The cell that a body at `position` is in, or the nearest one on the map. */
static inline NavCell nav_grid_locate(const NavGrid *grid, MusterVec2 position)
{
    float shift = (float)(grid->size - 1) / 2;

    return (NavCell){(int32_t)muster_clamp(position.x - shift, 0, (float)(grid->width - 1)),
                     (int32_t)muster_clamp(position.y - shift, 0, (float)(grid->height - 1))};
}

/* The body's own cell or, if its square does not quite fit there, the nearest one beside it that is
 * open. */
NavCell nav_grid_find_footing(const NavGrid *grid, MusterVec2 position);

/* The cells from which the goal is in range lie within this. It may be empty. */
NavRect nav_goal_bounds(const NavGrid *grid, const NavGoal *goal);

MusterVec2 nav_goal_nearest(const NavGoal *goal, MusterVec2 position);
bool nav_goal_contains(const NavGoal *goal, MusterVec2 position);

static inline uint32_t nav_grid_count(int32_t width, int32_t height)
{
    return (uint32_t)((width + 2) * (height + 2));
}

static inline uint32_t nav_grid_index(const NavGrid *grid, NavCell cell)
{
    return (uint32_t)((cell.y + 1) * grid->stride + cell.x + 1);
}

static inline NavCell nav_grid_cell(const NavGrid *grid, uint32_t index)
{
    return (NavCell){(int32_t)index % grid->stride - 1, (int32_t)index / grid->stride - 1};
}

static inline NavCost nav_grid_cost(const NavGrid *grid, NavCell cell)
{
    return grid->costs[nav_grid_index(grid, cell)];
}

/* Of a grid that is prepared. It is equal for cells that a path joins, and 0 for blocked ones. */
static inline uint32_t nav_grid_region(const NavGrid *grid, uint32_t index)
{
    return grid->roots[grid->parts[index]];
}

/* Where a body stands when it is exactly in the cell. */
static inline MusterVec2 nav_grid_centre(const NavGrid *grid, NavCell cell)
{
    float half = (float)grid->size / 2;
    return (MusterVec2){(float)cell.x + half, (float)cell.y + half};
}

static inline bool nav_rect_contains(NavRect rect, NavCell cell)
{
    return cell.x >= rect.low.x && cell.x < rect.high.x && cell.y >= rect.low.y &&
           cell.y < rect.high.y;
}

static inline bool nav_rect_is_empty(NavRect rect)
{
    return rect.low.x >= rect.high.x || rect.low.y >= rect.high.y;
}

static inline NavRect nav_grid_bounds(const NavGrid *grid)
{
    return (NavRect){{0, 0}, {grid->width, grid->height}};
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(NavGrid, nav_grid_free)
