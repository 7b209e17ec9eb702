/* The steps that agents owe when an edit takes away what they were at: those for leaving a state or
 * a branch. The edit may have changed or deleted those very steps, so they run in the old world. */
#pragma once

#include "brains/columns.h"

typedef struct Debt {
    const BrainColumns *columns; /* of the old world */
    uint32_t row;
    bool starts_afresh; /* otherwise the brain goes on, and only loses its present lists */
} Debt;

/* Adds to `debts`, which is an array of Debt, if the agent may owe anything. */
void debts_note(GArray *debts, Debt debt);
