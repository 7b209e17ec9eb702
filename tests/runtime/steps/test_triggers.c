#include "support/game.h"

#define COUNT "'do': [{'use': 'core.add_stat', 'stat': 'score', 'team': 'blue'}]"

/* The walker goes along y = 10 at one tile a tick, through the yard and past the coin. */
static const char project[] =
    "{'project': {'teams': {'blue': {'enemies': ['red'], 'stats': {'score': 0}}, 'red': {}}, "
    "'resources': {'ore': {}}},"
    " 'archetypes': {"
    "  'walker': {'brain': 'walk', 'stats': {'speed': 10, 'health': 10}},"
    "  'coin': {'stats': {'health': 10}, 'body': {'kind': 'static', 'solid': false}}},"
    " 'brains': {'walk': {'kind': 'fsm', 'states': {'go': {'act': [{'use': 'core.drive', 'x': "
    "1}]}}}},"
    " 'maps': {'field': {"
    "  'shapes': {'s': {'name': 'yard', 'at': [10, 5], 'size': [10, 10]}},"
    "  'entities': {"
    "   'me': {'archetype': 'walker', 'team': 'blue', 'at': [5.5, 10]},"
    "   'coin': {'archetype': 'coin', 'team': 'red', 'at': [30.5, 10]}}}}}";

static Game *play_with(const char *owner, const char *triggers)
{
    Game *game = game_describe(project);
    g_autofree char *assignment = g_strconcat(owner, ".triggers=", triggers, NULL);

    game_set(game, assignment);
    game_start(game, NULL);
    return game;
}

static float score_after(const char *owner, const char *trigger, uint32_t ticks)
{
    g_autofree char *triggers = g_strconcat("{'t': {", trigger, ", " COUNT "}}", NULL);
    g_autoptr(Game) game = play_with(owner, triggers);

    game_step(game, ticks);
    return game_ask(game, NULL, "team.score");
}

static void test_a_formula_fires_each_time_it_becomes_true_or_once(void)
{
    g_assert_cmpfloat(score_after("project", "'when': 'time % 1 >= 0.5'", 30), ==, 3);
    g_assert_cmpfloat(score_after("project", "'when': 'time % 1 >= 0.5', 'once': true", 30), ==, 1);
    g_assert_cmpfloat(score_after("archetypes.walker", "'when': 'self.x > 8'", 2), ==, 0);
    g_assert_cmpfloat(score_after("archetypes.walker", "'when': 'self.x > 8'", 9), ==, 1);
}

static void test_a_timer_fires_at_its_interval(void)
{
    g_assert_cmpfloat(score_after("maps.field", "'on': 'timer', 'every': 0.5", 20), ==, 3);
    g_assert_cmpfloat(score_after("maps.field", "'on': 'timer', 'every': 0.5", 21), ==, 4);
    g_assert_cmpfloat(
        score_after("archetypes.coin", "'on': 'timer', 'every': 0.5, 'when': 'time > 1'", 21), ==,
        2);
}

static void test_start_and_spawn_fire_before_the_first_tick(void)
{
    g_assert_cmpfloat(score_after("project", "'on': 'start'", 0), ==, 1);
    g_assert_cmpfloat(score_after("project", "'on': 'spawn'", 0), ==, 2);
    g_assert_cmpfloat(score_after("project", "'on': 'spawn', 'relation': 'enemy'", 5), ==, 1);
    g_assert_cmpfloat(score_after("archetypes.coin", "'on': 'spawn'", 5), ==, 1);
}

static void test_entering_and_leaving_a_region_fire_on_their_ticks(void)
{
    static const char *const owners[] = {"maps.field", "archetypes.walker"};

    for (size_t i = 0; i < G_N_ELEMENTS(owners); i++) {
        g_assert_cmpfloat(score_after(owners[i], "'on': 'enter', 'region': 'yard'", 4), ==, 0);
        g_assert_cmpfloat(score_after(owners[i], "'on': 'enter', 'region': 'yard'", 5), ==, 1);
        g_assert_cmpfloat(score_after(owners[i], "'on': 'leave', 'region': 'yard'", 14), ==, 0);
        g_assert_cmpfloat(score_after(owners[i], "'on': 'leave', 'region': 'yard'", 30), ==, 1);
    }
    g_assert_cmpfloat(
        score_after("maps.field", "'on': 'enter', 'region': 'yard', 'tags': ['coin']", 30), ==, 0);
}

static void test_a_touch_fires_once_for_each_meeting(void)
{
    g_assert_cmpfloat(score_after("archetypes.coin", "'on': 'touch'", 22), ==, 0);
    g_assert_cmpfloat(score_after("archetypes.coin", "'on': 'touch'", 40), ==, 1);
    g_assert_cmpfloat(score_after("archetypes.coin", "'on': 'touch', 'relation': 'ally'", 40), ==,
                      0);
}

static void test_damage_and_death_name_the_other_party(void)
{
    g_autoptr(Game) game =
        play_with("archetypes.coin", "{'hurt': {'on': 'damage', 'do': [{'use': 'core.add_stat', "
                                     "'stat': 'score', 'of': 'target_team'}]},"
                                     " 'end': {'on': 'death', 'do': [{'use': 'core.set_stat', "
                                     "'stat': 'health', 'of': 'target', 'value': 'self.x'}]}}");

    game_set(game, "brains.walk.always=[{'use': 'combat.shoot', 'target': 'coin', 'damage': 4, "
                   "'interval': 0}]");
    game_step(game, 10);
    g_assert_cmpfloat(game_ask(game, NULL, "team.score == 3 and me.health == 30.5 and not coin"),
                      ==, 1);
}

static void test_many_deaths_on_one_tick_all_count(void)
{
    g_autoptr(Game) game =
        play_with("project", "{'fill': {'on': 'start', 'do': [{'use': 'core.spawn', 'archetype': "
                             "'coin', 'team': 'red', 'count': 300, 'target': 'yard'}]},"
                             " 'blast': {'when': 'time >= 1', 'do': [{'use': 'combat.damage', "
                             "'target': 'point(15, 10)', 'splash': 8}]},"
                             " 'tally': {'on': 'death', " COUNT "}}");

    g_assert_cmpfloat(game_ask(game, NULL, "count(coin, yard)"), ==, 300);
    game_step(game, 11);
    g_assert_cmpfloat(game_ask(game, NULL, "team.score == 300 and count(coin) == 1"), ==, 1);
}

static void test_a_message_fires_for_those_within_its_radius(void)
{
    g_autoptr(Game) game = play_with(
        "archetypes.walker",
        "{'t': {'on': 'timer', 'do': [{'use': 'core.send', 'message': 'hello', 'radius': 6}]}}");

    game_set(game, "archetypes.coin.triggers={'t': {'on': 'message', 'message': 'hello', 'when': "
                   "'target == me', " COUNT "}}");
    game_step(game, 45);

    /* It calls from x = 16.5, 26.5, 36.5 and 46.5. */
    g_assert_cmpfloat(game_ask(game, NULL, "team.score"), ==, 2);
}

static void test_steps_that_take_time_go_on_over_ticks(void)
{
    g_autoptr(Game) game = play_with(
        "project",
        "{'t': {'on': 'start', 'do': [{'use': 'core.wait', 'seconds': 2}, {'use': 'core.win'}]}}");

    game_step(game, 100);
    g_assert_cmpint(muster_match_get_outcome(game->match), ==, MUSTER_OUTCOME_VICTORY);
    g_assert_cmpuint(muster_match_get_tick(game->match), ==, 21);
}

static void test_victory_and_defeat_on_one_tick_are_a_draw(void)
{
    g_autoptr(Game) game =
        play_with("project", "{'a': {'when': 'true', 'do': [{'use': 'core.win'}]}, 'b': {'when': "
                             "'true', 'do': [{'use': 'core.lose'}]}}");

    game_step(game, 1);
    g_assert_cmpint(muster_match_get_outcome(game->match), ==, MUSTER_OUTCOME_DRAW);
}

/* Writes the order of the crossings as digits: 1 for entering and 2 for leaving. */
#define NOTE(digit)                                                                                \
    "'region': 'yard', 'do': [{'use': 'core.set_stat', 'team': 'blue', 'stat': 'score', "          \
    "'value': 'team.score * 10 + " #digit "'}]"
#define CROSSINGS "{'a': {'on': 'leave', " NOTE(2) "}, 'b': {'on': 'enter', " NOTE(1) "}}"

static float cross(const char *owner, const char *shapes, const char *assignment)
{
    g_autoptr(Game) game = game_describe(project);
    g_autofree char *set_triggers = g_strconcat(owner, ".triggers=" CROSSINGS, NULL);
    g_autofree char *set_shapes = g_strconcat("maps.field.shapes=", shapes, NULL);

    game_set(game, set_triggers);
    game_set(game, set_shapes);
    game_set(game, assignment);
    game_start(game, NULL);
    game_step(game, 12);
    return game_ask(game, NULL, "team.score");
}

static void test_a_body_that_passes_through_within_a_tick_enters_and_leaves(void)
{
#define STRIP(id, x) "'" id "': {'name': 'yard', 'at': [" #x ", 5], 'size': [0.125, 10]}"
    const char *fast = "archetypes.walker.stats.speed=10";

    g_assert_cmpfloat(cross("archetypes.walker", "{" STRIP("s", 10) "}", fast), ==, 12);
    g_assert_cmpfloat(cross("project", "{" STRIP("s", 10) "}", fast), ==, 12);
    g_assert_cmpfloat(cross("project", "{" STRIP("s", 10) "," STRIP("t", 10.25) "}", fast), ==,
                      1212);
    g_assert_cmpfloat(cross("project", "{" STRIP("s", 10) "," STRIP("t", 10.125) "}", fast), ==,
                      12);
    g_assert_cmpfloat(
        cross("project", "{" STRIP("s", 10) "}",
              "brains.walk.states.go.act=[{'use': 'core.teleport', 'to': 'point(20, 10)'}]"),
        ==, 0);
    g_assert_cmpfloat(cross("project", "{" STRIP("s", 10) "}",
                            "archetypes.walker={'body': {'kind': 'projectile', 'speed': 500}}"),
                      ==, 12);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    ADD_TEST("triggers", a_formula_fires_each_time_it_becomes_true_or_once);
    ADD_TEST("triggers", a_timer_fires_at_its_interval);
    ADD_TEST("triggers", start_and_spawn_fire_before_the_first_tick);
    ADD_TEST("triggers", entering_and_leaving_a_region_fire_on_their_ticks);
    ADD_TEST("triggers", a_touch_fires_once_for_each_meeting);
    ADD_TEST("triggers", damage_and_death_name_the_other_party);
    ADD_TEST("triggers", many_deaths_on_one_tick_all_count);
    ADD_TEST("triggers", a_message_fires_for_those_within_its_radius);
    ADD_TEST("triggers", steps_that_take_time_go_on_over_ticks);
    ADD_TEST("triggers", victory_and_defeat_on_one_tick_are_a_draw);
    ADD_TEST("triggers", a_body_that_passes_through_within_a_tick_enters_and_leaves);
    return g_test_run();
}
