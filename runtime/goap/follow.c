#include "goap/follow.h"
#include "goap/assess.h"
#include "nav/travel.h"
#include "sense/look.h"
#include "steps/timing.h"
#include "world/changes.h"
#include "world/targets.h"

/* A target may stray this share of a sensor's radius beyond it, so that one at the edge is not lost
 * and found by turns. */
#define SENSOR_SLACK 1.25f

/* GoTo aims this much nearer than the range, so that a nudge does not put the target out of it. */
#define RANGE_MARGIN 0.95f

static void leave_out_for(const Agent *agent, float seconds)
{
    uint32_t *ready = agent_ready_tick(agent, agent->plan[agent->state->step]);
    uint32_t until = agent->world->clock->tick + content_ticks(agent->world->content, seconds);

    *ready = MAX(*ready, until);
}

/* It counts from the tick before, on which the action's steps ended. */
static void start_cooldown(const Agent *agent, const Action *action)
{
    uint32_t *ready = agent_ready_tick(agent, agent->plan[agent->state->step]);
    float *carry = &agent->columns->carries[ready - agent->columns->ready_ticks];
    double due =
        timing_add(agent->world, *carry, agent_evaluate(agent, action->cooldown, *agent->target));
    int32_t ticks = timing_round(due);

    *carry = (float)(due - ticks);
    if (ticks > 1)
        *ready = MAX(*ready, agent->world->clock->tick + (uint32_t)ticks - 1);
}

static void fail(const Agent *agent)
{
    leave_out_for(agent, agent->brain->retry_after);
    agent_drop_plan(agent);
}

static void complete(const Agent *agent)
{
    agent->state->step++;

    const Action *next = agent_get_action(agent);
    Assessment assessment =
        next ? assess_action(agent, agent->plan[agent->state->step]) : (Assessment){0};

    if (next && assessment.verdict == VERDICT_OPEN && preconditions_hold(agent, next, false))
        agent_claim(agent, assessment.target);
    else
        agent_drop_plan(agent);
}

static bool has_lost_target(const Agent *agent, const Action *action)
{
    if (!action->target)
        return false;
    if (!target_exists(agent->world, *agent->target))
        return true;
    if (action->target_sensor == MUSTER_NONE)
        return false;

    const Sensor *sensor = &agent->found.table->archetype->sensors[action->target_sensor];
    float radius = formula_evaluate_lane(&agent->self, 0, sensor->radius);

    if (!sensor_condition_holds(&agent->self, sensor, *agent->target))
        return true;
    return sensor->message == MUSTER_NONE &&
           !target_is_reached(agent->world, agent->found, *agent->target, radius * SENSOR_SLACK);
}

static bool is_in_range(const Agent *agent, const Action *action)
{
    return !action->target || !action->range ||
           target_is_reached(agent->world, agent->found, *agent->target,
                             agent_evaluate(agent, action->range, *agent->target));
}

static bool is_finished(const Agent *agent, const Action *action)
{
    if (!(agent->state->flags & AGENT_PERFORMED))
        return false;
    return !action->until || formula_is_true(agent_evaluate(agent, action->until, *agent->target));
}

/* Returns whether a step failed. */
static bool collect_from_runner(const Agent *agent, const Action *action)
{
    Runner *runner = agent->runner;
    bool has_failed = runner->flags & RUNNER_FAILED;

    if (runner->flags & RUNNER_PASSED && !has_failed) {
        agent->state->flags |= AGENT_PERFORMED;
        if (action->cooldown)
            start_cooldown(agent, action);
    }
    if (action->list)
        runner->flags &= (uint8_t) ~(RUNNER_PASSED | RUNNER_FAILED);
    return has_failed;
}

void follow_review(const Agent *agent)
{
    const Action *action = agent_get_action(agent);

    if (!action || agent->runner->flags & RUNNER_COMMITTED)
        return;

    bool is_acting = agent->state->phase == PHASE_ACTION;
    bool has_failed = is_acting && collect_from_runner(agent, action);
    bool is_under_way = is_acting && runner_is_under_way(agent->runner);

    /* Its own earlier steps may be what did away with the target. */
    bool may_lose_target = !is_acting || agent->runner->cursor == 0;

    if (!is_under_way && is_finished(agent, action)) {
        complete(agent);
    } else if ((may_lose_target && has_lost_target(agent, action)) ||
               !preconditions_hold(agent, action,
                                   is_acting || agent->state->flags & AGENT_PERFORMED)) {
        agent_drop_plan(agent);
    } else if (is_acting && !is_under_way && !is_in_range(agent, action)) {
        agent->state->phase = PHASE_GOTO;
        runner_start(agent->runner, 0, 0, 0, false);
    } else if (has_failed) {
        fail(agent);
    }
}

void follow_confirm(const Agent *agent)
{
    const Action *action = agent_get_action(agent);
    Found target = world_find(agent->world, muster_target_get_entity(*agent->target));

    if (!action || action_is_announced(agent, action) ||
        (action->reserves && target_is_reserved(agent->world, *agent->target, agent->entity))) {
        agent_drop_plan(agent);
        return;
    }

    uint32_t number = agent->plan[agent->state->step];

    if (action->reserves && target.table) {
        target.table->reserved_by[target.row] = agent->entity;
        agent->state->flags |= AGENT_RESERVES;
    }
    change_send(agent->self.context, agent->entity, action->announce.message,
                agent->found.table->positions[agent->found.row], action->announce.radius,
                action->announce.seconds);

    agent->state->phase = PHASE_GOTO;
    (*agent->columns->tallies[number])++;
    agent_emit(agent, MUSTER_EVENT_ACTION, agent->brain->actions.names[number], 0);
}

void follow_pursue(const Agent *agent)
{
    const Action *action = agent_get_action(agent);

    if (!action) {
        if (agent->runner->list != agent->brain->idle_list)
            runner_start(agent->runner, agent->brain->idle_list, 0, 0, true);
        return;
    }
    if (agent->state->phase != PHASE_GOTO)
        return;

    if (is_in_range(agent, action)) {
        agent->state->phase = PHASE_ACTION;
        runner_start(agent->runner, action->list, 0, 0, true);
        return;
    }

    float range = agent_evaluate(agent, action->range, *agent->target) * RANGE_MARGIN;
    if (agent->found.table->archetype->body.kind != BODY_MOBILE ||
        travel_order(&agent->self, 0, *agent->target, range, 1) == MUSTER_TRAVEL_UNREACHABLE)
        fail(agent);
}
