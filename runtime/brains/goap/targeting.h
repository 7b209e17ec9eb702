/* Which target an action takes, and whether it may keep it. */
#pragma once

#include "brains/goap/agent.h"
#include "brains/setbacks.h"

static inline Pursuit agent_get_pursuit(const Agent *agent, const Action *action)
{
    return (Pursuit){
        agent->self,   action->number, action->target, action->reserves, agent->brain->retry_after,
        action->queues};
}

/* `step` is the action's in the plan, or MUSTER_NONE. */
Pick target_pick(const Agent *agent, const Action *action, uint32_t step);

/* These two are about the agent's present action and target. */
void target_note_failure(const Agent *agent, Ending ending);
void target_note_success(const Agent *agent);

/* Keeps AGENT_TARGET_HIDDEN up to date, if the action's sensor needs sight. Unless the agent is
 * about to act, it looks only as often as the sensor does. */
void target_watch(const Agent *agent, const Action *action, bool is_about_to_act);

/* Why the agent must give up its present target, or ENDING_NONE. */
Ending target_find_fault(const Agent *agent, const Action *action);

bool target_is_in_range(const Agent *agent, const Action *action);
