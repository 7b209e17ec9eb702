/* How an agent follows its plan: the Idle, GoTo and Action machine. */
#pragma once

#include "brains/goap/agent.h"

/* Whether the present action's steps have started, now or before. */
static inline bool follow_is_under_way(const Agent *agent)
{
    return agent->state->phase == PHASE_ACTION || agent->state->flags & AGENT_PERFORMED;
}

/* Parallel. Looks at what the last tick brought: moves on to the next action, or drops the plan. */
void follow_review(const Agent *agent);

/* Seconds until its present action times out, or infinity. */
float follow_time_left(const Agent *agent, const Action *action);

/* Whether a wall that the action goes round lies between the agent and its target. */
bool follow_is_walled_off(const Agent *agent, const Action *action);

/* Serial. Starts the action that the agent has chosen, unless another has taken its target or
 * announced it first. Ends its wait when its turn has come, and earmarks its ingredients. */
void follow_confirm(const Agent *agent);

/* Parallel. Walks towards the target, or sets the action's steps or the standing order going. */
void follow_pursue(const Agent *agent);
