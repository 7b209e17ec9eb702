/* Targets that an earlier action of the plan is to make. */
#pragma once

#include "brains/goap/round.h"

/* After the round has assessed every action: opens those whose target another can make. Each is
 * priced as if its target were where that other acts. */
void promises_assess(const Agent *agent, const Round *round);

/* Whether the plan has made a target for the action at this step, since it last used one. */
bool promise_is_due(const Agent *agent, uint32_t step);

/* No plan counts on a broken promise for a while, which doubles each time. */
void promise_note_broken(const Agent *agent, uint32_t action);
void promise_note_kept(const Agent *agent, uint32_t action);
