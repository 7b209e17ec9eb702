/* An agent whose next action must wait for its target stands in line, and meanwhile takes those
 * later steps of its plan that need not wait. Its errand keeps its place while it is away. */
#pragma once

#include "brains/goap/agent.h"

/* Serial, for an action that queues. Reserves its target or joins the line, and returns whether the
 * agent has it. */
bool queueing_join(const Agent *agent);

/* Serial, for an agent that waits. Its errand is over once its turn has come. */
TicketState queueing_poll(const Agent *agent);

/* Moves a later step that can be taken now to the front of the plan, and claims it. Returns false,
 * and changes nothing, if there is none. With `has_begun`, the action that waits is ended first. */
bool queueing_take_other_step(const Agent *agent, bool has_begun);

/* Gives up its place unless the rest of its plan has that action. */
void queueing_tidy(const Agent *agent);
