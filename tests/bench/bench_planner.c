/* The planner on seeded crafting problems, against a search in order of cost with no heuristic and
 * no pruning. tools/count-plan-instructions gives the figures that compare with other planners. */
#include <glib.h>
#include <math.h>
#include <muster/planner.h>
#include <time.h>

#define MAX_FACTS 20
#define MAX_ACTIONS 30
#define INGREDIENTS 2
#define PROBLEMS 40
#define REPEATS 500
#define DEAREST_ACTION 10

/* Each action makes one thing from up to two simpler ones, and may use those up. */
typedef struct Craft {
    MusterPlanFact facts[MAX_FACTS];
    MusterPlanAction actions[MAX_ACTIONS];
    MusterPlanCondition conditions[MAX_ACTIONS][INGREDIENTS];
    MusterPlanEffect effects[MAX_ACTIONS][1 + INGREDIENTS];
    float costs[MAX_ACTIONS];
    MusterPlanCondition wanted[2];
    MusterPlanGoal goal;
    MusterPlanDomainDef def;
} Craft;

static void make_action(GRand *random, Craft *craft, uint32_t number, uint32_t fact_count)
{
    MusterPlanAction *action = &craft->actions[number];
    uint32_t product =
        number < fact_count ? number : (uint32_t)g_rand_int_range(random, 0, fact_count);

    *action = (MusterPlanAction){NULL, craft->conditions[number], 0, craft->effects[number], 1};
    craft->effects[number][0] = (MusterPlanEffect){product, 1};
    craft->costs[number] = (float)g_rand_int_range(random, 1, DEAREST_ACTION + 1);

    /* The ingredients come from different halves of the simpler things, so they differ. */
    for (uint32_t i = 0; i < INGREDIENTS && product >= fact_count / 4; i++) {
        uint32_t fact = g_rand_int_range(random, i * product / 2, (i + 1) * product / 2);
        craft->conditions[number][action->condition_count++] = (MusterPlanCondition){fact, 1, 1};
        if (g_rand_int_range(random, 0, 4) == 0)
            craft->effects[number][action->effect_count++] = (MusterPlanEffect){fact, 0};
    }
}

static void make_craft(GRand *random, Craft *craft, uint32_t fact_count, uint32_t action_count)
{
    for (uint32_t action = 0; action < action_count; action++)
        make_action(random, craft, action, fact_count);

    craft->wanted[0] = (MusterPlanCondition){fact_count - 1, 1, 1};
    craft->wanted[1] = (MusterPlanCondition){fact_count - 2, 1, 1};
    craft->goal = (MusterPlanGoal){craft->wanted, 2};
    craft->def = (MusterPlanDomainDef){craft->facts, fact_count,   craft->actions,
                                       action_count, &craft->goal, 1};
}

static bool holds(const MusterPlanCondition *conditions, uint32_t count, uint32_t state)
{
    for (uint32_t i = 0; i < count; i++)
        if (!(state >> conditions[i].fact & 1))
            return false;
    return true;
}

static uint32_t apply(const MusterPlanAction *action, uint32_t state)
{
    for (uint32_t i = 0; i < action->effect_count; i++) {
        MusterPlanEffect effect = action->effects[i];
        state = (state & ~(1u << effect.fact)) | (uint32_t)effect.value << effect.fact;
    }
    return state;
}

/* Costs are small whole numbers, so a ring of queues keeps the states in order. */
static double search_blindly(const Craft *craft)
{
    GQueue queues[DEAREST_ACTION + 1] = {0};
    g_autofree bool *is_closed = g_new0(bool, 1u << craft->def.fact_count);
    double answer = INFINITY;
    uint32_t waiting = 1;

    g_queue_push_tail(&queues[0], GUINT_TO_POINTER(0));
    for (uint32_t cost = 0; waiting > 0; cost++) {
        for (GQueue *queue = &queues[cost % G_N_ELEMENTS(queues)]; queue->length > 0; waiting--) {
            uint32_t state = GPOINTER_TO_UINT(g_queue_pop_head(queue));
            if (holds(craft->wanted, 2, state))
                answer = fmin(answer, cost);
            if (is_closed[state] || answer < INFINITY)
                continue;
            is_closed[state] = true;

            for (uint32_t i = 0; i < craft->def.action_count; i++) {
                const MusterPlanAction *action = &craft->actions[i];
                uint32_t next = apply(action, state);
                if (is_closed[next] || !holds(action->conditions, action->condition_count, state))
                    continue;
                g_queue_push_tail(
                    &queues[(cost + (uint32_t)craft->costs[i]) % G_N_ELEMENTS(queues)],
                    GUINT_TO_POINTER(next));
                waiting++;
            }
        }
    }
    return answer;
}

static bool compare(MusterPlanner *planner, uint32_t fact_count, uint32_t action_count)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    const int32_t state[MAX_FACTS] = {0};
    double ours = 0;
    double blind = 0;
    bool agrees = true;

    for (int problem = 0; problem < PROBLEMS; problem++) {
        Craft craft = {0};
        make_craft(random, &craft, fact_count, action_count);
        MusterPlanDomain *domain = muster_plan_domain_new(&craft.def, NULL);
        MusterPlanQuery query = {state, craft.costs, 0, UINT32_MAX};
        MusterPlanResult result;

        clock_t before = clock();
        for (int i = 0; i < REPEATS; i++)
            result = muster_planner_search(planner, domain, &query);
        clock_t between = clock();
        agrees &= search_blindly(&craft) == result.cost;

        blind += (double)(clock() - between) / CLOCKS_PER_SEC;
        ours += (double)(between - before) / CLOCKS_PER_SEC / REPEATS;
        muster_plan_domain_free(domain);
    }

    g_print("%2u facts, %2u actions: %5.1f us a plan, blind search %6.0f us: %4.0fx as fast, %s\n",
            fact_count, action_count, ours * 1e6 / PROBLEMS, blind * 1e6 / PROBLEMS, blind / ours,
            agrees ? "same costs" : "DIFFERENT COSTS");
    return agrees;
}

int main(void)
{
    MusterPlanner *planner = muster_planner_new();
    bool agrees = compare(planner, 10, 12);

    agrees &= compare(planner, MAX_FACTS, MAX_ACTIONS);
    muster_planner_free(planner);
    return agrees ? 0 : 1;
}
