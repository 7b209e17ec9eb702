/* The half of edit.h that records edits in steps, and goes back and forth through them. */
#include "project/edit.h"
#include "project/private.h"

static unsigned measure_depth(const MusterValue *value)
{
    MusterValueType type = muster_value_get_type(value);
    unsigned deepest = 0;

    for (size_t i = 0; i < muster_value_get_count(value); i++) {
        unsigned depth = measure_depth(muster_value_get_item(value, i));
        deepest = MAX(deepest, depth);
    }
    return deepest + (type == MUSTER_VALUE_LIST || type == MUSTER_VALUE_MAP);
}

/* Whether the patch leaves something that can be saved and read back. */
static bool check_patch(MusterProject *self, const Patch *patch, GError **error)
{
    g_autofree char *document =
        muster_document_dup_path(muster_project_get_catalog(self), patch->path);
    g_auto(GStrv) keys = muster_path_split(patch->path);
    bool is_lone = document && !strchr(document, '.');
    bool is_whole = patch->kind == PATCH_SET && g_strcmp0(document, patch->path) == 0;
    bool is_removal = !patch->after && !is_lone;
    const char *cause = NULL;

    if (!document)
        cause = _("This is not a setting.");
    else if (muster_source_is_unreadable(self->source, document))
        cause = _("Its file does not parse, and must be mended first.");
    else if (is_whole && !is_removal && muster_value_get_type(patch->after) != MUSTER_VALUE_MAP)
        cause = _("A document must be a JSON object.");
    else if (g_strv_length(keys) + measure_depth(patch->after) > MUSTER_MAX_DOCUMENT_DEPTH)
        cause = _("A document may be nested at most 64 levels deep.");

    if (cause) {
        g_set_error(error, PROJECT_ERROR, PROJECT_ERROR_INVALID, "%s: %s", patch->path, cause);
        return false;
    }
    return !is_whole || is_lone || patch->before || muster_document_check_id(keys[1], error);
}

bool project_edit(MusterProject *self, const char *label, const MusterValue *tree, GError **error)
{
    const MusterCatalog *catalog = muster_project_get_catalog(self);
    g_autoptr(MusterSource) source = muster_source_with_tree(self->source, tree);
    g_autoptr(GPtrArray) patches =
        patches_diff(catalog, "", project_get_tree(self), muster_source_get_tree(source));

    if (patches->len == 0)
        return true;
    for (unsigned i = 0; i < patches->len; i++) {
        if (!check_patch(self, patches->pdata[i], error))
            return false;
    }
    if (!project_begin(self, error))
        return false;

    bool in_gesture = self->gesture.depth > 0;
    int64_t step = in_gesture ? self->gesture.step : WORKSPACE_NO_STEP;
    bool stored = (step != WORKSPACE_NO_STEP ||
                   workspace_add_step(self->workspace, in_gesture ? self->gesture.label : label,
                                      &step, error)) &&
                  workspace_add_patches(self->workspace, step, patches, catalog, error);
    if (!project_end(self, stored, error))
        return false;

    self->gesture.step = in_gesture ? step : WORKSPACE_NO_STEP;
    project_publish(self, source, patches);
    return true;
}

void muster_project_continue_gesture(MusterProject *self, const char *label, const char *key)
{
    Gesture *gesture = &self->gesture;
    if (gesture->depth++ > 0)
        return;

    if (!key || g_strcmp0(key, gesture->key) != 0)
        gesture->step = WORKSPACE_NO_STEP;
    if (gesture->step == WORKSPACE_NO_STEP) {
        muster_value_unref(gesture->base);
        gesture->base = muster_value_ref(project_get_tree(self));
    }

    g_free(gesture->label);
    g_free(gesture->key);
    gesture->label = g_strdup(label);
    gesture->key = g_strdup(key);
}

void muster_project_begin_gesture(MusterProject *self, const char *label)
{
    muster_project_continue_gesture(self, label, NULL);
}

void muster_project_end_gesture(MusterProject *self)
{
    g_return_if_fail(self->gesture.depth > 0);
    self->gesture.depth--;
}

void muster_project_seal_step(MusterProject *self)
{
    if (self->gesture.depth == 0)
        self->gesture.step = WORKSPACE_NO_STEP;
}

static bool travel(MusterProject *self, bool to_redo, int64_t step, GError **error)
{
    const MusterCatalog *catalog = muster_project_get_catalog(self);
    g_autoptr(GPtrArray) recorded = workspace_read_step(self->workspace, step, error);
    g_autoptr(MusterValue) tree =
        recorded ? patches_apply(recorded, project_get_tree(self), !to_redo, error) : NULL;
    if (!tree || !project_begin(self, error))
        return false;

    /* The saved source knows which files do not parse, should one of their documents go. */
    g_autoptr(MusterSource) source = muster_source_with_tree(self->saved, tree);
    g_autoptr(GPtrArray) patches =
        patches_diff(catalog, "", project_get_tree(self), muster_source_get_tree(source));
    bool stored =
        workspace_mark_step(self->workspace, step, !to_redo, error) &&
        workspace_add_patches(self->workspace, WORKSPACE_NO_STEP, patches, catalog, error);
    if (!project_end(self, stored, error))
        return false;

    self->gesture.step = WORKSPACE_NO_STEP;
    project_publish(self, source, patches);
    return true;
}

static bool travel_if_possible(MusterProject *self, bool to_redo)
{
    if (!self->workspace || self->gesture.depth > 0)
        return false;

    int64_t step = workspace_find_step(self->workspace, to_redo, NULL);
    g_autoptr(GError) error = NULL;

    if (step == WORKSPACE_NO_STEP)
        return false;

    travel(self, to_redo, step, &error);
    return project_report(self, error);
}

bool muster_project_undo(MusterProject *self)
{
    return travel_if_possible(self, false);
}

bool muster_project_redo(MusterProject *self)
{
    return travel_if_possible(self, true);
}

const char *muster_project_get_undo_label(MusterProject *self)
{
    return self->undo_label;
}

const char *muster_project_get_redo_label(MusterProject *self)
{
    return self->redo_label;
}
