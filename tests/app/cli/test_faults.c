/* Every command that writes, on a full disk, without permission, and killed. */
#include "project/files.h"
#include "support/program.h"

#include <linux/capability.h>
#include <sys/prctl.h>
#include <unistd.h>

#define KILLS TRIALS(20)

/* Each is for sh, where $0 is muster. The last four replace a file that is there. */
static const char *const commands[] = {
    "\"$0\" set game archetypes.sheep.stats.speed=7 maps.field.entities.e1.at=5,5",
    "\"$0\" fmt game",
    "\"$0\" import old/field.tmx game --as copy",
    "\"$0\" plugin new game wind",
    "\"$0\" new old/fresh --template village",
    "\"$0\" import old/game.mustergame old/unpacked",
    "\"$0\" export game --format bundle -o old/bundle",
    "\"$0\" export game --format package -o old/game.mustergame",
    "\"$0\" export game --format tmx -o old/field.tmx",
    "\"$0\" export game --format tmj -o old/field.tmx",
    "\"$0\" run game --ticks 3 --record old/field.tmx",
};

static void prepare(void)
{
    const char *folder = scratch_copy_meadow("game");

    expect_muster(0, "export", "game", "--format", "tmx", "-o", "old/field.tmx");
    expect_muster(0, "export", "game", "--format", "package", "-o", "old/game.mustergame");
    expect_muster(0, "fmt", "game");
    scratch_replace(folder, "maps/field.json", "\"width\": 40", "\"width\":40");
    scratch_replace(folder, "archetypes/wolf.json", "\"speed\": 3", "\"speed\":3");
}

/* Hidden files count too, so that nothing is left lying about. */
static char *dup_fingerprint(void)
{
    g_autoptr(Outcome) sums =
        program_run(0, WORDS("sh", "-c", "find . -type f -exec cksum {} + | sort"));

    return g_steal_pointer(&sums->out);
}

static void expect_all_to_fail(const char *condition, const char *cause)
{
    g_autofree char *before = dup_fingerprint();

    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        g_autofree char *script = g_strconcat(condition, "exec ", commands[i], NULL);
        g_autoptr(Outcome) failed = program_run(1, WORDS("sh", "-c", script, program_get_muster()));
        g_autofree char *after = dup_fingerprint();

        g_test_message("%s", commands[i]);
        assert_mentions(failed->err, cause);
        g_assert_cmpstr(after, ==, before);
    }
}

/* No file can grow past 512 bytes, which binds root too. An archetype fits, and the map does not.
 */
static void test_full_disk(void)
{
    prepare();
    expect_all_to_fail("trap '' XFSZ; ulimit -f 1; ", "File too large");
}

static void test_no_permission(void)
{
    prepare();
    program_expect(0, WORDS("chmod", "-R", "a-w", "."));
    expect_all_to_fail("", "Permission denied");
    expect_muster(0, "run", "game", "--ticks", "3");
    program_expect(0, WORDS("chmod", "-R", "u+w", "."));
}

static void test_one_folder_without_permission(void)
{
    prepare();
    program_expect(0, WORDS("chmod", "a-w", "game/maps"));

    g_autofree char *before = dup_fingerprint();
    g_autoptr(Outcome) failed =
        program_run(1, WORDS("sh", "-c", commands[0], program_get_muster()));
    g_autofree char *after = dup_fingerprint();

    program_expect(0, WORDS("chmod", "u+w", "game/maps"));
    assert_mentions(failed->err, "maps/field.json”: Permission denied");
    g_assert_cmpstr(after, ==, before);
}

static int64_t time_one_run(const char *const *words)
{
    int64_t start = g_get_monotonic_time();

    program_expect(0, words);
    return g_get_monotonic_time() - start;
}

static void kill_late(const char *const *words, int64_t lifetime, GRand *random)
{
    g_autoptr(GSubprocess) victim = program_start(words);

    g_usleep((gulong)((double)lifetime * g_rand_double_range(random, 0.5, 1.1)));
    g_subprocess_force_exit(victim);
    g_assert_true(g_subprocess_wait(victim, NULL, NULL));
}

static void test_killed_map_export(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(5);
    const char *const *words =
        WORDS(program_get_muster(), "export", "game", "--format", "tmx", "-o", "out/field.tmx");

    scratch_copy_meadow("game");

    int64_t lifetime = time_one_run(words);
    g_autofree char *whole = scratch_dump(scratch_path("out"));

    for (int i = 0; i < KILLS; i++) {
        scratch_remove(scratch_path(""), "out");
        g_assert_true(files_make_folder(scratch_path("out"), NULL));
        kill_late(words, lifetime, random);

        g_autofree char *found = scratch_dump(scratch_path("out"));

        if (scratch_exists(scratch_path("out"), "field.tmx"))
            g_assert_cmpstr(found, ==, whole);
    }
}

/* An import adds a map, a tileset and an image. */
static void test_killed_import(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(6);
    const char *const *words = WORDS(program_get_muster(), "import", "old/field.tmx", "copy");

    prepare();

    g_autofree char *before = scratch_dump(scratch_copy_meadow("copy"));
    int64_t lifetime = time_one_run(words);
    g_autofree char *after = scratch_dump(scratch_path("copy"));

    for (int i = 0; i < KILLS; i++) {
        scratch_remove(scratch_path(""), "copy");
        scratch_copy_meadow("copy");
        kill_late(words, lifetime, random);
        expect_muster(0, "get", "copy", "project.name");

        g_autofree char *found = scratch_dump(scratch_path("copy"));

        if (!g_str_equal(found, before))
            g_assert_cmpstr(found, ==, after);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);

    /* Without this capability, permissions bind the programs that root starts. */
    g_assert_true(geteuid() != 0 || prctl(PR_CAPBSET_READ, CAP_DAC_OVERRIDE) == 0 ||
                  prctl(PR_CAPBSET_DROP, CAP_DAC_OVERRIDE) == 0);

    g_test_add_func("/faults/on-a-full-disk-no-command-changes-anything", test_full_disk);
    g_test_add_func("/faults/without-permission-no-command-changes-anything", test_no_permission);
    g_test_add_func("/faults/one-read-only-folder-stops-the-whole-set",
                    test_one_folder_without_permission);
    g_test_add_func("/faults/a-killed-export-leaves-no-map-without-its-images",
                    test_killed_map_export);
    g_test_add_func("/faults/a-killed-import-is-all-or-nothing", test_killed_import);
    return g_test_run();
}
