#include "brains/goap/assess.h"
#include "brains/goap/recipe.h"
#include "brains/goap/targeting.h"
#include "sense/look.h"

bool action_is_announced(const Agent *agent, const Action *action)
{
    const Store *messages = agent->world->messages;

    for (size_t i = 0; action->announce.message != MUSTER_NONE && i < messages->count; i++) {
        const Message *message = &store_items(Message, messages)[i];

        if (message->kind == action->announce.message &&
            message_reaches(agent->world, message, agent->found, MUSTER_RELATION_ALLY))
            return true;
    }
    return false;
}

static Assessment assess(const Agent *agent, uint32_t number, uint32_t step)
{
    const Action *action = &list_items(Action, agent->brain->actions)[number];

    if (*agent_ready_tick(agent, number) > agent->world->clock->tick)
        return (Assessment){VERDICT_RESTING, .ready_tick = *agent_ready_tick(agent, number)};
    if (action_is_announced(agent, action))
        return (Assessment){VERDICT_ANNOUNCED};

    Pick pick = target_pick(agent, action, step);
    MusterTarget target = pick.target;

    if (pick.retry_tick)
        return (Assessment){VERDICT_TARGETS_FAILED, .ready_tick = pick.retry_tick};
    if (action->target && target.kind == MUSTER_TARGET_NONE)
        return (Assessment){VERDICT_NO_TARGET};
    if (action->when && !formula_is_true(agent_evaluate(agent, action->when, target)))
        return (Assessment){VERDICT_NOT_NOW, target};
    return (Assessment){VERDICT_OPEN, target};
}

Assessment assess_action(const Agent *agent, uint32_t number)
{
    return assess(agent, number, MUSTER_NONE);
}

Assessment assess_step(const Agent *agent, uint32_t step)
{
    return assess(agent, agent->plan[step], step);
}

float assessment_get_cost(const Agent *agent, const Action *action, const Assessment *assessment)
{
    return assessment->verdict == VERDICT_OPEN || assessment->verdict == VERDICT_PROMISED
               ? agent_evaluate(agent, action->cost, assessment->target)
               : INFINITY;
}

uint32_t find_unmet_precondition(const Agent *agent, const Action *action, bool is_under_way)
{
    for (uint32_t i = 0; i < action->condition_count; i++) {
        const MusterPlanCondition *condition = &action->conditions[i];

        /* A fact without a formula is what the plan's earlier actions have made it. */
        if (!agent->brain->fact_formulas[condition->fact] ||
            (is_under_way && (i < action->pre.count
                                  ? action->affects[i]
                                  : action->recipe_count > 0 && !recipe_is_to_come(agent, action))))
            continue;
        if (!muster_plan_condition_holds(condition, agent_read_fact(agent, condition->fact)))
            return condition->fact;
    }
    return MUSTER_NONE;
}
