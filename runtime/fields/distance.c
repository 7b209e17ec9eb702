/* Walking distances, in eight directions and without cutting corners. There are only two lengths of
 * step, so one plain queue for each keeps the cells in order. */
#include "base/hash.h"
#include "fields/sources.h"
#include "world/places.h"

/* In a queue, a cell is its row above its column. */
#define ROW_SHIFT 16

typedef struct Walk {
    const World *world;
    FieldSheet *sheet;
    uint32_t *heads[2]; /* of the cells that a straight and a diagonal step led to */
    uint32_t *tails[2];
} Walk;

static float *find_value(const Walk *walk, uint32_t cell)
{
    return field_row(walk->world, walk->sheet, (int32_t)(cell >> ROW_SHIFT)) + (uint16_t)cell;
}

static inline void offer(Walk *walk, int32_t x, int32_t y, float distance, bool is_diagonal)
{
    uint32_t cell = (uint32_t)y << ROW_SHIFT | (uint32_t)x;

    if (distance < *find_value(walk, cell)) {
        *find_value(walk, cell) = distance;
        *walk->tails[is_diagonal]++ = cell;
    }
}

static inline bool is_open(const Walk *walk, int32_t x, int32_t y)
{
    return !(terrain_flags(&walk->world->terrain, x, y) & MUSTER_CELL_BLOCKS_MOVING);
}

static void walk_on(Walk *walk, uint32_t cell)
{
    int32_t x = (uint16_t)cell;
    int32_t y = (int32_t)(cell >> ROW_SHIFT);
    float distance = *find_value(walk, cell);

    for (int32_t way = -1; way <= 1; way += 2) {
        if (is_open(walk, x, y + way))
            offer(walk, x, y + way, distance + 1, false);
        if (!is_open(walk, x + way, y))
            continue;

        offer(walk, x + way, y, distance + 1, false);
        for (int32_t down = -1; down <= 1; down += 2) {
            if (is_open(walk, x, y + down) && is_open(walk, x + way, y + down))
                offer(walk, x + way, y + down, distance + (float)G_SQRT2, true);
        }
    }
}

static void offer_area(Walk *walk, const Area *area)
{
    for (int32_t y = area->box.low_y; y < area->box.high_y; y++) {
        for (int32_t x = area->box.low_x; x < area->box.high_x; x++) {
            if (area_contains(walk->world, area, x, y))
                offer(walk, x, y, 0, false);
        }
    }
}

static void begin(Walk *walk)
{
    const World *world = walk->world;
    const FieldSheet *sheet = walk->sheet;
    const GArray *sources = fields_of(world)->sources;
    float painted[MUSTER_MAX_MAP_SIDE];

    for (int32_t y = 0; y < world->terrain.height; y++) {
        world->kernel->points->fill(field_row(world, sheet, y), (uint32_t)world->terrain.width,
                                    sheet->field->max);
        if (sheet->painting)
            field_read_paint(world, sheet, y, painted);
        for (int32_t x = 0; sheet->painting && x < world->terrain.width; x++) {
            if (painted[x] != 0 && is_open(walk, x, y))
                offer(walk, x, y, 0, false);
        }
    }
    for (guint i = 0; i < sources->len; i++)
        offer_area(walk, &g_array_index(sources, Source, i).area);
}

/* Lists the sources, and returns a hash of all that the distances depend on. */
static uint64_t list_inputs(World *world, const FieldSheet *sheet)
{
    const FieldSource *settings = sheet->field->source.settings;
    GArray *sources = fields_of(world)->sources;
    uint64_t hash = world->terrain.hash;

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

void field_measure_distances(World *world, FieldSheet *sheet)
{
    uint32_t *const *queues = fields_of(world)->queues;
    Walk walk = {world, sheet, {queues[0], queues[1]}, {queues[0], queues[1]}};
    uint64_t inputs = list_inputs(world, sheet);

    if (inputs == sheet->progress->inputs)
        return;

    begin(&walk);
    while (walk.heads[0] < walk.tails[0] || walk.heads[1] < walk.tails[1]) {
        bool is_diagonal =
            walk.heads[0] == walk.tails[0] ||
            (walk.heads[1] < walk.tails[1] &&
             *find_value(&walk, *walk.heads[1]) < *find_value(&walk, *walk.heads[0]));

        walk_on(&walk, *walk.heads[is_diagonal]++);
    }
    *sheet->progress = (FieldProgress){sheet->progress->changes + 1, inputs};
}
