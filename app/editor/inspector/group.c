#include "editor/inspector/group.h"

#include "editor/inspector/controls.h"
#include "editor/inspector/row.h"
#include "editor/query/documents.h"
#include "editor/state/settings.h"
#include "editor/state/workspaces.h"
#include "editor/widgets/widgets.h"
#include "game/plugins.h"

#include <glib/gi18n-lib.h>

enum {
    FIRST_PAGE = 40,   /* entries shown before "Show More" */
    MOST_OPEN = 24,    /* a setting with more members starts folded */
    MOST_SIBLINGS = 2, /* and so do the entries of a collection with more than these */
};

struct _EditorGroup {
    GtkBox parent_instance;

    EditorField *field;
    GHashTable *rows; /* by key */
    GtkWidget *kind_line;
    GtkWidget *more;
    bool shows_all;
};

G_DEFINE_FINAL_TYPE(EditorGroup, editor_group, GTK_TYPE_BOX)

/* An empty block of a plugin that the project does not use. */
static bool is_idle_block(EditorGroup *self, const char *key)
{
    return muster_catalog_find_block(editor_field_get_catalog(self->field),
                                     editor_field_get_setting(self->field)->family, key) &&
           !muster_value_get_member(editor_field_get_value(self->field), key) &&
           !plugins_is_listed(editor_field_get_source(self->field), key);
}

/* A walking distance neither spreads nor fades. What is written stays, so that it can be removed.
 */
static bool is_idle_in_field(EditorGroup *self, const char *key)
{
    const MusterValue *value = editor_field_get_value(self->field);
    g_autofree char *section = muster_path_dup_parent(editor_field_get_path(self->field));

    return g_strcmp0(section, "project.fields") == 0 &&
           (g_str_equal(key, "spread") || g_str_equal(key, "fade")) &&
           !muster_value_get_member(value, key) &&
           g_str_equal(muster_value_get_string(muster_value_get(value, "source.use"), ""),
                       "distance");
}

/* These two return whether they held any key back. */
static bool list_entry_keys(EditorGroup *self, GPtrArray *keys)
{
    const MusterValue *value = editor_field_get_value(self->field);
    size_t count = muster_value_get_count(value);
    size_t shown = self->shows_all ? count : MIN(count, FIRST_PAGE);

    for (size_t i = 0; i < shown; i++) {
        const char *key = muster_value_get_key(value, i);
        g_ptr_array_add(keys, key ? g_strdup(key) : g_strdup_printf("%zu", i));
    }
    return shown < count;
}

static bool list_field_keys(EditorGroup *self, GPtrArray *keys)
{
    const MusterCatalog *catalog = editor_field_get_catalog(self->field);
    const MusterSetting *setting = editor_field_get_setting(self->field);
    const MusterValue *value = editor_field_get_value(self->field);
    g_autoptr(GPtrArray) fields = muster_setting_list_fields(catalog, setting, value);
    bool is_variant = setting->type == MUSTER_SETTING_VARIANT;
    bool holds_back = false;

    if (is_variant && muster_value_get_count(value) == 0 &&
        !muster_setting_get_kind(catalog, setting, value))
        return false;

    /* A variant's first field is its kind, which has a line of its own. */
    for (guint i = is_variant ? 1 : 0; i < fields->len; i++) {
        const MusterSetting *field = fields->pdata[i];
        if (source_hides_field(editor_field_get_source(self->field),
                               editor_field_get_path(self->field), field) ||
            is_idle_block(self, field->name) || is_idle_in_field(self, field->name))
            continue;

        if (!sensor_setting_applies(editor_field_get_source(self->field),
                                    editor_field_get_path(self->field), field->name))
            continue;

        if ((field->flags & MUSTER_SETTING_ADVANCED) && !self->shows_all &&
            !muster_value_get_member(value, field->name) &&
            !g_hash_table_contains(self->rows, field->name))
            holds_back = true;
        else
            g_ptr_array_add(keys, g_strdup(field->name));
    }

    /* A misspelt key, or one of an absent plugin, can be seen, renamed and deleted. */
    for (size_t i = 0; i < muster_value_get_count(value); i++) {
        const char *key = muster_value_get_key(value, i);
        if (key && !muster_setting_get_member(catalog, setting, value, key))
            g_ptr_array_add(keys, g_strdup(key));
    }
    return holds_back;
}

static bool is_row_stale(EditorGroup *self, const char *key, EditorRow *row, GPtrArray *keys)
{
    if (!g_ptr_array_find_with_equal_func(keys, key, g_str_equal, NULL))
        return true;

    g_autofree char *path = muster_path_join(editor_field_get_path(self->field), key);
    const MusterSetting *setting =
        muster_source_find_setting(editor_field_get_source(self->field), path, NULL);
    return editor_field_get_setting(editor_row_get_field(row)) !=
           (setting ? setting : setting_get_untyped());
}

static void remove_stale_rows(EditorGroup *self, GPtrArray *keys)
{
    GHashTableIter iterator;
    void *key;
    void *row;

    g_hash_table_iter_init(&iterator, self->rows);
    while (g_hash_table_iter_next(&iterator, &key, &row)) {
        if (is_row_stale(self, key, row, keys)) {
            g_hash_table_iter_remove(&iterator);
            gtk_box_remove(GTK_BOX(self), row);
        }
    }
}

/* Whether the side bar has a line for it. */
static bool is_listed_apart(EditorField *field)
{
    const char *path = editor_field_get_path(field);
    g_autofree char *subject = workspace_dup_subject(editor_field_get_source(field), path);
    return g_strcmp0(subject, path) == 0;
}

static GtkWidget *add_row(EditorGroup *self, const char *key)
{
    g_autoptr(EditorField) member = editor_field_new_member(self->field, key);
    size_t count = muster_value_get_count(editor_field_get_value(member));
    bool has_many_siblings =
        setting_is_collection(editor_field_get_setting(self->field)) &&
        muster_value_get_count(editor_field_get_value(self->field)) > MOST_SIBLINGS;
    EditorRow *row = editor_row_new(member, count > 0 && count <= MOST_OPEN && !has_many_siblings &&
                                                !is_listed_apart(member));

    g_hash_table_insert(self->rows, g_strdup(key), row);
    gtk_box_prepend(GTK_BOX(self), GTK_WIDGET(row));
    return GTK_WIDGET(row);
}

static void show_members(GtkWidget *widget, EditorField *field)
{
    EditorGroup *self = EDITOR_GROUP(widget);
    g_autoptr(GPtrArray) keys = g_ptr_array_new_with_free_func(g_free);
    bool holds_back = setting_is_collection(editor_field_get_setting(field))
                          ? list_entry_keys(self, keys)
                          : list_field_keys(self, keys);

    remove_stale_rows(self, keys);

    GtkWidget *previous = self->kind_line;
    for (guint i = 0; i < keys->len; i++) {
        GtkWidget *row = g_hash_table_lookup(self->rows, keys->pdata[i]);
        if (!row)
            row = add_row(self, keys->pdata[i]);
        if (gtk_widget_get_prev_sibling(row) != previous)
            gtk_box_reorder_child_after(GTK_BOX(self), row, previous);
        previous = row;
    }

    gtk_widget_set_visible(self->more, holds_back);
}

static void show_all(EditorGroup *self)
{
    self->shows_all = true;
    show_members(GTK_WIDGET(self), self->field);
}

static GtkWidget *kind_line_new(EditorField *variant)
{
    GtkWidget *control = kind_control_new(variant);
    gtk_widget_set_hexpand(control, TRUE);

    GtkWidget *line = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0);
    gtk_widget_add_css_class(line, "setting");
    gtk_widget_add_css_class(line, "kind");
    gtk_box_append(GTK_BOX(line), editor_label_new(_("Kind"), "name"));
    gtk_box_append(GTK_BOX(line), control);
    return line;
}

static void editor_group_finalize(GObject *object)
{
    EditorGroup *self = EDITOR_GROUP(object);
    g_object_unref(self->field);
    g_hash_table_unref(self->rows);

    G_OBJECT_CLASS(editor_group_parent_class)->finalize(object);
}

static void editor_group_class_init(EditorGroupClass *class)
{
    G_OBJECT_CLASS(class)->finalize = editor_group_finalize;
}

static void editor_group_init(EditorGroup *self)
{
    self->rows = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);

    self->more = gtk_button_new_with_label(_("Show More"));
    gtk_widget_add_css_class(self->more, "flat");
    gtk_widget_add_css_class(self->more, "more");
    gtk_widget_set_halign(self->more, GTK_ALIGN_START);
    g_signal_connect_swapped(self->more, "clicked", G_CALLBACK(show_all), self);
    gtk_box_append(GTK_BOX(self), self->more);
}

EditorGroup *editor_group_new(EditorField *field)
{
    EditorGroup *self =
        g_object_new(EDITOR_TYPE_GROUP, "orientation", GTK_ORIENTATION_VERTICAL, NULL);
    self->field = g_object_ref(field);

    if (editor_field_get_setting(field)->type == MUSTER_SETTING_VARIANT) {
        self->kind_line = kind_line_new(field);
        gtk_box_prepend(GTK_BOX(self), self->kind_line);
    }

    editor_field_follow(field, show_members, GTK_WIDGET(self));
    return self;
}

bool editor_group_reveal(EditorGroup *self, const char *path)
{
    const char *own = editor_field_get_path(self->field);
    if (!muster_path_is_within(path, own) || g_str_equal(path, own))
        return false;

    g_auto(GStrv) keys = muster_path_split(path + strlen(own) + 1);
    if (!keys[0])
        return false;
    if (!g_hash_table_contains(self->rows, keys[0]))
        show_all(self);

    EditorRow *row = g_hash_table_lookup(self->rows, keys[0]);
    if (row)
        editor_row_reveal(row, path);
    return row != NULL;
}
