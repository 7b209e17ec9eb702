/* What a live edit does to an agent that is in the middle of something. */
#include "support/game.h"

#define JOB "[{'use': 'core.wait', 'seconds': 2}, {'use': 'core.add_stat', 'stat': 'jobs'}]"

static const char planner[] =
    "brains.mind={'kind': 'goap', 'sensors': {'posts': {'tags': ['post'], 'radius': 20}},"
    " 'goals': {'work': {'state': {'worked': true}}, 'yawn': {'state': {'rested': true}, "
    "'priority': 0.1}},"
    " 'actions': {'nap': {'effects': {'rested': true}, 'do': [{'use': 'core.wait'}]},"
    "  'slack': {'effects': {'worked': true}, 'cost': 5, 'do': [{'use': 'core.wait', 'seconds': "
    "99}]},"
    "  'toil': {'effects': {'worked': true}, 'target': 'posts', 'reserve': true, 'do': " JOB "}}}";

/* The job has one of its two seconds still to go. */
static Game *play_halfway(const char *brain)
{
    Game *game = game_describe(
        "{'archetypes': {'robot': {'brain': 'mind', 'stats': {'jobs': 0}}, 'post': {}},"
        " 'maps': {'field': {'entities': {'me': {'archetype': 'robot', 'at': [10, 10]},"
        "                                 'you': {'archetype': 'robot', 'at': [12, 10]},"
        "                                 'pole': {'archetype': 'post', 'at': [10, 14]}}}}}");

    game_set(game, brain);
    game_start(game, NULL);
    game_step(game, 11);
    return game;
}

static void assert_job_ends_on_time(Game *game)
{
    game_step(game, 9);
    g_assert_cmpfloat(game_ask(game, "me", "jobs"), ==, 0);
    game_step(game, 1);
    g_assert_cmpfloat(game_ask(game, "me", "jobs"), ==, 1);
}

static void test_an_action_goes_on_through_edits_that_leave_it_the_best(void)
{
    const char *const edits[] = {
        "brains.mind.description=Busy",
        "brains.mind.actions.nap.cost=7",
        "brains.mind.actions.a_first={'effects': {'rested': true}, 'do': [{'use': 'core.face'}]}",
        "brains.mind.goals.a_first={'state': {'rested': true}, 'priority': 0.2}",
        "brains.mind.always=[{'use': 'core.wait'}]",
        "brains.mind.actions.slack.cost=6",
        "brains.mind.actions.toil.cost=2",
    };

    for (size_t i = 0; i < G_N_ELEMENTS(edits); i++) {
        g_autoptr(Game) game = play_halfway(planner);

        game_set(game, edits[i]);
        assert_job_ends_on_time(game);
        g_assert_cmpuint(game_count(game, "actions.toil"), ==, 1);
    }
}

static void test_a_claim_outlasts_an_edit(void)
{
    g_autoptr(Game) game = play_halfway(planner);

    /* The other robot plans again, and would take the post if it were free. */
    game_set(game, "brains.mind.actions.slack.cost=6");
    game_step(game, 5);
    g_assert_cmpstr(game_activity(game, "me"), ==, "toil");
    g_assert_cmpstr(game_activity(game, "you"), ==, "slack");
}

static void test_a_cooldown_outlasts_the_adding_of_an_action(void)
{
    g_autoptr(Game) game =
        play_halfway("brains.mind={'kind': 'goap', 'goals': {'work': {'state': {'worked': true}}},"
                     " 'actions': {'toil': {'effects': {'worked': true}, 'cooldown': 3,"
                     "                      'do': [{'use': 'core.add_stat', 'stat': 'jobs'}]}}}");

    game_set(game, "brains.mind.actions.a_first={'effects': {'rested': true}}");
    game_step(game, 19);
    g_assert_cmpfloat(game_ask(game, "me", "jobs"), ==, 1);
    game_step(game, 1);
    g_assert_cmpfloat(game_ask(game, "me", "jobs"), ==, 2);
}

static void test_an_edit_that_changes_the_best_plan_takes_effect_at_once(void)
{
    const char *const edits[][2] = {
        {"brains.mind.actions.toil.cost=9", "slack"},
        {"brains.mind.actions.toil.when=false", "slack"},
        {"brains.mind.actions.slack.cost=0.5", "slack"},
        {"brains.mind.goals.work.priority=0", "nap"},
    };

    for (size_t i = 0; i < G_N_ELEMENTS(edits); i++) {
        g_autoptr(Game) game = play_halfway(planner);

        game_set(game, edits[i][0]);
        game_step(game, 1);
        g_assert_cmpstr(game_activity(game, "me"), ==, edits[i][1]);
    }
}

static void test_steps_that_are_edited_start_again(void)
{
    g_autoptr(Game) game = play_halfway(planner);

    game_set(game, "brains.mind.actions.toil.do.0.seconds=0.3");
    game_step(game, 4);
    g_assert_cmpfloat(game_ask(game, "me", "jobs"), ==, 1);
}

static void test_a_state_goes_on_with_its_steps(void)
{
    g_autoptr(Game) game = play_halfway(
        "brains.mind={'kind': 'fsm', 'initial': 'on', 'states': {'on': {'enter': " JOB "}}}");

    game_set(game, "brains.mind.states.earlier={'act': [{'use': 'core.wait'}]}");
    assert_job_ends_on_time(game);

    game_set(game, "brains.mind.states.on.act=[{'use': 'core.add_stat', 'stat': 'jobs'}]");
    game_step(game, 3);
    g_assert_cmpfloat(game_ask(game, "me", "jobs"), ==, 4);
}

static void test_a_tree_goes_on_with_its_branch(void)
{
    g_autoptr(Game) game = play_halfway(
        "brains.mind={'kind': 'tree', 'root': {'node': 'sequence', 'children': ["
        " {'node': 'do', 'do': " JOB "}, {'node': 'do', 'do': [{'use': 'core.wait'}]}]}}");

    game_set(game, "brains.mind.root.children.1.do.0.seconds=30");
    assert_job_ends_on_time(game);
}

/* The query's best points lie behind a wall, and it must reserve its choice. The match has just
 * been restored, so nothing has looked at the ground yet. */
static void test_steps_for_leaving_that_an_edit_runs_know_where_there_is_a_way(void)
{
    g_autoptr(Game) game = game_describe(
        "{'archetypes': {'robot': {'brain': 'mind', 'vars': {'post': 'none'}, 'sensors': {'east':"
        "  {'radius': 5, 'reserve': true, 'source': {'use': 'core.grid'}, 'scores': {'x': "
        "{'value': "
        "'target.x'}}}}}},"
        " 'brains': {'mind': {'kind': 'fsm', 'states': {'old': {'exit':"
        "  [{'use': 'core.set_var', 'var': 'post', 'value': 'east'}]}}}},"
        " 'maps': {'field': {'entities': {'me': {'archetype': 'robot', 'at': [10.5, 10.5]}}}}}");

    game_paint(game, 12, 0, 1, 64, 1);
    game_start(game, NULL);
    game_step(game, 5);

    g_autoptr(GBytes) saved = muster_match_dup_snapshot(game->match);

    g_assert_true(muster_match_restore(game->match, saved, NULL));
    game_set(game, "brains.mind.states={'new': {}}");
    g_assert_cmpfloat(game_ask(game, "me", "post.x"), ==, 11.5);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    ADD_TEST("edits", an_action_goes_on_through_edits_that_leave_it_the_best);
    ADD_TEST("edits", a_claim_outlasts_an_edit);
    ADD_TEST("edits", a_cooldown_outlasts_the_adding_of_an_action);
    ADD_TEST("edits", an_edit_that_changes_the_best_plan_takes_effect_at_once);
    ADD_TEST("edits", steps_that_are_edited_start_again);
    ADD_TEST("edits", a_state_goes_on_with_its_steps);
    ADD_TEST("edits", a_tree_goes_on_with_its_branch);
    ADD_TEST("edits", steps_for_leaving_that_an_edit_runs_know_where_there_is_a_way);
    return g_test_run();
}
