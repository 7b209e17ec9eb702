#include "fuzz/fuzz.h"

#include "match/match.h"

#include <glib/gstdio.h>

#define MOST_ENTITIES 5000

const Fuzzer *const fuzzers[] = {
    &document_fuzzer, &formula_fuzzer, &grid_fuzzer, &package_fuzzer, &replay_fuzzer, &rows_fuzzer,
    &save_fuzzer,     &tiled_fuzzer,   NULL,
};

const Sample samples[] = {
    {"data/projects/redcell", "arena", 200},
    {"data/projects/squad", "drill", 200},
    {"data/projects/village", "valley", 200},
    {"tests/games/stealth", "keep", 30},
    /* Its waves grow without end, and the millionth would take most of a fuzzer's time. */
    {"tests/plugins/rts/camp", "field", 60,
     "project.ruleset.waves.1.groups.0.count=min(3 * wave(), 90)"},
    {"data/projects/galactic-defense", "landing", 1500},
    {NULL},
};

const MusterRegistry *fuzz_get_registry(void)
{
    static MusterRegistry *registry;

    if (!registry)
        registry = muster_registry_new();
    return registry;
}

GBytes *fuzz_read_file(const char *file)
{
    char *contents = NULL;
    gsize size = 0;

    g_assert_true(g_file_get_contents(file, &contents, &size, NULL));
    return g_bytes_new_take(contents, size);
}

void fuzz_add_files(GPtrArray *seeds, const char *path, const char *suffix)
{
    g_autofree char *full = g_build_filename(SOURCE_ROOT, path, NULL);
    g_autoptr(GDir) folder = g_dir_open(full, 0, NULL);
    g_autoptr(GPtrArray) children = g_ptr_array_new_with_free_func(g_free);

    if (g_file_test(full, G_FILE_TEST_IS_REGULAR) && g_str_has_suffix(path, suffix))
        g_ptr_array_add(seeds, fuzz_read_file(full));

    for (const char *name; folder && (name = g_dir_read_name(folder));) {
        if (name[0] != '.')
            g_ptr_array_add(children, g_build_filename(path, name, NULL));
    }
    g_ptr_array_sort(children, compare_names);
    for (guint i = 0; i < children->len; i++)
        fuzz_add_files(seeds, children->pdata[i], suffix);
}

const char *fuzz_get_folder(void)
{
    static char *folder;

    if (!folder)
        folder = g_dir_make_tmp("muster-fuzz-XXXXXX", NULL);
    g_assert_nonnull(folder);
    return folder;
}

void fuzz_remove_folder(void)
{
    g_autoptr(GDir) folder = g_dir_open(fuzz_get_folder(), 0, NULL);

    for (const char *name; folder && (name = g_dir_read_name(folder));) {
        g_autofree char *file = g_build_filename(fuzz_get_folder(), name, NULL);

        g_unlink(file);
    }
    g_rmdir(fuzz_get_folder());
}

const char *fuzz_write_file(const char *name, GBytes *bytes)
{
    g_autofree char *file = g_build_filename(fuzz_get_folder(), name, NULL);

    g_unlink(file);
    g_assert_true(g_file_set_contents_full(file, g_bytes_get_data(bytes, NULL),
                                           (gssize)g_bytes_get_size(bytes), 0, 0600, NULL));
    return g_intern_string(file);
}

static MusterContent *compile(const Sample *sample)
{
    const MusterRegistry *registry = fuzz_get_registry();
    g_autofree char *folder = g_build_filename(SOURCE_ROOT, sample->folder, NULL);
    g_autoptr(MusterSource) whole =
        muster_source_load(muster_registry_get_catalog(registry), folder, NULL);
    g_autoptr(MusterSource) source =
        sample->change ? muster_source_with_assignment(whole, sample->change, NULL)
                       : muster_source_ref(whole);
    g_autoptr(MusterDiagnostics) problems = muster_diagnostics_new(source);
    MusterContent *content = muster_content_compile(source, registry, problems);

    g_assert_nonnull(content);
    return content;
}

const MusterContent *fuzz_get_content(const char *map)
{
    static MusterContent *contents[G_N_ELEMENTS(samples)];

    for (size_t i = 0; samples[i].folder; i++) {
        if (!g_str_equal(samples[i].map, map))
            continue;
        if (!contents[i])
            contents[i] = compile(&samples[i]);
        return contents[i];
    }
    return NULL;
}

char *fuzz_dup_text(GBytes *input)
{
    gsize size = 0;
    const char *bytes = g_bytes_get_data(input, &size);

    return g_utf8_make_valid(size > 0 ? bytes : "", (gssize)size);
}

bool fuzz_is_crowded(const MusterMatch *match)
{
    return match->world->entity_count > MOST_ENTITIES;
}
