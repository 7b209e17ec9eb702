#include "brains/goap/round.h"
#include "brains/goap/decision.h"
#include "brains/goap/doings.h"
#include "brains/goap/promises.h"
#include "brains/goap/sites.h"
#include "brains/nesting.h"
#include "inspect/activity.h"

uint32_t planning_slot;
ATTACHMENT_SLOT(planning_slot)

void rounds_attach(World *world, const GPtrArray *brains)
{
    struct Planning *planning = arena_array(world->arena, struct Planning, 1);
    uint32_t facts = 0;
    uint32_t goals = 0;
    uint32_t actions = 0;
    bool earmarks = false;

    planning->brains = arena_copy(world->arena, brains->pdata, brains->len * sizeof(void *));
    planning->brain_count = brains->len;
    for (uint32_t i = 0; i < planning->brain_count; i++) {
        const GoapBrain *brain = planning->brains[i]->brain;

        facts = MAX(facts, brain->fact_count);
        goals = MAX(goals, brain->goals.count);
        actions = MAX(actions, brain->actions.count);
        earmarks |= brain->takes_from_team;
    }

    world->attached[planning_slot] = planning;
    planning->cursor = world_add_value(world, &(ColumnSpec){"planning_cursor", sizeof(uint32_t)});
    if (earmarks && world_count_team_stats(world) > 0)
        planning->earmarked = world_add_value(
            world, &(ColumnSpec){"earmarked",
                                 (uint32_t)(world_count_team_stats(world) * sizeof(int32_t))});
    planning->rounds = arena_array(world->arena, Round, pool_get_size(world->pool));
    for (uint32_t i = 0; i < pool_get_size(world->pool); i++) {
        planning->rounds[i] = (Round){
            .planner = muster_planner_new(),
            .facts = arena_array(world->arena, int32_t, facts),
            .spare_facts = arena_array(world->arena, int32_t, 2 * (size_t)facts),
            .weights = arena_array(world->arena, float, goals),
            .costs = arena_array(world->arena, float, actions),
            .assessments = arena_array(world->arena, Assessment, actions),
            .sites = arena_array(world->arena, MusterPlanSites, actions),
            .points = arena_array(world->arena, MusterPlanPoint, MOST_SITES * (size_t)actions),
        };
        world_add_cleanup(world, (GDestroyNotify)muster_planner_free, planning->rounds[i].planner);
    }
}

static bool conditions_hold(const Agent *agent, const Goal *goal, bool needs_formula)
{
    for (uint32_t i = 0; i < goal->condition_count; i++) {
        const MusterPlanCondition *condition = &goal->conditions[i];

        if ((!needs_formula || agent->brain->fact_formulas[condition->fact]) &&
            !muster_plan_condition_holds(condition, agent_read_fact(agent, condition->fact)))
            return false;
    }
    return true;
}

bool goal_is_met(const Agent *agent, const Goal *goal)
{
    return conditions_hold(agent, goal, false);
}

bool goal_is_served(const Agent *agent)
{
    return conditions_hold(agent, &list_items(Goal, agent->brain->goals)[agent->state->goal], true);
}

float goal_get_priority(const Agent *agent, uint32_t goal)
{
    return formula_evaluate_lane(&agent->self, 0,
                                 list_items(Goal, agent->brain->goals)[goal].priority);
}

float goal_get_urgency(const Agent *agent, uint32_t goal)
{
    const MusterFormula *commitment = list_items(Goal, agent->brain->goals)[goal].commitment;
    float priority = goal_get_priority(agent, goal);

    if (!commitment || goal != agent->state->goal || !(agent->state->flags & AGENT_KEEPS_GOAL))
        return priority;

    float share = formula_evaluate_lane(&agent->self, 0, commitment);
    return share > 0 && priority > 0 ? priority * (1 + share) : priority;
}

/* An action that goes on after its goal is met has no plan left to make. */
static bool is_revising(const Agent *agent)
{
    return agent->state->flags & AGENT_REVISES && agent_get_action(agent) &&
           !goal_is_met(agent, &list_items(Goal, agent->brain->goals)[agent->state->goal]);
}

/* What a goal's priority must exceed. */
static float find_threshold(const Agent *agent)
{
    return agent_get_action(agent) && !is_revising(agent)
               ? muster_max(goal_get_urgency(agent, agent->state->goal), 0)
               : 0;
}

/* The goal's priority if it is worth planning for, and otherwise zero. */
static float weigh_goal(const Agent *agent, uint32_t goal, float threshold)
{
    if (goal_is_met(agent, &list_items(Goal, agent->brain->goals)[goal]))
        return 0;

    float priority = goal_get_urgency(agent, goal);
    return priority > threshold ? priority : 0;
}

bool round_is_worthwhile(const Agent *agent)
{
    if (is_revising(agent))
        return true;

    float threshold = find_threshold(agent);

    for (uint32_t goal = 0; goal < agent->brain->goals.count; goal++) {
        if (weigh_goal(agent, goal, threshold) > 0)
            return true;
    }

    activity_be_content(agent->world, agent->found);
    return false;
}

void round_price_actions(const Agent *agent, Round *round)
{
    const GoapBrain *brain = agent->brain;

    for (uint32_t fact = 0; fact < brain->fact_count; fact++)
        round->facts[fact] = agent_read_fact(agent, fact);

    for (uint32_t i = 0; i < brain->actions.count; i++) {
        round->assessments[i] = assess_action(agent, i);
        round->costs[i] = assessment_get_cost(agent, &list_items(Action, brain->actions)[i],
                                              &round->assessments[i]);
    }
    if (brain->has_promises)
        promises_assess(agent, round);
    if (brain->travel_cost)
        sites_find(agent, round);
}

Situation round_get_situation(const Agent *agent, const Round *round)
{
    const GoapBrain *brain = agent->brain;
    Horizon *horizons = agent->columns->horizons;

    return (Situation){brain,
                       round->facts,
                       round->costs,
                       brain->travel_cost && round->travel.cost > 0 ? &round->travel : NULL,
                       round->spare_facts,
                       horizons ? &horizons[(size_t)agent->found.row * brain->goals.count] : NULL};
}

static MusterVec2 find_stop(const Round *round, const Choice *choice, uint32_t step)
{
    if (step >= choice->length || !choice->guide || round->sites[choice->plan[step]].count < 2)
        return muster_vec2(-1, -1);

    MusterPlanPoint stop = muster_planner_get_stop(choice->guide, step);
    return muster_vec2(stop.x, stop.y);
}

static void store_plan(const Agent *agent, const Round *round, const Choice *choice)
{
    AgentState *state = agent->state;
    uint32_t capacity = agent->columns->plan_capacity;

    state->flags |= AGENT_KEEPS_GOAL;
    state->goal = (uint16_t)choice->goal;
    state->cost = (float)choice->cost;
    state->length = (uint16_t)MIN(choice->length, capacity);
    state->step = 0;
    for (uint32_t i = 0; i < capacity; i++)
        agent->plan[i] = i < state->length ? (uint16_t)choice->plan[i] : 0;
    for (uint32_t i = 0; agent->stops && i < capacity; i++)
        agent->stops[i] = find_stop(round, choice, i);
}

static void adopt(const Agent *agent, const Round *round, const Choice *choice)
{
    Assessment first = round->assessments[choice->plan[0]];

    store_plan(agent, round, choice);
    if (agent->stops && agent->stops[0].x >= 0 && assess_step(agent, 0).verdict == VERDICT_OPEN)
        first = assess_step(agent, 0);
    agent_claim(agent, first.target);
    agent_emit(agent, MUSTER_EVENT_PLAN, agent->brain->goals.names[choice->goal],
               agent->state->cost);
}

static void emit_no_plan(uint32_t goal, const void *data)
{
    const Agent *agent = data;

    agent_emit(agent, MUSTER_EVENT_NO_PLAN, agent->brain->goals.names[goal], 0);
}

/* An agent that has no action and finds no new one gives up its goal. */
static void end_commitment(const Agent *agent, bool is_content)
{
    if (agent_get_action(agent))
        return;

    agent->state->flags &= (uint16_t)~AGENT_KEEPS_GOAL;
    brain_finish(agent->self.context, agent->columns->host, agent->found.row, is_content);
}

/* Returns whether the new plan starts with the present action, which then goes on. */
static bool revise(const Agent *agent, const Round *round, const Choice *choice)
{
    if (choice->goal == agent->state->goal && choice->plan[0] == agent->plan[agent->state->step] &&
        agent->state->phase != PHASE_AWAITING) {
        store_plan(agent, round, choice);
        return true;
    }

    agent_note_ending(agent, ENDING_EDITED);
    agent_drop_plan(agent);
    agent->state->flags &= (uint16_t)~AGENT_WANTS_PLAN;
    return false;
}

void round_run(const Agent *agent)
{
    const GoapBrain *brain = agent->brain;
    Round *round = &planning_of(agent->world)->rounds[agent->self.context->worker];
    float threshold = find_threshold(agent);

    for (uint32_t goal = 0; goal < brain->goals.count; goal++)
        round->weights[goal] = weigh_goal(agent, goal, threshold);

    uint32_t most_urgent = find_most_urgent(brain, round->weights);
    Choice choice = {MUSTER_NONE};

    round->is_priced = most_urgent != MUSTER_NONE;
    if (round->is_priced) {
        round_price_actions(agent, round);

        Situation situation = round_get_situation(agent, round);

        choice = situation_choose(&situation, round->planner, round->weights, emit_no_plan, agent);
        agent->state->work = brain->actions.count + choice.work;
    }

    bool goes_on = is_revising(agent) && revise(agent, round, &choice);

    agent->state->flags &= (uint16_t)~AGENT_REVISES;
    if (goes_on)
        return;

    if (choice.goal != MUSTER_NONE) {
        agent_note_ending(agent, ENDING_DISPLACED);
        decision_keep(agent, round, &choice);
        adopt(agent, round, &choice);
        return;
    }

    if (!agent_get_action(agent)) {
        decision_keep(agent, round, &choice);
        if (round->is_priced)
            agent_note_no_plan(agent, most_urgent, round->assessments);
    }
    end_commitment(agent, !round->is_priced);
}
