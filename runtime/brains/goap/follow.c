#include "brains/goap/follow.h"
#include "brains/doing.h"
#include "brains/goap/assess.h"
#include "brains/goap/doings.h"
#include "brains/goap/promises.h"
#include "brains/goap/queueing.h"
#include "brains/goap/recipe.h"
#include "brains/goap/remarks.h"
#include "brains/goap/round.h"
#include "brains/goap/targeting.h"
#include "brains/nesting.h"
#include "formula/compile.h"
#include "inspect/activity.h"
#include "nav/travel.h"
#include "sense/queries.h"
#include "steps/timing.h"
#include "world/changes.h"
#include "world/reservations.h"
#include "world/sight.h"

/* GoTo aims this much nearer than the range, so that a nudge does not put the target out of it. */
#define RANGE_MARGIN 0.95f

/* In tiles: how far beyond its range the first in a line waits, and each one further. */
#define QUEUE_GAP 1.5f
#define QUEUE_SPACING 0.5f

/* After this many failures in a row, the fault may well be the action's and not the targets'. */
enum {
    FAILURES_BEFORE_REST = 3
};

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

static void give_up(const Agent *agent, Ending ending)
{
    agent_note_ending(agent, ending);
    agent_drop_plan(agent);
}

static void fail(const Agent *agent, const Action *action, Ending ending)
{
    bool blames_target = setbacks_blame(action->target, *agent->target);

    if (blames_target)
        target_note_failure(agent, ending);
    if (!blames_target || ++agent->effort->failures >= FAILURES_BEFORE_REST) {
        agent->effort->failures = 0;
        leave_out_for(agent, agent->brain->retry_after);
    }
    give_up(agent, ending);
}

/* Unless it has come to name something else than the agent's target. */
static void clear_var(const Agent *agent, uint32_t index)
{
    const Table *table = agent->found.table;
    uint32_t var = names_find(&agent->world->content->names[MUSTER_REFERS_VAR],
                              table->archetype->vars[index].name);

    if (muster_target_equal(table->vars[index][agent->found.row], *agent->target))
        change_set_var(agent->self.context, agent->entity, var, muster_target_none());
}

/* A sensor stops offering a target that has changed sides, but a var would go on naming it. */
static void lose_target(const Agent *agent, const Action *action, Ending ending)
{
    if (ending == ENDING_TARGET_TURNED && action->target_sensor == MUSTER_NONE) {
        target_note_failure(agent, ending);
        if (action->target->operation == OP_VAR && action->blows_end > 0)
            clear_var(agent, action->target->index);
    }
    give_up(agent, ending);
}

/* A target that the plan has just made may take a while to appear, or to be sensed. */
static bool must_await(const Agent *agent, const Assessment *next)
{
    return next->verdict == VERDICT_NO_TARGET && promise_is_due(agent, agent->state->step + 1u);
}

static void complete(const Agent *agent)
{
    const Action *next = agent_get_step(agent, agent->state->step + 1u);
    bool has_awaited = agent->state->phase == PHASE_AWAITING;

    if (!has_awaited)
        target_note_success(agent);

    Assessment assessment = next ? assess_step(agent, agent->state->step + 1u) : (Assessment){0};
    bool lacks_target = next && must_await(agent, &assessment);

    if (lacks_target && !has_awaited)
        agent_await(agent);
    if (lacks_target && follow_patience_left(agent) > 0)
        return;

    agent_note_ending(agent, ENDING_COMPLETED);
    agent->state->step++;
    if (next && assessment.verdict == VERDICT_OPEN && preconditions_hold(agent, next, false)) {
        if (next->maker_count > 0)
            promise_note_kept(agent, agent->plan[agent->state->step]);
        agent_claim(agent, assessment.target);
        return;
    }

    if (lacks_target) {
        agent_note_ending(agent, ENDING_NOT_MADE);
        promise_note_broken(agent, agent->plan[agent->state->step]);
    } else if (next) {
        agent_note_ending(agent, ENDING_NOT_OPEN);
    } else if (goal_is_served(agent)) {
        agent->state->flags &= (uint16_t)~AGENT_KEEPS_GOAL;
        brain_finish(agent->self.context, agent->columns->host, agent->found.row, true);
    }
    agent_drop_plan(agent);
}

float follow_patience_left(const Agent *agent)
{
    return agent->brain->wait_for_target -
           (float)(agent->world->clock->tick - agent->effort->began) * agent->world->tick_seconds;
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

static bool is_walled_off(const Agent *agent, const Action *action)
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
    return !target_is_in_range(agent, action) || (has_failed && is_walled_off(agent, action)) ||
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
        give_up(agent, ENDING_GOAL_MET);
        return;
    }
    if (agent->state->phase == PHASE_AWAITING ||
        (!(is_acting && runner_is_under_way(agent->runner)) && is_finished(agent, action))) {
        complete(agent);
        return;
    }

    Ending obstacle = find_obstacle(agent, action);

    if (agent->state->flags & AGENT_LACKS) {
        leave_out_for(agent, agent->brain->retry_after);
        give_up(agent, ENDING_LACKING);
    } else if (obstacle == ENDING_PRECONDITION && has_outlived_its_need(agent, action)) {
        complete(agent);
    } else if (obstacle != ENDING_NONE) {
        lose_target(agent, action, obstacle);
    } else if (agent->state->phase == PHASE_QUEUED) {
        use_the_wait(agent, action);
    } else if (action->timeout && follow_time_left(agent, action) <= 0) {
        fail(agent, action, ENDING_TIMED_OUT);
    } else if (is_acting && must_approach_again(agent, action, has_failed)) {
        agent->state->phase = PHASE_GOTO;
        runner_start(agent->runner, 0, 0, 0, false);
    } else if (has_failed) {
        fail(agent, action, ENDING_STEP_FAILED);
    } else if (action->repicks) {
        pick_again(agent, action);
    }
}

static bool is_forestalled(const Agent *agent, const Action *action)
{
    if (action_is_announced(agent, action))
        return true;
    if (!action->reserves)
        return false;
    return !query_claim(agent->world, agent->found, action->target, *agent->target) ||
           (!action->queues && target_is_reserved(agent->world, *agent->target, agent->entity));
}

/* Returns whether it has all that its recipe will take from the team. Otherwise it gives up. */
static bool keeps_ingredients(const Agent *agent, const Action *action)
{
    if (!action->takes_from_team || agent->state->flags & AGENT_EARMARKS ||
        !recipe_is_to_come(agent, action) || recipe_earmark(agent, action))
        return true;

    give_up(agent, ENDING_LACKING);
    return false;
}

static void start_action(const Agent *agent)
{
    const Action *action = agent_get_action(agent);

    if (!action || is_forestalled(agent, action)) {
        give_up(agent, ENDING_FORESTALLED);
        return;
    }

    uint32_t number = agent->plan[agent->state->step];
    bool must_wait = action->queues && !queueing_join(agent);

    if (must_wait) {
        agent->state->phase = PHASE_QUEUED;
        if (queueing_take_other_step(agent, false)) {
            start_action(agent);
            return;
        }
    } else if (action->reserves) {
        ticket_take(agent->world, agent_get_ticket(agent, *agent->target), false);
        agent->state->flags |= AGENT_RESERVES;
    }
    queueing_tidy(agent);
    if (!keeps_ingredients(agent, action))
        return;

    change_send(agent->self.context, agent->entity, action->announce.message,
                agent->found.table->positions[agent->found.row], action->announce.radius,
                action->announce.seconds);

    Watch *watch = watch_of(agent->self.context, agent->entity);

    if (watch)
        remark_on_beginning(agent, watch);
    agent->state->phase = must_wait ? PHASE_QUEUED : PHASE_GOTO;
    brain_begin(agent->self.context, agent->columns->host, agent->found.row, number,
                *agent->target);
}

/* The timeout starts with its turn. */
static void follow_line(const Agent *agent)
{
    TicketState state = queueing_poll(agent);

    if (ticket_state_holds(state)) {
        agent->state->flags |= AGENT_RESERVES;
        agent->state->phase = PHASE_GOTO;
        agent->effort->began = agent->world->clock->tick;
    } else if (state != TICKET_WAITS) {
        leave_out_for(agent, agent->brain->retry_after);
        give_up(agent, ENDING_TURNED_AWAY);
    }
}

void follow_confirm(const Agent *agent)
{
    const Action *action = agent_get_action(agent);

    if (agent->state->phase == PHASE_CLAIMING)
        start_action(agent);
    else if (action && keeps_ingredients(agent, action) && action->queues &&
             agent->state->phase == PHASE_QUEUED)
        follow_line(agent);
}

/* It waits a little way off, so as to be in nobody's way. */
static void stand_in_line(const Agent *agent, const Action *action)
{
    uint32_t before =
        ticket_count_waiting_before(agent->world, agent_get_ticket(agent, *agent->target));
    float range = agent_evaluate(agent, action->range, *agent->target) + QUEUE_GAP +
                  QUEUE_SPACING * sqrtf((float)before + 1);

    if (action_travels(action) && agent->found.table->archetype->body.kind == BODY_MOBILE)
        travel_order_near(&agent->self, 0, *agent->target, range, 1);
}

/* With a wall in between, being in range is not enough. The agent then heads for the target itself,
 * which leads it round the wall. */
static void approach(const Agent *agent, const Action *action)
{
    float range = agent->state->flags & AGENT_GOES_ROUND
                      ? 0
                      : agent_evaluate(agent, action->range, *agent->target) * RANGE_MARGIN;
    Rows aimed = agent->self;

    aimed.targets = agent->target;
    if (agent->found.table->archetype->body.kind != BODY_MOBILE ||
        travel_order(&agent->self, 0, *agent->target, range, 1) == MUSTER_TRAVEL_UNREACHABLE ||
        (agent->state->flags & AGENT_GOES_ROUND &&
         target_is_reached(agent->world, agent->found, *agent->target, 0)))
        fail(agent, action, ENDING_UNREACHABLE);
    else
        travel_pay(&aimed, action->path_costs);
}

void follow_pursue(const Agent *agent)
{
    const Action *action = agent_get_action(agent);

    if (!action) {
        if (!(agent->state->flags & AGENT_WANTS_PLAN))
            queueing_tidy(agent);
        if (agent->runner->list != agent->brain->idle_list) {
            Watch *watch = watch_of(agent->self.context, agent->entity);

            if (watch)
                remark_on_beginning(agent, watch);
            runner_start(agent->runner, agent->brain->idle_list, 0, 0, true);
            brain_begin(agent->self.context, agent->columns->host, agent->found.row,
                        idle_activity(agent->brain), muster_target_none());
        }
        return;
    }
    if (agent->state->phase == PHASE_QUEUED)
        stand_in_line(agent, action);
    if (agent->state->phase != PHASE_GOTO)
        return;

    bool is_in_range = target_is_in_range(agent, action);

    if (is_in_range && is_walled_off(agent, action)) {
        agent->state->flags |= AGENT_GOES_ROUND;
        is_in_range = false;
    }
    if (!is_in_range) {
        approach(agent, action);
        return;
    }

    agent->state->flags &= (uint16_t)~AGENT_GOES_ROUND;
    target_watch(agent, action, true);
    if (!(agent->state->flags & AGENT_TARGET_HIDDEN)) {
        agent->state->phase = PHASE_ACTION;
        runner_start(agent->runner, action->list, 0, 0, true);
    }
}
