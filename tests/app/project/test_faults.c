/* Deaths, full disks and missing permissions. The program starts itself as the editor to kill. */
#include "app/project/editing.h"
#include "project/conflicts.h"
#include "project/game.h"
#include "support/program.h"

#include <glib/gstdio.h>
#include <signal.h>
#include <stdio.h>
#include <sys/resource.h>
#include <unistd.h>

#define KILLS TRIALS(100)
#define OTHER_SPEED "archetypes.wolf.stats.speed"
#define NOBODY 65534

static double get_number(const MusterValue *tree, const char *path)
{
    return muster_value_get_number(muster_value_get(tree, path), -1);
}

/* One edit that changes two documents. */
static bool set_both_speeds(MusterProject *project, double speed)
{
    g_autoptr(MusterValue) value = muster_value_new_number(speed);
    g_autoptr(MusterValue) half = muster_value_set(get_tree(project), SPEED, value, NULL);
    g_autoptr(MusterValue) whole = muster_value_set(half, OTHER_SPEED, value, NULL);

    return muster_project_replace(project, whole);
}

/* Prints each edit once the project has acknowledged it. */
G_NORETURN static void edit_until_killed(const char *folder)
{
    MusterProject *project = open_project(folder);

    for (long speed = (long)get_number(get_tree(project), SPEED) + 1;; speed++) {
        g_assert_true(set_both_speeds(project, (double)speed));
        printf("%ld\n", speed);
        fflush(stdout);

        if (speed % 4 == 0)
            save_project(project);
    }
}

/* Returns the last edit that was acknowledged. */
static double kill_an_editor(const char *folder, unsigned microseconds)
{
    g_autofree char *self = g_file_read_link("/proc/self/exe", NULL);
    g_autoptr(GSubprocess) editor = program_start(WORDS(self, "edit", folder));
    g_autoptr(GDataInputStream) lines =
        g_data_input_stream_new(g_subprocess_get_stdout_pipe(editor));
    char *line = g_data_input_stream_read_line(lines, NULL, NULL, NULL);
    double acknowledged = -1;

    g_usleep(microseconds);
    g_subprocess_force_exit(editor);
    for (; line; line = g_data_input_stream_read_line(lines, NULL, NULL, NULL)) {
        acknowledged = g_ascii_strtod(line, NULL);
        g_free(line);
    }

    g_assert_true(g_subprocess_wait(editor, NULL, NULL));
    g_assert_cmpint(g_subprocess_get_term_sig(editor), ==, SIGKILL);
    return acknowledged;
}

static void assert_saved_speeds_agree(const char *folder)
{
    g_autoptr(Game) game = game_open(folder, GAME_READ, NULL);
    const MusterValue *tree = muster_source_get_tree(game->source);

    g_assert_cmpfloat(get_number(tree, SPEED), ==, get_number(tree, OTHER_SPEED));
}

static void test_killed_editor(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    const char *folder = scratch_copy_meadow("game");

    scratch_replace(folder, "archetypes/wolf.json", "\"speed\": 3", "\"speed\": 2");
    for (int i = 0; i < KILLS; i++) {
        double acknowledged = kill_an_editor(folder, (unsigned)g_rand_int_range(random, 0, 12000));
        if (i % 2 == 0)
            assert_saved_speeds_agree(folder);

        g_autoptr(MusterProject) project = open_project(folder);
        g_auto(GStrv) conflicts = muster_project_dup_conflicts(project);
        double speed = get_number(get_tree(project), SPEED);

        g_assert_cmpstr(muster_project_get_notice(project), ==, NULL);
        g_assert_cmpstr(conflicts[0], ==, NULL);
        g_assert_true(speed == acknowledged || speed == acknowledged + 1);
        g_assert_cmpfloat(get_number(get_tree(project), OTHER_SPEED), ==, speed);
        assert_saved_speeds_agree(folder);

        g_assert_true(muster_project_undo(project));
        g_assert_cmpfloat(get_number(get_tree(project), SPEED), ==, speed - 1);
    }
}

static void test_interrupted_save(void)
{
    const char *folder = scratch_copy_meadow("game");

    scratch_write(folder, ".muster/journal/write/archetypes/sheep.json", "{\"label\": \"Whole\"}");
    scratch_write(folder, ".muster/journal/remove/archetypes/lamb.json", "");
    scratch_write(folder, ".muster/staging/write/archetypes/wolf.json", "{\"label\": \"Ha");

    g_autoptr(MusterProject) project = open_project(folder);
    assert_setting(project, "archetypes.sheep", "{\"label\": \"Whole\"}");
    assert_setting(project, "archetypes.lamb", NULL);
    assert_setting(project, OTHER_SPEED, "3");
    g_assert_false(scratch_exists(folder, ".muster/journal"));

    set_json(project, OTHER_SPEED, "5");
    save_project(project);
}

/* No file can grow past `bytes`, as on a disk that is full. */
static void limit_file_size(rlim_t bytes)
{
    struct rlimit limit;

    signal(SIGXFSZ, SIG_IGN);
    getrlimit(RLIMIT_FSIZE, &limit);
    limit.rlim_cur = MIN(bytes, limit.rlim_max);
    g_assert_cmpint(setrlimit(RLIMIT_FSIZE, &limit), ==, 0);
}

static void test_full_disk(void)
{
    const char *folder = scratch_copy_meadow("game");
    g_autofree char *before = scratch_dump(folder);
    g_autoptr(MusterProject) project = open_project(folder);

    set_json(project, SPEED, "4");
    paint_cell(project, GROUND, 0, 0, 0);

    /* There is room for the archetype, and not for the map. */
    limit_file_size(400);
    bool edited = set_both_speeds(project, 9);
    bool undone = muster_project_undo(project);
    bool saved = muster_project_save(project, NULL);
    limit_file_size(RLIM_INFINITY);

    g_autofree char *after = scratch_dump(folder);
    g_assert_false(edited || undone || saved);
    g_assert_cmpstr(after, ==, before);
    assert_setting(project, SPEED, "4");

    set_json(project, OTHER_SPEED, "5");
    reopen_project(&project);
    assert_setting(project, SPEED, "4");
    assert_setting(project, OTHER_SPEED, "5");
    save_project(project);
}

static void test_no_permission(void)
{
    const char *folder = scratch_copy_meadow("game");
    g_autofree char *before = scratch_dump(folder);
    g_autoptr(MusterProject) project = open_project(folder);
    g_autoptr(GError) error = NULL;
    bool is_root = geteuid() == 0;

    set_json(project, SPEED, "4");
    paint_cell(project, GROUND, 0, 0, 0);

    /* Permissions do not bind root, so the save is made as another user. */
    g_autofree char *way = g_strdup(folder);
    for (; is_root && g_str_has_prefix(way, g_getenv("G_TEST_TMPDIR")); *strrchr(way, '/') = '\0')
        g_chmod(way, 0755);
    program_expect(0, WORDS("chmod", "-R", "a+rwX", folder));
    g_chmod(scratch_path("game/maps"), 0555);

    g_assert_true(!is_root || setresuid(NOBODY, NOBODY, 0) == 0);
    muster_project_save(project, &error);
    g_assert_true(!is_root || setresuid(0, 0, 0) == 0);
    g_chmod(scratch_path("game/maps"), 0755);

    g_autofree char *after = scratch_dump(folder);
    g_assert_error(error, G_FILE_ERROR, G_FILE_ERROR_ACCES);
    assert_mentions(error->message, "maps/field.json");
    g_assert_cmpstr(after, ==, before);
    save_project(project);
}

int main(int argc, char **argv)
{
    if (argc == 3 && strcmp(argv[1], "edit") == 0)
        edit_until_killed(argv[2]);

    g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
    g_test_add_func("/faults/every-acknowledged-edit-survives-a-kill", test_killed_editor);
    g_test_add_func("/faults/the-next-opener-completes-a-committed-save", test_interrupted_save);
    g_test_add_func("/faults/a-full-disk-loses-nothing", test_full_disk);
    g_test_add_func("/faults/a-read-only-folder-stops-the-whole-save", test_no_permission);
    return g_test_run();
}
