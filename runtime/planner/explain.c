/* Why a query has no plan: follows the atoms that cannot be had back to the first cause. */
#include "planner/planner.h"

#include <glib/gi18n-lib.h>

/* Each clause is cut to this many bytes, which leaves room for any name of a sensible length. */
#define CLAUSE_SIZE 1024

static MusterPlanReason blame(const Task *task, MusterPlanReasonKind kind, uint32_t atom,
                              uint32_t needed_by, uint32_t action)
{
    return (MusterPlanReason){
        .kind = kind,
        .condition = task->domain->atoms[atom].written,
        .needed_by = needed_by,
        .action = action,
    };
}

/* The first of the `suspects` that needs the atom, unless the query itself `wants` it. */
static uint32_t find_needer(const Task *task, uint32_t atom, const Word *wants,
                            const Word *suspects)
{
    Widths widths = task->domain->widths;

    if (bits_has(wants, atom, widths.atoms))
        return MUSTER_PLAN_NO_ACTION;
    return bits_first_shared(action_set(task->domain->needers, atom, widths), suspects,
                             widths.actions);
}

/* Every missing atom has an allowed giver, so following those comes round to one again. */
static MusterPlanReason blame_cycle(const Task *task, const Word *wants, const Word *suspects)
{
    const MusterPlanDomain *domain = task->domain;
    Widths widths = domain->widths;
    Word seen[MAX_ATOM_WORDS] = {0};
    uint32_t atom = bits_first_outside(wants, task->reachable, widths.atoms);

    for (;;) {
        uint32_t giver = bits_first_shared(action_set(domain->givers, atom, widths), task->allowed,
                                           widths.actions);
        if (bits_has(seen, atom, widths.atoms))
            return blame(task, MUSTER_PLAN_REASON_CYCLE, atom,
                         find_needer(task, atom, wants, suspects), giver);

        bits_add(seen, atom, widths.atoms);
        atom = bits_first_outside(atom_set(domain->needs, giver, widths), task->reachable,
                                  widths.atoms);
    }
}

/* Goes back from the wanted atoms a level at a time, so that the nearest cause is the one named. */
static MusterPlanReason blame_missing(const Task *task, const Word *wants)
{
    const MusterPlanDomain *domain = task->domain;
    Widths widths = domain->widths;
    Word suspects[MAX_ACTION_WORDS] = {0};
    Word cleared[MAX_ATOM_WORDS] = {0};
    Word level[MAX_ATOM_WORDS] = {0};

    bits_copy(cleared, task->reachable, widths.atoms);
    bits_copy(level, wants, widths.atoms);

    while (!bits_within(level, cleared, widths.atoms)) {
        bits_remove_all(level, cleared, widths.atoms);
        bits_add_all(cleared, level, widths.atoms);

        BITS_FOR_EACH (atom, level, widths.atoms) {
            const Word *givers = action_set(domain->givers, atom, widths);
            if (bits_meet(givers, task->allowed, widths.actions))
                continue;

            uint32_t giver = bits_first_outside(givers, task->allowed, widths.actions);
            MusterPlanReasonKind kind =
                giver == BITS_NONE ? MUSTER_PLAN_REASON_NO_ACTION : MUSTER_PLAN_REASON_LEFT_OUT;
            return blame(task, kind, atom, find_needer(task, atom, wants, suspects), giver);
        }

        BITS_FOR_EACH (atom, level, widths.atoms)
            bits_add_shared(suspects, action_set(domain->givers, atom, widths), task->allowed,
                            widths.actions);
        BITS_FOR_EACH (action, suspects, widths.actions)
            bits_add_all(level, atom_set(domain->needs, action, widths), widths.atoms);
    }
    return blame_cycle(task, wants, suspects);
}

MusterPlanReason muster_planner_explain(MusterPlanner *planner, const MusterPlanDomain *domain,
                                        const MusterPlanQuery *query, uint32_t required)
{
    Task *task = &planner->task;
    Widths widths = domain->widths;
    const Word *wants = atom_set(domain->goals, query->goal, widths);
    MusterPlanReason reason = {
        .kind = MUSTER_PLAN_REASON_CONFLICT,
        .needed_by = MUSTER_PLAN_NO_ACTION,
        .action = MUSTER_PLAN_NO_ACTION,
    };

    task_begin(task, domain, query, required);
    if (task_prune(task, query->costs))
        return reason;

    if (required != MUSTER_PLAN_NO_ACTION && !bits_has(task->allowed, required, widths.actions)) {
        reason.kind = MUSTER_PLAN_REASON_EXCLUDED;
        reason.action = required;
        return reason;
    }
    if (required != MUSTER_PLAN_NO_ACTION && !bits_has(task->possible, required, widths.actions))
        wants = atom_set(domain->needs, required, widths);

    reason = blame_missing(task, wants);
    reason.value =
        fact_clamp(&domain->facts[reason.condition.fact], query->state[reason.condition.fact]);
    return reason;
}

static void describe_integer(const MusterPlanFact *fact, const MusterPlanReason *reason, char *text)
{
    const char *name = fact->name;
    int32_t value = reason->value;
    int32_t low = reason->condition.low;
    int32_t high = reason->condition.high;

    if (reason->condition.negated)
        g_snprintf(text, CLAUSE_SIZE, _("%s is %d but must be something else"), name, value);
    else if (low == high)
        g_snprintf(text, CLAUSE_SIZE, _("%s is %d but must be %d"), name, value, low);
    else if (value < low)
        g_snprintf(text, CLAUSE_SIZE, _("%s is %d but must be at least %d"), name, value, low);
    else
        g_snprintf(text, CLAUSE_SIZE, _("%s is %d but must be at most %d"), name, value, high);
}

static void describe_condition(const MusterPlanDomain *domain, const MusterPlanReason *reason,
                               char *text)
{
    const MusterPlanFact *fact = &domain->facts[reason->condition.fact];
    char clause[CLAUSE_SIZE];

    if (fact->is_integer)
        describe_integer(fact, reason, clause);
    else
        g_snprintf(clause, CLAUSE_SIZE, reason->value ? _("%s is true") : _("%s is false"),
                   fact->name);

    if (reason->needed_by == MUSTER_PLAN_NO_ACTION)
        g_strlcpy(text, clause, CLAUSE_SIZE);
    else
        g_snprintf(text, CLAUSE_SIZE, _("%s cannot run: %s"),
                   domain->actions[reason->needed_by].name, clause);
}

static int describe(const MusterPlanDomain *domain, const MusterPlanReason *reason, char *text,
                    size_t size)
{
    char condition[CLAUSE_SIZE];

    if (reason->kind == MUSTER_PLAN_REASON_CONFLICT)
        return g_snprintf(text, size, "%s",
                          _("there are actions for all that is needed, but no order of them "
                            "meets every condition"));
    if (reason->kind == MUSTER_PLAN_REASON_EXCLUDED)
        return g_snprintf(text, size, _("%s is left out"), domain->actions[reason->action].name);

    /* "It" reads well only for a fact that is to become true. */
    bool is_absent = !domain->facts[reason->condition.fact].is_integer && !reason->value;
    describe_condition(domain, reason, condition);

    if (reason->kind == MUSTER_PLAN_REASON_NO_ACTION)
        return g_snprintf(text, size,
                          is_absent ? _("%s, and no action gives it")
                                    : _("%s, and no action puts that right"),
                          condition);
    if (reason->kind == MUSTER_PLAN_REASON_LEFT_OUT)
        return g_snprintf(text, size, _("%s, and %s, which would change that, is left out"),
                          condition, domain->actions[reason->action].name);
    return g_snprintf(text, size, _("%s, and %s, which would change that, depends on it"),
                      condition, domain->actions[reason->action].name);
}

size_t muster_plan_reason_describe(const MusterPlanDomain *domain, const MusterPlanReason *reason,
                                   char *text, size_t size)
{
    return (size_t)describe(domain, reason, text, size);
}
