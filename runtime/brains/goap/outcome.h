/* The ways in which an agent's present action ends. */
#pragma once

#include "brains/goap/agent.h"

/* Keeps the action out of its plans for at least so long. */
void outcome_leave_out(const Agent *agent, float seconds);

/* These three drop the plan. A failure also rests the target or the action. */
void outcome_give_up(const Agent *agent, Ending ending);
void outcome_fail(const Agent *agent, const Action *action, Ending ending);
void outcome_lose_target(const Agent *agent, const Action *action, Ending ending);

/* Moves on to the plan's next action, or waits for that one's target, or ends the plan. */
void outcome_complete(const Agent *agent);

/* Seconds for which it goes on waiting for a target to appear. */
float outcome_patience_left(const Agent *agent);
