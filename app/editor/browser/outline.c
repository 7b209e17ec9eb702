#include "editor/browser/outline.h"

#include "editor/state/settings.h"
#include "editor/state/workspaces.h"

static void clear_line(void *line)
{
    g_free(((OutlineLine *)line)->path);
}

/* Returns the line's path, which the array owns. */
static const char *add_line(GArray *lines, OutlineRole role, const char *parent, const char *key)
{
    OutlineLine line = {role, parent ? muster_path_join(parent, key) : g_strdup(key)};
    g_array_append_val(lines, line);
    return line.path;
}

/* Descriptors go from what a brain senses to what it does, and the latter is edited most. Only
 * one section is unfolded, so that the other documents stay in sight. */
static void add_sections(GArray *lines, const MusterSource *source, const char *document,
                         const char *selected)
{
    bool unfolds_next = g_str_equal(selected, document);
    g_autoptr(GPtrArray) fields = source_list_fields(source, document);

    for (guint i = fields->len; i-- > 0;) {
        const MusterSetting *field = fields->pdata[i];
        if (!setting_declares_entries(field))
            continue;

        const char *section = add_line(lines, OUTLINE_SECTION, document, field->name);
        if (!unfolds_next && !muster_path_is_within(selected, section))
            continue;

        unfolds_next = false;
        const MusterValue *entries = muster_value_get(muster_source_get_merged(source), section);
        for (size_t j = 0; muster_value_get_key(entries, j); j++)
            add_line(lines, OUTLINE_ENTRY, section, muster_value_get_key(entries, j));
    }
}

static void add_parts(GArray *lines, const MusterSource *source, const char *document)
{
    g_autoptr(GPtrArray) fields = source_list_fields(source, document);

    add_line(lines, OUTLINE_DOCUMENT, NULL, document);
    for (guint i = 0; i < fields->len; i++) {
        const MusterSetting *field = fields->pdata[i];
        if (setting_has_members(field) && !source_hides_field(source, document, field))
            add_line(lines, OUTLINE_DOCUMENT, document, field->name);
    }
}

GArray *outline_list(const MusterSource *source, EditorWorkspace workspace, const char *selected)
{
    GArray *lines = g_array_new(FALSE, FALSE, sizeof(OutlineLine));
    g_array_set_clear_func(lines, clear_line);

    for (const char *const *folder = workspace_get_folders(workspace); *folder; folder++) {
        if (!source_is_folder(source, *folder)) {
            add_parts(lines, source, *folder);
            continue;
        }

        const MusterValue *documents = muster_value_get(muster_source_get_tree(source), *folder);
        add_line(lines, OUTLINE_FOLDER, NULL, *folder);

        for (size_t i = 0; i < muster_value_get_count(documents); i++) {
            const char *document =
                add_line(lines, OUTLINE_DOCUMENT, *folder, muster_value_get_key(documents, i));
            if (workspace == EDITOR_WORKSPACE_AI && selected &&
                muster_path_is_within(selected, document))
                add_sections(lines, source, document, selected);
        }
    }
    return lines;
}
