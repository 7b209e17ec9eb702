#include "brains/nesting.h"
#include "inspect/watch.h"

static bool is_at_step_for(const Table *table, const RunnerSet *set, uint32_t row,
                           const Brain *inner)
{
    const Step *step = runner_get_step(table->archetype, &set->runners[row]);

    return step && set->runners[row].flags & RUNNER_BEGUN && step->inner == inner->index + 1;
}

static void note_wishes(const BrainColumns *outer, const Brain *inner, const Rows *rows,
                        bool *is_wanted)
{
    uint8_t how = inner->run_by[outer->brain->index];
    uint32_t chosen[MUSTER_RANGE_MAX];
    bool is_chosen = how & RUNS_BY_CALLBACK && outer->kind->info.inner;

    if (is_chosen) {
        MusterAgents agents = agents_of_rows(outer, rows);

        outer->kind->info.inner(&agents, outer->brain->variant.settings, chosen);
    }

    for (uint32_t i = 0; i < rows->count; i++) {
        uint32_t row = rows->rows[i];

        if (!brain_is_running(outer, row))
            continue;

        is_wanted[i] |= is_chosen && chosen[i] == inner->index;
        for (uint32_t set = 0; how & RUNS_BY_STEP && set < outer->runner_set_count; set++)
            is_wanted[i] |= is_at_step_for(rows->table, outer->runners[set], row, inner);
    }
}

void brain_break_off(const BrainColumns *columns, const Rows *rows)
{
    const Brain *brain = columns->brain;
    MusterAgents agents = agents_of_rows(columns, rows);

    for (uint32_t i = 0; i < rows->count; i++) {
        for (uint32_t set = 0; set < brain->runner_count; set++)
            runner_set_halt(rows->context, columns->runners[set], rows->rows[i]);
    }

    if (columns->kind->info.stop)
        columns->kind->info.stop(&agents, brain->variant.settings);

    for (uint32_t i = 0; i < rows->count; i++) {
        if (!columns->kind->info.stop && columns->memory)
            memset(muster_agent_memory(&agents, rows->rows[i]), 0, columns->memory_stride);
        if (brain->state_names.count > 0) {
            table_machines(rows->table)[brain->machine].states[rows->rows[i]] = 0;
            table_machines(rows->table)[brain->machine].progress[rows->rows[i]] =
                (StateProgress){0};
        }
    }
}

static void stop(const BrainColumns *columns, const Rows *rows)
{
    for (uint32_t i = 0; i < rows->count; i++) {
        columns->is_stopped[rows->rows[i]] = true;
        if (columns->brain->always_list)
            runner_set_halt(rows->context, columns->runners[columns->brain->runner_count],
                            rows->rows[i]);
    }
    brain_break_off(columns, rows);
}

static void find_wishes(const BrainColumns *inner, const Rows *rows, bool *is_wanted)
{
    for (uint32_t i = 0; i < table_count_brains(rows->table); i++) {
        const BrainColumns *outer = table_get_brain(rows->table, i);

        if (inner->brain->run_by[outer->brain->index])
            note_wishes(outer, inner->brain, rows, is_wanted);
    }
}

bool nesting_is_dismissed(MusterContext *context, const BrainColumns *columns, uint32_t row)
{
    if (!columns->is_stopped || columns->is_stopped[row])
        return false;

    Rows self = world_rows(context, columns->table, &row);
    bool is_wanted = false;

    find_wishes(columns, &self, &is_wanted);
    return !is_wanted;
}

void nesting_review(const BrainColumns *inner, const Rows *rows, RowList *going_on,
                    RowList *waiting)
{
    bool is_wanted[MUSTER_RANGE_MAX] = {0};
    uint32_t unwanted[MUSTER_RANGE_MAX];
    Rows stopping = *rows;

    find_wishes(inner, rows, is_wanted);
    stopping.rows = unwanted;
    stopping.count = going_on->count = waiting->count = 0;
    for (uint32_t i = 0; i < rows->count; i++) {
        uint32_t row = rows->rows[i];
        RowList *list = inner->is_stopped[row] ? waiting : going_on;

        if (is_wanted[i])
            list->rows[list->count++] = row;
        else if (!inner->is_stopped[row])
            unwanted[stopping.count++] = row;
    }
    if (stopping.count > 0)
        stop(inner, &stopping);
}

/* Returns whether there was such a step. */
static bool end_steps_for(MusterContext *context, const BrainColumns *inner, uint32_t row,
                          MusterStepStatus status)
{
    const Table *table = inner->table;
    bool has_ended = false;

    for (uint32_t i = 0; brain_columns(table)->has_brain_steps && i < table_count_brains(table);
         i++) {
        const BrainColumns *outer = table_get_brain(table, i);

        for (uint32_t set = 0; set < outer->runner_set_count; set++) {
            if (is_at_step_for(table, outer->runners[set], row, inner->brain)) {
                runner_set_end_step(context, outer->runners[set], row, status);
                has_ended = true;
            }
        }
    }
    return has_ended;
}

void brain_finish(MusterContext *context, const BrainColumns *columns, uint32_t row,
                  bool has_succeeded)
{
    if (end_steps_for(context, columns, row,
                      has_succeeded ? MUSTER_STEP_DONE : MUSTER_STEP_FAILED)) {
        Watch *watch = watch_of_row(context, columns, row);

        if (watch)
            watch_note_finish(watch, context->world, columns, has_succeeded);
        return;
    }

    for (uint32_t set = 0; set < columns->brain->runner_count; set++)
        runner_set_rest(context->world, columns->runners[set], row);
}
