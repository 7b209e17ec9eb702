#include "document/store.h"
#include "base/names.h"

#include "document/counter.h"

#include <errno.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>

struct Store {
    RefCount references;
    MusterStore functions;
    void *data;
};

static GBytes *folder_read(void *folder, const char *file, GError **error)
{
    g_autofree char *path = g_build_filename(folder, file, NULL);
    GStatBuf status;
    char *contents;
    gsize size;

    if (g_stat(path, &status) != 0) {
        int cause = errno;

        g_set_error(error, MUSTER_ERROR,
                    cause == ENOENT || cause == ENOTDIR ? MUSTER_ERROR_NOT_FOUND
                                                        : MUSTER_ERROR_INVALID,
                    _("Cannot read %s: %s."), file, g_strerror(cause));
        return NULL;
    }

    /* A link to a pipe or a device would never end. */
    if (!S_ISREG(status.st_mode)) {
        g_set_error(error, MUSTER_ERROR, MUSTER_ERROR_INVALID, _("%s is not an ordinary file."),
                    file);
        return NULL;
    }
    if (status.st_size > MUSTER_MAX_DOCUMENT_SIZE) {
        g_set_error(error, MUSTER_ERROR, MUSTER_ERROR_LIMIT,
                    _("%s is larger than the limit of %u MiB."), file,
                    MUSTER_MAX_DOCUMENT_SIZE >> 20);
        return NULL;
    }
    return g_file_get_contents(path, &contents, &size, error) ? g_bytes_new_take(contents, size)
                                                              : NULL;
}

/* Hidden files are not part of a project. A link to a folder is not entered, as it could loop. */
static void collect_files(const char *root, const char *folder, GStrvBuilder *files)
{
    g_autofree char *path = g_build_filename(root, folder, NULL);
    g_autoptr(GDir) directory = g_dir_open(path, 0, NULL);
    const char *name;

    while (directory != NULL && (name = g_dir_read_name(directory)) != NULL) {
        g_autofree char *file = g_build_filename(folder, name, NULL);
        g_autofree char *full = g_build_filename(root, file, NULL);

        if (name[0] == '.')
            continue;
        if (!g_file_test(full, G_FILE_TEST_IS_DIR))
            g_strv_builder_add(files, file);
        else if (!g_file_test(full, G_FILE_TEST_IS_SYMLINK))
            collect_files(root, file, files);
    }
}

static GStrv folder_list(void *root, const char *folder)
{
    g_autoptr(GStrvBuilder) files = g_strv_builder_new();

    collect_files(root, folder, files);
    return g_strv_builder_end(files);
}

Store *store_new(const MusterStore *functions, void *data)
{
    Store *store = g_new0(Store, 1);

    store->references = 1;
    store->functions = *functions;
    store->data = data;
    return store;
}

Store *store_new_for_folder(const char *folder)
{
    static const MusterStore functions = {folder_read, folder_list, g_free};

    return store_new(&functions, g_canonicalize_filename(folder, NULL));
}

Store *store_ref(const Store *store)
{
    if (store != NULL)
        ref_count_raise(&store->references);
    return (Store *)store;
}

void store_unref(Store *store)
{
    if (store == NULL || !ref_count_drop(&store->references))
        return;

    if (store->functions.free != NULL)
        store->functions.free(store->data);
    g_free(store);
}

const char *store_get_folder(const Store *store)
{
    return store != NULL && store->functions.read == folder_read ? store->data : NULL;
}

static bool stays_inside(const char *file)
{
    g_auto(GStrv) parts = g_strsplit(file, "/", -1);

    return file[0] != '/' && !g_strv_contains((const char *const *)parts, "..");
}

GBytes *store_read(const Store *store, const char *file, GError **error)
{
    if (!stays_inside(file)) {
        g_set_error(error, MUSTER_ERROR, MUSTER_ERROR_INVALID,
                    _("The path “%s” may lead out of the project."), file);
        return NULL;
    }
    if (store == NULL) {
        g_set_error(error, MUSTER_ERROR, MUSTER_ERROR_NOT_FOUND, _("Cannot read %s: %s."), file,
                    g_strerror(ENOENT));
        return NULL;
    }
    return store->functions.read(store->data, file, error);
}

GStrv sort_names(GPtrArray *names)
{
    g_autoptr(GStrvBuilder) sorted = g_strv_builder_new();

    g_ptr_array_sort(names, compare_names);
    for (guint i = 0; i < names->len; i++) {
        if (i == 0 || !g_str_equal(names->pdata[i - 1], names->pdata[i]))
            g_strv_builder_add(sorted, names->pdata[i]);
    }
    g_ptr_array_unref(names);
    return g_strv_builder_end(sorted);
}

GStrv store_list(const Store *store, const char *folder)
{
    if (store == NULL || !stays_inside(folder))
        return g_new0(char *, 1);

    GStrv files = store->functions.list(store->data, folder);

    qsort(files, g_strv_length(files), sizeof *files, compare_names);
    return files;
}
