/* How the nodes of a behaviour tree run. reference.c compares their combinations. */
#include "plugins/tree/probe.h"
#include "support/scratch.h"

#include <muster/tools/explain.h>
#include <muster/tools/node.h>

#define FOR_EVER(child) AROUND("repeat", "", child)
#define ONCE(child) ALL("sequence", child AND WAIT(1000))

static Game *play(const char *root)
{
    Game *game = probe_describe_root(root);

    game_start(game, NULL);
    return game;
}

static void raise_alarm(Game *game, int level)
{
    g_autofree char *change = g_strdup_printf("archetypes.robot.stats.alarm=%d", level);

    game_set(game, change);
}

#define assert_stat(game, stat, value) g_assert_cmpfloat(game_ask(game, "me", stat), ==, value)

static void test_instant_nodes_follow_each_other_and_the_tree_starts_again_next_tick(void)
{
    g_autoptr(Game) game = play(
        ALL("sequence", MARK(1) AND ALL("selector", ALL("sequence", IF("trace == 1") AND MARK(2))
                                                        AND MARK(3)) AND MARK(4)));

    game_step(game, 1);
    assert_stat(game, "trace", 124);
    game_step(game, 1);
    assert_stat(game, "trace", 124134);
}

/* Each beats 400 times in 100 s, though a quarter second is 2.5 ticks. */
static void test_time_is_not_rounded_away(void)
{
    static const struct {
        const char *root;
        float beats;
    } cases[] = {
        {ALL("sequence", BEAT AND WAIT(0.25)), 400},
        {FOR_EVER(ALL("sequence", WAIT(0.13) AND BEAT AND WAIT(0.12))), 400},
        {AROUND("cooldown", "'seconds': 0.25,", BEAT), 400},
        {AROUND("retry", "",
                AROUND("time_limit", "'seconds': 0.25,", DO(BEAT_STEP AND WAIT_STEP(9)))),
         400},
        {FOR_EVER(DO(BEAT_STEP AND WAIT_STEP(0.02))), 5000},
        {FOR_EVER(BEAT), 1000},
    };

    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Game) game = play(cases[i].root);

        game_step(game, 1000);
        g_assert_cmpfloat_with_epsilon(game_ask(game, "me", "beats"), cases[i].beats,
                                       1 + cases[i].beats / 400);
    }
}

static void test_a_long_loop_goes_on_in_later_ticks_and_loses_no_round(void)
{
    g_autoptr(Game) game = play(
        ONCE(AROUND("repeat", "'times': 40,", AROUND("repeat", "'times': 25,", BEAT)) AND MARK(1)));

    game_step(game, 1);
    assert_stat(game, "beats", 257);
    game_step(game, 3);
    assert_stat(game, "beats", 1000);
    assert_stat(game, "trace", 1);
}

static void test_random_picks_by_weight_and_passes_over_what_fails(void)
{
    g_autoptr(Game) game = play(
        AROUND("repeat", "'times': 100,",
               ALL("random", "{'node': 'do', 'weight': 3, 'do': [" BEAT_STEP "]},"
                             "{'node': 'do', 'do': [{'use': 'core.add_stat', 'stat': 'trace'}]},"
                             "{'node': 'condition', 'when': 'time < 0', 'weight': 'time < 3'},"
                             "{'node': 'do', 'weight': 'alarm', 'do': [" WAIT_STEP(1000) "]}")));

    game_step(game, 1);
    g_assert_cmpfloat_with_epsilon(game_ask(game, "me", "beats"), 75, 15);
    g_assert_true(game_step_until(game, "me", "beats + trace >= 4000", 60));
    g_assert_cmpfloat_with_epsilon(game_ask(game, "me", "beats / (beats + trace)"), 0.75, 0.025);
}

#define FLEE                                                                                       \
    AROUND("guard", "'name': 'flee', 'when': 'alarm', 'leave': [" MARK_STEP(5) "],",               \
           DO(MARK_STEP(4) AND WAIT_STEP(100)))
#define GRAZE                                                                                      \
    AROUND("guard",                                                                                \
           "'name': 'graze', 'leave': [" MARK_STEP(2) AND WAIT_STEP(0.3) AND MARK_STEP(3) "],",    \
           DO(MARK_STEP(1) AND WAIT_STEP(100)))

static void test_guards_abort_and_their_steps_for_leaving_come_first(void)
{
    g_autoptr(Game) game = play(ALL("selector", FLEE AND GRAZE));

    game_step(game, 5);
    g_assert_cmpstr(game_activity(game, "me"), ==, "graze");
    raise_alarm(game, 1);
    game_step(game, 3);
    assert_stat(game, "trace", 12);
    game_step(game, 1);
    assert_stat(game, "trace", 1234);
    g_assert_cmpstr(game_activity(game, "me"), ==, "flee");

    raise_alarm(game, 0);
    game_step(game, 1);
    assert_stat(game, "trace", 123451);
    g_assert_cmpuint(game_count(game, "actions.graze"), ==, 2);
    g_assert_cmpuint(game_count(game, "actions.flee"), ==, 1);
}

static void test_a_named_branch_counts_once_and_only_when_it_sets_to_work(void)
{
    g_autoptr(Game) game = play(
        ALL("selector", "{'node': 'sequence', 'name': 'hunt', 'children': [" IF("alarm") AND BEAT
            "]},"
            "{'node': 'sequence', 'name': 'day', 'children': ["
            "  {'node': 'do', 'name': 'dawn', 'do': [" WAIT_STEP(1) "]}," WAIT(9) "]}"));

    game_step(game, 5);
    g_assert_cmpstr(game_activity(game, "me"), ==, "dawn");
    game_step(game, 10);
    g_assert_cmpstr(game_activity(game, "me"), ==, "day");
    g_assert_cmpuint(game_count(game, "actions.day"), ==, 1);
    g_assert_cmpuint(game_count(game, "actions.hunt"), ==, 0);
}

static void test_those_who_reserve_share_the_targets_out_and_give_them_back(void)
{
    g_autoptr(Game) game = probe_describe_root(
        AROUND("take", "'target': 'seats', 'reserve': true,",
               ALL("sequence", DO("{'use': 'core.add_stat', 'of': 'target', 'stat': 'sat'}")
                                   AND WAIT(1) AND IF("target.sat > 0") AND WAIT(1) AND BEAT)));

    game_set(game, "brains.mind.sensors.seats={'tags': ['seat'], 'radius': 30}");
    game_set(game, "archetypes.seat={'stats': {'sat': 0}}");
    game_set(game,
             "maps.field.entities.near={'archetype': 'seat', 'at': [15, 10], 'name': 'near'}");
    game_set(game, "maps.field.entities.far={'archetype': 'seat', 'at': [25, 10], 'name': 'far'}");
    game_set(game, "maps.field.entities.you={'archetype': 'robot', 'at': [10, 12], 'name': 'you'}");
    game_set(game, "maps.field.entities.zed={'archetype': 'robot', 'at': [10, 14], 'name': 'zed'}");
    game_start(game, NULL);

    game_step(game, 1);
    assert_stat(game, "near.sat * 10 + far.sat", 11);
    game_step(game, 19);
    assert_stat(game, "near.sat * 10 + far.sat", 11);
    game_step(game, 3);
    assert_stat(game, "me.beats + you.beats + zed.beats", 2);
    assert_stat(game, "near.sat * 10 + far.sat", 22);
}

static void test_a_tree_that_is_stopped_leaves_its_guards_from_within(void)
{
    g_autoptr(Game) game = probe_describe_root(AROUND(
        "guard", "'leave': [" BEAT_STEP AND MARK_STEP(3) "],",
        AROUND("guard", "'leave': [" MARK_STEP(2) "],", DO(MARK_STEP(1) AND WAIT_STEP(99)))));

    game_set(game, "brains.boss={'kind': 'tree', 'root': " AROUND(
                       "guard", "'when': 'not alarm',",
                       DO("{'use': 'core.run_brain', 'brain': 'mind'}")) "}");
    game_set(game, "archetypes.robot.brain=boss");
    game_start(game, NULL);
    game_step(game, 3);
    raise_alarm(game, 1);
    game_step(game, 2);
    assert_stat(game, "trace", 123);
    raise_alarm(game, 0);
    game_step(game, 2);
    assert_stat(game, "trace", 1231);
}

static void test_a_plugin_adds_leaves_decorators_and_composites(void)
{
    g_autoptr(Game) game = play(
        AROUND("probe.otherwise",
               "'when': 'not alarm', 'other': " ALL("sequence", MARK(9) AND BEAT AND WAIT(99)) ",",
               ALL("probe.alternate", MARK(1) AND MARK(2) AND
                   "{'node': 'probe.pause', 'until': 'time >= 1'}" AND WAIT(99))));

    game_step(game, 5);
    assert_stat(game, "trace", 12);
    g_assert_cmpstr(game_activity(game, "me"), ==, "pause");
    game_step(game, 6);
    g_assert_cmpstr(game_activity(game, "me"), ==, "wait");
    raise_alarm(game, 1);
    game_step(game, 1);
    assert_stat(game, "trace", 129);
}

static void test_a_plugins_node_cannot_loop_for_ever_within_a_tick(void)
{
    g_autoptr(Game) game =
        play(AROUND("probe.otherwise", "'when': 1, 'other': " BEAT ",", IF("1")));

    game_step(game, 3);
    raise_alarm(game, 1);
    assert_stat(game, "time", 0.3f);
}

static void test_a_target_at_which_a_step_has_failed_comes_last(void)
{
    g_autoptr(Game) game = probe_describe_root(
        AROUND("take", "'target': 'seats',", ONCE(DO("{'use': 'core.move'}") AND BEAT)));

    game_set(game, "brains.mind.sensors.seats={'tags': ['seat'], 'radius': 30}");
    game_set(game, "archetypes.seat={'body': {'solid': false}}");
    game_set(game, "maps.field.entities.near={'archetype': 'seat', 'at': [15.5, 10.5]}");
    game_set(game, "maps.field.entities.far={'archetype': 'seat', 'at': [10, 20]}");
    game_paint(game, 13, 0, 1, 64, 2);
    game_start(game, NULL);
    g_assert_true(game_step_until(game, "me", "beats == 1 and self.y > 19", 100));
}

#define PAY(sum) "{'node': 'subtree', 'subtree': 'pay', 'with': {'sum': " #sum "}}"

static void test_an_agent_goes_on_through_an_edit_beside_its_path(void)
{
    g_autoptr(Game) game = probe_describe_root(
        ALL("selector", IF("alarm") AND AROUND("take", "'target': 'self', 'reserve': true,",
                                               ALL("sequence", PAY(1) AND PAY(2) AND WAIT(99)))));

    game_set(game, "brains.mind.subtrees.pay={'parameters': {'sum': 0}, 'root': " DO(
                       WAIT_STEP(1) AND MARK_STEP(sum)) "}");
    game_start(game, NULL);
    game_step(game, 15);
    game_set(game,
             "brains.mind.root.children.0=" AROUND("guard", "'when': 'alarm',", ONCE(MARK(7))));
    game_set(game, "brains.mind.root.children.1.child.children.2.do.0.seconds=50");
    game_step(game, 6);
    assert_stat(game, "trace", 12);

    game_set(game, "brains.mind.root.children.1.child.children.2=" ONCE(BEAT));
    game_step(game, 11);
    assert_stat(game, "trace", 121);
    raise_alarm(game, 1);
    game_step(game, 1);
    assert_stat(game, "trace", 1217);
}

static void assert_node(const MusterExplanation *explanation, const char *place,
                        MusterStatus status, const char *reason)
{
    g_autofree char *path = g_strconcat("brains.mind.root", place, NULL);
    const MusterNode *node = muster_node_find(explanation->now, path, MUSTER_STATUS_NONE);

    g_assert_cmpstr(muster_status_name(node->status), ==, muster_status_name(status));
    g_assert_cmpstr(node->reason, ==, reason);
}

static void test_each_node_says_how_it_ended_and_why(void)
{
    g_autoptr(Game) game =
        play(ALL("selector", FLEE AND DO(BEAT_STEP AND "{'use': 'core.move', 'target': 'none'}")
                                 AND AROUND("time_limit", "'seconds': 0.2,", WAIT(9))
                                     AND ALL("sequence", BEAT AND WAIT(9) AND BEAT)));
    MusterEntity me = muster_match_find_entity(game->match, "me");

    muster_match_inspect(game->match, me);
    game_step(game, 5);

    g_autoptr(MusterExplanation) calm = muster_match_explain(game->match, me);

    assert_node(calm, ".children.0", MUSTER_STATUS_FAILED, "“alarm” did not hold.");
    assert_node(calm, ".children.1", MUSTER_STATUS_FAILED,
                "Step 2, “Move”, had no target, as “none” was nothing.");
    assert_node(calm, ".children.2.child", MUSTER_STATUS_ABORTED, "The time limit ran out.");
    assert_node(calm, ".children.3.children.0", MUSTER_STATUS_SUCCEEDED, NULL);
    assert_node(calm, ".children.3.children.1", MUSTER_STATUS_RUNNING, NULL);
    assert_node(calm, ".children.3.children.2", MUSTER_STATUS_NOT_REACHED, NULL);
    g_assert_cmpstr(calm->doing, ==, "wait");
    g_assert_cmpuint(calm->since, ==, 2);

    raise_alarm(game, 1);
    game_step(game, 1);

    g_autoptr(MusterExplanation) alarmed = muster_match_explain(game->match, me);
    g_autoptr(MusterRecord) record = muster_match_dup_record(game->match);
    const MusterSpan *last = &record->spans[record->span_count - 1];

    assert_node(alarmed, ".children.3", MUSTER_STATUS_ABORTED,
                "The branch of the guard “alarm” interrupted it.");
    g_assert_cmpstr(last[-1].why_it_ended, ==, "the branch of the guard “alarm” interrupted it");
    g_assert_cmpstr(last->name, ==, "flee");
    g_assert_cmpstr(last->why_it_began, ==, "the guard “alarm” held");
}

/* Each span as "BRANCH NAME BEGAN-ENDED STATUS: WHY IT ENDED". */
static void assert_record(Game *game, const char *expected)
{
    g_autoptr(MusterRecord) record = muster_match_dup_record(game->match);
    g_autoptr(GString) text = g_string_new(NULL);

    for (const MusterSpan *span = record->spans; span < record->spans + record->span_count; span++)
        g_string_append_printf(text, "%u %s %u-%d %s: %s\n", span->branch, span->name, span->began,
                               (int)span->ended, muster_status_name(span->status),
                               span->why_it_ended ? span->why_it_ended : "");
    g_assert_cmpstr(text->str, ==, expected);
}

static Game *watch(const char *root)
{
    Game *game = play(root);

    muster_match_inspect(game->match, muster_match_find_entity(game->match, "me"));
    return game;
}

static void test_each_branch_of_a_parallel_says_why_it_stopped(void)
{
    g_autoptr(Game) game = watch(
        "{'node': 'parallel', 'name': 'both', 'until': 'first', 'children': [" WAIT(3)
            AND AROUND("time_limit", "'seconds': 0.5,", WAIT(9))
                AND AROUND("guard", "'when': 'not alarm', 'name': 'calm',", WAIT(9))
                    AND ALL("sequence", WAIT(1) AND DO("{'use': 'core.move', 'target': 'none'}"))
                        AND WAIT(9) "]}");

    game_step(game, 20);
    raise_alarm(game, 1);
    game_step(game, 11);
    assert_record(game,
                  "0 both 0-30 succeeded: \n"
                  "1 wait 0-30 succeeded: \n"
                  "2 wait 0-5 aborted: the time limit ran out\n"
                  "3 calm 0-20 aborted: the guard “not alarm” stopped holding\n"
                  "4 wait 0-10 succeeded: \n"
                  "5 wait 0-30 aborted: another child decided the parallel\n"
                  "4 move 10-10 failed: step 1, “Move”, had no target, as “none” was nothing\n");
}

static void test_an_edit_or_a_death_ends_every_branch_of_the_record(void)
{
    g_autoptr(Game) game =
        watch(ALL("parallel", WAIT(9) AND DO(WAIT_STEP(1) AND "{'use': 'core.destroy'}")));

    game_step(game, 5);
    game_set(game, "brains.mind.root.children.0.do.0.seconds=8");
    game_step(game, 20);
    assert_record(game, "0 wait 0-5 aborted: the project was edited\n"
                        "1 wait 0-5 aborted: the project was edited\n"
                        "0 wait 5-15 aborted: it died\n"
                        "1 wait 5-15 succeeded: \n");
}

static void test_instant_steps_are_one_span_and_count_on_every_tick(void)
{
    g_autoptr(Game) game =
        watch(ALL("selector", ALL("sequence", IF("beats == 4") AND IF("trace == 0") AND MARK(1)) AND
                  "{'node': 'do', 'name': 'beat', 'do': [" BEAT_STEP "]}"));

    game_step(game, 10);
    assert_stat(game, "beats", 9);
    assert_stat(game, "trace", 1);
    g_assert_cmpuint(game_count(game, "actions.beat"), ==, 9);
    assert_record(game, "0 beat 0-4 succeeded: \n"
                        "0 set_stat 4-5 succeeded: \n"
                        "0 beat 5--1 running: \n");
}

static void test_instant_leaves_in_a_row_can_come_to_wait_or_to_fail(void)
{
    g_autoptr(Game) game = watch(ALL(
        "selector",
        ALL("sequence", DO("{'use': 'core.wait', 'seconds': 0.2, 'when': 'beats == 2'}")
                            AND DO("{'use': 'core.move', 'target': 'none', 'when': 'beats == 4'}")
                                AND BEAT) AND ONCE(MARK(1))));

    game_step(game, 20);
    assert_stat(game, "beats", 4);
    assert_stat(game, "trace", 1);

    g_autoptr(MusterRecord) record = muster_match_dup_record(game->match);

    g_assert_cmpuint(record->span_count, ==, 4 * 3 + 2 + 2);
    g_assert_cmpuint(record->spans[6].ended - record->spans[6].began, ==, 2);
    g_assert_cmpint(record->spans[13].status, ==, MUSTER_STATUS_FAILED);
}

#define LEAVING(steps, child) AROUND("guard", "'leave': [" steps "],", child)

static void test_an_edit_to_the_running_path_runs_the_steps_for_leaving(void)
{
    static const struct {
        uint32_t ticks;
        const char *edit;
        float trace;
    } cases[] = {
        {5, "brains.mind.root.child.child.do.1.seconds=8", 1234},
        {5, "brains.mind.root.child.child.enabled=false", 1234},
        {5, "brains.mind.root=" WAIT(1), 1234},
        {5, "brains.mind={'kind': 'fsm'}", 1234},
        {5, "archetypes.robot.brain=''", 1234},
        {5, "brains.mind.root.child.leave.0.value=7", 1},
        {15, "brains.mind.root.child.leave.1.seconds=7", 1234},
    };

    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Game) game =
            play(LEAVING(MARK_STEP(4), LEAVING(MARK_STEP(2) AND WAIT_STEP(5) AND MARK_STEP(3),
                                               DO(MARK_STEP(1) AND WAIT_STEP(1)))));

        game_step(game, cases[i].ticks);
        game_set(game, cases[i].edit);
        assert_stat(game, "trace", cases[i].trace);
    }
}

static void test_a_state_that_is_deleted_is_left_after_what_runs_within_it(void)
{
    g_autoptr(Game) game = probe_describe_root(LEAVING(MARK_STEP(2), WAIT(99)));

    game_set(game,
             "brains.outer={'kind': 'fsm', 'states': {'a': {'brain': 'mind', 'enter': "
             "[" WAIT_STEP(1)
                 AND MARK_STEP(1) "], 'act': [" WAIT_STEP(1) "], 'exit': [" MARK_STEP(3) "]}}}");
    game_set(game, "archetypes.robot.brain='outer'");
    game_start(game, NULL);
    game_step(game, 5);
    game_set(game, "brains.outer.states.a.act.0.seconds=2");
    game_step(game, 10);
    assert_stat(game, "trace", 1);
    game_set(game, "brains.outer.states.a.act.0.seconds=3");
    assert_stat(game, "trace", 1);
    game_set(game, "brains.outer.states={'b': {}}");
    assert_stat(game, "trace", 123);
    game_step(game, 5);
    assert_stat(game, "trace", 123);
}

static void test_what_the_steps_for_leaving_cause_is_not_lost_in_the_edit(void)
{
    g_autoptr(Game) game = probe_describe_root(
        LEAVING("{'use': 'core.spawn', 'archetype': 'robot'}, {'use': 'core.destroy'}", WAIT(99)));

    game_set(game, "archetypes.robot.triggers={'count': {'on': 'death', 'do': "
                   "[{'use': 'core.spawn', 'archetype': 'robot'}]}}");
    game_start(game, NULL);
    game_step(game, 5);
    game_set(game, "brains.mind.root=" WAIT(1));
    game_step(game, 2);
    g_assert_cmpfloat(game_ask(game, NULL, "count(robot)"), ==, 2);
}

#define OFF(digit) "{'node': 'do', 'enabled': false, 'do': [" MARK_STEP(digit) "]}"

static void test_a_node_that_is_switched_off_is_as_if_it_were_not_there(void)
{
    static const struct {
        const char *root;
        float trace;
    } cases[] = {
        {ALL("sequence", MARK(1) AND OFF(2) AND MARK(3)), 13},
        {ALL("selector", OFF(1) AND MARK(2)), 2},
        {ALL("selector", FOR_EVER(OFF(1)) AND ALL("sequence", OFF(2)) AND MARK(3)), 3},
        {ALL("random",
             OFF(1) AND "{'node': 'do', 'weight': 0, 'do': [" MARK_STEP(2) "]}" AND MARK(3)),
         3},
        {ALL("probe.alternate", OFF(1) AND MARK(2)), 2},
        {OFF(1), 0},
    };

    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Game) game = play(cases[i].root);

        game_step(game, 1);
        assert_stat(game, "trace", cases[i].trace);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    ADD_TEST("nodes", instant_nodes_follow_each_other_and_the_tree_starts_again_next_tick);
    ADD_TEST("nodes", time_is_not_rounded_away);
    ADD_TEST("nodes", a_long_loop_goes_on_in_later_ticks_and_loses_no_round);
    ADD_TEST("nodes", random_picks_by_weight_and_passes_over_what_fails);
    ADD_TEST("nodes", guards_abort_and_their_steps_for_leaving_come_first);
    ADD_TEST("nodes", a_named_branch_counts_once_and_only_when_it_sets_to_work);
    ADD_TEST("nodes", those_who_reserve_share_the_targets_out_and_give_them_back);
    ADD_TEST("nodes", a_tree_that_is_stopped_leaves_its_guards_from_within);
    ADD_TEST("nodes", a_plugin_adds_leaves_decorators_and_composites);
    ADD_TEST("nodes", a_plugins_node_cannot_loop_for_ever_within_a_tick);
    ADD_TEST("nodes", each_node_says_how_it_ended_and_why);
    ADD_TEST("nodes", each_branch_of_a_parallel_says_why_it_stopped);
    ADD_TEST("nodes", an_edit_or_a_death_ends_every_branch_of_the_record);
    ADD_TEST("nodes", instant_steps_are_one_span_and_count_on_every_tick);
    ADD_TEST("nodes", instant_leaves_in_a_row_can_come_to_wait_or_to_fail);
    ADD_TEST("nodes", an_edit_to_the_running_path_runs_the_steps_for_leaving);
    ADD_TEST("nodes", a_state_that_is_deleted_is_left_after_what_runs_within_it);
    ADD_TEST("nodes", what_the_steps_for_leaving_cause_is_not_lost_in_the_edit);
    ADD_TEST("nodes", a_node_that_is_switched_off_is_as_if_it_were_not_there);
    ADD_TEST("nodes", a_target_at_which_a_step_has_failed_comes_last);
    ADD_TEST("nodes", an_agent_goes_on_through_an_edit_beside_its_path);
    add_linking_tests();
    add_reference_tests();
    return g_test_run();
}
