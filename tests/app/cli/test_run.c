/* `muster run` and `muster test`, as a user runs them. */
#include "game/files.h"
#include "support/program.h"

#include <gdk-pixbuf/gdk-pixbuf.h>
#include <signal.h>

static bool same_hash(const MusterValue *a, const MusterValue *b)
{
    g_assert_nonnull(muster_value_get(a, "hash"));
    return muster_value_equal(muster_value_get(a, "hash"), muster_value_get(b, "hash"));
}

static void test_result(void)
{
    const char *folder = scratch_copy_meadow("game");
    g_autoptr(MusterValue) match = ask_muster(0, "run", "game", "--ticks", "40");
    g_autoptr(Outcome) text = run_muster(0, "run", "game", "--ticks", "40");

    assert_json(match, "ticks", "40");
    assert_json(match, "outcome", "\"running\"");
    assert_json(match, "alive", "{\"lamb\": 1, \"sheep\": 1, \"wolf\": 1}");
    g_assert_cmpfloat(muster_value_get_number(muster_value_get(match, "actions.graze"), 0), >, 0);
    g_assert_cmpfloat(muster_value_get_number(muster_value_get(match, "tick_ms.mean"), -1), >=, 0);
    g_assert_cmpfloat(muster_value_get_number(muster_value_get(match, "tick_ms.p99"), -1), >=, 0);
    assert_mentions(text->out, "Alive: lamb 1, sheep 1, wolf 1\n");
    g_assert_false(scratch_exists(folder, ".muster"));
}

static void test_ending(void)
{
    scratch_copy_meadow("game");
    g_autoptr(MusterValue) match = ask_muster(
        0, "run", "game", "--set", "project.plugins=[\"core\"]", "--set",
        "project.triggers={\"end\": {\"when\": \"time >= 2\", \"do\": [{\"use\": \"core.win\"}]}}");

    assert_json(match, "outcome", "\"victory\"");
    g_assert_cmpfloat_with_epsilon(muster_value_get_number(muster_value_get(match, "ticks"), 0), 60,
                                   2);
}

static void test_runaway(void)
{
    const char *folder = scratch_copy_meadow("game");

    scratch_write(folder, "archetypes/guard.json",
                  "{\"triggers\": {\"call\": {\"on\": \"spawn\", \"do\": [{\"use\": \"core.send\", "
                  "\"message\": \"m\"}]},"
                  " \"relay\": {\"on\": \"message\", \"message\": \"m\", \"do\": [{\"use\": "
                  "\"core.send\", \"message\": \"m\"}]}}}");
    expect_muster(0, "set", "game", "project.plugins=[\"core\"]",
                  "project.triggers.t={\"on\": \"start\", \"do\": [{\"use\": \"core.spawn\", "
                  "\"archetype\": \"guard\", \"count\": 5}]}");
    scratch_write(folder, "scenarios/alarm.json",
                  "{\"rules\": true, \"expect\": [{\"formula\": \"count(guard) == 5\"}]}");

    g_autoptr(Outcome) played = run_muster(0, "run", "game", "--ticks", "1");
    g_autoptr(Outcome) tested = run_muster(0, "test", "game", "alarm");
    g_autoptr(MusterValue) result = ask_muster(0, "test", "game", "alarm");

    assert_mentions(played->out, "archetypes.guard.triggers.relay: This trigger keeps");
    assert_mentions(tested->out, "# Warning: archetypes/guard.json");
    assert_mentions(muster_value_get_string(muster_value_get(result, "scenarios.0.warnings.0"), ""),
                    "archetypes.guard.triggers.relay");
}

static void test_what_changes_the_hash(void)
{
    const char *folder = scratch_copy_meadow("game");
    g_autofree char *before = scratch_dump(folder);
    g_autoptr(MusterValue) base = ask_muster(0, "run", "game", "--ticks", "40");
    g_autoptr(MusterValue) alone = ask_muster(0, "run", "game", "--ticks", "40", "--threads", "1");
    g_autoptr(MusterValue) changed =
        ask_muster(0, "run", "game", "--ticks", "40", "--set", "archetypes.sheep.stats.hunger=0");
    g_autofree char *after = scratch_dump(folder);

    g_assert_true(same_hash(base, alone));
    g_assert_false(same_hash(base, changed));
    g_assert_cmpstr(after, ==, before);
}

static void test_replay(void)
{
    scratch_copy_meadow("game");
    g_autoptr(MusterValue) first =
        ask_muster(0, "run", "game", "--ticks", "50", "--seed", "5", "--set",
                   "project.tick_rate=20", "--record", "a.replay");

    expect_muster(0, "set", "game", "archetypes.sheep.stats.hunger=0");
    g_autoptr(MusterValue) again = ask_muster(0, "run", "game", "--replay", "a.replay");
    g_assert_true(same_hash(first, again));
    assert_json(again, "ticks", "50");

    expect_muster(2, "run", "game", "--replay", "a.replay", "--seed", "1");
    expect_refusal("project.json", "run", "game", "--replay", "game/project.json");
}

static void test_refusals(void)
{
    const char *folder = scratch_copy_meadow("game");

    expect_muster(2, "run", "game", "--ticks", "-1");
    expect_muster(2, "run", "game", "--threads", "0");
    expect_muster(2, "run", "game", "--seed", "one");
    expect_refusal("moon", "run", "game", "--map", "moon");
    expect_refusal("project.json", "run", "game", "--ticks", "1", "--record",
                   "game/project.json/a.replay");

    scratch_write(folder, "brains/hunter.json", "[]");
    expect_refusal("brains/hunter.json", "run", "game");
}

static void test_screenshot(void)
{
    scratch_copy_meadow("game");
    expect_muster(0, "run", "game", "--ticks", "1", "--screenshot", "last.png");

    g_autoptr(GBytes) png = files_read(scratch_path("last.png"), NULL);
    g_autoptr(GdkPixbufLoader) loader = gdk_pixbuf_loader_new_with_type("png", NULL);
    g_assert_true(gdk_pixbuf_loader_write_bytes(loader, png, NULL));
    g_assert_true(gdk_pixbuf_loader_close(loader, NULL));

    GdkPixbuf *picture = gdk_pixbuf_loader_get_pixbuf(loader);
    const uint8_t *grass = gdk_pixbuf_read_pixels(picture) +
                           170 * gdk_pixbuf_get_rowstride(picture) +
                           600 * gdk_pixbuf_get_n_channels(picture);

    g_assert_cmpint(gdk_pixbuf_get_width(picture), ==, 40 * 32);
    g_assert_cmpint(gdk_pixbuf_get_height(picture), ==, 6 * 32);
    g_assert_cmpmem(grass, 3, "\x40\xa0\x40", 3);
}

static bool catches_interrupt(GSubprocess *process)
{
    g_autofree char *folder = g_build_filename("/proc", g_subprocess_get_identifier(process), NULL);
    g_autofree char *status = scratch_read(folder, "status");
    const char *mask = strstr(status, "SigCgt:") + strlen("SigCgt:");

    return g_ascii_strtoull(mask, NULL, 16) & 1u << (SIGINT - 1);
}

static void test_interrupt(void)
{
    scratch_copy_meadow("game");
    g_autoptr(GSubprocess) endless =
        program_start(WORDS(program_get_muster(), "run", "game", "--json", "--record", "a.replay"));

    while (!catches_interrupt(endless))
        g_usleep(1000);
    g_subprocess_send_signal(endless, SIGINT);

    g_autoptr(Outcome) outcome = program_finish(endless);
    g_autoptr(MusterValue) stopped = parse_json(outcome->out);
    g_autoptr(MusterValue) again = ask_muster(0, "run", "game", "--replay", "a.replay");
    g_assert_cmpint(outcome->status, ==, 130);
    g_assert_true(same_hash(stopped, again));
}

static void test_interrupt_of_scenario(void)
{
    static const int signals[] = {SIGINT, SIGTERM};

    scratch_write(
        scratch_copy_meadow("game"), "scenarios/ages.json",
        "{\"expect\": [{\"within\": 3600, \"mode\": \"finally\", \"formula\": \"true\"}]}");
    expect_muster(0, "trust", "game");
    expect_muster(0, "plugin", "new", "game", "own", "--kind", "system");
    scratch_replace(scratch_path("game"), "plugins/own/own.c", "MusterMatchInfo match",
                    "for (volatile int on = 1; on;) {}\nMusterMatchInfo match");
    expect_muster(0, "plugin", "build", "game");

    for (size_t i = 0; i < G_N_ELEMENTS(signals); i++) {
        g_autoptr(GSubprocess) endless = program_start(WORDS(program_get_muster(), "test", "game"));
        char first = 0;

        g_input_stream_read(g_subprocess_get_stdout_pipe(endless), &first, 1, NULL, NULL);
        g_subprocess_send_signal(endless, signals[i]);

        g_autoptr(Outcome) outcome = program_finish(endless);
        g_assert_cmpint(outcome->status, ==, 130);
    }
}

static void write_scenario(const char *folder, const char *file, const char *hunger)
{
    g_autofree char *text = g_strdup_printf(
        "{\"entities\": {\"dolly\": {\"archetype\": \"sheep\", \"at\": [2, 2], \"team\": \"flock\","
        " \"stats\": {\"hunger\": %s}}},"
        " \"expect\": [{\"entity\": \"dolly\", \"within\": 2, \"plan\": [\"graze\"]}]}",
        hunger);
    scratch_write(folder, file, text);
}

static void test_scenarios(void)
{
    const char *folder = scratch_copy_meadow("game");

    write_scenario(folder, "scenarios/hungry.json", "5");
    write_scenario(folder, "scenarios/sated.json", "0");

    g_autoptr(Outcome) tap = run_muster(1, "test", "game");
    assert_mentions(tap->out, "TAP version 13\n1..2\nok 1 - hungry\nnot ok 2 - sated\n# ");

    g_autoptr(MusterValue) one = ask_muster(0, "test", "game", "hungry");
    assert_json(
        one, "",
        "{\"passed\": 1, \"failed\": 0, \"scenarios\": [{\"id\": \"hungry\", \"ok\": true}]}");
    expect_refusal("“hungry”", "test", "game", "hungy");
}

static void test_why(void)
{
    scratch_copy_meadow("game");
    expect_muster(0, "set", "game",
                  "brains.hunter.actions.hunt.do=[{\"use\": \"core.wait\", \"seconds\": 500}]",
                  "project.plugins=[\"core\"]", "brains.hunter.facts.hungry=time > 0.99",
                  "brains.hunter.think_every=0.01",
                  "maps.field.entities.lone={\"archetype\": \"wolf\", \"name\": \"grey\", "
                  "\"at\": [3, 3]}");
    expect_muster(0, "run", "game", "--ticks", "700", "--record", "hunt.replay");

    g_autoptr(MusterValue) played = ask_muster(0, "why", "game", "-e", "grey", "-t", "700");
    g_autoptr(MusterValue) replayed =
        ask_muster(0, "why", "game", "-e", "lone", "-t", "700", "--replay", "hunt.replay");
    g_autoptr(Outcome) text = run_muster(0, "why", "game", "-e", "grey", "-t", "700", "--next");

    assert_json(played, "doing", "\"hunt\"");
    assert_json(played, "since", "30");
    assert_json(played, "record.0.began", "30");
    assert_json(played, "explanation.children.1.children.0.text", "\"tick 30\"");
    g_assert_true(muster_value_equal(played, replayed));
    assert_mentions(text->out, "grey (wolf) at tick 700: hunt, since tick 30\n");
    assert_mentions(text->out, "If it planned now\n  Brain hunter (tick 700)\n");

    expect_muster(0, "why", "game", "-e", "lamb", "-t", "1");
    expect_refusal("“grey”?", "why", "game", "-e", "gray", "-t", "1");
    expect_refusal("grey", "why", "game", "-e", "wolf#99", "-t", "1");
    expect_refusal("ends at tick 700", "why", "game", "-e", "grey", "-t", "701", "--replay",
                   "hunt.replay");
    expect_refusal("“grey” is dead at tick 90", "why", "game", "-e", "grey", "-t", "90", "--set",
                   "archetypes.wolf.triggers={\"end\": {\"when\": \"time > 2\", \"do\": "
                   "[{\"use\": \"core.destroy\"}]}}");
    expect_muster(2, "why", "game", "-e", "grey");
    expect_muster(2, "why", "game", "-e", "grey", "-t", "1", "--scenario", "a", "--seed", "1");
}

/* The wolf stands at (30.5, 2.5). */
static void test_why_a_point(void)
{
    scratch_copy_meadow("game");
    expect_muster(
        0, "set", "game", "project.plugins=[\"core\"]",
        "archetypes.wolf.sensors.den={\"radius\": 2, \"source\": {\"use\": \"core.grid\"}, "
        "\"filters\": {\"west\": \"target.x < 31\"}, \"scores\": {\"far\": {\"weight\": 3}}}");

    g_autoptr(Outcome) whole = run_muster(0, "why", "game", "-e", "wolf", "-t", "0");
    g_autoptr(Outcome) listed =
        run_muster(0, "why", "game", "-e", "wolf", "-t", "0", "--query", "den");
    g_autoptr(MusterValue) picked =
        ask_muster(0, "why", "game", "-e", "wolf", "-t", "0", "--point", "29.5,2.6");

    assert_mentions(whole->out, "den = 9: 9 of 13 pass\n");
    assert_mentions(listed->out, "(32.5, 2.5) [left out]: it fails the filter “west”\n");
    assert_json(picked, "explanation.children.1.children.0.children.0.children.0.number", "1.5");
    expect_refusal("It has: den.", "why", "game", "-e", "wolf", "-t", "0", "--query", "near");
    expect_refusal("No candidate", "why", "game", "-e", "wolf", "-t", "0", "--point", "1,1");
    expect_muster(2, "why", "game", "-e", "wolf", "-t", "0", "--point", "1");
}

/* The tree is a plugin's, so its sentences can come from the project's own translation. */
static void test_why_translated(void)
{
    const char *folder = scratch_copy_meadow("game");

    expect_muster(0, "set", "game", "project.plugins=[\"core\"]",
                  "brains.hunter={\"kind\": \"tree\", \"root\": {\"node\": \"guard\", "
                  "\"when\": \"hunger > 1\", \"child\": {\"node\": \"do\", \"do\": "
                  "[{\"use\": \"core.wait\"}]}}}");
    g_setenv("LANGUAGE", "eo", TRUE);
    scratch_write(folder, "po/eo.po", "msgid \"The guard “%s” held.\"\nmsgstr \"Gardo %s.\"\n");

    g_autoptr(MusterValue) sound = ask_muster(0, "why", "game", "-e", "wolf", "-t", "2");

    scratch_write(folder, "po/eo.po", "msgid \"The guard “%s” held.\"\nmsgstr \"%s %s %n\"\n");

    g_autoptr(MusterValue) wrong = ask_muster(0, "why", "game", "-e", "wolf", "-t", "2");

    g_setenv("LANGUAGE", "en", TRUE);
    assert_json(sound, "record.0.why_it_began", "\"gardo hunger > 1\"");
    assert_json(wrong, "record.0.why_it_began", "\"the guard “hunger > 1” held\"");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
    g_test_add_func("/run/it-reports-the-match", test_result);
    g_test_add_func("/run/it-stops-when-the-match-ends", test_ending);
    g_test_add_func("/run/settings-change-the-hash-and-threads-do-not", test_what_changes_the_hash);
    g_test_add_func("/run/a-replay-needs-nothing-else", test_replay);
    g_test_add_func("/run/bad-options-and-documents-are-refused", test_refusals);
    g_test_add_func("/run/a-screenshot-shows-the-map", test_screenshot);
    g_test_add_func("/run/an-interrupted-match-is-reported-and-recorded", test_interrupt);
    g_test_add_func("/cli/run/the-first-signal-ends-a-scenario-that-never-ends",
                    test_interrupt_of_scenario);
    g_test_add_func("/test/scenarios-are-reported-in-tap-and-json", test_scenarios);
    g_test_add_func("/run/a-trigger-that-runs-away-is-named", test_runaway);
    g_test_add_func("/why/it-explains-an-entity-or-says-why-it-cannot", test_why);
    g_test_add_func("/why/it-explains-an-entity-or-says-why-it-cannot-a-point", test_why_a_point);
    g_test_add_func("/why/a-plugins-sentence-is-translated-unless-its-format-differs",
                    test_why_translated);
    return g_test_run();
}
