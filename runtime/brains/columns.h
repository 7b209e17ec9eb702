/* Where the state of a table's brains is, and the form in which their kinds get it. */
#pragma once

#include "sense/machines.h"
#include "steps/act.h"

/* One brain of one table. */
typedef struct BrainColumns {
    Table *table;
    const Brain *brain;
    const BrainKind *kind;
    const char *prefix; /* of its columns' names */

    void *memory;
    uint32_t memory_stride;
    RunnerSet **runners; /* the kind's, and then that of `always` if it has such steps */
    uint32_t runner_set_count;

    /* NULL for the outermost brain. It starts as false, so that after an edit or a load a brain
     * goes on if it is wanted, and is stopped in due form if not. */
    uint8_t *is_stopped;

    /* By activity. */
    uint32_t *record_numbers;
    uint32_t **tallies; /* NULL for one that is not counted */

    void *own; /* for one of the runtime's kinds */
} BrainColumns;

struct TableBrains {
    BrainColumns *each; /* by Brain.index */
    Store *setbacks;    /* of all tables; see setbacks.h */
    bool is_heavy;
    bool has_brain_steps; /* a step runs one of them */
};

extern uint32_t brain_columns_slot;

static inline struct TableBrains *brain_columns(const Table *table)
{
    return table->attached[brain_columns_slot];
}

/* Those of the archetype's `running_brains` of this index. */
static inline BrainColumns *table_get_brain(const Table *table, uint32_t index)
{
    return &brain_columns(table)->each[table->archetype->running_brains[index]->index];
}

static inline uint32_t table_count_brains(const Table *table)
{
    return brain_columns(table) ? table->archetype->running_brain_count : 0;
}

static inline bool brain_is_running(const BrainColumns *columns, uint32_t row)
{
    return !columns->is_stopped || !columns->is_stopped[row];
}

/* Adds the column PREFIX.NAME, which an edit to the archetype's brains resets. */
void brain_add_column(World *world, const BrainColumns *columns, const char *name, uint32_t size,
                      void *pointer);

static inline MusterAgents agents_of_rows(const BrainColumns *columns, const Rows *rows)
{
    const World *world = rows->context->world;

    return (MusterAgents){
        .context = rows->context,
        .count = rows->count,
        .rows = rows->rows,
        .targets = rows->targets,
        .entities = rows->table->entities,
        .memory = columns->memory,
        .memory_stride = columns->memory_stride,
        .tick = world->clock->tick,
        .tick_rate = (uint32_t)world->content->project.tick_rate,
        .host = columns,
    };
}

static inline const BrainColumns *agents_get_columns(const MusterAgents *agents)
{
    return agents->host;
}

static inline Rows agents_get_rows(const MusterAgents *agents)
{
    return (Rows){agents->context,
                  agents_get_columns(agents)->table,
                  agents->context->world->reader,
                  agents->count,
                  agents->rows,
                  agents->targets};
}
