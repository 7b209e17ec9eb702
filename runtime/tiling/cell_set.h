/* Sets of map cells: a brush's footprint, a filled area, a selection. A set costs memory and time
 * in proportion to the ground it covers, whatever the size of the map. */
#pragma once

#include <glib.h>
#include <muster/cell.h>
#include <muster/vector.h>

typedef struct Cell {
    int x;
    int y;
} Cell;

typedef struct CellRect {
    int x;
    int y;
    int width;
    int height;
} CellRect;

static inline Cell cell_at(MusterVec2 point)
{
    /* Documents may hold any number, and an int may not. */
    const float far = 1e8f;

    return (Cell){(int)floorf(muster_clamp(point.x, -far, far)),
                  (int)floorf(muster_clamp(point.y, -far, far))};
}

static inline MusterVec2 cell_centre(Cell cell)
{
    return muster_vec2((float)cell.x + 0.5f, (float)cell.y + 0.5f);
}

static inline Cell cell_offset(Cell cell, int dx, int dy)
{
    return (Cell){cell.x + dx, cell.y + dy};
}

static inline bool cell_equal(Cell a, Cell b)
{
    return a.x == b.x && a.y == b.y;
}

/* A direction within a tile, as it lies under the flips of a MusterCell. */
static inline MusterVec2 turn_vector(uint32_t turn, MusterVec2 vector)
{
    if (turn & MUSTER_CELL_FLIP_D)
        vector = muster_vec2(vector.y, vector.x);
    if (turn & MUSTER_CELL_FLIP_H)
        vector.x = -vector.x;
    if (turn & MUSTER_CELL_FLIP_V)
        vector.y = -vector.y;
    return vector;
}

/* The smallest box that holds both cells. */
static inline CellRect cell_rect_between(Cell a, Cell b)
{
    return (CellRect){MIN(a.x, b.x), MIN(a.y, b.y), ABS(a.x - b.x) + 1, ABS(a.y - b.y) + 1};
}

static inline bool cell_rect_has(CellRect box, Cell cell)
{
    return cell.x >= box.x && cell.x < box.x + box.width && cell.y >= box.y &&
           cell.y < box.y + box.height;
}

/* What two boxes share. Its width or height is zero when they share nothing. */
CellRect cell_rect_intersect(CellRect a, CellRect b);

/* A number in [0, 1) that depends only on the cell and the seed. Random choices made with it stay
 * the same while a preview is redrawn. */
double cell_random(Cell cell, uint32_t seed);

typedef struct CellSet CellSet;

CellSet *cell_set_new(void);
void cell_set_free(CellSet *set);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CellSet, cell_set_free)

/* Keeps its memory, so that filling it again allocates nothing. */
void cell_set_empty(CellSet *set);

/* Returns whether the cell is new to the set. */
bool cell_set_add(CellSet *set, Cell cell);
bool cell_set_has(const CellSet *set, Cell cell);
size_t cell_set_count(const CellSet *set);

void cell_set_unite(CellSet *set, const CellSet *other);
void cell_set_subtract(CellSet *set, const CellSet *other);
void cell_set_intersect(CellSet *set, const CellSet *other);

/* A copy with every cell moved, less the cells that fall outside `bounds`. */
CellSet *cell_set_shifted(const CellSet *set, int dx, int dy, CellRect bounds);

/* All zero for an empty set. */
CellRect cell_set_bounds(const CellSet *set);

/* Small boxes that hold all of a set between them, and do not overlap. False past the last. */
#define CELL_SET_PATCH_SIDE 32
bool cell_set_get_patch(const CellSet *set, unsigned index, CellRect *patch);

/* A byte for each cell of `box`, which must hold the set: 1 for its cells, and 0 for the others. */
uint8_t *cell_set_dup_mask(const CellSet *set, CellRect box);

/* Start with `CellIter iter = {set};`. The order depends only on how the set was built. */
typedef struct CellIter {
    const CellSet *set;
    unsigned block;
    unsigned bit;
} CellIter;

bool cell_iter_next(CellIter *iter, Cell *cell);

/* A straight piece of a set's border, between two cell corners. */
typedef struct CellEdge {
    Cell from;
    Cell to;
} CellEdge;

/* The border as an array of CellEdge, each as long as it can be. */
GArray *cell_set_outline(const CellSet *set);
