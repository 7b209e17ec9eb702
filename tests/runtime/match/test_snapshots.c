#include "support/game.h"

#include <glib/gstdio.h>
#include <muster/live.h>
#include <muster/tools/replay.h>

/* A little of everything: planning, reserving, paths, a flow field, flocking, a delay, messages,
 * projectiles, triggers that wait, input, and enough entities to use several threads. */
static const char project[] =
    "{'project': {'input': {'rage': {}}, 'path_budget': 300, 'triggers': {"
    "  'fill': {'on': 'start', 'do': ["
    "   {'use': 'core.spawn', 'archetype': 'guard', 'count': 70, 'target': 'point(45, 32)', "
    "'spread': 8},"
    "   {'use': 'core.spawn', 'archetype': 'rat', 'team': 'red', 'count': 1100, 'target': "
    "'point(18, 32)', 'spread': 16}]},"
    "  'more': {'on': 'timer', 'do': [{'use': 'core.wait', 'seconds': 1.5}, {'use': 'core.spawn', "
    "'archetype': 'rat', 'team': 'red', 'count': 9, 'target': 'point(4, 4)', 'spread': 3}]}}},"
    " 'archetypes': {"
    "  'guard': {'brain': 'guard', 'stats': {'health': 30, 'speed': 3}},"
    "  'rat': {'brain': 'rat', 'steering': 'swarm', 'stats': {'health': 10, 'speed': 4}},"
    "  'gate': {'stats': {'health': 40}, 'body': {'kind': 'static', 'footprint': [1, 4], "
    "'break_cost': 3}},"
    "  'dart': {'body': {'kind': 'projectile', 'speed': 20, 'radius': 0.1}, 'triggers': {'hit': "
    "{'on': 'touch', 'do': [{'use': 'combat.damage'}]}}}},"
    " 'steering': {'swarm': {'behaviours': {'apart': {'use': 'steering.separation'}, 'together': "
    "{'use': 'steering.cohesion', 'weight': 0.3},"
    "  'roam': {'use': 'steering.wander', 'weight': 0.3}, 'on': {'use': 'steering.follow', 'goal': "
    "'point(55, 32)'}}}},"
    " 'brains': {"
    "  'rat': {'kind': 'fsm', 'sensors': {'prey': {'relation': 'enemy', 'radius': 1.5}}, 'states': "
    "{"
    "   'a_run': {'transitions': [{'to': 'bite', 'when': 'prey.count'}]},"
    "   'bite': {'act': [{'use': 'combat.melee', 'target': 'prey'}, {'use': 'core.send', "
    "'message': 'squeak'}], 'transitions': [{'to': 'a_run'}]}}},"
    "  'guard': {'kind': 'goap', 'sensors': {'rats': {'relation': 'enemy', 'radius': 14, 'delay': "
    "0.3}},"
    "   'facts': {'pest': 'rats.count'}, 'goals': {'clear': {'state': {'pest': false}}},"
    "   'idle': [{'use': 'core.move', 'target': 'random_point(self, 6)'}],"
    "   'actions': {'shoot': {'effects': {'pest': false}, 'target': 'rats', 'range': 8, 'reserve': "
    "true, 'cost': 'random(1, 2)',"
    "    'do': [{'use': 'combat.projectile', 'archetype': 'dart', 'aim_error': 5, 'interval': '0.6 "
    "- input.rage / 2'}]}}}},"
    " 'maps': {'field': {'entities': {'gate': {'archetype': 'gate', 'team': 'blue', 'at': [36.5, "
    "32]},"
    "  'me': {'archetype': 'guard', 'team': 'blue', 'at': [60, 60]}}}}}";

static Game *start(uint64_t seed, uint32_t threads)
{
    Game *game = game_describe(project);

    game_paint(game, 36, 12, 1, 18, 2);
    game_paint(game, 36, 34, 1, 18, 2);
    game_start(game, &(MusterMatchOptions){.seed = seed, .threads = threads});
    return game;
}

static uint64_t hash_after(uint64_t seed, uint32_t threads, uint32_t ticks)
{
    g_autoptr(Game) game = start(seed, threads);

    game_step(game, ticks);
    g_assert_cmpuint(game_count(game, "actions.shoot"), >, 50);
    g_assert_cmpuint(game_count(game, "states.bite"), >, 0);
    return muster_match_hash(game->match);
}

static void test_the_hash_depends_on_the_seed_and_not_on_the_threads(void)
{
    uint64_t hash = hash_after(1, 1, 60);

    g_assert_cmpuint(hash_after(1, 2, 60), ==, hash);
    g_assert_cmpuint(hash_after(1, 3, 60), ==, hash);
    g_assert_cmpuint(hash_after(2, 1, 60), !=, hash);
}

static void test_restoring_any_snapshot_and_running_on_is_like_never_stopping(void)
{
    g_autoptr(Game) steady = start(1, 1);
    g_autoptr(Game) restored = start(7, 2);

    for (int tick = 0; tick < 80; tick++) {
        g_autoptr(GBytes) snapshot =
            muster_match_dup_snapshot(tick == 0 ? steady->match : restored->match);

        g_assert_true(muster_match_restore(restored->match, snapshot, NULL));
        game_step(steady, 1);
        game_step(restored, 1);
        g_assert_cmpuint(muster_match_hash(restored->match), ==, muster_match_hash(steady->match));
    }
}

static void test_frames_questions_and_an_edit_that_changes_nothing_leave_the_match_alone(void)
{
    g_autoptr(Game) game = start(1, 1);

    for (int tick = 0; tick < 60; tick++) {
        muster_frame_unref(muster_match_dup_frame(game->match));
        game_ask(game, "me", "rats.count + random()");
        if (tick % 20 == 10)
            game_set(game, "project.name=Another name");
        game_step(game, 1);
    }
    g_assert_cmpuint(muster_match_hash(game->match), ==, hash_after(1, 1, 60));
}

static void test_a_live_edit_carries_the_state_over_by_name(void)
{
    g_autoptr(Game) game =
        game_play("{'archetypes': {'unit': {'stats': {'health': 10, 'speed': 2}}},"
                  " 'maps': {'field': {'entities': {"
                  "  'plain': {'archetype': 'unit', 'team': 'red', 'at': [5, 5]},"
                  "  'quick': {'archetype': 'unit', 'team': 'blue', 'at': [9, 5], 'stats': "
                  "{'speed': 7}}}}}}");

    game_set(game, "archetypes.unit.stats={'armour': 3, 'health': 10, 'speed': 4}");
    game_set(game, "archetypes.ant={}");
    game_set(game, "project.teams.amber={}");
    game_set(game, "project.teams.red.stats={'luck': 5}");
    g_assert_cmpfloat(game_ask(game, "plain", "armour == 3 and speed == 4 and team.luck == 5"), ==,
                      1);
    g_assert_cmpfloat(game_ask(game, "quick", "armour == 3 and speed == 7 and team.luck == 0"), ==,
                      1);

    game_set(game, "maps.field.entities={'plain': {'archetype': 'unit', 'at': [5, 5]}}");
    g_assert_cmpfloat(game_ask(game, NULL, "count(unit)"), ==, 1);
    g_autoptr(Game) without_units = game_describe("{'archetypes': {'ant': {}}}");
    g_autoptr(MusterContent) content = game_dup_content(without_units);
    g_assert_true(muster_match_set_content(game->match, content, NULL));
    game_step(game, 1);

    g_autoptr(MusterFrame) frame = muster_match_dup_frame(game->match);
    g_assert_cmpuint(frame->entity_count, ==, 0);
}

static void test_a_damaged_snapshot_is_refused_and_the_match_is_as_it_was(void)
{
    g_autoptr(Game) game = start(1, 1);
    g_autoptr(GBytes) snapshot = muster_match_dup_snapshot(game->match);
    g_autoptr(GBytes) cut = g_bytes_new_from_bytes(snapshot, 0, g_bytes_get_size(snapshot) / 2);
    g_autoptr(GError) error = NULL;
    uint64_t hash = muster_match_hash(game->match);

    g_assert_false(muster_match_restore(game->match, cut, &error));
    g_assert_error(error, MUSTER_ERROR, MUSTER_ERROR_INVALID);
    g_assert_cmpuint(muster_match_hash(game->match), ==, hash);
}

/* Records 40 ticks, with a command on tick 10 and an edit on tick 25. */
static char *record(Game *game)
{
    MusterCommand rage = {sizeof rage, .name = MUSTER_COMMAND_INPUT, .subject = "rage",
                          .value = 0.7f};
    char *file = NULL;

    muster_match_start_recording(game->match);
    game_step(game, 10);
    muster_match_send(game->match, &rage);
    game_step(game, 15);
    game_set(game, "steering.swarm.behaviours.apart.weight=2");
    game_set(game, "maps.field.entities={'late': {'archetype': 'guard', 'at': [40, 30]}}");
    game_step(game, 15);

    g_close(g_file_open_tmp("XXXXXX.replay", &file, NULL), NULL);
    g_assert_true(muster_match_save_recording(game->match, file, NULL));
    return file;
}

/* It also removes the file. */
static uint64_t replay_all(const Game *game, const char *file, GError **error)
{
    g_autoptr(MusterReplay) replay =
        muster_replay_open(file, game->source, game->registry, 2, error);

    g_remove(file);
    for (uint32_t tick = 0; replay && tick < muster_replay_get_length(replay); tick++) {
        if (!muster_replay_step(replay, error))
            return 0;
    }
    return replay ? muster_match_hash(muster_replay_get_match(replay)) : 0;
}

static void test_a_replay_repeats_commands_and_edits_exactly(void)
{
    g_autoptr(Game) game = start(UINT64_MAX - 5, 1);
    g_autofree char *file = record(game);

    g_assert_cmpuint(replay_all(game, file, NULL), ==, muster_match_hash(game->match));
}

static void check_spoilt(const char *old, const char *new, const char *message)
{
    g_autoptr(Game) game = start(1, 1);
    g_autofree char *file = record(game);
    g_autofree char *contents = NULL;
    g_autoptr(GError) error = NULL;

    g_file_get_contents(file, &contents, NULL, NULL);

    g_autoptr(GString) text = g_string_new(contents);
    g_assert_cmpuint(g_string_replace(text, old, new, 1), ==, 1);
    g_file_set_contents(file, text->str, -1, NULL);

    replay_all(game, file, &error);
    g_assert_nonnull(error);
    g_assert_true(g_str_has_prefix(error->message, file));
    g_assert_nonnull(strstr(error->message, message));
}

static void test_a_replay_that_diverges_names_the_tick(void)
{
    check_spoilt("\"value\": 0.7", "\"value\": 0.2", "at tick 11.");
}

static void test_a_newer_replay_is_refused_by_its_version(void)
{
    check_spoilt("\"version\": 1}", "\"version\": 2}", "version 2");
}

static MusterFrame *await_tick(MusterLive *live, uint32_t tick)
{
    for (;;) {
        g_autoptr(MusterFrame) frame = muster_live_take_frame(live);

        if (frame && frame->tick >= tick)
            return g_steal_pointer(&frame);
        g_usleep(1000);
    }
}

static void report_hash(MusterMatch *match, void *queue)
{
    uint64_t answer[] = {muster_match_get_tick(match), muster_match_hash(match)};

    g_async_queue_push(queue, g_memdup2(answer, sizeof answer));
}

static void test_a_live_match_steps_runs_and_pauses_on_its_own_thread(void)
{
    g_autoptr(Game) game = start(1, 2);
    g_autoptr(MusterLive) live = muster_live_new(g_steal_pointer(&game->match));
    g_autoptr(GAsyncQueue) answers = g_async_queue_new();

    muster_live_step(live);

    g_autoptr(MusterFrame) stepped = await_tick(live, 1);
    g_assert_cmpuint(stepped->tick, ==, 1);

    muster_live_set_speed(live, INFINITY);
    muster_live_set_paused(live, false);
    muster_frame_unref(await_tick(live, 60));
    muster_live_set_paused(live, true);
    muster_live_ask(live, report_hash, answers, NULL);

    g_autofree uint64_t *answer = g_async_queue_pop(answers);
    g_assert_cmpuint(answer[1], ==, hash_after(1, 1, (uint32_t)answer[0]));
}

static void test_single_steps_do_not_put_off_running_on(void)
{
    g_autoptr(Game) game = start(1, 1);
    g_autoptr(MusterLive) live = muster_live_new(g_steal_pointer(&game->match));

    /* At this speed, these ticks are worth minutes. */
    muster_live_set_speed(live, 0);
    for (int i = 0; i < 50; i++)
        muster_live_step(live);
    muster_frame_unref(await_tick(live, 50));

    muster_live_set_speed(live, INFINITY);
    muster_live_set_paused(live, false);
    muster_frame_unref(await_tick(live, 51));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    ADD_TEST("snapshots", the_hash_depends_on_the_seed_and_not_on_the_threads);
    ADD_TEST("snapshots", restoring_any_snapshot_and_running_on_is_like_never_stopping);
    ADD_TEST("snapshots", frames_questions_and_an_edit_that_changes_nothing_leave_the_match_alone);
    ADD_TEST("snapshots", a_live_edit_carries_the_state_over_by_name);
    ADD_TEST("snapshots", a_damaged_snapshot_is_refused_and_the_match_is_as_it_was);
    ADD_TEST("snapshots", a_replay_repeats_commands_and_edits_exactly);
    ADD_TEST("snapshots", a_replay_that_diverges_names_the_tick);
    ADD_TEST("snapshots", a_newer_replay_is_refused_by_its_version);
    ADD_TEST("snapshots", a_live_match_steps_runs_and_pauses_on_its_own_thread);
    ADD_TEST("snapshots", single_steps_do_not_put_off_running_on);
    return g_test_run();
}
