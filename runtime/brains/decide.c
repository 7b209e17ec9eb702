/* Calls the kinds of brain: once a tick to decide, and then between the rounds of steps. */
#include "brains/brains.h"
#include "brains/kinds.h"
#include "brains/nesting.h"
#include "brains/setbacks.h"
#include "inspect/watch.h"
#include "world/stage.h"

typedef void (*BrainCallback)(const MusterAgents *agents, const void *settings);

static void call(const BrainColumns *columns, const Rows *rows, BrainCallback callback)
{
    if (rows->count == 0)
        return;

    MusterAgents agents = agents_of_rows(columns, rows);
    Timesheet *times = columns->kind->plugin ? rows->context->plugin_times : NULL;
    int64_t started = timesheet_start(times);

    callback(&agents, columns->brain->variant.settings);
    timesheet_stop(times, columns->kind->plugin, started);
    if (G_UNLIKELY(present_watch_of(rows->context->world)))
        watch_after_callback(&agents);
}

static Rows narrow(const Rows *rows, const RowList *list)
{
    Rows some = *rows;

    some.rows = list->rows;
    some.count = list->count;
    return some;
}

static void decide(const BrainColumns *columns, const Rows *rows)
{
    ListNumber list = columns->brain->always_list;

    for (uint32_t i = 0; list && i < rows->count; i++) {
        Runner *always = &columns->runners[columns->brain->runner_count]->runners[rows->rows[i]];

        if (!(always->flags & RUNNER_STARTED))
            runner_start(always, list, 0, 0, true);
    }
    call(columns, rows, columns->kind->info.decide);
}

static void start(const BrainColumns *columns, const Rows *rows, const RowList *waiting)
{
    Rows starting = narrow(rows, waiting);

    for (uint32_t i = 0; i < waiting->count; i++)
        columns->is_stopped[waiting->rows[i]] = false;
    decide(columns, &starting);
}

static void decide_rows(const Rows *rows, void *data)
{
    decide(table_get_brain(rows->table, 0), rows);

    for (uint32_t i = 1; i < table_count_brains(rows->table); i++) {
        const BrainColumns *inner = table_get_brain(rows->table, i);
        RowList going_on;
        RowList waiting;

        nesting_review(inner, rows, &going_on, &waiting);

        Rows running = narrow(rows, &going_on);
        decide(inner, &running);
        start(inner, rows, &waiting);
    }
}

static bool has_an_ended_list(const BrainColumns *columns, uint32_t row)
{
    for (uint32_t set = 0; set < columns->brain->runner_count; set++) {
        const Runner *runner = &columns->runners[set]->runners[row];

        if ((!runner->list || runner_is_holding(runner)) && runner->flags & RUNNER_PASSED)
            return true;
    }
    return false;
}

static void proceed(const BrainColumns *columns, const Rows *rows)
{
    RowList ended;

    if (!columns->kind->info.proceed)
        return;

    ended.count = 0;
    for (uint32_t i = 0; i < rows->count; i++) {
        if (has_an_ended_list(columns, rows->rows[i]))
            ended.rows[ended.count++] = rows->rows[i];
    }

    Rows some = narrow(rows, &ended);
    call(columns, &some, columns->kind->info.proceed);
}

/* In a tick that has no time left brains are only stopped, and the rest waits for the next. */
static void proceed_rows(const Rows *rows, void *data)
{
    bool has_time = !rows->context->world->is_hurried;

    if (has_time)
        proceed(table_get_brain(rows->table, 0), rows);

    for (uint32_t i = 1; i < table_count_brains(rows->table); i++) {
        const BrainColumns *inner = table_get_brain(rows->table, i);
        RowList going_on;
        RowList waiting;

        nesting_review(inner, rows, &going_on, &waiting);
        if (has_time) {
            Rows running = narrow(rows, &going_on);

            proceed(inner, &running);
            start(inner, rows, &waiting);
        }
    }
}

/* A brain that has ended the step that ran it must not go on to settle. And a kind that settles may
 * leave a step that was running a brain. */
static void stop_unwanted(const Rows *rows, void *data)
{
    RowList going_on;
    RowList waiting;

    for (uint32_t i = 1; i < table_count_brains(rows->table); i++)
        nesting_review(table_get_brain(rows->table, i), rows, &going_on, &waiting);
}

static bool is_light(const Table *table, void *data)
{
    return brain_columns(table) && !brain_columns(table)->is_heavy;
}

static bool is_heavy(const Table *table, void *data)
{
    return brain_columns(table) && brain_columns(table)->is_heavy;
}

static bool has_brain_steps(const Table *table, void *data)
{
    return is_heavy(table, data) && brain_columns(table)->has_brain_steps;
}

void brains_decide(World *world)
{
    const uint8_t resting = ENTITY_DEAD | ENTITY_DORMANT;

    setbacks_fade(world);
    reservations_serve(world, runner_sets_hear);
    world_run(world, &(Stage){is_light, decide_rows, .skip = ENTITY_DORMANT});
    world_run(world, &(Stage){is_heavy, decide_rows, .skip = resting, .is_heavy = true});
    world_run(world, &(Stage){has_brain_steps, stop_unwanted, .skip = resting});
    for (const BrainKind *const *kind = own_brain_kinds; *kind; kind++) {
        if ((*kind)->settle)
            (*kind)->settle(world);
    }
    world_run(world, &(Stage){has_brain_steps, stop_unwanted, .skip = resting});
}

void brains_act(World *world)
{
    act_run(world, proceed_rows);
}
