/* A transition is taken on a whole tick, and so a little late. The next state makes up for that,
 * so that a loop of states does not drift. */
#pragma once

#include "brains/fsm/brain.h"
#include "sense/machines.h"
#include "steps/runner.h"

/* For how many ticks a transition has been due, if it waited for the state's time or steps. `self`
 * is one entity, and its `progress` is left as it was. */
float lag_measure(const Rows *self, StateProgress *progress, const RunnerSlot *slot,
                  const Transition *transition);

/* Gives the lag to the time and the first wait of the state that has just been entered. */
void lag_carry(const World *world, StateProgress *progress, const RunnerSlot *slot, float lag);
