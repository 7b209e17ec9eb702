#include "goap/assess.h"
#include "sense/look.h"
#include "world/targets.h"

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

static bool is_available(const Agent *agent, const Action *action, MusterTarget target)
{
    return target_exists(agent->world, target) &&
           !(action->reserves && target_is_reserved(agent->world, target, agent->entity));
}

static MusterTarget pick_member(const Agent *agent, const Action *action)
{
    const Sensor *sensor = &agent->found.table->archetype->sensors[action->target_sensor];
    MusterTarget best = muster_target_none();
    float least = INFINITY;
    Reading reading;

    sensor_read(&agent->self, 0, action->target_sensor, &reading);
    for (uint32_t i = 0; i < reading_kept(&reading, sensor); i++) {
        if (!is_available(agent, action, reading.members[i]))
            continue;

        float score = agent_evaluate(agent, action->pick, reading.members[i]);
        if (score < least) {
            least = score;
            best = reading.members[i];
        }
    }
    return best;
}

static MusterTarget pick_target(const Agent *agent, const Action *action)
{
    MusterTarget target;

    if (action->target_sensor != MUSTER_NONE)
        return pick_member(agent, action);

    formula_resolve(&agent->self, action->target, &target);
    return is_available(agent, action, target) ? target : muster_target_none();
}

Assessment assess_action(const Agent *agent, uint32_t number)
{
    const Action *action = &list_items(Action, agent->brain->actions)[number];

    if (*agent_ready_tick(agent, number) > agent->world->clock->tick)
        return (Assessment){VERDICT_RESTING};
    if (action_is_announced(agent, action))
        return (Assessment){VERDICT_ANNOUNCED};

    MusterTarget target = pick_target(agent, action);

    if (action->target && target.kind == MUSTER_TARGET_NONE)
        return (Assessment){VERDICT_NO_TARGET};
    if (action->when && !formula_is_true(agent_evaluate(agent, action->when, target)))
        return (Assessment){VERDICT_NOT_NOW, target};
    return (Assessment){VERDICT_OPEN, target};
}

bool preconditions_hold(const Agent *agent, const Action *action, bool is_under_way)
{
    for (uint32_t i = 0; i < action->pre.count; i++) {
        const MusterPlanCondition *condition = &action->conditions[i];

        /* A fact without a formula is what the plan's earlier actions have made it. */
        if (!agent->brain->fact_formulas[condition->fact] || (is_under_way && action->changes[i]))
            continue;
        if (!muster_plan_condition_holds(condition, agent_read_fact(agent, condition->fact)))
            return false;
    }
    return true;
}
