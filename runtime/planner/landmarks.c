#include "planner/landmarks.h"

#include <math.h>

typedef struct Ascent {
    Word free[MAX_ACTION_WORDS];    /* actions with no cost to spare */
    Word waiting[MAX_ACTION_WORDS]; /* free ones that need an atom not yet reached */
    Word reached[MAX_ATOM_WORDS];   /* from the state, by free actions */
} Ascent;

ALWAYS_INLINE void reach(Widths widths, const MusterPlanDomain *domain, Ascent *ascent)
{
    for (bool grew = true; grew;) {
        grew = false;
        /* NOLINTNEXTLINE(clang-analyzer-core.uninitialized.Assign): it is set to this width. */
        BITS_FOR_EACH (action, ascent->waiting, widths.actions) {
            if (bits_within(atom_set(domain->needs, action, widths), ascent->reached,
                            widths.atoms)) {
                bits_add_all(ascent->reached, atom_set(domain->gives, action, widths),
                             widths.atoms);
                bits_remove(ascent->waiting, action, widths.actions);
                grew = true;
            }
        }
    }
}

/* Grows a zone from a goal atom until a free action enters it from the reached atoms. Returns the
 * cost of the landmarks on the way. */
ALWAYS_INLINE double grow_zone(Widths widths, const Task *task, Ascent *ascent, uint32_t atom,
                               double *spare)
{
    const MusterPlanDomain *domain = task->domain;
    Word landmark[MAX_ACTION_WORDS];
    Word outside[MAX_ACTION_WORDS]; /* the actions that need no atom of the zone */
    double total = 0;

    bits_clear(landmark, widths.actions);
    bits_copy(outside, task->active, widths.actions);

    while (atom != BITS_NONE) {
        const Word *needers = action_set(domain->needers, atom, widths);
        bits_remove_all(outside, needers, widths.actions);
        bits_remove_all(landmark, needers, widths.actions);
        bits_add_shared(landmark, action_set(domain->givers, atom, widths), outside,
                        widths.actions);

        if (!bits_meet(landmark, ascent->free, widths.actions)) {
            double least = INFINITY;
            BITS_FOR_EACH (action, landmark, widths.actions)
                least = MIN(least, spare[action]);
            if (least == INFINITY)
                return INFINITY;

            BITS_FOR_EACH (action, landmark, widths.actions) {
                spare[action] -= least;
                if (spare[action] <= 0) {
                    bits_add(ascent->free, action, widths.actions);
                    bits_add(ascent->waiting, action, widths.actions);
                }
            }
            total += least;
        }

        uint32_t entry = bits_first_shared(landmark, ascent->free, widths.actions);
        atom = bits_last_outside(atom_set(domain->needs, entry, widths), ascent->reached,
                                 widths.atoms);
    }
    return total;
}

ALWAYS_INLINE double ascend(Widths widths, const Task *task, const Word *state, double *spare)
{
    Ascent ascent;
    Word goal[MAX_ATOM_WORDS];
    double bound = 0;

    memcpy(spare, task->costs, sizeof(double) * task->domain->action_count);
    bits_clear(ascent.free, widths.actions);
    bits_copy(ascent.reached, state, widths.atoms);
    bits_copy(goal, task->goal, widths.atoms);

    if (task_awaits_required(task, state)) {
        bits_add(ascent.reached, ATOM_REQUIRED_TAKEN, widths.atoms);
        bits_add_all(goal, atom_set(task->domain->needs, task->required, widths), widths.atoms);
        bits_add(ascent.free, task->required, widths.actions);
        bound = spare[task->required];
        spare[task->required] = 0;
    }
    bits_copy(ascent.waiting, ascent.free, widths.actions);

    while (bound < INFINITY) {
        uint32_t atom = bits_last_outside(goal, ascent.reached, widths.atoms);
        if (atom == BITS_NONE)
            break;
        bound += grow_zone(widths, task, &ascent, atom, spare);
        reach(widths, task->domain, &ascent);
    }
    return bound;
}

double landmarks_bound(const Task *task, const Word *state, double *spare)
{
    return WITH_WIDTHS(task->domain, ascend, task, state, spare);
}
