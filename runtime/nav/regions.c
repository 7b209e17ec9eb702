#include "nav/regions.h"

enum {
    SIDE = 32,
    MOST_PARTS = SIDE * SIDE / 2,
    BORDERS = 2, /* the right and the bottom */
};

/* Two parts that touch across a border, by their numbers within their squares. */
typedef struct Link {
    uint16_t own;
    uint16_t other;
} Link;

typedef struct Square {
    uint16_t part_count;
    uint8_t link_counts[BORDERS];
    bool has_changed; /* since its parts were found */
    Link links[BORDERS][SIDE / 2];
} Square;

struct NavRegions {
    int32_t across;
    int32_t count;
    bool is_stale; /* a change may have joined or split regions */
    Square squares[];
};

/* The squares' first parts lie side by side, since most have no other. */
static uint32_t number_part(const struct NavRegions *regions, int32_t square, uint32_t part)
{
    return 1 + part * (uint32_t)regions->count + (uint32_t)square;
}

static int32_t step_over(const struct NavRegions *regions, int border)
{
    return border == 0 ? 1 : regions->across;
}

void regions_attach(NavGrid *grid)
{
    int32_t across = (grid->width + SIDE - 1) / SIDE;
    int32_t count = across * ((grid->height + SIDE - 1) / SIDE);

    grid->squares = g_malloc0(sizeof *grid->squares + (size_t)count * sizeof(Square));
    grid->squares->across = across;
    grid->squares->count = count;
    grid->squares->is_stale = true;
    for (int32_t i = 0; i < count; i++)
        grid->squares->squares[i].has_changed = true;
    grid->parts = g_new0(uint32_t, nav_grid_count(grid->width, grid->height));
    grid->roots = g_new0(uint32_t, number_part(grid->squares, 0, MOST_PARTS));
}

void regions_detach(NavGrid *grid)
{
    g_free(grid->squares);
    g_free(grid->parts);
    g_free(grid->roots);
}

static uint32_t get_neighbour(const NavGrid *grid, uint32_t index, int direction)
{
    return grid->parts[index + grid->steps[direction % NAV_DIRECTIONS]];
}

/* Lends an opened cell a neighbour's part. False if it joins two regions, or is in none. */
static bool join(NavGrid *grid, uint32_t index)
{
    for (int direction = 0; direction < NAV_DIRECTIONS; direction += 2) {
        uint32_t part = get_neighbour(grid, index, direction);

        if (part && grid->parts[index] && grid->roots[part] != nav_grid_region(grid, index))
            return false;
        grid->parts[index] = MAX(grid->parts[index], part);
    }
    return grid->parts[index] != 0;
}

/* Takes a blocked cell out of its region. False if that may split the region, which it cannot while
 * its open sides are joined round its corners. */
static bool leave(NavGrid *grid, uint32_t index)
{
    int groups = 0;

    grid->parts[index] = 0;
    for (int direction = 0; direction < NAV_DIRECTIONS; direction += 2)
        groups +=
            get_neighbour(grid, index, direction) && !(get_neighbour(grid, index, direction + 1) &&
                                                       get_neighbour(grid, index, direction + 2));
    return groups <= 1;
}

void regions_note_change(NavGrid *grid, NavCell cell)
{
    struct NavRegions *regions = grid->squares;
    uint32_t index = nav_grid_index(grid, cell);

    regions->squares[cell.y / SIDE * regions->across + cell.x / SIDE].has_changed = true;
    if (!regions->is_stale)
        regions->is_stale = !(grid->costs[index] == NAV_BLOCKED ? leave : join)(grid, index);
}

static uint32_t find_root(uint32_t *parents, uint32_t index)
{
    while (parents[index] != index) {
        parents[index] = parents[parents[index]];
        index = parents[index];
    }
    return index;
}

/* Returns the lower root, which names both from then on. */
static uint32_t unite(uint32_t *parents, uint32_t a, uint32_t b)
{
    a = find_root(parents, a);
    b = find_root(parents, b);
    return parents[MAX(a, b)] = MIN(a, b);
}

static NavRect get_rect(const NavGrid *grid, int32_t square)
{
    NavCell low = {square % grid->squares->across * SIDE, square / grid->squares->across * SIDE};

    return (NavRect){low, {MIN(low.x + SIDE, grid->width), MIN(low.y + SIDE, grid->height)}};
}

/* No corner is cut, so cells that only a diagonal joins are not joined. */
static void find_parts(NavGrid *grid, int32_t square)
{
    NavRect rect = get_rect(grid, square);
    uint32_t parents[MOST_PARTS + 1] = {0};
    uint32_t above[SIDE] = {0};
    uint32_t label_count = 0;
    uint32_t part_count = 0;

    for (int32_t y = rect.low.y; y < rect.high.y; y++) {
        uint32_t start = nav_grid_index(grid, (NavCell){rect.low.x, y});
        uint32_t label = 0;

        for (int32_t x = 0; x < rect.high.x - rect.low.x; x++) {
            if (grid->costs[start + x] == NAV_BLOCKED) {
                label = 0;
            } else if (label && above[x] && label != above[x]) {
                label = unite(parents, label, above[x]);
            } else if (label || above[x]) {
                label = MAX(label, above[x]);
            } else {
                label = ++label_count;
                parents[label] = label;
            }
            grid->parts[start + x] = above[x] = label;
        }
    }

    /* A label's parent is lower, so it has its number already. */
    for (uint32_t label = 1; label <= label_count; label++)
        parents[label] = parents[label] == label ? number_part(grid->squares, square, part_count++)
                                                 : parents[parents[label]];
    for (int32_t y = rect.low.y; y < rect.high.y; y++) {
        uint32_t *row = grid->parts + nav_grid_index(grid, (NavCell){rect.low.x, y});

        for (int32_t x = 0; x < rect.high.x - rect.low.x; x++)
            row[x] = parents[row[x]];
    }
    grid->squares->squares[square].part_count = (uint16_t)part_count;
}

/* One link for each stretch of the border that is open on both sides. */
static void find_links(NavGrid *grid, int32_t index, int border)
{
    Square *square = &grid->squares->squares[index];
    uint32_t count = (uint32_t)grid->squares->count;
    NavRect rect = get_rect(grid, index);
    uint32_t cell = nav_grid_index(grid, (NavCell){rect.high.x - 1, rect.high.y - 1});
    int32_t length = border == 0 ? rect.high.y - rect.low.y : rect.high.x - rect.low.x;
    bool was_open = false;

    square->link_counts[border] = 0;
    for (int32_t i = 0; i < length; i++, cell -= border == 0 ? grid->stride : 1) {
        uint32_t own = grid->parts[cell];
        uint32_t other = get_neighbour(grid, cell, 2 * border);

        if (own && other && !was_open)
            square->links[border][square->link_counts[border]++] =
                (Link){(uint16_t)((own - 1) / count), (uint16_t)((other - 1) / count)};
        was_open = own && other;
    }
}

static void link_square(NavGrid *grid, int32_t index)
{
    const struct NavRegions *regions = grid->squares;
    const Square *square = &regions->squares[index];

    for (int border = 0; border < BORDERS; border++) {
        int32_t next = index + step_over(regions, border);

        if (next < regions->count && (square->has_changed || regions->squares[next].has_changed))
            find_links(grid, index, border);
        for (uint8_t i = 0; i < square->link_counts[border]; i++)
            unite(grid->roots, number_part(regions, index, square->links[border][i].own),
                  number_part(regions, next, square->links[border][i].other));
    }
}

void regions_update(NavGrid *grid)
{
    struct NavRegions *regions = grid->squares;

    if (!regions->is_stale)
        return;

    for (int32_t i = 0; i < regions->count; i++) {
        if (regions->squares[i].has_changed)
            find_parts(grid, i);
        for (uint32_t part = 0; part < regions->squares[i].part_count; part++)
            grid->roots[number_part(regions, i, part)] = number_part(regions, i, part);
    }
    for (int32_t i = 0; i < regions->count; i++)
        link_square(grid, i);
    for (int32_t i = 0; i < regions->count; i++) {
        regions->squares[i].has_changed = false;
        for (uint32_t part = 0; part < regions->squares[i].part_count; part++) {
            uint32_t number = number_part(regions, i, part);

            grid->roots[number] = find_root(grid->roots, number);
        }
    }
    regions->is_stale = false;
}
