/* Reviews an agent's present action after each tick. */
#include "brains/goap/follow.h"
#include "brains/goap/assess.h"
#include "brains/goap/doings.h"
#include "brains/goap/outcome.h"
#include "brains/goap/queueing.h"
#include "brains/goap/recipe.h"
#include "brains/goap/round.h"
#include "brains/goap/targeting.h"
#include "formula/compile.h"
#include "inspect/activity.h"
#include "nav/travel.h"
#include "steps/timing.h"
#include "world/reservations.h"
#include "world/sight.h"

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

static bool is_finished(const Agent *agent, const Action *action)
{
    if (!(agent->state->flags & AGENT_PERFORMED))
        return false;
    return !action->until || formula_is_true(agent_evaluate(agent, action->until, *agent->target));
}

/* What ends a precondition may be the very thing that the action was waiting for. */
static bool has_outlived_its_need(const Agent *agent, const Action *action)
{
    bool owes_recipe = action->recipe_count > 0 && !(agent->state->flags & AGENT_PERFORMED) &&
                       recipe_is_to_come(agent, action);

    return action->until && follow_is_under_way(agent) && !owes_recipe &&
           formula_is_true(agent_evaluate(agent, action->until, *agent->target));
}

/* Returns whether a step failed. */
static bool collect_from_runner(const Agent *agent, const Action *action)
{
    Runner *runner = agent->runner;
    bool has_failed = runner->flags & RUNNER_FAILED;

    if (runner->flags & RUNNER_PASSED && !has_failed) {
        agent->state->flags |= AGENT_PERFORMED;
        agent->effort->failures = 0;
        activity_bear_fruit(agent->world, agent->found);
        if (action->cooldown)
            start_cooldown(agent, action);
    }
    if (action->list)
        runner->flags &= (uint8_t) ~(RUNNER_PASSED | RUNNER_FAILED);
    return has_failed;
}

float follow_time_left(const Agent *agent, const Action *action)
{
    float timeout = action->timeout ? agent_evaluate(agent, action->timeout, *agent->target) : 0;
    uint32_t ticks = content_ticks(agent->world->content, timeout);
    uint32_t spent = agent->world->clock->tick - agent->effort->began;

    return ticks > 0 && agent->state->phase != PHASE_QUEUED
               ? ((float)ticks - (float)spent) * agent->world->tick_seconds
               : INFINITY;
}

bool follow_is_walled_off(const Agent *agent, const Action *action)
{
    return action->walls && action->range &&
           target_is_walled_off(agent->world, agent->found, *agent->target, action->walls);
}

/* Whether its next steps would act on a target that it cannot see. A walk goes on. */
static bool would_act_blindly(const Agent *agent, const Action *action)
{
    const Runner *runner = agent->runner;

    if (!(agent->state->flags & AGENT_TARGET_HIDDEN) || runner->wakes > agent->world->clock->tick)
        return false;
    if (!runner_is_under_way(runner))
        return true;
    if (runner->cursor >= action->blows_end)
        return false;

    const MusterExecutorInfo *executor =
        list_items(Step, action->steps)[runner->cursor].executor.kind;
    return !(runner->flags & RUNNER_BEGUN && executor->flags & MUSTER_EXECUTOR_MOVES);
}

static bool must_approach_again(const Agent *agent, const Action *action, bool has_failed)
{
    if (runner_is_under_way(agent->runner))
        return would_act_blindly(agent, action);
    return !target_is_in_range(agent, action) ||
           (has_failed && follow_is_walled_off(agent, action)) ||
           (!has_failed && would_act_blindly(agent, action));
}

/* It does so before a pass through the steps has come to anything. The timeout runs on. */
static void pick_again(const Agent *agent, const Action *action)
{
    Effort *effort = agent->effort;
    uint32_t period = content_ticks(agent->world->content, action->repick_every);

    if (agent->world->clock->tick - effort->picked < period || agent->runner->cursor > 0)
        return;

    MusterTarget best = target_pick(agent, action, agent->state->step).target;
    uint32_t began = effort->began;

    effort->picked = agent->world->clock->tick;
    if (best.kind == MUSTER_TARGET_NONE || muster_target_equal(best, *agent->target) ||
        (action->when && !formula_is_true(agent_evaluate(agent, action->when, best))))
        return;

    agent_note_ending(agent, ENDING_REPICKED);
    agent_claim(agent, best);
    effort->began = began;
}

/* While it queues, it looks out for a free target and for something else to do. A line that is
 * only shorter is no reason to lose its place. */
static void use_the_wait(const Agent *agent, const Action *action)
{
    uint32_t period = content_ticks(agent->world->content, agent->brain->think_every);

    if (!world_is_turn(agent->world, agent->entity, period) ||
        !target_is_reserved(agent->world, *agent->target, agent->entity))
        return;

    Assessment best = assess_step(agent, agent->state->step);

    if (best.verdict == VERDICT_OPEN && !formula_is_random(action->target) &&
        !target_is_reserved(agent->world, best.target, agent->entity)) {
        agent_note_ending(agent, ENDING_PUT_OFF);
        agent_claim(agent, best.target);
    } else {
        queueing_take_other_step(agent, true);
    }
}

/* Such a walk may lead away from the target, which must not end the action. */
static bool is_blow_going_round(const Agent *agent)
{
    const Step *step = runner_get_step(agent->found.table->archetype, agent->runner);
    Rows aimed = agent->self;
    MusterTarget target = *agent->target;

    if (!step || !step->goes_round)
        return false;

    aimed.targets = agent->target;
    if (step->target)
        formula_resolve(&aimed, step->target, &target);
    return travel_goes_round(agent->found, target);
}

/* Why the action cannot go on, or ENDING_NONE. */
static Ending find_obstacle(const Agent *agent, const Action *action)
{
    bool is_acting = agent->state->phase == PHASE_ACTION;

    target_watch(agent, action, is_acting && agent->runner->wakes <= agent->world->clock->tick);

    Ending fault = target_find_fault(agent, action);

    if (fault == ENDING_NONE && !preconditions_hold(agent, action, follow_is_under_way(agent)) &&
        !is_blow_going_round(agent))
        return ENDING_PRECONDITION;
    return fault;
}

void follow_review(const Agent *agent)
{
    const Action *action = agent_get_action(agent);

    if (!action || agent->runner->flags & RUNNER_COMMITTED)
        return;

    const Goal *goal = &list_items(Goal, agent->brain->goals)[agent->state->goal];
    bool is_acting = agent->state->phase == PHASE_ACTION;
    bool has_failed = is_acting && collect_from_runner(agent, action);

    if (goal->stops_when_met && goal_is_met(agent, goal)) {
        target_note_success(agent);
        outcome_give_up(agent, ENDING_GOAL_MET);
        return;
    }
    if (agent->state->phase == PHASE_AWAITING ||
        (!(is_acting && runner_is_under_way(agent->runner)) && is_finished(agent, action))) {
        outcome_complete(agent);
        return;
    }

    Ending obstacle = find_obstacle(agent, action);

    if (agent->state->flags & AGENT_LACKS) {
        outcome_leave_out(agent, agent->brain->retry_after);
        outcome_give_up(agent, ENDING_LACKING);
    } else if (obstacle == ENDING_PRECONDITION && has_outlived_its_need(agent, action)) {
        outcome_complete(agent);
    } else if (obstacle != ENDING_NONE) {
        outcome_lose_target(agent, action, obstacle);
    } else if (agent->state->phase == PHASE_QUEUED) {
        use_the_wait(agent, action);
    } else if (action->timeout && follow_time_left(agent, action) <= 0) {
        outcome_fail(agent, action, ENDING_TIMED_OUT);
    } else if (is_acting && must_approach_again(agent, action, has_failed)) {
        agent->state->phase = PHASE_GOTO;
        runner_start(agent->runner, 0, 0, 0, false);
    } else if (has_failed) {
        outcome_fail(agent, action, ENDING_STEP_FAILED);
    } else if (action->repicks) {
        pick_again(agent, action);
    }
}
