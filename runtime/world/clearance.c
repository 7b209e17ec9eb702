#include "world/clearance.h"

/* No clearance is more than this, so that a new structure lowers only those near it. */
#define MOST_CLEARANCE 32

static inline uint8_t one_past(uint8_t distance)
{
    return (uint8_t)(distance + (distance < MOST_CLEARANCE));
}

/* Lowers a row's distances by those of the row before it. */
static void spread(uint8_t *restrict row, const uint8_t *restrict before, int32_t width)
{
    for (int32_t x = 1; x < width - 1; x++)
        row[x] = MIN(row[x], one_past(MIN(before[x], MIN(before[x - 1], before[x + 1]))));
}

/* Sweeps to the right, left, down and up find each cell's distance in king's moves. The edge of the
 * map is at 1 from the solid ground beyond it. */
void clearance_init(Terrain *terrain)
{
    size_t width = (size_t)terrain->width;
    size_t height = (size_t)terrain->height;
    uint8_t *cells = g_new0(uint8_t, width * height);

    for (size_t y = 0; y < height; y++) {
        const uint8_t *flags = terrain->flags + y * width;
        uint8_t *row = cells + y * width;
        uint8_t most = y == 0 || y == height - 1 ? 1 : MOST_CLEARANCE;
        uint8_t distance = 0;

        for (size_t x = 0; x < width; x++)
            row[x] = distance = flags[x] & MUSTER_CELL_SOLID ? 0 : one_past(distance);
        distance = 0;
        for (size_t x = width; x-- > 0;)
            row[x] = distance = MIN(MIN(row[x], most), one_past(distance));
    }
    for (size_t y = 1; y < height; y++)
        spread(cells + y * width, cells + (y - 1) * width, terrain->width);
    for (size_t y = height; y-- > 1;)
        spread(cells + (y - 1) * width, cells + y * width, terrain->width);

    terrain->clearances = cells;
    terrain->open_costs = g_new(uint8_t, width * height);
    for (size_t cell = 0; cell < width * height; cell++)
        terrain->open_costs[cell] = cells[cell] > 1 ? terrain->costs[cell] : 0;
}

static bool is_open_around(const Terrain *terrain, int32_t x, int32_t y)
{
    uint32_t flags = 0;

    for (int32_t down = -1; down <= 1; down++) {
        for (int32_t across = -1; across <= 1; across++)
            flags |= terrain_flags(terrain, x + across, y + down);
    }
    return !(flags & MUSTER_CELL_BLOCKS_MOVING);
}

static bool has_new_wall(const Terrain *terrain, MusterCellBox box)
{
    for (int32_t y = box.low_y; y < box.high_y; y++) {
        for (int32_t x = box.low_x; x < box.high_x; x++) {
            int32_t cell = y * terrain->width + x;

            if (terrain->clearances[cell] > 0 && (terrain->flags[cell] & MUSTER_CELL_SOLID ||
                                                  terrain->breach[cell] >= TERRAIN_UNBREAKABLE))
                return true;
        }
    }
    return false;
}

/* Clearances are lowered near a new wall and never raised again, since one that is too low
 * only makes the quick test fail. */
static void lower_clearances(Terrain *terrain, MusterCellBox box)
{
    int32_t end_x = MIN(box.high_x + MOST_CLEARANCE, terrain->width);
    int32_t end_y = MIN(box.high_y + MOST_CLEARANCE, terrain->height);

    for (int32_t y = MAX(box.low_y - MOST_CLEARANCE, 0); y < end_y; y++) {
        uint8_t *row = terrain->clearances + y * terrain->width;
        int32_t down = MAX(MAX(box.low_y - y, y - box.high_y + 1), 0);

        for (int32_t x = MAX(box.low_x - MOST_CLEARANCE, 0); x < end_x; x++)
            row[x] = (uint8_t)MIN(row[x], MAX(MAX(box.low_x - x, x - box.high_x + 1), down));
    }
}

void clearance_update(Terrain *terrain, MusterCellBox changed)
{
    int32_t end_x = MIN(changed.high_x + 1, terrain->width);
    int32_t end_y = MIN(changed.high_y + 1, terrain->height);

    for (int32_t y = MAX(changed.low_y - 1, 0); y < end_y; y++) {
        for (int32_t x = MAX(changed.low_x - 1, 0); x < end_x; x++) {
            int32_t cell = y * terrain->width + x;

            terrain->open_costs[cell] = is_open_around(terrain, x, y) ? terrain->costs[cell] : 0;
        }
    }
    if (has_new_wall(terrain, changed))
        lower_clearances(terrain, changed);
}

bool clearance_fits(const Terrain *terrain, MusterVec2 point, float radius)
{
    if (!(muster_length(point) + fabsf(radius) < 2 * MUSTER_MAX_MAP_SIDE) ||
        terrain_flags(terrain, terrain_cell_of(point.x), terrain_cell_of(point.y)) &
            MUSTER_CELL_BLOCKS_MOVING)
        return false;

    for (int32_t y = terrain_cell_of(point.y - radius); (float)y < point.y + radius; y++) {
        for (int32_t x = terrain_cell_of(point.x - radius); (float)x < point.x + radius; x++) {
            MusterVec2 nearest = {muster_clamp(point.x, (float)x, (float)x + 1),
                                  muster_clamp(point.y, (float)y, (float)y + 1)};

            if (terrain_flags(terrain, x, y) & MUSTER_CELL_BLOCKS_MOVING &&
                muster_distance(nearest, point) < radius)
                return false;
        }
    }
    return true;
}
