#include "support/game.h"

#include <math.h>
#include <muster/navigator.h>
#include <muster/vector.h>

static const char project[] =
    "{'project': {'resources': {'metal': {}}, 'input': {'fire': {}},"
    "  'teams': {'blue': {'stats': {'metal': 30}}, 'red': {'stats': {'kills': 2}}}},"
    " 'archetypes': {"
    "  'unit': {'tags': ['living'], 'stats': {'ammo': 8, 'health': 50}, 'vars': {'home': "
    "'self.place', 'friend': 'none'}},"
    "  'hut': {'body': {'kind': 'static', 'footprint': [4, 2], 'opaque': true}}},"
    " 'maps': {'field': {"
    "  'shapes': {'s': {'name': 'yard', 'at': [0, 0], 'size': [12, 12]}},"
    "  'entities': {"
    "   'me': {'archetype': 'unit', 'team': 'blue', 'at': [10, 10], 'vars': {'friend': 'you'}},"
    "   'you': {'archetype': 'unit', 'team': 'red', 'at': [13, 14], 'stats': {'health': 7}},"
    "   'hidden': {'archetype': 'unit', 'at': [30, 10]},"
    "   'hut': {'archetype': 'hut', 'at': [20, 10]}}}}}";

typedef struct Case {
    const char *formula;
    float value;
} Case;

static void check_values(const Case *cases, size_t count)
{
    g_autoptr(Game) game = game_play(project);

    for (size_t i = 0; i < count; i++) {
        g_test_message("%s", cases[i].formula);
        g_assert_cmpfloat(game_ask(game, "me", cases[i].formula), ==, cases[i].value);
    }
}

static void test_arithmetic_has_the_usual_precedence(void)
{
    static const Case cases[] = {
        {"1 + 2 * 3", 7},
        {"(1 + 2) * 3", 9},
        {"10 - 4 - 3", 3},
        {"8 / 4 / 2", 1},
        {"-2 * -3", 6},
        {"-(1 + 2)", -3},
        {"-7 % 3", 2},
        {".5 + 1e1", 10.5f},
        {"1 < 2 and 2 <= 2", 1},
        {"not 1 > 2", 1},
        {"0 and 1 or 5", 1},
        {"3 == 3 and 3 != 3", 0},
        {"true + true + false", 2},
        {"min(4, 2, 3) + max(1, 9)", 11},
        {"clamp(12, 0, 10)", 10},
        {"abs(-2) + sqrt(9)", 5},
        {"floor(-1.5)", -2},
        {"if(2 > 1, 10, 20)", 10},
        {"if(sqrt(-1), 1, 2)", 2},
        {"round(2.5)", 3},
    };

    check_values(cases, G_N_ELEMENTS(cases));
}

static void test_names_read_stats_vars_teams_and_places(void)
{
    static const Case cases[] = {
        {"ammo", 8},
        {"friend.health", 7},
        {"'you'.ammo", 8},
        {"team.metal", 30},
        {"teams.red.kills", 2},
        {"team.kills", 0},
        {"input.fire", 0},
        {"home.x + friend.y", 24},
        {"friend.distance", 5},
        {"distance(you, home)", 5},
        {"distance(hut)", 8},
        {"distance(none)", INFINITY},
        {"friend == you", 1},
        {"friend != self", 1},
        {"exists(friend.friend)", 0},
        {"(none or you).health", 7},
        {"if(ammo > 9, self, you).health", 7},
        {"inside(yard)", 1},
        {"inside(you, yard)", 0},
        {"count(living)", 3},
        {"count(unit, yard)", 1},
        {"visible(you)", 1},
        {"visible(hut)", 1},
        {"visible(hidden)", 0},
        {"distance(point(10, 4))", 6},
        {"ahead(3).x", 13},
        {"away(you, 5).y", 6},
    };

    check_values(cases, G_N_ELEMENTS(cases));
}

/* The entity faces +x, and `you` is 3 to the right of it and 4 down. */
static void test_angles_are_in_degrees_and_exact_at_the_compass_points(void)
{
    static const Case cases[] = {
        {"core.facing()", 0},
        {"core.angle(point(10, 20))", 90},
        {"core.angle(point(0, 10))", 180},
        {"core.angle(you, point(11, 12))", -135},
        {"core.angle(self)", 0},
        {"round(100 * core.bearing(you))", 5313},
        {"core.bearing(you, point(13, 2))", -90},
        {"core.angle_between(hut, point(5, 5))", 135},
        {"core.angle_between(you, point(13, 0), point(13, 20))", 180},
        {"core.dot(hut, point(10, 0))", 0},
        {"round(100 * core.dot(hut, you))", 60},
        {"core.point_at(90, 3) == point(10, 13)", 1},
        {"core.point_at(you, -540, 2).x", 11},
        {"core.towards(you, 10) == point(16, 18)", 1},
        {"core.towards(you, point(13, 0), 2) == point(13, 12)", 1},
        {"core.towards(self, 2) == point(10, 10)", 1},
        {"core.towards(none, 1) or core.towards(none, you, 1)", 0},
        {"core.sin(270) + core.cos(90)", -1},
        {"core.wall_distance(hidden)", 8},
        {"core.wall_distance(hidden, self)", 8},
        {"core.wall_distance(hut) + core.wall_distance(hut, self)", INFINITY},
        {"core.wall_distance(hut) == core.wall_distance(hut, self)", 1},
        {"core.bearing(none) < 400 or core.angle(none, you) < 400 or core.facing(yard) < 400", 0},
        {"core.dot(none, you) < 2 or core.point_at(none, 0, 1)", 0},
    };

    check_values(cases, G_N_ELEMENTS(cases));
}

static void test_trigonometry_agrees_with_the_c_library(void)
{
    for (int step = -3599; step <= 3600; step++) {
        double radians = step * G_PI / 3600;
        MusterVec2 way = muster_vec2((float)(7 * cos(radians)), (float)(7 * sin(radians)));
        MusterVec2 unit = muster_direction_of_degrees((float)step / 4);

        g_assert_cmpfloat_with_epsilon(muster_degrees_of(way), step / 20.0, 1e-4);
        g_assert_cmpfloat_with_epsilon(unit.x, cos(step * G_PI / 720), 1e-6);
        g_assert_cmpfloat_with_epsilon(unit.y, sin(step * G_PI / 720), 1e-6);
    }
}

/* A wall at x = 32 has a gap of one cell at y = 10, and one of four from y = 30. */
static Game *play_walled(void)
{
    Game *game = game_describe(
        "{'archetypes': {'ant': {'body': {'radius': 0.3}}, 'ox': {'body': {'radius': 0.9}},"
        "  'plug': {'body': {'kind': 'static', 'footprint': [1, 1]}, 'stats': {'age': 0},"
        "   'triggers': {'t': {'when': 'time >= 1', 'do': [{'use': 'core.destroy'}]}}},"
        "  'barn': {'body': {'kind': 'static', 'footprint': [4, 4]}}},"
        " 'maps': {'field': {'shapes': {'s': {'name': 'pen', 'at': [36, 0], 'size': [4, 12]}},"
        "  'entities': {'ant': {'archetype': 'ant', 'at': [22.5, 10.5]},"
        "   'ox': {'archetype': 'ox', 'at': [22, 12]}, 'plug': {'archetype': 'plug', 'at': [32.5, "
        "10.5]}, 'barn': {'archetype': 'barn', 'at': [50, 10]}}}}}");

    game_paint(game, 32, 0, 1, 10, 1);
    game_paint(game, 32, 11, 1, 19, 1);
    game_paint(game, 32, 34, 1, 30, 1);
    game_paint(game, 60, 60, 4, 1, 1);
    game_paint(game, 60, 60, 1, 4, 1);
    game_start(game, NULL);
    return game;
}

static void test_a_walking_distance_goes_where_the_body_fits(void)
{
    g_autoptr(Game) game = play_walled();
    const char *across = "core.walk_distance(point(42.5, 10.5))";
    float round = 2 * hypotf(9, 20) + 2;

    g_assert_cmpfloat_with_epsilon(game_ask(game, "ant", across), round, 0.03f * round);
    game_step(game, 12);
    g_assert_cmpfloat(game_ask(game, "ant", across), ==, 20);
    g_assert_cmpfloat_with_epsilon(game_ask(game, "ox", across), round, 0.03f * round);

    g_assert_cmpfloat(game_ask(game, "ant", "core.walk_distance(point(19.5, 6.5))"), ==, 5);
    g_assert_cmpfloat(game_ask(game, "ant", "core.walk_distance(pen)"), ==, 13.5);
    g_assert_cmpfloat(game_ask(game, "ant", "core.walk_distance(barn)"), ==, 25.5);
    g_assert_cmpfloat(game_ask(game, "ant", "core.walk_distance(barn, self)"), ==, 25.5);
    g_assert_cmpfloat(game_ask(game, "ant", "core.walk_distance(point(62, 62))"), ==, INFINITY);
    g_assert_cmpfloat(game_ask(game, "ant", "core.walk_distance(point(32.5, 5))"), ==, INFINITY);
    g_assert_cmpfloat(game_ask(game, "ant", "core.walk_distance(point(-3, 5))"), ==, INFINITY);
    g_assert_cmpfloat(game_ask(game, "ant", "core.walk_distance(none)"), ==, INFINITY);
}

/* The second way round starts a search of its own from the other end, and the first goes on with
 * one that has served other questions. The navigator's paths have only eight directions. */
static void test_a_walking_distance_depends_on_no_earlier_search(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(18);
    g_autoptr(Game) game = game_describe("{'archetypes': {'ant': {}}, 'maps': {'field': {"
                                         "'entities': {'ant': {'archetype': 'ant', 'at': [0.5, "
                                         "0.5]}}}}}");
    MusterGridCell cells[60];
    float kept[G_N_ELEMENTS(cells)];

    for (int i = 0; i < 120; i++)
        game_paint(game, g_rand_int_range(random, 2, 56), g_rand_int_range(random, 2, 56),
                   i % 2 ? 1 : 8, i % 2 ? 8 : 1, 1);
    game_start(game, NULL);

    g_autoptr(MusterContent) content = game_dup_content(game);
    g_autoptr(MusterNavigator) navigator = muster_navigator_new(content, "field", 0.3f, NULL);

    for (size_t i = 0; i < G_N_ELEMENTS(cells); i++) {
        cells[i] =
            (MusterGridCell){g_rand_int_range(random, 0, 64), g_rand_int_range(random, 0, 64)};

        g_autofree char *text =
            g_strdup_printf("core.walk_distance(point(%d.5, %d.5), self)", cells[i].x, cells[i].y);
        kept[i] = game_ask(game, "ant", text);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(cells); i++) {
        g_autofree char *text =
            g_strdup_printf("0 * core.walk_distance(point(63, 63), point(0, 1)) + "
                            "core.walk_distance(point(%d.5, %d.5))",
                            cells[i].x, cells[i].y);
        MusterRoute route = {.length = INFINITY};

        muster_navigator_find(navigator, (MusterGridCell){0, 0}, cells[i], &route);
        g_assert_cmpfloat(game_ask(game, "ant", text), ==, kept[i]);
        g_assert_cmpfloat(kept[i], <=, route.length + 0.01);
        g_assert_cmpfloat(kept[i], >=, route.length / 1.09);
    }
}

static void test_random_numbers_depend_on_tick_entity_and_call_site(void)
{
    g_autoptr(Game) game = game_play(project);
    float first = game_ask(game, "me", "random()");

    g_assert_cmpfloat(game_ask(game, "me", "random()"), ==, first);
    g_assert_cmpfloat(game_ask(game, "you", "random()"), !=, first);
    g_assert_cmpfloat(game_ask(game, "me", "random() - random()"), !=, 0);

    for (int tick = 0; tick < 50; tick++) {
        game_step(game, 1);
        g_assert_cmpfloat(game_ask(game, "me", "random()"), !=, first);
        g_assert_cmpfloat(game_ask(game, "me", "abs(random(5, 7) - 6)"), <=, 1);
        g_assert_cmpfloat(game_ask(game, "me", "inside(random_point(yard), yard)"), ==, 1);
        g_assert_cmpfloat(game_ask(game, "me", "distance(random_point(self, 2))"), <=, 2.001f);
    }
    g_assert_cmpfloat(game_ask(game, "me", "time"), ==, 5);
}

static void check_error(Game *game, const char *formula, const char *pattern)
{
    g_autoptr(GError) error = NULL;
    float value;

    g_assert_false(muster_match_evaluate(game->match, muster_match_find_entity(game->match, "me"),
                                         formula, &value, &error));
    g_test_message("%s", error->message);
    g_assert_true(g_pattern_match_simple(pattern, error->message));
}

static void test_an_error_gives_the_column_and_the_nearest_name(void)
{
    g_autoptr(Game) game = game_play(project);

    check_error(game, "1 + amo", "column 5: “amo”*Did you mean “ammo”?");
    check_error(game, "friend.helth", "column 8: *“health”?");
    check_error(game, "teams.rad.kills", "column 7: *“red”?");
    check_error(game, "sqr(4)", "column 1: *“sqrt”?");
    check_error(game, "has_tile(Wall)", "column 1: *“core.has_tile”?");
    check_error(game, "count(livin)", "column 7: *“living”?");
    check_error(game, "metal", "column 1: *team.metal*");
    check_error(game, "1 +", "column 4: *missing*");
    check_error(game, "(1", "column 3: “)” is missing*");
    check_error(game, "1 && 2", "column 3: *“and”*");
    check_error(game, "ammo = 2", "column 6: *“==”*");
    check_error(game, "1,5", "column 2: *2.5*");
    check_error(game, "1 < 2 < 3", "column 7: *chain*");
    check_error(game, "friend + 1", "column 1: *distance(friend)*");
    check_error(game, "exists(ammo)", "column 8: *is a number*");
    check_error(game, "clamp(1, 2)", "column 1: *clamp(x, low, high)*");
    check_error(game, "point(1)", "column 1: *2 arguments*");
    check_error(game, "core.dot(you)", "column 1: *2 or 3 arguments*");
    check_error(game, "state.time", "column 1: *state machine*");
}

static char *repeat(const char *before, int times, const char *middle, const char *after)
{
    GString *text = g_string_new(middle);

    for (int i = 0; i < times; i++)
        g_string_append(g_string_prepend(text, before), after);
    return g_string_free(text, false);
}

static void test_formulas_work_up_to_their_limits_and_are_refused_beyond(void)
{
    g_autoptr(Game) game = game_play(project);
    g_autofree char *deepest = repeat("(", 64, "1", ")");
    g_autofree char *too_deep = repeat("(", 65, "1", ")");
    g_autofree char *longest = repeat("1+", 2047, "1", "");
    g_autofree char *too_long = repeat("1+", 2048, "1", "");

    g_assert_cmpfloat(game_ask(game, "me", deepest), ==, 1);
    g_assert_cmpfloat(game_ask(game, "me", longest), ==, 2048);
    check_error(game, too_deep, "*64 levels*");
    check_error(game, too_long, "*4096 bytes*");
}

static void test_a_target_alone_is_a_condition_but_no_amount(void)
{
    g_autoptr(Game) game = game_describe(project);

    game_set(game, "archetypes.unit.triggers={'greet': {'when': 'friend', 'do': "
                   "[{'use': 'core.add_stat', 'stat': 'ammo'}]}}");
    game_start(game, NULL);
    game_step(game, 1);
    g_assert_cmpfloat(game_ask(game, "me", "ammo"), ==, 9);
    g_assert_cmpfloat(game_ask(game, "you", "ammo"), ==, 8);

    g_autoptr(Game) wrong = game_describe(project);
    game_set(wrong, "archetypes.unit.body.speed=friend");

    g_autoptr(MusterDiagnostics) problems = game_diagnose(wrong);
    g_assert_cmpuint(muster_diagnostics_get_count(problems), ==, 1);
    g_assert_cmpstr(muster_diagnostics_get(problems, 0)->id, ==, "formula-type");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    ADD_TEST("formula", arithmetic_has_the_usual_precedence);
    ADD_TEST("formula", names_read_stats_vars_teams_and_places);
    ADD_TEST("formula", angles_are_in_degrees_and_exact_at_the_compass_points);
    ADD_TEST("formula", trigonometry_agrees_with_the_c_library);
    ADD_TEST("formula", a_walking_distance_goes_where_the_body_fits);
    ADD_TEST("formula", a_walking_distance_depends_on_no_earlier_search);
    ADD_TEST("formula", random_numbers_depend_on_tick_entity_and_call_site);
    ADD_TEST("formula", an_error_gives_the_column_and_the_nearest_name);
    ADD_TEST("formula", formulas_work_up_to_their_limits_and_are_refused_beyond);
    ADD_TEST("formula", a_target_alone_is_a_condition_but_no_amount);
    return g_test_run();
}
