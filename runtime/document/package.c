#include <muster/package.h>

#include <errno.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <muster/tools/database.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(sqlite3, sqlite3_close_v2)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(sqlite3_stmt, sqlite3_finalize)

static GBytes *read_file(void *files, const char *file, GError **error)
{
    GBytes *content = g_hash_table_lookup(files, file);
    if (content)
        return g_bytes_ref(content);

    g_set_error(error, MUSTER_ERROR, MUSTER_ERROR_NOT_FOUND, _("The package has no file %s."),
                file);
    return NULL;
}

static GStrv list_files(void *files, const char *folder)
{
    g_autofree char *prefix = g_strconcat(folder, "/", NULL);
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    GHashTableIter each;
    void *name = NULL;

    g_hash_table_iter_init(&each, files);
    while (g_hash_table_iter_next(&each, &name, NULL)) {
        if (g_str_has_prefix(name, prefix))
            g_strv_builder_add(names, name);
    }
    return g_strv_builder_end(names);
}

static bool refuse(GError **error, const char *cause)
{
    g_set_error(error, MUSTER_ERROR, MUSTER_ERROR_INVALID,
                _("This is not a sound Muster package: %s."), cause);
    return false;
}

static bool check_header(sqlite3 *database, GError **error)
{
    static const char sql[] =
        "SELECT application_id, user_version FROM pragma_application_id, pragma_user_version";
    g_autoptr(sqlite3_stmt) query = NULL;

    if (sqlite3_prepare_v2(database, sql, -1, &query, NULL) != SQLITE_OK ||
        sqlite3_step(query) != SQLITE_ROW)
        return refuse(error, sqlite3_errmsg(database));
    if (sqlite3_column_int(query, 0) != MUSTER_PACKAGE_APPLICATION_ID)
        return refuse(error, _("it is another kind of file"));

    if (sqlite3_column_int(query, 1) > MUSTER_PACKAGE_VERSION) {
        g_set_error(error, MUSTER_ERROR, MUSTER_ERROR_TOO_NEW,
                    _("The package has format version %d, and this Muster reads up to version %d. "
                      "Open it with a newer Muster."),
                    sqlite3_column_int(query, 1), MUSTER_PACKAGE_VERSION);
        return false;
    }
    return true;
}

/* `room` is the size of the file. A package that yields more than that is made to fill memory. */
static bool read_rows(sqlite3 *database, MusterPackageImages images, int64_t room,
                      GHashTable *files, GError **error)
{
    const char *sql = images == MUSTER_PACKAGE_BAKED_IMAGES
                          ? "SELECT name, coalesce(baked, content) FROM files"
                          : "SELECT name, content FROM files";
    g_autoptr(sqlite3_stmt) query = NULL;
    int status = sqlite3_prepare_v2(database, sql, -1, &query, NULL);

    while (query && (status = sqlite3_step(query)) == SQLITE_ROW) {
        const char *name = (const char *)sqlite3_column_text(query, 0);
        const void *content = sqlite3_column_blob(query, 1);
        int size = sqlite3_column_bytes(query, 1);

        if (!name || !g_utf8_validate(name, -1, NULL))
            return refuse(error, _("a file's name is not UTF-8"));

        room -= size + (int64_t)strlen(name) + 1;
        if (room < 0)
            return refuse(error, _("it claims to hold more than its size"));
        g_hash_table_insert(files, g_strdup(name), g_bytes_new(content, (size_t)size));
    }
    return status == SQLITE_DONE || refuse(error, sqlite3_errmsg(database));
}

static bool read_package(const char *file, MusterPackageImages images, GHashTable *files,
                         GError **error)
{
    g_autofree char *absolute = g_canonicalize_filename(file, NULL);
    g_autofree char *uri = g_filename_to_uri(absolute, NULL, NULL);
    g_autofree char *immutable = g_strconcat(uri, "?immutable=1", NULL);
    g_autoptr(sqlite3) database = NULL;
    GStatBuf status;

    if (g_stat(file, &status) != 0) {
        g_set_error_literal(error, MUSTER_ERROR, MUSTER_ERROR_NOT_FOUND, g_strerror(errno));
        return false;
    }
    if (!S_ISREG(status.st_mode))
        return refuse(error, _("it is another kind of file"));
    if (sqlite3_open_v2(immutable, &database, SQLITE_OPEN_READONLY | SQLITE_OPEN_URI, NULL) !=
        SQLITE_OK)
        return refuse(error, sqlite3_errmsg(database));

    const char *cause = NULL;
    if (muster_database_guard(database, &cause) != SQLITE_OK)
        return refuse(error, cause);
    return check_header(database, error) &&
           read_rows(database, images, status.st_size, files, error);
}

MusterSource *muster_source_load_package(const MusterCatalog *catalog, const char *file,
                                         MusterPackageImages images, GError **error)
{
    static const MusterStore store = {read_file, list_files, (GDestroyNotify)g_hash_table_unref};
    g_autoptr(GHashTable) files =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_bytes_unref);
    MusterSource *source = NULL;

    if (read_package(file, images, files, error))
        source = muster_source_load_store(catalog, &store, g_steal_pointer(&files), error);
    if (!source)
        g_prefix_error(error, "%s: ", file);
    return source;
}
