#include "cell_set.h"

enum {
    BLOCK_SHIFT = 5,
    BLOCK_SIDE = CELL_SET_PATCH_SIDE,
    BLOCK_MASK = BLOCK_SIDE - 1,
    FIRST_CAPACITY = 8,
};

/* A square of cells, one bit each. */
typedef struct Block {
    Cell origin;
    uint32_t rows[BLOCK_SIDE];
} Block;

struct CellSet {
    Block *blocks;
    guint count;
    guint capacity;  /* a power of two */
    guint *by_place; /* an open hash table of twice that size, with 1 + the blocks' indices */
};

CellRect cell_rect_intersect(CellRect a, CellRect b)
{
    int left = MAX(a.x, b.x);
    int top = MAX(a.y, b.y);
    int right = MIN(a.x + a.width, b.x + b.width);
    int bottom = MIN(a.y + a.height, b.y + b.height);

    return (CellRect){left, top, MAX(right - left, 0), MAX(bottom - top, 0)};
}

double cell_random(Cell cell, uint32_t seed)
{
    uint32_t bits = (uint32_t)cell.x * 0x9e3779b1u + (uint32_t)cell.y * 0x7f4a7c15u + seed;

    for (int round = 0; round < 3; round++)
        bits = (bits ^ (bits >> 15)) * 0x2c1b3c6du + seed;
    return (bits >> 8) / (double)(1 << 24);
}

CellSet *cell_set_new(void)
{
    CellSet *set = g_new(CellSet, 1);

    *set = (CellSet){g_new(Block, FIRST_CAPACITY), 0, FIRST_CAPACITY,
                     g_new0(guint, 2 * FIRST_CAPACITY)};
    return set;
}

void cell_set_free(CellSet *set)
{
    g_free(set->by_place);
    g_free(set->blocks);
    g_free(set);
}

static Cell block_origin(Cell cell)
{
    return (Cell){cell.x & ~BLOCK_MASK, cell.y & ~BLOCK_MASK};
}

/* Where the table has the cell's block, or would put it. */
static guint *find_place(const CellSet *set, Cell cell)
{
    Cell origin = block_origin(cell);
    guint mask = 2 * set->capacity - 1;
    guint place = ((guint)origin.x * 0x9e3779b1u + (guint)origin.y * 0x7f4a7c15u) >> 12 & mask;

    while (set->by_place[place] &&
           !cell_equal(set->blocks[set->by_place[place] - 1].origin, origin))
        place = (place + 1) & mask;
    return &set->by_place[place];
}

/* The latest goes first, so that no search for another passes over a place that is free. */
void cell_set_empty(CellSet *set)
{
    for (; set->count > 0; set->count--)
        *find_place(set, set->blocks[set->count - 1].origin) = 0;
}

static Block *find_block(const CellSet *set, Cell cell)
{
    guint number = *find_place(set, cell);

    return number > 0 ? &set->blocks[number - 1] : NULL;
}

static void grow(CellSet *set)
{
    set->capacity *= 2;
    set->blocks = g_renew(Block, set->blocks, set->capacity);
    g_free(set->by_place);
    set->by_place = g_new0(guint, 2 * (size_t)set->capacity);
    for (guint i = 0; i < set->count; i++)
        *find_place(set, set->blocks[i].origin) = i + 1;
}

static Block *ensure_block(CellSet *set, Cell cell)
{
    guint number = *find_place(set, cell);

    if (number > 0)
        return &set->blocks[number - 1];
    if (set->count == set->capacity)
        grow(set);

    set->blocks[set->count] = (Block){block_origin(cell)};
    *find_place(set, cell) = set->count + 1;
    return &set->blocks[set->count++];
}

bool cell_set_add(CellSet *set, Cell cell)
{
    uint32_t *row = &ensure_block(set, cell)->rows[cell.y & BLOCK_MASK];
    uint32_t bit = 1u << (cell.x & BLOCK_MASK);
    bool is_new = !(*row & bit);

    *row |= bit;
    return is_new;
}

bool cell_set_has(const CellSet *set, Cell cell)
{
    const Block *block = find_block(set, cell);
    return block && (block->rows[cell.y & BLOCK_MASK] >> (cell.x & BLOCK_MASK) & 1);
}

size_t cell_set_count(const CellSet *set)
{
    size_t count = 0;

    for (guint i = 0; i < set->count; i++) {
        const Block *block = &set->blocks[i];

        for (int row = 0; row < BLOCK_SIDE; row++)
            count += (size_t)__builtin_popcount(block->rows[row]);
    }
    return count;
}

void cell_set_unite(CellSet *set, const CellSet *other)
{
    for (guint i = 0; i < other->count; i++) {
        const Block *theirs = &other->blocks[i];
        Block *ours = ensure_block(set, theirs->origin);

        for (int row = 0; row < BLOCK_SIDE; row++)
            ours->rows[row] |= theirs->rows[row];
    }
}

/* Keeps the cells whose membership of `other` equals `is_member`. */
static void keep_where(CellSet *set, const CellSet *other, bool is_member)
{
    for (guint i = 0; i < set->count; i++) {
        Block *ours = &set->blocks[i];
        const Block *theirs = find_block(other, ours->origin);

        for (int row = 0; row < BLOCK_SIDE; row++) {
            uint32_t members = theirs ? theirs->rows[row] : 0;
            ours->rows[row] &= is_member ? members : ~members;
        }
    }
}

void cell_set_subtract(CellSet *set, const CellSet *other)
{
    keep_where(set, other, false);
}

void cell_set_intersect(CellSet *set, const CellSet *other)
{
    keep_where(set, other, true);
}

CellSet *cell_set_shifted(const CellSet *set, int dx, int dy, CellRect bounds)
{
    CellSet *shifted = cell_set_new();
    CellIter iter = {set};

    for (Cell cell; cell_iter_next(&iter, &cell);) {
        Cell moved = cell_offset(cell, dx, dy);

        if (cell_rect_has(bounds, moved))
            cell_set_add(shifted, moved);
    }
    return shifted;
}

CellRect cell_set_bounds(const CellSet *set)
{
    CellIter iter = {set};
    Cell low;

    if (!cell_iter_next(&iter, &low))
        return (CellRect){0};

    Cell high = low;
    for (Cell cell; cell_iter_next(&iter, &cell);) {
        low = (Cell){MIN(low.x, cell.x), MIN(low.y, cell.y)};
        high = (Cell){MAX(high.x, cell.x), MAX(high.y, cell.y)};
    }
    return cell_rect_between(low, high);
}

bool cell_set_get_patch(const CellSet *set, unsigned index, CellRect *patch)
{
    if (index >= set->count)
        return false;

    const Block *block = &set->blocks[index];
    uint32_t columns = 0;
    uint32_t rows = 0;

    for (int row = 0; row < BLOCK_SIDE; row++) {
        columns |= block->rows[row];
        rows |= (uint32_t)(block->rows[row] != 0) << row;
    }

    *patch = (CellRect){0};
    if (rows != 0)
        *patch = cell_rect_between(
            cell_offset(block->origin, __builtin_ctz(columns), __builtin_ctz(rows)),
            cell_offset(block->origin, BLOCK_MASK - __builtin_clz(columns),
                        BLOCK_MASK - __builtin_clz(rows)));
    return true;
}

uint8_t *cell_set_dup_mask(const CellSet *set, CellRect box)
{
    uint8_t *mask = g_new0(uint8_t, (size_t)box.width * (size_t)box.height);
    CellIter iter = {set};

    for (Cell cell; cell_iter_next(&iter, &cell);)
        mask[(cell.y - box.y) * box.width + cell.x - box.x] = 1;
    return mask;
}

bool cell_iter_next(CellIter *iter, Cell *cell)
{
    for (; iter->block < iter->set->count; iter->block++, iter->bit = 0) {
        const Block *block = &iter->set->blocks[iter->block];

        while (iter->bit < BLOCK_SIDE * BLOCK_SIDE) {
            unsigned row = iter->bit >> BLOCK_SHIFT;
            uint32_t rest = block->rows[row] >> (iter->bit & BLOCK_MASK);

            if (!rest) {
                iter->bit = (row + 1) << BLOCK_SHIFT;
                continue;
            }
            iter->bit += (unsigned)__builtin_ctz(rest);
            *cell = cell_offset(block->origin, (int)(iter->bit & BLOCK_MASK), (int)row);
            iter->bit++;
            return true;
        }
    }
    return false;
}

/* One side of a cell: the way out of it, the way along it, and the corner where it starts. */
typedef struct CellSide {
    Cell out;
    Cell along;
    Cell corner;
} CellSide;

static bool is_border(const CellSet *set, Cell cell, const CellSide *side)
{
    return !cell_set_has(set, cell_offset(cell, side->out.x, side->out.y)) &&
           cell_set_has(set, cell);
}

GArray *cell_set_outline(const CellSet *set)
{
    static const CellSide sides[] = {
        {{0, -1}, {1, 0}, {0, 0}},
        {{0, 1}, {1, 0}, {0, 1}},
        {{-1, 0}, {0, 1}, {0, 0}},
        {{1, 0}, {0, 1}, {1, 0}},
    };
    GArray *edges = g_array_new(FALSE, FALSE, sizeof(CellEdge));
    CellIter iter = {set};

    for (Cell cell; cell_iter_next(&iter, &cell);) {
        for (const CellSide *side = sides; side < sides + G_N_ELEMENTS(sides); side++) {
            if (!is_border(set, cell, side) ||
                is_border(set, cell_offset(cell, -side->along.x, -side->along.y), side))
                continue;

            Cell end = cell;
            while (is_border(set, end, side))
                end = cell_offset(end, side->along.x, side->along.y);

            CellEdge edge = {cell_offset(cell, side->corner.x, side->corner.y),
                             cell_offset(end, side->corner.x, side->corner.y)};
            g_array_append_val(edges, edge);
        }
    }
    return edges;
}
