/* Actions that say once what they use up and make. */
#include "runtime/brains/goap/play.h"

#include <muster/tools/stalls.h>

#define MIND "brains.mind."
#define BAKE MIND "actions.bake."
#define WAIT "{'use': 'core.wait'}"

/* Three grain make two flour, and three flour a loaf. */
static Game *describe(void)
{
    Game *game = game_describe(
        "{'archetypes': {'loaf': {'body': {'solid': false}},"
        "   'baker': {'brain': 'mind', 'stats': {'grain': 0, 'flour': 0, 'bread': 0, 'oven': 0}}},"
        " 'brains': {'mind': {'kind': 'goap', 'goals': {'eat': {'stats': {'bread': '>= 2'}}},"
        "   'actions': {'reap': {'changes': {'grain': 1}},"
        "     'mill': {'changes': {'grain': -3, 'flour': 2}, 'do': [" WAIT "]},"
        "     'bake': {'changes': {'flour': -3, 'bread': 1}, 'do': [" WAIT "]}}}}}");

    game_set(game, "project.teams.blue.stats={'flour': 0, 'sold': 0}");
    place(game, "me", "baker", "blue", 5, 5, "");
    return game;
}

static void assert_counts(const Game *game, uint32_t reaps, uint32_t mills, uint32_t bakes)
{
    g_assert_cmpuint(game_count(game, "actions.reap"), ==, reaps);
    g_assert_cmpuint(game_count(game, "actions.mill"), ==, mills);
    g_assert_cmpuint(game_count(game, "actions.bake"), ==, bakes);
}

static void test_a_recipe_is_precondition_effect_and_step(void)
{
    g_autoptr(Game) game = describe();

    game_start(game, NULL);
    game_step(game, 150);
    assert_counts(game, 9, 3, 2);
    g_assert_true(game_ask(game, "me", "bread == 2 and flour == 0 and grain == 0"));
}

static void test_a_tool_is_made_once_and_not_used_up(void)
{
    g_autoptr(Game) game = describe();

    game_set(game, BAKE "stats={'oven': '>= 1'}");
    game_set(game, MIND "actions.build={'changes': {'oven': 1, 'grain': -1}}");
    game_start(game, NULL);
    game_step(game, 150);
    assert_counts(game, 10, 3, 2);
    g_assert_cmpfloat(game_ask(game, "me", "oven"), ==, 1);
}

static void test_nothing_is_made_that_would_not_fit(void)
{
    g_autoptr(Game) game = describe();

    game_set(game, "archetypes.baker.ranges={'grain': {'max': 3}, 'flour': {'max': 'oven + 4'}}");
    game_start(game, NULL);
    game_step(game, 150);
    assert_counts(game, 9, 3, 2);
    g_assert_cmpfloat(game_ask(game, "me", "bread"), ==, 2);
}

static void test_a_far_goal_is_reached_in_instalments(void)
{
    g_autoptr(Game) game = describe();

    game_set(game, MIND "goals.eat.stats.bread='>= 100000'");
    game_start(game, NULL);
    g_assert_true(game_step_until(game, "me", "bread >= 3", 3000));
}

static void test_a_goal_may_want_less(void)
{
    g_autoptr(Game) game = describe();

    place(game, "me", "baker", "blue", 5, 5, "'grain': 10");
    game_set(game, MIND "goals.eat.stats={'grain': '<= 4'}");
    game_start(game, NULL);
    game_step(game, 50);
    assert_counts(game, 0, 2, 0);
}

/* Three bakers share the team's flour, of which there is enough for four loaves. */
static Game *describe_bakery(void)
{
    Game *game = describe();

    game_set(game, "project.teams.blue.stats.flour=13");
    game_set(game, MIND "goals.eat={'team_stats': {'sold': '>= 50'}}");
    game_set(game, MIND "actions={'bake': {'team_changes': {'flour': -3, 'sold': 1},"
                        " 'do': [" WAIT ", {'use': 'core.spawn', 'archetype': 'loaf'}]}}");
    place(game, "b", "baker", "blue", 8, 5, "");
    place(game, "c", "baker", "blue", 11, 5, "");
    return game;
}

static void assert_books_balance(Game *game, uint32_t ticks)
{
    for (uint32_t tick = 0; tick < ticks; tick++) {
        game_step(game, 1);
        g_assert_true(game_ask(game, NULL, "team.flour + 3 * team.sold == 13 and team.flour >= 0"));
        g_assert_true(game_ask(game, NULL, "count(loaf) == team.sold"));
    }
    g_assert_cmpfloat(game_ask(game, NULL, "team.sold"), ==, 4);
}

static void test_only_one_goes_for_the_last_ingredient(void)
{
    g_autoptr(Game) game = describe_bakery();

    game_start(game, NULL);
    assert_books_balance(game, 60);
    g_assert_cmpuint(game_count(game, "actions.bake"), ==, 4);
}

static void test_so_does_only_one_of_those_who_repeat(void)
{
    g_autoptr(Game) game = describe_bakery();

    game_set(game, BAKE "until='false'");
    game_start(game, NULL);
    assert_books_balance(game, 60);
}

static void test_an_interruption_loses_nothing_and_makes_nothing(void)
{
    static const char *const lists[] = {
        BAKE "cost=1",
        BAKE "do=[{'use': 'core.spawn', 'archetype': 'loaf'}, " WAIT "]",
    };

    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++) {
        g_autoptr(Game) game = describe_bakery();

        game_set(game, lists[i]);
        game_set(game, MIND "goals.duck={'state': {'low': true},"
                            " 'priority': '9 * (time < 4 and time % 1 > 0.5)'}");
        game_set(game, MIND "actions.duck={'effects': {'low': true}}");
        game_start(game, NULL);
        assert_books_balance(game, 100);
        g_assert_cmpuint(game_count(game, "actions.duck"), >, 0);
    }
}

static void test_what_the_dead_had_earmarked_is_free_again(void)
{
    g_autoptr(Game) game = describe_bakery();

    game_set(game, "archetypes.baker.triggers.end={'when': 'self != me and time > 0.5',"
                   " 'do': [{'use': 'core.destroy'}]}");
    game_start(game, NULL);
    assert_books_balance(game, 70);
}

static void test_nothing_is_made_of_what_is_stolen_at_the_last_moment(void)
{
    g_autoptr(Game) game = describe_bakery();

    game_set(game, BAKE "do=[{'use': 'core.set_stat', 'stat': 'flour', 'of': 'team', 'value': 3},"
                        " {'use': 'core.set_stat', 'stat': 'flour', 'of': 'team', 'value': 2},"
                        " {'use': 'core.spawn', 'archetype': 'loaf'}]");
    start_inspected(game);
    game_step(game, 20);
    g_assert_true(game_ask(game, NULL, "team.flour == 2 and team.sold + count(loaf) == 0"));
    g_assert_true(is_told(game, "the recipe of bake lacked an ingredient"));
}

static void test_one_that_has_no_team_to_give_to_keeps_its_goods_and_stalls(void)
{
    g_autoptr(Game) game = describe();

    game_set(game, "maps.field.entities.me={'archetype': 'baker', 'name': 'me', 'at': [5, 5], "
                   "'stats': {'bread': 1}}");
    game_set(game, MIND "goals.eat={'team_stats': {'sold': '>= 1'}}");
    game_set(game,
             MIND "actions={'sell': {'changes': {'bread': -1}, 'team_changes': {'sold': 1}}}");
    game_start(game, NULL);
    game_step(game, 300);

    g_autoptr(GPtrArray) stalls = muster_match_dup_stalls(game->match);

    g_assert_cmpuint(stalls->len, >, 0);
    g_assert_cmpfloat(game_ask(game, "me", "bread"), ==, 1);
}

static void test_mistakes_are_named(void)
{
    static const char *const cases[][2] = {
        {BAKE "changes.sold=1", "is a stat of teams"},
        {BAKE "team_changes={'grain': 1}", "Teams have no stat “grain”"},
        {BAKE "changes.floor=1", "Did you mean “flour”"},
        {BAKE "stats={'oven': true}", "compared with a number"},
        {BAKE "do=[{'use': 'core.add_stat', 'stat': 'bread'}]", "a second time"},
        {MIND "goals.eat.stats.oven='>= 1'", "No action's recipe changes “oven”"},
        {"archetypes.baker.ranges.bread={'max': 1}", "than the stat's range allows"},
        {"archetypes.baker.ranges.grain={'max': 2}", "changes “grain” by more than its range"},
        {MIND "goals.eat.state={'fed': true}", "Put the condition on the stat itself"},
        {MIND "travel_cost=1", "No action walks to its target"},
        {BAKE "queue=true", "no target to reserve"},
    };

    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Game) game = describe();

        game_set(game, MIND "facts={'fed': 'bread > 0'}");
        game_set(game, cases[i][0]);

        g_autoptr(MusterDiagnostics) found = game_diagnose(game);

        g_test_message("%s", cases[i][0]);
        g_assert_cmpuint(muster_diagnostics_get_count(found), ==, 1);
        g_assert_nonnull(strstr(muster_diagnostics_get(found, 0)->message, cases[i][1]));
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    ADD_TEST("recipes", a_recipe_is_precondition_effect_and_step);
    ADD_TEST("recipes", a_tool_is_made_once_and_not_used_up);
    ADD_TEST("recipes", nothing_is_made_that_would_not_fit);
    ADD_TEST("recipes", a_far_goal_is_reached_in_instalments);
    ADD_TEST("recipes", a_goal_may_want_less);
    ADD_TEST("recipes", only_one_goes_for_the_last_ingredient);
    ADD_TEST("recipes", so_does_only_one_of_those_who_repeat);
    ADD_TEST("recipes", an_interruption_loses_nothing_and_makes_nothing);
    ADD_TEST("recipes", what_the_dead_had_earmarked_is_free_again);
    ADD_TEST("recipes", nothing_is_made_of_what_is_stolen_at_the_last_moment);
    ADD_TEST("recipes", one_that_has_no_team_to_give_to_keeps_its_goods_and_stalls);
    ADD_TEST("recipes", mistakes_are_named);
    return g_test_run();
}
