/* Writes the sandbox's situation as a goap-problem, with all the facts that linking has added. */
#include "brains/goap/sandbox.h"

enum {
    PROBLEM_VERSION = 1,
};

static MusterValue *dup_fact(const MusterPlanFact *fact, const char *name)
{
    if (!fact->is_integer)
        return muster_value_new_string(name);

    MusterBuilder *map = muster_builder_new_map();
    muster_builder_put(map, "name", muster_value_new_string(name));
    muster_builder_put(map, "min", muster_value_new_number(fact->low));
    muster_builder_put(map, "max", muster_value_new_number(fact->high));
    return muster_builder_finish(map);
}

/* A named fact may be called like a stat, and a problem's facts must differ. */
static GStrv list_names(const GoapBrain *brain)
{
    GStrv names = g_new0(char *, brain->fact_count + 1);

    for (uint32_t i = 0; i < brain->fact_count; i++) {
        const char *name = brain->facts[i].name;

        names[i] = g_strv_contains((const char *const *)names, name)
                       ? g_strdup_printf("%s (%u)", name, i)
                       : g_strdup(name);
    }
    return names;
}

static MusterValue *dup_signed(const char *sign, int64_t number)
{
    g_autofree char *text = g_strdup_printf("%s%" G_GINT64_FORMAT, sign, number);

    return muster_value_new_string(text);
}

static MusterValue *dup_value(const MusterPlanFact *fact, int32_t value)
{
    return fact->is_integer ? muster_value_new_number(value) : muster_value_new_bool(value);
}

static MusterValue *dup_condition(const MusterPlanFact *fact, MusterPlanCondition condition)
{
    if (condition.negated)
        return dup_signed("!= ", condition.low);
    if (condition.low == condition.high)
        return dup_value(fact, condition.low);
    return condition.high == INT32_MAX ? dup_signed(">= ", condition.low)
                                       : dup_signed("<= ", condition.high);
}

/* Of two on one fact, as for a stat that is both needed and used up, the higher level counts. */
static MusterValue *dup_conditions(const GoapBrain *brain, GStrv names,
                                   const MusterPlanCondition *conditions, uint32_t count)
{
    MusterBuilder *map = muster_builder_new_map();

    for (uint32_t i = 0; i < count; i++) {
        bool is_outdone = false;

        for (uint32_t other = 0; other < count; other++)
            is_outdone |= conditions[other].fact == conditions[i].fact &&
                          (conditions[other].low > conditions[i].low ||
                           (conditions[other].low == conditions[i].low && other < i));
        if (!is_outdone)
            muster_builder_put(map, names[conditions[i].fact],
                               dup_condition(&brain->facts[conditions[i].fact], conditions[i]));
    }
    return muster_builder_finish(map);
}

static MusterValue *dup_effects(const GoapBrain *brain, GStrv names, const Action *action)
{
    MusterBuilder *map = muster_builder_new_map();

    for (uint32_t i = 0; i < action->outcome_count; i++) {
        MusterPlanEffect effect = action->outcomes[i];

        muster_builder_put(map, names[effect.fact],
                           effect.adds ? dup_signed(effect.value < 0 ? "" : "+", effect.value)
                                       : dup_value(&brain->facts[effect.fact], effect.value));
    }
    return muster_builder_finish(map);
}

static MusterValue *dup_point(MusterPlanPoint point)
{
    MusterBuilder *list = muster_builder_new_list();

    muster_builder_add(list, muster_value_new_float(point.x));
    muster_builder_add(list, muster_value_new_float(point.y));
    return muster_builder_finish(list);
}

static MusterValue *dup_action(const MusterSandbox *sandbox, GStrv names, uint32_t index)
{
    const GoapBrain *brain = sandbox->brain;
    const Action *own = &list_items(Action, brain->actions)[index];
    const MusterSandboxAction *action = &sandbox->decision.actions[index];
    const MusterPlanTravel *travel = sandbox->situation.travel;
    MusterBuilder *map = muster_builder_new_map();

    muster_builder_put(map, "name", muster_value_new_string(action->name));
    muster_builder_put(map, "pre",
                       dup_conditions(brain, names, own->conditions, own->condition_count));
    muster_builder_put(map, "effects", dup_effects(brain, names, own));
    muster_builder_put(map, "cost",
                       action->is_left_out ? muster_value_new_null()
                                           : muster_value_new_float(action->cost));
    if (travel && travel->sites[index].count > 0) {
        MusterBuilder *sites = muster_builder_new_list();

        muster_builder_add(sites, dup_point(travel->sites[index].points[0]));
        muster_builder_put(map, "at", muster_builder_finish(sites));
    }
    return muster_builder_finish(map);
}

static MusterValue *dup_travel(const MusterPlanTravel *travel)
{
    MusterBuilder *map = muster_builder_new_map();

    muster_builder_put(map, "from", dup_point(travel->start));
    muster_builder_put(map, "cost", muster_value_new_float(travel->cost));
    return muster_builder_finish(map);
}

MusterValue *muster_sandbox_dup_problem(const MusterSandbox *sandbox, uint32_t goal)
{
    const GoapBrain *brain = sandbox->brain;
    const Goal *wanted = &list_items(Goal, brain->goals)[goal];
    MusterPlanQuery query = situation_query(&sandbox->situation, goal, sandbox->ambition);
    g_auto(GStrv) names = list_names(brain);
    MusterBuilder *facts = muster_builder_new_list();
    MusterBuilder *state = muster_builder_new_map();
    MusterBuilder *actions = muster_builder_new_list();

    for (uint32_t i = 0; i < brain->fact_count; i++) {
        muster_builder_add(facts, dup_fact(&brain->facts[i], names[i]));
        muster_builder_put(state, names[i], dup_value(&brain->facts[i], query.state[i]));
    }
    for (uint32_t i = 0; i < brain->actions.count; i++)
        muster_builder_add(actions, dup_action(sandbox, names, i));

    g_autofree char *name = g_strconcat(brain->id, "-", brain->goals.names[goal], NULL);
    MusterBuilder *problem = muster_builder_new_map();

    muster_builder_put(problem, "format", muster_value_new_string("goap-problem"));
    muster_builder_put(problem, "version", muster_value_new_number(PROBLEM_VERSION));
    muster_builder_put(problem, "name", muster_value_new_string(name));
    muster_builder_put(problem, "facts", muster_builder_finish(facts));
    muster_builder_put(problem, "state", muster_builder_finish(state));
    muster_builder_put(problem, "actions", muster_builder_finish(actions));
    muster_builder_put(problem, "goal",
                       dup_conditions(brain, names, wanted->conditions, wanted->condition_count));
    if (query.travel)
        muster_builder_put(problem, "travel", dup_travel(query.travel));
    else if (query.counts)
        muster_builder_put(problem, "counts", muster_value_new_bool(true));
    return muster_builder_finish(problem);
}
