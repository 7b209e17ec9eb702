#include "brains/goap/checks.h"
#include "content/step_lookup.h"

#include <glib/gi18n-lib.h>

static bool gives(const MusterPlanEffect *effect, const MusterPlanCondition *condition)
{
    if (effect->fact != condition->fact)
        return false;
    if (!effect->adds)
        return muster_plan_condition_holds(condition, effect->value);
    return condition->negated ||
           (effect->value > 0 ? condition->low > INT32_MIN : condition->high < INT32_MAX);
}

static bool is_given(const GoapBrain *brain, const MusterPlanCondition *condition)
{
    for (uint32_t i = 0; i < brain->actions.count; i++) {
        const Action *action = &list_items(Action, brain->actions)[i];

        for (uint32_t effect = 0; effect < action->outcome_count; effect++) {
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

static bool reads_stat(const Scope *scope, const MusterFormula *formula,
                       const Ingredient *ingredient)
{
    for (uint32_t i = 0; formula && i < formula->operand_count; i++) {
        if (reads_stat(scope, formula->operands[i], ingredient))
            return true;
    }
    if (formula && formula->operation == OP_STAT && !ingredient->is_teams)
        return scope->archetype->stats[formula->index].number == ingredient->stat;
    return formula && formula->operation == OP_TEAM_STAT && ingredient->is_teams &&
           formula->index == ingredient->stat;
}

/* Warns, and returns true, if a recipe changes what the fact's formula reads and no effect says so.
 */
static bool check_hidden_stat(Scope *scope, const GoapBrain *brain,
                              const MusterPlanCondition *condition, const char *path)
{
    for (uint32_t i = 0; i < brain->actions.count; i++) {
        const Action *action = &list_items(Action, brain->actions)[i];

        for (uint32_t each = 0; each < action->recipe_count; each++) {
            if (!reads_stat(scope, brain->fact_formulas[condition->fact], &action->recipe[each]) ||
                is_given(brain, condition))
                continue;

            compiler_warning(
                scope->compiler, "fact-hides-stat", path,
                _("No plan can tell that a recipe for “%s” changes the fact “%s”. Put the "
                  "condition on the stat itself."),
                action->recipe[each].name, brain->facts[condition->fact].name);
            return true;
        }
    }
    return false;
}

static void check_aim(Scope *scope, const GoapBrain *brain, const MusterPlanCondition *condition)
{
    const FactOrigin *origin = &brain->origins[condition->fact];
    const MusterFormula *read = brain->fact_formulas[condition->fact];
    const MusterFormula *most =
        origin->is_teams ? NULL : scope->archetype->stats[read->index].range.max;

    if (!is_given(brain, condition))
        compiler_warning(scope->compiler, "goal-not-given", origin->path,
                         _("No action's recipe changes “%s” in the way that this goal wants."),
                         read->text);
    else if (most && most->operation == OP_CONSTANT && !condition->negated &&
             (float)condition->low > most->constant)
        compiler_warning(scope->compiler, "goal-not-given", origin->path,
                         _("This goal wants more “%s” than the stat's range allows."), read->text);
}

static void check_goal(Scope *scope, const GoapBrain *brain, const Goal *goal, const char *path)
{
    for (uint32_t i = 0; i < goal->state.count; i++) {
        const char *name = goal->state.names[i];

        if (is_given(brain, &goal->conditions[i]) ||
            check_hidden_stat(scope, brain, &goal->conditions[i],
                              compiler_path(scope->compiler, path, name, NULL)))
            continue;

        g_autofree char *hint = suggest_fact(brain, goal->conditions[i].fact);
        compiler_warning(scope->compiler, "goal-not-given",
                         compiler_path(scope->compiler, path, name, NULL),
                         _("No action gives “%s” the value that this goal wants.%s"), name, hint);
    }
    for (uint32_t i = goal->state.count; i < goal->condition_count; i++)
        check_aim(scope, brain, &goal->conditions[i]);
}

/* A step that changes a stat of the recipe is most likely left from before there was one. */
static void check_recipe(Scope *scope, const Action *action)
{
    for (uint32_t i = 0; i < action->steps.count; i++) {
        const Step *step = &list_items(Step, action->steps)[i];
        const uint32_t *stat =
            step_find_setting(step, MUSTER_SETTING_REFERENCE, MUSTER_REFERS_STAT);
        const char *party =
            muster_value_get_string(compiler_get(scope->compiler, step->path, "of"), "");

        for (uint32_t each = 0; stat && !step->target && !step->when && each < action->recipe_count;
             each++) {
            const Ingredient *ingredient = &action->recipe[each];

            if (*stat == ingredient->stat && g_str_equal(party, ingredient->is_teams ? "team" : ""))
                compiler_warning(
                    scope->compiler, "recipe-has-step", step->path,
                    _("The recipe changes “%s” by itself, so this step changes it a second time."),
                    ingredient->name);
        }
    }
}

static void check_travel(Scope *scope, const GoapBrain *brain, const char *path)
{
    const char *actions = compiler_path(scope->compiler, path, "actions", NULL);
    bool travels = false;

    for (uint32_t i = 0; i < brain->actions.count; i++) {
        const Action *action = &list_items(Action, brain->actions)[i];

        travels |= action_travels(action);
        if (action_travels(action) && (formula_has(action->cost, OP_DISTANCE) ||
                                       formula_has(action->cost, OP_SENSOR_DISTANCE)))
            compiler_warning(
                scope->compiler, "travel-counted-twice",
                compiler_path(scope->compiler, actions, brain->actions.names[i], "cost"),
                _("The brain's travel cost already counts the way to the target, so this distance "
                  "may count it twice."));
    }
    if (!travels)
        compiler_warning(scope->compiler, "travel-goes-nowhere",
                         compiler_path(scope->compiler, path, "travel_cost", NULL),
                         _("No action walks to its target, so there is no travel to cost. Give "
                           "them a target and a range."));
}

static void expect_no_target(Compiler *compiler, const MusterFormula *formula, const char *path,
                             const char *key)
{
    check_targetless(compiler, formula, compiler_path(compiler, path, key, NULL));
}

static void check_action(Scope *scope, const GoapBrain *brain, uint32_t number, const char *path)
{
    const Action *action = &list_items(Action, brain->actions)[number];
    const char *pre = compiler_path(scope->compiler, path, "pre", NULL);
    bool serves = false;

    for (uint32_t i = 0; i < action->pre.count; i++) {
        const MusterPlanCondition *condition = &action->conditions[i];

        check_hidden_stat(scope, brain, condition,
                          compiler_path(scope->compiler, pre, action->pre.names[i], NULL));
        if (brain->fact_formulas[condition->fact] || muster_plan_condition_holds(condition, 0) ||
            is_given(brain, condition))
            continue;

        g_autofree char *hint = suggest_fact(brain, condition->fact);
        compiler_warning(scope->compiler, "precondition-not-given",
                         compiler_path(scope->compiler, pre, action->pre.names[i], NULL),
                         _("“%s” has no formula, and no action gives it this value.%s"),
                         action->pre.names[i], hint);
    }

    if (!action->target) {
        expect_no_target(scope->compiler, action->when, path, "when");
        expect_no_target(scope->compiler, action->cost, path, "cost");
        expect_no_target(scope->compiler, action->until, path, "until");
        expect_no_target(scope->compiler, action->cooldown, path, "cooldown");
        expect_no_target(scope->compiler, action->timeout, path, "timeout");
    }
    check_recipe(scope, action);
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

    for (uint32_t i = 0; i < brain->goals.count; i++) {
        const Goal *goal = &list_items(Goal, brain->goals)[i];
        const char *place = compiler_path(compiler, goals, brain->goals.names[i], NULL);

        check_goal(scope, brain, goal, compiler_path(compiler, place, "state", NULL));
        expect_no_target(compiler, goal->priority, place, "priority");
        expect_no_target(compiler, goal->commitment, place, "commitment");
    }
    for (uint32_t i = 0; i < brain->actions.count; i++)
        check_action(scope, brain, i,
                     compiler_path(compiler, actions, brain->actions.names[i], NULL));
    if (brain->travel_cost)
        check_travel(scope, brain, path);
}
