/* Steps that hold other steps, and routines.
 *
 * A list is compiled to one flat array, with its branches and the routines that it calls written
 * out in place, and each step knows which comes next. So a runner is still one cursor. A list that
 * is forked is compiled apart, as a trigger that nothing else fires. */
#pragma once

#include "content/compiler.h"

/* What the `items` of a list within a step's settings point to. */
typedef struct Branch {
    uint8_t
        offset;    /* from the step to its own first in the flat array, or 0 if it has none there */
    Trigger *fork; /* NULL unless it is forked */
    uint32_t index; /* among the archetype's `forks`, or MUSTER_NONE until it is linked */
} Branch;

/* A value that is worked out as a step is entered, for the steps within it. */
typedef struct Binding {
    const MusterFormula *formula;
    uint32_t local;
} Binding;

struct Compound {
    uint32_t branch_count;
    Branch *branches;
    uint32_t binding_count;
    Binding bindings[MOST_LOCALS];

    /* Of a call: the routine's steps, and a hash of its text, by which an edit is noticed. */
    const Branch *routine;
    uint64_t routine_hash;
};

/* A list of steps that has been met in a step's settings, and is yet to be compiled. */
typedef struct HeldList {
    MusterValue *value; /* a reference, since it may be a default that nothing else holds */
    const char *path;
    MusterList *out; /* may be NULL */
} HeldList;

/* bind_steps.c */

/* Compiles a list of steps. `out` may be NULL. */
void bind_steps(Scope *scope, const MusterValue *value, const char *path, MusterList *out);

/* Gives the formula's value a local of the scope, and returns what reads it there. A constant needs
 * none. */
const MusterFormula *compound_bind(Scope *scope, Compound *compound, const MusterFormula *formula,
                                   const char *path);

/* A hash of all the routines that a compiled list calls. */
uint64_t steps_hash_routines(MusterList steps);

/* routines.c */

/* Makes `scope` that of the routine which the step calls, and returns the path of the routine's
 * steps. NULL after an error. */
const char *routine_enter(Scope *scope, const Step *call, Compound *compound);

/* Compiles those that nothing calls, as if for an archetype that has everything. */
void check_uncalled_routines(Compiler *compiler);
