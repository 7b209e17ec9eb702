#include "brains/goap/decision.h"
#include "brains/goap/promises.h"
#include "brains/goap/remarks.h"
#include "brains/goap/verdicts.h"
#include "inspect/watch.h"

#include <glib/gi18n-lib.h>

static const char *describe_obstacle(const Agent *agent, const Action *action,
                                     const Assessment *assessment, Arena *arena)
{
    float wait =
        (float)(assessment->ready_tick - agent->world->clock->tick) * agent->world->tick_seconds;

    switch (assessment->verdict) {
    case VERDICT_OPEN:
    case VERDICT_PROMISED:
        return NULL;
    case VERDICT_NOT_MADE:
        return arena_printf(arena,
                            _("the target that was to be made for it did not appear, so no plan "
                              "counts on that for %.1f s more"),
                            wait);
    case VERDICT_RESTING:
        return arena_printf(arena, _("it is left out for %.1f s more, after a use or a failure"),
                            wait);
    case VERDICT_TARGETS_FAILED:
        return arena_printf(arena, _("it has failed at every target, and tries again in %.1f s"),
                            wait);
    case VERDICT_ANNOUNCED:
        return _("an ally has just announced it");
    case VERDICT_NO_TARGET:
        return arena_printf(arena, _("its target, %.*s, has nothing"), (int)action->target->length,
                            action->target->text);
    default:
        return arena_printf(arena, _("%.*s does not hold"), (int)action->when->length,
                            action->when->text);
    }
}

void decision_keep(const Agent *agent, Round *round, const Choice *choice)
{
    Watch *watch = watch_of(agent->self.context, agent->entity);

    if (!watch)
        return;

    const GoapBrain *brain = agent->brain;
    MusterNode *node = watch_add_decision(watch, agent->world, agent->columns->host);
    g_autoptr(Arena) arena = arena_new();
    GoalAccount *goals = arena_array(arena, GoalAccount, brain->goals.count);
    ActionAccount *actions = arena_array(arena, ActionAccount, brain->actions.count);
    const char *cause = remark_on_cause(agent, arena);
    MusterContext looking = *agent->self.context;
    Agent observed = *agent;

    looking.is_read_only = true;
    observed.self.context = &looking;

    /* A round in which no goal was worth a search has priced nothing. */
    if (!round->is_priced)
        round_price_actions(&observed, round);

    for (uint32_t i = 0; i < brain->goals.count; i++)
        goals[i] = (GoalAccount){list_items(Goal, brain->goals)[i].priority,
                                 goal_get_priority(&observed, i), goal_get_urgency(&observed, i)};
    for (uint32_t i = 0; i < brain->actions.count; i++) {
        const Action *action = &list_items(Action, brain->actions)[i];

        const Assessment *assessment = &round->assessments[i];

        actions[i] = (ActionAccount){
            action->cost, assessment->target, describe_obstacle(agent, action, assessment, arena),
            assessment->verdict == VERDICT_PROMISED,
            action->queues ? target_count_ahead(agent->world, assessment->target, agent->entity)
                           : 0};
    }

    /* Explaining searches again, which must teach the agent nothing. */
    Situation situation = round_get_situation(agent, round);

    if (situation.horizons)
        situation.horizons =
            arena_copy(arena, situation.horizons, brain->goals.count * sizeof(Horizon));

    if (cause)
        node_add_remark(node, _("Before this, %s."), cause);
    account_explain(&(Account){situation, *choice, round->weights, goals, actions,
                               brain->fact_formulas, observed.self, agent->columns->host->brain},
                    node);
}

static const char *describe_step(const Agent *agent, uint32_t step, MusterNode *node)
{
    const Errand *errand = agent_errand(agent);
    uint32_t now = agent->state->step;
    bool is_awaited =
        errand && errand->awaited.kind != MUSTER_TARGET_NONE && errand->action == agent->plan[step];

    for (uint32_t i = now; is_awaited && i < step; i++)
        is_awaited = agent->plan[i] != errand->action;

    if (step >= now && is_awaited)
        return node_printf(node,
                           step == now ? _("it waits its turn at %s")
                                       : _("it keeps its place in the queue for %s"),
                           node_name_target(node, errand->awaited));
    if (step == now)
        return agent->state->phase == PHASE_GOTO ? _("it is on its way to its target") : NULL;
    if (step > now && promise_is_due(agent, step) &&
        assess_step(agent, step).verdict == VERDICT_NO_TARGET)
        return _("its target is still to be made");
    return NULL;
}

static void add_plan(const Agent *agent, MusterNode *node)
{
    const AgentState *state = agent->state;
    const Activity *activities = agent->columns->host->brain->activities;
    const char *heading =
        node_printf(node, _("Plan for %s"), agent->brain->goals.names[state->goal]);
    MusterNode *group = node_add_group(node, heading, NULL);

    for (uint32_t i = 0; i < state->length && agent->plan[i] < agent->brain->actions.count; i++) {
        const Activity *action = &activities[agent->plan[i]];
        MusterNodeInfo info = {action->name, action->path,
                               i < state->step ? MUSTER_STATUS_SUCCEEDED : MUSTER_STATUS_TO_COME};

        if (i == state->step)
            info.status = MUSTER_STATUS_RUNNING;
        info.reason = describe_step(agent, i, group);
        node_add(group, &info);
    }
}

static void add_goals(const Agent *agent, const int32_t *facts, MusterNode *node)
{
    const GoapBrain *brain = agent->brain;
    MusterNode *group = brain->goals.count ? node_add_group(node, _("Goals"), _("priority")) : NULL;

    for (uint32_t i = 0; i < brain->goals.count; i++) {
        const Activity *activity =
            &agent->columns->host->brain->activities[goal_activity(brain, i)];
        const Goal *goal = &list_items(Goal, brain->goals)[i];
        bool is_pursued = agent_get_action(agent) && i == agent->state->goal;
        MusterNodeInfo info = {activity->name,
                               activity->path,
                               is_pursued ? MUSTER_STATUS_RUNNING : MUSTER_STATUS_NONE,
                               goal_is_met_by(goal, facts) ? _("it is met already") : NULL,
                               MUSTER_MEASURE_AMOUNT,
                               goal_get_urgency(agent, i)};

        node_add_terms(node_add(group, &info), &agent->self, goal->priority);
    }
}

void goap_explain(const MusterAgents *agents, const void *settings, MusterNode *node)
{
    Agent agent = agent_of(agents, 0);
    g_autofree int32_t *facts = g_new(int32_t, agent.brain->fact_count);

    for (uint32_t i = 0; i < agent.brain->fact_count; i++)
        facts[i] = agent_read_fact(&agent, i);

    if (agent_get_action(&agent)) {
        add_plan(&agent, node);
        remarks_on_action(&agent, node);
    } else if (!agent.state->has_begun || agent.state->flags & AGENT_WANTS_PLAN) {
        node_add_remark(node, "%s", _("It has no plan, and is about to make one."));
    } else {
        node_add_remark(node, "%s", _("It has no plan."));
    }
    add_goals(&agent, facts, node);
    explain_facts(node, agent.columns->host->brain, facts, &agent.self, agent.brain->fact_formulas);
}
