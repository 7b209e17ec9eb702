/* A lower bound on the cost from a state to the goal, from the relaxed planning graph.
 *
 * Take a zone of atoms that holds a goal atom and none of the state's. Every plan enters the zone,
 * so it uses one of the actions that give a zone atom without needing one: they are a landmark.
 * The bound counts the least cost in the landmark, and takes that much off all its actions, so
 * that no cost is counted twice. The zone then grows back through the actions that have become
 * free, until free actions reach the goal. These are the cuts of LM-cut, found by dual ascent
 * instead of by computing h-max again for each. */
#pragma once

#include "planner/task.h"

/* Returns the bound, which is infinite if no plan exists. For each active action, `spare` gets the
 * part of its cost that the bound has not counted: a plan that starts with the action costs at
 * least the bound plus that. */
double landmarks_bound(const Task *task, const Word *state, double *spare);
