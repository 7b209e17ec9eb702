#include "steps/act.h"
#include "steps/runs.h"
#include "world/stage.h"

/* The work after which lists stop repeating within a tick. A row in a round counts as one. */
enum {
    LEAST_WORK = 1 << 18,
    WORK_PER_ENTITY = 64,
    WORK_OF_A_ROUND = 64,
};

void act_attach_news(World *world, Table *table)
{
    if (!runner_columns(table))
        return;

    runner_columns(table)->edition = 1;
    table_add_column(table, &(ColumnSpec){"news", sizeof(uint32_t), .is_scratch = true},
                     &runner_columns(table)->news);
}

/* Steps the first of the due rows, with all that are at the same step, and leaves the others. */
static bool step_group(const Rows *rows, const RunnerSet *set, uint32_t *due, uint32_t *due_count)
{
    const Archetype *archetype = rows->table->archetype;
    Runner leader = set->runners[due[0]];
    uint32_t members[MUSTER_RANGE_MAX];
    MusterTarget targets[MUSTER_RANGE_MAX];
    Runner before[MUSTER_RANGE_MAX];
    RunnerSlot slots[MUSTER_RANGE_MAX];
    Rows group = {rows->context,
                  rows->table,
                  rows->reader,
                  0,
                  members,
                  set->targets ? targets : NULL,
                  .locals = set->locals.count > 0 ? &set->locals : NULL};
    uint32_t left = 0;

    for (uint32_t i = 0; i < *due_count; i++) {
        uint32_t row = due[i];

        if (set->runners[row].list != leader.list || set->runners[row].cursor != leader.cursor) {
            due[left++] = row;
            continue;
        }

        if (set->targets)
            targets[group.count] = set->targets[row];
        slots[group.count] = runner_set_get_slot(set, row);
        members[group.count++] = row;
    }
    *due_count = left;

    const Step *step = runner_get_step(archetype, &leader);
    if (!step)
        return false;

    const StepList *list = &archetype->lists[leader.list];
    bool is_followed_up = set->is_chained || step->inner || list->flags & MUSTER_STEPS_RESERVE;

    for (uint32_t i = 0; is_followed_up && i < group.count; i++)
        before[i] = *slots[i].runner;

    bool is_due = runners_step(&group, list->steps, slots);

    for (uint32_t i = 0; is_followed_up && i < group.count; i++)
        runner_set_note_step(rows->context, set, members[i], before[i]);
    return is_due;
}

static void run_round(const Rows *rows, void *data)
{
    struct RunnerColumns *columns = runner_columns(rows->table);
    uint32_t tick = rows->context->world->clock->tick;
    bool is_due_again = false;

    for (const RunnerSet *set = columns->sets; set; set = set->next) {
        uint32_t due[MUSTER_RANGE_MAX];
        uint32_t due_count = 0;

#pragma GCC unroll 4
        for (size_t i = 0, count = rows->count; i < count; i++) {
            const Runner *runner = &set->runners[rows->rows[i]];

            if (G_UNLIKELY(runner->list) && runner->wakes <= tick)
                due[due_count++] = rows->rows[i];
        }
        while (due_count > 0)
            is_due_again |= step_group(rows, set, due, &due_count);
    }

    if (is_due_again)
        atomic_store_explicit(&columns->is_due_again, true, memory_order_relaxed);
}

static bool is_due(const Table *table, void *data)
{
    return runner_columns(table) && runner_columns(table)->is_due;
}

/* Returns how many rows the tables have in which a runner is due. */
static uint32_t begin_round(World *world, bool is_first)
{
    uint32_t row_count = 0;

    for (uint32_t i = 0; i < world->table_count; i++) {
        struct RunnerColumns *columns = runner_columns(&world->tables[i]);

        if (columns) {
            columns->is_due = atomic_exchange(&columns->is_due_again, false) || is_first;
            row_count += columns->is_due ? world->tables[i].count : 0;
        }
    }
    return row_count;
}

typedef struct Telling {
    void (*tell)(const Rows *rows, void *data);
} Telling;

/* The edition has just changed, so that what the brains now do is news of its own. */
static void tell_rows(const Rows *rows, void *data)
{
    const Telling *telling = data;
    struct RunnerColumns *columns = runner_columns(rows->table);
    uint32_t concerned[MUSTER_RANGE_MAX];
    Rows some = *rows;

    some.rows = concerned;
    some.count = 0;
    for (size_t i = 0, count = rows->count; i < count; i++) {
        concerned[some.count] = rows->rows[i];
        some.count += columns->news[rows->rows[i]] == columns->edition - 1;
    }
    if (some.count > 0) {
        telling->tell(&some, NULL);
        atomic_store_explicit(&columns->is_due_again, true, memory_order_relaxed);
    }
}

/* Returns how many rows the tables have in which there is news. */
static uint32_t begin_telling(World *world)
{
    uint32_t row_count = 0;

    for (uint32_t i = 0; i < world->table_count; i++) {
        struct RunnerColumns *columns = runner_columns(&world->tables[i]);

        if (columns) {
            columns->is_due = columns->news && atomic_exchange(&columns->has_news, false);
            columns->edition += columns->is_due;
            row_count += columns->is_due ? world->tables[i].count : 0;
        }
    }
    return row_count;
}

/* What a brain does about news may be news at once, as when it asks for a reserved target. */
static void tell_news(World *world, Telling *telling, int64_t *work_left)
{
    for (uint32_t rows; (rows = begin_telling(world)) > 0;) {
        world_run(world, &(Stage){is_due, tell_rows, telling, .skip = ENTITY_DORMANT});
        *work_left -= WORK_OF_A_ROUND + rows;
        world->is_hurried = *work_left <= 0;
    }
}

void act_run(World *world, void (*tell)(const Rows *rows, void *data))
{
    int64_t work_left = LEAST_WORK + (int64_t)WORK_PER_ENTITY * world->entity_count;
    Telling telling = {tell};

    world->is_hurried = false;
    runs_renew_budget(world);
    tell_news(world, &telling, &work_left);
    for (uint32_t rows = begin_round(world, true); rows > 0; rows = begin_round(world, false)) {
        guint events_before = world->events->len;

        world->is_hurried = work_left <= 0;
        world_run(world, &(Stage){is_due, run_round, .skip = ENTITY_DORMANT});
        runs_start_forks(world);
        work_left -= WORK_OF_A_ROUND + rows + (world->events->len - events_before);
        tell_news(world, &telling, &work_left);
    }
}
