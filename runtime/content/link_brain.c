/* Links an archetype's brain: a GOAP brain, or a state machine with the GOAP brains that it runs.
 */
#include "content/compiler.h"
#include "content/settings.h"

bool brain_is_goap(const Compiler *compiler, const char *path)
{
    const MusterValue *brain = muster_value_get(compiler->tree, path);

    return muster_setting_get_kind(compiler->catalog, &brain_setting, brain) ==
           muster_catalog_find_kind(compiler->catalog, FAMILY_BRAIN, goap_kind.id);
}

/* The path of the brain that a state runs, or NULL. */
static const char *find_state_brain(const Compiler *compiler, const MusterValue *state)
{
    const char *id = muster_value_get_string(muster_value_get_member(state, "brain"), NULL);
    const char *path = id ? compiler_path(compiler, "brains", id, NULL) : NULL;

    return path && muster_value_get(compiler->tree, path) ? path : NULL;
}

void list_brain_paths(Compiler *compiler, const char *id, GPtrArray *paths)
{
    const char *path = compiler_path(compiler, "brains", id, NULL);
    const MusterValue *states = compiler_get(compiler, path, "states");

    if (!muster_value_get(compiler->tree, path))
        return;

    g_ptr_array_add(paths, (void *)path);
    for (size_t i = 0; !brain_is_goap(compiler, path) && i < muster_value_get_count(states); i++) {
        const char *inner = find_state_brain(compiler, muster_value_get_item(states, i));

        if (inner && brain_is_goap(compiler, inner) &&
            !g_ptr_array_find_with_equal_func(paths, inner, g_str_equal, NULL))
            g_ptr_array_add(paths, (void *)inner);
    }
}

static bool reads_a_cue(const MusterFormula *formula)
{
    if (!formula)
        return false;

    for (uint32_t i = 0; i < formula->operand_count; i++) {
        if (reads_a_cue(formula->operands[i]))
            return true;
    }
    return formula->operation == OP_TIME || formula->operation == OP_INPUT ||
           formula->operation == OP_STATE_TIME || formula->operation == OP_STATE_DONE ||
           formula->operation == OP_STATE_FAILED;
}

static void link_transitions(MusterList transitions)
{
    for (uint32_t i = 0; i < transitions.count; i++) {
        Transition *transition = &list_edit(Transition, transitions)[i];

        transition->is_cued = reads_a_cue(transition->when);
    }
}

static void link_state(Scope *scope, State *state, const char *path, const GPtrArray *brain_paths)
{
    Compiler *compiler = scope->compiler;
    const char *inner = find_state_brain(compiler, muster_value_get(compiler->tree, path));
    guint index = 0;

    link_transitions(state->transitions);
    link_walks(scope, state->enter);
    link_walks(scope, state->act);
    state->enter_list =
        link_step_list(scope, state->enter, compiler_path(compiler, path, "enter", NULL));
    state->act_list = link_step_list(scope, state->act, compiler_path(compiler, path, "act", NULL));
    state->exit_list =
        link_step_list(scope, state->exit, compiler_path(compiler, path, "exit", NULL));

    if (inner)
        g_ptr_array_find_with_equal_func((GPtrArray *)brain_paths, inner, g_str_equal, &index);
    if (inner && index == 0)
        compiler_error(compiler, "state-runs-fsm", compiler_path(compiler, path, "brain", NULL),
                       _("A state can run a GOAP brain, and not another state machine."));

    /* The first path is the state machine's own. */
    state->goap = index > 0 ? index - 1 : MUSTER_NONE;
}

static void link_fsm(Scope *scope, FsmBrain *brain, const GPtrArray *brain_paths)
{
    const char *path = brain_paths->pdata[0];
    const char *states = compiler_path(scope->compiler, path, "states", NULL);

    if (brain->states.count >= G_MAXUINT16)
        compiler_error(scope->compiler, "too-many", states, _("A brain has fewer than %d states."),
                       G_MAXUINT16);
    if (brain->initial == MUSTER_NONE)
        brain->initial = 0;

    link_transitions(brain->any);
    for (uint32_t i = 0; i < brain->states.count; i++)
        link_state(scope, &list_edit(State, brain->states)[i],
                   compiler_path(scope->compiler, states, brain->states.names[i], NULL),
                   brain_paths);
    check_fsm(scope, brain, path);
}

void link_brains(Scope *scope, const GPtrArray *paths, const GPtrArray *facts)
{
    Compiler *compiler = scope->compiler;
    Archetype *archetype = scope->archetype;
    const GoapBrain **goaps = arena_array(compiler->arena, const GoapBrain *, paths->len);

    archetype->goaps = goaps;
    for (guint i = 0; i < paths->len; i++) {
        const char *path = paths->pdata[i];

        scope_use_facts(scope, facts->pdata[i]);

        const Brain *brain = bind_path(scope, &brain_setting, path);
        ListNumber always =
            link_step_list(scope, brain->always, compiler_path(compiler, path, "always", NULL));
        g_autofree char *id = muster_path_dup_key(path);

        if (brain->variant.kind == &goap_kind) {
            GoapBrain *goap = (GoapBrain *)brain->variant.settings;

            goap->id = arena_strdup(compiler->arena, id);
            goap->always_list = always;
            link_goap(scope, goap, path);
            goaps[archetype->goap_count++] = goap;
        } else if (brain->variant.kind == &fsm_kind) {
            FsmBrain *fsm = (FsmBrain *)brain->variant.settings;

            fsm->id = arena_strdup(compiler->arena, id);
            archetype->always_list = always;
            link_fsm(scope, fsm, paths);
            archetype->fsm = fsm->states.count > 0 ? fsm : NULL;
        }
    }
}
