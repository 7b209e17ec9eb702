/* One query, cut down to the actions and atoms that can matter to its answer. */
#pragma once

#include "planner/domain.h"

#define MAX_STATE_WORDS (MAX_ATOM_WORDS + MUSTER_PLAN_MAX_FACTS + 1)

typedef struct Task {
    const MusterPlanDomain *domain;
    uint32_t required; /* or MUSTER_PLAN_NO_ACTION */
    float unit_cost;   /* of a unit of travel, or else the greatest float */
    Word goal[MAX_ATOM_WORDS];
    Word start[MAX_STATE_WORDS];

    /* What can be had from the start if nothing is ever undone. */
    Word allowed[MAX_ACTION_WORDS]; /* the actions that are not left out */
    Word possible[MAX_ACTION_WORDS];
    Word reachable[MAX_ATOM_WORDS];

    /* The possible actions that a cheapest plan may hold, their costs, and the atoms they need. */
    Word active[MAX_ACTION_WORDS];
    Word relevant[MAX_ATOM_WORDS];
    double costs[MUSTER_PLAN_MAX_ACTIONS];
} Task;

/* Fills in the goal and the start, and says whether the goal holds already. */
bool task_begin(Task *task, const MusterPlanDomain *domain, const MusterPlanQuery *query,
                uint32_t required);

/* Fills in the rest. Returns false, after what can be had, if the goal is not part of that. */
bool task_prune(Task *task, const float *costs);

/* Whether the required action is still to be taken. */
ALWAYS_INLINE bool task_awaits_required(const Task *task, const Word *state)
{
    return task->required != MUSTER_PLAN_NO_ACTION && !bits_has(state, ATOM_REQUIRED_TAKEN, 1);
}

/* Finishes task_apply for the counters. Returns whether one has a new value. */
bool task_change_counters(const Task *task, uint32_t action, Word *state);

/* Writes the state after an action. Returns false if it offers nothing that `state` does not. */
ALWAYS_INLINE bool task_apply(Widths widths, const Task *task, const Word *state, uint32_t action,
                              Word *next)
{
    const Word *gives = atom_set(task->domain->gives, action, widths);
    const Word *breaks = atom_set(task->domain->breaks, action, widths);

    for (uint32_t word = 0; word < widths.atoms; word++)
        next[word] = ((state[word] & ~breaks[word]) | gives[word]) & task->relevant[word];
    if (action == task->required)
        bits_add(next, ATOM_REQUIRED_TAKEN, widths.atoms);

    if (widths.state > widths.atoms) {
        bits_copy(next + widths.atoms, state + widths.atoms, widths.state - widths.atoms);
        if (task_change_counters(task, action, next))
            return true;
    }
    return !bits_within(next, state, widths.atoms);
}
