#include "brains/goap/choice.h"

enum {
    /* A goal that needs the best recipe more often than this is not planned for at once. */
    MOST_REPEATS = 32,

    /* A horizon that was too far is divided by this, and so is the budget of such a plan, which
     * need not be the cheapest of all. */
    CLIMB_DOWN = 4,

    /* It doubles after a search that took less than one part in this many of the budget. */
    EASY_SHARE = 16,
};

/* How much has to be added to the fact of a goal's condition on a stat. Zero for any other. */
static int64_t find_gap(const Situation *situation, const MusterPlanCondition *condition)
{
    int64_t value = situation->facts[condition->fact];

    if (situation->brain->origins[condition->fact].kind != FACT_AIM || condition->negated)
        return 0;
    return CLAMP(value, condition->low, condition->high) - value;
}

MusterPlanQuery situation_query(const Situation *situation, uint32_t goal, Ambition ambition)
{
    const GoapBrain *brain = situation->brain;
    const Goal *own = &list_items(Goal, brain->goals)[goal];
    MusterPlanQuery query = {
        situation->facts,
        situation->costs,
        goal,
        (uint32_t)brain->search_budget,
        ambition.ignores_travel ? NULL : situation->travel,
        brain->has_recipes || situation->travel,
    };

    if (ambition.horizon == 0)
        return query;

    query.state =
        memcpy(situation->spare_facts, situation->facts, brain->fact_count * sizeof(int32_t));
    if (ambition.horizon > 1)
        query.budget = MAX(query.budget / CLIMB_DOWN, 1);
    for (uint32_t i = 0; i < own->condition_count; i++) {
        int64_t gap = find_gap(situation, &own->conditions[i]);
        int64_t horizon = ambition.horizon;

        situation->spare_facts[own->conditions[i].fact] +=
            (int32_t)(gap - CLAMP(gap, -horizon, horizon));
    }
    return query;
}

/* The widest of the goal's gaps. `stride` gets the most that one action closes of any. */
static uint32_t measure_goal(const Situation *situation, const Goal *goal, uint32_t *stride)
{
    int64_t widest = 0;

    *stride = 1;
    for (uint32_t i = 0; situation->brain->has_aims && i < goal->condition_count; i++) {
        widest = MAX(widest, ABS(find_gap(situation, &goal->conditions[i])));
        *stride = MAX(*stride, situation->brain->origins[goal->conditions[i].fact].stride);
    }
    return (uint32_t)widest;
}

MusterPlanStatus situation_plan(const Situation *situation, MusterPlanner *planner, uint32_t goal,
                                Choice *choice)
{
    Horizon *known = situation->horizons ? &situation->horizons[goal] : &(Horizon){0};
    uint32_t stride;
    uint32_t gap =
        measure_goal(situation, &list_items(Goal, situation->brain->goals)[goal], &stride);
    uint32_t reach = stride * MOST_REPEATS;
    uint32_t horizon =
        gap <= reach && !known->is_limit ? gap : MIN(gap, known->size ? known->size : stride);
    bool ignores_travel = false;

    for (;;) {
        Ambition ambition = {horizon < gap ? horizon : 0, ignores_travel};
        MusterPlanQuery query = situation_query(situation, goal, ambition);
        MusterPlanResult result = muster_planner_search(planner, situation->brain->domain, &query);
        bool is_found = result.status == MUSTER_PLAN_FOUND;
        bool is_too_large = result.status == MUSTER_PLAN_BUDGET;

        *choice = (Choice){goal,
                           result.plan,
                           result.length,
                           result.cost,
                           choice->work + result.expanded,
                           ambition,
                           query.travel ? planner : NULL};
        if (is_found && ambition.horizon && !known->is_limit &&
            result.expanded < query.budget / EASY_SHARE)
            known->size = MIN(2 * horizon, reach);
        if (is_found || (horizon <= 1 && !(is_too_large && query.travel)))
            return result.status;

        ignores_travel = horizon <= 1;
        horizon = is_too_large ? MAX(horizon / CLIMB_DOWN, 1) : 1;
        if (is_too_large && gap > 0)
            *known = (Horizon){horizon, true};
    }
}

uint32_t find_most_urgent(const GoapBrain *brain, const float *weights)
{
    uint32_t best = MUSTER_NONE;
    float highest = 0;

    for (uint32_t goal = 0; goal < brain->goals.count; goal++) {
        if (weights[goal] > highest) {
            highest = weights[goal];
            best = goal;
        }
    }
    return best;
}

Choice situation_choose(const Situation *situation, MusterPlanner *planner, float *weights,
                        void (*on_no_plan)(uint32_t goal, const void *data), const void *data)
{
    Choice choice = {0};

    for (uint32_t goal; (goal = find_most_urgent(situation->brain, weights)) != MUSTER_NONE;) {
        weights[goal] = -1;
        if (situation_plan(situation, planner, goal, &choice) == MUSTER_PLAN_FOUND)
            return choice;
        if (on_no_plan)
            on_no_plan(goal, data);
    }
    return (Choice){MUSTER_NONE, .work = choice.work};
}
