/* Turns a GOAP brain's facts, goals and actions into a planning domain. */
#include "brains/goap/checks.h"
#include "brains/goap/linker.h"
#include "brains/goap/recipe.h"
#include "content/link_brain.h"
#include "content/link_query.h"
#include "content/step_lookup.h"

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
    Arena *arena = linker->compiler->arena;
    uint32_t room = facts->names.count + count_stat_facts(brain) + brain->actions.count;
    MusterPlanFact *planned = arena_array(arena, MusterPlanFact, room);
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
    brain->named_fact_count = brain->fact_count = facts->names.count;
    brain->facts = planned;
    brain->origins = arena_array(arena, FactOrigin, room);
    brain->fact_formulas = arena_array(arena, const MusterFormula *, room);
    for (uint32_t i = 0; i < facts->names.count; i++)
        brain->fact_formulas[i] = facts->formulas[i];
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

/* There is room after them for `more`. */
static MusterPlanCondition *link_conditions(const Linker *linker, MusterList tests, uint32_t more,
                                            const char *path)
{
    MusterPlanCondition *conditions =
        arena_array(linker->compiler->arena, MusterPlanCondition, tests.count + more);

    for (uint32_t i = 0; i < tests.count; i++) {
        const MusterFactTest *test = &list_items(MusterFactTest, tests)[i];
        uint32_t fact = use_fact(linker, tests.names[i], test->is_bool, path);

        conditions[i] = (MusterPlanCondition){fact, test->low, test->high, test->negated};
    }
    return conditions;
}

static void link_effects(const Linker *linker, Action *action, const char *path)
{
    for (uint32_t i = 0; i < action->effects.count; i++) {
        const MusterFactChange *change = &list_items(MusterFactChange, action->effects)[i];
        uint32_t fact = use_fact(linker, action->effects.names[i], change->is_bool, path);

        action_add_effect(linker->compiler->arena, action,
                          (MusterPlanEffect){fact, change->value, change->adds});
    }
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
    if (action->reserves || action->queues)
        link_reserving(linker->scope, action->queues ? NULL : action->target);
    if ((action->reserves || action->queues) && !action->target)
        compiler_warning(
            linker->compiler, "reserve-needs-target",
            compiler_path(linker->compiler, path, action->queues ? "queue" : "reserve", NULL),
            _("The action has no target to reserve."));
    action->queues &= action->target != NULL;
    action->reserves |= action->queues;
    linker->brain->queues |= action->queues;

    if (is_sensor) {
        Sensor *sensor = (Sensor *)&archetype->sensors[action->target_sensor];

        action->needs_sight = sensor->needs_sight || sensor->is_ray;
        action->takes_any_member = !action->pick && !action->needs_sight && !sensor->delay &&
                                   !sensor->source.kind && !sensor->is_query &&
                                   !formula_has(action->cost, OP_TARGET) &&
                                   !formula_has(action->when, OP_TARGET);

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

/* The first of the list's own steps that spawns something or holds one that does, or the count. */
static uint32_t find_spawning_step(MusterList list)
{
    const Step *steps = list.items;
    uint32_t outer = 0;

    for (uint32_t i = 0; i < list.count; i++) {
        if (i > outer + steps[outer].skipped)
            outer = i;
        if (step_find_setting(&steps[i], MUSTER_SETTING_REFERENCE, MUSTER_REFERS_ARCHETYPE))
            return outer;
    }
    return list.count;
}

/* The recipe comes last, unless a step spawns something, which must then have been paid for. The
 * other steps keep the paths and the random numbers that they were linked with. */
static void add_recipe_step(const Linker *linker, Action *action, const char *path)
{
    Arena *arena = linker->compiler->arena;
    const Step *written = action->steps.items;
    Step *steps = arena_array(arena, Step, action->steps.count + 1);
    const char *own_path = compiler_path(
        linker->compiler, path, action->changes.own.count > 0 ? "changes" : "team_changes", NULL);
    uint32_t place = find_spawning_step(action->steps);

    for (uint32_t i = 0; i < action->steps.count; i++)
        steps[i + (i >= place)] = written[i];

    steps[place] = recipe_new_step(arena, linker->host->brain->index, action, own_path);
    action->steps = (MusterList){steps, NULL, action->steps.count + 1};
    action->recipe_step = place;
    if (action->steps.count > MAX_STEPS)
        compiler_error(linker->compiler, "too-many", path, _("A list has at most %d steps."),
                       MAX_STEPS);
    if (!action->list)
        action->list =
            link_step_list(linker->scope, (StepList){action->steps, own_path, action->target});
    else
        g_array_index(linker->scope->lists, StepList, action->list).steps = action->steps;
    steps[place].path = own_path;
}

static void link_action(const Linker *linker, uint32_t number)
{
    Compiler *compiler = linker->compiler;
    Action *action = &list_edit(Action, linker->brain->actions)[number];
    const char *name = linker->brain->actions.names[number];
    const char *path =
        compiler_path(compiler, compiler_path(compiler, linker->path, "actions", NULL), name, NULL);
    Names effect_names = {action->effects.names, action->effects.count};
    uint32_t more = action->stats.own.count + action->stats.team.count + action->changes.own.count +
                    action->changes.team.count + 1;
    bool *affects = arena_array(compiler->arena, bool, action->pre.count);

    for (uint32_t i = 0; i < action->pre.count; i++)
        affects[i] = names_find(&effect_names, action->pre.names[i]) != MUSTER_NONE;

    action->affects = affects;
    action->conditions =
        link_conditions(linker, action->pre, more, compiler_path(compiler, path, "pre", NULL));
    action->condition_count = action->pre.count;
    link_effects(linker, action, compiler_path(compiler, path, "effects", NULL));
    link_action_stats(linker->scope, linker->brain, action, path);
    action->list = link_step_list(
        linker->scope,
        (StepList){action->steps, compiler_path(compiler, path, "do", NULL), action->target});
    brain_linker_add_activity(linker->host,
                              (Activity){path, name, action->label, MUSTER_REFERS_ACTION});
    action->number = name_number(name);
    if (action->recipe_count > 0)
        add_recipe_step(linker, action, path);
    link_target(linker, action, path);
    link_needs(action);
}

static void link_goal(const Linker *linker, uint32_t number)
{
    Goal *goal = &list_edit(Goal, linker->brain->goals)[number];
    const char *goals = compiler_path(linker->compiler, linker->path, "goals", NULL);
    const char *name = linker->brain->goals.names[number];
    const char *path = compiler_path(linker->compiler, goals, name, NULL);

    brain_linker_add_activity(linker->host,
                              (Activity){path, name, goal->label, MUSTER_REFERS_GOAL});
    goal->conditions =
        link_conditions(linker, goal->state, goal->stats.own.count + goal->stats.team.count,
                        compiler_path(linker->compiler, path, "state", NULL));
    goal->condition_count = goal->state.count;
    link_goal_stats(linker->scope, linker->brain, number, path);
}

bool action_prepares(const Action *first, const Action *second)
{
    for (uint32_t i = 0; i < first->outcome_count; i++) {
        for (uint32_t each = 0; each < second->condition_count; each++) {
            if (first->outcomes[i].fact == second->conditions[each].fact)
                return true;
        }
    }
    return false;
}

static const MusterFormula *get_aim(const Action *action, const Step *step)
{
    return step->target && step->target->operation != OP_TARGET ? step->target : action->target;
}

static bool goes_to(const Action *action, const MusterFormula *target)
{
    for (uint32_t i = 0; i < action->steps.count; i++) {
        const Step *step = &list_items(Step, action->steps)[i];
        const MusterExecutorInfo *executor = step->executor.kind;

        if (executor && executor->flags & MUSTER_EXECUTOR_MOVES && !step->walls &&
            formula_is_same(get_aim(action, step), target))
            return true;
    }
    return action->range && formula_is_same(action->target, target);
}

/* A blow that another action's walk prepares takes up that walk where a wall stops it. */
static void link_ways_round(const GoapBrain *brain, const Action *striker)
{
    for (uint32_t i = 0; i < striker->steps.count; i++) {
        Step *blow = &list_edit(Step, striker->steps)[i];
        const MusterFormula *aim = get_aim(striker, blow);

        if (!aim || !(blow->walls & (striker->needs_sight ? ~MUSTER_CELL_BLOCKS_SIGHT : ~0)) ||
            goes_to(striker, aim))
            continue;

        for (uint32_t each = 0; each < brain->actions.count; each++) {
            const Action *walker = &list_items(Action, brain->actions)[each];

            blow->goes_round |= goes_to(walker, aim) && action_prepares(walker, striker);
        }
    }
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

    brain->id = host->brain->id;
    link_facts(&linker);
    for (uint32_t i = 0; i < brain->actions.count; i++)
        link_action(&linker, i);
    for (uint32_t i = 0; i < brain->goals.count; i++)
        link_goal(&linker, i);
    link_recipe_effects(compiler->arena, brain);
    for (uint32_t i = 0; i < brain->actions.count; i++)
        link_ways_round(brain, &list_items(Action, brain->actions)[i]);
    brain->idle_list = link_step_list(scope, (StepList){brain->idle, idle});
    brain_linker_add_activity(host, (Activity){idle, "idle"});
}

void goap_complete(Scope *scope, const Brain *linked)
{
    GoapBrain *brain = (GoapBrain *)brain_as_goap(linked);
    g_autofree MusterPlanAction *actions = g_new(MusterPlanAction, brain->actions.count);
    g_autofree MusterPlanGoal *goals = g_new(MusterPlanGoal, brain->goals.count);
    const char *fault = NULL;

    link_makers(scope, brain);
    for (uint32_t i = 0; i < brain->actions.count; i++) {
        const Action *action = &list_items(Action, brain->actions)[i];

        actions[i] =
            (MusterPlanAction){brain->actions.names[i], action->conditions, action->condition_count,
                               action->outcomes, action->outcome_count};
    }
    for (uint32_t i = 0; i < brain->goals.count; i++) {
        const Goal *goal = &list_items(Goal, brain->goals)[i];

        goals[i] = (MusterPlanGoal){goal->conditions, goal->condition_count};
    }

    MusterPlanDomainDef definition = {
        brain->facts, brain->fact_count, actions, brain->actions.count, goals, brain->goals.count,
    };
    brain->domain = muster_plan_domain_new(&definition, &fault);
    if (!brain->domain) {
        compiler_error(scope->compiler, "bad-domain", linked->path, "%s", fault);
        return;
    }

    g_ptr_array_add(scope->compiler->content->domains, brain->domain);
    check_goap(scope, brain, linked->path);
}
