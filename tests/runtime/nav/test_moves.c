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

/* The brain breaks off each move sooner than that would run out of patience. */
static void test_a_patrol_that_keeps_pausing_passes_a_point_that_is_taken(void)
{
    static const char *const squatters[] = {
        "archetypes.hut={'body': {'speed': 0, 'mass': 1000}}",
        "archetypes.hut.body.footprint=[1, 1]",
    };

    for (size_t i = 0; i < G_N_ELEMENTS(squatters); i++) {
        g_autoptr(Game) game = describe("{'use': 'core.patrol', 'target': 'beat'}");

        game_set(game, squatters[i]);
        game_set(game, "maps.field.entities.h={'archetype': 'hut', 'at': [5.5, 45.5]}");
        game_set(game, "brains.b.states.go.transitions=[{'to': 'done', 'when': 'state.time > 1'}]");
        game_set(game,
                 "brains.b.states.done.transitions=[{'to': 'go', 'when': 'state.time > 0.5'}]");
        game_start(game, NULL);
        g_assert_true(game_step_until(game, "w", "self.x > 14 and self.y > 44", 350));
    }
}

static Game *describe_hunt(const char *steps)
{
    g_autofree char *assignment = g_strdup_printf("brains.b.states.go={'act': [%s]}", steps);
    Game *game = describe("");

    game_set(game, assignment);
    game_set(game, "archetypes.prey={'stats': {'health': 30}}");
    game_set(game, "brains.b.sensors={'quarry': {'tags': ['prey'], 'radius': 60, 'keep': 2}}");
    game_set(game, "maps.field.entities.w.at=[18.5, 5.5]");
    return game;
}

#define HUNT(within)                                                                               \
    "{'use': 'core.move', 'target': 'quarry', 'within': " within "},"                              \
    " {'use': 'combat.melee', 'target': 'quarry'}"

static void test_a_walk_before_a_blow_goes_round_a_thin_wall(void)
{
    g_autoptr(Game) game = describe_hunt(HUNT("2"));

    game_paint(game, 17, 0, 1, 12, 1);
    game_set(game, "maps.field.entities.p={'archetype': 'prey', 'at': [16.55, 5.5]}");
    game_start(game, NULL);
    g_assert_true(game_step_until(game, "w", "quarry.health < 30", 100));
    g_assert_cmpfloat(game_ask(game, "w", "self.x"), <, 17);
}

#define CHASE(within) "{'use': 'core.move', 'target': 'quarry', 'within': " within "}"
#define SHOOT "{'use': 'combat.shoot', 'target': 'quarry'}"
#define STAB "{'use': 'combat.melee', 'target': 'quarry'}"

/* The prey is just behind a wall, which ends at y = 12. */
static Game *play_behind_wall(const char *brain, uint32_t tile)
{
    g_autofree char *assignment = g_strdup_printf(
        "brains.b={'sensors': {'quarry': {'tags': ['prey'], 'radius': 60}}, %s}", brain);
    Game *game = describe_hunt("");

    game_set(game, assignment);
    game_paint(game, 17, 0, 1, 12, tile);
    game_set(game, "maps.field.entities.p={'archetype': 'prey', 'at': [16.55, 5.5]}");
    game_start(game, NULL);
    return game;
}

#define STATES(states) "'kind': 'fsm', 'initial': 'a', 'states': {" states "}"
#define BY_TURNS(walk, blow)                                                                       \
    STATES("'a': {'enter': [" walk "], 'transitions': [{'to': 'b'}]},"                             \
           "'b': {'enter': [" blow "], 'transitions': [{'to': 'a'}]}")
#define BY_DISTANCE(range, blow)                                                                   \
    STATES("'a': {'act': [" CHASE(                                                                 \
        "1") "],"                                                                                  \
             "      'transitions': [{'to': 'b', 'when': 'quarry.distance < " range "'}]},"         \
             "'b': {'act': [" blow "],"                                                            \
             "      'transitions': [{'to': 'a', 'when': 'quarry.distance >= " range "'}]}")
#define FIGHTER(blow)                                                                              \
    "'kind': 'goap', 'facts': {'calm': 'not quarry'}, 'goals': {'g': {'state': {'calm': true}}},"  \
    "'actions': {'hit': {'effects': {'calm': true}, 'target': 'quarry', 'range': 6,"               \
    "                    'do': [{'use': '" blow "'}]}}"

static void test_a_shot_is_stopped_by_what_blocks_sight(void)
{
    g_autoptr(Game) wall = play_behind_wall(STATES("'a': {'act': [" SHOOT "]}"), 1);
    g_autoptr(Game) fence = play_behind_wall(STATES("'a': {'act': [" CHASE("6") "," SHOOT "]}"), 2);

    game_step(wall, 30);
    g_assert_true(game_ask(wall, "w", "quarry.health == 30 and self.y == 5.5"));
    game_set(wall, "brains.b.states.a.act.0.through_walls=true");
    g_assert_true(game_step_until(wall, "w", "quarry.health < 30", 3));
    g_assert_true(game_step_until(fence, "w", "quarry.health < 30 and self.y == 5.5", 3));
}

static void test_a_fighter_goes_round_a_wall_however_its_brain_is_arranged(void)
{
    static const char *const brains[] = {
        STATES("'a': {'act': [" CHASE("6") "," SHOOT "]}"),
        BY_TURNS(CHASE("2"), STAB),
        BY_TURNS(CHASE("6"), SHOOT),
        STATES("'a': {'act': [" CHASE("2") "]}") ", 'always': [" STAB "]",
        BY_DISTANCE("2", STAB),
        BY_DISTANCE("6", SHOOT),
        STATES("'a': {'act': [" CHASE(
            "1") "]}, 'b': {'act': [" STAB
                 "]}") ","
                       " 'any': [{'to': 'b', 'when': 'distance(quarry) < 2'},"
                       "         {'to': 'a', 'when': 'distance(quarry) >= 2'}]",
        STATES("'a': {'enter': [" CHASE("2") "], 'transitions': [{'to': 'b'}]},"
                                             "'b': {'act': [" SHOOT "]}"),
        STATES("'a': {'enter': [" CHASE("2") "], 'act': [" STAB "]}"),
        "'kind': 'tree', 'root': {'node': 'sequence', 'children': ["
        " {'node': 'do', 'do': [" CHASE("6") "]}, {'node': 'do', 'do': [" SHOOT "]}]}",
        FIGHTER("combat.shoot"),
    };

    for (size_t i = 0; i < G_N_ELEMENTS(brains); i++) {
        g_autoptr(Game) game = play_behind_wall(brains[i], 1);

        g_test_message("%s", brains[i]);
        g_assert_true(game_step_until(game, "w", "quarry.health < 30", 100));
        g_assert_cmpfloat(game_ask(game, "w", "self.x"), <, 17.1);
    }
}

static void test_a_state_that_is_entered_to_hold_a_place_does_not_go_round(void)
{
    g_autoptr(Game) game = play_behind_wall(
        STATES("'a': {'act': [" CHASE("1") "], 'transitions': [{'to': 'b', 'when': 'self.y < 6'}]},"
                                           "'b': {'act': [" STAB "]}"),
        1);

    game_step(game, 30);
    g_assert_true(game_ask(game, "w", "quarry.health == 30 and self.y < 6"));
}

static void test_a_state_passes_over_the_members_that_it_cannot_walk_to(void)
{
    g_autoptr(Game) game = describe_hunt(HUNT("1"));

    game_set(game, "maps.field.entities.p={'archetype': 'prey', 'at': [24, 5]}");
    game_set(game, "maps.field.entities.q={'archetype': 'prey', 'at': [24, 16]}");
    game_set(game, "maps.field.entities.r={'archetype': 'prey', 'at': [18, 25]}");
    game_set(game, "maps.field.entities.s={'archetype': 'prey', 'at': [18, 45]}");
    game_start(game, NULL);
    game_step(game, 5);
    g_assert_true(game_ask(game, "w", "quarry.y == 25 and quarry.count == 4"));
    g_assert_true(game_step_until(game, "w", "quarry.count == 2", 220));
    g_assert_true(game_ask(game, "w", "quarry.x == 24 and self.y > 43"));
}

/* They stand so near the wall of their pen that a walk to them sets out, and ends at that wall. */
static void test_a_state_passes_over_the_members_that_are_just_behind_a_wall(void)
{
    g_autoptr(Game) game = describe("");

    game_set(
        game,
        "archetypes.pole={'body': {'kind': 'static', 'radius': 0.2}, 'stats': {'health': 10}}");
    game_set(game, "maps.field.entities.a={'archetype': 'pole', 'at': [11.3, 5.4]}");
    game_set(game, "maps.field.entities.b={'archetype': 'pole', 'at': [12, 5.4]}");
    game_set(game, "maps.field.entities.c={'archetype': 'pole', 'at': [12.7, 6.3]}");
    game_set(game, "maps.field.entities.d={'archetype': 'pole', 'at': [5.5, 30.5]}");
    game_set(game,
             "brains.b={'kind': 'fsm', 'sensors': {'poles': {'tags': ['pole'], 'radius': 50}},"
             " 'states': {'go': {'act': [{'use': 'core.move', 'target': 'poles', 'within': 4},"
             " {'use': 'combat.shoot', 'target': 'poles'}]}}}");
    game_paint(game, 10, 4, 5, 5, 1);
    game_paint(game, 11, 5, 3, 3, 0);
    game_start(game, NULL);
    g_assert_true(game_step_until(game, NULL, "count(pole) == 3", 250));
    g_assert_cmpfloat(game_ask(game, "w", "self.y"), >, 25);
}

static void test_a_patrol_that_gets_to_none_of_its_points_fails(void)
{
    g_autoptr(Game) game = describe("{'use': 'core.patrol', 'target': 'beat'}");

    game_set(game, "maps.field.shapes.beat.points=[[30, 5], [40, 5], [40, 9]]");
    game_start(game, NULL);
    game_step(game, 150);
    g_assert_cmpstr(game_activity(game, "w"), ==, "failed");
}

static void test_a_vehicle_brakes_for_corners_and_comes_to_rest(void)
{
    static const char *const masses[] = {"0.2", "1", "5", "40"};

    for (size_t i = 0; i < G_N_ELEMENTS(masses); i++) {
        g_autoptr(Game) game = describe("{'use': 'core.move', 'target': 'point(14, 8)'}");
        g_autofree char *walker = g_strdup_printf(
            "archetypes.walker={'brain': 'b', 'steering': 'car', 'body': {'speed': 9, 'mass': %s}}",
            masses[i]);

        game_set(game, "steering.car={'mode': 'force'}");
        game_set(game, walker);
        game_paint(game, 9, 0, 2, 30, 1);
        game_start(game, NULL);
        for (int tick = 0; tick < 600; tick++) {
            game_step(game, 1);
            g_assert_true(game_ask(game, "w",
                                   "self.y < 32 and self.x < 15 and (self.x < 9 or self.y > 7.5)"));
        }
        g_assert_cmpstr(game_activity(game, "w"), ==, "done");
        g_assert_true(
            game_ask(game, "w", "distance(self, point(14, 8)) < 0.5 and speed_of(self) == 0"));
    }
}

static void test_a_vehicle_catches_one_that_flees(void)
{
    g_autoptr(Game) game = describe("{'use': 'core.move', 'target': 'hare', 'within': 1}");

    game_set(game, "steering.car={'mode': 'force'}");
    game_set(
        game,
        "archetypes.walker={'brain': 'b', 'steering': 'car', 'body': {'speed': 6, 'mass': 5}}");
    game_set(game, "brains.run={'kind': 'fsm', 'initial': 'a', 'states': {'a': {'act': [{'use': "
                   "'core.drive', 'y': 1}]}}}");
    game_set(game, "archetypes.hare={'brain': 'run'}");
    game_set(game, "maps.field.entities.h={'archetype': 'hare', 'name': 'hare', 'at': [7, 12]}");
    game_start(game, NULL);
    game_step(game, 100);
    g_assert_cmpstr(game_activity(game, "w"), ==, "done");
}

/* A hut at (6, 5) leaves an alley two tiles wide along the top of the map. */
static void test_a_body_that_is_built_on_is_put_where_it_fits(void)
{
    static const char *const places[] = {"[6, 2.4]", "[6, 1.5]"};

    for (size_t i = 0; i < G_N_ELEMENTS(places); i++) {
        g_autoptr(Game) game =
            describe("{'use': 'core.wait'}, {'use': 'core.move', 'target': 'point(9, 30)'}");
        g_autofree char *place = g_strconcat("maps.field.entities.w.at=", places[i], NULL);

        game_set(game, "archetypes.walker.body.radius=1.3");
        game_set(game, "archetypes.hut.body.footprint=[8, 6]");
        game_set(game, "maps.field.entities.h={'archetype': 'hut', 'at': [6, 5]}");
        game_set(game, place);
        game_start(game, NULL);
        game_step(game, 150);
        g_assert_cmpstr(game_activity(game, "w"), ==, "done");
    }
}

static void test_a_body_is_pushed_neither_over_a_cliff_nor_into_a_pocket(void)
{
    g_autoptr(Game) cliff = describe("");
    g_autoptr(Game) pocket = describe("");

    game_set(cliff, "archetypes.hut.body.footprint=[10, 12]");
    game_set(cliff, "maps.field.entities.h={'archetype': 'hut', 'at': [15, 20]}");
    game_set(cliff, "maps.field.entities.w.at=[19.5, 20]");
    game_start(cliff, NULL);
    game_step(cliff, 1);
    g_assert_true(game_ask(cliff, "w", "self.x < 20 and abs(self.y - 20) > 6"));

    game_set(pocket, "maps.field.entities.h={'archetype': 'hut', 'at': [1.5, 2.5]}");
    game_set(pocket, "maps.field.entities.w.at=[1.5, 1.2]");
    game_paint(pocket, 3, 0, 1, 2, 1);
    game_start(pocket, NULL);
    game_step(pocket, 1);
    g_assert_true(game_ask(pocket, "w", "self.x > 3 or self.y > 4"));
}

/* A niche opens in a block of rock. The gate in a long wall then closes and opens again, which
 * leaves the terrain as it was and numbers its regions anew. */
static void test_a_walking_distance_is_the_same_after_a_gate_has_closed_and_opened(void)
{
    g_autoptr(Game) game = game_describe(
        "{'archetypes': {'ant': {},"
        "  'plug': {'body': {'kind': 'static', 'footprint': [1, 1]},"
        "   'triggers': {'t': {'when': 'time >= 1', 'do': [{'use': 'core.destroy'}]}}},"
        "  'gate': {'body': {'kind': 'static', 'footprint': [1, 1], 'solid': false},"
        "   'triggers': {'t': {'when': 'time >= 2', 'do': [{'use': 'core.set_body', 'solid': 1},"
        "    {'use': 'core.wait', 'seconds': 1}, {'use': 'core.set_body', 'solid': 0}]}}}},"
        " 'maps': {'field': {'entities': {'ant': {'archetype': 'ant', 'at': [42.5, 5.5]},"
        "  'plug': {'archetype': 'plug', 'at': [31.5, 5.5]},"
        "  'gate': {'archetype': 'gate', 'at': [63.5, 50.5]}}}}}");
    const char *nearby = "core.walk_distance(point(44.5, 5.5))";

    game_paint(game, 0, 0, 31, 32, 1);
    game_paint(game, 31, 0, 1, 5, 1);
    game_paint(game, 31, 6, 1, 26, 1);
    game_paint(game, 40, 4, 1, 3, 1);
    game_paint(game, 0, 50, 63, 1, 1);
    game_start(game, NULL);
    g_assert_cmpfloat(game_ask(game, "ant", nearby), ==, 2);
    game_step(game, 15);
    g_assert_cmpfloat(game_ask(game, "ant", "core.walk_distance(point(38.5, 5.5), self)"), <, 8);
    game_step(game, 10);
    g_assert_cmpfloat(game_ask(game, "ant", nearby), ==, 2);
    game_step(game, 10);
    g_assert_cmpfloat_with_epsilon(
        game_ask(game, "ant", "core.walk_distance(point(5.5, 45.5), self)"),
        hypotf(27, 13) + hypotf(10, 27), 2);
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
    ADD_TEST("moves", a_patrol_that_keeps_pausing_passes_a_point_that_is_taken);
    ADD_TEST("moves", a_walk_before_a_blow_goes_round_a_thin_wall);
    ADD_TEST("moves", a_shot_is_stopped_by_what_blocks_sight);
    ADD_TEST("moves", a_fighter_goes_round_a_wall_however_its_brain_is_arranged);
    ADD_TEST("moves", a_state_that_is_entered_to_hold_a_place_does_not_go_round);
    ADD_TEST("moves", a_state_passes_over_the_members_that_it_cannot_walk_to);
    ADD_TEST("moves", a_patrol_that_gets_to_none_of_its_points_fails);
    ADD_TEST("moves", a_vehicle_brakes_for_corners_and_comes_to_rest);
    ADD_TEST("moves", a_vehicle_catches_one_that_flees);
    ADD_TEST("moves", a_body_that_is_built_on_is_put_where_it_fits);
    ADD_TEST("moves", a_body_is_pushed_neither_over_a_cliff_nor_into_a_pocket);
    ADD_TEST("moves", a_state_passes_over_the_members_that_are_just_behind_a_wall);
    ADD_TEST("moves", a_walking_distance_is_the_same_after_a_gate_has_closed_and_opened);
    return g_test_run();
}
