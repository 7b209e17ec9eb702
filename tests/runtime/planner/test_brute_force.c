/* Seeded random problems, against relaxing every edge of the whole state space. */
#include "puzzle.h"

#include <math.h>

#define MAX_FACTS 7
#define MAX_STATES 600
#define PADDING_ACTIONS 60
#define PLACES 5
#define MAX_ACTIONS (PADDING_ACTIONS + 20)

typedef struct Values {
    int32_t of[MAX_FACTS];
    bool took_required;
    uint32_t place;
} Values;

/* The agent starts at the first place, and each action's sites are a run of them. */
typedef struct Country {
    MusterPlanPoint places[PLACES];
    MusterPlanSites sites[MAX_ACTIONS];
    MusterPlanTravel travel;
} Country;

typedef enum Trial {
    TRIAL_PLAIN,
    TRIAL_COUNTING,
    TRIAL_TRAVELLING,
} Trial;

static const MusterPlanFact *get_fact(const Puzzle *puzzle, uint32_t fact)
{
    return &g_array_index(puzzle->facts, MusterPlanFact, fact);
}

static bool all_hold(const MusterPlanCondition *conditions, uint32_t count, const Values *values)
{
    for (uint32_t i = 0; i < count; i++) {
        int32_t value = values->of[conditions[i].fact];
        if ((value >= conditions[i].low && value <= conditions[i].high) == conditions[i].negated)
            return false;
    }
    return true;
}

/* Returns the cost, which is infinite if the action cannot run. */
static double take(const Puzzle *puzzle, uint32_t number, uint32_t required, Values *values)
{
    const MusterPlanAction *action = &g_array_index(puzzle->actions, MusterPlanAction, number);
    float cost = g_array_index(puzzle->costs, float, number);

    if (!isfinite(cost) || !all_hold(action->conditions, action->condition_count, values))
        return INFINITY;

    for (uint32_t i = 0; i < action->effect_count; i++) {
        MusterPlanEffect effect = action->effects[i];
        const MusterPlanFact *fact = get_fact(puzzle, effect.fact);
        int32_t sum = effect.value + (effect.adds ? values->of[effect.fact] : 0);
        values->of[effect.fact] = CLAMP(sum, fact->low, fact->high);
    }
    values->took_required |= number == required;
    return MAX(cost, 0);
}

static double walk(const Country *country, const MusterPlanPoint *site, Values *values)
{
    MusterPlanPoint from = country->places[values->place];

    values->place = (uint32_t)(site - country->places);
    return hypot(site->x - from.x, site->y - from.y) * country->travel.cost;
}

static bool is_goal(const Puzzle *puzzle, const Values *values)
{
    return values->took_required &&
           all_hold(puzzle->goal.conditions, puzzle->goal.condition_count, values);
}

static Values get_start(const Puzzle *puzzle, uint32_t required)
{
    Values values = {.took_required = required == MUSTER_PLAN_NO_ACTION};

    memcpy(values.of, puzzle->state->data, puzzle->state->len * sizeof(int32_t));
    return values;
}

static uint32_t number_state(const Puzzle *puzzle, const Values *values)
{
    uint32_t number = values->took_required * PLACES + values->place;

    for (uint32_t i = 0; i < puzzle->facts->len; i++) {
        const MusterPlanFact *fact = get_fact(puzzle, i);
        number = number * (fact->high - fact->low + 1) + (values->of[i] - fact->low);
    }
    return number;
}

static double brute_force(const Puzzle *puzzle, const Country *country, uint32_t required)
{
    g_autoptr(GArray) pending = g_array_new(FALSE, FALSE, sizeof(Values));
    double costs[2 * PLACES * MAX_STATES];
    double best = INFINITY;
    Values start = get_start(puzzle, required);

    for (size_t i = 0; i < G_N_ELEMENTS(costs); i++)
        costs[i] = INFINITY;
    costs[number_state(puzzle, &start)] = 0;
    g_array_append_val(pending, start);

    for (uint32_t i = 0; i < pending->len; i++) {
        Values from = g_array_index(pending, Values, i);
        double paid = costs[number_state(puzzle, &from)];
        if (is_goal(puzzle, &from))
            best = MIN(best, paid);

        for (uint32_t action = 0; action < puzzle->actions->len; action++) {
            const MusterPlanSites *sites = &country->sites[action];

            for (uint32_t site = 0; site < MAX(sites->count, 1); site++) {
                Values next = from;
                double cost = paid + take(puzzle, action, required, &next) +
                              (sites->count ? walk(country, &sites->points[site], &next) : 0);
                if (cost < INFINITY && cost < costs[number_state(puzzle, &next)]) {
                    costs[number_state(puzzle, &next)] = cost;
                    g_array_append_val(pending, next);
                }
            }
        }
    }
    return best;
}

/* Terms on different facts, about `mean` of them. */
static char *random_terms(GRand *random, const Puzzle *puzzle, double mean, bool are_effects)
{
    static const char *const signs[2][4] = {{"=", "!=", ">=", "<="}, {"=", "+", "+", "-"}};
    GString *text = g_string_new(NULL);

    for (uint32_t i = 0; i < puzzle->facts->len; i++) {
        const MusterPlanFact *fact = get_fact(puzzle, i);
        if (g_rand_double(random) * puzzle->facts->len >= mean)
            continue;

        const char *sign = signs[are_effects][g_rand_int_range(random, 0, 4)];
        int32_t number = g_rand_int_range(random, fact->low, fact->high + 1 + fact->is_integer);
        if (sign[0] == '+' || sign[0] == '-')
            number = g_rand_int_range(random, 0, 4);
        g_string_append_printf(text, "%s%s%s%d", text->len ? " " : "", fact->name, sign, number);
    }
    return g_string_free(text, FALSE);
}

static Puzzle *random_puzzle(GRand *random)
{
    static const float costs[] = {1, 1, 1, 2, 2, 3, 5, 9, 0.25f, 1.75f, 0, 0, -1, INFINITY};
    Puzzle *puzzle = puzzle_new();
    double integer_share = g_rand_int_range(random, 0, 3) * 0.3;

    for (int32_t i = 0, states = 1; i < MAX_FACTS; i++) {
        char name[] = {(char)('a' + i), 0};
        bool is_integer = g_rand_double(random) < integer_share;
        int32_t size = is_integer ? g_rand_int_range(random, 1, 9) : 2;
        int32_t low = g_rand_int_range(random, -2, 2);

        states *= size;
        if (states > MAX_STATES)
            break;
        if (is_integer)
            puzzle_integer(puzzle, name, low, low + size - 1,
                           g_rand_int_range(random, low, low + size));
        else
            puzzle_bool(puzzle, name, g_rand_boolean(random));
    }

    /* Padding takes the sets of actions past one word. */
    for (int i = g_rand_int_range(random, 0, 8) ? 0 : PADDING_ACTIONS; i > 0; i--)
        puzzle_action(puzzle, "pad", "", "a=1", INFINITY);

    for (int i = g_rand_int_range(random, 4, 20); i > 0; i--) {
        g_autofree char *conditions = random_terms(random, puzzle, 1.5, false);
        g_autofree char *effects = random_terms(random, puzzle, 1.8, true);
        puzzle_action(puzzle, "act", conditions, effects,
                      costs[g_rand_int_range(random, 0, G_N_ELEMENTS(costs))]);
    }

    g_autofree char *goal = random_terms(random, puzzle, 3.5, false);
    puzzle_goal(puzzle, goal);
    return puzzle;
}

/* Four stocks, and actions that turn some into others. Most need what they use up. */
static Puzzle *random_workshop(GRand *random)
{
    Puzzle *puzzle = puzzle_new();
    g_autoptr(GString) goal = g_string_new("d>=1");

    for (char name[] = "a"; *name <= 'd'; ++*name) {
        puzzle_integer(puzzle, name, 0, *name == 'a' ? 7 : 3, g_rand_int_range(random, 0, 5) / 3);
        if (g_rand_int_range(random, 0, 3) == 0)
            g_string_append_printf(goal, " %s>=%d", name, g_rand_int_range(random, 1, 4));
    }
    for (int i = g_rand_int_range(random, 4, 8); i > 0; i--) {
        g_autoptr(GString) conditions = g_string_new(NULL);
        g_autoptr(GString) effects = g_string_new(NULL);
        int made = i <= 4 ? i - 1 : g_rand_int_range(random, 0, 4);

        g_string_printf(effects, "%c+%d", 'a' + made, g_rand_int_range(random, 1, 3));
        for (int stock = 0; stock < 4; stock++) {
            int amount = g_rand_int_range(random, 1, 3);
            int use = g_rand_int_range(random, 0, stock < made ? 10 : 80);

            if (stock != made && use < 5)
                g_string_append_printf(conditions, "%s%c>=%d", conditions->len ? " " : "",
                                       'a' + stock, amount);
            if (stock != made && use > 0 && use < 7)
                g_string_append_printf(effects, " %c%c%d", 'a' + stock, use < 6 ? '-' : '+',
                                       amount);
        }
        puzzle_action(puzzle, "make", conditions->str, effects->str,
                      (float)g_rand_int_range(random, 0, 6));
    }
    puzzle_goal(puzzle, goal->str);
    return puzzle;
}

static void scatter(GRand *random, Country *country)
{
    for (int i = 0; i < PLACES; i++)
        country->places[i] = (MusterPlanPoint){(float)(3 * i + g_rand_int_range(random, 0, 3)),
                                               (float)g_rand_int_range(random, 0, 20)};
    for (int i = 0; i < MAX_ACTIONS; i++) {
        int first = g_rand_int_range(random, 0, PLACES);
        int count = (g_rand_int_range(random, 0, 6) + 2) / 3;

        country->sites[i] =
            (MusterPlanSites){&country->places[first], (uint32_t)MIN(count, PLACES - first)};
    }
    country->travel = (MusterPlanTravel){
        country->places[0], 0.125f * (float)g_rand_int_range(random, 1, 12), country->sites};
}

/* The walk to the step's stop, which has to be one of its action's sites. */
static double walk_to_stop(const Puzzle *puzzle, const Country *country, uint32_t step,
                           uint32_t action, Values *values)
{
    const MusterPlanSites *sites = &country->sites[action];

    for (uint32_t i = 0; i < sites->count; i++) {
        if (sites->points[i].x == muster_planner_get_stop(puzzle->planner, step).x)
            return walk(country, &sites->points[i], values);
    }
    g_assert_cmpuint(sites->count, ==, 0);
    return 0;
}

static void assert_answer(const Puzzle *puzzle, const Country *country, uint32_t required,
                          MusterPlanResult result)
{
    double cheapest = brute_force(puzzle, country, required);
    double rounding = country->travel.cost > 0 ? 1e-4 : 0;
    Values values = get_start(puzzle, required);
    double paid = 0;

    if (cheapest == INFINITY) {
        g_assert_cmpint(result.status, ==, MUSTER_PLAN_UNSOLVABLE);
        return;
    }

    g_assert_cmpint(result.status, ==,
                    is_goal(puzzle, &values) ? MUSTER_PLAN_SATISFIED : MUSTER_PLAN_FOUND);
    for (uint32_t step = 0; step < result.length; step++)
        paid += take(puzzle, result.plan[step], required, &values) +
                walk_to_stop(puzzle, country, step, result.plan[step], &values);
    g_assert_true(is_goal(puzzle, &values));
    g_assert_cmpfloat(fabs(paid - cheapest), <=, rounding);
    g_assert_cmpfloat(fabs(result.cost - cheapest), <=, rounding);
}

static void assert_reason(const Puzzle *puzzle, const MusterPlanQuery *query, uint32_t required)
{
    MusterPlanReason reason =
        muster_planner_explain(puzzle->planner, puzzle->domain, query, required);
    Values start = get_start(puzzle, required);

    if (reason.kind != MUSTER_PLAN_REASON_CONFLICT && reason.kind != MUSTER_PLAN_REASON_EXCLUDED)
        g_assert_false(all_hold(&reason.condition, 1, &start));
    g_assert_cmpuint(muster_plan_reason_describe(puzzle->domain, &reason, NULL, 0), >, 0);
}

static void compare(uint32_t seed, Trial trial, bool requires_action)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    MusterPlanner *veteran = muster_planner_new();
    int rounds = g_test_slow() ? 300000 : trial == TRIAL_PLAIN ? 4000 : 500;
    int long_plans = 0;
    int unsolvable = 0;

    for (int round = 0; round < rounds; round++) {
        g_autoptr(Puzzle) puzzle =
            trial != TRIAL_PLAIN && round % 2 ? random_workshop(random) : random_puzzle(random);
        MusterPlanQuery query = puzzle_prepare(puzzle);
        Country country = {0};

        if (trial == TRIAL_TRAVELLING)
            scatter(random, &country);
        query.travel = trial == TRIAL_TRAVELLING ? &country.travel : NULL;
        query.counts = trial == TRIAL_COUNTING;

        uint32_t required = requires_action ? puzzle->actions->len - 1 : MUSTER_PLAN_NO_ACTION;
        MusterPlanResult result =
            muster_planner_search_with(puzzle->planner, puzzle->domain, &query, required);
        assert_answer(puzzle, &country, required, result);

        /* A planner that has done every earlier search gives the very same answer. */
        MusterPlanResult again =
            muster_planner_search_with(veteran, puzzle->domain, &query, required);
        g_assert_cmpuint(again.expanded, ==, result.expanded);
        g_assert_cmpuint(again.length, ==, result.length);
        for (uint32_t step = 0; step < result.length; step++)
            g_assert_cmpuint(again.plan[step], ==, result.plan[step]);

        long_plans += result.length >= 4;
        if (result.status == MUSTER_PLAN_UNSOLVABLE) {
            assert_reason(puzzle, &query, required);
            unsolvable++;
        }
    }

    g_assert_cmpint(long_plans, >, rounds / 60);
    g_assert_cmpint(unsolvable, >, rounds / 40);
    muster_planner_free(veteran);
}

static void test_cheapest(void)
{
    compare(1, TRIAL_PLAIN, false);
}

static void test_cheapest_with_action(void)
{
    compare(2, TRIAL_PLAIN, true);
}

static void test_cheapest_by_counting(void)
{
    compare(3, TRIAL_COUNTING, false);
    compare(4, TRIAL_COUNTING, true);
}

static void test_cheapest_with_travel(void)
{
    compare(5, TRIAL_TRAVELLING, false);
    compare(6, TRIAL_TRAVELLING, true);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/planner/plans are as cheap as brute force finds", test_cheapest);
    g_test_add_func("/planner/so are plans that must use an action", test_cheapest_with_action);
    g_test_add_func("/planner/so are plans whose repeats are counted", test_cheapest_by_counting);
    g_test_add_func("/planner/so are plans that travel", test_cheapest_with_travel);
    return g_test_run();
}
