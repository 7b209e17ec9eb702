#include "editor/dialogs/entries.h"

#include "editor/dialogs/deletion.h"
#include "editor/dialogs/name_dialog.h"
#include "editor/state/brain_pages.h"
#include "editor/state/settings.h"
#include "project/edit/edit.h"
#include "project/edit/references.h"
#include "project/edit/removal.h"
#include "project/edit/thing.h"

#include <glib/gi18n-lib.h>

#define SPRITE_FOLDER "sprites/"

/* The entry that an open dialog will add, rename or duplicate. */
typedef struct Request {
    EditorState *state;
    char *path;
    MusterValue *content;
    GtkDropDown *kinds; /* of a new variant */
    GtkEditable *name;
    char *suggestion; /* the name that a chosen kind has given */
} Request;

static Request *request_new(EditorState *state, const char *path)
{
    Request *request = g_new0(Request, 1);
    request->state = g_object_ref(state);
    request->path = g_strdup(path);
    return request;
}

static void request_free(void *data)
{
    Request *request = data;
    g_object_unref(request->state);
    g_free(request->path);
    g_free(request->suggestion);
    muster_value_unref(request->content);
    g_free(request);
}

static const MusterSetting *find_element(EditorState *state, const char *path)
{
    const MusterSetting *map =
        muster_source_find_setting(editor_state_get_source(state), path, NULL);
    return map ? setting_get_element(map) : setting_get_untyped();
}

/* Writes a machine's first state down as its initial one. The default is the state whose name sorts
 * first, which adding another could change. */
static void keep_first_state(EditorState *state, const char *map, const char *name)
{
    const MusterSource *source = editor_state_get_source(state);
    const MusterSetting *setting = muster_source_find_setting(source, map, NULL);
    g_autofree char *brain = muster_path_dup_parent(map);
    g_autofree char *initial = muster_path_join(brain, "initial");
    g_autoptr(MusterValue) value = muster_value_new_string(name);

    if (setting && setting->refers == MUSTER_REFERS_STATE && setting_declares_entries(setting) &&
        muster_value_get_count(muster_value_get(muster_source_get_merged(source), map)) == 1)
        muster_project_set(editor_state_get_project(state), initial, value);
}

static bool add_entry(EditorState *state, const char *map, const char *name,
                      const MusterValue *content, GError **error)
{
    MusterProject *project = editor_state_get_project(state);
    g_autofree char *path = muster_path_join(map, name);

    if (muster_value_get(muster_source_get_merged(editor_state_get_source(state)), path)) {
        g_set_error(error, MUSTER_ERROR, MUSTER_ERROR_EXISTS, _("The name “%s” is taken."), name);
        return false;
    }

    g_autofree char *label = g_strdup_printf(_("Add %s"), name);
    bool is_accepted = true;

    muster_project_begin_gesture(project, label);
    if (source_is_folder(editor_state_get_source(state), map))
        is_accepted = muster_project_create_document(project, map, name, content, error);
    else
        muster_project_set(project, path, content);

    const MusterSetting *element = find_element(state, map);
    if (is_accepted && element->type == MUSTER_SETTING_VARIANT)
        editor_state_use_kind(
            state, muster_setting_get_kind(muster_project_get_catalog(project), element, content));
    keep_first_state(state, map, name);
    muster_project_end_gesture(project);

    if (is_accepted)
        editor_state_reveal(state, path);
    return is_accepted;
}

static const MusterKind *get_kind(const Request *request, guint index)
{
    return muster_catalog_get_kind(
        muster_source_get_catalog(editor_state_get_source(request->state)),
        find_element(request->state, request->path)->family, index);
}

static MusterValue *dup_content(const Request *request)
{
    if (request->content)
        return muster_value_ref(request->content);

    const MusterCatalog *catalog =
        muster_source_get_catalog(editor_state_get_source(request->state));
    const MusterSetting *element = find_element(request->state, request->path);
    const MusterKind *kind =
        request->kinds ? get_kind(request, gtk_drop_down_get_selected(request->kinds)) : NULL;
    return setting_dup_initial(catalog, element, kind ? kind->id : NULL);
}

/* A new archetype wears the picture that has its name, if one has been imported. */
static MusterValue *dress(const Request *request, const char *name, const MusterValue *archetype)
{
    g_auto(GStrv) images = muster_source_list_names(editor_state_get_source(request->state),
                                                    MUSTER_REFERS_IMAGE, request->path);
    g_autofree char *start = g_strconcat(SPRITE_FOLDER, name, ".", NULL);

    for (char **image = images; *image; image++) {
        g_autoptr(MusterValue) value = muster_value_new_string(*image);
        if (g_str_has_prefix(*image, start))
            return muster_value_set(archetype, "sprite.image", value, NULL);
    }
    return muster_value_ref(archetype);
}

static bool accept_new_name(const char *name, void *data, GError **error)
{
    const Request *request = data;
    g_autoptr(MusterValue) plain = dup_content(request);
    g_autoptr(MusterValue) content = g_str_equal(request->path, "archetypes")
                                         ? dress(request, name, plain)
                                         : muster_value_ref(plain);
    return add_entry(request->state, request->path, name, content, error);
}

static GtkDropDown *kind_drop_down_new(const MusterCatalog *catalog, const MusterSetting *variant)
{
    g_autoptr(GtkStringList) labels = gtk_string_list_new(NULL);
    const MusterKind *kind;
    guint usual = 0;

    for (guint i = 0; (kind = muster_catalog_get_kind(catalog, variant->family, i)); i++) {
        gtk_string_list_append(labels, kind_get_label(kind));
        if (g_str_equal(kind->id, variant->initial ? variant->initial : brain_pages[0]->kind))
            usual = i;
    }
    return g_object_new(GTK_TYPE_DROP_DOWN, "model", labels, "selected", usual, NULL);
}

/* Without its plugin's prefix. */
static const char *get_short_id(const MusterKind *kind)
{
    const char *dot = strrchr(kind->id, '.');
    return dot ? dot + 1 : kind->id;
}

/* Somebody who types "cohesion" means that kind. */
static void choose_kind_by_name(Request *request)
{
    const char *name = gtk_editable_get_text(request->name);
    const MusterKind *kind;

    for (guint i = 0; (kind = get_kind(request, i)); i++) {
        if (g_ascii_strcasecmp(name, get_short_id(kind)) == 0 ||
            g_ascii_strcasecmp(name, kind_get_label(kind)) == 0)
            gtk_drop_down_set_selected(request->kinds, i);
    }
}

static void suggest_name(Request *request)
{
    const MusterKind *kind = get_kind(request, gtk_drop_down_get_selected(request->kinds));
    const char *name = kind ? gtk_editable_get_text(request->name) : NULL;
    if (!kind || (*name && g_strcmp0(name, request->suggestion) != 0))
        return;

    g_free(request->suggestion);
    request->suggestion = muster_project_dup_free_name(editor_state_get_project(request->state),
                                                       request->path, get_short_id(kind));
    gtk_editable_set_text(request->name, request->suggestion);
}

void editor_entry_create(GtkWidget *parent, EditorState *state, const char *path,
                         const MusterValue *content)
{
    const MusterSource *source = editor_state_get_source(state);
    const MusterSetting *element = find_element(state, path);
    g_autofree char *place = source_dup_title(source, path);
    g_autofree char *title = g_strdup_printf(_("Add to %s"), place);
    EditorNameDialog *dialog = editor_name_dialog_new(parent, title, _("_Add"), "");
    Request *request = request_new(state, path);

    request->content = muster_value_ref(content);
    if (!content && element->type == MUSTER_SETTING_VARIANT) {
        request->kinds = kind_drop_down_new(muster_source_get_catalog(source), element);
        editor_name_dialog_add(dialog, _("Kind"), GTK_WIDGET(request->kinds));
    }
    if (request->kinds && !source_is_folder(source, path)) {
        request->name = editor_name_dialog_get_entry(dialog);
        g_signal_connect_swapped(request->name, "changed", G_CALLBACK(choose_kind_by_name),
                                 request);
        g_signal_connect_swapped(request->kinds, "notify::selected", G_CALLBACK(suggest_name),
                                 request);
    }
    editor_name_dialog_ask(dialog, accept_new_name, request, request_free);
}

static bool accept_other_name(const char *name, void *data, GError **error)
{
    const Request *request = data;
    return editor_state_rename(request->state, request->path, name, error);
}

void editor_entry_rename(GtkWidget *parent, EditorState *state, const char *path)
{
    g_auto(Thing) thing = {0};
    g_autofree char *name = thing_find(editor_state_get_source(state), path, &thing, NULL)
                                ? g_strdup(thing.name)
                                : muster_path_dup_key(path);
    g_autofree char *title = g_strdup_printf(_("Rename “%s”"), name);

    editor_name_dialog_ask(editor_name_dialog_new(parent, title, _("_Rename"), name),
                           accept_other_name, request_new(state, path), request_free);
}

void editor_entry_duplicate(EditorState *state, const char *path)
{
    const MusterSource *source = editor_state_get_source(state);
    g_autofree char *map = muster_path_dup_parent(path);
    g_autofree char *key = muster_path_dup_key(path);
    g_autofree char *name = muster_project_dup_free_name(editor_state_get_project(state), map, key);

    /* A copied document goes on inheriting. An entry under a new name has nothing to inherit from,
     * so it is copied with all that it inherits. */
    const MusterValue *tree = source_is_folder(source, map) ? muster_source_get_tree(source)
                                                            : muster_source_get_merged(source);
    g_autoptr(MusterValue) content = muster_value_ref(muster_value_get(tree, path));
    g_autoptr(GError) error = NULL;

    /* In a diagram, the copy of an entry needs a place of its own. */
    if (!source_is_folder(source, map) && muster_value_get_member(content, "diagram")) {
        g_autoptr(MusterValue) placed = content;
        content = muster_value_with_member(placed, "diagram", NULL);
    }
    if (content && !add_entry(state, map, name, content, &error))
        editor_state_tell(state, "%s", error->message);
}

static void delete_entry(EditorState *state, const char *path)
{
    MusterProject *project = editor_state_get_project(state);
    g_autofree char *name = source_dup_title(editor_state_get_source(state), path);
    g_autofree char *label = g_strdup_printf(_("Delete %s"), name);

    muster_project_begin_gesture(project, label);
    editor_state_remove(state, path);
    muster_project_end_gesture(project);
}

static void on_delete_confirmed(Request *request)
{
    delete_entry(request->state, request->path);
}

void editor_entry_delete(GtkWidget *parent, EditorState *state, const char *path)
{
    g_auto(GStrv) uses = muster_project_dup_uses(editor_state_get_project(state), path);
    if (!uses[0]) {
        delete_entry(state, path);
        return;
    }

    g_autofree char *name = source_dup_title(editor_state_get_source(state), path);
    GtkWindow *dialog = editor_deletion_dialog_new(parent, state, name, 0, uses, NULL);
    Request *request = request_new(state, path);

    g_object_set_data_full(G_OBJECT(dialog), "request", request, request_free);
    g_signal_connect_swapped(dialog, "response::delete", G_CALLBACK(on_delete_confirmed), request);
    gtk_window_present(dialog);
}

void editor_entries_delete(GtkWidget *parent, EditorState *state, const char *const *paths,
                           EditorRemover remove, gpointer owner)
{
    g_auto(GStrv) uses = muster_project_dup_uses_of_all(editor_state_get_project(state), paths);
    if (!uses[0]) {
        remove(owner);
        return;
    }

    g_autofree char *name = source_dup_title(editor_state_get_source(state), paths[0]);
    guint others = g_strv_length((char **)paths) - 1;
    GtkWindow *dialog = editor_deletion_dialog_new(parent, state, name, others, uses, NULL);

    g_signal_connect_object(dialog, "response::delete", G_CALLBACK(remove), owner,
                            G_CONNECT_SWAPPED);
    gtk_window_present(dialog);
}
