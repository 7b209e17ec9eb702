#include "support/game.h"

#include <math.h>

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
    ADD_TEST("formula", random_numbers_depend_on_tick_entity_and_call_site);
    ADD_TEST("formula", an_error_gives_the_column_and_the_nearest_name);
    ADD_TEST("formula", formulas_work_up_to_their_limits_and_are_refused_beyond);
    ADD_TEST("formula", a_target_alone_is_a_condition_but_no_amount);
    return g_test_run();
}
