#include "planner/task.h"

#include <float.h>
#include <math.h>

/* A free action costs this share of the cheapest other one. That is far below what a float tells
 * apart, and enough to keep needless free steps out of a plan. */
#define FREE_COST_SHARE 0x1p-36

ALWAYS_INLINE bool read_start(Widths widths, Task *task, const MusterPlanQuery *query)
{
    const MusterPlanDomain *domain = task->domain;
    Word start[MAX_ATOM_WORDS];

    bits_copy(task->goal, atom_set(domain->goals, query->goal, widths), widths.atoms);
    if (task->required != MUSTER_PLAN_NO_ACTION)
        bits_add(task->goal, ATOM_REQUIRED_TAKEN, widths.atoms);

    bits_clear(start, widths.atoms);
    for (uint32_t atom = FIRST_CONDITION_ATOM; atom < domain->atom_count; atom++) {
        const MusterPlanCondition *test = &domain->atoms[atom].test;
        if (muster_plan_condition_holds(
                test, fact_clamp(&domain->facts[test->fact], query->state[test->fact])))
            bits_add(start, atom, widths.atoms);
    }
    bits_copy(task->start, start, widths.atoms);

    for (uint32_t i = 0; i < widths.state - widths.atoms; i++) {
        uint32_t fact = domain->counters[i].fact;
        task->start[widths.atoms + i] =
            (uint32_t)fact_clamp(&domain->facts[fact], query->state[fact]);
    }
    return bits_within(task->goal, start, widths.atoms);
}

bool task_begin(Task *task, const MusterPlanDomain *domain, const MusterPlanQuery *query,
                uint32_t required)
{
    task->domain = domain;
    task->required = required;
    task->unit_cost = query->travel && query->travel->cost > 0 ? query->travel->cost : FLT_MAX;
    return WITH_WIDTHS(domain, read_start, task, query);
}

ALWAYS_INLINE void find_reachable(Widths widths, Task *task, const float *costs)
{
    const MusterPlanDomain *domain = task->domain;
    Word waiting[MAX_ACTION_WORDS];
    Word reachable[MAX_ATOM_WORDS];

    bits_clear(waiting, widths.actions);
    for (uint32_t action = 0; action < domain->action_count; action++)
        if (isfinite(costs[action]))
            bits_add(waiting, action, widths.actions);
    bits_copy(task->allowed, waiting, widths.actions);

    bits_copy(reachable, task->start, widths.atoms);
    for (bool grew = true; grew;) {
        grew = false;
        BITS_FOR_EACH (action, waiting, widths.actions) {
            if (bits_within(atom_set(domain->needs, action, widths), reachable, widths.atoms)) {
                bits_add_all(reachable, atom_set(domain->gives, action, widths), widths.atoms);
                bits_remove(waiting, action, widths.actions);
                grew = true;
            }
        }
    }

    bits_copy(task->reachable, reachable, widths.atoms);
    bits_copy(task->possible, task->allowed, widths.actions);
    bits_remove_all(task->possible, waiting, widths.actions);
    if (task->required != MUSTER_PLAN_NO_ACTION &&
        bits_has(task->possible, task->required, widths.actions))
        bits_add(task->reachable, ATOM_REQUIRED_TAKEN, widths.atoms);
}

/* Works back from the atoms in `relevant` and the actions in `active`, through the `possible`
 * actions. An atom that holds at the start needs no help unless an active action breaks it. */
ALWAYS_INLINE void find_relevant(Widths widths, const MusterPlanDomain *domain, const Word *start,
                                 const Word *possible, Word *relevant, Word *active)
{
    Word secure[MAX_ATOM_WORDS];
    Word helped[MAX_ATOM_WORDS];
    Word seen[MAX_ACTION_WORDS];

    bits_copy(secure, start, widths.atoms);
    bits_clear(helped, widths.atoms);
    bits_clear(seen, widths.actions);

    do {
        Word fresh[MAX_ACTION_WORDS];
        Word wanted[MAX_ATOM_WORDS];

        bits_copy(fresh, active, widths.actions);
        bits_remove_all(fresh, seen, widths.actions);
        bits_copy(seen, active, widths.actions);
        BITS_FOR_EACH (action, fresh, widths.actions) {
            bits_add_all(relevant, atom_set(domain->needs, action, widths), widths.atoms);
            bits_remove_all(secure, atom_set(domain->breaks, action, widths), widths.atoms);
        }

        bits_copy(wanted, relevant, widths.atoms);
        bits_remove_all(wanted, secure, widths.atoms);
        bits_remove_all(wanted, helped, widths.atoms);
        bits_add_all(helped, wanted, widths.atoms);
        BITS_FOR_EACH (atom, wanted, widths.atoms)
            bits_add_shared(active, action_set(domain->helpers, atom, widths), possible,
                            widths.actions);
    } while (!bits_equal(active, seen, widths.actions));
}

ALWAYS_INLINE void read_costs(Widths widths, Task *task, const float *costs)
{
    float cheapest = task->unit_cost;
    bool some_are_free = false;

    BITS_FOR_EACH (action, task->active, widths.actions) {
        task->costs[action] = costs[action];
        if (costs[action] > 0)
            cheapest = MIN(cheapest, costs[action]);
        else
            some_are_free = true;
    }

    if (some_are_free)
        BITS_FOR_EACH (action, task->active, widths.actions)
            if (costs[action] <= 0)
                task->costs[action] = cheapest * FREE_COST_SHARE;
}

ALWAYS_INLINE bool prune(Widths widths, Task *task, const float *costs)
{
    find_reachable(widths, task, costs);
    if (!bits_within(task->goal, task->reachable, widths.atoms))
        return false;

    bits_copy(task->relevant, task->goal, widths.atoms);
    bits_clear(task->active, widths.actions);
    if (task->required != MUSTER_PLAN_NO_ACTION)
        bits_add(task->active, task->required, widths.actions);
    find_relevant(widths, task->domain, task->start, task->possible, task->relevant, task->active);

    for (uint32_t word = 0; word < widths.atoms; word++)
        task->start[word] &= task->relevant[word];
    read_costs(widths, task, costs);
    return true;
}

bool task_prune(Task *task, const float *costs)
{
    return WITH_WIDTHS(task->domain, prune, task, costs);
}

bool task_change_counters(const Task *task, uint32_t action, Word *state)
{
    const MusterPlanDomain *domain = task->domain;
    uint32_t words = domain->widths.atoms;
    bool changed = false;

    for (uint32_t i = 0; i < domain->actions[action].change_count; i++) {
        const CounterChange *change = &domain->actions[action].changes[i];
        const Counter *counter = &domain->counters[change->counter];
        if (!bits_meet(counter->atoms, task->relevant, words))
            continue;

        int32_t before = (int32_t)(uint32_t)state[words + change->counter];
        int64_t sum = (int64_t)change->effect.value + (change->effect.adds ? before : 0);
        int32_t after = fact_clamp(&domain->facts[counter->fact], sum);
        state[words + change->counter] = (uint32_t)after;
        changed |= after != before;

        bits_remove_all(state, counter->atoms, words);
        BITS_FOR_EACH (atom, counter->atoms, words)
            if (bits_has(task->relevant, atom, words) &&
                muster_plan_condition_holds(&domain->atoms[atom].test, after))
                bits_add(state, atom, words);
    }
    return changed;
}

bool muster_plan_domain_serves(const MusterPlanDomain *domain, uint32_t action, uint32_t goal)
{
    Widths widths = domain->widths;
    const Word nothing[MAX_ATOM_WORDS] = {0};
    Word relevant[MAX_ATOM_WORDS] = {0};
    Word active[MAX_ACTION_WORDS] = {0};
    Word every[MAX_ACTION_WORDS];

    memset(every, 0xff, sizeof every);
    bits_copy(relevant, atom_set(domain->goals, goal, widths), widths.atoms);
    find_relevant(widths, domain, nothing, every, relevant, active);
    return bits_has(active, action, widths.actions);
}
