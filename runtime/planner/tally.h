/* Counts how often each action can be needed on the way from a state to the goal, as a bill of
 * materials does. Landmarks know only whether an addition is needed, and not how many times.
 *
 * The most is found by assuming that whatever might be wanted is. Keeping only that many of each
 * action's first uses leaves any plan valid, since a stock is then either as full as before, or has
 * been filled for all that will ever take from it. The least follows what only one action gives. */
#pragma once

#include "planner/task.h"

/* What the actions that a query may use do to one counter. */
typedef struct Stock {
    bool is_plain; /* nothing sets it, and every condition wants it to be at least some level */
    double
        rest; /* no action that lowers it leaves it below this, unless that is below its bounds */

    double last;         /* the level that the goal wants, or else its lower bound */
    const Word *fillers; /* the actions that add to a plain one; NULL if no condition needs any */

    /* Of the uses counted so far. */
    double taken;
    double level; /* the highest that a condition wants */
} Stock;

typedef struct Tally {
    Word useful[MAX_ACTION_WORDS]; /* some cheapest plan has no other actions */
    Word needed[MAX_ACTION_WORDS]; /* every plan of those has these */

    double most[MUSTER_PLAN_MAX_ACTIONS];
    double least[MUSTER_PLAN_MAX_ACTIONS];
    Stock stocks[MUSTER_PLAN_MAX_FACTS];
} Tally;

/* For a task that has been pruned. */
void tally_begin(Tally *tally, const Task *task);

/* Fills in the useful and the needed actions. Returns a lower bound on what a plan's actions cost,
 * which is infinite if there is no plan. */
double tally_count(Tally *tally, const Task *task, const Word *state);

/* The only useful action that gives the atom, or BITS_NONE. */
uint32_t tally_find_sole_giver(const Tally *tally, const Task *task, uint32_t atom);
