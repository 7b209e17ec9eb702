#include "fields/area.h"
#include "world/places.h"
#include "world/sight.h"

/* From a cell's edge or corner to the centres of the cells that touch it. */
#define BESIDE 0.75f

static int32_t clamp_to_cell(float coordinate, int32_t most)
{
    return (int32_t)muster_clamp(coordinate, 0, (float)most);
}

static bool has_walls(const Terrain *terrain, MusterCellBox box, uint8_t walls)
{
    uint8_t flags = 0;

    for (int32_t y = box.low_y; y < box.high_y && !(flags & walls); y++) {
        const uint8_t *row = terrain->flags + (size_t)y * (size_t)terrain->width;

        for (int32_t x = box.low_x; x < box.high_x; x++)
            flags |= row[x];
    }
    return flags & walls;
}

bool area_open(const World *world, MusterTarget target, float radius, uint8_t walls, Area *area)
{
    const Terrain *terrain = &world->terrain;
    Extent extent;

    if (!target_extent(world, target, muster_vec2(0, 0), &extent) ||
        !isfinite(extent.centre.x + extent.centre.y))
        return false;

    Box bounds = {muster_sub(extent.centre, extent.half_size),
                  muster_add(extent.centre, extent.half_size)};
    MusterVec2 inside = terrain_confine(terrain, extent.centre);

    *area = (Area){extent, .radius = radius > 0 ? muster_min(radius, 2 * MUSTER_MAX_MAP_SIDE) : 0,
                   .cosine = -1};
    if (target.kind == MUSTER_TARGET_PLACE) {
        area->place = target.place;
        bounds = place_get_bounds(world, target.place);
    } else if (target.kind == MUSTER_TARGET_ENTITY &&
               terrain_flags(terrain, (int32_t)inside.x, (int32_t)inside.y) & walls) {
        area->radius = muster_max(area->radius, BESIDE + extent.overhang);
    }

    bounds = box_grown(bounds, area->radius);
    area->box = (MusterCellBox){
        clamp_to_cell(bounds.low.x, terrain->width),
        clamp_to_cell(bounds.low.y, terrain->height),
        clamp_to_cell(bounds.high.x + 1, terrain->width),
        clamp_to_cell(bounds.high.y + 1, terrain->height),
    };
    area->walls = has_walls(terrain, area->box, walls) ? walls : 0;
    return area->box.low_x < area->box.high_x && area->box.low_y < area->box.high_y;
}

static bool is_in_cell(MusterVec2 point, int32_t x, int32_t y)
{
    return floorf(point.x) == (float)x && floorf(point.y) == (float)y;
}

bool area_contains(const World *world, const Area *area, int32_t x, int32_t y)
{
    Extent cell = {{(float)x + 0.5f, (float)y + 0.5f}};
    Extent from = area->extent;

    if (terrain_flags(&world->terrain, x, y) & area->walls ||
        (area->place && !place_nearest(world, area->place, cell.centre, &from.centre)))
        return false;

    /* A region's edge may run along a cell without covering any of it. */
    if (is_in_cell(from.centre, x, y) &&
        !(area->place && place_get_shape(world, area->place, 0)->is_closed))
        return true;

    MusterVec2 gap = muster_sub(cell.centre, extent_nearest(&from, cell.centre));
    MusterVec2 way = muster_sub(cell.centre, from.centre);

    return muster_dot(gap, gap) <= area->radius * area->radius &&
           (area->cosine <= -1 ||
            muster_dot(way, area->heading) >= area->cosine * muster_length(way)) &&
           !(area->walls && extents_are_walled_off(world, &from, &cell, area->walls));
}
