#include "steps/runner.h"
#include "world/sight.h"
#include "world/stage.h"

static void enter_next_list(Runner *runner)
{
    runner->list = runner->next[0];
    runner->next[0] = runner->next[1];
    runner->next[1] = 0;
    runner->cursor = 0;
}

void runner_start(Runner *runner, ListNumber first, ListNumber second, ListNumber third,
                  bool repeats)
{
    if (runner->flags & RUNNER_BEGUN)
        runner->wakes = 0;

    runner->list = first;
    runner->next[0] = second ? second : third;
    runner->next[1] = second ? third : 0;
    runner->cursor = 0;
    if (!first)
        enter_next_list(runner);
    runner->flags = (uint8_t)(RUNNER_STARTED | (repeats ? RUNNER_REPEATS : 0) |
                              (runner->list ? 0 : RUNNER_PASSED));
}

static void end_list(Runner *runner, uint32_t tick)
{
    if (!runner->next[0])
        runner->flags |= RUNNER_PASSED;

    if (runner->next[0] || !(runner->flags & RUNNER_REPEATS)) {
        enter_next_list(runner);
    } else {
        runner->cursor = 0;
        runner->wakes = MAX(runner->wakes, tick + 1);
    }
}

/* Returns whether the runner is due again on this tick. */
static bool take_answer(const World *world, MusterList steps, Runner *runner,
                        MusterStepStatus status, float seconds)
{
    const MusterExecutorInfo *executor = list_items(Step, steps)[runner->cursor].executor.kind;
    uint32_t tick = world->clock->tick;
    uint32_t ticks = content_ticks(world->content, seconds);

    if (status == MUSTER_STEP_RUNNING) {
        runner->flags |=
            RUNNER_BEGUN | (executor->flags & MUSTER_EXECUTOR_COMMITS ? RUNNER_COMMITTED : 0);
        runner->wakes = tick + MAX(ticks, 1);
        return false;
    }

    runner->flags &= (uint8_t) ~(RUNNER_BEGUN | RUNNER_COMMITTED);
    runner->wakes = tick + ticks;
    if (status != MUSTER_STEP_DONE)
        runner->flags |= RUNNER_FAILED;
    if (status != MUSTER_STEP_DONE || ++runner->cursor == steps.count)
        end_list(runner, tick);
    return runner->list && runner->wakes <= tick;
}

static void find_targets(const Rows *rows, const Step *step, const RunnerSlot *slots,
                         MusterTarget *targets)
{
    formula_resolve(rows, step->target, targets);

    for (uint32_t i = 0; step->keeps_target && i < rows->count; i++) {
        if (!(slots[i].runner->flags & RUNNER_BEGUN))
            *slots[i].kept_target = targets[i];
        targets[i] = *slots[i].kept_target;
    }
}

static bool call_executor(const Subset *callers, MusterList steps, const RunnerSlot *slots)
{
    const World *world = callers->rows.context->world;
    const Step *step = &list_items(Step, steps)[slots[callers->lanes[0]].runner->cursor];
    const MusterExecutorInfo *executor = step->executor.kind;
    MusterStep answers[MUSTER_RANGE_MAX];
    PluginRange range;
    bool is_due = false;

    for (uint32_t i = 0; i < callers->rows.count; i++) {
        const RunnerSlot *slot = &slots[callers->lanes[i]];

        if (!(slot->runner->flags & RUNNER_BEGUN)) {
            slot->runner->began = world->clock->tick;
            if (executor->memory_size > 0)
                memset(slot->memory, 0, executor->memory_size);
        }
        answers[i] = (MusterStep){
            (float)(world->clock->tick - slot->runner->began) * world->tick_seconds, slot->memory};
    }

    plugin_range_open(&range, &callers->rows);
    range.range.site = step->site;
    Timesheet *times = callers->rows.context->plugin_times;
    int64_t started = timesheet_start(times);
    executor->run(&range.range, step->executor.settings, answers);
    timesheet_stop(times, executor->id, started);

    for (uint32_t i = 0; i < callers->rows.count; i++)
        is_due |= take_answer(world, steps, slots[callers->lanes[i]].runner, answers[i].status,
                              answers[i].seconds);
    return is_due;
}

/* Whether the step has nothing to act on, or cannot get at it. */
static bool is_thwarted(const Rows *aimed, uint32_t lane, const Step *step)
{
    const MusterExecutorInfo *executor = step->executor.kind;
    MusterTarget target = rows_target(aimed, lane);

    if (target.kind == MUSTER_TARGET_NONE)
        return step->target;
    return executor->flags & MUSTER_EXECUTOR_NEEDS_CONTACT &&
           aimed->table != world_director(aimed->context->world) &&
           target_is_walled_off(aimed->context->world, (Found){aimed->table, aimed->rows[lane]},
                                target);
}

bool runners_step(const Rows *rows, MusterList steps, const RunnerSlot *slots)
{
    const World *world = rows->context->world;
    const Step *step = &list_items(Step, steps)[slots[0].runner->cursor];
    MusterTarget targets[MUSTER_RANGE_MAX];
    float conditions[MUSTER_RANGE_MAX];
    Rows aimed = *rows;
    Subset callers;
    bool is_due = false;

    if (step->target) {
        find_targets(rows, step, slots, targets);
        aimed.targets = targets;
    }
    if (step->when)
        formula_evaluate(&aimed, step->when, conditions);

    subset_init(&callers, &aimed);
    for (uint32_t i = 0; i < rows->count; i++) {
        Runner *runner = slots[i].runner;

        if (step->when && !(runner->flags & RUNNER_BEGUN) && !formula_is_true(conditions[i]))
            is_due |= take_answer(world, steps, runner, MUSTER_STEP_DONE, 0);
        else if (!(runner->flags & RUNNER_COMMITTED) && is_thwarted(&aimed, i, step))
            is_due |= take_answer(world, steps, runner, MUSTER_STEP_FAILED, 0);
        else
            subset_add(&callers, &aimed, i);
    }

    if (callers.rows.count > 0)
        is_due |= call_executor(&callers, steps, slots);
    return is_due;
}
