/* The part of edit.h that adds files to assets/. */
#include "project/edit.h"
#include "project/files.h"
#include "project/images.h"
#include "project/journal.h"
#include "project/private.h"

static bool holds(MusterProject *self, const char *name, GBytes *content)
{
    g_autoptr(GBytes) existing = muster_source_read_asset(self->source, name, NULL);
    return existing && g_bytes_equal(existing, content);
}

char *muster_project_add_asset(MusterProject *self, const char *name, GBytes *content,
                               GError **error)
{
    g_autofree char *valid = g_utf8_make_valid(name, -1);
    if (!files_check_name(valid, error) || !images_check_size(valid, content, error))
        return NULL;
    if (holds(self, valid, content))
        return g_steal_pointer(&valid);

    g_autoptr(Journal) journal = journal_lock(self->folder, error);
    g_autofree char *wanted = g_build_filename(self->folder, ASSET_PREFIX, valid, NULL);
    g_autofree char *path = files_dup_free_name(wanted);
    const char *free_name = path + strlen(wanted) - strlen(valid);
    g_autofree char *file = g_strconcat(ASSET_PREFIX, free_name, NULL);

    if (!journal || !journal_stage(journal, file, content, error) ||
        !journal_commit(journal, error))
        return NULL;

    g_clear_pointer(&journal, journal_unlock);
    checker_schedule(self);
    g_signal_emit_by_name(self, "asset-changed", free_name);
    return g_strdup(free_name);
}

char *muster_project_import_asset(MusterProject *self, const char *file, const char *subfolder,
                                  GError **error)
{
    g_autoptr(GFile) origin = g_file_new_for_path(file);
    g_autoptr(GFile) assets = g_file_new_build_filename(self->folder, ASSET_PREFIX, NULL);
    g_autoptr(GBytes) content = files_read(file, error);
    if (!content)
        return NULL;

    g_autofree char *base = g_file_get_basename(origin);
    g_autofree char *name = g_file_get_relative_path(assets, origin);
    if (!name)
        name = g_build_filename(subfolder ? subfolder : "", base, NULL);
    return muster_project_add_asset(self, name, content, error);
}
