#include "steps/runner.h"
#include "content/compound.h"
#include "nav/travel.h"
#include "sense/queries.h"
#include "steps/timing.h"
#include "steps/witness.h"
#include "world/changes.h"
#include "world/sight.h"
#include "world/stage.h"

#include <float.h>

uint32_t witness_slot;
ATTACHMENT_SLOT(witness_slot)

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
    if (runner->flags & RUNNER_BEGUN || runner->wakes == RUNNER_NEVER)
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

/* When a runner takes its next step, counted from this tick. */
typedef struct Due {
    double exactly;
    int32_t ticks;
} Due;

/* A wait lasts at least until the next tick, unless the runner has time to make up. */
static Due find_due(const World *world, const RunnerSlot *slot, float seconds, bool needs_a_tick)
{
    Runner *runner = slot->runner;

    /* A runner that has stood idle since it was due carries no time over. */
    float carry = runner->wakes == world->clock->tick ? *slot->carry : 0;
    double exactly = timing_add(world, carry, seconds);
    int32_t ticks = timing_round(exactly);

    if (!(seconds > 0))
        return (Due){exactly, 0};

    bool may_go_on = !needs_a_tick && (ticks < 0 || runner->flags & RUNNER_REPEATED);

    runner->flags |= RUNNER_TOOK_TIME;
    return (Due){exactly, MAX(ticks, may_go_on ? 0 : 1)};
}

static Due end_list(MusterContext *context, const Step *last, const RunnerSlot *slot, Due due)
{
    Runner *runner = slot->runner;

    if (runner->next[0]) {
        enter_next_list(runner);
        return due;
    }

    if (slot->is_chained && !(runner->flags & RUNNER_REPEATS)) {
        runner->flags |= RUNNER_PASSED;
        runner->failure = runner->cursor;
        runner->list = runner->cursor = 0;
        return due;
    }

    bool took_time = runner->flags & RUNNER_TOOK_TIME;
    bool is_behind = took_time && runner->flags & RUNNER_REPEATED && timing_round(due.exactly) < 0;

    runner->flags = (uint8_t)((runner->flags & ~RUNNER_TOOK_TIME) | RUNNER_PASSED);
    runner->cursor = 0;
    if (runner->flags & RUNNER_REPEATS)
        runner->flags |= RUNNER_REPEATED;
    else
        runner->list = 0;

    if (is_behind && !context->world->is_hurried)
        return due;
    if (is_behind)
        change_warn(context, LIMIT_REPEATS, last->path);
    return took_time ? (Due){due.exactly, MAX(due.ticks, 1)} : (Due){1, 1};
}

/* Returns whether the runner is due again on this tick. A step that is done goes into the
 * branch at `offset`, unless that is zero. */
static bool take_answer(MusterContext *context, MusterList steps, const RunnerSlot *slot,
                        MusterStepStatus status, float seconds, uint8_t offset)
{
    const World *world = context->world;
    Runner *runner = slot->runner;
    const Step *step = &list_items(Step, steps)[runner->cursor];
    const MusterExecutorInfo *executor = step->executor.kind;
    Due due = {1, 1};

    if (status == MUSTER_STEP_RUNNING) {
        bool needs_a_tick =
            runner->flags & RUNNER_BEGUN || !(executor->flags & MUSTER_EXECUTOR_KEEPS_TIME);

        runner->flags |= RUNNER_BEGUN | RUNNER_TOOK_TIME |
                         (executor->flags & MUSTER_EXECUTOR_COMMITS ? RUNNER_COMMITTED : 0);
        if (seconds > 0)
            due = find_due(world, slot, seconds, needs_a_tick);
    } else {
        runner->flags &= (uint8_t) ~(RUNNER_BEGUN | RUNNER_COMMITTED);
        due = find_due(world, slot, seconds, false);
        if (status != MUSTER_STEP_DONE)
            runner->flags |= RUNNER_FAILED;
        else
            runner->cursor = (uint8_t)(runner->cursor + (offset ? offset : 1 + step->skipped));
        if (status != MUSTER_STEP_DONE || runner->cursor == steps.count)
            due = end_list(context, step, slot, due);
    }

    runner->wakes = world->clock->tick + (uint32_t)due.ticks;
    *slot->carry = (float)(due.exactly - due.ticks);
    return runner->list && due.ticks == 0;
}

void runner_end_step(MusterContext *context, MusterList steps, const RunnerSlot *slot,
                     MusterStepStatus status)
{
    take_answer(context, steps, slot, status, 0, 0);
}

static void find_targets(const Rows *rows, const Step *step, const RunnerSlot *slots,
                         MusterTarget *targets)
{
    MusterTarget drawn[MUSTER_RANGE_MAX];
    Subset beginners;

    if (!step->keeps_target) {
        formula_resolve(rows, step->target, targets);
        return;
    }

    subset_init(&beginners, rows);
    for (uint32_t i = 0; i < rows->count; i++) {
        if (!(slots[i].runner->flags & RUNNER_BEGUN))
            subset_add(&beginners, rows, i);
    }
    formula_resolve(&beginners.rows, step->target, drawn);
    for (uint32_t i = 0; i < beginners.rows.count; i++)
        *slots[beginners.lanes[i]].kept_target = drawn[i];
    for (uint32_t i = 0; i < rows->count; i++)
        targets[i] = *slots[i].kept_target;
}

/* Has a blow that cannot land yet walk on round a wall for this tick. False if it does not. */
static bool go_round(const Rows *aimed, uint32_t lane, const Step *step, const RunnerSlot *slot)
{
    MusterTarget target = rows_target(aimed, lane);

    if (!step->goes_round || slot->runner->flags & RUNNER_BEGUN ||
        !travel_goes_round((Found){aimed->table, aimed->rows[lane]}, target) ||
        travel_order(aimed, lane, target, 0, 1) != MUSTER_TRAVEL_MOVING)
        return false;

    slot->runner->wakes = aimed->context->world->clock->tick + 1;
    *slot->carry = 0;
    return true;
}

/* Past the wall's end, a blow by hand is still out of reach. Any other answer ends the way round.
 */
static bool closes_in(const Rows *aimed, uint32_t lane, const Step *step, const RunnerSlot *slot,
                      MusterStepStatus status)
{
    if (status == MUSTER_STEP_FAILED && step->walls & MUSTER_CELL_BLOCKS_MOVING)
        return go_round(aimed, lane, step, slot);

    travel_note_wall((Found){aimed->table, aimed->rows[lane]}, muster_target_none(), 0);
    return false;
}

static void keep_locals(const Rows *rows, const Compound *compound)
{
    MusterTarget values[MUSTER_RANGE_MAX];
    float numbers[MUSTER_RANGE_MAX];

    for (uint32_t each = 0; each < compound->binding_count; each++) {
        const Binding *binding = &compound->bindings[each];
        bool is_number = binding->formula->type == FORMULA_NUMBER;

        if (is_number)
            formula_evaluate(rows, binding->formula, numbers);
        else
            formula_resolve(rows, binding->formula, values);
        for (uint32_t i = 0; i < rows->count; i++)
            locals_of_row(rows->locals, rows->rows[i])[binding->local] =
                is_number ? muster_target_point(muster_vec2(numbers[i], 0)) : values[i];
    }
}

/* The offset of the branch that the answer leads into, or zero. */
static uint8_t find_branch(const Compound *compound, const MusterStep *answer)
{
    const Branch *branch = answer->branch ? answer->branch->items : compound->routine;

    return branch ? branch->offset : 0;
}

static bool call_executor(const Subset *callers, MusterList steps, const RunnerSlot *slots)
{
    const World *world = callers->rows.context->world;
    const Step *step = &list_items(Step, steps)[slots[callers->lanes[0]].runner->cursor];
    const MusterExecutorInfo *executor = step->executor.kind;
    const Witness *witness = witness_of(world);
    MusterStep answers[MUSTER_RANGE_MAX];
    PluginRange range;
    bool is_due = false;

    for (uint32_t i = 0; i < callers->rows.count; i++) {
        const RunnerSlot *slot = &slots[callers->lanes[i]];

        answers[i] = (MusterStep){.memory = slot->memory};
        if (slot->runner->flags & RUNNER_BEGUN) {
            answers[i].elapsed =
                muster_max((float)(world->clock->tick - slot->runner->began) * world->tick_seconds,
                           FLT_EPSILON);
        } else {
            slot->runner->began = world->clock->tick;
            if (executor->memory_size > 0)
                memset(slot->memory, 0, executor->memory_size);
        }
    }

    if (step->compound)
        keep_locals(&callers->rows, step->compound);

    plugin_range_open(&range, &callers->rows);
    range.range.site = step->site;
    range.range.is_aimed = step->is_aimed;
    Timesheet *times = callers->rows.context->plugin_times;
    int64_t started = timesheet_start(times);
    callers->rows.context->step_path = step->path;
    callers->rows.context->is_full = false;
    executor->run(&range.range, step->executor.settings, answers);
    callers->rows.context->step_path = NULL;
    timesheet_stop(times, executor->id, started);

    for (uint32_t i = 0; witness && i < callers->rows.count; i++) {
        if (answers[i].status != MUSTER_STEP_RUNNING)
            witness_tell(witness, &callers->rows, i, step,
                         answers[i].status == MUSTER_STEP_DONE ? OUTCOME_DONE : OUTCOME_REFUSED);
    }
    for (uint32_t i = 0; step->walks_to_sensor && i < callers->rows.count; i++)
        sensor_note_walk(&callers->rows, i, step->target->index,
                         answers[i].status == MUSTER_STEP_FAILED);
    for (uint32_t i = 0; i < callers->rows.count; i++) {
        const RunnerSlot *slot = &slots[callers->lanes[i]];

        if (!step->goes_round || !closes_in(&callers->rows, i, step, slot, answers[i].status))
            is_due |= take_answer(callers->rows.context, steps, slot, answers[i].status,
                                  answers[i].seconds,
                                  step->compound ? find_branch(step->compound, &answers[i]) : 0);
    }
    return is_due;
}

/* Whether the step has nothing to act on, or cannot get at it. */
static bool is_thwarted(const Rows *aimed, uint32_t lane, const Step *step)
{
    const World *world = aimed->context->world;
    Found entity = {aimed->table, aimed->rows[lane]};
    MusterTarget target = rows_target(aimed, lane);

    if (target.kind == MUSTER_TARGET_NONE)
        return step->target;
    if (!step->walls || entity.table == world_director(world) ||
        !target_is_walled_off(world, entity, target, step->walls))
        return false;

    travel_note_wall(entity, target, step->walls);
    return true;
}

static bool thwart(MusterContext *context, MusterList steps, const RunnerSlot *slot)
{
    bool is_due = take_answer(context, steps, slot, MUSTER_STEP_FAILED, 0, 0);

    if (slot->is_chained && !slot->runner->list)
        slot->runner->failure |= RUNNER_THWARTED;
    return is_due;
}

/* Whether all who will take the step hold what it takes from their queries. */
static bool take_choices(const Rows *rows, const Step *step, const RunnerSlot *slots,
                         const float *conditions)
{
    bool have_all = true;

    for (uint32_t i = 0; i < rows->count; i++) {
        if (!step->when || slots[i].runner->flags & RUNNER_BEGUN || formula_is_true(conditions[i]))
            have_all &= queries_take(rows, i, step->queries);
    }
    return have_all;
}

bool runners_step(const Rows *rows, MusterList steps, const RunnerSlot *slots)
{
    const Step *step = &list_items(Step, steps)[slots[0].runner->cursor];
    const Witness *witness = witness_of(rows->context->world);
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
    if (step->queries.count > 0 && !take_choices(rows, step, slots, conditions))
        return true;

    subset_init(&callers, &aimed);
    callers.rows.walls = step->later_walls;
    for (uint32_t i = 0; i < rows->count; i++) {
        const Runner *runner = slots[i].runner;

        if (step->when && !(runner->flags & RUNNER_BEGUN) && !formula_is_true(conditions[i])) {
            witness_tell(witness, &aimed, i, step, OUTCOME_DONE);
            is_due |= take_answer(rows->context, steps, &slots[i], MUSTER_STEP_DONE, 0, 0);
        } else if (runner->flags & RUNNER_COMMITTED || !is_thwarted(&aimed, i, step)) {
            subset_add(&callers, &aimed, i);
        } else if (!go_round(&aimed, i, step, &slots[i])) {
            witness_tell(witness, &aimed, i, step, OUTCOME_THWARTED);
            is_due |= thwart(rows->context, steps, &slots[i]);
        }
    }

    if (callers.rows.count > 0)
        is_due |= call_executor(&callers, steps, slots);
    return is_due;
}
