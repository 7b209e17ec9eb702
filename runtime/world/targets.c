#include "world/targets.h"
#include "world/bodies.h"
#include "world/places.h"

/* A solid static body fills whole cells, which reach past its footprint if it is off the grid. */
static float measure_overhang(Found entity)
{
    const Body *body = &entity.table->archetype->body;
    MusterVec2 at = entity.table->positions[entity.row];

    if (body->kind != BODY_STATIC || !entity_is_solid(entity))
        return 0;

    MusterCellBox cells = terrain_body_cells(body, at);
    float across = muster_max(at.x - (float)cells.low_x, (float)cells.high_x - at.x);
    float down = muster_max(at.y - (float)cells.low_y, (float)cells.high_y - at.y);
    return muster_max(muster_max(across - body->footprint.x / 2, down - body->footprint.y / 2), 0);
}

bool target_extent(const World *world, MusterTarget target, MusterVec2 from, Extent *extent)
{
    if (target.kind == MUSTER_TARGET_ENTITY) {
        Found entity = world_find_any(world, muster_target_get_entity(target));

        if (!entity.table)
            return false;

        Extent own = entity_extent(entity);

        /* Member by member, since a processor is slow to copy whole what was just put together. */
        extent->centre = own.centre;
        extent->half_size = own.half_size;
        extent->radius = own.radius;
        extent->cover = own.cover;
        extent->overhang = measure_overhang(entity);
        return true;
    }

    *extent = (Extent){0};
    extent->centre = muster_vec2(target.point.x, target.point.y);
    if (target.kind == MUSTER_TARGET_PLACE)
        return place_nearest(world, target.place, from, &extent->centre);
    return target.kind == MUSTER_TARGET_POINT && isfinite(target.point.x + target.point.y);
}

bool target_locate(const World *world, MusterTarget target, MusterVec2 from, MusterVec2 *point)
{
    Found entity = world_find_any(world, muster_target_get_entity(target));
    Extent extent;

    if (entity.table && entity.table->archetype->body.footprint.x == 0) {
        *point = entity.table->positions[entity.row];
        return true;
    }

    /* An entity's overhang takes work to measure, and does not matter here. */
    if (entity.table) {
        Extent body = entity_extent(entity);

        *point = extent_nearest(&body, from);
        return true;
    }
    if (!target_extent(world, target, from, &extent))
        return false;

    *point = extent.centre;
    return true;
}

bool target_exists(const World *world, MusterTarget target)
{
    if (target.kind == MUSTER_TARGET_ENTITY)
        return world_find(world, muster_target_get_entity(target)).table;
    if (target.kind == MUSTER_TARGET_PLACE)
        return place_get_shape(world, target.place, 0);
    return target.kind == MUSTER_TARGET_POINT;
}

float target_reach(Found entity, const Extent *extent, float range)
{
    Extent own = entity_extent(entity);
    float own_size = own.radius + muster_max(own.half_size.x, own.half_size.y);
    bool has_body = extent->radius > 0 || extent->half_size.x > 0;
    float bodies = has_body ? own_size + extent->radius + extent->overhang : 0;

    return muster_max(range, TOUCHING_GAP + bodies);
}

bool target_is_reached(const World *world, Found entity, MusterTarget target, float range)
{
    MusterVec2 position = entity.table->positions[entity.row];
    Found other = world_find_any(world, muster_target_get_entity(target));
    Extent extent;

    if (other.table)
        extent = entity_extent(other);
    else if (!target_extent(world, target, position, &extent))
        return false;

    float distance = muster_distance(position, extent_nearest(&extent, position));
    if (distance <= range)
        return true;

    /* An overhang takes work to measure. It is less than a cell, so it seldom matters. */
    if (other.table && distance <= target_reach(entity, &extent, 0) + 1)
        extent.overhang = measure_overhang(other);
    return distance <= target_reach(entity, &extent, range);
}

bool extents_touch(const Extent *a, const Extent *b)
{
    Extent both = {b->centre, muster_add(a->half_size, b->half_size)};

    return muster_distance(a->centre, extent_nearest(&both, a->centre)) <=
           a->radius + b->radius + TOUCHING_GAP;
}

/* Narrows the stretch of a ray that lies between two planes. */
static void clip_to_slab(float offset, float direction, float half_size, float *enters,
                         float *leaves)
{
    if (direction == 0) {
        if (fabsf(offset) > half_size)
            *leaves = -1;
        return;
    }

    float first = (offset - half_size) / direction;
    float second = (offset + half_size) / direction;

    *enters = muster_max(*enters, muster_min(first, second));
    *leaves = muster_min(*leaves, muster_max(first, second));
}

bool extent_raycast(const Extent *extent, float margin, MusterVec2 from, MusterVec2 direction,
                    float *distance)
{
    MusterVec2 offset = muster_sub(extent->centre, from);

    if (extent->half_size.x > 0) {
        float leaves = INFINITY;

        *distance = 0;
        clip_to_slab(offset.x, direction.x, extent->half_size.x + margin, distance, &leaves);
        clip_to_slab(offset.y, direction.y, extent->half_size.y + margin, distance, &leaves);
        return *distance <= leaves;
    }

    float radius = extent->radius + margin;
    float along = muster_dot(offset, direction);
    float aside = muster_cross(offset, direction);

    if (fabsf(aside) > radius)
        return false;

    float half_chord = sqrtf(radius * radius - aside * aside);
    *distance = muster_max(along - half_chord, 0);
    return along + half_chord >= 0;
}
