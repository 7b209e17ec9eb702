#include "editor/tabs/pages.h"

#include "editor/assets/gallery.h"
#include "editor/code/code_file.h"
#include "editor/code/code_view.h"
#include "editor/export/export_view.h"
#include "editor/plugins/plugins_view.h"
#include "editor/query/view.h"
#include "editor/scenario/scenario_view.h"
#include "editor/state/settings.h"
#include "editor/steering/steering_view.h"
#include "editor/table/table.h"

#include <glib/gi18n-lib.h>

static void clear_page(void *data)
{
    Page *page = data;
    g_free(page->title);
    g_free(page->path);
}

static void add_page(GArray *pages, const char *title, const char *path, PageBuild build)
{
    Page page = {g_strdup(title), g_strdup(path), build};
    g_array_append_val(pages, page);
}

static void add_table(GArray *pages, const MusterSource *source, const char *path)
{
    g_autofree char *title = source_dup_title(source, path);
    bool is_steering =
        muster_source_find_setting(source, path, NULL)->refers == MUSTER_REFERS_BEHAVIOUR;

    add_page(pages, title, path, is_steering ? steering_view_new : table_view_new);
}

static bool holds_structs(const MusterSetting *setting)
{
    return setting && setting->element && setting->element->type == MUSTER_SETTING_STRUCT;
}

static bool is_table_replaced(const char *kind, const char *field)
{
    for (const BrainPages *const *each = brain_pages; *each; each++) {
        for (const BrainPage *page = (*each)->pages; page->title; page++) {
            if (g_str_equal((*each)->kind, kind) && g_strcmp0(page->replaces, field) == 0)
                return true;
        }
    }
    return false;
}

/* A table for each field that declares names, in the order of the outline. */
static void add_declaring_tables(GArray *pages, const MusterSource *source, const char *document,
                                 const char *kind)
{
    g_autoptr(GPtrArray) fields = source_list_fields(source, document);

    for (guint i = fields->len; i-- > 0;) {
        const MusterSetting *field = fields->pdata[i];
        g_autofree char *path = muster_path_join(document, field->name);
        if (setting_declares_entries(field) && !is_table_replaced(kind, field->name))
            add_table(pages, source, path);
    }
}

/* A table of the setting itself, or else of each of its fields that makes one. */
static void add_struct_tables(GArray *pages, const MusterSource *source, const char *holder)
{
    g_autoptr(GPtrArray) fields = source_list_fields(source, holder);

    if (holds_structs(muster_source_find_setting(source, holder, NULL)))
        add_table(pages, source, holder);

    for (guint i = 0; i < fields->len; i++) {
        const MusterSetting *field = fields->pdata[i];
        g_autofree char *path = muster_path_join(holder, field->name);
        if (holds_structs(field))
            add_table(pages, source, path);
    }
}

static void add_scenario_pages(GArray *pages, const MusterSource *source, const char *document)
{
    g_autofree char *entities = muster_path_join(document, "entities");
    g_autofree char *expectations = muster_path_join(document, "expect");

    add_page(pages, _("Results"), document, scenario_view_new);
    add_table(pages, source, entities);
    add_table(pages, source, expectations);
}

static void add_brain_pages(GArray *pages, const char *document, const char *kind, bool leading)
{
    for (const BrainPages *const *each = brain_pages; *each; each++) {
        for (const BrainPage *page = (*each)->pages; page->title; page++) {
            if (g_str_equal((*each)->kind, kind) && page->leads == leading)
                add_page(pages, _(page->title), document, page->build);
        }
    }
}

static void add_ai_pages(GArray *pages, const MusterSource *source, const char *selected)
{
    g_autofree char *document =
        muster_document_dup_path(muster_source_get_catalog(source), selected);
    const MusterValue *value = muster_value_get(muster_source_get_merged(source), document);
    const char *kind = muster_value_get_string(muster_value_get_member(value, "kind"), "");

    add_brain_pages(pages, document, kind, true);
    if (muster_path_is_within(document, "scenarios"))
        add_scenario_pages(pages, source, document);
    else
        add_declaring_tables(pages, source, document, kind);
    add_brain_pages(pages, document, kind, false);
    if (!muster_path_is_within(document, "scenarios"))
        add_page(pages, _("Queries"), document, query_view_new);
}

/* A file's tab is named without the folder that all of them are in. */
static void add_plugin_pages(GArray *pages, const MusterSource *source)
{
    g_auto(GStrv) files = code_files_list(source);

    add_page(pages, _("Plugins"), "project.plugins", plugins_view_new);
    for (char **file = files; *file; file++)
        add_page(pages, strchr(*file, '/') + 1, *file, code_view_new);
}

static void add_game_pages(GArray *pages, const MusterSource *source, const char *selected)
{
    if (g_str_equal(selected, "project.plugins")) {
        add_plugin_pages(pages, source);
    } else if (g_str_equal(selected, "project")) {
        add_page(pages, _("Assets"), "project", gallery_view_new);
        add_page(pages, _("Export"), "project", export_view_new);
    } else {
        add_struct_tables(pages, source, selected);
        add_page(pages, _("Assets"), "project", gallery_view_new);
    }
}

GArray *pages_list(EditorState *state)
{
    const MusterSource *source = editor_state_get_source(state);
    const char *selected = editor_state_get_selection(state)[0];
    EditorWorkspace workspace = editor_state_get_workspace(state);
    GArray *pages = g_array_new(FALSE, FALSE, sizeof(Page));
    g_array_set_clear_func(pages, clear_page);

    if (workspace == EDITOR_WORKSPACE_UNITS)
        add_table(pages, source, "archetypes");
    if (workspace == EDITOR_WORKSPACE_UNITS && selected)
        add_page(pages, _("Queries"), selected, query_view_new);
    if (workspace == EDITOR_WORKSPACE_AI && selected)
        add_ai_pages(pages, source, selected);
    if (workspace == EDITOR_WORKSPACE_GAME && selected)
        add_game_pages(pages, source, selected);
    if (workspace == EDITOR_WORKSPACE_UNITS)
        add_page(pages, _("Assets"), "project", gallery_view_new);
    return pages;
}
