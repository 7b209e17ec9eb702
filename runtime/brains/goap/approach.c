/* Brings an agent to its target or its place in line, and sets its steps going. */
#include "brains/doing.h"
#include "brains/goap/follow.h"
#include "brains/goap/outcome.h"
#include "brains/goap/queueing.h"
#include "brains/goap/remarks.h"
#include "brains/goap/targeting.h"
#include "nav/travel.h"
#include "world/reservations.h"
#include "world/sight.h"

/* GoTo aims this much nearer than the range, so that a nudge does not put the target out of it. */
#define RANGE_MARGIN 0.95f

/* In tiles: how far beyond its range the first in a line waits, and each one further. */
#define QUEUE_GAP 1.5f
#define QUEUE_SPACING 0.5f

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
        outcome_fail(agent, action, ENDING_UNREACHABLE);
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

    if (is_in_range && follow_is_walled_off(agent, action)) {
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
