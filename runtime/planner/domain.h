/* A planning domain, prepared as tables of bit sets.
 *
 * An atom is one distinct condition, such as "door is false" or "wood >= 3". A state is the set of
 * atoms that hold, so an action only ever needs atoms to be present. A counter is an integer fact
 * that some action adds to. The atoms do not tell its value, so that follows them in the state. */
#pragma once

#include "base/arena.h"
#include "planner/bits.h"

#include <muster/planner.h>

#define MAX_ATOMS 16384
#define MAX_ATOM_WORDS BITS_WORDS(MAX_ATOMS)
#define MAX_ACTION_WORDS BITS_WORDS(MUSTER_PLAN_MAX_ACTIONS)

/* Stands for no condition: it holds once a search has taken its required action. */
#define ATOM_REQUIRED_TAKEN 0
#define FIRST_CONDITION_ATOM 1

/* The words in a set of atoms, in a set of actions and in a state. */
typedef struct Widths {
    uint32_t atoms;
    uint32_t actions;
    uint32_t state;
} Widths;

typedef struct Atom {
    MusterPlanCondition test; /* in one form for all conditions that mean the same */
    MusterPlanCondition written;
    uint32_t counter; /* that it is about, or BITS_NONE */
} Atom;

typedef struct Counter {
    uint32_t fact;
    Word *atoms;
} Counter;

typedef struct CounterChange {
    uint32_t counter;
    MusterPlanEffect effect;
} CounterChange;

typedef struct Action {
    const char *name;
    CounterChange *changes;
    uint32_t change_count;
} Action;

struct MusterPlanDomain {
    Arena *arena;
    Widths widths;
    bool is_narrow; /* every width is 1 */

    MusterPlanFact *facts;
    Atom *atoms;
    Counter *counters;
    Action *actions;
    uint32_t atom_count;
    uint32_t counter_count;
    uint32_t action_count;

    /* A set of atoms for each action. Adding to a counter gives and breaks whatever it might. */
    Word *needs;
    Word *gives;
    Word *breaks;

    /* A set of actions for each atom. A helper gives it, or sets its counter to start from. */
    Word *needers;
    Word *givers;
    Word *breakers;
    Word *helpers;

    /* For each action, the actions that it might spoil by going ahead of them in a plan. */
    Word *rivals;

    /* A set of atoms for each goal. */
    Word *goals;
};

/* Tells the compiler that no set is without words, so that it sees that clearing one sets it. */
ALWAYS_INLINE Widths domain_widths(const MusterPlanDomain *domain)
{
    if (domain->widths.atoms == 0 || domain->widths.actions == 0)
        __builtin_unreachable();
    return domain->widths;
}

/* Calls an inlined function whose first parameter is Widths. Most brains are narrow, and get a copy
 * of it in which every set is one register. */
#define WITH_WIDTHS(domain, function, ...)                                                         \
    ((domain)->is_narrow ? function((Widths){1, 1, 1}, __VA_ARGS__)                                \
                         : function(domain_widths(domain), __VA_ARGS__))

ALWAYS_INLINE Word *atom_set(Word *table, uint32_t row, Widths widths)
{
    return table + (size_t)row * widths.atoms;
}

ALWAYS_INLINE Word *action_set(Word *table, uint32_t row, Widths widths)
{
    return table + (size_t)row * widths.actions;
}

static inline int32_t fact_clamp(const MusterPlanFact *fact, int64_t value)
{
    return (int32_t)CLAMP(value, fact->low, fact->high);
}
