/* Turns a GOAP brain's facts, goals and actions into a planning domain. */
#include "brains/goap/checks.h"
#include "content/link_brain.h"
#include "content/link_query.h"

#include <glib/gi18n-lib.h>

typedef struct Linker {
    BrainLinker *host;
    Scope *scope;
    Compiler *compiler;
    GoapBrain *brain;
    const char *path;
} Linker;

static void link_facts(const Linker *linker)
{
    GoapBrain *brain = linker->brain;
    Facts *facts = linker->scope->facts;
    MusterPlanFact *planned =
        arena_array(linker->compiler->arena, MusterPlanFact, facts->names.count);
    const char *bounds_path = compiler_path(linker->compiler, linker->path, "bounds", NULL);

    for (uint32_t i = 0; i < facts->names.count; i++)
        planned[i] = (MusterPlanFact){.name = facts->names.names[i], .high = 1};

    for (uint32_t i = 0; i < brain->bounds.count; i++) {
        const FactBounds *bounds = &list_items(FactBounds, brain->bounds)[i];
        const char *path =
            compiler_path(linker->compiler, bounds_path, brain->bounds.names[i], NULL);
        uint32_t fact =
            bind_reference(linker->scope, MUSTER_REFERS_FACT, brain->bounds.names[i], path);

        if (bounds->min > bounds->max)
            compiler_error(linker->compiler, "empty-bounds", path,
                           _("Its least is more than its most."));
        else if (fact != MUSTER_NONE)
            planned[fact] = (MusterPlanFact){planned[fact].name, true, bounds->min, bounds->max};
    }

    brain->fact_names = facts->names;
    brain->fact_count = facts->names.count;
    brain->facts = planned;
    brain->fact_formulas = facts->formulas;
}

/* The fact with this name, which is used at `path` as a boolean or as an integer. */
static uint32_t use_fact(const Linker *linker, const char *name, bool is_bool, const char *path)
{
    uint32_t fact = names_find(&linker->brain->fact_names, name);
    const char *place = compiler_path(linker->compiler, path, name, NULL);

    if (is_bool && linker->brain->facts[fact].is_integer)
        compiler_error(linker->compiler, "fact-type", place,
                       _("“%s” is an integer fact, so it is compared or changed with a number."),
                       name);
    else if (!is_bool && !linker->brain->facts[fact].is_integer)
        compiler_error(linker->compiler, "fact-type", place,
                       _("“%s” is true or false. To make it an integer, give it bounds."), name);
    return fact;
}

static const MusterPlanCondition *link_conditions(const Linker *linker, MusterList tests,
                                                  const char *path)
{
    MusterPlanCondition *conditions =
        arena_array(linker->compiler->arena, MusterPlanCondition, tests.count);

    for (uint32_t i = 0; i < tests.count; i++) {
        const MusterFactTest *test = &list_items(MusterFactTest, tests)[i];
        uint32_t fact = use_fact(linker, tests.names[i], test->is_bool, path);

        conditions[i] = (MusterPlanCondition){fact, test->low, test->high, test->negated};
    }
    return conditions;
}

static const MusterPlanEffect *link_effects(const Linker *linker, MusterList changes,
                                            const char *path)
{
    MusterPlanEffect *effects =
        arena_array(linker->compiler->arena, MusterPlanEffect, changes.count);

    for (uint32_t i = 0; i < changes.count; i++) {
        const MusterFactChange *change = &list_items(MusterFactChange, changes)[i];
        uint32_t fact = use_fact(linker, changes.names[i], change->is_bool, path);

        effects[i] = (MusterPlanEffect){fact, change->value, change->adds};
    }
    return effects;
}

static void link_target(const Linker *linker, Action *action, const char *path)
{
    Archetype *archetype = linker->scope->archetype;
    bool is_sensor = action->target && action->target->operation == OP_SENSOR_NEAREST;

    action->target_sensor = is_sensor ? action->target->index : MUSTER_NONE;
    action->repicks = action->target && action->repick_every > 0 &&
                      !formula_is_random(action->target) && !formula_is_random(action->pick);
    archetype->takes_orders |= action->target && action->range;
    action->reserves |= link_target_reserves(linker->scope, action->target,
                                             compiler_path(linker->compiler, path, "target", NULL));
    if (action->reserves)
        link_reserving(linker->scope, action->target);

    if (is_sensor) {
        Sensor *sensor = (Sensor *)&archetype->sensors[action->target_sensor];

        action->needs_sight = sensor->needs_sight || sensor->is_ray;

        /* What a sensor with a delay reports is all that the agent may know. */
        if (action->pick && sensor->delay)
            sensor->keep = MUSTER_SENSOR_MAX_KEPT;
        if (action->pick && sensor->is_query)
            compiler_warning(linker->compiler, "pick-needs-sensor",
                             compiler_path(linker->compiler, path, "pick", NULL),
                             _("There is nothing to pick from, as a query gives only its choice. "
                               "Make this one of its scores."));
    } else if (action->pick) {
        compiler_warning(linker->compiler, "pick-needs-sensor",
                         compiler_path(linker->compiler, path, "pick", NULL),
                         _("There is nothing to pick from, as the target is not just a sensor."));
    }
}

/* Notes what the steps that act on the action's own target need of it. */
static void link_needs(Action *action)
{
    for (uint32_t i = 0; action->target && i < action->steps.count; i++) {
        const Step *step = &list_items(Step, action->steps)[i];
        const MusterExecutorInfo *executor = step->executor.kind;

        if (!executor || (step->target && step->target->operation != OP_TARGET))
            continue;

        uint32_t flags =
            executor->flags |
            (executor->target_flags ? executor->target_flags(step->executor.settings) : 0);

        /* An agent whose sensor needs sight forgets a hidden target, and does not seek it. */
        action->walls |= step->walls & (action->needs_sight ? ~MUSTER_CELL_BLOCKS_SIGHT : ~0);
        if (flags & MUSTER_EXECUTOR_HURTS_TARGET)
            action->blows_end = i + 1;
        else if (flags & MUSTER_EXECUTOR_MOVES && flags & MUSTER_EXECUTOR_NEEDS_TARGET)
            action->walks = true;
    }
}

static MusterPlanAction link_action(const Linker *linker, uint32_t number)
{
    Compiler *compiler = linker->compiler;
    Action *action = &list_edit(Action, linker->brain->actions)[number];
    const char *name = linker->brain->actions.names[number];
    const char *path =
        compiler_path(compiler, compiler_path(compiler, linker->path, "actions", NULL), name, NULL);
    Names effect_names = {action->effects.names, action->effects.count};
    bool *changes = arena_array(compiler->arena, bool, action->pre.count);

    for (uint32_t i = 0; i < action->pre.count; i++)
        changes[i] = names_find(&effect_names, action->pre.names[i]) != MUSTER_NONE;

    action->changes = changes;
    action->conditions =
        link_conditions(linker, action->pre, compiler_path(compiler, path, "pre", NULL));
    action->outcomes =
        link_effects(linker, action->effects, compiler_path(compiler, path, "effects", NULL));
    action->list = link_step_list(
        linker->scope,
        (StepList){action->steps, compiler_path(compiler, path, "do", NULL), action->target});
    brain_linker_add_activity(linker->host,
                              (Activity){path, name, action->label, MUSTER_REFERS_ACTION});
    action->number = name_number(name);
    link_target(linker, action, path);
    link_needs(action);

    return (MusterPlanAction){name, action->conditions, action->pre.count, action->outcomes,
                              action->effects.count};
}

static MusterPlanGoal link_goal(const Linker *linker, uint32_t number)
{
    Goal *goal = &list_edit(Goal, linker->brain->goals)[number];
    const char *goals = compiler_path(linker->compiler, linker->path, "goals", NULL);
    const char *name = linker->brain->goals.names[number];
    const char *path = compiler_path(linker->compiler, goals, name, NULL);

    brain_linker_add_activity(linker->host,
                              (Activity){path, name, goal->label, MUSTER_REFERS_GOAL});
    goal->conditions =
        link_conditions(linker, goal->state, compiler_path(linker->compiler, path, "state", NULL));
    return (MusterPlanGoal){goal->conditions, goal->state.count};
}

void goap_link(MusterLinker *shown, void *settings)
{
    BrainLinker *host = brain_linker_of(shown);
    Scope *scope = host->scope;
    Compiler *compiler = scope->compiler;
    GoapBrain *brain = settings;
    const char *path = shown->path;
    const char *idle = compiler_path(compiler, path, "idle", NULL);
    Linker linker = {host, scope, compiler, brain, path};
    MusterPlanAction *actions =
        arena_array(compiler->arena, MusterPlanAction, brain->actions.count);
    MusterPlanGoal *goals = arena_array(compiler->arena, MusterPlanGoal, brain->goals.count);
    const char *fault = NULL;

    brain->id = host->brain->id;
    link_facts(&linker);
    for (uint32_t i = 0; i < brain->actions.count; i++)
        actions[i] = link_action(&linker, i);
    for (uint32_t i = 0; i < brain->goals.count; i++)
        goals[i] = link_goal(&linker, i);
    brain->idle_list = link_step_list(scope, (StepList){brain->idle, idle});
    brain_linker_add_activity(host, (Activity){idle, "idle"});

    MusterPlanDomainDef definition = {
        brain->facts, brain->fact_count, actions, brain->actions.count, goals, brain->goals.count,
    };
    brain->domain = muster_plan_domain_new(&definition, &fault);
    if (!brain->domain) {
        compiler_error(compiler, "bad-domain", path, "%s", fault);
        return;
    }

    g_ptr_array_add(compiler->content->domains, brain->domain);
    check_goap(scope, brain, path);
}
