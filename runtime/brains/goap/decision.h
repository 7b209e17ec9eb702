/* What a GOAP agent tells a debugger. */
#pragma once

#include "brains/goap/choice.h"
#include "brains/goap/round.h"

/* If the agent is watched, keeps the round that it has just made as a decision. This comes before
 * it takes up the plan. */
void decision_keep(const Agent *agent, Round *round, const Choice *choice);

/* Its plan, what holds up its action, its goals and its facts. */
void goap_explain(const MusterAgents *agents, const void *settings, MusterNode *node);
