#include "editor/table/table.h"

#include "editor/inspector/assets.h"
#include "editor/inspector/controls.h"
#include "editor/inspector/problem.h"
#include "editor/state/settings.h"
#include "editor/table/columns.h"
#include "editor/widgets/widgets.h"

#include <adwaita.h>
#include <glib/gi18n-lib.h>

enum {
    PAGE_ROWS = 100,
    SPRITE_SIZE = 24,
    LONGEST_NAME = 22,
    FORMULA_WIDTH = 220,
    MEASURE_WIDTH = 160,
    CELL_WIDTH = 112,
    STAT_WIDTH = 60,
};

#define EDITOR_TYPE_TABLE (editor_table_get_type())
G_DECLARE_FINAL_TYPE(EditorTable, editor_table, EDITOR, TABLE, AdwBin)

struct _EditorTable {
    AdwBin parent_instance;

    GtkBox *rows;
    GtkLabel *help;
    GtkBox *footer;
    GtkWidget *more;

    EditorField *collection;
    GStrv columns;
    GtkSizeGroup *names;
    GArray *widths; /* of int, for each column */
    size_t most_rows;
    char *shown;
};

G_DEFINE_FINAL_TYPE(EditorTable, editor_table, ADW_TYPE_BIN)

static EditorState *get_state(EditorTable *self)
{
    return editor_field_get_state(self->collection);
}

static char *dup_key(EditorTable *self, size_t index)
{
    const char *key = muster_value_get_key(editor_field_get_value(self->collection), index);
    return key ? g_strdup(key) : g_strdup_printf("%zu", index);
}

/* NULL if the entry has no such setting, as an archetype may lack a stat. */
static char *dup_cell_path(EditorTable *self, const char *key, const char *column)
{
    g_autofree char *entry = muster_path_join(editor_field_get_path(self->collection), key);
    g_autofree char *path = g_strconcat(entry, *column ? "." : "", column, NULL);
    return source_has_path(editor_field_get_source(self->collection), path) ? g_steal_pointer(&path)
                                                                            : NULL;
}

static void reveal_field(EditorField *field)
{
    editor_state_reveal(editor_field_get_state(field), editor_field_get_path(field));
}

static GtkWidget *reveal_button_new(EditorField *field, GtkWidget *child)
{
    GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "child", child, "has-frame", FALSE, NULL);
    g_signal_connect_object(button, "clicked", G_CALLBACK(reveal_field), field, G_CONNECT_SWAPPED);
    return button;
}

static void show_summary(GtkWidget *label, EditorField *field)
{
    g_autofree char *summary =
        setting_dup_summary(editor_field_get_catalog(field), editor_field_get_setting(field),
                            editor_field_get_value(field));
    gtk_label_set_text(GTK_LABEL(label), *summary ? summary : "–");
}

static GtkWidget *summary_cell_new(EditorField *field)
{
    GtkWidget *label = editor_paragraph_new(NULL, NULL);
    gtk_label_set_max_width_chars(GTK_LABEL(label), 1);
    editor_field_follow(field, show_summary, label);

    GtkWidget *button = reveal_button_new(field, label);
    gtk_widget_add_css_class(button, "summary");
    editor_set_accessible_name(button, editor_field_get_title(field));
    return button;
}

static bool is_stat(EditorField *field)
{
    const MusterSetting *holder = editor_field_get_holder(field);
    return holder && holder->refers == MUSTER_REFERS_STAT;
}

static bool is_kind(EditorField *field)
{
    const MusterSetting *holder = editor_field_get_holder(field);
    return holder && holder->type == MUSTER_SETTING_VARIANT &&
           g_str_equal(
               editor_field_get_setting(field)->name,
               muster_catalog_get_family_key(editor_field_get_catalog(field), holder->family));
}

/* Takes over the reference to `field`. */
static GtkWidget *cell_new(EditorField *entry, EditorField *field)
{
    GtkWidget *cell = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
    g_object_set_data_full(G_OBJECT(cell), "field", field, g_object_unref);

    if (setting_has_members(editor_field_get_setting(field))) {
        gtk_box_append(GTK_BOX(cell), summary_cell_new(field));
    } else if (is_kind(field)) {
        gtk_box_append(GTK_BOX(cell), kind_control_new(entry));
    } else if (is_stat(field)) {
        gtk_box_append(GTK_BOX(cell), line_control_new(field));
    } else {
        gtk_box_append(GTK_BOX(cell), control_new(field));
        gtk_box_append(GTK_BOX(cell), problem_label_new(field));
    }
    return editor_narrow_frame_new(cell);
}

/* An item of a list, or a placed entity, goes by what it holds. */
static void show_name(GtkWidget *label, EditorField *entry)
{
    const char *title = editor_field_get_title(entry);
    bool is_long = g_utf8_strlen(title, -1) > LONGEST_NAME;
    int width = is_long ? LONGEST_NAME : -1;

    g_object_set(label, "label", title, "ellipsize",
                 is_long ? PANGO_ELLIPSIZE_END : PANGO_ELLIPSIZE_NONE, "width-chars", width,
                 "max-width-chars", width, NULL);
    editor_set_accessible_name(gtk_widget_get_ancestor(label, GTK_TYPE_BUTTON), title);
}

static GtkWidget *name_cell_new(EditorTable *self, EditorField *entry)
{
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, EDITOR_SPACING);
    GtkWidget *label = gtk_label_new(NULL);
    const char *path = editor_field_get_path(entry);

    if (muster_path_is_within(path, "archetypes"))
        gtk_box_append(GTK_BOX(box), assets_sprite_new(get_state(self), path, SPRITE_SIZE));
    gtk_box_append(GTK_BOX(box), label);
    gtk_box_append(GTK_BOX(box), problem_icon_new(entry));

    GtkWidget *button = reveal_button_new(entry, box);
    gtk_widget_add_css_class(button, "name");
    editor_field_follow(entry, show_name, label);
    return button;
}

/* Place 0 is the name's. Cells of one column are as wide as each other, and expand alike. */
static void add_cell(EditorTable *self, GtkWidget *row, guint place, GtkWidget *cell)
{
    gtk_widget_set_valign(cell, GTK_ALIGN_CENTER);
    gtk_widget_set_hexpand(cell, place > 0);
    if (place == 0)
        gtk_size_group_add_widget(self->names, cell);
    else
        gtk_widget_set_size_request(cell, g_array_index(self->widths, int, place - 1), -1);
    gtk_box_append(GTK_BOX(row), cell);
}

static GtkWidget *add_line(EditorTable *self, const char *style)
{
    GtkWidget *row = g_object_new(GTK_TYPE_BOX, "spacing", EDITOR_SPACING, "accessible-role",
                                  GTK_ACCESSIBLE_ROLE_ROW, NULL);
    gtk_widget_add_css_class(row, style);
    gtk_box_append(self->rows, row);
    return row;
}

static void add_row(EditorTable *self, const char *key)
{
    EditorField *entry = editor_field_new_member(self->collection, key);
    GtkWidget *row = add_line(self, "line");
    g_autofree char *name = g_strdup_printf(_("Row of %s"), editor_field_get_title(entry));

    editor_set_accessible_name(row, name);
    g_object_set_data_full(G_OBJECT(row), "field", entry, g_object_unref);
    add_cell(self, row, 0, name_cell_new(self, entry));

    for (guint i = 0; self->columns[i]; i++) {
        g_autofree char *path = dup_cell_path(self, key, self->columns[i]);
        const char *const paths[] = {path, NULL};
        add_cell(self, row, i + 1,
                 path ? cell_new(entry, editor_field_new(get_state(self), paths)) : adw_bin_new());
    }
}

static int choose_width(const MusterSetting *setting)
{
    if (setting->type == MUSTER_SETTING_FORMULA || setting->type == MUSTER_SETTING_POINT)
        return FORMULA_WIDTH;
    return setting->unit || setting->type == MUSTER_SETTING_COLOUR ? MEASURE_WIDTH : CELL_WIDTH;
}

/* Also settles the column's width. */
static GtkWidget *heading_new(EditorTable *self, const char *column)
{
    const MusterSetting *setting = setting_get_element(editor_field_get_setting(self->collection));
    const MusterSetting *holder = NULL;
    g_auto(GStrv) keys = muster_path_split(column);

    for (char **key = keys; *key && setting; key++) {
        holder = setting;
        setting = muster_setting_get_member(editor_field_get_catalog(self->collection), holder,
                                            NULL, *key);
    }

    bool is_key = !setting || (holder && holder->type == MUSTER_SETTING_MAP);
    GtkWidget *label =
        editor_label_new(is_key ? keys[g_strv_length(keys) - 1] : setting_get_label(setting), NULL);
    gtk_label_set_max_width_chars(GTK_LABEL(label), 1);
    gtk_widget_set_tooltip_text(
        label, !is_key && setting->help ? _(setting->help) : gtk_label_get_text(GTK_LABEL(label)));

    int width = is_key ? STAT_WIDTH : choose_width(setting);
    g_array_append_val(self->widths, width);
    return label;
}

static void add_headings(EditorTable *self)
{
    GtkWidget *row = add_line(self, "headings");

    add_cell(self, row, 0, editor_label_new(_("Name"), NULL));
    for (guint i = 0; self->columns[i]; i++)
        add_cell(self, row, i + 1, heading_new(self, self->columns[i]));
}

static void show_selection(EditorTable *self)
{
    const char *selected = editor_state_get_selection(get_state(self))[0];

    for (GtkWidget *row = gtk_widget_get_first_child(GTK_WIDGET(self->rows)); row;
         row = gtk_widget_get_next_sibling(row)) {
        EditorField *entry = g_object_get_data(G_OBJECT(row), "field");
        bool is_selected = entry && g_strcmp0(selected, editor_field_get_path(entry)) == 0;

        editor_set_style(row, "selected", is_selected);
        if (is_selected)
            editor_scroll_to_soon(row);
    }
}

/* The entries and the cells that they have. Cells follow their own values. */
static char *dup_shape(EditorTable *self, size_t count)
{
    GString *shape = g_string_new(NULL);

    for (size_t i = 0; i < count; i++) {
        g_autofree char *key = dup_key(self, i);
        g_string_append_printf(shape, "%s\n", key);

        for (char **column = self->columns; *column; column++) {
            g_autofree char *path = dup_cell_path(self, key, *column);
            g_string_append_printf(shape, "%s\n", path ? *column : "-");
        }
    }
    return g_string_free(shape, FALSE);
}

static void show_table(GtkWidget *widget, EditorField *collection)
{
    EditorTable *self = EDITOR_TABLE(widget);
    size_t total = muster_value_get_count(editor_field_get_value(collection));
    size_t count = MIN(total, self->most_rows);

    gtk_widget_set_visible(self->more, count < total);
    g_strfreev(self->columns);
    self->columns =
        columns_list(editor_field_get_source(collection), editor_field_get_path(collection));

    g_autofree char *shape = dup_shape(self, count);
    if (!editor_replace_text(&self->shown, shape))
        return;

    editor_box_clear(self->rows);
    g_array_set_size(self->widths, 0);

    if (count > 0)
        add_headings(self);
    for (size_t i = 0; i < count; i++) {
        g_autofree char *key = dup_key(self, i);
        add_row(self, key);
    }
    show_selection(self);
}

static void on_more(EditorTable *self)
{
    self->most_rows += PAGE_ROWS;
    show_table(GTK_WIDGET(self), self->collection);
}

static void editor_table_finalize(GObject *object)
{
    EditorTable *self = EDITOR_TABLE(object);

    g_object_unref(self->collection);
    g_strfreev(self->columns);
    g_object_unref(self->names);
    g_array_unref(self->widths);
    g_free(self->shown);

    G_OBJECT_CLASS(editor_table_parent_class)->finalize(object);
}

static void editor_table_class_init(EditorTableClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

    G_OBJECT_CLASS(class)->finalize = editor_table_finalize;

    gtk_widget_class_set_template_from_resource(widget_class, EDITOR_RESOURCE("table/table.ui"));
    gtk_widget_class_bind_template_child(widget_class, EditorTable, rows);
    gtk_widget_class_bind_template_child(widget_class, EditorTable, help);
    gtk_widget_class_bind_template_child(widget_class, EditorTable, footer);
    gtk_widget_class_bind_template_child(widget_class, EditorTable, more);
    gtk_widget_class_bind_template_callback(widget_class, on_more);
}

static void editor_table_init(EditorTable *self)
{
    self->most_rows = PAGE_ROWS;
    self->names = gtk_size_group_new(GTK_SIZE_GROUP_HORIZONTAL);
    self->widths = g_array_new(FALSE, FALSE, sizeof(int));
    gtk_widget_init_template(GTK_WIDGET(self));
}

GtkWidget *table_view_new(EditorState *state, const char *path)
{
    EditorTable *self = g_object_new(EDITOR_TYPE_TABLE, NULL);
    self->collection = editor_field_new(state, (const char *const[]){path, NULL});

    const MusterSetting *setting = editor_field_get_setting(self->collection);
    const char *help = setting->help ? setting->help : setting_get_element(setting)->help;

    gtk_label_set_text(self->help, help ? _(help) : "");
    gtk_box_prepend(self->footer, setting->type == MUSTER_SETTING_MAP
                                      ? named_add_button_new(self->collection)
                                      : add_button_new(self->collection));

    editor_field_follow(self->collection, show_table, GTK_WIDGET(self));
    g_signal_connect_object(state, "notify::selection", G_CALLBACK(show_selection), self,
                            G_CONNECT_SWAPPED);
    return GTK_WIDGET(self);
}
