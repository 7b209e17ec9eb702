/* One pass of spreading and fading. It works in place, and only on the patches that hold a value or
 * lie beside one that does. A strip first copies the rows round it, which other threads will
 * change.
 */
#include "fields/sheet.h"

typedef struct Spreading {
    const World *world;
    const FieldSheet *sheet;
} Spreading;

/* Consecutive patches of one strip that are due, in cells. */
typedef struct Stretch {
    uint32_t strip;
    int32_t top;
    int32_t bottom;
    size_t left;
    size_t right;
} Stretch;

static Stretch begin_strip(const World *world, uint32_t strip)
{
    int32_t top = (int32_t)strip * STRIP_HEIGHT;

    return (Stretch){strip, top, MIN(top + STRIP_HEIGHT, world->terrain.height)};
}

static bool find_next_stretch(const Fields *fields, Stretch *stretch)
{
    const uint8_t *is_due = fields->is_due + (size_t)stretch->strip * fields->patch_count;
    size_t patch = stretch->right / PATCH_WIDTH;

    while (patch < fields->patch_count && !is_due[patch])
        patch++;
    stretch->left = patch * PATCH_WIDTH;
    while (patch < fields->patch_count && is_due[patch])
        patch++;
    stretch->right = patch * PATCH_WIDTH;
    return stretch->left < stretch->right;
}

static float *get_halo(const Fields *fields, uint32_t strip, bool is_below)
{
    return fields->halos + (2 * (size_t)strip + is_below) * fields->stride;
}

/* The halo below the map's last row is never written, and holds zeros. */
static void copy_halos(void *data, uint32_t strip, uint32_t worker)
{
    const Spreading *spreading = data;
    const World *world = spreading->world;
    const Fields *fields = fields_of(world);

    for (Stretch each = begin_strip(world, strip); find_next_stretch(fields, &each);) {
        size_t size = (each.right - each.left) * sizeof(float);

        if (each.top > 0)
            memcpy(get_halo(fields, strip, false) + each.left,
                   field_row(world, spreading->sheet, each.top - 1) + each.left, size);
        else
            memset(get_halo(fields, strip, false) + each.left, 0, size);
        if (each.bottom < world->terrain.height)
            memcpy(get_halo(fields, strip, true) + each.left,
                   field_row(world, spreading->sheet, each.bottom) + each.left, size);
    }
}

/* Reads one row of the terrain, a cell further than the stretch at either end. A field that only
 * fades has no walls. */
static void find_open(const Spreading *spreading, const Stretch *stretch, int32_t y, uint8_t *open)
{
    const World *world = spreading->world;
    const Terrain *terrain = &world->terrain;
    size_t first = MAX(stretch->left, 1) - 1;
    size_t end = MIN(stretch->right + 1, (size_t)terrain->width);

    if (y < 0 || y >= terrain->height)
        memset(open + first, 0, end - first);
    else
        world->kernel->fields->find_open(
            terrain->flags + (size_t)y * (size_t)terrain->width + first, (uint32_t)(end - first),
            spreading->sheet->share > 0 ? spreading->sheet->walls : 0, open + first);
}

static void spread_stretch(const Spreading *spreading, const Stretch *stretch,
                           const FieldScratch *scratch)
{
    const World *world = spreading->world;
    const Fields *fields = fields_of(world);
    const FieldSheet *sheet = spreading->sheet;
    size_t left = stretch->left;
    size_t count = stretch->right - left;
    FieldRow row = {
        .above = get_halo(fields, stretch->strip, false) + left,
        .is_live =
            sheet->is_live + (size_t)stretch->strip * fields->patch_count + left / PATCH_WIDTH,
        .patch_count = (uint32_t)(count / PATCH_WIDTH),
    };

    memset(row.is_live, 0, row.patch_count);
    find_open(spreading, stretch, stretch->top - 1, scratch->open[stretch->top % 3]);
    find_open(spreading, stretch, stretch->top, scratch->open[(stretch->top + 1) % 3]);
    for (int32_t y = stretch->top; y < stretch->bottom; y++) {
        row.here = field_row(world, sheet, y) + left;
        row.below = y + 1 < stretch->bottom ? row.here + fields->stride
                                            : get_halo(fields, stretch->strip, true) + left;

        find_open(spreading, stretch, y + 1, scratch->open[(y + 2) % 3]);
        for (int32_t i = 0; i < 3; i++)
            row.open[i] = scratch->open[(y + i) % 3] + left;
        world->kernel->fields->spread(&row, sheet->share, sheet->kept);
    }
}

static void spread_strip(void *data, uint32_t strip, uint32_t worker)
{
    const Spreading *spreading = data;
    const Fields *fields = fields_of(spreading->world);

    for (Stretch each = begin_strip(spreading->world, strip); find_next_stretch(fields, &each);)
        spread_stretch(spreading, &each, &fields->scratch[worker]);
}

/* Returns how many patches are due. */
static uint32_t find_due(const Fields *fields, const FieldSheet *sheet)
{
    uint32_t across = fields->patch_count;
    uint32_t count = 0;

    for (uint32_t strip = 0; strip < fields->strip_count; strip++) {
        for (uint32_t patch = 0; patch < across; patch++) {
            const uint8_t *live = sheet->is_live + (size_t)strip * across + patch;
            bool is_beside = (patch > 0 && live[-1]) || (patch + 1 < across && live[1]) ||
                             (strip > 0 && *(live - across)) ||
                             (strip + 1 < fields->strip_count && live[across]);

            count += fields->is_due[strip * across + patch] =
                *live || (is_beside && sheet->share > 0);
        }
    }
    return count;
}

void field_spread(World *world, FieldSheet *sheet)
{
    const Fields *fields = fields_of(world);
    Spreading spreading = {world, sheet};
    uint64_t cells = (uint64_t)find_due(fields, sheet) * PATCH_WIDTH * STRIP_HEIGHT;

    fields_run_strips(world, cells / STRIP_HEIGHT, copy_halos, &spreading);
    fields_run_strips(world, cells, spread_strip, &spreading);
    sheet->is_at_rest =
        !memchr(sheet->is_live, 1, (size_t)fields->strip_count * fields->patch_count);
    sheet->progress->changes += !sheet->is_at_rest;
}
