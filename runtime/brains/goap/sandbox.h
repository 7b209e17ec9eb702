/* A sandbox holds copies of a brain's formulas in which every read of the world is a constant. An
 * assumption changes that constant, so the match's own arithmetic gives the results. */
#pragma once

#include "brains/goap/choice.h"
#include "content/content.h"
#include "inspect/node.h"

#include <muster/tools/goap/sandbox.h>

typedef struct SandboxInput {
    MusterFormula node;
    MusterSandboxInput shown;
} SandboxInput;

/* `node` is if(is_assumed, assumed, the fact's formula). */
typedef struct SandboxFact {
    MusterFormula node;
    MusterFormula is_assumed;
    MusterFormula assumed;
} SandboxFact;

/* Each may be NULL. */
typedef struct SandboxAction {
    const MusterFormula *cost;
    const MusterFormula *when;
    const MusterFormula *target_count;
    const MusterFormula *site[2]; /* across and down */
} SandboxAction;

struct MusterSandbox {
    Arena *arena;
    MusterContent *content;
    const Archetype *archetype;
    const Brain *linked;
    const GoapBrain *brain;

    GPtrArray *inputs; /* of SandboxInput, sorted by name */
    SandboxFact *facts;
    SandboxAction *actions;
    const MusterFormula **priorities;
    const MusterFormula *travel_cost; /* or NULL */
    const MusterFormula *start[2];

    MusterPlanner *planner;
    MusterNode *explanation; /* its tree holds all that the last decision points to */
    MusterSandboxDecision decision;
    Situation situation; /* of that decision */
    Ambition ambition;
};
