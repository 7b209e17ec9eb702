#include "runtime/brains/goap/play.h"

/* Hunger and thirst each grow by 1 a second, and a bite or a sip takes 2 off in a fifth of one. */
static const char project[] =
    "{'archetypes': {"
    "  'ox': {'brain': 'live', 'stats': {'speed': 5, 'hunger': 50, 'thirst': 50, 'fear': 0},"
    "   'triggers': {'live': {'on': 'timer', 'do': [{'use': 'core.add_stat', 'stat': 'hunger'},"
    "    {'use': 'core.add_stat', 'stat': 'thirst'}]}}},"
    "  'knight': {'brain': 'fight', 'stats': {'speed': 5}},"
    "  'dummy': {'stats': {'health': 1000}, 'body': {'solid': false}}},"
    " 'brains': {"
    "  'live': {'kind': 'goap', 'facts': {'hungry': 'hunger > 45', 'thirsty': 'thirst > 45',"
    "   'afraid': 'fear'},"
    "   'goals': {'eat': {'state': {'hungry': false}, 'priority': 'hunger'},"
    "    'drink': {'state': {'thirsty': false}, 'priority': 'thirst'},"
    "    'live': {'state': {'afraid': false}, 'priority': 'fear'}},"
    "   'actions': {"
    "    'graze': {'effects': {'hungry': false}, 'target': 'point(10, 10)', 'range': 1, 'do': ["
    "     {'use': 'core.add_stat', 'stat': 'hunger', 'value': -2},"
    "     {'use': 'core.wait', 'seconds': 0.2}]},"
    "    'sip': {'effects': {'thirsty': false}, 'target': 'point(30, 10)', 'range': 1, 'do': ["
    "     {'use': 'core.add_stat', 'stat': 'thirst', 'value': -2},"
    "     {'use': 'core.wait', 'seconds': 0.2}]},"
    "    'cower': {'effects': {'afraid': false}, 'do': [{'use': 'core.wait', 'seconds': 9}]}}},"
    "  'fight': {'kind': 'goap', 'sensors': {'foes': {'relation': 'enemy', 'radius': 60}},"
    "   'goals': {'fight': {'state': {'won': true}}},"
    "   'actions': {'hit': {'effects': {'won': true}, 'target': 'foes', 'range': 2,"
    "    'until': 'not target', 'do': [{'use': 'combat.melee', 'damage': 1, 'interval': 0.5}]}}}}}";

#define GOALS "brains.live.goals."
#define HIT "brains.fight.actions.hit."

static Game *describe_ox(const char *commitment)
{
    Game *game = game_describe(project);
    g_autofree char *eat = g_strconcat(GOALS "eat.commitment=", commitment, NULL);
    g_autofree char *drink = g_strconcat(GOALS "drink.commitment=", commitment, NULL);

    game_set(game, eat);
    game_set(game, drink);
    place(game, "me", "ox", "blue", 20, 10, "");
    return game;
}

static void set_my_stat(Game *game, const char *stat, float value)
{
    MusterEntity me = muster_match_find_entity(game->match, "me");
    MusterCommand command = {sizeof command,  .name = MUSTER_COMMAND_SET,
                             .subject = stat, .value = value,
                             .entities = &me, .entity_count = 1};

    muster_match_send(game->match, &command);
}

static void test_two_near_equal_needs_starve_each_other_without_commitment_and_not_with_it(void)
{
    g_autoptr(Game) fickle = describe_ox("0");
    g_autoptr(Game) steady = describe_ox("0.25");

    game_start(fickle, NULL);
    game_start(steady, NULL);
    game_step(fickle, 600);
    game_step(steady, 600);
    g_assert_cmpfloat(game_ask(fickle, "me", "min(hunger, thirst)"), >, 70);
    g_assert_cmpfloat(game_ask(steady, "me", "max(hunger, thirst)"), <, 60);
}

static void test_commitment_yields_to_a_goal_that_is_urgent_enough_and_says_so(void)
{
    g_autoptr(Game) game = describe_ox("0.5");

    start_inspected(game);
    game_step(game, 1);
    set_my_stat(game, "fear", 75);
    game_step(game, 3);
    g_assert_cmpstr(game_activity(game, "me"), ==, "sip");
    g_assert_true(is_told(game, "committed to drink: another goal needs a priority above 75"));

    g_autoptr(MusterExplanation) explanation = explain_me(game);
    g_assert_cmpint(reasons_find(explanation->prospect, "drink")->status, ==, MUSTER_STATUS_CHOSEN);
    g_assert_cmpstr(reasons_find(explanation->prospect, "live")->reason, ==,
                    "the agent is committed to drink, which counts as 75 instead of 50");

    set_my_stat(game, "fear", 76);
    game_step(game, 3);
    g_assert_cmpstr(game_activity(game, "me"), ==, "cower");
    g_assert_true(is_told(game, "sip gave way to a more urgent goal"));
}

static void test_commitment_to_a_goal_that_is_never_met_ends_with_its_plan(void)
{
    g_autoptr(Game) game = describe_ox("0");

    game_set(game, GOALS "live={'state': {'calm': true}, 'priority': 51, 'commitment': 9}");
    game_set(game, "brains.live.actions.cower.effects={'calm': true}");
    game_start(game, NULL);
    game_step(game, 85);
    g_assert_cmpstr(game_activity(game, "me"), ==, "cower");
    game_step(game, 10);
    g_assert_cmpstr(game_activity(game, "me"), ==, "sip");
}

static void test_a_goal_that_stops_when_met_ends_a_walk_or_a_step(void)
{
    static const char *const cases[][2] = {{"thirst", "sip stopped"}, {"fear", "cower stopped"}};

    for (size_t i = 0; i < 2 * G_N_ELEMENTS(cases); i++) {
        g_autoptr(Game) game = describe_ox("0");
        bool stops = i % 2;

        game_set(game, GOALS "eat.priority=1");
        game_set(game, stops ? GOALS "drink.stop_when_met=true" : GOALS "drink.commitment=0");
        game_set(game, stops ? GOALS "live.stop_when_met=true" : GOALS "live.commitment=0");
        place(game, "me", "ox", "blue", 20, 10, i / 2 ? "'fear': 99, 'thirst': 0" : "");
        start_inspected(game);
        game_step(game, 5);
        g_assert_cmpint(is_told(game, "It stops as soon as"), ==, stops);
        set_my_stat(game, cases[i / 2][0], 0);
        game_step(game, 1);
        g_assert_cmpint(g_str_equal(game_activity(game, "me"), "graze"), ==, stops);
        g_assert_cmpint(is_told(game, cases[i / 2][1]), ==, stops);
    }
}

static Game *describe_knight(const char *assignment)
{
    Game *game = game_describe(project);

    game_set(game, assignment);
    place(game, "me", "knight", "blue", 5, 5, "");
    place(game, "tough", "dummy", "red", 6, 5, "");
    place(game, "hardy", "dummy", "red", 5, 6.5, "");
    place(game, "frail", "dummy", "red", 10, 5, "'health': 2");
    return game;
}

static void test_a_timeout_moves_it_on_from_each_target_that_it_cannot_finish(void)
{
    g_autoptr(Game) game = describe_knight(HIT "timeout=3");

    start_inspected(game);
    game_step(game, 10);
    g_assert_true(is_told(game, "It times out in 2.0 s"));
    g_assert_true(game_step_until(game, NULL, "not frail", 75));
    g_assert_cmpfloat(game_ask(game, NULL, "tough.health == 994 and hardy.health == 994"), ==, 1);
    g_assert_true(is_told(game, "hit timed out"));
}

static void test_a_timeout_counts_the_walk_and_one_of_zero_is_none(void)
{
    g_autoptr(Game) hasty = describe_knight(HIT "timeout=2");
    g_autoptr(Game) patient = describe_knight(HIT "timeout=0");

    place(hasty, "me", "knight", "blue", 5, 30, "");
    place(patient, "me", "knight", "blue", 5, 30, "");
    start_inspected(hasty);
    game_start(patient, NULL);
    game_step(hasty, 21);
    game_step(patient, 100);
    g_assert_true(is_told(hasty, "hit timed out"));
    g_assert_cmpuint(game_count(patient, "actions.hit"), ==, 1);
}

static void test_picking_again_changes_to_a_better_target_and_only_then(void)
{
    g_autoptr(Game) game = describe_knight(HIT "repick_every=1");

    game_set(game, HIT "pick=if(time < 3, target.distance, target.health)");
    game_set(game, HIT "reserve=true");
    start_inspected(game);
    game_step(game, 30);
    g_assert_true(is_told(game, "picks its target again every 1 s"));
    g_assert_cmpuint(game_count(game, "actions.hit"), ==, 1);
    g_assert_true(game_step_until(game, NULL, "not frail", 20));
    g_assert_cmpfloat(game_ask(game, "me", "foes.count"), ==, 2);
}

static void test_a_random_target_is_not_picked_again(void)
{
    g_autoptr(Game) game = describe_knight(HIT "repick_every=0.2");

    game_set(game, HIT "target=random_point(point(50, 50), 3)");
    game_start(game, NULL);
    game_step(game, 30);
    g_assert_cmpuint(game_count(game, "actions.hit"), ==, 1);
}

static void test_until_wins_over_a_precondition_that_ends_with_it(void)
{
    g_autoptr(Game) game = game_play(
        "{'archetypes': {'sapper': {'brain': 'b', 'stats': {'fuse': 1, 'entered': 0}}},"
        " 'brains': {'b': {'kind': 'goap', 'facts': {'lit': 'fuse'},"
        "  'goals': {'in': {'state': {'inside': true}}}, 'actions': {"
        "  'duck': {'pre': {'lit': true}, 'effects': {'open': true}, 'until': 'not fuse',"
        "   'do': [{'use': 'core.wait', 'seconds': 9}]},"
        "  'enter': {'pre': {'open': true}, 'effects': {'inside': true},"
        "   'do': [{'use': 'core.add_stat', 'stat': 'entered'}]}}}},"
        " 'maps': {'field': {'entities': {'me': {'archetype': 'sapper', 'at': [5, 5]}}}}}");

    game_step(game, 5);
    g_assert_cmpstr(game_activity(game, "me"), ==, "duck");
    set_my_stat(game, "fuse", 0);
    g_assert_true(game_step_until(game, "me", "entered", 5));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    ADD_TEST("interruption",
             two_near_equal_needs_starve_each_other_without_commitment_and_not_with_it);
    ADD_TEST("interruption", commitment_yields_to_a_goal_that_is_urgent_enough_and_says_so);
    ADD_TEST("interruption", commitment_to_a_goal_that_is_never_met_ends_with_its_plan);
    ADD_TEST("interruption", a_goal_that_stops_when_met_ends_a_walk_or_a_step);
    ADD_TEST("interruption", a_timeout_moves_it_on_from_each_target_that_it_cannot_finish);
    ADD_TEST("interruption", a_timeout_counts_the_walk_and_one_of_zero_is_none);
    ADD_TEST("interruption", picking_again_changes_to_a_better_target_and_only_then);
    ADD_TEST("interruption", a_random_target_is_not_picked_again);
    ADD_TEST("interruption", until_wins_over_a_precondition_that_ends_with_it);
    return g_test_run();
}
