#include "fields/fields.h"
#include "base/hash.h"
#include "fields/sheet.h"
#include "fields/sources.h"

#include <muster/tools/tiles.h>

uint32_t fields_slot;
ATTACHMENT_SLOT(fields_slot)

/* With more than a quarter a pass would make values swing, and with nearly that, a chequerboard. */
#define MOST_SHARE 0.2f

/* A share is a whole number of these, so that what a cell keeps and gives adds up exactly. */
#define SHARE_STEP 0x1p-24f

/* The cells after a row's last patch: as many as the widest vector has. */
#define ROW_MARGIN 16

#define CELLS_WORTH_THREADS 100000

/* The steps that a walking distance takes in a tick, which are about as many as it has cells. */
#define DISTANCE_BUDGET 80000u

/* The number that gives `product` when `count` of it are multiplied. The C library's powers differ
 * between machines. */
static float find_root(float product, uint32_t count)
{
    double low = 0;
    double high = 1;

    for (int halving = 0; halving < 48; halving++) {
        double middle = (low + high) / 2;
        double power = 1;
        double square = middle;

        for (uint32_t rest = count; rest > 0; rest /= 2) {
            power *= rest & 1 ? square : 1;
            square *= square;
        }
        *(power < product ? &low : &high) = middle;
    }
    return (float)high;
}

static uint8_t find_walls(const Field *field)
{
    if (field->walls == FIELD_WALLS_NONE)
        return 0;
    return field->walls == FIELD_WALLS_OPAQUE ||
                   (field->walls == FIELD_WALLS_AUTO && field_kind(field) == FIELD_SEEN)
               ? MUSTER_CELL_BLOCKS_SIGHT
               : MUSTER_CELL_BLOCKS_MOVING;
}

/* Turns the rates for a second into those for a pass. */
static void set_pace(const World *world, FieldSheet *sheet)
{
    const Field *field = sheet->field;
    const FieldSource *source = field->source.settings;
    uint32_t rate = (uint32_t)world->content->project.tick_rate;

    sheet->period = source ? MAX(content_ticks(world->content, source->every), 1) : 1;
    if (field_kind(field) == FIELD_DISTANCE || (field->fade == 0 && (source || field->spread == 0)))
        return;

    float share = field->spread * (float)sheet->period / (float)rate;

    sheet->passes = MAX((uint32_t)ceilf(share / MOST_SHARE), 1);

    float kept_in_a_tick = find_root(1 - field->fade, rate * sheet->passes);

    sheet->kept = field->fade < 1;
    for (uint32_t i = 0; i < sheet->period; i++)
        sheet->kept *= kept_in_a_tick;
    sheet->kept = sheet->kept > FIELD_FAINTEST ? sheet->kept : 0;
    sheet->share = ceilf(share / (float)sheet->passes * sheet->kept / SHARE_STEP) * SHARE_STEP;
}

static const Painting *find_painting(const Map *map, const char *name)
{
    uint32_t index = names_find(&(Names){map->paintings.names, map->paintings.count}, name);
    const Painting *painting =
        index == MUSTER_NONE ? NULL : &list_items(Painting, map->paintings)[index];

    return painting && painting->cells ? painting : NULL;
}

void field_read_paint(const World *world, const FieldSheet *sheet, int32_t y, float *values)
{
    const Painting *painting = sheet->painting;
    MusterCell cells[MUSTER_MAX_MAP_SIDE];

    memset(values, 0, (size_t)world->terrain.width * sizeof *values);
    if (!painting || (uint32_t)y >= muster_tiles_get_height(painting->cells))
        return;

    uint32_t width = MIN(muster_tiles_get_width(painting->cells), (uint32_t)world->terrain.width);

    muster_tiles_read_row(painting->cells, (uint32_t)y, cells);
    for (uint32_t x = 0; x < width; x++) {
        uint32_t index = muster_cell_get_number(cells[x]);

        if (cells[x] && index < painting->values.count)
            values[x] = muster_clamp(list_items(float, painting->values)[index], sheet->field->min,
                                     sheet->field->max);
    }
}

void field_wake(const World *world, FieldSheet *sheet, MusterCellBox box)
{
    size_t first = (size_t)box.low_x / PATCH_WIDTH;
    size_t last = (size_t)(box.high_x - 1) / PATCH_WIDTH;

    for (int32_t y = box.low_y / STRIP_HEIGHT; y <= (box.high_y - 1) / STRIP_HEIGHT; y++)
        memset(sheet->is_live + (size_t)y * fields_of(world)->patch_count + first, 1,
               last + 1 - first);
    sheet->is_at_rest = false;
}

static void add_draft(World *world, FieldSheet *sheet, ColumnSpec spec, const char *name)
{
    size_t cells = (size_t)world->terrain.width * (size_t)world->terrain.height;

    spec.name = arena_printf(world->arena, "field.%s.draft", name);
    sheet->draft = world_add_value(world, &spec);
    for (size_t i = 0; i < G_N_ELEMENTS(sheet->queues); i++) {
        sheet->queues[i] = world_add_list(
            world, &(ColumnSpec){arena_printf(world->arena, "field.%s.queue.%zu", name, i),
                                 sizeof(uint32_t), .revision = spec.revision});
        store_reserve(sheet->queues[i], MIN(cells, 2 * DISTANCE_BUDGET));
    }
}

static void add_sheet(World *world, FieldSheet *sheet, const Field *field, const char *name)
{
    const Fields *fields = fields_of(world);
    const Terrain *terrain = &world->terrain;
    uint64_t size = hash_add((uint64_t)terrain->width, (uint64_t)terrain->height);
    ColumnSpec values = {
        .name = arena_printf(world->arena, "field.%s.values", name),
        .size = fields->stride * (uint32_t)terrain->height * (uint32_t)sizeof(float),
        .revision = hash_add(size, field_kind(field)),
        .is_sparse = true,
    };
    ColumnSpec progress = {arena_printf(world->arena, "field.%s.progress", name),
                           sizeof(FieldProgress), .revision = values.revision};

    *sheet = (FieldSheet){
        .field = field,
        .name_number = name_number(name),
        .painting = find_painting(world->map, name),
        .walls = find_walls(field),
        .values = world_add_value(world, &values),
        .progress = world_add_value(world, &progress),
        .is_live = arena_array(world->arena, uint8_t, fields->strip_count * fields->patch_count),
    };
    if (field_kind(field) == FIELD_DISTANCE)
        add_draft(world, sheet, values, name);
    set_pace(world, sheet);
    for (int32_t y = 0; sheet->painting && y < terrain->height; y++)
        field_read_paint(world, sheet, y, field_row(world, sheet, y));

    /* A snapshot may yet be restored into it. */
    field_wake(world, sheet, (MusterCellBox){0, 0, terrain->width, terrain->height});
}

static void free_fields(void *data)
{
    Fields *fields = data;

    g_aligned_free(fields->halos);
    g_array_unref(fields->sources);
}

static void add_working_memory(World *world, Fields *fields)
{
    size_t stride = fields->stride;

    fields->halos = g_aligned_alloc0(2 * stride * fields->strip_count, sizeof(float),
                                     ROW_MARGIN * sizeof(float));
    fields->is_due = arena_array(world->arena, uint8_t, fields->strip_count * fields->patch_count);
    fields->sources = g_array_sized_new(false, false, sizeof(Source), MUSTER_RANGE_MAX);
    fields->scratch = arena_array(world->arena, FieldScratch, pool_get_size(world->pool));
    for (uint32_t i = 0; i < pool_get_size(world->pool); i++) {
        FieldScratch *scratch = &fields->scratch[i];

        scratch->fresh = arena_array(world->arena, float, STRIP_HEIGHT *stride);
        for (size_t row = 0; row < G_N_ELEMENTS(scratch->open); row++)
            scratch->open[row] =
                arena_array(world->arena, uint8_t, stride + 2 * PATCH_WIDTH) + PATCH_WIDTH;
    }
    world_add_cleanup(world, free_fields, fields);
}

void fields_attach(World *world)
{
    MusterList declared = world->content->project.fields;
    if (declared.count == 0)
        return;

    Fields *fields = arena_array(world->arena, Fields, 1);

    world->attached[fields_slot] = fields;
    fields->count = declared.count;
    fields->sheets = arena_array(world->arena, FieldSheet, declared.count);
    fields->patch_count = ((uint32_t)world->terrain.width + PATCH_WIDTH - 1) / PATCH_WIDTH;
    fields->strip_count = ((uint32_t)world->terrain.height + STRIP_HEIGHT - 1) / STRIP_HEIGHT;
    fields->stride = fields->patch_count * PATCH_WIDTH + ROW_MARGIN;
    add_working_memory(world, fields);

    for (uint32_t i = 0; i < declared.count; i++)
        add_sheet(world, &fields->sheets[i], &list_items(Field, declared)[i], declared.names[i]);
}

void fields_run_strips(World *world, uint64_t cells, PoolJob job, void *data)
{
    uint32_t count = fields_of(world)->strip_count;

    if (cells >= CELLS_WORTH_THREADS && pool_get_size(world->pool) > 1) {
        pool_run(world->pool, count, job, data);
        return;
    }
    for (uint32_t strip = 0; strip < count; strip++)
        job(data, strip, 0);
}

static void update(World *world, FieldSheet *sheet, bool is_due, uint32_t budget)
{
    FieldKind kind = field_kind(sheet->field);

    if (kind == FIELD_DISTANCE) {
        if (is_due)
            field_begin_distances(world, sheet);
        field_advance_distances(world, sheet, budget);
    } else if (is_due && kind != FIELD_PLAIN) {
        field_derive(world, sheet);
    }
}

void fields_start(World *world)
{
    FieldSheet *sheet;

    for (uint32_t i = 0; (sheet = field_sheet(world, i)); i++)
        update(world, sheet, true, UINT32_MAX);
}

void fields_run(World *world)
{
    FieldSheet *sheet;

    for (uint32_t i = 0; (sheet = field_sheet(world, i)); i++) {
        bool is_due = world->clock->tick % sheet->period == 0;

        for (uint32_t pass = 0; is_due && pass < sheet->passes && !sheet->is_at_rest; pass++)
            field_spread(world, sheet);
        update(world, sheet, is_due, DISTANCE_BUDGET);
    }
}

/* A cell that has been painted anew takes that value, and the others keep theirs. */
static void carry_values(const World *world, FieldSheet *sheet, const World *old,
                         const FieldSheet *was)
{
    float before[MUSTER_MAX_MAP_SIDE];
    float after[MUSTER_MAX_MAP_SIDE];

    for (int32_t y = 0; y < world->terrain.height; y++) {
        float *values = field_row(world, sheet, y);

        field_read_paint(old, was, y, before);
        field_read_paint(world, sheet, y, after);
        for (int32_t x = 0; x < world->terrain.width; x++)
            values[x] = before[x] != after[x]
                            ? after[x]
                            : muster_clamp(values[x], sheet->field->min, sheet->field->max);
    }
}

static const MusterValue *find_entry(const MusterValue *document, const char *name)
{
    return muster_value_get_member(muster_value_get_member(document, "fields"), name);
}

static const MusterValue *get_project(const World *world)
{
    return muster_value_get(muster_source_get_merged(world->content->source), "project");
}

/* Whether its settings or its paint have changed, or the shapes to which a distance may lead. */
static bool is_edited(const World *world, const World *old, const Field *field, const char *name)
{
    const MusterValue *map = world->map->document;
    const MusterValue *old_map = old->map->document;

    return !muster_value_equal(find_entry(get_project(world), name),
                               find_entry(get_project(old), name)) ||
           !muster_value_equal(find_entry(map, name), find_entry(old_map, name)) ||
           (field_kind(field) == FIELD_DISTANCE &&
            !muster_value_equal(muster_value_get_member(map, "shapes"),
                                muster_value_get_member(old_map, "shapes")));
}

void fields_carry(World *world, const World *old)
{
    bool is_resized =
        world->terrain.width != old->terrain.width || world->terrain.height != old->terrain.height;
    FieldSheet *sheet;

    for (uint32_t i = 0; (sheet = field_sheet(world, i)); i++) {
        const char *name = world->content->project.fields.names[i];
        const FieldSheet *was =
            field_sheet(old, names_find(&old->content->names[MUSTER_REFERS_FIELD], name));

        if (!is_resized && !is_edited(world, old, sheet->field, name))
            continue;
        if (was && !is_resized)
            carry_values(world, sheet, old, was);
        *sheet->progress = (FieldProgress){.changes = sheet->progress->changes + 1};
        update(world, sheet, true, UINT32_MAX);
    }
}
