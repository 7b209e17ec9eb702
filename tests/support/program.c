#include "support/program.h"

void outcome_free(Outcome *outcome)
{
    g_free(outcome->out);
    g_free(outcome->err);
    g_free(outcome);
}

const char *program_get_muster(void)
{
    g_autofree char *path = g_test_build_filename(G_TEST_BUILT, "..", "app", "muster", NULL);
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);

    return g_intern_string(absolute);
}

GSubprocess *program_start(const char *const *words)
{
    g_autoptr(GSubprocessLauncher) launcher =
        g_subprocess_launcher_new(G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_PIPE);
    g_autoptr(GError) error = NULL;

    g_subprocess_launcher_set_cwd(launcher, scratch_path(""));
    g_subprocess_launcher_unsetenv(launcher, "DISPLAY");
    g_subprocess_launcher_unsetenv(launcher, "WAYLAND_DISPLAY");
    g_subprocess_launcher_unsetenv(launcher, "XDG_DATA_DIRS");
    g_subprocess_launcher_setenv(launcher, "HOME", g_get_home_dir(), TRUE);
    g_subprocess_launcher_setenv(launcher, "XDG_CONFIG_HOME", g_get_user_config_dir(), TRUE);
    g_subprocess_launcher_setenv(launcher, "XDG_DATA_HOME", g_get_user_data_dir(), TRUE);
    g_subprocess_launcher_setenv(launcher, "XDG_CACHE_HOME", g_get_user_cache_dir(), TRUE);
    g_subprocess_launcher_setenv(launcher, "XDG_STATE_HOME", g_get_user_state_dir(), TRUE);

    GSubprocess *process = g_subprocess_launcher_spawnv(launcher, words, &error);
    g_assert_no_error(error);
    return process;
}

Outcome *program_finish(GSubprocess *process)
{
    Outcome *outcome = g_new0(Outcome, 1);
    g_autoptr(GError) error = NULL;

    g_subprocess_communicate_utf8(process, NULL, NULL, &outcome->out, &outcome->err, &error);
    g_assert_no_error(error);
    outcome->status = g_subprocess_get_if_exited(process) ? g_subprocess_get_exit_status(process)
                                                          : -g_subprocess_get_term_sig(process);
    return outcome;
}

Outcome *program_run(int status, const char *const *words)
{
    g_autoptr(GSubprocess) process = program_start(words);
    Outcome *outcome = program_finish(process);

    if (outcome->status != status) {
        g_error("“%s” ended with %d, not %d:\n%s%s", g_strjoinv(" ", (char **)words),
                outcome->status, status, outcome->out, outcome->err);
    }
    return outcome;
}

MusterValue *program_ask(int status, const char *const *words)
{
    g_autoptr(Outcome) outcome = program_run(status, words);
    return parse_json(outcome->out);
}

void program_expect(int status, const char *const *words)
{
    outcome_free(program_run(status, words));
}

char *program_install(void)
{
    g_autofree char *build = g_test_build_filename(G_TEST_BUILT, "..", NULL);
    char *root = g_dir_make_tmp("muster-XXXXXX", NULL);
    g_autoptr(GSubprocess) meson =
        g_subprocess_new(G_SUBPROCESS_FLAGS_STDOUT_SILENCE, NULL, "meson", "install", "-C", build,
                         "--no-rebuild", "--destdir", root, NULL);

    g_assert_true(g_subprocess_wait_check(meson, NULL, NULL));
    return root;
}
