/* How moves and patrols end when something is in the way. The walker `w` goes 3 tiles a second. */
#include "match/match.h"
#include "nav/travel.h"
#include "support/game.h"

/* A river at x = 20 and 21 cuts the map in two. The walker does its steps once, or `again`. */
static Game *describe(const char *steps)
{
    g_autofree char *assignment = g_strdup_printf("brains.b.states.go.enter=[%s]", steps);
    Game *game = game_describe(
        "{'archetypes': {'walker': {'brain': 'b'}, 'hut': {'body': {'kind': 'static',"
        "   'footprint': [3, 3]}}},"
        " 'brains': {'b': {'kind': 'fsm', 'initial': 'go', 'states': {'done': {}, 'failed': {},"
        "   'go': {'transitions': [{'to': 'failed', 'when': 'state.failed'},"
        "                          {'to': 'done', 'when': 'state.done'}]}}}},"
        " 'maps': {'field': {'entities': {'w': {'archetype': 'walker', 'at': [5.5, 5.5]}},"
        "   'shapes': {'far': {'name': 'far', 'kind': 'point', 'at': [50.5, 12.5]},"
        "     'beat': {'name': 'beat', 'kind': 'polygon', 'at': [0, 0],"
        "              'points': [[5.5, 5.5], [5.5, 45.5], [15.5, 45.5], [15.5, 5.5]]}}}}}");

    game_set(game, assignment);
    game_paint(game, 20, 0, 2, 64, 2);
    return game;
}

static Game *play(const char *steps)
{
    Game *game = describe(steps);

    game_start(game, NULL);
    return game;
}

static float stuck_seconds(const Game *game)
{
    const World *world = game->match->world;

    return travel_stuck_seconds(world,
                                world_find(world, muster_match_find_entity(game->match, "w")));
}

static void test_a_plain_move_to_a_place_that_is_cut_off_fails_on_the_spot(void)
{
    g_autoptr(Game) game = play("{'use': 'core.move', 'target': 'far'}");

    game_step(game, 5);
    g_assert_cmpstr(game_activity(game, "w"), ==, "failed");
    g_assert_cmpfloat(game_ask(game, "w", "self.x"), ==, 5.5);
}

static void test_a_move_can_go_as_near_as_it_can(void)
{
    g_autoptr(Game) game = play("{'use': 'core.move', 'target': 'far', 'nearest': true}");

    game_step(game, 70);
    g_assert_cmpstr(game_activity(game, "w"), ==, "done");
    g_assert_cmpfloat_with_epsilon(game_ask(game, "w", "self.x"), 19.3, 0.3);
    g_assert_cmpfloat_with_epsilon(game_ask(game, "w", "self.y"), 12.5, 3.5);
    g_assert_cmpfloat(stuck_seconds(game), ==, 0);
}

static void test_going_near_serves_as_a_fallback_and_comes_to_rest(void)
{
    g_autoptr(Game) game = describe("{'use': 'core.move', 'target': 'far'}");

    game_set(game,
             "brains.b.states.failed.act=[{'use': 'core.move', 'target': 'far', 'nearest': true}]");
    game_start(game, NULL);
    game_step(game, 6);
    g_assert_cmpfloat(game_ask(game, "w", "speed_of(self)"), >, 2.9);
    game_step(game, 64);
    for (int tick = 0; tick < 40; tick++) {
        game_step(game, 1);
        g_assert_true(game_ask(game, "w", "self.x > 19 and speed_of(self) == 0"));
    }
}

static void test_the_nearest_reachable_point_suits_the_body(void)
{
    g_autoptr(Game) game = play("");
    World *world = game->match->world;
    MusterVec2 from = {5, 5};
    MusterVec2 point;

    g_assert_true(travel_find_reachable(world, 0.4f, from, muster_vec2(9.2f, 30.7f), &point));
    g_assert_true(point.x == 9.2f && point.y == 30.7f);
    g_assert_true(travel_find_reachable(world, 0.4f, from, muster_vec2(23.5f, 30.5f), &point));
    g_assert_true(point.x == 19.5f && fabsf(point.y - 30.5f) <= 1);
    g_assert_true(travel_find_reachable(world, 1.4f, from, muster_vec2(19.9f, 30.5f), &point));
    g_assert_cmpfloat(point.x, ==, 18.5);
    g_assert_false(travel_find_reachable(world, 3, muster_vec2(21, 9), from, &point));
}

static void test_being_stuck_lasts_over_failed_moves_and_ends_with_them(void)
{
    g_autoptr(Game) game = describe("");

    game_set(
        game,
        "brains.b.states.go={'act': [{'use': 'core.move', 'target': 'far', 'when': 'time < 20'}]}");
    game_start(game, NULL);
    game_step(game, 150);
    g_assert_cmpfloat_with_epsilon(stuck_seconds(game), 15, 0.3);
    game_step(game, 150);
    g_assert_cmpfloat(stuck_seconds(game), ==, 0);
}

static void test_a_patrol_resumes_where_it_left_off(void)
{
    g_autoptr(Game) game = describe("{'use': 'core.patrol', 'target': 'beat'}");

    game_set(game, "brains.b.states.go.transitions=[{'to': 'done', 'when': 'state.time > 2'}]");
    game_set(game, "brains.b.states.done.transitions=[{'to': 'go', 'when': 'state.time > 0.5'}]");
    game_start(game, NULL);
    g_assert_true(game_step_until(game, "w", "self.x > 14 and self.y > 44", 260));
    g_assert_cmpfloat(stuck_seconds(game), <, 1);
}

static void test_a_patrol_passes_a_point_that_is_built_on_or_cut_off(void)
{
    g_autoptr(Game) game = describe("{'use': 'core.patrol', 'target': 'beat'}");

    game_set(game, "maps.field.entities.h={'archetype': 'hut', 'at': [5.5, 45.5]}");
    game_set(game, "maps.field.shapes.beat.points.2=[40, 45.5]");
    game_start(game, NULL);
    g_assert_true(game_step_until(game, "w", "self.y > 43", 150));
    g_assert_true(game_step_until(game, "w", "self.x > 19", 100));
    g_assert_true(game_step_until(game, "w", "self.y < 6.5", 180));
    g_assert_cmpstr(game_activity(game, "w"), ==, "go");
}

static void test_a_patrol_that_gets_to_none_of_its_points_fails(void)
{
    g_autoptr(Game) game = describe("{'use': 'core.patrol', 'target': 'beat'}");

    game_set(game, "maps.field.shapes.beat.points=[[30, 5], [40, 5], [40, 9]]");
    game_start(game, NULL);
    game_step(game, 150);
    g_assert_cmpstr(game_activity(game, "w"), ==, "failed");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    ADD_TEST("moves", a_plain_move_to_a_place_that_is_cut_off_fails_on_the_spot);
    ADD_TEST("moves", a_move_can_go_as_near_as_it_can);
    ADD_TEST("moves", going_near_serves_as_a_fallback_and_comes_to_rest);
    ADD_TEST("moves", the_nearest_reachable_point_suits_the_body);
    ADD_TEST("moves", being_stuck_lasts_over_failed_moves_and_ends_with_them);
    ADD_TEST("moves", a_patrol_resumes_where_it_left_off);
    ADD_TEST("moves", a_patrol_passes_a_point_that_is_built_on_or_cut_off);
    ADD_TEST("moves", a_patrol_that_gets_to_none_of_its_points_fails);
    return g_test_run();
}
