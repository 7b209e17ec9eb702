#include "host/walls.h"
#include "world/sight.h"
#include "world/stage.h"

/* In tiles. A point is taken out of a wall in steps of this length, and no further than this. */
#define BACKING_STEP 0.05f
#define THICKEST_WALL 16.0f

#define SOLID_AND_OPAQUE (MUSTER_CELL_SOLID | MUSTER_CELL_OPAQUE)

static bool is_in_wall(const Terrain *terrain, MusterVec2 point)
{
    uint32_t flags = terrain_flags(terrain, terrain_cell_of(point.x), terrain_cell_of(point.y));

    return flags & MUSTER_CELL_BUILT_ON || (flags & SOLID_AND_OPAQUE) == SOLID_AND_OPAQUE;
}

static bool is_structure_on(Found entity, MusterVec2 point)
{
    if (!entity.table || entity.table->archetype->body.kind != BODY_STATIC)
        return false;

    MusterCellBox cells =
        terrain_body_cells(&entity.table->archetype->body, entity.table->positions[entity.row]);
    int32_t x = terrain_cell_of(point.x);
    int32_t y = terrain_cell_of(point.y);

    return x >= cells.low_x && x < cells.high_x && y >= cells.low_y && y < cells.high_y;
}

/* It takes one step at least, so that a point on a wall's very face is clear of it on every side
 * of the wall alike. */
static MusterVec2 back_out(const Terrain *terrain, MusterVec2 point, Found sender)
{
    MusterVec2 back = muster_normalize(muster_sub(sender.table->positions[sender.row], point));

    if (back.x == 0 && back.y == 0 && sender.table->archetype->body.kind == BODY_PROJECTILE)
        back = muster_scale(sender.table->headings[sender.row], -1);

    for (int steps = 1; (float)steps * BACKING_STEP < THICKEST_WALL; steps++) {
        MusterVec2 next = muster_add(point, muster_scale(back, (float)steps * BACKING_STEP));

        if (!is_in_wall(terrain, next))
            return next;
    }
    return point;
}

/* The director stands nowhere, so what it sends to a structure spreads from all of that. */
static Extent find_source(const Rows *rows, uint32_t lane, MusterVec2 centre)
{
    const World *world = rows->context->world;
    Found sender = {rows->table, rows->rows[lane]};
    bool is_director = sender.table == world_director(world);
    Found holder = is_director
                       ? world_find_any(world, muster_target_get_entity(rows_target(rows, lane)))
                       : sender;

    if (is_structure_on(holder, centre))
        return entity_extent(holder);
    return (Extent){is_director ? centre : back_out(&world->terrain, centre, sender)};
}

static bool shelters(const MusterRange *range, uint32_t index, MusterVec2 centre,
                     MusterEntity entity)
{
    const World *world = range->context->world;
    Found found = world_find_any(world, entity);
    if (!found.table)
        return false;

    Extent source = find_source(rows_of_range(range), index, centre);
    Extent extent = entity_extent(found);

    return extents_are_walled_off(world, &source, &extent, MUSTER_CELL_BLOCKS_MOVING) &&
           (extents_are_walled_off(world, &source, &extent, MUSTER_CELL_BUILT_ON) ||
            extents_are_walled_off(world, &source, &extent, MUSTER_CELL_OPAQUE));
}

const MusterWallsTable host_walls = {
    .size = sizeof(MusterWallsTable),
    .shelters = shelters,
};
