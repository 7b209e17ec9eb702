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

void host_flow(const MusterRange *range, const MusterTarget *goals, bool breaks_through,
               MusterVec2 *directions)
{
    float radius = rows_of_range(range)->table->archetype->body.radius;

    memset(directions, 0, range->count * sizeof *directions);
    for (uint32_t first = 0, end = 1; first < range->count; first = end++) {
        MusterTarget goal = goals[first];

        if (first == 0 && are_all_equal(goals, sizeof *goals, range->count))
            end = range->count;
        while (end < range->count && muster_target_equal(goals[end], goal))
            end++;

        if (goal.kind == MUSTER_TARGET_NONE)
            continue;

        Flow flow = flow_find(range->context, goal, radius, breaks_through);
        flow_to(range->context, flow, goal, range->positions + first, end - first,
                directions + first);
        errands_note(rows_of_range(range), first, end, flow);

        /* While the field is not ready, a body stands still unless its straight way is open.
         * Walking at a wall could undo the progress that it made with the field. */
        for (uint32_t i = first; flow.is_waiting && i < end; i++) {
            if (!host_travel.can_go_straight(range, i, goal, breaks_through, &(MusterVec2){0}))
                directions[i] = muster_vec2(0, 0);
        }
    }
}
