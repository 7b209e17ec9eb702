#include "puzzle.h"

#include <math.h>

static void test_root_cause(void)
{
    g_autoptr(Puzzle) puzzle = puzzle_new();
    MusterPlanReason reason;

    puzzle_action(puzzle, "unlock", "key", "open", 1);
    puzzle_action(puzzle, "buy", "coin", "key", 1);
    puzzle_goal(puzzle, "open");
    g_assert_cmpstr(puzzle_why(puzzle, NULL, &reason), ==,
                    "buy cannot run: coin is false, and no action gives it");
    g_assert_cmpint(reason.kind, ==, MUSTER_PLAN_REASON_NO_ACTION);
    g_assert_cmpuint(reason.condition.fact, ==, 2);
    g_assert_cmpuint(reason.needed_by, ==, 1);
}

static void test_integer(void)
{
    g_autoptr(Puzzle) puzzle = puzzle_new();
    MusterPlanReason reason;

    puzzle_integer(puzzle, "ammo", 0, 9, 2);
    puzzle_action(puzzle, "shoot", "", "ammo-1", 1);
    puzzle_goal(puzzle, "ammo>=3");
    g_assert_cmpstr(puzzle_why(puzzle, NULL, &reason), ==,
                    "ammo is 2 but must be at least 3, and no action puts that right");
}

static void test_left_out(void)
{
    g_autoptr(Puzzle) puzzle = puzzle_new();
    MusterPlanReason reason;

    puzzle_bool(puzzle, "hurt", true);
    puzzle_action(puzzle, "heal", "", "!hurt", NAN);
    puzzle_goal(puzzle, "!hurt");
    g_assert_cmpstr(puzzle_why(puzzle, NULL, &reason), ==,
                    "hurt is true, and heal, which would change that, is left out");
    g_assert_cmpstr(puzzle_why(puzzle, "heal", &reason), ==, "heal is left out");
}

static void test_cycle(void)
{
    g_autoptr(Puzzle) puzzle = puzzle_new();
    MusterPlanReason reason;

    puzzle_action(puzzle, "lay", "hen", "egg", 1);
    puzzle_action(puzzle, "hatch", "egg", "hen", 1);
    puzzle_goal(puzzle, "egg");
    g_assert_cmpstr(puzzle_why(puzzle, NULL, &reason), ==,
                    "egg is false, and lay, which would change that, depends on it");
}

static void test_conflict(void)
{
    g_autoptr(Puzzle) puzzle = puzzle_new();
    MusterPlanReason reason;

    puzzle_bool(puzzle, "cake", true);
    puzzle_action(puzzle, "eat", "cake", "!cake fed", 1);
    puzzle_goal(puzzle, "cake fed");
    puzzle_why(puzzle, NULL, &reason);
    g_assert_cmpint(reason.kind, ==, MUSTER_PLAN_REASON_CONFLICT);
}

static void test_required_action(void)
{
    g_autoptr(Puzzle) puzzle = puzzle_new();
    MusterPlanReason reason;

    puzzle_action(puzzle, "shoot", "!won", "won", 1.5f);
    puzzle_action(puzzle, "approach", "", "near", 4);
    puzzle_action(puzzle, "melee", "!won near", "won", 10);
    puzzle_action(puzzle, "grenade", "!won has_grenade", "won", 1);
    puzzle_goal(puzzle, "won");

    g_assert_cmpstr(puzzle_solve(puzzle, NULL), ==, "shoot");
    g_assert_cmpstr(puzzle_solve(puzzle, "melee"), ==, "approach melee");
    g_assert_cmpfloat(puzzle->result.cost, ==, 14);
    g_assert_cmpstr(puzzle_why(puzzle, "grenade", &reason), ==,
                    "has_grenade is false, and no action gives it");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/explain/the fact at the root is named", test_root_cause);
    g_test_add_func("/explain/an integer is shown against its condition", test_integer);
    g_test_add_func("/explain/an action that is left out is named", test_left_out);
    g_test_add_func("/explain/actions that wait for each other are a cycle", test_cycle);
    g_test_add_func("/explain/goals that exclude each other are a conflict", test_conflict);
    g_test_add_func("/explain/an action not chosen has a cost or a reason", test_required_action);
    return g_test_run();
}
