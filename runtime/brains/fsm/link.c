/* Links a state machine, and finds the states that nothing leads to. */
#include "base/hash.h"
#include "brains/fsm/brain.h"
#include "content/link_brain.h"
#include "sense/machines.h"

#include <glib/gi18n-lib.h>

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

static void link_transitions(Compiler *compiler, MusterList transitions, const char *holder,
                             const char *key)
{
    const char *list = compiler_path(compiler, holder, key, NULL);

    for (uint32_t i = 0; i < transitions.count; i++) {
        Transition *transition = &list_edit(Transition, transitions)[i];
        const MusterFormula *when = transition->when;
        g_autofree char *path = muster_path_join_index(list, i);
        uint64_t hash = hash_add_text(0, list);

        if (when)
            hash = hash_add_bytes(hash, when->text, when->length);
        transition->path = arena_strdup(compiler->arena, path);
        transition->mark = (uint16_t)(1 + hash % STATE_MARK_MASK);
        transition->is_cued = reads_a_cue(transition->when);
        check_targetless(compiler, when, arena_printf(compiler->arena, "%s.when", path));
    }
}

static ListNumber link_list(Scope *scope, MusterList steps, const char *state, const char *key,
                            uint32_t flags)
{
    return link_step_list(
        scope, (StepList){steps, compiler_path(scope->compiler, state, key, NULL), .flags = flags});
}

static void link_state(BrainLinker *linker, State *state, const char *name, const char *path)
{
    Scope *scope = linker->scope;

    brain_linker_add_activity(linker, (Activity){path, name, state->label, MUSTER_REFERS_STATE,
                                                 .steering = state->steering});
    link_transitions(scope->compiler, state->transitions, path, "transitions");
    link_walks(scope, state->enter);
    link_walks(scope, state->act);
    state->enter_list = link_list(scope, state->enter, path, "enter", 0);
    state->act_list = link_list(scope, state->act, path, "act", 0);
    state->exit_list = link_list(scope, state->exit, path, "exit", MUSTER_STEPS_OWED);
    linker->brain->owes_steps |= state->exit.count > 0;
    state->inner = link_inner_brain(scope, state->brain, RUNS_BY_CALLBACK,
                                    compiler_path(scope->compiler, path, "brain", NULL));
}

/* A state that only strikes would stay behind a wall for as long as its target is near. */
static void link_pursuits(const FsmBrain *brain, const State *from, MusterList transitions,
                          bool are_own)
{
    for (uint32_t i = 0; i < transitions.count; i++) {
        const Transition *transition = &list_items(Transition, transitions)[i];
        bool follows_walk = are_own && formula_has(transition->when, OP_STATE_DONE);

        if (transition->to == MUSTER_NONE || !transition->when)
            continue;

        MusterList blows = list_items(State, brain->states)[transition->to].act;
        link_pursuit(from->enter, blows, follows_walk ? NULL : transition->when);
        link_pursuit(from->act, blows, follows_walk ? NULL : transition->when);
    }
}

static void reach(uint32_t state, bool *is_reached, GArray *open)
{
    if (state != MUSTER_NONE && !is_reached[state]) {
        is_reached[state] = true;
        g_array_append_val(open, state);
    }
}

static void reach_all(MusterList transitions, bool *is_reached, GArray *open)
{
    for (uint32_t i = 0; i < transitions.count; i++)
        reach(list_items(Transition, transitions)[i].to, is_reached, open);
}

static void check_reach(Scope *scope, const FsmBrain *brain, const char *states)
{
    if (brain->states.count == 0)
        return;

    g_autofree bool *is_reached = g_new0(bool, brain->states.count);
    g_autoptr(GArray) open = g_array_new(false, false, sizeof(uint32_t));

    reach(brain->initial, is_reached, open);
    reach_all(brain->any, is_reached, open);
    for (guint i = 0; i < open->len; i++)
        reach_all(list_items(State, brain->states)[g_array_index(open, uint32_t, i)].transitions,
                  is_reached, open);

    for (uint32_t i = 0; i < brain->states.count; i++) {
        if (!is_reached[i])
            compiler_warning(scope->compiler, "state-not-reached",
                             compiler_path(scope->compiler, states, brain->states.names[i], NULL),
                             _("No chain of transitions leads to this state."));
    }
}

void fsm_link(MusterLinker *shown, void *settings)
{
    BrainLinker *linker = brain_linker_of(shown);
    Compiler *compiler = linker->scope->compiler;
    FsmBrain *brain = settings;
    const char *states = compiler_path(compiler, shown->path, "states", NULL);

    linker->brain->has_targets = false;
    if (brain->initial == MUSTER_NONE)
        brain->initial = 0;

    link_transitions(compiler, brain->any, shown->path, "any");
    for (uint32_t i = 0; i < brain->states.count; i++)
        link_state(linker, &list_edit(State, brain->states)[i], brain->states.names[i],
                   compiler_path(compiler, states, brain->states.names[i], NULL));
    for (uint32_t i = 0; i < brain->states.count; i++) {
        const State *state = &list_items(State, brain->states)[i];

        link_pursuit(state->enter, state->act, NULL);
        link_pursuits(brain, state, state->transitions, true);
        link_pursuits(brain, state, brain->any, false);
    }
    check_reach(linker->scope, brain, states);
}
