/* Plans that travel, wait their turn, and go round walls. */
#include "runtime/brains/goap/play.h"

#include <muster/tools/stalls.h>

#define MIND "brains.mind."
#define ERRAND(name, target)                                                                       \
    "'" name "': {'target': '" target "', 'range': 1, 'changes': {'" name "': 1}}"

/* Three errands, whose names go east, west and east again. */
static Game *describe(void)
{
    Game *game = game_describe(
        "{'archetypes': {'post': {'body': {'kind': 'static'}}, 'well': {'body': {'kind': "
        "'static'}},"
        "   'runner': {'brain': 'mind', 'stats': {'a': 0, 'b': 0, 'c': 0, 'speed': 8}}},"
        " 'brains': {'mind': {'kind': 'goap', 'sensors': {'wells': {'tags': ['well'], 'radius': "
        "60}},"
        "   'goals': {'all': {'stats': {'a': '>= 1', 'b': '>= 1', 'c': '>= 1'}}},"
        "   'actions': {" ERRAND("a", "east") ", " ERRAND("b", "west") ", " ERRAND("c",
                                                                                   "end") "}}}}");

    place(game, "me", "runner", "blue", 20.5, 10.5, "");
    place(game, "west", "post", "blue", 10.5, 10.5, "");
    place(game, "east", "post", "blue", 40.5, 10.5, "");
    place(game, "end", "post", "blue", 50.5, 10.5, "");
    return game;
}

/* The errands in the order in which they get done. */
static void assert_order(Game *game, const char *expected)
{
    char order[4] = "";

    for (int tick = 0; tick < 300 && strlen(order) < strlen(expected); tick++) {
        game_step(game, 1);
        for (char name[] = "a"; *name <= 'c'; ++*name) {
            if (!strchr(order, *name) && game_ask(game, "me", name) > 0)
                g_strlcat(order, name, sizeof order);
        }
    }
    g_assert_cmpstr(order, ==, expected);
}

static void test_a_plan_zigzags_unless_travel_is_costed(void)
{
    g_autoptr(Game) plain = describe();
    g_autoptr(Game) costed = describe();

    game_start(plain, NULL);
    assert_order(plain, "abc");

    game_set(costed, MIND "travel_cost=0.5");
    start_inspected(costed);

    g_autoptr(MusterExplanation) explanation = explain_me(costed);

    g_assert_true(reasons_mention(explanation->prospect, "15.0 of that is for walking 30.0 tiles"));
    assert_order(costed, "bac");
}

static void test_a_plan_takes_the_member_that_lies_on_its_way(void)
{
    g_autoptr(Game) game = describe();

    game_set(game, MIND "travel_cost=1");
    game_set(game, MIND "actions.b.target='wells'");
    game_set(game, MIND "actions.b.repick_every=0.2");
    place(game, "behind", "well", "blue", 15.5, 10.5, "");
    place(game, "ahead", "well", "blue", 32.5, 12.5, "");
    game_start(game, NULL);
    assert_order(game, "b");
    g_assert_cmpfloat(game_ask(game, "me", "distance(ahead)"), <, 2);
}

/* Another has the post in the east for the first twenty seconds. */
static Game *describe_queue(void)
{
    Game *game = describe();

    game_set(game, MIND "actions.a.queue=true");
    game_set(game, MIND "actions.a.timeout=8");
    game_set(game,
             "brains.hog={'kind': 'goap', 'goals': {'sit': {'state': {'sat': true}}},"
             " 'actions': {'sit': {'effects': {'sat': true}, 'target': 'east', 'reserve': true,"
             " 'cooldown': 99, 'do': [{'use': 'core.wait', 'seconds': 20}]}}}");
    game_set(game, "archetypes.hog={'brain': 'hog'}");
    place(game, "hog", "hog", "blue", 40.5, 12.5, "");
    return game;
}

static void test_it_takes_other_steps_while_it_queues(void)
{
    g_autoptr(Game) game = describe_queue();

    start_inspected(game);
    game_step(game, 2);
    g_assert_true(is_told(game, "it keeps its place in the queue for east"));
    assert_order(game, "bc");
    game_step(game, 90);
    g_assert_true(is_told(game, "it waits its turn at east"));
    g_assert_true(game_ask(game, "me", "distance(east) < 4 and not a"));
    g_assert_true(game_step_until(game, "me", "a", 60));
    g_assert_cmpuint(game_count(game, "actions.a"), ==, 1);

    g_autoptr(GPtrArray) stalls = muster_match_dup_stalls(game->match);
    g_assert_cmpuint(stalls->len, ==, 0);
}

static void test_but_none_that_needs_the_step_or_would_spoil_it(void)
{
    g_autoptr(Game) game = describe_queue();

    game_set(game, MIND "actions.b.stats={'a': '>= 1'}");
    game_set(game, MIND "actions.a.stats={'c': 0}");
    game_start(game, NULL);
    assert_order(game, "a");
}

static void test_it_leaves_the_queue_for_a_target_that_comes_free(void)
{
    g_autoptr(Game) game = describe_queue();

    place(game, "east", "well", "blue", 40.5, 10.5, "");
    game_set(game, MIND "actions.a.target='wells'");
    game_set(game, "project.triggers.dig={'when': 'time > 12', 'do': [{'use': 'core.spawn', "
                   "'archetype': 'well', 'target': 'spare'}]}");
    game_set(game,
             "maps.field.shapes.spare={'name': 'spare', 'kind': 'point', 'at': [45.5, 15.5]}");
    game_start(game, NULL);
    assert_order(game, "bc");
    g_assert_true(game_step_until(game, "me", "a and distance(spare) < 2 and time < 15", 100));
}

static void test_a_more_urgent_goal_takes_it_out_of_the_queue(void)
{
    g_autoptr(Game) game = describe_queue();

    game_set(game, MIND "goals.nap={'state': {'slept': true}, 'priority': '9 * (time > 12)'}");
    game_set(game, MIND "actions.nap={'effects': {'slept': true}, 'until': 'false'}");
    start_inspected(game);
    game_step(game, 115);
    g_assert_true(is_told(game, "Queue for east"));
    game_step(game, 15);
    g_assert_false(is_told(game, "Queue for east"));
}

/* A wall runs between the two, who start within reach of each other. */
static void goes_round(const void *actions)
{
    g_autoptr(Game) game = game_describe(
        "{'archetypes': {'dummy': {'stats': {'health': 10}}, 'brawler': {'brain': 'mind'}},"
        " 'brains': {'mind': {'kind': 'goap', 'sensors': {'foe': {'relation': 'enemy', 'radius': "
        "30}},"
        "   'facts': {'near': 'foe.distance < 2.1'}, 'goals': {'win': {'state': {'won': "
        "true}}}}}}");

    game_set(game, actions);
    game_paint(game, 20, 14, 1, 12, 1);
    place(game, "me", "brawler", "blue", 17.5, 20.5, "");
    place(game, "him", "dummy", "red", 21.45, 20.5, "");
    game_start(game, NULL);
    g_assert_true(game_step_until(game, NULL, "count(dummy) == 0", 120));
}

#define PAIR(walk, strike)                                                                         \
    MIND "actions={'walk': {'effects': {'near': true}, " walk "},"                                 \
         " 'strike': {'pre': {'near': true}, 'effects': {'won': true}, " strike "}}"

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    ADD_TEST("errands", a_plan_zigzags_unless_travel_is_costed);
    ADD_TEST("errands", a_plan_takes_the_member_that_lies_on_its_way);
    ADD_TEST("errands", it_takes_other_steps_while_it_queues);
    ADD_TEST("errands", but_none_that_needs_the_step_or_would_spoil_it);
    ADD_TEST("errands", it_leaves_the_queue_for_a_target_that_comes_free);
    ADD_TEST("errands", a_more_urgent_goal_takes_it_out_of_the_queue);
    g_test_add_data_func(
        "/errands/a-blow-goes-round-after-a-walk-by-range",
        PAIR("'target': 'foe', 'range': 2.05", "'target': 'foe', 'do': [{'use': 'combat.melee'}]"),
        goes_round);
    g_test_add_data_func("/errands/a-blow-goes-round-after-a-walk-by-a-step",
                         PAIR("'do': [{'use': 'core.move', 'target': 'foe', 'within': 2}]",
                              "'do': [{'use': 'combat.melee', 'target': 'foe'}]"),
                         goes_round);
    g_test_add_data_func("/errands/so-does-a-shot",
                         PAIR("'target': 'foe', 'do': [{'use': 'core.move', 'within': 2}]",
                              "'target': 'foe', 'do': [{'use': 'combat.shoot'}]"),
                         goes_round);
    return g_test_run();
}
