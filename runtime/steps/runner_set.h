/* The runners of a table's brains. Each function writes only the row's own columns. */
#pragma once

#include "steps/runner.h"
#include "world/reservations.h"

#include <stdatomic.h>

/* One runner for each entity of a table. */
typedef struct RunnerSet {
    Table *table;
    uint32_t number; /* among the table's sets */
    Runner *runners;
    float *carries;
    MusterTarget *targets; /* what its steps act on; NULL if it was added without */
    uint8_t *memory;
    uint32_t memory_stride;
    MusterTarget *kept_targets;
    Locals locals;
    bool is_chained; /* see RunnerSlot */
    bool is_awaited; /* a step may run its brain, and must hear at once when that has finished */
    struct RunnerSet *next;
} RunnerSet;

struct RunnerColumns {
    RunnerSet *sets;

    /* Whether a runner is due in this round, and in the next. */
    bool is_due;
    atomic_bool is_due_again;

    /* A row has news for its brains when a chained list ends, or a step begins or ceases to run a
     * brain. `news` then holds `edition`, which changes each time that they are told. It is
     * scratch, and NULL where no brain wants news. */
    uint32_t *news;
    uint32_t edition;
    atomic_bool has_news;
};

extern uint32_t runner_columns_slot;

static inline struct RunnerColumns *runner_columns(const Table *table)
{
    return table->attached[runner_columns_slot];
}

/* Adds a set to a table that has no entities yet. Within a round, sets run in the order of adding.
 * An edit to the archetype's brains resets them. */
RunnerSet *runner_set_add(World *world, Table *table, const char *name, bool has_targets);

static inline RunnerSlot runner_set_get_slot(const RunnerSet *set, uint32_t row)
{
    return (RunnerSlot){
        &set->runners[row],
        &set->carries[row],
        set->memory ? set->memory + (size_t)row * set->memory_stride : NULL,
        set->kept_targets ? &set->kept_targets[row] : NULL,
        set->is_chained,
    };
}

static inline Ticket runner_set_get_ticket(const RunnerSet *set, uint32_t row)
{
    return (Ticket){set->targets[row], set->table->entities[row], set->number};
}

/* Whether the runner is in the line for its list's target. */
bool runner_set_is_waiting(const RunnerSet *set, uint32_t row);

/* Queues the runner's claim to its list's target. */
void runner_set_claim(MusterContext *context, const RunnerSet *set, uint32_t row);

/* A TicketNews, which starts or fails the list that has waited. */
void runner_sets_hear(World *world, const Ticket *ticket, bool is_granted);

/* Starts one list, which repeats and reserves as its flags say. */
void runner_set_start(MusterContext *context, RunnerSet *set, uint32_t row, ListNumber list,
                      MusterTarget target);
void runner_set_halt(MusterContext *context, RunnerSet *set, uint32_t row);

/* Ends the step that is running as if its executor had answered so. */
void runner_set_end_step(MusterContext *context, const RunnerSet *set, uint32_t row,
                         MusterStepStatus status);

/* Follows up a step of a runner that was as `before`: frees its target, and leaves news. */
void runner_set_note_step(MusterContext *context, const RunnerSet *set, uint32_t row,
                          Runner before);

/* For a chained runner whose next list will come on the next tick. That tick then counts towards
 * its next wait, if the lists before it took time. */
void runner_set_rest(const World *world, RunnerSet *set, uint32_t row);
