#include "quarry.h"

typedef struct Nearest {
    MusterEntity seeker;
    MusterEntity entity;
    float distance;
} Nearest;

static bool keep_nearest(MusterEntity entity, float distance, void *data)
{
    Nearest *nearest = data;

    if (distance < nearest->distance && !muster_entity_equal(entity, nearest->seeker)) {
        nearest->entity = entity;
        nearest->distance = distance;
    }
    return true;
}

static MusterTarget search(const MusterSteering *steering, uint32_t index, float radius)
{
    const MusterRange *range = steering->range;
    Nearest nearest = {.seeker = range->entities[index], .distance = INFINITY};

    sim->query(range->context, range->positions[index], radius, range->teams[index],
               steering->filter, keep_nearest, &nearest);
    return muster_target_entity(nearest.entity);
}

static Quarry locate(const MusterRange *range, uint32_t index, const Aim *aim, MusterTarget target,
                     float radius)
{
    Quarry quarry = {.radius = radius};
    MusterVec2 position = range->positions[index];
    MusterBody body;

    if (!sim->locate(range->context, target, position, &quarry.point))
        return quarry;

    if (!sim->perceive(range, index, aim->target, &quarry.point, &quarry.velocity) &&
        sim->body(range->context, muster_target_get_entity(target), &body))
        quarry.velocity = body.velocity;
    quarry.is_found = muster_distance(quarry.point, position) <= radius;
    return quarry;
}

void quarries_find(const MusterSteering *steering, const Aim *aim, Quarry *quarries)
{
    const MusterRange *range = steering->range;
    float usual_radius = aim->target ? INFINITY : steering->neighbour_radius;
    MusterTarget targets[MUSTER_RANGE_MAX];
    float radii[MUSTER_RANGE_MAX];

    sim->resolve(range, aim->target, targets);
    sim->evaluate(range, aim->radius, radii);

    for (uint32_t i = 0; i < range->count; i++) {
        float radius = aim->radius ? radii[i] : usual_radius;

        quarries[i] = (Quarry){0};
        if (steering->weights[i] == 0)
            continue;

        MusterTarget target = aim->target ? targets[i] : search(steering, i, radius);
        quarries[i] = locate(range, i, aim, target, radius);
        if (isfinite(radius))
            draw_circle(steering, range->positions[i], radius);
    }
}
