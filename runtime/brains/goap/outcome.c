#include "brains/goap/outcome.h"
#include "brains/goap/assess.h"
#include "brains/goap/doings.h"
#include "brains/goap/promises.h"
#include "brains/goap/round.h"
#include "brains/goap/targeting.h"
#include "brains/nesting.h"
#include "world/changes.h"

/* After this many failures in a row, the fault may well be the action's and not the targets'. */
enum {
    FAILURES_BEFORE_REST = 3
};

void outcome_leave_out(const Agent *agent, float seconds)
{
    uint32_t *ready = agent_ready_tick(agent, agent->plan[agent->state->step]);
    uint32_t until = agent->world->clock->tick + content_ticks(agent->world->content, seconds);

    *ready = MAX(*ready, until);
}

void outcome_give_up(const Agent *agent, Ending ending)
{
    agent_note_ending(agent, ending);
    agent_drop_plan(agent);
}

void outcome_fail(const Agent *agent, const Action *action, Ending ending)
{
    bool blames_target = setbacks_blame(action->target, *agent->target);

    if (blames_target)
        target_note_failure(agent, ending);
    if (!blames_target || ++agent->effort->failures >= FAILURES_BEFORE_REST) {
        agent->effort->failures = 0;
        outcome_leave_out(agent, agent->brain->retry_after);
    }
    outcome_give_up(agent, ending);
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
void outcome_lose_target(const Agent *agent, const Action *action, Ending ending)
{
    if (ending == ENDING_TARGET_TURNED && action->target_sensor == MUSTER_NONE) {
        target_note_failure(agent, ending);
        if (action->target->operation == OP_VAR && action->blows_end > 0)
            clear_var(agent, action->target->index);
    }
    outcome_give_up(agent, ending);
}

/* A target that the plan has just made may take a while to appear, or to be sensed. */
static bool must_await(const Agent *agent, const Assessment *next)
{
    return next->verdict == VERDICT_NO_TARGET && promise_is_due(agent, agent->state->step + 1u);
}

void outcome_complete(const Agent *agent)
{
    const Action *next = agent_get_step(agent, agent->state->step + 1u);
    bool has_awaited = agent->state->phase == PHASE_AWAITING;

    if (!has_awaited)
        target_note_success(agent);

    Assessment assessment = next ? assess_step(agent, agent->state->step + 1u) : (Assessment){0};
    bool lacks_target = next && must_await(agent, &assessment);

    if (lacks_target && !has_awaited)
        agent_await(agent);
    if (lacks_target && outcome_patience_left(agent) > 0)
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

float outcome_patience_left(const Agent *agent)
{
    return agent->brain->wait_for_target -
           (float)(agent->world->clock->tick - agent->effort->began) * agent->world->tick_seconds;
}
