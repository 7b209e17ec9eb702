#include "project/map/field_shading.h"

#include <math.h>

/* The palette has this many shades on either side of zero, and then one that is clear. */
enum {
    SHADES = 100,
    CLEAR = 2 * SHADES + 1,
    FAINTEST_ALPHA = 12,
    STRONGEST_ALPHA = 180,
};

static size_t count_cells(MusterCellBox box)
{
    return (size_t)(box.high_x - box.low_x) * (size_t)(box.high_y - box.low_y);
}

FieldShading field_shading_fit(const MusterFieldCopy *copy, MusterColour colour)
{
    FieldShading shading = {colour, .blank = copy->blank};

    for (size_t i = 0; i < count_cells(copy->box); i++) {
        float value = copy->values[i];

        if (value != copy->blank && isfinite(value)) {
            shading.low = MIN(shading.low, value);
            shading.high = MAX(shading.high, value);
        }
    }
    return shading;
}

/* The root keeps a faint trail in view beside a strong source. */
static uint8_t find_shade(const FieldShading *shading, float value)
{
    float largest = MAX(shading->high, -shading->low);

    if (value == shading->blank || !(fabsf(value) <= largest) || largest == 0)
        return CLEAR;
    return (uint8_t)(SHADES + (int)copysignf(SHADES * sqrtf(fabsf(value) / largest), value));
}

static MusterColour get_shade_colour(const FieldShading *shading, int shade)
{
    MusterColour hue = (shade < SHADES ? ~shading->colour : shading->colour) & 0xffffff00u;

    if (shade == CLEAR || shade == SHADES)
        return 0;
    return hue | (MusterColour)(FAINTEST_ALPHA +
                                (STRONGEST_ALPHA - FAINTEST_ALPHA) * ABS(shade - SHADES) / SHADES);
}

MusterColour field_shading_get_colour(const FieldShading *shading, float value)
{
    return get_shade_colour(shading, find_shade(shading, value));
}

void field_shading_draw(const FieldShading *shading, const MusterFieldCopy *copy,
                        MusterDrawing *drawing)
{
    MusterCellBox box = copy->box;
    g_autofree uint8_t *shades = g_new(uint8_t, count_cells(box));
    MusterColour palette[CLEAR];

    if (count_cells(box) == 0)
        return;

    for (int shade = 0; shade < CLEAR; shade++)
        palette[shade] = get_shade_colour(shading, shade);
    for (size_t i = 0; i < count_cells(box); i++)
        shades[i] = find_shade(shading, copy->values[i]);
    muster_drawing_add(drawing,
                       &(MusterMark){MUSTER_MARK_FIELD, MUSTER_MARK_UNDER,
                                     .at = {(float)box.low_x, (float)box.low_y},
                                     .columns = (uint32_t)(box.high_x - box.low_x),
                                     .rows = (uint32_t)(box.high_y - box.low_y), .values = shades,
                                     .palette = palette, .count = CLEAR});
}

bool field_copy_get_value(const MusterFieldCopy *copy, Cell cell, float *value)
{
    MusterCellBox box = copy->box;

    if (cell.x < box.low_x || cell.y < box.low_y || cell.x >= box.high_x || cell.y >= box.high_y)
        return false;
    *value = copy->values[(size_t)(cell.y - box.low_y) * (size_t)(box.high_x - box.low_x) +
                          (size_t)(cell.x - box.low_x)];
    return true;
}
