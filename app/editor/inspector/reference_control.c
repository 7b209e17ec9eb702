/* The drop-downs that pick a name or a variant's kind. */
#include "editor/inspector/controls.h"

#include "editor/dialogs/chooser.h"
#include "editor/dialogs/entries.h"
#include "editor/inspector/assets.h"
#include "editor/state/settings.h"
#include "editor/tree/draft.h"
#include "editor/widgets/widgets.h"
#include "project/edit/thing.h"

#include <glib/gi18n-lib.h>

static void show_value_label(GtkWidget *label, const char *text)
{
    gtk_label_set_text(GTK_LABEL(label), *text ? text : _("None"));
    editor_set_style(label, "dim-label", !*text);
}

static const char *get_name(EditorField *field)
{
    return muster_value_get_string(editor_field_get_value(field), "");
}

void control_show_name(GtkWidget *label, EditorField *field)
{
    show_value_label(label, get_name(field));
}

static bool may_be_empty(EditorField *field)
{
    const MusterSetting *holder = editor_field_get_holder(field);
    return !(editor_field_get_setting(field)->flags & MUSTER_SETTING_REQUIRED) &&
           !(holder && setting_is_collection(holder));
}

static void fill_names(EditorChooser *chooser, gpointer field)
{
    const MusterSetting *setting = editor_field_get_setting(field);
    g_auto(GStrv) names = muster_source_list_names(editor_field_get_source(field), setting->refers,
                                                   editor_field_get_path(field));

    if (may_be_empty(field))
        editor_chooser_add(chooser, "", _("None"), NULL, NULL);
    editor_chooser_add_names(chooser, (const char *const *)names);
    if (setting->flags & MUSTER_SETTING_DECLARES)
        editor_chooser_allow_new(chooser);
}

static void pick_name(gpointer field, const char *name)
{
    /* "None" is written out only where it has something to override. */
    bool resets =
        !*name && !editor_field_get_setting(field)->initial && !editor_field_is_inherited(field);
    editor_field_set(field, resets ? NULL : muster_value_new_string(name));
}

static char *dup_declaration(EditorField *field)
{
    return source_dup_declaration(editor_field_get_source(field),
                                  editor_field_get_setting(field)->refers, get_name(field),
                                  editor_field_get_path(field));
}

static void show_jump(GtkWidget *button, EditorField *field)
{
    g_autofree char *path = *get_name(field) ? dup_declaration(field) : NULL;
    gtk_widget_set_visible(button, path != NULL);
}

static void on_jump(EditorField *field)
{
    g_autofree char *path = dup_declaration(field);
    if (path)
        editor_state_reveal(editor_field_get_state(field), path);
}

static GtkWidget *jump_button_new(EditorField *field)
{
    g_autofree char *name = g_strdup_printf(_("Go to %s"), editor_field_get_title(field));
    GtkWidget *button = editor_icon_button_new("go-next-symbolic", name);

    editor_field_follow(field, show_jump, button);
    g_signal_connect_object(button, "clicked", G_CALLBACK(on_jump), field, G_CONNECT_SWAPPED);
    return button;
}

/* A message or a tag has no entry to go to, where it could be renamed. */
static void show_rename(GtkWidget *button, EditorField *field)
{
    g_autofree char *path = *get_name(field) ? dup_declaration(field) : NULL;

    gtk_widget_set_visible(button, *get_name(field) && !path && !editor_field_is_shared(field));
}

static void on_rename(GtkWidget *button, EditorField *field)
{
    editor_entry_rename(button, editor_field_get_state(field), editor_field_get_path(field));
}

static GtkWidget *rename_button_new(EditorField *field)
{
    g_autofree char *name = g_strdup_printf(_("Rename %s…"), editor_field_get_title(field));
    GtkWidget *button = editor_icon_button_new("document-edit-symbolic", name);

    editor_field_follow(field, show_rename, button);
    g_signal_connect_object(button, "clicked", G_CALLBACK(on_rename), field, 0);
    return button;
}

static void import_file(gpointer field, const char *file)
{
    g_autofree char *asset = assets_import(editor_field_get_state(field), file);
    if (asset)
        pick_name(field, asset);
}

static void on_import(GtkWidget *button, EditorField *field)
{
    assets_choose_file(button, editor_field_get_setting(field)->refers, import_file, field);
}

static GtkWidget *import_button_new(EditorField *field)
{
    g_autofree char *name = g_strdup_printf(_("Import %s…"), editor_field_get_title(field));
    GtkWidget *button = editor_icon_button_new("document-open-symbolic", name);

    g_signal_connect_object(button, "clicked", G_CALLBACK(on_import), field, 0);
    return button;
}

GtkWidget *reference_control_new(EditorField *field)
{
    GtkWidget *button =
        editor_chooser_button_new(editor_field_get_title(field), fill_names, pick_name, field);
    editor_field_follow(field, control_show_name, editor_chooser_button_add_label(button));

    MusterReferenceKind kind = editor_field_get_setting(field)->refers;
    bool is_asset = kind == MUSTER_REFERS_IMAGE || kind == MUSTER_REFERS_SOUND;
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0);
    gtk_box_append(GTK_BOX(box), button);
    gtk_box_append(GTK_BOX(box), is_asset ? import_button_new(field) : jump_button_new(field));
    if (setting_gives_a_name(editor_field_get_setting(field)))
        gtk_box_append(GTK_BOX(box), rename_button_new(field));
    return box;
}

static const char *get_kind_id(EditorField *variant)
{
    const MusterSetting *setting = editor_field_get_setting(variant);
    const char *key =
        muster_catalog_get_family_key(editor_field_get_catalog(variant), setting->family);
    return muster_value_get_string(muster_value_get_member(editor_field_get_value(variant), key),
                                   setting->initial ? setting->initial : "");
}

static void show_kind(GtkWidget *label, EditorField *variant)
{
    const char *id = get_kind_id(variant);
    const MusterKind *kind = muster_catalog_find_kind(
        editor_field_get_catalog(variant), editor_field_get_setting(variant)->family, id);

    show_value_label(label, kind ? kind_get_label(kind) : id);
    gtk_widget_set_tooltip_text(label, kind && kind->help ? _(kind->help) : NULL);
}

static void fill_kinds(EditorChooser *chooser, gpointer variant)
{
    if (may_be_empty(variant) && !setting_is_chosen_apart(editor_field_get_setting(variant)))
        editor_chooser_add(chooser, "", _("None"), NULL, NULL);
    editor_chooser_add_kinds(chooser, editor_field_get_source(variant),
                             editor_field_get_setting(variant)->family);
}

/* The settings that the new kind also has, under the same name and type, keep their values. */
static MusterValue *dup_with_kind(EditorField *variant, const char *id)
{
    const MusterCatalog *catalog = editor_field_get_catalog(variant);
    const MusterSetting *setting = editor_field_get_setting(variant);
    const MusterValue *old = editor_field_get_value(variant);
    const MusterValue *written = muster_value_get(
        muster_source_get_tree(editor_field_get_source(variant)), editor_field_get_path(variant));
    const char *kind_key = muster_catalog_get_family_key(catalog, setting->family);
    MusterValue *result = setting_dup_initial(catalog, setting, id);

    for (size_t i = 0; i < muster_value_get_count(written); i++) {
        const char *key = muster_value_get_key(written, i);
        if (!key || g_str_equal(key, kind_key))
            continue;

        const MusterSetting *before = muster_setting_get_member(catalog, setting, old, key);
        const MusterSetting *after = muster_setting_get_member(catalog, setting, result, key);
        if (before && after && before->type == after->type) {
            g_autoptr(MusterValue) previous = result;
            result = muster_value_with_member(previous, key, muster_value_get_item(written, i));
        }
    }
    return result;
}

/* The inspector does not show a node's children, so it must not lose them. */
static void change_node(EditorField *node, const char *id)
{
    g_autoptr(MusterValue) bare = dup_with_kind(node, id);
    MusterValue *changed =
        node_dup_with_children(editor_field_get_source(node), editor_field_get_path(node), bare);

    if (changed)
        editor_field_set(node, changed);
    else
        editor_state_tell(editor_field_get_state(node),
                          _("That kind of node has no children. Move or delete them first."));
}

static void pick_kind(gpointer variant, const char *id)
{
    if (!*id)
        editor_field_remove(variant);
    else if (setting_is_node(editor_field_get_setting(variant)) &&
             !g_str_equal(id, get_kind_id(variant)))
        change_node(variant, id);
    else if (!g_str_equal(id, get_kind_id(variant)))
        editor_field_set(variant, dup_with_kind(variant, id));
}

GtkWidget *kind_control_new(EditorField *variant)
{
    GtkWidget *button = editor_chooser_button_new(_("Kind"), fill_kinds, pick_kind, variant);
    editor_field_follow(variant, show_kind, editor_chooser_button_add_label(button));
    return button;
}
