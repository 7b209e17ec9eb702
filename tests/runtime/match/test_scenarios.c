#include "support/game.h"

#include <muster/scenario.h>

static const char project[] =
    "{'project': {'input': {'go': {}}, 'triggers': {'end': {'when': 'time >= 1', 'do': [{'use': "
    "'core.win'}]}}},"
    " 'archetypes': {'cook': {'brain': 'cook', 'stats': {'meals': 0}}, 'cart': {'brain': 'cart'}},"
    " 'brains': {"
    "  'cook': {'kind': 'goap', 'facts': {'fed': 'meals > 0'}, 'goals': {'eat': {'state': {'fed': "
    "true}}}, 'actions': {"
    "   'shop': {'effects': {'food': true}, 'cost': 1.5},"
    "   'fry': {'pre': {'food': true}, 'effects': {'fed': true}, 'do': [{'use': 'core.add_stat', "
    "'stat': 'meals'}]}}},"
    "  'cart': {'kind': 'fsm', 'states': {'parked': {'transitions': [{'to': 'rolling', 'when': "
    "'input.go'}]}, 'rolling': {}}}},"
    " 'scenarios': {'it': {"
    "  'entities': {'chef': {'archetype': 'cook', 'at': [5, 5]}, 'trolley': {'archetype': 'cart', "
    "'team': 'blue', 'at': [9, 9]}},"
    "  'commands': [{'at': 0.5, 'name': 'input', 'subject': 'go', 'value': 1}]}}}";

/* The first failure, or "" if it passes. */
static char *run(const char *expectation, const char *assignment)
{
    g_autoptr(Game) game = game_describe(project);
    g_autofree char *expect = g_strconcat("scenarios.it.expect=[{", expectation, "}]", NULL);

    game_set(game, expect);
    if (assignment)
        game_set(game, assignment);

    g_autoptr(MusterContent) content = game_dup_content(game);
    g_autoptr(MusterScenarioResult) result = muster_scenario_run(content, "it", NULL);

    g_assert_nonnull(result);
    g_assert_true(result->ok == !result->failures[0]);
    return g_strdup(result->ok ? "" : result->failures[0]);
}

static void check(const char *expectation, const char *assignment, const char *pattern)
{
    g_autofree char *failure = run(expectation, assignment);

    g_test_message("%s: %s", expectation, failure);
    g_assert_true(g_pattern_match_simple(pattern, failure));
}

static void test_expectations_that_hold_pass(void)
{
    check("'entity': 'chef', 'plan': ['shop', 'fry'], 'cost': 2.5", NULL, "");
    check("'action': 'fry', 'times': 1, 'mode': 'finally'", NULL, "");
    check("'entity': 'trolley', 'state': 'parked', 'mode': 'always', 'within': 0.5", NULL, "");
    check("'entity': 'trolley', 'state': 'parked', 'mode': 'never', 'after': 0.5", NULL, "");
    check("'formula': 'chef.meals == 1'", NULL, "");
}

static void test_overrides_and_rules_apply_only_when_asked(void)
{
    check("'entity': 'chef', 'cost': 5", "scenarios.it.set={'brains.cook.actions.shop.cost': 4}",
          "");
    check("'outcome': 'running', 'mode': 'always'", NULL, "");
    check("'outcome': 'victory'", "scenarios.it.rules=true", "");
}

static void test_a_failure_says_what_happened_instead(void)
{
    check("'entity': 'chef', 'plan': ['fry']", NULL,
          "chef: expected the plan “fry” within 2 s*“shop, fry”, at a cost of 2.5.");
    check("'entity': 'trolley', 'state': 'parked', 'mode': 'always'", NULL,
          "*at 0.6 s its state was “rolling”.");
    check("'formula': 'chef.meals > 3 and time > 0'", NULL, "*chef.meals was 1 and time was 2.");
    check("'action': 'shop', 'times': 2", NULL, "*numbered 1.");
}

static void test_an_expectation_that_makes_no_sense_fails(void)
{
    check("'entity': 'chief', 'cost': 1", NULL, "*no entity*");
    check("'action': 'fly', 'mode': 'never'", NULL, "*no brain in use has the action “fly”*");
    check("'formula': 'chef.meels', 'mode': 'never'", NULL, "*“meals”?");
    check("'within': 1", NULL, "*needs a plan*");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    ADD_TEST("scenarios", expectations_that_hold_pass);
    ADD_TEST("scenarios", overrides_and_rules_apply_only_when_asked);
    ADD_TEST("scenarios", a_failure_says_what_happened_instead);
    ADD_TEST("scenarios", an_expectation_that_makes_no_sense_fails);
    return g_test_run();
}
