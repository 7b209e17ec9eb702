/* Links steps and triggers. */
#include "base/hash.h"
#include "content/compound.h"
#include "content/link_brain.h"
#include "content/link_query.h"

#include <glib/gi18n-lib.h>

/* Whether one of the executor's settings says what the target is for, as where to teleport to. */
static bool gives_target_a_use(const Step *step)
{
    const MusterExecutorInfo *executor = step->executor.kind;
    const char *compiled = step->executor.settings;

    for (const MusterSetting *setting = executor && compiled ? executor->settings : NULL;
         setting && setting->name; setting++) {
        const MusterFormula *const *formula = (const void *)(compiled + setting->offset);

        if (setting->type == MUSTER_SETTING_TARGET && setting->size > 0 &&
            formula_has(*formula, OP_TARGET))
            return true;
    }
    return false;
}

static bool step_has_flags(const Step *step, uint32_t flags)
{
    const MusterExecutorInfo *executor = step->executor.kind;

    return executor && (executor->flags & flags) == flags;
}

static bool step_walks(const Step *step)
{
    return step_has_flags(step, MUSTER_EXECUTOR_MOVES | MUSTER_EXECUTOR_NEEDS_TARGET) &&
           !step_has_flags(step, MUSTER_EXECUTOR_HURTS_TARGET);
}

static bool is_inherited(const MusterFormula *target)
{
    return !target || target->operation == OP_TARGET;
}

static bool is_same_target(const MusterFormula *a, const MusterFormula *b)
{
    if (is_inherited(a) || is_inherited(b))
        return is_inherited(a) && is_inherited(b);
    return formula_is_same(a, b);
}

static uint8_t find_walls(const Step *step)
{
    const MusterExecutorInfo *executor = step->executor.kind;
    uint32_t flags = executor ? executor->flags : 0;

    if (executor && executor->target_flags && step->executor.settings)
        flags |= executor->target_flags(step->executor.settings);
    return (flags & MUSTER_EXECUTOR_NEEDS_CONTACT ? MUSTER_CELL_BLOCKS_MOVING : 0) |
           (flags & MUSTER_EXECUTOR_NEEDS_SIGHT ? MUSTER_CELL_BLOCKS_SIGHT : 0);
}

/* If the step walks: the kinds of wall that would stop the next blow at the same target. */
static uint8_t find_later_walls(MusterList steps, uint32_t index)
{
    const Step *each = list_items(Step, steps);

    for (uint32_t i = index + 1; i < steps.count && step_walks(&each[index]); i++) {
        if (find_walls(&each[i]) && is_same_target(each[index].target, each[i].target))
            return find_walls(&each[i]);
    }
    return 0;
}

static bool is_of_sensor(const MusterFormula *formula)
{
    return formula->operation >= OP_SENSOR_COUNT && formula->operation <= OP_SENSOR_PLACE;
}

static bool reads_target(const MusterFormula *formula, const MusterFormula *target)
{
    for (uint32_t i = 0; i < formula->operand_count; i++) {
        if (reads_target(formula->operands[i], target))
            return true;
    }
    return is_of_sensor(formula) && is_of_sensor(target) ? formula->index == target->index
                                                         : is_same_target(formula, target);
}

static bool walks_to(MusterList steps, const MusterFormula *target)
{
    for (uint32_t i = 0; i < steps.count; i++) {
        const Step *step = &list_items(Step, steps)[i];

        if (step_walks(step) && is_same_target(step->target, target))
            return true;
    }
    return false;
}

void link_pursuit(MusterList walks, MusterList blows, const MusterFormula *when)
{
    for (uint32_t i = 0; i < blows.count; i++) {
        Step *blow = &list_edit(Step, blows)[i];

        blow->goes_round |= blow->walls && blow->target && walks_to(walks, blow->target) &&
                            !walks_to(blows, blow->target) &&
                            (!when || reads_target(when, blow->target));
    }
}

static bool reads_stat(const Scope *scope, const MusterFormula *formula, uint32_t stat)
{
    if (!formula)
        return false;

    for (uint32_t i = 0; i < formula->operand_count; i++) {
        if (reads_stat(scope, formula->operands[i], stat))
            return true;
    }
    if (formula->operation == OP_STAT)
        return stat == names_find(&scope->compiler->content->names[MUSTER_REFERS_STAT],
                                  scope->archetype->stat_names.names[formula->index]);
    return (formula->operation == OP_STAT_OF || formula->operation == OP_TEAM_STAT) &&
           formula->index == stat;
}

/* Whether one of its formulas reads the stat that an earlier setting names, as a count does. */
static bool builds_on_stat(const Scope *scope, const Step *step)
{
    const MusterExecutorInfo *executor = step->executor.kind;
    const char *compiled = step->executor.settings;
    uint32_t stat = MUSTER_NONE;

    for (const MusterSetting *setting = compiled ? executor->settings : NULL;
         setting && setting->name; setting++) {
        const void *value = compiled + setting->offset;

        if (setting->size == 0)
            continue;
        if (setting->type == MUSTER_SETTING_REFERENCE && setting->refers == MUSTER_REFERS_STAT)
            stat = *(const uint32_t *)value;
        else if (setting->type == MUSTER_SETTING_FORMULA &&
                 reads_stat(scope, *(const MusterFormula *const *)value, stat))
            return true;
    }
    return false;
}

/* The first of the executor's settings that names a brain is the one that it runs. */
static void link_inner(Scope *scope, Step *step)
{
    const MusterExecutorInfo *executor = step->executor.kind;

    for (const MusterSetting *setting = executor->settings; setting && setting->name; setting++) {
        if (setting->type != MUSTER_SETTING_REFERENCE || setting->refers != MUSTER_REFERS_BRAIN ||
            setting->size == 0)
            continue;

        const uint32_t *number =
            (const void *)((const char *)step->executor.settings + setting->offset);

        step->inner =
            link_inner_brain(scope, *number, RUNS_BY_STEP,
                             compiler_path(scope->compiler, step->path, setting->name, NULL)) +
            1;
        return;
    }
}

/* A run that waits finds its list by name, and each use of a subtree has lists of the same path. */
static void name_fork(Arena *arena, const ForkedList *earlier, Trigger *fork)
{
    uint32_t copies = 0;

    for (; earlier; earlier = earlier->earlier)
        copies += g_str_has_prefix(earlier->trigger->name, fork->name) &&
                  g_str_equal(earlier->trigger->path, fork->path);
    fork->name = arena_printf(arena, "%s.%u", fork->name, copies);
}

/* A forked list is run as a trigger is, so it is linked outside any brain. */
static void link_forks(const Scope *scope, const Compound *compound)
{
    Archetype *archetype = scope->archetype;
    Scope brainless = *scope;

    brainless.brain = NULL;
    brainless.lists = NULL;
    for (uint32_t i = 0; i < compound->branch_count; i++) {
        Branch *branch = &compound->branches[i];

        if (branch->fork && branch->index == MUSTER_NONE) {
            ForkedList list = {branch->fork, archetype->forks};

            name_fork(scope->compiler->arena, archetype->forks, branch->fork);
            branch->index = archetype->fork_count++;
            archetype->forks = arena_copy(scope->compiler->arena, &list, sizeof list);
            link_steps(&brainless, branch->fork->steps);
        }
    }
}

void link_steps(Scope *scope, MusterList steps)
{
    for (uint32_t i = 0; i < steps.count; i++) {
        Step *step = &list_edit(Step, steps)[i];
        const MusterExecutorInfo *executor = step->executor.kind;

        step->is_aimed &= !gives_target_a_use(step);
        step->keeps_target = formula_is_random(step->target);
        step->walls = find_walls(step);
        step->later_walls = find_later_walls(steps, i);
        step->only_signals =
            step_has_flags(step, MUSTER_EXECUTOR_ONLY_SIGNALS) && !builds_on_stat(scope, step);
        link_step_queries(scope, step);
        if (step->compound)
            link_forks(scope, step->compound);
        if (step_has_flags(step, MUSTER_EXECUTOR_RUNS_BRAIN))
            link_inner(scope, step);
        if (executor && executor->flags & MUSTER_EXECUTOR_MOVES && scope->lists)
            scope->archetype->takes_orders = true;
    }
}

ListNumber link_step_list(Scope *scope, StepList list)
{
    Archetype *archetype = scope->archetype;
    MusterList steps = list.steps;

    if (steps.count == 0 && !(list.flags & MUSTER_STEPS_HOLD))
        return 0;
    if (scope->lists->len > G_MAXUINT16) {
        compiler_error(scope->compiler, "too-many", list.path,
                       _("An archetype's brains have at most %d lists of steps."), G_MAXUINT16);
        return 0;
    }

    link_steps(scope, steps);
    if (steps_hash_routines(steps))
        archetype->brain_hash = hash_add(archetype->brain_hash, steps_hash_routines(steps));
    for (uint32_t i = 0; i < steps.count; i++) {
        const Step *step = &list_items(Step, steps)[i];
        const MusterExecutorInfo *executor = step->executor.kind;

        archetype->keeps_targets |= step->keeps_target;
        for (uint32_t each = 0; step->compound && each < step->compound->binding_count; each++)
            archetype->local_count =
                MAX(archetype->local_count, step->compound->bindings[each].local + 1);
        if (executor)
            archetype->step_memory_size = MAX(archetype->step_memory_size, executor->memory_size);
    }

    g_array_append_val(scope->lists, list);
    return (ListNumber)(scope->lists->len - 1);
}

void link_reserving(Scope *scope, const MusterFormula *target)
{
    scope->compiler->content->has_reservations = true;
    if (!target || target->operation != OP_SENSOR_NEAREST)
        return;

    Sensor *sensor = (Sensor *)&scope->archetype->sensors[target->index];

    /* Points that a source makes are seldom the same for two askers, but may overlap. */
    sensor->skips_reserved = true;
    sensor->holds_choice |= sensor_makes_points(sensor) && !sensor->delay;
}

/* A sensor that hears messages or has a delay is not marked, since its reading is all that the
 * entity may know. */
void link_walks(Scope *scope, MusterList steps)
{
    for (uint32_t i = 0; i < steps.count; i++) {
        Step *step = &list_edit(Step, steps)[i];

        if (!step_walks(step) || !step->target || step->target->operation != OP_SENSOR_NEAREST)
            continue;

        Sensor *sensor = (Sensor *)&scope->archetype->sensors[step->target->index];

        step->walks_to_sensor = sensor->is_walked_to =
            !sensor->delay && sensor->message == MUSTER_NONE;
    }
}

/* The setting that the trigger's event needs and it lacks, or NULL. */
static const char *find_missing_setting(const Trigger *trigger, const MusterValue *value)
{
    const char *needed = NULL;

    if (trigger->on == TRIGGER_FORMULA)
        needed = "when";
    else if (trigger->on == TRIGGER_ENTER || trigger->on == TRIGGER_LEAVE)
        needed = "region";
    else if (trigger->on == TRIGGER_MESSAGE)
        needed = "message";
    return needed && !muster_value_get_member(value, needed) ? needed : NULL;
}

void link_triggers(Scope *scope, MusterList triggers, const char *path, const char *prefix)
{
    Compiler *compiler = scope->compiler;

    for (uint32_t i = 0; i < triggers.count; i++) {
        Trigger *trigger = &list_edit(Trigger, triggers)[i];
        const char *trigger_path = compiler_path(compiler, path, triggers.names[i], NULL);
        const char *missing =
            find_missing_setting(trigger, muster_value_get(compiler->tree, trigger_path));

        trigger->path = arena_printf(compiler->arena, "%s", trigger_path);
        trigger->name = arena_printf(compiler->arena, "%s.%s", prefix, triggers.names[i]);
        link_steps(scope, trigger->steps);
        if (trigger->on == TRIGGER_TOUCH && !*scope->archetype->id)
            compiler_warning(compiler, "trigger-never-fires", trigger_path,
                             _("Only an archetype's trigger can fire on a touch."));
        if (missing)
            compiler_warning(compiler, "trigger-never-fires",
                             compiler_path(compiler, trigger_path, missing, NULL),
                             _("The trigger never fires, as it has no “%s”."), missing);
    }
}
