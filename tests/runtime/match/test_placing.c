#include "support/game.h"

static const char camp[] =
    "{'project': {'teams': {'blue': {'stats': {'births': 0, 'starts': 0, 'deaths': 0}}, 'red': {}},"
    "  'resources': {'ore': {}}, 'triggers': {"
    "  'born': {'on': 'spawn', 'do': [{'use': 'core.add_stat', 'of': 'team', 'stat': 'births'}]},"
    "  'died': {'on': 'death', 'do': [{'use': 'core.add_stat', 'of': 'team', 'stat': 'deaths'}]}}},"
    " 'archetypes': {"
    "  'guard': {'stats': {'health': 10}, 'vars': {'post': ''}, 'brain': 'post', 'triggers': "
    "{'up': "
    "{'on': 'start', 'do': [{'use': 'core.add_stat', 'of': 'team', 'stat': 'starts'}]}}},"
    "  'vein': {'body': {'kind': 'static'}, 'resource': {'kind': 'ore', 'amount': 50}}},"
    " 'brains': {'post': {'kind': 'fsm', 'states': {'go': {'act': [{'use': 'core.move', 'target': "
    "'post'}]}}}},"
    " 'maps': {'field': {'entities': {'a': {'archetype': 'guard', 'team': 'blue', 'at': [5, "
    "5]}}}}}";

static void place_guard_and_vein(Game *game)
{
    game_set(game, "maps.field.entities={'a': {'archetype': 'guard', 'name': 'a', 'team': 'blue', "
                   "'at': [5, 5]}, 'b': {'archetype': 'guard', 'name': 'b', 'team': 'blue', 'at': "
                   "[9, 9], 'stats': {'health': 7}, 'vars': {'post': 'c'}}, 'c': {'archetype': "
                   "'vein', 'name': 'c', 'at': [20.5, 9.5]}}");
}

static void test_what_is_placed_appears_at_once_as_if_from_the_start(void)
{
    g_autoptr(Game) game = game_play(camp);

    game_step(game, 3);
    place_guard_and_vein(game);
    g_assert_cmpfloat(game_ask(game, "b", "health"), ==, 7);
    g_assert_cmpfloat(game_ask(game, "c", "amount"), ==, 50);
    g_assert_cmpfloat(game_ask(game, "c", "core.is_solid()"), ==, 1);
    g_assert_true(game_step_until(game, "b", "self.x > 18", 100));
    g_assert_cmpfloat(game_ask(game, NULL, "team.births * 10 + team.starts"), ==, 32);
}

static void test_what_is_erased_goes_without_dying_and_comes_back_on_undo(void)
{
    g_autoptr(Game) game = game_play(camp);

    place_guard_and_vein(game);
    game_set(game, "maps.field.entities={}");
    g_assert_cmpuint(game_count(game, "alive.guard") + game_count(game, "alive.vein"), ==, 0);
    game_step(game, 1);
    g_assert_cmpfloat(game_ask(game, NULL, "team.deaths + core.is_solid(point(20, 9))"), ==, 0);

    place_guard_and_vein(game);
    g_assert_cmpuint(game_count(game, "alive.guard"), ==, 2);
}

static void test_only_what_changes_in_a_placement_reaches_its_entity(void)
{
    g_autoptr(Game) game = game_play(camp);

    place_guard_and_vein(game);
    game_step(game, 10);

    float walked = game_ask(game, "b", "self.x");

    game_set(game, "maps.field.entities.b.stats.health=3");
    game_set(game, "maps.field.entities.c.at=[30.5, 9.5]");
    g_assert_cmpfloat(walked, >, 9);
    g_assert_cmpfloat(game_ask(game, "b", "self.x"), ==, walked);
    g_assert_cmpfloat(game_ask(game, "b", "health"), ==, 3);
    g_assert_cmpfloat(
        game_ask(game, NULL, "core.is_solid(point(30, 9)) - core.is_solid(point(20, 9))"), ==, 1);

    game_set(game, "maps.field.entities.a.archetype=vein");
    g_assert_cmpuint(game_count(game, "alive.guard"), ==, 1);
    g_assert_cmpfloat(game_ask(game, "a", "amount"), ==, 50);
}

static void test_the_dead_stay_dead_through_other_edits(void)
{
    g_autoptr(Game) game = game_play(camp);

    game_set(game, "maps.field.entities.a.stats.health=0");
    game_step(game, 1);
    g_assert_cmpuint(game_count(game, "alive.guard"), ==, 0);
    place_guard_and_vein(game);
    game_set(game, "maps.field.entities.a.at=[1, 1]");
    g_assert_cmpuint(game_count(game, "alive.guard"), ==, 1);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    ADD_TEST("placing", what_is_placed_appears_at_once_as_if_from_the_start);
    ADD_TEST("placing", what_is_erased_goes_without_dying_and_comes_back_on_undo);
    ADD_TEST("placing", only_what_changes_in_a_placement_reaches_its_entity);
    ADD_TEST("placing", the_dead_stay_dead_through_other_edits);
    return g_test_run();
}
