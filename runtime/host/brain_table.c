#include "host/brain_table.h"
#include "brains/doing.h"
#include "brains/nesting.h"
#include "brains/setbacks.h"
#include "brains/verdict.h"
#include "content/link_brain.h"
#include "formula/compile.h"
#include "host/registering.h"
#include "inspect/activity.h"
#include "inspect/node.h"
#include "nav/columns.h"
#include "nav/reach.h"
#include "nav/travel.h"
#include "world/reservations.h"
#include "world/targets.h"

#include <glib/gi18n-lib.h>

static Compiler *compiler_of(MusterLinker *linker)
{
    return brain_linker_of(linker)->scope->compiler;
}

static const char *keep_text(MusterLinker *linker, const char *text)
{
    return arena_strdup(compiler_of(linker)->arena, text ? text : "");
}

static void *alloc(MusterLinker *linker, size_t size)
{
    return arena_alloc(compiler_of(linker)->arena, size);
}

static const char *join(MusterLinker *linker, const char *path, const char *key)
{
    return compiler_path(compiler_of(linker), path, key, NULL);
}

static const char *join_index(MusterLinker *linker, const char *path, uint32_t index)
{
    g_autofree char *joined = muster_path_join_index(path, index);

    return keep_text(linker, joined);
}

static void report(MusterLinker *linker, bool is_error, const char *id, const char *path,
                   const char *message)
{
    (is_error ? compiler_error : compiler_warning)(compiler_of(linker), id, path, "%s", _(message));
}

static uint32_t add_activity(MusterLinker *linker, const MusterActivity *activity)
{
    return brain_linker_add_activity(
        brain_linker_of(linker),
        (Activity){keep_text(linker, activity->path), keep_text(linker, activity->name),
                   keep_text(linker, activity->label), activity->refers});
}

static uint32_t add_steps(MusterLinker *linker, MusterList steps, const char *path,
                          const MusterFormula *target, uint32_t flags)
{
    Scope *scope = brain_linker_of(linker)->scope;

    if (flags & MUSTER_STEPS_RESERVE)
        link_reserving(scope, flags & MUSTER_STEPS_QUEUE ? NULL : target);
    link_walks(scope, steps);
    brain_linker_of(linker)->brain->owes_steps |= flags & MUSTER_STEPS_OWED && steps.count > 0;
    return link_step_list(scope, (StepList){steps, keep_text(linker, path), target, flags});
}

static uint32_t add_inner(MusterLinker *linker, uint32_t brain, const char *path)
{
    return link_inner_brain(brain_linker_of(linker)->scope, brain, RUNS_BY_CALLBACK, path);
}

static void evaluate(const MusterAgents *agents, const MusterFormula *formula, float *numbers)
{
    Rows rows = agents_get_rows(agents);

    formula_evaluate(&rows, formula, numbers);
}

static void resolve(const MusterAgents *agents, const MusterFormula *formula, MusterTarget *targets)
{
    Rows rows = agents_get_rows(agents);

    formula_resolve(&rows, formula, targets);
}

static RunnerSet *find_runners(const MusterAgents *agents, uint32_t runner)
{
    const BrainColumns *columns = agents_get_columns(agents);

    return runner < columns->brain->runner_count ? columns->runners[runner] : NULL;
}

static void progress(const MusterAgents *agents, uint32_t runner, uint8_t *flags)
{
    const RunnerSet *set = find_runners(agents, runner);
    const Runner *runners = set ? set->runners : NULL;
    const uint32_t *rows = agents->rows;

    G_STATIC_ASSERT(
        RUNNER_COMMITTED >> 2 == MUSTER_RUN_COMMITTED && RUNNER_PASSED >> 2 == MUSTER_RUN_ENDED &&
        RUNNER_FAILED >> 2 == MUSTER_RUN_FAILED && RUNNER_UNTOLD >> 2 == MUSTER_RUN_UNTOLD);

    const uint8_t shown = RUNNER_COMMITTED | RUNNER_PASSED | RUNNER_FAILED;

    if (!runners)
        memset(flags, 0, agents->count);
    for (size_t i = 0, count = runners ? agents->count : 0; i < count; i++) {
        const Runner *each = &runners[rows[i]];

        flags[i] = (uint8_t)(each->list ? MUSTER_RUN_BUSY | (each->flags & shown) >> 2
                                        : (each->flags & (shown | RUNNER_UNTOLD)) >> 2);
    }
}

static bool may_change(const MusterAgents *agents, uint32_t row)
{
    return !agents->context->is_read_only && row < agents_get_columns(agents)->table->count;
}

/* A kind cannot tell that `finish` has ended the step that ran it, and may go on to choose. */
static bool may_take_up(const MusterAgents *agents, uint32_t row)
{
    return may_change(agents, row) &&
           !nesting_is_dismissed(agents->context, agents_get_columns(agents), row);
}

static void start(const MusterAgents *agents, uint32_t row, uint32_t runner, uint32_t steps,
                  MusterTarget target)
{
    RunnerSet *set = find_runners(agents, runner);

    if (!set || !may_take_up(agents, row) || steps >= set->table->archetype->list_count)
        return;

    verdict_note_new_list(agents->context->world, (Found){set->table, row}, &set->runners[row],
                          (ListNumber)steps);
    runner_set_start(agents->context, set, row, (ListNumber)steps, target);
}

static void halt(const MusterAgents *agents, uint32_t row, uint32_t runner)
{
    RunnerSet *set = find_runners(agents, runner);

    if (!set || !may_change(agents, row))
        return;

    verdict_note_new_list(agents->context->world, (Found){set->table, row}, &set->runners[row], 0);
    runner_set_halt(agents->context, set, row);
}

static void start_again(const MusterAgents *agents, uint32_t runner, uint32_t steps)
{
    RunnerSet *set = find_runners(agents, runner);

    if (!set || agents->context->is_read_only || steps >= set->table->archetype->list_count)
        return;

    for (uint32_t i = 0; i < agents->count; i++) {
        Runner *each = &set->runners[agents->rows[i]];

        if (!each->list && each->flags & RUNNER_UNTOLD) {
            verdict_note_new_list(agents->context->world, (Found){set->table, agents->rows[i]},
                                  each, (ListNumber)steps);
            runner_start(each, (ListNumber)steps, 0, 0, false);
        }
    }
}

static MusterTravel approach(const MusterAgents *agents, uint32_t row, MusterTarget target,
                             float range)
{
    Rows self = world_rows(agents->context, agents_get_columns(agents)->table, &row);

    if (!may_change(agents, row))
        return MUSTER_TRAVEL_UNREACHABLE;
    if (target_is_reached(agents->context->world, (Found){self.table, row}, target, range))
        return MUSTER_TRAVEL_ARRIVED;
    return travel_columns(self.table) ? travel_order(&self, 0, target, muster_max(range, 0), 1)
                                      : MUSTER_TRAVEL_UNREACHABLE;
}

static void begin(const MusterAgents *agents, uint32_t row, uint32_t activity, MusterTarget target)
{
    const BrainColumns *columns = agents_get_columns(agents);

    if (may_take_up(agents, row) && activity < columns->brain->activity_count)
        brain_begin(agents->context, columns, row, activity, target);
}

static void end(const MusterAgents *agents, uint32_t row, MusterEnding ending)
{
    const BrainColumns *columns = agents_get_columns(agents);

    if (may_change(agents, row))
        brain_end(agents->context, columns, row, MUSTER_NONE, ending,
                  verdict_on_ending(agents->context->world, (Found){columns->table, row}, ending));
}

static void finish(const MusterAgents *agents, uint32_t row, bool has_succeeded)
{
    if (may_change(agents, row))
        brain_finish(agents->context, agents_get_columns(agents), row, has_succeeded);
}

static bool compile(MusterLinker *linker, const MusterSetting *setting, const char *path,
                    const MusterScope *scope, void *out)
{
    return brain_linker_compile(brain_linker_of(linker), setting, path, scope, out);
}

static uint32_t find_key(MusterLinker *linker, const char *map, const char *use, bool is_key,
                         const char *complaint)
{
    return compiler_find_key(compiler_of(linker), map, use, is_key, complaint);
}

static const char *name(MusterLinker *linker, MusterReferenceKind kind, uint32_t number)
{
    return muster_content_get_name(compiler_of(linker)->content, kind, number);
}

static bool is_constant(const MusterFormula *formula, float *value)
{
    *value = formula ? formula->constant : 0;
    return !formula || formula->operation == OP_CONSTANT;
}

static void resolve_free(const MusterAgents *agents, const MusterFormula *formula,
                         MusterTarget *targets)
{
    resolve(agents, formula, targets);
    for (uint32_t i = 0; i < agents->count; i++) {
        if (target_is_reserved(agents->context->world, targets[i],
                               agents->entities[agents->rows[i]]))
            targets[i] = muster_target_none();
    }
}

static float due(const MusterAgents *agents, uint32_t row, uint32_t runner)
{
    const RunnerSet *set = find_runners(agents, runner);

    return set && set->runners[row].wakes >= agents->tick
               ? (float)(set->runners[row].wakes - agents->tick) + set->carries[row]
               : 0;
}

static uint16_t failure(const MusterAgents *agents, uint32_t row, uint32_t runner)
{
    const RunnerSet *set = find_runners(agents, runner);

    return set ? set->runners[row].failure : 0;
}

static const char *say_failure(MusterNode *node, const MusterAgents *agents, uint32_t steps,
                               uint16_t how)
{
    Runner at = {.list = (ListNumber)steps, .cursor = (uint8_t)how};
    const Step *step = runner_get_step(agents_get_columns(agents)->table->archetype, &at);
    if (node && how & RUNNER_FORESTALLED)
        return _("Another agent was first to reserve its target.");
    if (node && how & RUNNER_TURNED_AWAY)
        return _("It left the queue, as its target was gone or would never have come free.");
    if (!node || !step)
        return NULL;

    const MusterExecutorInfo *executor = step->executor.kind;
    const char *label = executor->label ? _(executor->label) : executor->id;
    Arena *arena = node_get_arena(node);

    if (!(how & RUNNER_THWARTED))
        return arena_printf(arena, _("Step %d, “%s”, failed."), step->number + 1, label);
    if (step->walls)
        return arena_printf(arena, _("Step %d, “%s”, had no target that it could get at."),
                            step->number + 1, label);
    return arena_printf(arena, _("Step %d, “%s”, had no target, as “%s” was nothing."),
                        step->number + 1, label, node_quote(node, step->target));
}

static bool open_pursuit(const MusterAgents *agents, const uint32_t *row,
                         const MusterPursuit *given, Pursuit *pursuit)
{
    const BrainColumns *columns = agents_get_columns(agents);

    if (given->activity >= columns->brain->activity_count)
        return false;

    *pursuit = (Pursuit){world_rows(agents->context, columns->table, row),
                         columns->record_numbers[given->activity], given->target, given->reserves,
                         given->retry_after};
    return true;
}

MusterTarget host_pick_target(const MusterAgents *agents, uint32_t row, const MusterPursuit *given,
                              bool queues, MusterRater rate, void *data)
{
    Pursuit pursuit;

    if (!open_pursuit(agents, &row, given, &pursuit))
        return muster_target_none();
    if (given->present.kind != MUSTER_TARGET_NONE && formula_is_random(given->target))
        return given->present;

    pursuit.queues = queues;
    return pursuit_pick(&pursuit, rate, data).target;
}

static MusterTarget pick(const MusterAgents *agents, uint32_t row, const MusterPursuit *given,
                         MusterRater rate, void *data)
{
    return host_pick_target(agents, row, given, false, rate, data);
}

static void note_outcome(const MusterAgents *agents, uint32_t row, const MusterPursuit *given,
                         MusterTarget target, bool has_succeeded)
{
    Pursuit pursuit;
    float range;

    if (!may_change(agents, row) || !open_pursuit(agents, &row, given, &pursuit))
        return;

    Found entity = {pursuit.self.table, row};

    if (has_succeeded)
        setbacks_note_success(&pursuit, target);
    else if (setbacks_blame(given->target, target))
        setbacks_note_failure(
            &pursuit, target,
            travel_found_no_way(entity, &range) ? OBSTACLE_UNKNOWN : OBSTACLE_OTHER, NULL);
}

static void expect_no_target(MusterLinker *linker, const MusterFormula *formula, const char *path)
{
    check_targetless(compiler_of(linker), formula, path);
}

const MusterBrainTable host_brains = {
    .size = sizeof(MusterBrainTable),
    .add = host_add_brain,
    .add_family = host_add_family,
    .add_variant = host_add_variant,
    .alloc = alloc,
    .join = join,
    .join_index = join_index,
    .report = report,
    .add_activity = add_activity,
    .add_steps = add_steps,
    .add_inner = add_inner,
    .evaluate = evaluate,
    .resolve = resolve,
    .progress = progress,
    .start = start,
    .halt = halt,
    .start_again = start_again,
    .approach = approach,
    .begin = begin,
    .end = end,
    .finish = finish,
    .pick = pick,
    .note_outcome = note_outcome,
    .compile = compile,
    .find_key = find_key,
    .name = name,
    .is_constant = is_constant,
    .resolve_free = resolve_free,
    .due = due,
    .failure = failure,
    .say_failure = say_failure,
    .expect_no_target = expect_no_target,
};
