#include "faults/faults.h"

#include <signal.h>
#include <stdlib.h>

#ifdef __SANITIZE_ADDRESS__
#define STRIDE 7
#else
#define STRIDE 1
#endif

/* Gives the lines of the log to `calls`. Step 0 is never reached. */
static Outcome *run_with_fault(const char *const *words, Fault fault, unsigned step, GStrv *calls)
{
    g_autofree char *built = g_test_build_filename(G_TEST_BUILT, "faults", "fault-points.so", NULL);
    g_autofree char *library = realpath(built, NULL);
    g_autofree char *root = realpath(scratch_path(""), NULL);
    g_autofree char *log = g_build_filename(g_get_user_cache_dir(), "faults.log", NULL);
    g_autofree char *sanitizer =
        g_strconcat("verify_asan_link_order=0:", g_getenv("ASAN_OPTIONS"), NULL);
    g_autofree char *number = g_strdup_printf("%u", step);
    const char *const variables[][2] = {
        {"LD_PRELOAD", library}, {"ASAN_OPTIONS", sanitizer},
        {"FAULT_ROOT", root},    {"FAULT_LOG", log},
        {"FAULT_STEP", number},  {"FAULT_KILLS", fault == FAULT_KILL ? "1" : NULL},
    };
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();

    g_assert_nonnull(library);
    scratch_write(g_get_user_cache_dir(), "faults.log", "");
    g_strv_builder_add(builder, "env");
    for (size_t i = 0; i < G_N_ELEMENTS(variables); i++) {
        g_autofree char *assignment = g_strconcat(variables[i][0], "=", variables[i][1], NULL);
        if (variables[i][1])
            g_strv_builder_add(builder, assignment);
    }
    g_strv_builder_addv(builder, (const char **)words);

    g_auto(GStrv) command = g_strv_builder_end(builder);
    g_autoptr(GSubprocess) process = program_start((const char *const *)command);
    Outcome *outcome = program_finish(process);
    g_autofree char *text = scratch_read("/", log);

    *calls = g_strsplit(g_strchomp(text), "\n", -1);
    return outcome;
}

static GStrv trace(const char *const *words, Outcome **outcome)
{
    GStrv calls = NULL;

    *outcome = run_with_fault(words, FAULT_KILL, 0, &calls);
    if ((*outcome)->status != 0)
        g_error("%s fails without a fault: %s", words[1], (*outcome)->err);

    /* The library sees what the C library is asked to do, and would miss other ways to write. */
    g_autofree char *all = g_strjoinv("\n", calls);
    assert_mentions(all, "create\t");
    assert_mentions(all, "write\t");
    assert_mentions(all, "sync\t");
    return calls;
}

void faults_try_each(const FaultTrial *trial, Fault fault)
{
    g_autoptr(Outcome) sound = NULL;

    trial->prepare(trial->data);
    g_auto(GStrv) planned = trace(trial->words, &sound);
    unsigned count = g_strv_length(planned);

    trial->judge(sound, trial->data);
    g_test_message("%s has %u fault points", trial->words[1], count);

    for (unsigned step = 1; step <= count; step += STRIDE) {
        g_auto(GStrv) calls = NULL;

        trial->prepare(trial->data);
        g_autoptr(Outcome) outcome = run_with_fault(trial->words, fault, step, &calls);

        g_test_message("%u: %s", step, planned[step - 1]);
        g_assert_cmpuint(g_strv_length(calls), >, step);
        g_assert_cmpstr(calls[step], ==, "fault");
        g_assert_cmpint(strncmp(calls[step - 1], planned[step - 1], strcspn(calls[step - 1], "\t")),
                        ==, 0);
        g_assert_true(fault == FAULT_KILL ? outcome->status == -SIGKILL : outcome->status >= 0);
        trial->judge(outcome, trial->data);
    }
}

/* What a power cut would lose: a file's content, or the entry that a folder has for a path. */
typedef struct Unsynced {
    char *path;
    bool is_entry;
} Unsynced;

static void unsynced_clear(void *item)
{
    g_free(((Unsynced *)item)->path);
}

static void follow_call(GArray *unsynced, const char *call, const char *path, const char *other)
{
    bool is_rename = g_str_equal(call, "rename");

    for (unsigned i = unsynced->len; i-- > 0;) {
        Unsynced *item = &g_array_index(unsynced, Unsynced, i);
        g_autofree char *folder = g_path_get_dirname(item->path);
        bool is_itself = g_str_equal(item->path, path);
        bool is_within = g_str_has_prefix(item->path, path) && item->path[strlen(path)] == '/';

        if (is_rename && (is_within || (is_itself && !item->is_entry)) &&
            !strstr(item->path, "/.muster/schemas/"))
            g_error("%s is renamed to %s before %s is synced", path, other, item->path);
        if (g_str_equal(call, "sync") && g_str_equal(item->is_entry ? folder : item->path, path))
            g_array_remove_index(unsynced, i);
    }

    if (is_rename || g_str_equal(call, "create") || g_str_equal(call, "write")) {
        Unsynced item = {g_strdup(is_rename ? other : path), !g_str_equal(call, "write")};
        g_array_append_val(unsynced, item);
    }
}

void faults_assert_synced(const char *const *words)
{
    g_autoptr(Outcome) outcome = NULL;
    g_auto(GStrv) calls = trace(words, &outcome);
    g_autoptr(GArray) unsynced = g_array_new(FALSE, FALSE, sizeof(Unsynced));
    g_autofree char *root = realpath(scratch_path(""), NULL);

    g_array_set_clear_func(unsynced, unsynced_clear);
    for (char **call = calls; *call; call++) {
        g_auto(GStrv) parts = g_strsplit(*call, "\t", 3);
        g_autofree char *path = g_canonicalize_filename(parts[1], NULL);
        g_autofree char *other = parts[2] ? g_canonicalize_filename(parts[2], "/") : NULL;

        follow_call(unsynced, parts[0], path, other);
    }

    for (unsigned i = 0; i < unsynced->len; i++) {
        const char *path = g_array_index(unsynced, Unsynced, i).path;

        if (g_file_test(path, G_FILE_TEST_EXISTS) && !strstr(path + strlen(root), "/."))
            g_error("%s leaves %s unsynced", words[1], path);
    }
}
