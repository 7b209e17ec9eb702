#include "brains/goap/sandbox.h"
#include "brains/goap/verdicts.h"

#include <glib/gi18n-lib.h>
#include <math.h>

/* The copied formulas read nothing of an entity. */
static const Rows nobody = {.count = 1, .rows = &(const uint32_t){0}};

static float evaluate(const MusterFormula *formula)
{
    return formula_evaluate_lane(&nobody, 0, formula);
}

static Arena *get_arena(const MusterSandbox *sandbox)
{
    return node_get_arena(sandbox->explanation);
}

static bool lacks_target(const SandboxAction *action)
{
    return action->target_count && !(action->target_count->constant > 0);
}

static const char *find_obstacle(const MusterSandbox *sandbox, uint32_t index)
{
    const Action *own = &list_items(Action, sandbox->brain->actions)[index];
    const SandboxAction *action = &sandbox->actions[index];

    if (lacks_target(action) && own->maker_count == 0)
        return _("it has no target");
    if (action->when && !(lacks_target(action) && own->when_needs_target) &&
        !formula_is_true(evaluate(action->when)))
        return _("its “when” does not hold");
    return NULL;
}

static MusterSandboxAction weigh_action(const MusterSandbox *sandbox, uint32_t index)
{
    const Action *own = &list_items(Action, sandbox->brain->actions)[index];
    float cost = evaluate(sandbox->actions[index].cost);

    return (MusterSandboxAction){sandbox->brain->actions.names[index], cost < 0 ? 0 : cost,
                                 find_obstacle(sandbox, index) || !isfinite(cost), own->makers,
                                 own->maker_count};
}

float muster_sandbox_sample_cost(MusterSandbox *sandbox, uint32_t action, uint32_t input,
                                 float value)
{
    MusterFormula *node = &((SandboxInput *)sandbox->inputs->pdata[input])->node;
    float assumed = node->constant;

    node->constant = value;
    MusterSandboxAction weighed = weigh_action(sandbox, action);
    node->constant = assumed;

    return weighed.is_left_out ? INFINITY : weighed.cost;
}

static void list_inputs(MusterSandbox *sandbox)
{
    MusterSandboxInput *inputs =
        arena_array(get_arena(sandbox), MusterSandboxInput, sandbox->inputs->len);

    for (guint i = 0; i < sandbox->inputs->len; i++) {
        const SandboxInput *input = sandbox->inputs->pdata[i];
        inputs[i] = input->shown;
        inputs[i].value = input->node.constant;
    }

    sandbox->decision.inputs = inputs;
    sandbox->decision.input_count = sandbox->inputs->len;
}

/* These also return what they found in the planner's form. */
static const int32_t *evaluate_facts(MusterSandbox *sandbox)
{
    uint32_t count = sandbox->brain->fact_count;
    MusterSandboxFact *facts = arena_array(get_arena(sandbox), MusterSandboxFact, count);
    int32_t *values = arena_array(get_arena(sandbox), int32_t, count);

    for (uint32_t i = 0; i < count; i++) {
        const MusterPlanFact *fact = &sandbox->brain->facts[i];

        values[i] = fact_from_number(fact, evaluate(&sandbox->facts[i].node));
        facts[i] = (MusterSandboxFact){fact->name,
                                       fact->is_integer,
                                       fact->low,
                                       fact->high,
                                       sandbox->facts[i].is_assumed.constant > 0,
                                       values[i]};
    }

    sandbox->decision.facts = facts;
    sandbox->decision.fact_count = sandbox->brain->named_fact_count;
    for (uint32_t i = 0; i < sandbox->brain->actions.count; i++) {
        const Action *action = &list_items(Action, sandbox->brain->actions)[i];

        if (action->maker_count > 0)
            values[action->promise] = !lacks_target(&sandbox->actions[i]);
    }
    return values;
}

static const float *weigh_actions(MusterSandbox *sandbox, ActionAccount *accounts)
{
    uint32_t count = sandbox->brain->actions.count;
    MusterSandboxAction *actions = arena_array(get_arena(sandbox), MusterSandboxAction, count);
    float *costs = arena_array(get_arena(sandbox), float, count);

    for (uint32_t i = 0; i < count; i++) {
        const SandboxAction *action = &sandbox->actions[i];

        actions[i] = weigh_action(sandbox, i);
        accounts[i] = (ActionAccount){action->cost, .obstacle = find_obstacle(sandbox, i),
                                      .is_promised = lacks_target(action)};
        costs[i] = actions[i].is_left_out ? INFINITY : evaluate(action->cost);
    }

    sandbox->decision.actions = actions;
    sandbox->decision.action_count = count;
    return costs;
}

static float *weigh_goals(MusterSandbox *sandbox, const int32_t *facts, GoalAccount *accounts)
{
    MusterList listed = sandbox->brain->goals;
    MusterSandboxGoal *goals = arena_array(get_arena(sandbox), MusterSandboxGoal, listed.count);
    float *weights = arena_array(get_arena(sandbox), float, listed.count);

    for (uint32_t i = 0; i < listed.count; i++) {
        float priority = evaluate(sandbox->priorities[i]);

        goals[i] = (MusterSandboxGoal){listed.names[i], priority};
        accounts[i] = (GoalAccount){sandbox->priorities[i], priority, priority};
        if (priority > 0 && !goal_is_met_by(&list_items(Goal, listed)[i], facts))
            weights[i] = priority;
    }

    sandbox->decision.goals = goals;
    sandbox->decision.goal_count = listed.count;
    return weights;
}

static MusterPlanPoint evaluate_site(const MusterFormula *const *site)
{
    return (MusterPlanPoint){evaluate(site[0]), evaluate(site[1])};
}

/* A target that is still to be made is where its first maker acts. */
static const MusterPlanTravel *evaluate_travel(const MusterSandbox *sandbox)
{
    uint32_t count = sandbox->brain->actions.count;
    float cost = evaluate(sandbox->travel_cost);

    if (!(cost > 0 && cost < INFINITY))
        return NULL;

    MusterPlanPoint *points = arena_array(get_arena(sandbox), MusterPlanPoint, count);
    MusterPlanSites *sites = arena_array(get_arena(sandbox), MusterPlanSites, count);
    MusterPlanTravel travel = {evaluate_site(sandbox->start), cost, sites};

    for (uint32_t i = 0; i < count; i++) {
        const SandboxAction *action = &sandbox->actions[i];
        const SandboxAction *host =
            lacks_target(action) && sandbox->decision.actions[i].maker_count > 0
                ? &sandbox->actions[sandbox->decision.actions[i].makers[0]]
                : action;

        points[i] = host->site[0] ? evaluate_site(host->site) : travel.start;
        sites[i] = (MusterPlanSites){&points[i], action->site[0] != NULL};
    }
    return arena_copy(get_arena(sandbox), &travel, sizeof travel);
}

/* A fact that is assumed does not follow its formula. */
static const MusterFormula *const *list_fact_formulas(const MusterSandbox *sandbox)
{
    uint32_t count = sandbox->brain->fact_count;
    const MusterFormula **formulas = arena_array(get_arena(sandbox), const MusterFormula *, count);

    for (uint32_t i = 0; i < count; i++)
        formulas[i] = sandbox->decision.facts[i].is_assumed ? NULL : &sandbox->facts[i].node;
    return formulas;
}

const MusterSandboxDecision *muster_sandbox_decide(MusterSandbox *sandbox)
{
    const GoapBrain *brain = sandbox->brain;
    MusterSandboxDecision *decision = &sandbox->decision;
    g_autofree GoalAccount *goals = g_new(GoalAccount, brain->goals.count);
    g_autofree ActionAccount *actions = g_new(ActionAccount, brain->actions.count);

    node_unref(sandbox->explanation);
    sandbox->explanation = node_new_root(NULL);
    *decision =
        (MusterSandboxDecision){sandbox->archetype->id, .explanation = sandbox->explanation};
    list_inputs(sandbox);

    Situation situation = {brain, evaluate_facts(sandbox), weigh_actions(sandbox, actions)};

    situation.travel = evaluate_travel(sandbox);
    situation.spare_facts = arena_array(get_arena(sandbox), int32_t, brain->fact_count);
    sandbox->situation = situation;

    float *weights = weigh_goals(sandbox, situation.facts, goals);
    Choice choice = situation_choose(&situation, sandbox->planner, weights, NULL, NULL);

    account_explain(&(Account){situation, choice, weights, goals, actions,
                               list_fact_formulas(sandbox), nobody, sandbox->linked},
                    sandbox->explanation);
    sandbox->ambition = choice.ambition;
    decision->goal = choice.goal;
    decision->plan = choice.plan;
    decision->plan_length = choice.length;
    decision->cost = choice.cost;
    return decision;
}
