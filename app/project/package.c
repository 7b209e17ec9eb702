#include "project/package.h"

#include "project/database.h"
#include "project/files.h"
#include "project/folder.h"
#include "project/images.h"
#include "project/output.h"
#include "project/plugins.h"
#include "project/trust.h"

#include <glib/gi18n-lib.h>
#include <muster/package.h>

/* The names of the documents' files and of those in the carried folders. */
static GPtrArray *list_project_files(const MusterSource *source)
{
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) documents = folder_list_documents(source, source);

    for (unsigned i = 0; i < documents->len; i++) {
        g_ptr_array_add(names, muster_document_dup_file(muster_source_get_catalog(source),
                                                        documents->pdata[i]));
    }
    for (size_t i = 0; folder_carried[i]; i++) {
        g_auto(GStrv) files = muster_source_list_files(source, folder_carried[i]);
        for (char **file = files; *file; file++)
            g_ptr_array_add(names, g_strdup(*file));
    }
    return names;
}

static void add_built_plugins(const MusterSource *source, GPtrArray *names)
{
    g_auto(GStrv) ids = plugins_list_own(source);

    for (size_t i = 0; ids[i]; i++) {
        if (plugins_is_listed(source, ids[i])) {
            g_ptr_array_add(names, plugins_dup_library_name(ids[i]));
            g_ptr_array_add(names, plugins_dup_hash_name(ids[i]));
        }
    }
}

/* A document comes from the tree, which may have edits that its file lacks. */
static GBytes *dup_content(const MusterSource *source, const char *name, GError **error)
{
    const MusterCatalog *catalog = muster_source_get_catalog(source);
    g_autofree char *path = muster_document_dup_path_of_file(catalog, name);

    if (path) {
        return muster_document_write(catalog, path,
                                     muster_value_get(muster_source_get_tree(source), path));
    }
    if (!g_utf8_validate(name, -1, NULL)) {
        g_autofree char *shown = g_filename_display_name(name);
        g_set_error(error, MUSTER_ERROR, MUSTER_ERROR_INVALID, _("The name of %s is not UTF-8."),
                    shown);
        return NULL;
    }

    const char *folder = muster_source_get_folder(source);
    g_autofree char *file = folder ? g_build_filename(folder, name, NULL) : NULL;

    /* A foreign project's link must not carry one of the user's files off in the package. */
    if (file && !files_check_inside(folder, file, error))
        return NULL;
    return muster_source_read_file(source, name, error);
}

static void bind_bytes(sqlite3_stmt *statement, int column, GBytes *bytes)
{
    const void *data = g_bytes_get_data(bytes, NULL);
    sqlite3_bind_blob64(statement, column, data ? data : "", g_bytes_get_size(bytes),
                        SQLITE_STATIC);
}

static bool insert_file(sqlite3_stmt *insert, const MusterSource *source, const char *name,
                        GError **error)
{
    g_autoptr(GBytes) content = dup_content(source, name, error);
    if (!content)
        return false;

    g_autoptr(GBytes) baked = images_bake(name, content);

    sqlite3_bind_text(insert, 1, name, -1, SQLITE_STATIC);
    bind_bytes(insert, 2, content);
    if (baked)
        bind_bytes(insert, 3, baked);
    return database_finish(insert, error);
}

bool package_export(const MusterContent *content, const char *file, GCancellable *cancellable,
                    GError **error)
{
    const MusterSource *source = muster_content_get_source(content);
    g_autoptr(sqlite3) database = database_open(NULL, error);
    if (!database || !database_create_tables(database, "package.sql", error))
        return false;

    g_autoptr(sqlite3_stmt) insert =
        database_prepare(database, "INSERT INTO files VALUES (?, ?, ?)", error);
    g_autoptr(GPtrArray) names = list_project_files(source);
    if (!insert)
        return false;

    add_built_plugins(source, names);
    g_ptr_array_sort(names, files_compare_names);
    for (unsigned i = 0; i < names->len; i++) {
        if (g_cancellable_set_error_if_cancelled(cancellable, error) ||
            !insert_file(insert, source, names->pdata[i], error))
            return false;
    }

    sqlite3_int64 size = 0;
    void *bytes = sqlite3_serialize(database, "main", &size, 0);
    if (!bytes)
        return files_fail(error, _("Cannot write “%s”"), file);

    g_autoptr(GBytes) package =
        g_bytes_new_with_free_func(bytes, (size_t)size, sqlite3_free, bytes);
    return output_write(muster_source_get_folder(source), file, package, error);
}

static bool unpack(const char *folder, void *source, GError **error)
{
    g_autoptr(GPtrArray) names = list_project_files(source);

    for (unsigned i = 0; i < names->len; i++) {
        const char *name = names->pdata[i];
        if (!files_check_name(name, error))
            return false;

        g_autofree char *file = g_build_filename(folder, name, NULL);
        g_autoptr(GBytes) content = muster_source_read_file(source, name, error);
        if (!content || !files_write_new(file, content, error))
            return false;
    }
    return folder_save_schemas(muster_source_get_catalog(source), folder, error);
}

bool package_import(const char *file, const char *folder, GError **error)
{
    g_autoptr(MusterRegistry) registry = muster_registry_new();
    g_autoptr(MusterSource) source = muster_source_load_package(
        muster_registry_get_catalog(registry), file, MUSTER_PACKAGE_ORIGINAL_IMAGES, error);

    if (!source || !output_create_folder(NULL, folder, unpack, source, error))
        return false;

    /* An earlier project at this path may have been trusted. */
    return !trust_is_given(folder) || trust_set(folder, false, error);
}
