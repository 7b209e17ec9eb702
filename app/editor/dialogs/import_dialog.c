#include "editor/dialogs/import_dialog.h"

#include "editor/widgets/widgets.h"
#include "project/map/roles.h"

#include <adwaita.h>
#include <glib/gi18n-lib.h>

#define PART_KEY "part"

enum {
    /* Of each kind of part. The search finds the others. */
    MOST_ROWS = 40,
    COLUMN_WIDTH = 84
};

typedef struct Column {
    uint32_t role;
    uint32_t rival; /* the role that it switches off */
    const char *title;
    const char *help;
} Column;

static const Column columns[] = {
    {MUSTER_ROLE_SOLID, MUSTER_ROLE_WALKABLE_AREA, N_("Solid"), N_("Nothing enters it")},
    {MUSTER_ROLE_OPAQUE, 0, N_("Opaque"), N_("It blocks sight and projectiles")},
    {MUSTER_ROLE_WALKABLE_AREA, MUSTER_ROLE_SOLID, N_("Walkable area"),
     N_("A cell is solid unless such a layer has a tile or a shape there")},
    {MUSTER_ROLE_SORTED, MUSTER_ROLE_ABOVE, N_("Among entities"),
     N_("Whatever stands lower on the map is in front")},
    {MUSTER_ROLE_ABOVE, MUSTER_ROLE_SORTED, N_("Above entities"), N_("Such as roofs and treetops")},
};

/* A part, with the roles that the user has left it. */
typedef struct Row {
    const MusterMapPart *part;
    uint32_t roles;
    GtkWidget *checks[G_N_ELEMENTS(columns)]; /* while the row is shown */
} Row;

G_DECLARE_FINAL_TYPE(EditorImportDialog, editor_import_dialog, EDITOR, IMPORT_DIALOG, AdwWindow)

struct _EditorImportDialog {
    AdwWindow parent_instance;

    AdwWindowTitle *heading;
    GtkEditable *search;
    GtkBox *titles;
    GtkBox *table;

    GArray *rows;
    EditorImportAccepted accepted;
    void *data;
    GDestroyNotify free_data;
};

G_DEFINE_FINAL_TYPE(EditorImportDialog, editor_import_dialog, ADW_TYPE_WINDOW)

static bool can_have(MusterPartKind kind, uint32_t role)
{
    if (kind == MUSTER_PART_TILE_SHAPES)
        return role == MUSTER_ROLE_SOLID;
    return kind == MUSTER_PART_LAYER || role != MUSTER_ROLE_WALKABLE_AREA;
}

static void on_toggled(GtkCheckButton *check, const Column *column)
{
    Row *row = g_object_get_data(G_OBJECT(check), PART_KEY);

    if (!gtk_check_button_get_active(check)) {
        row->roles &= ~column->role;
        return;
    }

    row->roles |= column->role;
    for (size_t i = 0; i < G_N_ELEMENTS(columns); i++) {
        if (columns[i].role == column->rival && row->checks[i])
            gtk_check_button_set_active(GTK_CHECK_BUTTON(row->checks[i]), FALSE);
    }
}

static GtkWidget *check_new(Row *row, const Column *column)
{
    g_autofree char *name = g_strdup_printf("%s: %s", row->part->name, _(column->title));
    GtkWidget *check =
        g_object_new(GTK_TYPE_CHECK_BUTTON, "active", (row->roles & column->role) != 0, "halign",
                     GTK_ALIGN_CENTER, NULL);

    editor_set_accessible_name(check, name);
    g_object_set_data(G_OBJECT(check), PART_KEY, row);
    g_signal_connect(check, "toggled", G_CALLBACK(on_toggled), (void *)column);
    return check;
}

/* A cell as wide as a column. With a NULL child it is blank. */
static GtkWidget *cell_new(GtkWidget *child)
{
    return g_object_new(ADW_TYPE_BIN, "child", child, "width-request", COLUMN_WIDTH, NULL);
}

static void add_row(GtkListBox *list, Row *row)
{
    GtkWidget *widget = editor_list_row_new(NULL, row->part->name, NULL);

    g_object_set(widget, "activatable", FALSE, "focusable", FALSE, "tooltip-text", row->part->name,
                 NULL);
    gtk_widget_set_margin_start(gtk_list_box_row_get_child(GTK_LIST_BOX_ROW(widget)),
                                2 * EDITOR_SPACING);
    for (size_t i = 0; i < G_N_ELEMENTS(columns); i++) {
        row->checks[i] =
            can_have(row->part->kind, columns[i].role) ? check_new(row, &columns[i]) : NULL;
        editor_list_row_append(widget, cell_new(row->checks[i]));
    }
    gtk_list_box_append(list, widget);
}

static bool is_sought(EditorImportDialog *self, const Row *row)
{
    g_autofree char *sought = g_utf8_casefold(gtk_editable_get_text(self->search), -1);
    g_autofree char *name = g_utf8_casefold(row->part->name, -1);

    return strstr(name, sought) != NULL;
}

static void add_section(EditorImportDialog *self, MusterPartKind kind, const char *title)
{
    g_autoptr(GtkWidget) list = g_object_ref_sink(
        g_object_new(GTK_TYPE_LIST_BOX, "selection-mode", GTK_SELECTION_NONE, NULL));
    unsigned count = 0;
    unsigned left_out = 0;

    for (guint i = 0; i < self->rows->len; i++) {
        Row *row = &g_array_index(self->rows, Row, i);

        if (row->part->kind != kind || !is_sought(self, row))
            continue;
        if (count++ < MOST_ROWS || row->part->roles != 0)
            add_row(GTK_LIST_BOX(list), row);
        else
            left_out++;
    }
    if (count == 0)
        return;

    g_autofree char *more = g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "Search to find %u more.",
                                                        "Search to find %u more.", left_out),
                                            left_out);

    gtk_widget_add_css_class(list, "boxed-list");
    gtk_box_append(self->table, editor_label_new(title, "heading"));
    gtk_box_append(self->table, list);
    if (left_out > 0)
        gtk_box_append(self->table, editor_label_new(more, "dim-label"));
}

static void show_rows(EditorImportDialog *self)
{
    editor_box_clear(self->table);
    add_section(self, MUSTER_PART_LAYER, _("Layers, top first"));
    add_section(self, MUSTER_PART_TILE_SHAPES, _("Tiles' collision shapes, by tileset"));
    add_section(self, MUSTER_PART_TILES, _("Tiles, by property or class"));
    add_section(self, MUSTER_PART_OBJECTS, _("Objects, by name or class"));
}

static void on_accept(EditorImportDialog *self)
{
    g_autoptr(GArray) choices = g_array_new(FALSE, FALSE, sizeof(MusterRoleChoice));

    for (guint i = 0; i < self->rows->len; i++) {
        const Row *row = &g_array_index(self->rows, Row, i);
        MusterRoleChoice choice = {row->part->kind, row->part->name, row->roles & ~row->part->roles,
                                   row->part->roles & ~row->roles};

        if (row->roles != row->part->roles)
            g_array_append_val(choices, choice);
    }
    gtk_widget_set_visible(GTK_WIDGET(self), FALSE);
    self->accepted(GTK_WIDGET(gtk_window_get_transient_for(GTK_WINDOW(self))), choices, self->data);
    gtk_window_destroy(GTK_WINDOW(self));
}

static void editor_import_dialog_finalize(GObject *object)
{
    EditorImportDialog *self = EDITOR_IMPORT_DIALOG(object);

    g_array_unref(self->rows);
    self->free_data(self->data);
    G_OBJECT_CLASS(editor_import_dialog_parent_class)->finalize(object);
}

static void editor_import_dialog_class_init(EditorImportDialogClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

    G_OBJECT_CLASS(class)->finalize = editor_import_dialog_finalize;
    gtk_widget_class_add_binding_action(widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
    gtk_widget_class_set_template_from_resource(widget_class,
                                                EDITOR_RESOURCE("dialogs/import_dialog.ui"));
    gtk_widget_class_bind_template_child(widget_class, EditorImportDialog, heading);
    gtk_widget_class_bind_template_child(widget_class, EditorImportDialog, search);
    gtk_widget_class_bind_template_child(widget_class, EditorImportDialog, titles);
    gtk_widget_class_bind_template_child(widget_class, EditorImportDialog, table);
    gtk_widget_class_bind_template_callback(widget_class, on_accept);
    gtk_widget_class_bind_template_callback(widget_class, show_rows);
}

static void editor_import_dialog_init(EditorImportDialog *self)
{
    self->rows = g_array_new(FALSE, FALSE, sizeof(Row));
    gtk_widget_init_template(GTK_WIDGET(self));

    for (size_t i = 0; i < G_N_ELEMENTS(columns); i++) {
        GtkWidget *title = g_object_new(GTK_TYPE_LABEL, "label", _(columns[i].title),
                                        "tooltip-text", _(columns[i].help), "wrap", TRUE, "justify",
                                        GTK_JUSTIFY_CENTER, "max-width-chars", 1, NULL);

        gtk_box_append(self->titles, cell_new(title));
    }
}

void editor_ask_roles(GtkWidget *parent, const char *file, const GPtrArray *parts,
                      EditorImportAccepted accepted, void *data, GDestroyNotify free_data)
{
    g_autofree char *name = g_filename_display_basename(file);
    EditorImportDialog *self = g_object_new(editor_import_dialog_get_type(), "transient-for",
                                            editor_get_window(parent), NULL);

    self->accepted = accepted;
    self->data = data;
    self->free_data = free_data;
    for (guint i = 0; i < parts->len; i++) {
        const MusterMapPart *part = parts->pdata[i];
        Row row = {part, part->roles};

        g_array_insert_val(self->rows, part->kind == MUSTER_PART_LAYER ? 0 : self->rows->len, row);
    }

    adw_window_title_set_subtitle(self->heading, name);
    show_rows(self);
    gtk_window_present(GTK_WINDOW(self));
}
