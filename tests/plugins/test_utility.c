#include "support/game.h"

#include <muster/tools/explain.h>

#define COUNT(stat) "{'use': 'core.add_stat', 'stat': '" stat "'}"
#define WAIT(seconds) "{'use': 'core.wait', 'seconds': " #seconds "}"

/* Two options, `a` and `b`, are scored by the stats of their names and count their passes. */
static Game *describe(void)
{
    Game *game = game_describe(
        "{'archetypes': {'cat': {'brain': 'cat', 'body': {'solid': false},"
        "                        'stats': {'a': 0, 'b': 0, 'as': 0, 'bs': 0, 'idles': 0}},"
        "                'fish': {'body': {'solid': false}, 'stats': {'size': 1}}},"
        " 'brains': {'cat': {'kind': 'utility', 'sensors': {'food': {'tags': ['fish'], 'radius': "
        "30}}}},"
        " 'maps': {'field': {'entities': {'me': {'archetype': 'cat', 'at': [10, 10]}}}}}");

    game_set(game, "brains.cat.options.a={'score': 'a', 'do': [" WAIT(1) ", " COUNT("as") "]}");
    game_set(game, "brains.cat.options.b={'score': 'b', 'do': [" WAIT(1) ", " COUNT("bs") "]}");
    game_set(game, "brains.cat.idle=[" COUNT("idles") "]");
    return game;
}

G_GNUC_PRINTF(2, 3)
static void set(Game *game, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    g_autofree char *assignment = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    game_set(game, assignment);
}

static const char *choose(Game *game, const char *a, const char *b)
{
    set(game, "archetypes.cat.stats.a=%s", a);
    set(game, "archetypes.cat.stats.b=%s", b);
    game_step(game, 1);
    return game_activity(game, "me");
}

static void add_fish(Game *game, const char *name, int x, int y, int size)
{
    set(game,
        "maps.field.entities.%s={'archetype': 'fish', 'name': '%s', 'at': [%d.5, %d.5], 'stats': "
        "{'size': %d}}",
        name, name, x, y, size);
}

/* The option `a` eats fish, and is scored by their size. */
static Game *describe_fishing(void)
{
    Game *game = describe();

    game_set(game, "brains.cat.options.a={'score': 'target.size', 'target': 'food', 'do': ["
                   " {'use': 'core.move'}, {'use': 'core.destroy', 'target': 'target'}, " WAIT(
                       1) ", " COUNT("as") "]}");
    return game;
}

static void test_the_highest_positive_score_runs_and_with_none_it_idles(void)
{
    g_autoptr(Game) game = describe();

    game_start(game, NULL);
    g_assert_cmpstr(choose(game, "0", "-1"), ==, "");
    g_assert_cmpfloat(game_ask(game, "me", "idles"), ==, 1);
    g_assert_cmpstr(choose(game, "0.5", "0.5"), ==, "a");
    g_assert_cmpstr(choose(game, "0.5", "0.51"), ==, "b");
    g_assert_cmpstr(choose(game, "0.7", "0.7"), ==, "b");
    game_step(game, 100);
    g_assert_cmpfloat(game_ask(game, "me", "bs == 10 and as == 0 and idles == 1"), ==, 1);
    g_assert_cmpuint(game_count(game, "actions.b"), ==, 1);
    g_assert_cmpstr(choose(game, "0", "0"), ==, "");
}

static void test_a_score_that_is_no_number_never_wins(void)
{
    g_autoptr(Game) game = describe();

    game_set(game, "brains.cat.options.a.score=sqrt(a)");
    game_start(game, NULL);
    g_assert_cmpstr(choose(game, "-1", "0.1"), ==, "b");
}

static void test_inertia_keeps_an_option_against_a_near_rival(void)
{
    g_autoptr(Game) game = describe();

    game_set(game, "brains.cat.options.a.inertia=0.5");
    game_start(game, NULL);
    g_assert_cmpstr(choose(game, "1", "0"), ==, "a");
    g_assert_cmpstr(choose(game, "1", "1.4"), ==, "a");
    g_assert_cmpstr(choose(game, "1", "1.6"), ==, "b");
    g_assert_cmpstr(choose(game, "1", "1.4"), ==, "b");
}

static void test_an_option_can_run_through(void)
{
    g_autoptr(Game) game = describe();

    game_set(game, "brains.cat.options.a.runs_through=true");
    game_start(game, NULL);
    g_assert_cmpstr(choose(game, "1", "0"), ==, "a");
    g_assert_cmpstr(choose(game, "0", "9"), ==, "a");
    game_step(game, 10);
    g_assert_cmpstr(game_activity(game, "me"), ==, "b");
    g_assert_cmpfloat(game_ask(game, "me", "as"), ==, 1);
}

static void test_considerations_multiply_the_score_by_their_curves(void)
{
    /* The rival's score lies just below and just above 2 x the curve x 0.5. */
    const struct {
        const char *input, *below, *above;
    } samples[] = {{"-50", "0.19", "0.21"},
                   {"20", "0.59", "0.61"},
                   {"25", "0.79", "0.81"},
                   {"30", "0.39", "0.41"},
                   {"999", "0.09", "0.11"}};
    g_autoptr(Game) game = describe();

    game_set(game, "brains.cat.options.a={'score': 2, 'considerations': {'half': {'input': 0.5},"
                   " 'own': {'input': 'a', 'from': 10, 'to': 50,"
                   "         'curve': [[1, 0.1], [0, 0.2], [0.5, 1], [0.5, 0.4]]}}}");
    game_start(game, NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(samples); i++) {
        g_assert_cmpstr(choose(game, samples[i].input, samples[i].below), ==, "a");
        g_assert_cmpstr(choose(game, samples[i].input, samples[i].above), ==, "b");
    }
}

static void test_cooldowns_add_up_exactly_and_others_run_meanwhile(void)
{
    g_autoptr(Game) game = describe();

    game_set(game, "brains.cat.options.a={'cooldown': 0.25, 'do': [" COUNT("as") "]}");
    game_start(game, NULL);
    game_step(game, 1000);
    g_assert_cmpfloat(game_ask(game, "me", "as"), ==, 400);
    g_assert_cmpfloat(game_ask(game, "me", "idles"), ==, 600);
}

static void test_every_candidate_is_scored_and_steps_outlast_their_target(void)
{
    g_autoptr(Game) game = describe_fishing();

    for (int i = 0; i < 40; i++) {
        g_autofree char *name = g_strdup_printf("sprat%d", i);
        add_fish(game, name, 8 + i % 5, 6 + i / 5, 1);
    }
    add_fish(game, "pike", 30, 10, 5);
    game_start(game, NULL);
    g_assert_true(game_step_until(game, "me", "as == 1", 200));
    g_assert_cmpfloat(game_ask(game, "me", "count(fish) == 40 and self.x > 28"), ==, 1);
    g_assert_true(game_step_until(game, "me", "as == 41", 2000));
}

static void test_its_targets_are_explained_before_it_has_looked_and_once_they_are_gone(void)
{
    g_autoptr(Game) game = describe();

    game_set(game, "brains.cat.options.a={'target': 'food', 'do': [{'use': 'core.move'}, {'use': "
                   "'core.destroy', 'target': 'target'}]}");
    add_fish(game, "sprat", 13, 10, 1);
    add_fish(game, "cod", 18, 10, 1);
    game_start(game, NULL);

    MusterEntity me = muster_match_find_entity(game->match, "me");

    muster_match_inspect(game->match, me);

    g_autoptr(MusterExplanation) first = muster_match_explain(game->match, me);
    g_assert_cmpstr(muster_node_find(first->now, "brains.cat.options.a", 0)->text, ==, "sprat");

    game_step(game, 20);

    g_autoptr(MusterRecord) record = muster_match_dup_record(game->match);
    g_assert_cmpstr(record->spans[0].why_it_ended, ==, "its target was gone");
}

static void test_an_option_whose_steps_keep_failing_says_so(void)
{
    g_autoptr(Game) game = describe();

    game_set(game, "brains.cat.options.a={'do': [{'use': 'core.move', 'target': 'food'}]}");
    game_start(game, NULL);

    MusterEntity me = muster_match_find_entity(game->match, "me");

    muster_match_inspect(game->match, me);
    game_step(game, 5);

    g_autoptr(MusterExplanation) explanation = muster_match_explain(game->match, me);
    g_assert_true(
        g_str_has_prefix(muster_node_find(explanation->now, "brains.cat.options.a", 0)->reason,
                         "A step has failed."));
}

static void test_the_record_shows_how_an_inner_option_ended_the_step_that_ran_it(void)
{
    for (int fails = 0; fails < 2; fails++) {
        g_autoptr(Game) game = describe();

        set(game,
            "brains.cat.options.a={'do': [" WAIT(1) ", {'use': 'core.move', 'target': '%s'}]}",
            fails ? "food" : "self");
        game_set(game, "brains.boss={'kind': 'fsm', 'states': {'s': {'enter': [{'use': "
                       "'core.run_brain', 'brain': 'cat'}]}}}");
        game_set(game, "archetypes.cat.brain=boss");
        game_start(game, NULL);
        muster_match_inspect(game->match, muster_match_find_entity(game->match, "me"));
        game_step(game, 20);

        g_autoptr(MusterRecord) record = muster_match_dup_record(game->match);
        g_assert_cmpuint(record->span_count, ==, 2);
        g_assert_cmpint(record->spans[1].status, ==,
                        fails ? MUSTER_STATUS_FAILED : MUSTER_STATUS_SUCCEEDED);
    }
}

static void test_targets_that_cannot_be_reached_are_passed_over(void)
{
    g_autoptr(Game) game = describe_fishing();

    for (int i = 0; i < 20; i++) {
        g_autofree char *name = g_strdup_printf("pike%d", i);
        add_fish(game, name, 22, 1 + i, 5);
    }
    add_fish(game, "sprat", 3, 10, 1);
    game_paint(game, 18, 0, 1, 64, 2);
    game_set(game, "archetypes.cat.stats.b=0.1");
    game_start(game, NULL);
    g_assert_true(game_step_until(game, "me", "as == 1", 100));
    game_step(game, 200);
    g_assert_cmpfloat(game_ask(game, "me", "bs"), >=, 12);
}

static void test_agents_that_reserve_share_out_the_targets(void)
{
    g_autoptr(Game) game = describe_fishing();

    add_fish(game, "pike", 10, 20, 5);
    add_fish(game, "sprat", 10, 1, 1);
    game_set(game, "maps.field.entities.you={'archetype': 'cat', 'name': 'you', 'at': [11, 10]}");
    game_set(game, "brains.cat.options.a.reserve=true");
    game_start(game, NULL);
    game_step(game, 15);
    g_assert_cmpfloat(game_ask(game, "me", "self.y > 13 and you.y < 8"), ==, 1);
}

static void test_a_random_target_is_kept_until_the_steps_end(void)
{
    g_autoptr(Game) game = describe();

    game_set(game, "brains.cat.options.a={'target': 'random_point(self, 6)', 'do': [" WAIT(
                       2) ", " COUNT("as") "]}");
    game_start(game, NULL);
    game_step(game, 101);
    g_assert_cmpfloat(game_ask(game, "me", "as"), ==, 5);
    g_assert_cmpuint(game_count(game, "actions.a"), ==, 5);
}

static void test_an_edit_elsewhere_leaves_the_option_running(void)
{
    g_autoptr(Game) game = describe();

    game_start(game, NULL);
    choose(game, "0", "1");
    game_step(game, 5);
    game_set(game,
             "brains.cat.options.aardvark={'score': 0.1, 'cooldown': 3, 'do': [" WAIT(9) "]}");
    game_step(game, 5);
    g_assert_cmpfloat(game_ask(game, "me", "bs"), ==, 1);
    g_assert_cmpuint(game_count(game, "actions.b"), ==, 1);
}

static void test_it_runs_a_tree_and_runs_within_one(void)
{
    g_autoptr(Game) game = describe();

    game_set(game, "brains.day={'kind': 'tree', 'root': {'node': 'sequence', 'children': ["
                   " {'node': 'do', 'do': [{'use': 'core.run_brain', 'brain': 'cat'}]},"
                   " {'node': 'do', 'do': [" COUNT("bs") ", " WAIT(99) "]}]}}");
    game_set(game, "brains.meal={'kind': 'tree', 'root': {'node': 'do', 'do': [" WAIT(1) ", " COUNT(
                       "as") "]}}");
    game_set(game, "brains.cat.options.a={'do': [{'use': 'core.run_brain', 'brain': 'meal'}]}");
    game_set(game, "archetypes.cat.brain=day");
    game_start(game, NULL);
    game_step(game, 50);
    g_assert_cmpfloat(game_ask(game, "me", "as == 1 and bs == 1 and idles == 0"), ==, 1);
}

static void test_what_cannot_work_is_reported(void)
{
    g_autoptr(Game) game = describe();
    g_autoptr(GString) found = g_string_new(NULL);

    game_set(game, "brains.cat.options.a={'score': 0, 'reserve': true, 'considerations': {'far': "
                   "{'curve': [[0, 0], [100, 1]]}}}");
    game_set(game, "brains.cat.options.b={'score': 'target.distance', 'considerations': {'near': "
                   "{'input': 'distance(target)'}}}");
    game_set(game, "brains.cat.options.c={'score': 'target.distance', 'target': 'self'}");

    g_autoptr(MusterDiagnostics) diagnostics = game_diagnose(game);

    for (size_t i = 0; i < muster_diagnostics_get_count(diagnostics); i++)
        g_string_append_printf(found, "%s ", muster_diagnostics_get(diagnostics, i)->path);
    g_assert_nonnull(strstr(found->str, "options.a.score "));
    g_assert_nonnull(strstr(found->str, "options.a.reserve "));
    g_assert_nonnull(strstr(found->str, "options.a.considerations.far.curve "));
    g_assert_nonnull(strstr(found->str, "options.b.score "));
    g_assert_nonnull(strstr(found->str, "options.b.considerations.near.input "));
    g_assert_null(strstr(found->str, "options.c"));
}

static void test_an_option_gets_its_target_as_soon_as_a_score_sees_it(void)
{
    g_autoptr(Game) game = describe();

    set(game, "brains.cat.look_every=5");
    set(game, "brains.cat.options.a={'target': 'food', 'score': 0.5, 'do': [" WAIT(1) "]}");
    set(game, "brains.cat.options.b.score=0.3 * (not food)");
    set(game, "brains.cat.options.hide={'score': 0.1, 'do': [" WAIT(1) "]}");
    game_start(game, NULL);
    game_step(game, 3);
    g_assert_cmpstr(game_activity(game, "me"), ==, "b");

    add_fish(game, "cod", 12, 10, 1);
    for (int i = 0; i < 10; i++) {
        game_step(game, 1);
        g_assert_cmpstr(game_activity(game, "me"), !=, "hide");
    }
    g_assert_cmpstr(game_activity(game, "me"), ==, "a");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    ADD_TEST("utility", the_highest_positive_score_runs_and_with_none_it_idles);
    ADD_TEST("utility", a_score_that_is_no_number_never_wins);
    ADD_TEST("utility", inertia_keeps_an_option_against_a_near_rival);
    ADD_TEST("utility", an_option_can_run_through);
    ADD_TEST("utility", considerations_multiply_the_score_by_their_curves);
    ADD_TEST("utility", cooldowns_add_up_exactly_and_others_run_meanwhile);
    ADD_TEST("utility", every_candidate_is_scored_and_steps_outlast_their_target);
    ADD_TEST("utility", its_targets_are_explained_before_it_has_looked_and_once_they_are_gone);
    ADD_TEST("utility", an_option_whose_steps_keep_failing_says_so);
    ADD_TEST("utility", the_record_shows_how_an_inner_option_ended_the_step_that_ran_it);
    ADD_TEST("utility", targets_that_cannot_be_reached_are_passed_over);
    ADD_TEST("utility", agents_that_reserve_share_out_the_targets);
    ADD_TEST("utility", a_random_target_is_kept_until_the_steps_end);
    ADD_TEST("utility", an_edit_elsewhere_leaves_the_option_running);
    ADD_TEST("utility", it_runs_a_tree_and_runs_within_one);
    ADD_TEST("utility", what_cannot_work_is_reported);
    ADD_TEST("utility", an_option_gets_its_target_as_soon_as_a_score_sees_it);
    return g_test_run();
}
