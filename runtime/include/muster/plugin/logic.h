/* Steps that hold other steps.
 *
 *     const MusterLogicTable *logic = host->get_table(MUSTER_LOGIC_TABLE);
 *
 * An executor's settings may have lists of steps (MUSTER_STEPS_SETTING), at any depth. Each
 * compiles to a MusterList that only the host can read. One of its flags says what the lists are
 * for:
 *
 *   MUSTER_EXECUTOR_BRANCHES  As it is done, it may answer with one of them as its `branch`. That
 *                             list is taken next, and then the step after its own.
 *   MUSTER_EXECUTOR_FORKS     It starts them with `fork`.
 */
#pragma once

#include <muster/plugin/simulation.h>

#define MUSTER_LOGIC_TABLE "muster.logic"

/* The family of MUSTER_REFERS_CUSTOM that names the project's routines. */
#define MUSTER_ROUTINE_NAMES "routine"

typedef struct MusterLogicTable {
    uint32_t size;

    /* Parallel, in a step that forks. Has the range's entity `index` take the steps with this
     * target, as it would a trigger's: alone and at once, before its own next step. Those that take
     * time go on in the background. It is left out if the target has died by its turn. */
    void (*fork)(const MusterRange *range, uint32_t index, const MusterList *steps,
                 MusterTarget target);
} MusterLogicTable;
