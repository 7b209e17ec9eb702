/* Starts chosen actions, one agent at a time, since they may want the same things. */
#include "brains/doing.h"
#include "brains/goap/assess.h"
#include "brains/goap/follow.h"
#include "brains/goap/outcome.h"
#include "brains/goap/queueing.h"
#include "brains/goap/recipe.h"
#include "brains/goap/remarks.h"
#include "sense/queries.h"
#include "world/changes.h"
#include "world/reservations.h"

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

    outcome_give_up(agent, ENDING_LACKING);
    return false;
}

static void start_action(const Agent *agent)
{
    const Action *action = agent_get_action(agent);

    if (!action || is_forestalled(agent, action)) {
        outcome_give_up(agent, ENDING_FORESTALLED);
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
        outcome_leave_out(agent, agent->brain->retry_after);
        outcome_give_up(agent, ENDING_TURNED_AWAY);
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
