/* A* over the states of a task. A state's own bound is worked out only when it is expanded; until
 * then it waits in the queue with the bound that its parent's landmarks give it. */
#include "planner/landmarks.h"
#include "planner/planner.h"
#include "planner/stubborn.h"

#include <math.h>

#define ROOT 0
#define FIRST_PLAN_CAPACITY 64

/* Bounds that differ by less than this share differ by rounding. */
#define ROUNDING 0x1p-44

/* Putting steps in order takes quadratic time, so very long plans stay as they were found. */
#define MAX_ORDERED_STEPS 256

MusterPlanner *muster_planner_new(void)
{
    MusterPlanner *planner = g_new0(MusterPlanner, 1);

    planner->plan_capacity = FIRST_PLAN_CAPACITY;
    planner->plan = g_new(uint32_t, planner->plan_capacity);
    planner->stops = g_new(MusterPlanPoint, planner->plan_capacity);
    return planner;
}

void muster_planner_free(MusterPlanner *planner)
{
    if (!planner)
        return;
    space_clear(&planner->space);
    g_free(planner->plan);
    g_free(planner->stops);
    g_free(planner);
}

/* Queues the state just past the last node, unless it is known by a way that is no dearer. */
ALWAYS_INLINE void offer(Widths widths, Space *space, Node way, double bound)
{
    const Word *state = space_state(space, space->count, widths.state);
    uint32_t *slot = space_find(space, state, widths.state);

    if (!*slot)
        *slot = ++space->count;
    else if (space->nodes[*slot - 1].cost <= way.cost)
        return;

    space->nodes[*slot - 1] = way;
    space_push(space, *slot - 1, bound);
}

ALWAYS_INLINE void expand(Widths widths, MusterPlanner *planner, uint32_t node, double bound)
{
    const Task *task = &planner->task;
    Space *space = &planner->space;
    const Word *state = space_state(space, node, widths.state);
    double cost = space->nodes[node].cost;
    double own_bound = cost + landmarks_bound(task, state, planner->spare);
    Word runnable[MAX_ACTION_WORDS];

    if (own_bound == INFINITY)
        return;

    stubborn_find(widths, task, task->active, state, runnable);
    BITS_FOR_EACH (action, runnable, widths.actions) {
        Word *next = space_state(space, space->count, widths.state);
        if (task_apply(widths, task, state, action, next)) {
            Node way = {cost + task->costs[action], node, (uint16_t)action, true};
            offer(widths, space, way, MAX(bound, own_bound + planner->spare[action]));
        }
    }
}

/* Offers the action at each of its sites, or only where the agent stands. */
static void offer_sites(Widths widths, MusterPlanner *planner, uint32_t node, uint32_t action,
                        bool stays, double bound)
{
    const MusterPlanTravel *travel = planner->journey.travel;
    Space *space = &planner->space;
    const Word *state = space_state(space, node, widths.state);
    uint32_t count = stays ? 0 : travel->sites[action].count;

    for (uint32_t i = 0; i < MAX(count, 1); i++) {
        Word *next = space_state(space, space->count, widths.state);
        Node way = {space->nodes[node].cost + planner->task.costs[action], node, (uint16_t)action,
                    true};

        if (!task_apply(widths, &planner->task, state, action, next))
            return;
        if (count > 0) {
            MusterPlanPoint site = travel->sites[action].points[i];

            way.cost +=
                muster_plan_travel_cost(travel, point_unpack(state[widths.state - 1]), site);
            next[widths.state - 1] = point_pack(site);
        }
        offer(widths, space, way, MAX(bound, way.cost));
    }
}

/* For a search that counts. Its bound is dear and strong, so a state whose own is worse than the
 * one that it waited with goes back into the queue. A stubborn set holds as long as none of its
 * members has to travel, since taking one of them first then makes no way longer. */
static void expand_counting(Widths widths, MusterPlanner *planner, uint32_t node, double bound)
{
    const Task *task = &planner->task;
    Space *space = &planner->space;
    const Word *state = space_state(space, node, widths.state);
    Word here = state[widths.state - 1];
    double counted = tally_count(&planner->tally, task, state);
    double own_bound = space->nodes[node].cost +
                       fmax(counted, landmarks_bound(task, state, planner->spare)) +
                       journey_bound(&planner->journey, task, &planner->tally, state, here);
    Word runnable[MAX_ACTION_WORDS];
    bool stays = true;

    if (own_bound == INFINITY)
        return;
    if (own_bound > bound + bound * ROUNDING) {
        space->nodes[node].is_open = true;
        space_push(space, node, own_bound);
        return;
    }

    stubborn_find(widths, task, planner->tally.useful, state, runnable);
    BITS_FOR_EACH (action, runnable, widths.actions)
        stays &= journey_is_at(&planner->journey, action, here);

    const Word *tried = stays ? runnable : planner->tally.useful;

    BITS_FOR_EACH (action, tried, widths.actions) {
        if (bits_within(atom_set(task->domain->needs, action, widths), state, widths.atoms))
            offer_sites(widths, planner, node, action, stays, bound);
    }
}

ALWAYS_INLINE bool can_go_ahead(Widths widths, const MusterPlanDomain *domain, uint32_t action,
                                uint32_t earlier)
{
    return !bits_has(action_set(domain->rivals, action, widths), earlier, widths.actions) &&
           !bits_meet(atom_set(domain->needs, action, widths),
                      atom_set(domain->gives, earlier, widths), widths.atoms);
}

/* Where the order of two steps does not matter, the lower action goes first. */
ALWAYS_INLINE void order_steps(Widths widths, const MusterPlanDomain *domain, uint32_t *plan,
                               uint32_t length)
{
    for (uint32_t step = 1; step < length; step++) {
        uint32_t action = plan[step];
        uint32_t place = step;

        for (; place > 0 && action < plan[place - 1] &&
               can_go_ahead(widths, domain, action, plan[place - 1]);
             place--)
            plan[place] = plan[place - 1];
        plan[place] = action;
    }
}

ALWAYS_INLINE void trace_plan(Widths widths, MusterPlanner *planner, uint32_t last,
                              const MusterPlanQuery *query, MusterPlanResult *result)
{
    const MusterPlanTravel *travel = query->travel;
    const Node *nodes = planner->space.nodes;
    uint32_t length = 0;

    for (uint32_t node = last; node != ROOT; node = nodes[node].parent)
        length++;
    if (planner->plan_capacity < length) {
        planner->plan_capacity = 2 * (size_t)length;
        planner->plan = g_renew(uint32_t, planner->plan, planner->plan_capacity);
        planner->stops = g_renew(MusterPlanPoint, planner->stops, planner->plan_capacity);
    }

    for (uint32_t node = last, step = length; node != ROOT; node = nodes[node].parent) {
        planner->plan[--step] = nodes[node].action;
        result->cost += MAX(query->costs[nodes[node].action], 0);
        if (travel)
            planner->stops[step] =
                point_unpack(space_state(&planner->space, node, widths.state)[widths.state - 1]);
    }
    for (uint32_t step = 0; travel && step < length; step++)
        result->cost += muster_plan_travel_cost(
            travel, step > 0 ? planner->stops[step - 1] : travel->start, planner->stops[step]);
    if (!travel && length <= MAX_ORDERED_STEPS)
        order_steps(widths, planner->task.domain, planner->plan, length);

    result->plan = planner->plan;
    result->length = length;
}

/* `branching` is the most states that one leads to. */
ALWAYS_INLINE MusterPlanStatus search(Widths widths, MusterPlanner *planner, bool counts,
                                      uint32_t branching, const MusterPlanQuery *query,
                                      MusterPlanResult *result)
{
    const Task *task = &planner->task;
    Space *space = &planner->space;

    space_reset(space, widths.state);
    space_reserve(space, 1, widths.state);
    bits_copy(space_state(space, ROOT, widths.state), task->start, widths.state);
    offer(widths, space, (Node){.is_open = true}, 0);

    while (space->queued > 0) {
        double bound;
        uint32_t node = space_pop(space, &bound);
        if (!space->nodes[node].is_open)
            continue;
        space->nodes[node].is_open = false;

        if (bits_within(task->goal, space_state(space, node, widths.state), widths.atoms)) {
            trace_plan(widths, planner, node, query, result);
            return MUSTER_PLAN_FOUND;
        }
        if (result->expanded == query->budget || !space_reserve(space, branching, widths.state))
            return MUSTER_PLAN_BUDGET;

        result->expanded++;
        if (counts)
            expand_counting(widths, planner, node, bound);
        else
            expand(widths, planner, node, bound);
    }
    return MUSTER_PLAN_UNSOLVABLE;
}

static MusterPlanStatus search_counting(MusterPlanner *planner, const MusterPlanQuery *query,
                                        MusterPlanResult *result)
{
    Task *task = &planner->task;
    Widths widths = domain_widths(task->domain);
    uint32_t branching = task->domain->action_count + 1;

    for (uint32_t i = 0; query->travel && i < task->domain->action_count; i++)
        branching += query->travel->sites[i].count;
    if (query->travel)
        task->start[widths.state++] = point_pack(query->travel->start);

    tally_begin(&planner->tally, task);
    journey_begin(&planner->journey, task, query->travel);
    return search(widths, planner, true, branching, query, result);
}

MusterPlanResult muster_planner_search_with(MusterPlanner *planner, const MusterPlanDomain *domain,
                                            const MusterPlanQuery *query, uint32_t required)
{
    MusterPlanResult result = {.plan = planner->plan};

    if (task_begin(&planner->task, domain, query, required))
        result.status = MUSTER_PLAN_SATISFIED;
    else if (!task_prune(&planner->task, query->costs))
        result.status = MUSTER_PLAN_UNSOLVABLE;
    else if (query->counts || query->travel)
        result.status = search_counting(planner, query, &result);
    else
        result.status =
            WITH_WIDTHS(domain, search, planner, false, domain->action_count, query, &result);
    return result;
}

MusterPlanResult muster_planner_search(MusterPlanner *planner, const MusterPlanDomain *domain,
                                       const MusterPlanQuery *query)
{
    return muster_planner_search_with(planner, domain, query, MUSTER_PLAN_NO_ACTION);
}

MusterPlanPoint muster_planner_get_stop(const MusterPlanner *planner, uint32_t step)
{
    return planner->stops[step];
}

const char *muster_plan_status_name(MusterPlanStatus status)
{
    static const char *const names[] = {
        [MUSTER_PLAN_FOUND] = "found",
        [MUSTER_PLAN_SATISFIED] = "satisfied",
        [MUSTER_PLAN_UNSOLVABLE] = "unsolvable",
        [MUSTER_PLAN_BUDGET] = "budget",
    };
    return names[status];
}
