#include "host/steering.h"
#include "nav/flow.h"
#include "world/stage.h"
#include "world/targets.h"

static MusterVec2 straight_to(const World *world, MusterTarget goal, MusterVec2 from)
{
    MusterVec2 point;

    if (!target_locate(world, goal, from, &point))
        return muster_vec2(0, 0);
    return muster_normalize(muster_sub(point, from));
}

static inline bool is_same_goal(const MusterTarget *a, const MusterTarget *b)
{
    return a->kind == b->kind && muster_entity_equal(a->entity, b->entity);
}

void host_flow(const MusterRange *range, const MusterTarget *goals, bool breaks_through,
               MusterVec2 *directions)
{
    float radius = rows_of_range(range)->table->archetype->body.radius;
    const MusterTarget *found = NULL;
    Flow flow = {0};

    for (uint32_t i = 0; i < range->count; i++) {
        directions[i] = muster_vec2(0, 0);
        if (goals[i].kind == MUSTER_TARGET_NONE)
            continue;

        if (!found || !is_same_goal(found, &goals[i])) {
            found = &goals[i];
            flow = flow_find(range->context, goals[i], radius, breaks_through);
        }
        if (flow_sample(flow, range->positions[i], &directions[i]) != FIELD_ONWARD)
            directions[i] = straight_to(range->context->world, goals[i], range->positions[i]);
    }
}
