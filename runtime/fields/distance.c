/* Walking distances, in eight directions and without cutting corners. There are only two lengths of
 * step, so one plain queue for each keeps the cells in order. A large map is measured a slice at a
 * time, and the last distances serve in the meantime. */
#include "base/hash.h"
#include "fields/sources.h"
#include "world/places.h"

/* In a queue, a cell is its row above its column. */
#define ROW_SHIFT 16

enum {
    STRAIGHT,
    DIAGONAL
};

typedef struct Walk {
    const World *world;
    const Terrain *terrain;
    uint8_t walls; /* MusterCellFlags */
    float *distances;
    size_t stride;
    Store *const *queues; /* of the cells that each kind of step led to */
    size_t heads[2];
} Walk;

static Walk open_walk(const World *world, const FieldSheet *sheet)
{
    return (Walk){world,        &world->terrain,          sheet->walls,
                  sheet->draft, fields_of(world)->stride, sheet->queues};
}

static inline void offer(const Walk *walk, int32_t x, int32_t y, float distance, int step)
{
    float *known = &walk->distances[(size_t)y * walk->stride + (size_t)x];
    Store *queue = walk->queues[step];

    if (distance < *known) {
        *known = distance;
        if (queue->count == queue->capacity)
            store_reserve(queue, 2 * queue->capacity);
        store_items(uint32_t, queue)[queue->count++] = (uint32_t)y << ROW_SHIFT | (uint32_t)x;
    }
}

static inline bool is_open(const Walk *walk, int32_t x, int32_t y)
{
    return x >= 0 && y >= 0 && x < walk->terrain->width && y < walk->terrain->height &&
           !(terrain_flags(walk->terrain, x, y) & walk->walls);
}

/* The cell at the head of a queue, and its distance, which is infinite if there is none. A saved
 * game may hold any cell, so it is confined to the map. */
static inline float peek(const Walk *walk, int step, MusterGridCell *cell)
{
    const Store *queue = walk->queues[step];

    if (walk->heads[step] == queue->count)
        return INFINITY;

    uint32_t packed = store_items(uint32_t, queue)[walk->heads[step]];

    cell->x = MIN((uint16_t)packed, walk->terrain->width - 1);
    cell->y = MIN((int32_t)(packed >> ROW_SHIFT), walk->terrain->height - 1);
    return walk->distances[(size_t)cell->y * walk->stride + (size_t)cell->x];
}

static inline void walk_on(const Walk *walk, MusterGridCell cell, float distance)
{
    const bool is_open_down[] = {is_open(walk, cell.x, cell.y - 1),
                                 is_open(walk, cell.x, cell.y + 1)};

#pragma GCC unroll 2
    for (int32_t side = 0; side < 2; side++) {
        int32_t x = cell.x + 2 * side - 1;

        if (is_open_down[side])
            offer(walk, cell.x, cell.y + 2 * side - 1, distance + 1, STRAIGHT);
        if (!is_open(walk, x, cell.y))
            continue;

        offer(walk, x, cell.y, distance + 1, STRAIGHT);
        if (is_open_down[0] && is_open(walk, x, cell.y - 1))
            offer(walk, x, cell.y - 1, distance + (float)G_SQRT2, DIAGONAL);
        if (is_open_down[1] && is_open(walk, x, cell.y + 1))
            offer(walk, x, cell.y + 1, distance + (float)G_SQRT2, DIAGONAL);
    }
}

static void offer_area(const Walk *walk, const Area *area)
{
    for (int32_t y = area->box.low_y; y < area->box.high_y; y++) {
        for (int32_t x = area->box.low_x; x < area->box.high_x; x++) {
            if (area_contains(walk->world, area, x, y))
                offer(walk, x, y, 0, STRAIGHT);
        }
    }
}

/* The terrain's own hash leaves out the bodies that only block sight. */
static uint64_t hash_walls(const Terrain *terrain, uint8_t walls)
{
    if (walls & MUSTER_CELL_SCREENED)
        return hash_add_bytes(walls, terrain->flags,
                              (size_t)terrain->width * (size_t)terrain->height);
    return hash_add(walls ? terrain->hash : 0, walls);
}

/* Lists the sources, and returns a hash of all that the distances depend on. */
static uint64_t list_inputs(World *world, const FieldSheet *sheet)
{
    const FieldSource *settings = sheet->field->source.settings;
    GArray *sources = fields_of(world)->sources;
    uint64_t hash = hash_walls(&world->terrain, sheet->walls);

    field_list_sources(world, sheet);
    for (uint32_t i = 0; i < settings->places.count; i++) {
        MusterTarget place = place_resolve(world, list_items(uint32_t, settings->places)[i]);
        Source source = {0};

        if (area_open(world, place, 0, sheet->walls, &source.area))
            g_array_append_val(sources, source);
    }
    for (guint i = 0; i < sources->len; i++)
        hash = hash_add_bytes(hash, &g_array_index(sources, Source, i).area.box,
                              sizeof(MusterCellBox));
    return hash | 1;
}

static bool is_under_way(const FieldSheet *sheet)
{
    return sheet->queues[STRAIGHT]->count + sheet->queues[DIAGONAL]->count > 0;
}

/* The draft is left as zeros, which take no room in a snapshot. */
static void finish(const World *world, const FieldSheet *sheet)
{
    size_t size = (size_t)world->terrain.height * fields_of(world)->stride * sizeof(float);

    memcpy(sheet->values, sheet->draft, size);
    memset(sheet->draft, 0, size);
    sheet->progress->changes++;
}

void field_begin_distances(World *world, FieldSheet *sheet)
{
    if (sheet->progress->inputs && is_under_way(sheet))
        return;

    const GArray *sources = fields_of(world)->sources;
    uint64_t inputs = list_inputs(world, sheet);
    Walk walk = open_walk(world, sheet);
    float painted[MUSTER_MAX_MAP_SIDE];

    if (inputs == sheet->progress->inputs)
        return;

    sheet->progress->inputs = inputs;
    sheet->queues[STRAIGHT]->count = sheet->queues[DIAGONAL]->count = 0;
    for (int32_t y = 0; y < world->terrain.height; y++) {
        world->kernel->points->fill(sheet->draft + (size_t)y * walk.stride,
                                    (uint32_t)world->terrain.width, sheet->field->max);
        if (sheet->painting)
            field_read_paint(world, sheet, y, painted);
        for (int32_t x = 0; sheet->painting && x < world->terrain.width; x++) {
            if (painted[x] != 0 && is_open(&walk, x, y))
                offer(&walk, x, y, 0, STRAIGHT);
        }
    }
    for (guint i = 0; i < sources->len; i++)
        offer_area(&walk, &g_array_index(sources, Source, i).area);
    if (!is_under_way(sheet))
        finish(world, sheet);
}

void field_advance_distances(const World *world, FieldSheet *sheet, uint32_t budget)
{
    Walk walk = open_walk(world, sheet);

    if (!is_under_way(sheet))
        return;

    for (uint32_t work = 0; work < budget; work++) {
        MusterGridCell cells[2] = {0};
        float distances[] = {peek(&walk, STRAIGHT, &cells[STRAIGHT]),
                             peek(&walk, DIAGONAL, &cells[DIAGONAL])};
        int step = walk.heads[STRAIGHT] == walk.queues[STRAIGHT]->count ||
                   distances[DIAGONAL] < distances[STRAIGHT];

        if (walk.heads[step] == walk.queues[step]->count)
            break;
        walk.heads[step]++;
        walk_on(&walk, cells[step], distances[step]);
    }

    for (int step = STRAIGHT; step <= DIAGONAL; step++) {
        Store *queue = sheet->queues[step];

        queue->count -= walk.heads[step];
        memmove(store_items(uint32_t, queue), store_items(uint32_t, queue) + walk.heads[step],
                queue->count * sizeof(uint32_t));
    }
    if (!is_under_way(sheet))
        finish(world, sheet);
}
