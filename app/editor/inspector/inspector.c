#include "editor/inspector/inspector.h"

#include "editor/inspector/controls.h"
#include "editor/inspector/entry_menu.h"
#include "editor/inspector/group.h"
#include "editor/inspector/problem.h"
#include "editor/inspector/row.h"
#include "editor/state/settings.h"
#include "editor/widgets/widgets.h"

#include <glib/gi18n-lib.h>

struct _EditorInspector {
    AdwBin parent_instance;

    GtkStack *pages;
    GtkWidget *empty_page;
    GtkWidget *settings_page;
    GtkLabel *title;
    GtkLabel *trail;
    GtkBox *buttons;
    GtkScrolledWindow *scroller;
    GtkBox *content;

    EditorState *state;
    GStrv paths;
    EditorField *field;
    GtkWidget *body; /* an EditorGroup, or the EditorRow of a single value */
};

G_DEFINE_FINAL_TYPE(EditorInspector, editor_inspector, ADW_TYPE_BIN)

static void show_title(GtkWidget *widget, EditorField *field)
{
    EditorInspector *self = EDITOR_INSPECTOR(widget);
    if (field != self->field)
        return;

    guint count = g_strv_length((char **)editor_field_get_paths(field));
    g_autofree char *parent = muster_path_dup_parent(self->paths[0]);
    g_autofree char *trail = source_dup_trail(editor_field_get_source(field), parent);
    g_autofree char *shared = g_strdup_printf(
        g_dngettext(GETTEXT_PACKAGE, "%s and %u other", "%s and %u others", count - 1),
        editor_field_get_title(field), count - 1);

    gtk_label_set_text(self->title, count > 1 ? shared : editor_field_get_title(field));
    gtk_label_set_text(self->trail, trail);
    gtk_widget_set_visible(GTK_WIDGET(self->trail), *trail != '\0');
}

static void add_members(EditorInspector *self)
{
    const MusterSetting *setting = editor_field_get_setting(self->field);

    if (setting_is_collection(setting)) {
        gtk_box_append(self->buttons, add_button_new(self->field));
        if (setting->help)
            gtk_box_append(self->content, editor_paragraph_new(_(setting->help), "help"));
    }
    if (entry_menu_applies(self->field))
        gtk_box_append(self->buttons, entry_menu_button_new(self->field));

    gtk_box_append(self->content, problem_label_new(self->field));
    self->body = GTK_WIDGET(editor_group_new(self->field));
}

static const MusterKind *find_kind(const MusterSource *source, const char *path)
{
    const MusterSetting *setting = muster_source_find_setting(source, path, NULL);

    return setting && setting->type == MUSTER_SETTING_VARIANT
               ? muster_setting_get_kind(muster_source_get_catalog(source), setting,
                                         muster_value_get(muster_source_get_merged(source), path))
               : NULL;
}

/* Those of another kind than the first have other settings, and are left alone. */
static EditorField *create_field(EditorInspector *self)
{
    const MusterSource *source = editor_state_get_source(self->state);
    const MusterKind *kind = find_kind(source, self->paths[0]);
    g_autoptr(GPtrArray) alike = g_ptr_array_new();

    for (char **path = self->paths; *path; path++) {
        if (!kind || find_kind(source, *path) == kind)
            g_ptr_array_add(alike, *path);
    }
    g_ptr_array_add(alike, NULL);
    return editor_field_new(self->state, (const char *const *)alike->pdata);
}

static void rebuild(EditorInspector *self)
{
    self->body = NULL;
    editor_box_clear(self->buttons);
    editor_box_clear(self->content);
    g_clear_object(&self->field);

    gtk_stack_set_visible_child(self->pages,
                                self->paths[0] ? self->settings_page : self->empty_page);
    if (!self->paths[0])
        return;

    self->field = create_field(self);
    editor_field_follow(self->field, show_title, GTK_WIDGET(self));

    if (setting_has_members(editor_field_get_setting(self->field)))
        add_members(self);
    else
        self->body = GTK_WIDGET(editor_row_new(self->field, false));
    gtk_box_append(self->content, self->body);
}

/* Rebuilds the panel when the plugins have changed, since its descriptors were theirs. */
static void follow_catalog(EditorInspector *self)
{
    if (self->field && editor_field_get_catalog(self->field) !=
                           muster_source_get_catalog(editor_state_get_source(self->state)))
        rebuild(self);
}

static void editor_inspector_dispose(GObject *object)
{
    EditorInspector *self = EDITOR_INSPECTOR(object);
    self->body = NULL;
    g_clear_object(&self->field);

    G_OBJECT_CLASS(editor_inspector_parent_class)->dispose(object);
}

static void editor_inspector_finalize(GObject *object)
{
    EditorInspector *self = EDITOR_INSPECTOR(object);
    g_object_unref(self->state);
    g_strfreev(self->paths);

    G_OBJECT_CLASS(editor_inspector_parent_class)->finalize(object);
}

static void editor_inspector_class_init(EditorInspectorClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

    G_OBJECT_CLASS(class)->dispose = editor_inspector_dispose;
    G_OBJECT_CLASS(class)->finalize = editor_inspector_finalize;

    gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
    gtk_widget_class_set_template_from_resource(widget_class,
                                                EDITOR_RESOURCE("inspector/inspector.ui"));
    gtk_widget_class_bind_template_child(widget_class, EditorInspector, pages);
    gtk_widget_class_bind_template_child(widget_class, EditorInspector, empty_page);
    gtk_widget_class_bind_template_child(widget_class, EditorInspector, settings_page);
    gtk_widget_class_bind_template_child(widget_class, EditorInspector, title);
    gtk_widget_class_bind_template_child(widget_class, EditorInspector, trail);
    gtk_widget_class_bind_template_child(widget_class, EditorInspector, buttons);
    gtk_widget_class_bind_template_child(widget_class, EditorInspector, scroller);
    gtk_widget_class_bind_template_child(widget_class, EditorInspector, content);
}

static void editor_inspector_init(EditorInspector *self)
{
    self->paths = g_new0(char *, 1);
    gtk_widget_init_template(GTK_WIDGET(self));
}

GtkWidget *editor_inspector_new(EditorState *state)
{
    EditorInspector *self = g_object_new(EDITOR_TYPE_INSPECTOR, NULL);
    self->state = g_object_ref(state);

    g_signal_connect_object(state, "edited", G_CALLBACK(follow_catalog), self, G_CONNECT_SWAPPED);

    /* It cannot take the focus until the window has shown it. */
    g_signal_connect_object(state, "reveal", G_CALLBACK(editor_inspector_reveal), self,
                            G_CONNECT_SWAPPED | G_CONNECT_AFTER);
    return GTK_WIDGET(self);
}

void editor_inspector_show(EditorInspector *self, const char *const *paths)
{
    if (g_strv_equal(paths, (const char *const *)self->paths))
        return;

    g_strfreev(self->paths);
    self->paths = g_strdupv((char **)paths);
    rebuild(self);
    gtk_adjustment_set_value(gtk_scrolled_window_get_vadjustment(self->scroller), 0);
}

void editor_inspector_reveal(EditorInspector *self, const char *path)
{
    if (!self->body || !muster_path_is_within(path, self->paths[0]))
        return;

    if (EDITOR_IS_GROUP(self->body))
        editor_group_reveal(EDITOR_GROUP(self->body), path);
    else
        editor_row_reveal(EDITOR_ROW(self->body), path);
}
