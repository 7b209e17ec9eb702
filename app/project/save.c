/* Saving an open project. */
#include "project/conflicts.h"
#include "project/edit.h"
#include "project/folder.h"
#include "project/private.h"

bool project_store_saved(MusterProject *self, GHashTable *hashes, MusterSource *saved,
                         const MusterValue *tree, GError **error)
{
    const MusterCatalog *catalog = muster_project_get_catalog(self);
    GHashTableIter iterator;
    void *path = NULL;
    void *hash = NULL;

    g_hash_table_iter_init(&iterator, hashes);
    while (g_hash_table_iter_next(&iterator, &path, &hash)) {
        const MusterValue *document = muster_value_get(muster_source_get_tree(saved), path);
        g_autoptr(GPtrArray) unsaved =
            patches_diff(catalog, path, document, muster_value_get(tree, path));

        if (!workspace_set_document(self->workspace, path, hash, document, error) ||
            !workspace_add_patches(self->workspace, WORKSPACE_NO_STEP, unsaved, catalog, error))
            return false;
    }
    return true;
}

void project_adopt_saved(MusterProject *self, GHashTable *hashes, MusterSource *saved)
{
    GHashTableIter iterator;
    void *path = NULL;
    void *hash = NULL;

    g_hash_table_iter_init(&iterator, hashes);
    while (g_hash_table_iter_next(&iterator, &path, &hash))
        g_hash_table_insert(self->file_hashes, g_strdup(path), g_strdup(hash));

    muster_source_unref(self->saved);
    self->saved = muster_source_ref(saved);
}

static bool check_no_conflict(MusterProject *self, GError **error)
{
    if (self->conflicts->len == 0)
        return true;

    g_autofree char *file =
        muster_document_dup_file(muster_project_get_catalog(self), self->conflicts->pdata[0]);
    g_set_error(error, PROJECT_ERROR, PROJECT_ERROR_CONFLICT,
                _("%s has changed on disk and here too. Choose which version to keep."), file);
    return false;
}

/* Takes the lock at a moment when the project has seen all that other writers have done. */
static Journal *lock_up_to_date(MusterProject *self, GError **error)
{
    while (muster_project_refresh(self, error) && check_no_conflict(self, error)) {
        g_autoptr(Journal) journal = journal_lock(self->folder, error);
        g_autofree char *stamp = folder_dup_stamp(muster_project_get_catalog(self), self->folder);

        if (!journal || g_strcmp0(stamp, self->stamp) == 0)
            return g_steal_pointer(&journal);
    }
    return NULL;
}

bool muster_project_save(MusterProject *self, GError **error)
{
    g_autoptr(Journal) journal = lock_up_to_date(self, error);
    g_autoptr(GHashTable) hashes = string_table_new();

    if (!journal || !folder_stage_changes(journal, self->saved, self->source, hashes, error) ||
        !journal_commit(journal, error))
        return false;

    /* If the program dies here, the next opener finds that the files hold the unsaved edits. */
    if (!project_begin(self, error) ||
        !project_end(self,
                     project_store_saved(self, hashes, self->source, project_get_tree(self), error),
                     error))
        return false;

    g_free(self->stamp);
    self->stamp = folder_dup_stamp(muster_project_get_catalog(self), self->folder);
    g_clear_pointer(&journal, journal_unlock);

    project_adopt_saved(self, hashes, self->source);
    muster_project_seal_step(self);
    project_publish(self, self->source, NULL);
    return true;
}
