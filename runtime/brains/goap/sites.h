/* Where each action can be taken, for a brain that costs travel. */
#pragma once

#include "brains/goap/round.h"

/* An action is planned at its own target, or at one of this many in all. */
#define MOST_SITES 6

/* After the round has priced every action: fills in its travel. */
void sites_find(const Agent *agent, Round *round);
