/* Compiles a list of steps, with all that it holds, to one flat array. */
#include "base/hash.h"
#include "content/compound.h"
#include "content/settings.h"

/* A flat array while it grows. */
typedef struct Program {
    GArray *steps;
    const MusterFormula *target; /* what `target` means at present, if not the list's own */
} Program;

static void append_list(Scope *scope, Program program, const MusterValue *value, const char *path);

static Step *step_at(Program program, uint32_t index)
{
    return &g_array_index(program.steps, Step, index);
}

const MusterFormula *compound_bind(Scope *scope, Compound *compound, const MusterFormula *formula,
                                   const char *path)
{
    if (!formula || formula->operation == OP_CONSTANT || formula->operation == OP_NONE ||
        formula->operation == OP_LOCAL)
        return formula;
    if (scope->local_count == MOST_LOCALS) {
        compiler_error(scope->compiler, "too-many", path,
                       _("Steps within steps can keep %d values at once: the parameters that are "
                         "not plain numbers, and the targets of the steps round them."),
                       MOST_LOCALS);
        return formula;
    }

    MusterFormula *local = arena_array(scope->compiler->arena, MusterFormula, 1);

    *local = (MusterFormula){OP_LOCAL,
                             formula->type,
                             .index = scope->local_count++,
                             .text = formula->text,
                             .length = formula->length,
                             .weight = 1,
                             .height = 1};
    compound->bindings[compound->binding_count++] = (Binding){formula, local->index};
    return local;
}

/* A copy of the formula in which `target` stands for `meaning`. */
static const MusterFormula *retarget(Arena *arena, const MusterFormula *formula,
                                     const MusterFormula *meaning)
{
    if (!formula || formula->operation == OP_TARGET)
        return meaning;
    if (!formula_has(formula, OP_TARGET))
        return formula;

    MusterFormula *copy = arena_copy(arena, formula, sizeof *formula);

    for (uint32_t i = 0; i < copy->operand_count; i++)
        copy->operands[i] = retarget(arena, copy->operands[i], meaning);
    return copy;
}

/* The steps of one branch end where the next branch starts, and must go on after them all. */
static void join_branches(Program program, uint32_t head, const Compound *compound)
{
    uint32_t end = program.steps->len;

    for (uint32_t i = compound->branch_count, limit = end; i-- > 0;) {
        uint32_t first = head + compound->branches[i].offset;

        for (uint32_t each = first; first > head && each < limit; each++) {
            if (each + 1 + step_at(program, each)->skipped == limit)
                step_at(program, each)->skipped = (uint8_t)(end - each - 1);
        }
        limit = first > head ? first : limit;
    }
    step_at(program, head)->skipped = (uint8_t)(end - head - 1);
}

/* Returns the branch's offset from the step `head`. */
static uint8_t append_branch(Scope *scope, Program program, uint32_t head, const HeldList *list)
{
    uint32_t first = program.steps->len;

    append_list(scope, program, list->value, list->path);
    return (uint8_t)(program.steps->len > first ? first - head : 0);
}

static void bind_fork(Scope *scope, Branch *branch, const HeldList *list)
{
    Arena *arena = scope->compiler->arena;

    branch->fork = arena_array(arena, Trigger, 1);
    branch->fork->on = TRIGGER_FORK;
    branch->fork->path = list->path;
    branch->fork->name = arena_printf(arena, "%s.%u", list->path, scope->call_site);
    bind_steps(scope, list->value, list->path, &branch->fork->steps);
}

/* Writes out what the latest step holds. `held` is of HeldList. */
static void append_compound(const Scope *outer, Program program, GArray *held)
{
    static const MusterFormula the_target = {OP_TARGET, FORMULA_TARGET, .text = "target",
                                             .length = sizeof "target" - 1};
    Scope scope = *outer;
    uint32_t head = program.steps->len - 1;
    Step step = *step_at(program, head);
    uint32_t flags = ((const MusterExecutorInfo *)step.executor.kind)->flags;
    Compound *compound = arena_array(scope.compiler->arena, Compound, 1);

    if (step.target && step.target->operation == OP_LOCAL)
        program.target = step.target;
    else if (step.target && !(flags & MUSTER_EXECUTOR_FORKS))
        program.target = compound_bind(&scope, compound, &the_target, step.path);

    if (flags & MUSTER_EXECUTOR_CALLS) {
        const char *path = routine_enter(&scope, &step, compound);
        HeldList routine = {
            muster_value_ref(path ? muster_value_get(scope.compiler->tree, path) : NULL), path};

        g_array_append_val(g_array_set_size(held, 0), routine);
    }

    compound->branch_count = held->len;
    compound->branches = arena_array(scope.compiler->arena, Branch, held->len);
    compound->routine = flags & MUSTER_EXECUTOR_CALLS ? compound->branches : NULL;
    for (guint i = 0; i < held->len; i++) {
        const HeldList *list = &g_array_index(held, HeldList, i);
        Branch *branch = &compound->branches[i];

        branch->index = MUSTER_NONE;
        if (list->out)
            *list->out = (MusterList){branch};
        if (flags & MUSTER_EXECUTOR_FORKS)
            bind_fork(&scope, branch, list);
        else
            branch->offset = append_branch(&scope, program, head, list);
    }
    step_at(program, head)->compound = compound;
    join_branches(program, head, compound);
}

static void clear_held_list(void *list)
{
    muster_value_unref(((HeldList *)list)->value);
}

static void append_step(Scope *scope, Program program, const MusterValue *value, const char *path,
                        uint32_t number)
{
    Arena *arena = scope->compiler->arena;
    g_autoptr(GArray) held = g_array_new(false, false, sizeof(HeldList));
    Step step = {.path = arena_strdup(arena, path), .number = (uint8_t)number};

    g_array_set_clear_func(held, clear_held_list);
    scope->held_lists = held;
    bind_setting(scope, &step_setting, value, path, &step);
    scope->held_lists = NULL;

    const MusterExecutorInfo *executor = step.executor.kind;

    step.site = name_number(path) ^ (executor ? name_number(executor->id) : 0) ^ scope->call_site;
    step.is_aimed = step.target != NULL;
    if (program.target)
        step.target = retarget(arena, step.target, program.target);
    g_array_append_val(program.steps, step);

    if (executor && executor->flags & EXECUTOR_HOLDS_STEPS)
        append_compound(scope, program, held);
}

static void append_list(Scope *scope, Program program, const MusterValue *value, const char *path)
{
    bool is_list = muster_value_get_type(value) == MUSTER_VALUE_LIST;

    for (uint32_t i = 0; is_list && i < muster_value_get_count(value); i++) {
        if (program.steps->len > MAX_STEPS)
            return;

        g_autofree char *step_path = muster_path_join_index(path, i);

        append_step(scope, program, muster_value_get_item(value, i), step_path, i);
    }
}

void bind_steps(Scope *scope, const MusterValue *value, const char *path, MusterList *out)
{
    Arena *arena = scope->compiler->arena;

    if (scope->held_lists) {
        HeldList list = {muster_value_ref(value), arena_strdup(arena, path), out};

        g_array_append_val(scope->held_lists, list);
        return;
    }

    g_autoptr(GArray) steps = g_array_new(false, false, sizeof(Step));

    append_list(scope, (Program){steps}, value, path);
    if (steps->len > MAX_STEPS)
        compiler_error(scope->compiler, "too-many", path,
                       _("A list has at most %d steps, with those that it holds or calls."),
                       MAX_STEPS);
    else if (out && steps->len > 0)
        *out = (MusterList){arena_copy(arena, steps->data, steps->len * sizeof(Step)), NULL,
                            steps->len};
}

uint64_t steps_hash_routines(MusterList steps)
{
    uint64_t hash = 0;

    for (uint32_t i = 0; i < steps.count; i++) {
        const Compound *compound = list_items(Step, steps)[i].compound;

        if (compound && compound->routine)
            hash = hash_add(hash, compound->routine_hash);
    }
    return hash;
}
