#include "host/steering.h"
#include "base/gather.h"
#include "host/travel.h"
#include "nav/flow.h"
#include "steering/errands.h"
#include "world/stage.h"
#include "world/targets.h"

static MusterVec2 straight_to(const World *world, MusterTarget goal, MusterVec2 from)
{
    MusterVec2 point;

    if (!target_locate(world, goal, from, &point))
        return muster_vec2(0, 0);
    return muster_normalize(muster_sub(point, from));
}

/* Fills in the directions of entities that all go to one goal. */
static void flow_to(MusterContext *context, Flow flow, MusterTarget goal,
                    const MusterVec2 *positions, uint32_t count, MusterVec2 *directions)
{
    const PointLoops *loops = context->world->kernel->points;

    if (flow.field &&
        flow_field_sample_all(flow.field, flow.grid, loops, positions, count, directions))
        return;

    for (uint32_t i = 0; i < count; i++) {
        if (muster_dot(directions[i], directions[i]) == 0 &&
            flow_sample(flow, positions[i], &directions[i]) != FLOW_ONWARD)
            directions[i] = straight_to(context->world, goal, positions[i]);
    }
}

static float price_line(const MusterRange *range, uint32_t index, const Tolls *tolls, MusterVec2 to)
{
    const World *world = range->context->world;
    const NavGrid bounds = {world->terrain.width, world->terrain.height, .size = 1};
    Tariff tariff = tariff_open(world, tolls, &bounds);

    return tariff_measure_line(&tariff, range->positions[index],
                               terrain_confine(&world->terrain, to));
}

/* While its field is not ready, a body stands still unless its straight way is open and free.
 * Walking at a wall could undo the progress that it made with the field. */
static void wait_for_flow(const MusterRange *range, uint32_t index, Flow flow, MusterTarget goal,
                          bool breaks_through, const Tolls *tolls, MusterVec2 *direction)
{
    MusterVec2 point;

    if (flow_sample(flow, range->positions[index], &point) == FLOW_UNKNOWN &&
        (!host_travel.can_go_straight(range, index, goal, breaks_through, &point) ||
         (tolls && price_line(range, index, tolls, point) > 0)))
        *direction = muster_vec2(0, 0);
}

/* `tolls` has an item for each of the range's entities, or is NULL. */
static void flow_all(const MusterRange *range, const MusterTarget *goals, bool breaks_through,
                     const Tolls *tolls, MusterVec2 *directions)
{
    float radius = rows_of_range(range)->table->archetype->body.radius;

    memset(directions, 0, range->count * sizeof *directions);
    for (uint32_t first = 0, end = 1; first < range->count; first = end++) {
        MusterTarget goal = goals[first];
        const Tolls *own = tolls && tolls[first].count > 0 ? &tolls[first] : NULL;

        if (first == 0 && !tolls && are_all_equal(goals, sizeof *goals, range->count))
            end = range->count;
        while (end < range->count && muster_target_equal(goals[end], goal) &&
               (!tolls || tolls_equal(&tolls[end], &tolls[first])))
            end++;

        if (goal.kind == MUSTER_TARGET_NONE)
            continue;

        Flow flow = flow_find(range->context, goal, radius, breaks_through, own);
        flow_to(range->context, flow, goal, range->positions + first, end - first,
                directions + first);
        errands_note(rows_of_range(range), first, end, flow);
        for (uint32_t i = first; (flow.is_waiting || own) && i < end; i++)
            wait_for_flow(range, i, flow, goal, breaks_through, own, &directions[i]);
    }
}

void host_flow(const MusterRange *range, const MusterTarget *goals, bool breaks_through,
               MusterVec2 *directions)
{
    flow_all(range, goals, breaks_through, NULL, directions);
}

void host_flow_paying(const MusterRange *range, const MusterTarget *goals, bool breaks_through,
                      MusterList path_costs, MusterVec2 *directions)
{
    Tolls tolls[MUSTER_RANGE_MAX];

    if (path_costs.count > 0)
        tolls_evaluate(rows_of_range(range), path_costs, tolls);
    for (uint32_t i = 0; path_costs.count > 0 && i < range->count; i++)
        tolls_round(&tolls[i]);
    flow_all(range, goals, breaks_through, path_costs.count > 0 ? tolls : NULL, directions);
}

float host_price(const MusterRange *range, uint32_t index, MusterList path_costs, MusterVec2 to)
{
    Rows single = rows_single(rows_of_range(range), index);
    Tolls tolls;

    tolls_evaluate(&single, path_costs, &tolls);
    return tolls.count > 0 ? price_line(range, index, &tolls, to) : 0;
}
