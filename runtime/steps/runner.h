/* Runs lists of steps. A runner is one entity's place in a list.
 *
 * Steps run in rounds: each round, every runner that is due takes one step, and then the queued
 * changes apply. So a step sees what the step before it did, and a list of instant steps still
 * finishes within its tick.
 *
 * A list that has ended starts again on the next tick at the earliest, so that the brain can decide
 * in between. That tick counts towards the next wait. A list whose times are shorter than a tick
 * thus falls behind, and then makes several passes in one. */
#pragma once

#include "world/world.h"

typedef enum RunnerFlags {
    RUNNER_STARTED = 1 << 0, /* it has been given something to do, if only nothing */
    RUNNER_REPEATS = 1 << 1, /* its last list starts again on the tick after it ends */
    RUNNER_BEGUN = 1 << 2,   /* the present step has been called, and is running */
    RUNNER_COMMITTED = 1 << 3,
    RUNNER_PASSED = 1 << 4,    /* its last list has been through; the owner clears this */
    RUNNER_FAILED = 1 << 5,    /* likewise, for a step having failed */
    RUNNER_TOOK_TIME = 1 << 6, /* on this pass through its list */
    RUNNER_REPEATED = 1 << 7,  /* this pass is not the first */

    /* For a runner with no list: its brain has not been told that the last one is over. */
    RUNNER_UNTOLD = RUNNER_REPEATED,
} RunnerFlags;

/* The failed step had no target, or could not get at it. */
#define RUNNER_THWARTED (1 << 8)

/* No step failed. Others had filled the list's target, or it was turned away from their queue. */
#define RUNNER_FORESTALLED (1 << 9)
#define RUNNER_TURNED_AWAY (1 << 10)

/* A runner that only holds its target, or waits for it, is never due. */
#define RUNNER_NEVER UINT32_MAX

typedef struct Runner {
    uint32_t began; /* the tick on which the present step did */
    uint32_t wakes; /* the first tick on which it is due */
    ListNumber list;
    union {
        ListNumber next[2];
        struct {
            ListNumber none_next;
            uint16_t failure; /* once a chained list has failed: its step, and the flags above */
        };
    };
    uint8_t cursor;
    uint8_t flags; /* RunnerFlags */
} Runner;

/* A runner with the memory of its present step. */
typedef struct RunnerSlot {
    Runner *runner;
    float *carry; /* from `wakes` to when it is really due, in ticks */
    void *memory;
    MusterTarget *kept_target; /* needed only for a step that keeps its target */

    /* Its brain may give it another list on the tick on which one ends. */
    bool is_chained;
} RunnerSlot;

/* Starts up to three lists, one after another. Any may be none. It breaks off a step that is
 * running, but the entity still recovers from the last one that it finished. */
void runner_start(Runner *runner, ListNumber first, ListNumber second, ListNumber third,
                  bool repeats);

static inline bool runner_is_holding(const Runner *runner)
{
    return runner->list && runner->wakes == RUNNER_NEVER;
}

/* Whether it is part of the way through its list. */
static inline bool runner_is_under_way(const Runner *runner)
{
    return runner->cursor > 0 || runner->flags & RUNNER_BEGUN;
}

/* Takes one step of `steps` for each of the rows, whose runners all have the same cursor. Returns
 * whether any of them is due again on this tick. */
bool runners_step(const Rows *rows, MusterList steps, const RunnerSlot *slots);

/* Ends the step that is running as if its executor had answered so. */
void runner_end_step(MusterContext *context, MusterList steps, const RunnerSlot *slot,
                     MusterStepStatus status);

/* The step that a brain's runner is at, or NULL. A damaged saved game may point past the lists. */
static inline const Step *runner_get_step(const Archetype *archetype, const Runner *runner)
{
    if (runner->list >= archetype->list_count ||
        runner->cursor >= archetype->lists[runner->list].steps.count)
        return NULL;
    return &list_items(Step, archetype->lists[runner->list].steps)[runner->cursor];
}
