/* Influence and sight. Each strip adds up its own rows, over the sources in their order, so that no
 * sum depends on the threads. */
#include "fields/sources.h"

/* A cell's line to its source costs about as much as spreading this many cells. */
#define WORK_OF_A_CELL 20

/* The sum of very many values of this size is still finite. */
#define LARGEST_VALUE 1e20f

typedef struct Deriving {
    const World *world;
    FieldSheet *sheet;
    atomic_bool has_changed;
} Deriving;

static void add_sight(const World *world, const Area *area, int32_t y, float *row)
{
    for (int32_t x = area->box.low_x; x < area->box.high_x; x++) {
        if (row[x] == 0 && area_contains(world, area, x, y))
            row[x] = 1;
    }
}

static void add_influence(const Deriving *deriving, const Source *source, int32_t y, float *row)
{
    const World *world = deriving->world;
    const FieldSource *settings = deriving->sheet->field->source.settings;
    const Area *area = &source->area;
    const Extent *extent = &area->extent;
    int32_t left = area->box.low_x;
    uint32_t count = (uint32_t)(area->box.high_x - left);
    uint8_t counts[MUSTER_MAX_MAP_SIDE];
    Cone cone = {
        .x = (float)left + 0.5f - extent->centre.x,
        .y = muster_max(fabsf((float)y + 0.5f - extent->centre.y) - extent->half_size.y, 0),
        .half_width = extent->half_size.x,
        .radius = area->radius,
        .value = muster_clamp(source->value, -LARGEST_VALUE, LARGEST_VALUE),
        .falloff = settings->falloff == FALLOFF_LINEAR ? 1 : 0,
    };

    memset(counts, 1, count);
    for (uint32_t i = 0; area->walls && i < count; i++)
        counts[i] = area_contains(world, area, left + (int32_t)i, y);
    world->kernel->fields->add_cone(row + left, counts, count, &cone);
}

/* Adds the sources to a strip's fresh rows, and marks the patches that they reach. */
static void add_sources(const Deriving *deriving, int32_t top, int32_t bottom, float *fresh,
                        uint8_t *is_reached)
{
    const Fields *fields = fields_of(deriving->world);
    bool is_sight = field_kind(deriving->sheet->field) == FIELD_SEEN;

    for (guint i = 0; i < fields->sources->len; i++) {
        const Source *source = &g_array_index(fields->sources, Source, i);
        MusterCellBox box = source->area.box;

        if (box.low_y >= bottom || box.high_y <= top ||
            !(is_sight || formula_is_true(source->value)))
            continue;
        for (int32_t patch = box.low_x / PATCH_WIDTH; patch * PATCH_WIDTH < box.high_x; patch++)
            is_reached[patch] = 1;
        for (int32_t y = MAX(box.low_y, top); y < MIN(box.high_y, bottom); y++) {
            float *row = fresh + (size_t)(y - top) * fields->stride;

            if (is_sight)
                add_sight(deriving->world, &source->area, y, row);
            else
                add_influence(deriving, source, y, row);
        }
    }
}

static void add_paint(const Deriving *deriving, int32_t y, float *row)
{
    float painted[MUSTER_MAX_MAP_SIDE];

    field_read_paint(deriving->world, deriving->sheet, y, painted);
    for (int32_t x = 0; x < deriving->world->terrain.width; x++)
        row[x] += painted[x];
}

/* A worker's fresh rows hold zeros between two jobs. */
static void derive_strip(void *data, uint32_t strip, uint32_t worker)
{
    Deriving *deriving = data;
    const World *world = deriving->world;
    const Fields *fields = fields_of(world);
    const FieldSheet *sheet = deriving->sheet;
    float *fresh = fields->scratch[worker].fresh;
    uint8_t *is_reached = fields->is_due + (size_t)strip * fields->patch_count;
    uint8_t *is_live = sheet->is_live + (size_t)strip * fields->patch_count;
    int32_t top = (int32_t)strip * STRIP_HEIGHT;
    int32_t bottom = MIN(top + STRIP_HEIGHT, world->terrain.height);
    bool lingers = sheet->passes > 0;
    bool has_changed = false;

    memset(is_reached, sheet->painting != NULL, fields->patch_count);
    add_sources(deriving, top, bottom, fresh, is_reached);
    for (int32_t y = top; sheet->painting && y < bottom; y++)
        add_paint(deriving, y, fresh + (size_t)(y - top) * fields->stride);

    for (size_t patch = 0; patch < fields->patch_count; patch++) {
        for (int32_t y = top; (is_reached[patch] || is_live[patch]) && y < bottom; y++) {
            float *part = fresh + (size_t)(y - top) * fields->stride + patch * PATCH_WIDTH;

            has_changed |= world->kernel->fields->renew(
                field_row(world, sheet, y) + patch * PATCH_WIDTH, part, PATCH_WIDTH,
                sheet->field->min, sheet->field->max, lingers);
            memset(part, 0, PATCH_WIDTH * sizeof *part);
        }
        is_live[patch] = is_reached[patch] || (lingers && is_live[patch]);
    }
    if (has_changed)
        atomic_store_explicit(&deriving->has_changed, true, memory_order_relaxed);
}

void field_derive(World *world, FieldSheet *sheet)
{
    Deriving deriving = {world, sheet};
    uint64_t cells = field_list_sources(world, sheet);

    fields_run_strips(world, WORK_OF_A_CELL * cells, derive_strip, &deriving);
    sheet->progress->changes += deriving.has_changed;
    sheet->is_at_rest = false;
}
