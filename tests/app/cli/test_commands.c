/* The commands that create, read and change a project, as a user runs them. */
#include "support/program.h"

#include <glib/gstdio.h>

#define SPEED "archetypes.sheep.stats.speed"
#define COST "brains.grazer.actions.graze.cost"
#define GRAZER "brains/grazer.json"

#define assert_get(path, json)                                                                     \
    do {                                                                                           \
        g_autoptr(MusterValue) got_ = ask_muster(0, "get", "game", path);                          \
        assert_json(got_, "", json);                                                               \
    } while (0)

static void assert_unchanged(const char *folder, const char *before)
{
    g_autofree char *after = scratch_dump(folder);
    g_assert_cmpstr(after, ==, before);
}

static void test_help(void)
{
    g_autoptr(Outcome) overview = run_muster(0, "--help");
    g_autoptr(GRegex) pattern =
        g_regex_new("^  ([a-z]+)( [a-z]+)?  +[A-Z]", G_REGEX_MULTILINE, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    unsigned count = 0;

    for (g_regex_match(pattern, overview->out, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL), count++) {
        g_auto(GStrv) words = g_match_info_fetch_all(match);
        g_autoptr(Outcome) help = run_muster(0, words[1], words[2] ? words[2] + 1 : "-h", "-h");
        const char *example = strstr(help->out, "Example:\n");

        assert_mentions(help->out, "--json");
        g_assert_nonnull(example);
        assert_mentions(example, words[1]);
    }
    g_assert_cmpuint(count, >=, 12);

    g_autoptr(Outcome) topic = run_muster(0, "help", "plugin", "new");
    assert_mentions(topic->out, "--kind");
}

static void test_wrong_usage(void)
{
    g_autoptr(Outcome) unknown = run_muster(2, "chekc");

    assert_mentions(unknown->err, "“check”");
    g_assert_cmpstr(unknown->out, ==, "");
    expect_muster(2, "check");
    expect_muster(2, "check", "a", "b");
    expect_muster(2, "check", "a", "--colour");
    expect_muster(2, "set", "a", "project.name");
    expect_muster(2, "plugin");
    expect_refusal("nowhere", "check", "nowhere");
    expect_refusal("project.json", "check", ".");

    scratch_copy_meadow("game");
    g_autoptr(Outcome) slip = run_muster(2, "plugin", "biuld");
    g_autoptr(Outcome) folder = run_muster(2, "game");

    assert_mentions(slip->err, "“plugin build”");
    assert_mentions(folder->err, "muster edit");
    expect_refusal("one document", "check", "game/" GRAZER);
}

static void test_no_gtk(void)
{
    g_autoptr(Outcome) libraries = program_run(0, WORDS("ldd", program_get_muster()));

    assert_mentions(libraries->out, "libmuster");
    g_assert_null(strstr(libraries->out, "libgtk"));
}

static void test_new(void)
{
    g_autoptr(MusterValue) made = ask_muster(0, "new", "a/mein Spiel ñ");
    g_autoptr(MusterValue) found = ask_muster(0, "check", "a/mein Spiel ñ");
    g_autoptr(MusterValue) formatted = ask_muster(0, "fmt", "a/mein Spiel ñ");

    assert_json(made, "template", "\"empty\"");
    assert_json(found, "", "{\"errors\": [], \"warnings\": []}");
    assert_json(formatted, "changed", "[]");

    g_mkdir(scratch_path("vacant"), 0755);
    expect_muster(0, "new", "vacant");
    g_assert_true(scratch_exists(scratch_path("vacant"), ".muster/schemas/map.schema.json"));

    scratch_write(scratch_path("taken"), "notes.txt", "mine");
    expect_refusal("already has files", "new", "taken");
    assert_unchanged(scratch_path("taken"), "--- notes.txt\nmine");
    expect_refusal("empty", "new", "other", "--template", "../projects/empty");
    g_assert_false(scratch_exists(scratch_path(""), "other"));
}

static void test_reading_writes_nothing(void)
{
    const char *folder = scratch_copy_meadow("game");
    g_autoptr(MusterValue) info = ask_muster(0, "info", "game", "--map", "field");

    assert_json(info, "",
                "{\"map\": \"field\", \"width\": 40, \"height\": 6, \"tile_layers\": 2,"
                " \"cells\": 242, \"objects\": 4}");
    assert_get(SPEED, "2");
    assert_get("archetypes.lamb.stats.hunger", "5");
    assert_get("project.tick_rate", "30");
    expect_muster(0, "check", "game/project.json");
    expect_refusal("tick_rate", "get", "game", "project.tick_rte");
    expect_refusal("field", "info", "game", "--map", "feld");
    g_assert_false(scratch_exists(folder, ".muster"));
}

static void test_set(void)
{
    scratch_copy_meadow("game");
    expect_muster(0, "set", "game", SPEED "=2.5", COST "=hunger + 1", "project.name=a=b 'ñ'",
                  "archetypes.wolf.tags=[\"wild\"]");

    assert_get(SPEED, "2.5");
    assert_get(COST, "\"hunger + 1\"");
    assert_get("project.name", "\"a=b 'ñ'\"");
    assert_get("archetypes.wolf.tags", "[\"wild\"]");
}

static void test_set_is_all_or_none(void)
{
    const char *folder = scratch_copy_meadow("game");
    g_autofree char *before = scratch_dump(folder);

    expect_refusal("tick_rate", "set", "game", SPEED "=9", "project.tick_rate=fast");
    expect_refusal("240", "set", "game", SPEED "=9", "project.tick_rate=1000");
    expect_refusal("hunger", "set", "game", SPEED "=9", COST "=hungr");
    expect_refusal("goat", "set", "game", SPEED "=9", "archetypes.goat.label=Goat");
    assert_unchanged(folder, before);
}

static void test_set_mends(void)
{
    const char *folder = scratch_copy_meadow("game");

    scratch_replace(folder, GRAZER, "hunger + near", "hungr + near");
    scratch_replace(folder, "brains/hunter.json", "1 + near", "1 + naer");

    g_autoptr(MusterValue) found = ask_muster(1, "check", "game");
    assert_json(found, "errors.0.file", "\"" GRAZER "\"");
    assert_json(found, "errors.0.path", "\"" COST "\"");

    expect_muster(0, "set", "game", COST "=1");
    expect_muster(0, "set", "game", "brains.hunter.actions.hunt.cost=1");
    expect_muster(0, "check", "game");
}

static void test_fmt(void)
{
    const char *folder = scratch_copy_meadow("game");
    g_autofree char *before = scratch_dump(folder);
    GStatBuf status;

    scratch_replace(folder, GRAZER, "{\n", "\xef\xbb\xbf{\r\n\t");
    g_chmod(scratch_path("game/" GRAZER), 0640);

    g_autoptr(MusterValue) result = ask_muster(0, "fmt", "game");
    assert_json(result, "changed", "[\"" GRAZER "\"]");
    assert_unchanged(folder, before);
    g_stat(scratch_path("game/" GRAZER), &status);
    g_assert_cmpuint(status.st_mode & 0777, ==, 0640);
}

static void test_broken_document(void)
{
    const char *folder = scratch_copy_meadow("game");

    scratch_write(folder, GRAZER, "{\n  \"kind\": \"goap\",\n}\n");
    scratch_replace(folder, "project.json", "{", "{ ");
    g_autofree char *before = scratch_dump(folder);

    expect_refusal(GRAZER ":", "check", "game");
    expect_refusal("comma", "fmt", "game");
    expect_refusal("comma", "texts", "game");
    expect_refusal(GRAZER, "set", "game", COST "=1");
    expect_refusal(GRAZER, "get", "game", COST);
    assert_unchanged(folder, before);
}

/* The map names the teams that project.json declares. */
static void test_one_slip_is_one_error(void)
{
    scratch_replace(scratch_copy_meadow("game"), "project.json", "{", "{,");

    g_autoptr(MusterValue) found = ask_muster(1, "check", "game");
    g_autoptr(Outcome) played = run_muster(1, "run", "game");

    assert_json(found, "errors.0.file", "\"project.json\"");
    assert_json(found, "errors.1", NULL);
    g_assert_null(strstr(played->err, "maps/"));
}

static void test_unread_files(void)
{
    const char *folder = scratch_copy_meadow("game");

    scratch_write(folder, "archetypes/wild/fox.json", "{}");
    scratch_write(folder, "archetypes/notes.txt", "");
    scratch_write(folder, "assets/fox.png", "version https://git-lfs.github.com/spec/v1\n");

    g_autoptr(MusterValue) found = ask_muster(0, "check", "game");
    g_autoptr(Outcome) packed =
        run_muster(0, "export", "game", "-f", "package", "-o", "a.mustergame");

    assert_json(found, "warnings.0.file", "\"archetypes/wild/fox.json\"");
    assert_json(found, "warnings.1.file", "\"assets/fox.png\"");
    assert_json(found, "warnings.2", NULL);
    assert_mentions(packed->err, "assets/fox.png");
}

static void test_bad_translations(void)
{
    const char *folder = scratch_copy_meadow("game");

    scratch_write(folder, "po/de.po",
                  "\xef\xbb\xbf# Deutsch\r\nmsgid \"\"\r\n\"a \\\"wolf\\\"\"\r\nmsgstr \"\"\r\n");
    scratch_write(folder, "po/es.po", "msgid \"Woodcutter\"\nmsgstr \"Le\xf1or\"\n");
    scratch_write(folder, "po/fr.po", "\nmsgid \"Wolf\"\n<<<<<<< HEAD\nmsgstr \"Loup\"\n=======\n");
    scratch_write(folder, "po/it.po", "msgid \"Wolf\"\nmsgstr \"Il \"lupo\"\"\n");

    g_autoptr(MusterValue) found = ask_muster(0, "check", "game");

    assert_json(found, "warnings.0.file", "\"po/es.po\"");
    assert_json(found, "warnings.0.message",
                "\"The byte 0xF1 is not UTF-8 text. Save it as UTF-8.\"");
    assert_json(found, "warnings.1.file", "\"po/fr.po\"");
    assert_json(found, "warnings.1.line", "3");
    assert_json(found, "warnings.2.line", "2");
    assert_json(found, "warnings.3", NULL);
}

static void test_unbuilt_plugin(void)
{
    scratch_copy_meadow("game");
    expect_muster(0, "plugin", "new", "game", "legs", "--kind", "executor");
    expect_muster(0, "trust", "game");

    g_autoptr(MusterValue) found = ask_muster(1, "check", "game");

    assert_json(found, "errors.0.id", "\"plugin-not-built\"");
    assert_json(found, "errors.1", NULL);
}

static void test_outputs(void)
{
    scratch_copy_meadow("game");
    g_autoptr(MusterValue) played =
        ask_muster(0, "run", "game", "--ticks", "1", "--record", "a/b.replay");
    g_autoptr(MusterValue) packed = ask_muster(0, "export", "game", "-f", "package", "-o", "c/d");

    assert_json(played, "warnings", "[]");
    assert_mentions(muster_value_get_string(muster_value_get(packed, "warnings.0"), ""),
                    ".mustergame");
    expect_muster(0, "run", "c/d", "--replay", "a/b.replay");
    expect_muster(0, "sweep", "game", "--ticks", "1", "--seeds", "1", "-o", "e/f.db");
    expect_muster(0, "report", "e/f.db", "--html", "g/h.html");

    expect_refusal("not an ordinary file", "export", "game", "-f", "package", "-o", "a");
    expect_refusal("not an ordinary file", "export", "game", "-f", "tmx", "-o", "a");
    g_assert_false(scratch_exists(scratch_path("."), "a-images"));

    program_expect(
        1, WORDS("sh", "-c", "echo 1 1 2 2 | \"$0\" path game >/dev/full", program_get_muster()));
}

static void test_concurrent_sets(void)
{
    GSubprocess *writers[8];

    scratch_copy_meadow("game");
    for (size_t i = 0; i < G_N_ELEMENTS(writers); i++) {
        g_autofree char *assignment = g_strdup_printf("archetypes.wolf.stats.s%zu=1", i);
        writers[i] = program_start(WORDS(program_get_muster(), "set", "game", assignment));
    }
    for (size_t i = 0; i < G_N_ELEMENTS(writers); i++) {
        g_assert_true(g_subprocess_wait_check(writers[i], NULL, NULL));
        g_object_unref(writers[i]);
    }

    g_autoptr(MusterValue) stats = ask_muster(0, "get", "game", "archetypes.wolf.stats");
    g_assert_cmpuint(muster_value_get_count(stats), ==, 2 + G_N_ELEMENTS(writers));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
    g_test_add_func("/cli/every-command-has-help-with-an-example", test_help);
    g_test_add_func("/cli/wrong-usage-is-2-and-bad-input-is-1", test_wrong_usage);
    g_test_add_func("/cli/it-does-not-link-gtk", test_no_gtk);
    g_test_add_func("/cli/new-makes-a-clean-project-and-spares-full-folders", test_new);
    g_test_add_func("/cli/reading-gives-defaults-and-writes-nothing", test_reading_writes_nothing);
    g_test_add_func("/cli/set-reads-values-by-their-type", test_set);
    g_test_add_func("/cli/set-changes-all-or-none", test_set_is_all_or_none);
    g_test_add_func("/cli/set-mends-one-error-of-several", test_set_mends);
    g_test_add_func("/cli/fmt-restores-the-canonical-bytes", test_fmt);
    g_test_add_func("/cli/a-broken-document-is-named-and-left-alone", test_broken_document);
    g_test_add_func("/cli/a-document-that-does-not-parse-is-one-error", test_one_slip_is_one_error);
    g_test_add_func("/cli/a-file-that-cannot-be-used-is-warned-of", test_unread_files);
    g_test_add_func("/cli/a-bad-line-of-a-translation-is-named", test_bad_translations);
    g_test_add_func("/cli/an-unbuilt-plugin-is-one-error", test_unbuilt_plugin);
    g_test_add_func("/cli/an-output-gets-its-folder-or-is-refused", test_outputs);
    g_test_add_func("/cli/sets-at-once-lose-no-change", test_concurrent_sets);
    return g_test_run();
}
