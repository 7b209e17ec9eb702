#include "world/tile_area.h"
#include "world/places.h"
#include "world/targets.h"

/* In tiles. A line is followed in steps of this length. */
#define STRIDE 0.5f

static CellRect find_cells(const World *world, MusterVec2 low, MusterVec2 high)
{
    return cell_rect_intersect(cell_rect_between(cell_at(low), cell_at(high)),
                               (CellRect){0, 0, world->terrain.width, world->terrain.height});
}

static void add_rect(CellRect rect, CellSet *cells)
{
    for (int y = rect.y; y < rect.y + rect.height; y++) {
        for (int x = rect.x; x < rect.x + rect.width; x++)
            cell_set_add(cells, (Cell){x, y});
    }
}

static void add_point(const World *world, MusterVec2 point, CellSet *cells)
{
    add_rect(find_cells(world, point, point), cells);
}

static void add_around(const World *world, const Extent *extent, float radius, CellSet *cells)
{
    MusterVec2 reach = muster_add(extent->half_size, muster_vec2(radius, radius));
    CellRect rect =
        find_cells(world, muster_sub(extent->centre, reach), muster_add(extent->centre, reach));

    for (int y = rect.y; radius > 0 && y < rect.y + rect.height; y++) {
        for (int x = rect.x; x < rect.x + rect.width; x++) {
            MusterVec2 centre = cell_centre((Cell){x, y});

            if (muster_distance(centre, extent_nearest(extent, centre)) <= radius)
                cell_set_add(cells, (Cell){x, y});
        }
    }
}

/* A route has cells of its own. Each shares a side with the one before, so a body can walk along
 * them and none slips across. */
static void add_line(const World *world, MusterVec2 from, MusterVec2 to, float radius,
                     bool is_route, CellSet *cells)
{
    int count = (int)muster_min(muster_distance(from, to) / STRIDE, 16 * MUSTER_MAX_MAP_SIDE) + 1;
    MusterVec2 before = from;

    for (int i = 0; i <= count; i++) {
        MusterVec2 at =
            muster_add(from, muster_scale(muster_sub(to, from), (float)i / (float)count));

        if (is_route) {
            add_point(world, muster_vec2(at.x, before.y), cells);
            add_point(world, at, cells);
        }
        add_around(world, &(Extent){at}, radius, cells);
        before = at;
    }
}

/* A region that holds no cell's centre stands for the cell at its middle. */
static void add_inside(const World *world, const Place *shape, CellSet *cells)
{
    CellRect rect = find_cells(world, shape->low, shape->high);
    bool has_any = false;

    for (int y = rect.y; y < rect.y + rect.height; y++) {
        for (int x = rect.x; x < rect.x + rect.width; x++) {
            if (place_shape_contains(shape, cell_centre((Cell){x, y}))) {
                cell_set_add(cells, (Cell){x, y});
                has_any = true;
            }
        }
    }
    if (!has_any)
        add_point(world, muster_scale(muster_add(shape->low, shape->high), 0.5f), cells);
}

static void add_shape(const World *world, const Place *shape, float radius, CellSet *cells)
{
    uint32_t count = shape->point_count;

    if (shape->is_closed)
        add_inside(world, shape, cells);
    for (uint32_t i = 0; (radius > 0 || !shape->is_closed) && i < count; i++) {
        uint32_t next = shape->is_closed ? (i + 1) % count : MIN(i + 1, count - 1);

        add_line(world, shape->points[i], shape->points[next], radius, !shape->is_closed, cells);
    }
}

void tile_area_add(const World *world, MusterTarget target, float radius, CellSet *cells)
{
    const Place *shape = NULL;
    Extent extent;

    radius = muster_clamp(radius, 0, 2 * MUSTER_MAX_MAP_SIDE);
    if (target.kind == MUSTER_TARGET_PLACE) {
        for (uint32_t i = 0; (shape = place_get_shape(world, target.place, i)); i++)
            add_shape(world, shape, radius, cells);
    } else if (target_extent(world, target, muster_vec2(0, 0), &extent)) {
        MusterCellBox box = muster_footprint_get_cells(extent.cover, extent.centre);

        add_rect(find_cells(world, cell_centre((Cell){box.low_x, box.low_y}),
                            cell_centre((Cell){box.high_x - 1, box.high_y - 1})),
                 cells);
        add_around(world, &extent, radius, cells);
    }
}
