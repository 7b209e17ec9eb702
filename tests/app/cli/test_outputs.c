/* No output of any command takes the place of a project's own files, or becomes one. */
#include "support/program.h"

#include <unistd.h>

#define REFUSAL "Choose another place"

static char *dup_fingerprint(void)
{
    g_autoptr(Outcome) listing =
        program_run(0, WORDS("sh", "-c", "find . | sort; find . -type f -exec cksum {} + | sort"));

    return g_steal_pointer(&listing->out);
}

static void make_link(const char *target, const char *name)
{
    g_assert_cmpint(symlink(target, scratch_path(name)), ==, 0);
}

/* The game's brains and one of its archetypes are kept outside it. */
static void prepare(void)
{
    const char *folder = scratch_copy_meadow("game");

    scratch_copy_meadow("other");
    scratch_write(folder, "plugins/wind/wind.c", "/* Mine. */");
    scratch_write(folder, "po/es.po", "");
    scratch_write(folder, ".muster/workspace.db", "");
    scratch_write(scratch_path("shared"), "notes", "");
    program_expect(0, WORDS("mv", "game/brains", "game/archetypes/wolf.json", "shared"));
    make_link("../shared/brains", "game/brains");
    make_link("../../shared/wolf.json", "game/archetypes/wolf.json");
    make_link("game/maps", "to-maps");
    make_link("game/project.json", "to-project");
    make_link("game/maps/later.json", "to-nothing");
}

static void test_every_place(void)
{
    static const char *const places[] = {
        "game/project.json",
        "game/maps/field.json",
        "game/maps/new.json",
        "game/maps/new.json/within",
        "game/scenarios/new.json",
        "game/scenarios",
        "game/assets/plain.svg",
        "game/plugins/wind/wind.c",
        "game/plugins/wind/new.c",
        "game/po/es.po",
        "game/.muster/workspace.db",
        "game/.muster/journal/write/project.json",
        "./game/absent/../maps//field.json",
        "game/brains/grazer.json",
        "shared/brains/grazer.json",
        "shared/brains/new.json",
        "shared/wolf.json",
        "to-maps/field.json",
        "to-maps/../project.json",
        "to-project",
        "to-nothing",
        "other/maps/field.json",
    };

    prepare();
    g_autofree char *before = dup_fingerprint();

    for (size_t i = 0; i < G_N_ELEMENTS(places); i++)
        expect_refusal(REFUSAL, "run", "game", "--ticks", "1", "--record", places[i]);

    g_autofree char *after = dup_fingerprint();
    g_assert_cmpstr(after, ==, before);
}

static void test_every_command(void)
{
    static const char map[] = "game/maps/new.json";

    scratch_copy_meadow("game");
    expect_muster(0, "sweep", "game", "--seeds", "1", "--ticks", "1", "-o", "runs.db");
    expect_muster(0, "export", "game", "--format", "package", "-o", "a.mustergame");
    g_autofree char *before = dup_fingerprint();

    for (const char *const *format = WORDS("package", "bundle", "tmx", "tmj", "png"); *format;
         format++)
        expect_refusal(REFUSAL, "export", "game", "--format", *format, "-o", map);
    expect_refusal(REFUSAL, "export", "game", "--format", "bundle", "-o", "game/assets/out");
    expect_refusal(REFUSAL, "run", "game", "--ticks", "1", "--screenshot", map);
    expect_refusal(REFUSAL, "sweep", "game", "--seeds", "1", "--ticks", "1", "-o", map);
    expect_refusal(REFUSAL, "tune", "game", "--vary", "archetypes.sheep.stats.speed=1:3",
                   "--win-rate", "0.5", "--ticks", "1", "-o", map);
    expect_refusal(REFUSAL, "report", "runs.db", "--html", map);
    expect_refusal(REFUSAL, "new", "game/steering");
    expect_refusal(REFUSAL, "import", "a.mustergame", "game/steering");
    expect_refusal(REFUSAL, "run", "a.mustergame", "--ticks", "1", "--record", "a.mustergame");
    expect_refusal(REFUSAL, "export", "a.mustergame", "--format", "tmx", "-o", "a.mustergame");

    g_autofree char *after = dup_fingerprint();
    g_assert_cmpstr(after, ==, before);
}

/* The second export's map is new, and the image beside it is by then one of the assets. */
static void test_side_files(void)
{
    const char *folder = scratch_copy_meadow("game");

    expect_muster(0, "export", "game", "--format", "tmx", "-o", "game/assets/field.tmx");
    scratch_remove(folder, "assets/field.tmx");
    g_autofree char *before = dup_fingerprint();

    expect_refusal("plain.svg.png", "export", "game", "--format", "tmx", "-o",
                   "game/assets/field.tmx");

    g_autofree char *after = dup_fingerprint();
    g_assert_cmpstr(after, ==, before);
}

static void test_free_places(void)
{
    static const char *const places[] = {
        "game/match.json",    "game/out/maps/field.json", "game/maps/field.replay",
        "web/project.replay", "web/assets/match.json",    "shared/notes",
    };

    prepare();
    scratch_write(scratch_path("web"), "project.json", "{\"name\": \"Another tool's\"}");
    for (size_t i = 0; i < 2 * G_N_ELEMENTS(places); i++)
        expect_muster(0, "run", "game", "--ticks", "1", "--record", places[i / 2]);

    expect_muster(0, "export", "game", "--format", "png", "-o", "game/assets/menu.png");
    expect_muster(0, "check", "game");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
    g_test_add_func("/outputs/no-path-leads-to-a-project-s-own-file", test_every_place);
    g_test_add_func("/outputs/every-command-spares-the-project", test_every_command);
    g_test_add_func("/outputs/the-images-beside-a-map-replace-no-asset", test_side_files);
    g_test_add_func("/outputs/other-places-in-a-project-are-free", test_free_places);
    return g_test_run();
}
