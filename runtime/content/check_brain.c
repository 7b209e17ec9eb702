/* Finds what is allowed in a brain, but cannot be what the designer meant. */
#include "content/compiler.h"

#include <glib/gi18n-lib.h>

static bool gives(const MusterPlanEffect *effect, const MusterPlanCondition *condition)
{
    return effect->fact == condition->fact &&
           (effect->adds || muster_plan_condition_holds(condition, effect->value));
}

static bool is_given(const GoapBrain *brain, const MusterPlanCondition *condition)
{
    for (uint32_t i = 0; i < brain->actions.count; i++) {
        const Action *action = &list_items(Action, brain->actions)[i];

        for (uint32_t effect = 0; effect < action->effects.count; effect++) {
            if (gives(&action->outcomes[effect], condition))
                return true;
        }
    }
    return false;
}

/* The nearest of the other facts, for one that has no formula and may be a slip of the pen. */
static char *suggest_fact(const GoapBrain *brain, uint32_t fact)
{
    g_autoptr(GPtrArray) others = g_ptr_array_new();

    names_append_to(&brain->fact_names, others);
    g_ptr_array_remove_index(others, fact);
    if (brain->fact_formulas[fact])
        return g_strdup("");
    return muster_did_you_mean(brain->facts[fact].name, (const char *const *)others->pdata,
                               others->len);
}

static void check_goal(Scope *scope, const GoapBrain *brain, const Goal *goal, const char *path)
{
    for (uint32_t i = 0; i < goal->state.count; i++) {
        const char *name = goal->state.names[i];

        if (is_given(brain, &goal->conditions[i]))
            continue;

        g_autofree char *hint = suggest_fact(brain, goal->conditions[i].fact);
        compiler_warning(scope->compiler, "goal-not-given",
                         compiler_path(scope->compiler, path, name, NULL),
                         _("No action gives “%s” the value that this goal wants.%s"), name, hint);
    }
}

static void check_action(Scope *scope, const GoapBrain *brain, uint32_t number, const char *path)
{
    const Action *action = &list_items(Action, brain->actions)[number];
    const char *pre = compiler_path(scope->compiler, path, "pre", NULL);
    bool serves = false;

    for (uint32_t i = 0; i < action->pre.count; i++) {
        const MusterPlanCondition *condition = &action->conditions[i];

        if (brain->fact_formulas[condition->fact] || muster_plan_condition_holds(condition, 0) ||
            is_given(brain, condition))
            continue;

        g_autofree char *hint = suggest_fact(brain, condition->fact);
        compiler_warning(scope->compiler, "precondition-not-given",
                         compiler_path(scope->compiler, pre, action->pre.names[i], NULL),
                         _("“%s” has no formula, and no action gives it this value.%s"),
                         action->pre.names[i], hint);
    }

    for (uint32_t goal = 0; goal < brain->goals.count; goal++)
        serves |= muster_plan_domain_serves(brain->domain, number, goal);
    if (!serves)
        compiler_warning(scope->compiler, "action-serves-no-goal", path,
                         _("No goal needs any effect of this action, so it is never chosen."));
}

void check_goap(Scope *scope, const GoapBrain *brain, const char *path)
{
    Compiler *compiler = scope->compiler;
    const char *goals = compiler_path(compiler, path, "goals", NULL);
    const char *actions = compiler_path(compiler, path, "actions", NULL);

    for (uint32_t i = 0; i < brain->goals.count; i++)
        check_goal(scope, brain, &list_items(Goal, brain->goals)[i],
                   compiler_path(compiler, goals, brain->goals.names[i], "state"));
    for (uint32_t i = 0; i < brain->actions.count; i++)
        check_action(scope, brain, i,
                     compiler_path(compiler, actions, brain->actions.names[i], NULL));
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

void check_fsm(Scope *scope, const FsmBrain *brain, const char *path)
{
    if (brain->states.count == 0)
        return;

    const char *states = compiler_path(scope->compiler, path, "states", NULL);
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

typedef struct SensorWalk {
    const Archetype *archetype;
    uint32_t *depths; /* zero before a sensor is met, and too deep while it is being walked */
} SensorWalk;

/* Each level costs stack when the sensors are read. */
enum {
    MAX_SENSOR_DEPTH = 8
};

static uint32_t measure_sensor(const SensorWalk *walk, uint32_t index);

static uint32_t measure_formula(const SensorWalk *walk, const MusterFormula *formula)
{
    uint32_t depth = 0;

    if (!formula)
        return 0;
    if (formula->operation >= OP_SENSOR_COUNT && formula->operation <= OP_SENSOR_PLACE)
        return measure_sensor(walk, formula->index);

    for (uint32_t i = 0; i < formula->operand_count; i++) {
        uint32_t inner = measure_formula(walk, formula->operands[i]);
        depth = MAX(depth, inner);
    }
    return depth;
}

static uint32_t measure_sensor(const SensorWalk *walk, uint32_t index)
{
    const Sensor *sensor = &walk->archetype->sensors[index];
    const MusterFormula *formulas[] = {sensor->radius, sensor->condition, sensor->delay};
    uint32_t depth = 0;

    if (walk->depths[index] > 0)
        return walk->depths[index];

    walk->depths[index] = MAX_SENSOR_DEPTH + 1;
    for (size_t i = 0; i < G_N_ELEMENTS(formulas); i++) {
        uint32_t inner = measure_formula(walk, formulas[i]);
        depth = MAX(depth, inner);
    }
    walk->depths[index] = depth + 1;
    return depth + 1;
}

void check_sensors(Scope *scope)
{
    const Archetype *archetype = scope->archetype;
    g_autofree uint32_t *depths = g_new0(uint32_t, archetype->sensor_count);
    SensorWalk walk = {archetype, depths};

    for (uint32_t i = 0; i < archetype->sensor_count; i++) {
        if (measure_sensor(&walk, i) > MAX_SENSOR_DEPTH)
            compiler_error(scope->compiler, "sensor-cycle", archetype->sensors[i].path,
                           _("The sensor depends on itself, or on a chain of over %d sensors."),
                           MAX_SENSOR_DEPTH);
    }
}
