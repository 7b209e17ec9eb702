#include "fields/area.h"
#include "fields/fields.h"
#include "fields/sheet.h"

/* A building is a wall, so it has the value beside it that is furthest from blank. */
static float read_beside(const World *world, const FieldSheet *sheet, MusterTarget target,
                         float own)
{
    float best = own;
    Area area;

    if (!area_open(world, target, 0, sheet->walls, &area))
        return best;

    for (int32_t y = area.box.low_y; y < area.box.high_y; y++) {
        for (int32_t x = area.box.low_x; x < area.box.high_x; x++) {
            float value = field_row(world, sheet, y)[x];
            bool is_better = field_kind(sheet->field) == FIELD_DISTANCE
                                 ? value < best
                                 : fabsf(value) > fabsf(best);

            if (is_better && area_contains(world, &area, x, y))
                best = value;
        }
    }
    return best;
}

float field_read(const World *world, uint32_t field, MusterTarget target, MusterVec2 from)
{
    const Terrain *terrain = &world->terrain;
    const FieldSheet *sheet = field_sheet(world, field);
    Extent extent;

    if (!sheet)
        return 0;
    if (!target_extent(world, target, from, &extent))
        return field_get_blank(sheet);

    MusterVec2 point = terrain_confine(terrain, extent.centre);

    /* A region's nearest point is on its edge, and may lie in the cell outside. */
    if (target.kind == MUSTER_TARGET_PLACE)
        point = terrain_confine(
            terrain, muster_add(point, muster_limit(muster_sub(point, from), 1.0f / 256)));

    float value = field_row(world, sheet, (int32_t)point.y)[(int32_t)point.x];

    if (target.kind == MUSTER_TARGET_ENTITY &&
        terrain_flags(terrain, (int32_t)point.x, (int32_t)point.y) & sheet->walls)
        return read_beside(world, sheet, target, value);
    return value;
}

static bool is_open(const Terrain *terrain, const FieldSheet *sheet, int32_t x, int32_t y)
{
    return x >= 0 && y >= 0 && x < terrain->width && y < terrain->height &&
           !(terrain_flags(terrain, x, y) & sheet->walls);
}

/* Blends the point's own cell with the three towards which it lies. One that walls part from it
 * counts as its own, so that even ground gives exactly its value. */
static float blend(const World *world, const FieldSheet *sheet, MusterVec2 point)
{
    const Terrain *terrain = &world->terrain;

    if (!(point.x >= 0 && point.y >= 0 && point.x + point.y < 2 * MUSTER_MAX_MAP_SIDE))
        return NAN;

    int32_t x = (int32_t)point.x;
    int32_t y = (int32_t)point.y;
    if (!is_open(terrain, sheet, x, y))
        return NAN;

    MusterVec2 off = {point.x - (float)x - 0.5f, point.y - (float)y - 0.5f};
    int32_t other_x = x + (off.x < 0 ? -1 : 1);
    int32_t other_y = y + (off.y < 0 ? -1 : 1);
    bool is_open_across = is_open(terrain, sheet, other_x, y);
    bool is_open_down = is_open(terrain, sheet, x, other_y);
    float own = field_row(world, sheet, y)[x];
    float across = is_open_across ? field_row(world, sheet, y)[other_x] : own;
    float down = is_open_down ? field_row(world, sheet, other_y)[x] : own;
    float corner = (is_open_across || is_open_down) && is_open(terrain, sheet, other_x, other_y)
                       ? field_row(world, sheet, other_y)[other_x]
                       : (across + down) / 2;
    float near = own + (across - own) * fabsf(off.x);
    float far = down + (corner - down) * fabsf(off.x);

    return near + (far - near) * fabsf(off.y);
}

void field_sample(const World *world, uint32_t field, const MusterVec2 *points, uint32_t count,
                  float *values)
{
    const FieldSheet *sheet = field_sheet(world, field);

    for (uint32_t i = 0; i < count; i++)
        values[i] = sheet ? blend(world, sheet, points[i]) : 0;
}
