#include "brains/goap/verdicts.h"

#include <glib/gi18n-lib.h>
#include <muster/tools/number.h>

enum {
    DIGITS = 4
};

/* An account, while it is put into words. */
typedef struct Telling {
    const Account *account;
    const GoapBrain *brain;
    MusterNode *node;
    MusterPlanner *planner; /* not the one that holds the plan */
    MusterNodeInfo *goals;
} Telling;

bool goal_is_met_by(const Goal *goal, const int32_t *facts)
{
    for (uint32_t i = 0; i < goal->condition_count; i++) {
        if (!muster_plan_condition_holds(&goal->conditions[i], facts[goal->conditions[i].fact]))
            return false;
    }
    return true;
}

static const char *explain_failure(const Telling *telling, const MusterPlanQuery *query,
                                   MusterPlanStatus status, uint32_t required)
{
    if (status == MUSTER_PLAN_BUDGET)
        return _("the search budget ran out");

    const MusterPlanDomain *domain = telling->brain->domain;
    MusterPlanReason reason = muster_planner_explain(telling->planner, domain, query, required);
    size_t size = muster_plan_reason_describe(domain, &reason, NULL, 0) + 1;
    char *text = arena_alloc(node_get_arena(telling->node), size);

    muster_plan_reason_describe(domain, &reason, text, size);
    return text;
}

/* For a goal that was not tried, though it is unmet and its priority is positive. */
static const char *explain_precedence(const Telling *telling, uint32_t goal)
{
    const GoalAccount *goals = telling->account->goals;
    uint32_t chosen = telling->account->choice.goal;

    if (chosen == MUSTER_NONE || goals[goal].plain <= goals[chosen].plain)
        return _("another goal comes first");
    return node_printf(
        telling->node, _("the agent is committed to %s, which counts as %s instead of %s"),
        telling->brain->goals.names[chosen], muster_number_text(goals[chosen].urgency, DIGITS).text,
        muster_number_text(goals[chosen].plain, DIGITS).text);
}

static MusterNodeInfo judge_goal(const Telling *telling, uint32_t goal)
{
    const Account *account = telling->account;
    const Activity *activity = &account->linked->activities[goal_activity(telling->brain, goal)];
    MusterNodeInfo info = {activity->name, activity->path, MUSTER_STATUS_LEFT_OUT,
                           .measure = MUSTER_MEASURE_AMOUNT,
                           .number = account->goals[goal].urgency};

    if (goal == account->choice.goal) {
        info.status = MUSTER_STATUS_CHOSEN;
    } else if (account->weights[goal] < 0) {
        MusterPlanStatus status =
            situation_plan(&account->situation, telling->planner, goal, &(Choice){0});
        MusterPlanQuery query = situation_query(&account->situation, goal, (Ambition){0});

        info.status = MUSTER_STATUS_FAILED;
        info.reason = explain_failure(telling, &query, status, MUSTER_PLAN_NO_ACTION);
    } else if (!(info.number > 0)) {
        info.reason = _("its priority is not positive");
    } else if (goal_is_met_by(&list_items(Goal, telling->brain->goals)[goal],
                              account->situation.facts)) {
        info.reason = _("it is met already");
    } else {
        info.status = MUSTER_STATUS_NOT_REACHED;
        info.reason = explain_precedence(telling, goal);
    }
    return info;
}

static bool is_rival(const Telling *telling, uint32_t action)
{
    uint32_t goal = telling->account->choice.goal;

    return goal == MUSTER_NONE || muster_plan_domain_serves(telling->brain->domain, action, goal);
}

/* For an action that the chosen goal has no use for: the most urgent goal that has. */
static const char *blame_its_goal(const Telling *telling, uint32_t action)
{
    const MusterNodeInfo *best = NULL;

    for (uint32_t goal = 0; goal < telling->brain->goals.count; goal++) {
        if (muster_plan_domain_serves(telling->brain->domain, action, goal) &&
            (!best || telling->goals[goal].number > best->number))
            best = &telling->goals[goal];
    }

    if (!best)
        return _("no goal needs it");
    return node_printf(telling->node, _("its goal, %s, is passed over: %s"), best->label,
                       best->reason);
}

/* Why an action that is open is not in the plan. */
static const char *excuse_action(const Telling *telling, uint32_t action)
{
    const Choice *choice = &telling->account->choice;

    if (choice->goal == MUSTER_NONE || !is_rival(telling, action))
        return blame_its_goal(telling, action);

    MusterPlanQuery query =
        situation_query(&telling->account->situation, choice->goal, choice->ambition);
    MusterPlanResult result =
        muster_planner_search_with(telling->planner, telling->brain->domain, &query, action);

    if (result.status != MUSTER_PLAN_FOUND)
        return explain_failure(telling, &query, result.status, action);
    if (result.cost <= choice->cost)
        return choice->guide ? _("a plan with it costs the same")
                             : _("a plan with it costs the same, and ties go by name");
    return node_printf(telling->node, _("the best plan with it costs %.1f, against %.1f"),
                       result.cost, choice->cost);
}

static MusterStatus judge_action(const Account *account, uint32_t action)
{
    for (uint32_t i = 0; i < account->choice.length; i++) {
        if (account->choice.plan[i] == action)
            return MUSTER_STATUS_CHOSEN;
    }
    return isfinite(account->situation.costs[action]) ? MUSTER_STATUS_NONE : MUSTER_STATUS_LEFT_OUT;
}

static MusterNodeInfo describe_action(const Account *account, uint32_t action, MusterStatus status,
                                      MusterNode *node)
{
    const Activity *activity = &account->linked->activities[action];
    const ActionAccount *own = &account->actions[action];
    float cost = account->situation.costs[action];

    return (MusterNodeInfo){
        activity->name,
        activity->path,
        status,
        .measure = isfinite(cost) ? MUSTER_MEASURE_AMOUNT : MUSTER_MEASURE_NONE,
        .number = isfinite(cost) ? muster_max(cost, 0) : 0,
        .text = own->is_promised ? NULL : node_name_target(node, own->target),
    };
}

/* Each may be NULL. */
static const char *join_clauses(MusterNode *node, const char *first, const char *second)
{
    return first && second ? node_printf(node, "%s; %s", first, second) : first ? first : second;
}

/* What keeps an open action from starting at once, or NULL. */
static const char *describe_delay(const ActionAccount *own, MusterNode *node)
{
    if (own->is_promised)
        return _("its target is still to be made");
    return own->ahead > 0 ? node_printf(node, _("it has to queue, at place %u"), own->ahead) : NULL;
}

static void add_action(const Telling *telling, MusterNode *group, uint32_t action)
{
    const Account *account = telling->account;
    const ActionAccount *own = &account->actions[action];
    float cost = account->situation.costs[action];
    MusterNodeInfo info = describe_action(account, action, judge_action(account, action), group);
    Rows aimed = account->self;

    if (info.status == MUSTER_STATUS_LEFT_OUT)
        info.reason = own->obstacle ? own->obstacle : _("its cost is not finite");
    else if (info.status != MUSTER_STATUS_CHOSEN)
        info.reason = excuse_action(telling, action);

    if (info.status != MUSTER_STATUS_LEFT_OUT)
        info.reason = join_clauses(group, describe_delay(own, group), info.reason);
    if (isfinite(cost) && cost < 0)
        info.reason = join_clauses(group,
                                   node_printf(group, _("its cost of %s is clamped to 0"),
                                               muster_number_text(cost, DIGITS).text),
                                   info.reason);

    aimed.targets = &own->target;
    node_add_terms(node_add(group, &info), &aimed, own->obstacle ? NULL : own->cost);
}

/* The plan's come first, and those that were left out last. */
static void add_actions(const Telling *telling, const char *heading, bool wants_rivals)
{
    static const MusterStatus order[] = {MUSTER_STATUS_CHOSEN, MUSTER_STATUS_NONE,
                                         MUSTER_STATUS_LEFT_OUT};
    MusterNode *group = NULL;

    for (size_t rank = 0; rank < G_N_ELEMENTS(order); rank++) {
        for (uint32_t i = 0; i < telling->brain->actions.count; i++) {
            if (is_rival(telling, i) != wants_rivals ||
                judge_action(telling->account, i) != order[rank])
                continue;

            group = group ? group : node_add_group(telling->node, heading, _("cost"));
            add_action(telling, group, i);
        }
    }
}

static int compare_urgencies(const void *a, const void *b, void *data)
{
    const MusterNodeInfo *goals = data;
    float first = goals[*(const uint32_t *)a].number;
    float second = goals[*(const uint32_t *)b].number;

    return (first < second) - (first > second);
}

/* In the order in which the agent tries them. */
static void add_goals(const Telling *telling)
{
    uint32_t count = telling->brain->goals.count;
    MusterNode *group = count ? node_add_group(telling->node, _("Goals"), _("priority")) : NULL;
    g_autofree uint32_t *order = g_new(uint32_t, count);

    for (uint32_t i = 0; i < count; i++)
        order[i] = i;
    g_qsort_with_data(order, (int)count, sizeof *order, compare_urgencies, telling->goals);
    for (uint32_t i = 0; i < count; i++)
        node_add_terms(node_add(group, &telling->goals[order[i]]), &telling->account->self,
                       telling->account->goals[order[i]].priority);
}

/* One step, with the way to it. The next goes on from `here`. */
static void add_leg(const Account *account, MusterNode *plan, uint32_t step, MusterPlanPoint *here)
{
    uint32_t action = account->choice.plan[step];
    const MusterPlanTravel *travel = account->situation.travel;
    MusterPlanPoint stop = muster_planner_get_stop(account->choice.guide, step);
    float cost = muster_plan_travel_cost(travel, *here, stop);
    MusterNodeInfo info = describe_action(account, action, MUSTER_STATUS_NONE, plan);
    const MusterPlanSites *sites = &travel->sites[action];

    if (sites->count > 1 && (stop.x != sites->points->x || stop.y != sites->points->y))
        info.text = node_printf(plan, "%s, %s", muster_number_text(stop.x, DIGITS).text,
                                muster_number_text(stop.y, DIGITS).text);
    if (cost > 0)
        info.reason = node_printf(plan, _("%.1f of that is for walking %.1f tiles"), cost,
                                  cost / travel->cost);
    info.number += cost;
    info.path = NULL;
    node_add(plan, &info);
    *here = stop;
}

/* As in "dig ×3 → fire". */
static char *dup_plan_text(const GoapBrain *brain, const Choice *choice)
{
    GString *text = g_string_new(NULL);

    for (uint32_t i = 0, run; i < choice->length; i += run) {
        for (run = 1; brain->has_recipes && i + run < choice->length &&
                      choice->plan[i + run] == choice->plan[i];)
            run++;
        g_string_append_printf(text, "%s%s", i > 0 ? " → " : "",
                               brain->actions.names[choice->plan[i]]);
        if (run > 1)
            g_string_append_printf(text, " ×%u", run);
    }
    return g_string_free(text, false);
}

static void add_plan(const Telling *telling)
{
    const Choice *choice = &telling->account->choice;

    if (choice->goal == MUSTER_NONE) {
        node_add_remark(telling->node, "%s", _("It makes no plan."));
        return;
    }

    const char *heading =
        node_printf(telling->node, _("Plan for %s"), telling->brain->goals.names[choice->goal]);
    g_autofree char *text = dup_plan_text(telling->brain, choice);
    MusterNode *group = node_add_group(telling->node, heading, _("cost"));
    MusterNode *plan = node_add(group, &(MusterNodeInfo){text, .measure = MUSTER_MEASURE_AMOUNT,
                                                         .number = (float)choice->cost});
    MusterPlanPoint here =
        choice->guide ? telling->account->situation.travel->start : (MusterPlanPoint){0};

    for (uint32_t i = 0; choice->guide && i < choice->length; i++)
        add_leg(telling->account, plan, i, &here);
    if (choice->ambition.horizon > 0)
        node_add_remark(group,
                        _("The goal is too far off for one plan, so this one gets %u nearer."),
                        choice->ambition.horizon);
    if (choice->ambition.ignores_travel)
        node_add_remark(group, "%s", _("The search budget ran out, so this plan ignores travel."));
}

void explain_facts(MusterNode *node, const Brain *linked, const int32_t *values, const Rows *self,
                   const MusterFormula *const *formulas)
{
    const GoapBrain *brain = brain_as_goap(linked);
    MusterNode *group = NULL;
    g_autofree char *facts = muster_path_join(linked->path, "facts");

    for (uint32_t i = 0; i < brain->fact_count; i++) {
        const MusterPlanFact *fact = &brain->facts[i];
        FactKind kind = brain->origins[i].kind;

        if (kind == FACT_PROMISE)
            continue;

        g_autofree char *path = kind == FACT_NAMED ? muster_path_join(facts, fact->name) : NULL;
        MusterMeasure measure = fact->is_integer ? MUSTER_MEASURE_AMOUNT : MUSTER_MEASURE_TRUTH;

        MusterNodeInfo info = {fact->name, path, .measure = measure, .number = (float)values[i]};
        int32_t earmarked =
            kind == FACT_STAT
                ? fact_from_number(fact, formula_evaluate_lane(self, 0, formulas[i])) - values[i]
                : 0;

        group = group ? group : node_add_group(node, _("Facts"), NULL);
        if (earmarked > 0)
            info.reason = node_printf(group, _("other agents have earmarked %d more"), earmarked);
        node_add_terms(node_add(group, &info), self, kind == FACT_NAMED ? formulas[i] : NULL);
    }
}

void account_explain(const Account *account, MusterNode *node)
{
    const GoapBrain *brain = account->situation.brain;
    g_autofree MusterNodeInfo *goals = g_new(MusterNodeInfo, brain->goals.count);
    Telling telling = {account, brain, node, muster_planner_new(), goals};

    for (uint32_t i = 0; i < brain->goals.count; i++)
        goals[i] = judge_goal(&telling, i);

    add_plan(&telling);
    add_actions(&telling, _("Actions"), true);
    add_goals(&telling);
    add_actions(&telling, _("Actions for Other Goals"), false);
    explain_facts(node, account->linked, account->situation.facts, &account->self, account->facts);
    muster_planner_free(telling.planner);
}
