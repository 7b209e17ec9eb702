/* Stubborn sets: of many orders of independent actions, the search tries only one.
 *
 * The set starts with actions of which every plan has one. For a member that cannot run, the givers
 * of one missing atom join it; for one that can, its rivals do. The first member in any plan can
 * then be moved to the front, so a cheapest plan starts with a member. */
#pragma once

#include "planner/task.h"

/* Writes the members that can run in `state`, which is not a goal state. A cheapest plan is known
 * to need only the `active` actions. */
ALWAYS_INLINE void stubborn_find(Widths widths, const Task *task, const Word *active,
                                 const Word *state, Word *runnable)
{
    const MusterPlanDomain *domain = task->domain;
    Word members[MAX_ACTION_WORDS];
    Word seen[MAX_ACTION_WORDS];
    Word covered[MAX_ATOM_WORDS]; /* missing atoms whose givers are members */

    bits_clear(runnable, widths.actions);
    bits_clear(members, widths.actions);
    bits_clear(seen, widths.actions);
    bits_clear(covered, widths.atoms);

    if (task_awaits_required(task, state)) {
        bits_add(members, task->required, widths.actions);
    } else {
        uint32_t atom = bits_last_outside(task->goal, state, widths.atoms);
        bits_add(covered, atom, widths.atoms);
        bits_add_shared(members, action_set(domain->givers, atom, widths), active, widths.actions);
    }

    for (;;) {
        uint32_t action = bits_first_outside(members, seen, widths.actions);
        if (action == BITS_NONE)
            return;
        bits_add(seen, action, widths.actions);

        const Word *needs = atom_set(domain->needs, action, widths);
        if (bits_meet(needs, covered, widths.atoms))
            continue;

        uint32_t missing = bits_last_outside(needs, state, widths.atoms);
        if (missing == BITS_NONE) {
            bits_add(runnable, action, widths.actions);
            bits_add_shared(members, action_set(domain->rivals, action, widths), active,
                            widths.actions);
        } else {
            bits_add(covered, missing, widths.atoms);
            bits_add_shared(members, action_set(domain->givers, missing, widths), active,
                            widths.actions);
        }
    }
}
