#include "goap/sandbox.h"

#include <glib/gi18n-lib.h>
#include <math.h>

enum {
    LONGEST_REASON = 512,
};

static float evaluate(const MusterFormula *formula)
{
    static const uint32_t row = 0;
    return formula_evaluate_lane(&(Rows){.count = 1, .rows = &row}, 0, formula);
}

static MusterSandboxAction weigh_action(const MusterSandbox *sandbox, uint32_t index)
{
    const SandboxAction *action = &sandbox->actions[index];
    float cost = evaluate(action->cost);
    MusterSandboxAction weighed = {sandbox->brain->actions.names[index], cost < 0 ? 0 : cost};

    if (action->target_count && !(action->target_count->constant > 0))
        weighed.obstacle = _("it has no target");
    else if (action->when && !formula_is_true(evaluate(action->when)))
        weighed.obstacle = _("its “when” does not hold");
    else if (!isfinite(cost))
        weighed.obstacle = _("its cost is not finite");
    return weighed;
}

float muster_sandbox_sample_cost(MusterSandbox *sandbox, uint32_t action, uint32_t input,
                                 float value)
{
    MusterFormula *node = &((SandboxInput *)sandbox->inputs->pdata[input])->node;
    float assumed = node->constant;

    node->constant = value;
    MusterSandboxAction weighed = weigh_action(sandbox, action);
    node->constant = assumed;

    return weighed.obstacle ? INFINITY : weighed.cost;
}

static void list_inputs(MusterSandbox *sandbox)
{
    MusterSandboxInput *inputs =
        arena_array(sandbox->decision_arena, MusterSandboxInput, sandbox->inputs->len);

    for (guint i = 0; i < sandbox->inputs->len; i++) {
        const SandboxInput *input = sandbox->inputs->pdata[i];
        inputs[i] = input->shown;
        inputs[i].value = input->node.constant;
    }

    sandbox->decision.inputs = inputs;
    sandbox->decision.input_count = sandbox->inputs->len;
}

/* These two also return what they found in the planner's form. */
static const int32_t *evaluate_facts(MusterSandbox *sandbox)
{
    uint32_t count = sandbox->brain->fact_count;
    MusterSandboxFact *facts = arena_array(sandbox->decision_arena, MusterSandboxFact, count);
    int32_t *values = arena_array(sandbox->decision_arena, int32_t, count);

    for (uint32_t i = 0; i < count; i++) {
        const MusterPlanFact *fact = &sandbox->brain->facts[i];
        double value = evaluate(&sandbox->facts[i].node);

        values[i] = fact->is_integer ? (int32_t)fmin(fmax(floor(value), fact->low), fact->high)
                                     : formula_is_true((float)value);
        facts[i] = (MusterSandboxFact){fact->name,
                                       fact->is_integer,
                                       fact->low,
                                       fact->high,
                                       sandbox->facts[i].is_assumed.constant > 0,
                                       values[i]};
    }

    sandbox->decision.facts = facts;
    sandbox->decision.fact_count = count;
    return values;
}

static const float *weigh_actions(MusterSandbox *sandbox)
{
    uint32_t count = sandbox->brain->actions.count;
    MusterSandboxAction *actions = arena_array(sandbox->decision_arena, MusterSandboxAction, count);
    float *costs = arena_array(sandbox->decision_arena, float, count);

    for (uint32_t i = 0; i < count; i++) {
        actions[i] = weigh_action(sandbox, i);
        costs[i] = actions[i].obstacle ? INFINITY : actions[i].cost;
    }

    sandbox->decision.actions = actions;
    sandbox->decision.action_count = count;
    return costs;
}

static const char *explain_failure(MusterSandbox *sandbox, const MusterPlanQuery *query)
{
    const MusterPlanDomain *domain = sandbox->brain->domain;
    MusterPlanReason reason =
        muster_planner_explain(sandbox->planner, domain, query, MUSTER_PLAN_NO_ACTION);
    char text[LONGEST_REASON];

    muster_plan_reason_describe(domain, &reason, text, sizeof text);
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    return arena_strdup(sandbox->decision_arena, valid);
}

/* Plans for one goal, takes it if it is the most urgent so far, and returns its verdict. */
static const char *try_goal(MusterSandbox *sandbox, const MusterPlanQuery *query)
{
    MusterSandboxDecision *decision = &sandbox->decision;
    float priority = decision->goals[query->goal].priority;
    if (!(priority > 0))
        return _("its priority is not positive");

    MusterPlanResult result =
        muster_planner_search(sandbox->planner, sandbox->brain->domain, query);
    if (result.status == MUSTER_PLAN_SATISFIED)
        return _("it is met already");
    if (result.status == MUSTER_PLAN_BUDGET)
        return _("the search budget ran out");
    if (result.status == MUSTER_PLAN_UNSOLVABLE)
        return explain_failure(sandbox, query);

    if (decision->goal == MUSTER_NONE || priority > decision->goals[decision->goal].priority) {
        decision->goal = query->goal;
        decision->plan =
            arena_copy(sandbox->decision_arena, result.plan, result.length * sizeof *result.plan);
        decision->plan_length = result.length;
        decision->cost = result.cost;
    }
    return _("another goal comes first");
}

const MusterSandboxDecision *muster_sandbox_decide(MusterSandbox *sandbox)
{
    const GoapBrain *brain = sandbox->brain;

    g_clear_pointer(&sandbox->decision_arena, arena_free);
    sandbox->decision_arena = arena_new();

    MusterSandboxGoal *goals =
        arena_array(sandbox->decision_arena, MusterSandboxGoal, brain->goals.count);
    sandbox->decision = (MusterSandboxDecision){.archetype = sandbox->archetype->id,
                                                .goals = goals,
                                                .goal_count = brain->goals.count,
                                                .goal = MUSTER_NONE};
    list_inputs(sandbox);

    MusterPlanQuery query = {.state = evaluate_facts(sandbox),
                             .costs = weigh_actions(sandbox),
                             .budget = (uint32_t)brain->search_budget};

    for (query.goal = 0; query.goal < brain->goals.count; query.goal++) {
        MusterSandboxGoal *goal = &goals[query.goal];
        goal->name = brain->goals.names[query.goal];
        goal->priority = evaluate(sandbox->priorities[query.goal]);
        goal->verdict = try_goal(sandbox, &query);
    }

    if (sandbox->decision.goal != MUSTER_NONE)
        goals[sandbox->decision.goal].verdict = _("chosen");
    return &sandbox->decision;
}
