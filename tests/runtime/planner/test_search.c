/* Plans worked out by hand, most of them for faults that GOAP planners commonly have. */
#include "puzzle.h"

#include <math.h>

static void test_action_needed_twice(void)
{
    g_autoptr(Puzzle) puzzle = puzzle_new();

    puzzle_action(puzzle, "chop", "", "log", 2);
    puzzle_action(puzzle, "saw", "log", "plank !log", 1);
    puzzle_action(puzzle, "build", "log plank", "hut", 4);
    puzzle_goal(puzzle, "hut");
    g_assert_cmpstr(puzzle_solve(puzzle, NULL), ==, "chop saw chop build");
    g_assert_cmpfloat(puzzle->result.cost, ==, 9);
}

static void test_goal_undone_on_the_way(void)
{
    g_autoptr(Puzzle) puzzle = puzzle_new();

    puzzle_bool(puzzle, "shut", true);
    puzzle_action(puzzle, "close", "!shut", "shut", 1);
    puzzle_action(puzzle, "enter", "!shut", "inside", 1);
    puzzle_action(puzzle, "open", "shut", "!shut", 1);
    puzzle_goal(puzzle, "shut inside");
    g_assert_cmpstr(puzzle_solve(puzzle, NULL), ==, "open enter close");
}

static void test_irrelevant_actions(void)
{
    g_autoptr(Puzzle) puzzle = puzzle_new();

    puzzle_action(puzzle, "take", "", "key", 100);
    puzzle_action(puzzle, "unlock", "key", "open", 100);
    for (int i = 2; i < MUSTER_PLAN_MAX_ACTIONS; i++) {
        g_autofree char *name = g_strdup_printf("f%d", i % (MUSTER_PLAN_MAX_FACTS - 2));
        g_autofree char *absent = g_strconcat("!", name, NULL);
        puzzle_action(puzzle, name, i % 3 ? absent : name, i % 3 ? name : absent, 0.01f);
    }
    puzzle_goal(puzzle, "open");
    g_assert_cmpuint(puzzle->facts->len, ==, MUSTER_PLAN_MAX_FACTS);
    g_assert_cmpstr(puzzle_solve(puzzle, NULL), ==, "take unlock");
    g_assert_cmpuint(puzzle->result.expanded, ==, 2);
}

static void test_cost_beats_order(void)
{
    g_autoptr(Puzzle) puzzle = puzzle_new();

    puzzle_action(puzzle, "smash", "", "open", 3.25f);
    puzzle_action(puzzle, "unlock", "key", "open", 1);
    puzzle_action(puzzle, "buy", "", "key", 2.5f);
    puzzle_action(puzzle, "find", "", "key", 2);
    puzzle_goal(puzzle, "open");
    g_assert_cmpstr(puzzle_solve(puzzle, NULL), ==, "find unlock");
}

static void test_long_plan(void)
{
    g_autoptr(Puzzle) puzzle = puzzle_new();

    puzzle_bool(puzzle, "at0", true);
    for (int i = 500; i > 0; i--) {
        g_autofree char *from = g_strdup_printf("at%d", i - 1);
        g_autofree char *move = g_strdup_printf("!at%d at%d", i - 1, i);
        puzzle_action(puzzle, "step", from, move, 1);
    }
    puzzle_goal(puzzle, "at500");
    puzzle_solve(puzzle, NULL);
    g_assert_cmpuint(puzzle->result.length, ==, 500);
    for (uint32_t step = 0; step < 500; step++)
        g_assert_cmpuint(puzzle->result.plan[step], ==, 499 - step);
}

static void test_free_cycle(void)
{
    g_autoptr(Puzzle) puzzle = puzzle_new();

    puzzle_action(puzzle, "draw", "!armed", "armed", 0);
    puzzle_action(puzzle, "holster", "armed", "!armed", 0);
    puzzle_action(puzzle, "climb", "!armed", "up", 1);
    puzzle_action(puzzle, "shoot", "armed up", "hit", 1);
    puzzle_goal(puzzle, "hit");
    g_assert_cmpstr(puzzle_solve(puzzle, NULL), ==, "climb draw shoot");
    g_assert_cmpfloat(puzzle->result.cost, ==, 2);

    puzzle_action(puzzle, "juggle", "armed !armed", "famous", 0);
    puzzle_goal(puzzle, "famous");
    g_assert_cmpstr(puzzle_solve(puzzle, NULL), ==, "unsolvable");
}

static void test_numeric_goal(void)
{
    g_autoptr(Puzzle) puzzle = puzzle_new();

    puzzle_integer(puzzle, "gold", 0, 100, 0);
    puzzle_action(puzzle, "earn", "gold<=96", "gold+4", 1);
    puzzle_action(puzzle, "spend", "gold>=6", "gold-6", 1);
    puzzle_goal(puzzle, "gold=2");
    g_assert_cmpstr(puzzle_solve(puzzle, NULL), ==, "earn earn spend");

    /* Only the 51 even amounts can be had. */
    puzzle_goal(puzzle, "gold=7");
    g_assert_cmpstr(puzzle_solve(puzzle, NULL), ==, "unsolvable");
    g_assert_cmpuint(puzzle->result.expanded, ==, 51);
}

static void test_sums_are_clamped(void)
{
    g_autoptr(Puzzle) puzzle = puzzle_new();

    puzzle_integer(puzzle, "n", INT32_MIN, INT32_MAX, 5);
    puzzle_action(puzzle, "leap", "", "n+2000000000", 1);
    puzzle_goal(puzzle, "n=2147483647");
    g_assert_cmpstr(puzzle_solve(puzzle, NULL), ==, "leap leap");
}

static void test_independent_counters(void)
{
    g_autoptr(Puzzle) puzzle = puzzle_new();

    puzzle_integer(puzzle, "wood", 0, 1000, 0);
    puzzle_integer(puzzle, "stone", 0, 1000, 0);
    puzzle_integer(puzzle, "gold", 0, 1000, 0);
    puzzle_action(puzzle, "chop", "", "wood+1", 1);
    puzzle_action(puzzle, "quarry", "", "stone+1", 1);
    puzzle_action(puzzle, "mine", "", "gold+1", 1);
    puzzle_action(puzzle, "build", "wood>=200 stone>=200 gold>=200", "keep wood-200", 1);
    puzzle_goal(puzzle, "keep");
    puzzle_solve(puzzle, NULL);
    g_assert_cmpfloat(puzzle->result.cost, ==, 601);
    g_assert_cmpuint(puzzle->result.expanded, ==, 601);
}

static void test_odd_costs(void)
{
    g_autoptr(Puzzle) puzzle = puzzle_new();

    puzzle_action(puzzle, "wish", "", "rich", NAN);
    puzzle_action(puzzle, "wait", "", "rich", INFINITY);
    puzzle_action(puzzle, "steal", "", "rich", -INFINITY);
    puzzle_action(puzzle, "apply", "", "job", -50);
    puzzle_action(puzzle, "work", "job", "rich", 3);
    puzzle_goal(puzzle, "rich");
    g_assert_cmpstr(puzzle_solve(puzzle, NULL), ==, "apply work");
    g_assert_cmpfloat(puzzle->result.cost, ==, 3);
}

static void test_ties(void)
{
    g_autoptr(Puzzle) puzzle = puzzle_new();

    puzzle_action(puzzle, "hat", "", "head", 1);
    puzzle_action(puzzle, "cap", "", "head", 1);
    puzzle_action(puzzle, "boots", "", "feet", 1);
    puzzle_action(puzzle, "gloves", "", "hands", 1);
    puzzle_goal(puzzle, "hands head feet");
    g_assert_cmpstr(puzzle_solve(puzzle, NULL), ==, "hat boots gloves");
}

static void test_budget(void)
{
    g_autoptr(Puzzle) puzzle = puzzle_new();

    puzzle_integer(puzzle, "n", 0, 9000, 0);
    puzzle_action(puzzle, "count", "", "n+1", 1);
    puzzle_goal(puzzle, "n>=3");

    puzzle->budget = 2;
    g_assert_cmpstr(puzzle_solve(puzzle, NULL), ==, "budget");
    g_assert_cmpuint(puzzle->result.expanded, ==, 2);
    puzzle->budget = 3;
    g_assert_cmpstr(puzzle_solve(puzzle, NULL), ==, "count count count");

    puzzle->budget = 0;
    puzzle_goal(puzzle, "n<=3");
    g_assert_cmpstr(puzzle_solve(puzzle, NULL), ==, "satisfied");
}

static void test_no_plan_is_forgotten(void)
{
    g_autoptr(Puzzle) puzzle = puzzle_new();

    puzzle_action(puzzle, "unlock", "key", "open", 1);
    puzzle_goal(puzzle, "open");
    MusterPlanQuery query = puzzle_prepare(puzzle);
    g_assert_cmpint(muster_planner_search(puzzle->planner, puzzle->domain, &query).status, ==,
                    MUSTER_PLAN_UNSOLVABLE);

    query.state = (const int32_t[]){1, 0};
    g_assert_cmpint(muster_planner_search(puzzle->planner, puzzle->domain, &query).status, ==,
                    MUSTER_PLAN_FOUND);
}

static void test_several_goals(void)
{
    const MusterPlanFact facts[] = {{"fed"}, {"rested"}};
    const MusterPlanCondition wants[] = {{0, 1, 1}, {1, 1, 1}};
    const MusterPlanEffect gives[] = {{0, 1}, {1, 1}};
    const MusterPlanAction actions[] = {{"eat", NULL, 0, &gives[0], 1},
                                        {"sleep", NULL, 0, &gives[1], 1}};
    const MusterPlanGoal goals[] = {{&wants[0], 1}, {&wants[1], 1}};
    MusterPlanDomain *domain =
        muster_plan_domain_new(&(MusterPlanDomainDef){facts, 2, actions, 2, goals, 2}, NULL);
    MusterPlanner *planner = muster_planner_new();

    for (uint32_t goal = 0; goal < 2; goal++) {
        MusterPlanQuery query = {(const int32_t[]){0, 0}, (const float[]){1, 1}, goal, 10};
        MusterPlanResult result = muster_planner_search(planner, domain, &query);
        g_assert_cmpuint(result.length, ==, 1);
        g_assert_cmpuint(result.plan[0], ==, goal);
        g_assert_true(muster_plan_domain_serves(domain, goal, goal));
        g_assert_false(muster_plan_domain_serves(domain, 1 - goal, goal));
    }
    muster_planner_free(planner);
    muster_plan_domain_free(domain);
}

static void assert_refused(MusterPlanDomainDef def, const char *words)
{
    const char *error = "";

    g_assert_null(muster_plan_domain_new(&def, &error));
    g_assert_nonnull(strstr(error, words));
}

static void test_bad_definitions(void)
{
    const MusterPlanFact fact = {"a"};
    const MusterPlanFact backwards = {"n", true, 3, 2};
    const MusterPlanEffect twice[] = {{0, 1}, {0, 0}};
    const MusterPlanAction action = {"both", NULL, 0, twice, 2};
    const MusterPlanGoal goal = {&(MusterPlanCondition){.fact = 1}, 1};

    assert_refused((MusterPlanDomainDef){.fact_count = 1025}, "1,024 facts");
    assert_refused((MusterPlanDomainDef){.action_count = 4097}, "4,096 actions");
    assert_refused((MusterPlanDomainDef){&backwards, 1}, "lower bound");
    assert_refused((MusterPlanDomainDef){&fact, 1, &action, 1}, "two effects");
    assert_refused((MusterPlanDomainDef){&fact, 1, NULL, 0, &goal, 1}, "does not exist");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/planner/an action is used twice when needed", test_action_needed_twice);
    g_test_add_func("/planner/a goal undone on the way is restored", test_goal_undone_on_the_way);
    g_test_add_func("/planner/irrelevant actions cost no search", test_irrelevant_actions);
    g_test_add_func("/planner/cost beats the order of actions", test_cost_beats_order);
    g_test_add_func("/planner/a plan may have 500 steps", test_long_plan);
    g_test_add_func("/planner/a free cycle is not followed", test_free_cycle);
    g_test_add_func("/planner/a numeric goal does not loop", test_numeric_goal);
    g_test_add_func("/planner/sums stop at the bounds", test_sums_are_clamped);
    g_test_add_func("/planner/independent counters do not multiply", test_independent_counters);
    g_test_add_func("/planner/negative costs are free and non-finite ones left out",
                    test_odd_costs);
    g_test_add_func("/planner/ties go to the lower action", test_ties);
    g_test_add_func("/planner/the budget limits expanded states", test_budget);
    g_test_add_func("/planner/a plan is found after there was none", test_no_plan_is_forgotten);
    g_test_add_func("/planner/one domain serves several goals", test_several_goals);
    g_test_add_func("/planner/a bad definition is refused", test_bad_definitions);
    return g_test_run();
}
