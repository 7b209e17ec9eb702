/* The project's fields. Choosing one shows it on the map and in the inspector, and gives it to the
 * field brush. */
#include "editor/dialogs/entries.h"
#include "editor/dialogs/name_dialog.h"
#include "editor/map/panels.h"
#include "editor/state/settings.h"
#include "editor/widgets/widgets.h"
#include "project/edit/values.h"

#include <glib/gi18n-lib.h>

#define FIELDS_PATH "project.fields"
#define SOURCE_FAMILY "field"

enum {
    SWATCH_PIXELS = 14
};

G_DECLARE_FINAL_TYPE(MapFieldPanel, map_field_panel, MAP, FIELD_PANEL, GtkBox)

struct _MapFieldPanel {
    GtkBox parent_instance;

    GtkListBox *list; /* each row has its field's name as its widget name */

    MapContext *context;
    char *summary;
    GtkDropDown *kinds; /* of the dialog that asks for a new field */
};

G_DEFINE_FINAL_TYPE(MapFieldPanel, map_field_panel, GTK_TYPE_BOX)

const MusterValue *map_get_fields(MapContext *context)
{
    return muster_value_get(muster_source_get_merged(map_context_get_source(context)), FIELDS_PATH);
}

MusterColour map_get_field_colour(MapContext *context, const char *field)
{
    g_autofree char *entry = muster_path_join(FIELDS_PATH, field);
    g_autofree char *path = muster_path_join(entry, "colour");
    g_autoptr(MusterValue) colour =
        muster_source_dup_effective(map_context_get_source(context), path, NULL);

    return muster_value_get_colour(colour, UINT32_MAX);
}

void map_set_source_colour(cairo_t *cairo, MusterColour colour)
{
    cairo_set_source_rgba(cairo, (colour >> 24) / 255.0, (colour >> 16 & 0xff) / 255.0,
                          (colour >> 8 & 0xff) / 255.0, (colour & 0xff) / 255.0);
}

static EditorState *get_state(MapFieldPanel *self)
{
    return map_context_get_state(self->context);
}

static const MusterCatalog *get_catalog(MapFieldPanel *self)
{
    return muster_source_get_catalog(map_context_get_source(self->context));
}

/* The brush's field, or NULL if the project has none of that name. */
static char *dup_chosen(MapFieldPanel *self)
{
    g_autofree char *name = NULL;

    g_object_get(map_context_get_tools(self->context), "field", &name, NULL);
    return name && muster_value_get_member(map_get_fields(self->context), name)
               ? g_steal_pointer(&name)
               : NULL;
}

static void show_on_map(MapFieldPanel *self, const char *name)
{
    g_autofree char *overlay = g_strconcat(FIELD_OVERLAY_PREFIX, name, NULL);

    g_action_group_change_action_state(G_ACTION_GROUP(map_context_get_actions(self->context)),
                                       "overlay", g_variant_new_string(overlay));
}

static void choose(MapFieldPanel *self, const char *field)
{
    g_autofree char *name = g_strdup(field);
    g_autofree char *path = muster_path_join(FIELDS_PATH, name);
    MapTools *tools = map_context_get_tools(self->context);

    g_object_set(tools, "field", name, NULL);
    if (!muster_value_get(muster_value_get_member(map_get_fields(self->context), name), "source"))
        g_object_set(tools, "tool", TOOL_FIELD, NULL);
    show_on_map(self, name);
    editor_state_select(get_state(self), path);
}

static void on_row_activated(MapFieldPanel *self, GtkWidget *row)
{
    choose(self, gtk_widget_get_name(row));
}

/* Whoever takes up the brush has to see what it paints. */
static void follow_tool(MapFieldPanel *self)
{
    g_autofree char *chosen = dup_chosen(self);
    const char *name = chosen ? chosen : muster_value_get_key(map_get_fields(self->context), 0);

    if (name && map_tools_get_tool(map_context_get_tools(self->context)) == TOOL_FIELD) {
        g_object_set(map_context_get_tools(self->context), "field", name, NULL);
        show_on_map(self, name);
    }
}

static void show_choice(MapFieldPanel *self)
{
    g_autofree char *chosen = dup_chosen(self);
    GtkListBoxRow *row = NULL;

    gtk_list_box_unselect_all(self->list);
    for (int i = 0; (row = gtk_list_box_get_row_at_index(self->list, i)); i++) {
        if (g_strcmp0(gtk_widget_get_name(GTK_WIDGET(row)), chosen) == 0)
            gtk_list_box_select_row(self->list, row);
    }
    map_context_enable(self->context, "rename-field", chosen);
    map_context_enable(self->context, "remove-field", chosen);
}

/* The selection follows a rename, and the brush and the overlay follow the selection. */
static void follow_rename(MapFieldPanel *self)
{
    const char *selected = editor_state_get_selection(get_state(self))[0];
    g_autofree char *parent = selected ? muster_path_dup_parent(selected) : NULL;
    g_autofree char *chosen = dup_chosen(self);

    if (!chosen && g_strcmp0(parent, FIELDS_PATH) == 0 &&
        editor_state_get_workspace(get_state(self)) == EDITOR_WORKSPACE_MAP) {
        g_autofree char *name = muster_path_dup_key(selected);

        g_object_set(map_context_get_tools(self->context), "field", name, NULL);
        show_on_map(self, name);
    }
}

static void draw_swatch(GtkDrawingArea *area, cairo_t *cairo, int width, int height,
                        gpointer colour)
{
    map_set_source_colour(cairo, GPOINTER_TO_UINT(colour) | 0xff);
    cairo_arc(cairo, width / 2.0, height / 2.0, SWATCH_PIXELS / 2.0, 0, 2 * G_PI);
    cairo_fill(cairo);
}

/* Empty for a field without a source. */
static const char *describe_source(MapFieldPanel *self, const MusterValue *field)
{
    const char *use = muster_value_get_string(muster_value_get(field, "source.use"), "");
    const MusterKind *kind = muster_catalog_find_kind(get_catalog(self), SOURCE_FAMILY, use);

    return kind ? kind_get_label(kind) : "";
}

static void add_row(MapFieldPanel *self, const char *name, const MusterValue *field)
{
    GtkWidget *swatch = g_object_new(GTK_TYPE_DRAWING_AREA, "content-width", SWATCH_PIXELS,
                                     "content-height", SWATCH_PIXELS, NULL);
    GtkWidget *row = editor_list_row_new(swatch, name, NULL);
    GtkWidget *source = editor_label_new(describe_source(self, field), "detail");

    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(swatch), draw_swatch,
                                   GUINT_TO_POINTER(map_get_field_colour(self->context, name)),
                                   NULL);
    gtk_widget_set_margin_end(source, EDITOR_SPACING);
    editor_list_row_append(row, source);
    gtk_widget_set_name(row, name);
    gtk_list_box_append(self->list, row);
}

static void refresh(MapFieldPanel *self)
{
    const MusterValue *fields = map_get_fields(self->context);
    g_autoptr(GString) summary = g_string_new("");
    const char *name;

    for (size_t i = 0; (name = muster_value_get_key(fields, i)); i++)
        g_string_append_printf(summary, "%s %x %s\n", name,
                               map_get_field_colour(self->context, name),
                               describe_source(self, muster_value_get_item(fields, i)));

    if (editor_replace_text(&self->summary, summary->str)) {
        editor_list_clear(self->list);
        for (size_t i = 0; (name = muster_value_get_key(fields, i)); i++)
            add_row(self, name, muster_value_get_item(fields, i));
    }
    follow_rename(self);
    show_choice(self);
}

/* One that no field has yet, while there is such. */
static MusterColour choose_colour(MapFieldPanel *self)
{
    static const MusterColour colours[] = {0xff7800ff, 0xc061cbff, 0x33d17aff,
                                           0xf6d32dff, 0xed333bff, 0x62a0eaff};
    const MusterValue *fields = map_get_fields(self->context);
    size_t count = muster_value_get_count(fields);

    for (size_t each = 0; each < G_N_ELEMENTS(colours); each++) {
        bool is_taken = false;

        for (size_t i = 0; muster_value_get_key(fields, i); i++)
            is_taken |= map_get_field_colour(self->context, muster_value_get_key(fields, i)) ==
                        colours[each];
        if (!is_taken)
            return colours[each];
    }
    return colours[count % G_N_ELEMENTS(colours)];
}

static bool accept_field(const char *name, void *data, GError **error)
{
    MapFieldPanel *self = data;
    const MusterValue *fields = map_get_fields(self->context);
    guint chosen = gtk_drop_down_get_selected(self->kinds);

    if (muster_value_get_member(fields, name)) {
        g_set_error(error, MUSTER_ERROR, MUSTER_ERROR_EXISTS, _("The name “%s” is taken."), name);
        return false;
    }

    g_autofree char *path = muster_path_join(FIELDS_PATH, name);
    g_autofree char *label = g_strdup_printf(_("Add %s"), name);
    MusterValue *field = muster_value_new_map();

    value_put(&field, "colour", muster_value_new_colour(choose_colour(self)));
    if (chosen > 0)
        value_put(&field, "source.use",
                  muster_value_new_string(
                      muster_catalog_get_kind(get_catalog(self), SOURCE_FAMILY, chosen - 1)->id));
    if (map_context_set(self->context, label, path, field))
        choose(self, name);
    return true;
}

static void on_add(GSimpleAction *action, GVariant *parameter, gpointer data)
{
    MapFieldPanel *self = data;
    EditorNameDialog *dialog = editor_name_dialog_new(data, _("New Field"), _("Add"), "");
    GtkStringList *kinds = gtk_string_list_new((const char *[]){_("Painted or deposited"), NULL});
    const MusterKind *kind;

    for (size_t i = 0; (kind = muster_catalog_get_kind(get_catalog(self), SOURCE_FAMILY, i)); i++)
        gtk_string_list_append(kinds, kind_get_label(kind));
    self->kinds = GTK_DROP_DOWN(gtk_drop_down_new(G_LIST_MODEL(kinds), NULL));
    editor_name_dialog_add(dialog, _("Source"), GTK_WIDGET(self->kinds));
    editor_name_dialog_ask(dialog, accept_field, g_object_ref(self), g_object_unref);
}

static void on_rename(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    g_autofree char *name = dup_chosen(self);
    g_autofree char *path = muster_path_join(FIELDS_PATH, name);

    editor_state_select(get_state(self), path);
    editor_entry_rename(self, get_state(self), path);
}

static void on_remove(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    g_autofree char *name = dup_chosen(self);
    g_autofree char *path = muster_path_join(FIELDS_PATH, name);

    editor_entry_delete(self, get_state(self), path);
}

static void map_field_panel_finalize(GObject *object)
{
    g_free(MAP_FIELD_PANEL(object)->summary);
    G_OBJECT_CLASS(map_field_panel_parent_class)->finalize(object);
}

static void map_field_panel_class_init(MapFieldPanelClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

    G_OBJECT_CLASS(class)->finalize = map_field_panel_finalize;
    gtk_widget_class_set_template_from_resource(widget_class,
                                                EDITOR_RESOURCE("map/field_panel.ui"));
    gtk_widget_class_bind_template_child(widget_class, MapFieldPanel, list);
    gtk_widget_class_bind_template_callback(widget_class, on_row_activated);
}

static void map_field_panel_init(MapFieldPanel *self)
{
    GtkWidget *advice = editor_paragraph_new(
        _("A field is a number for each cell, such as a scent or the danger there."), "dim-label");

    gtk_widget_init_template(GTK_WIDGET(self));
    gtk_widget_add_css_class(advice, "map-empty");
    gtk_list_box_set_placeholder(self->list, advice);
}

GtkWidget *map_field_panel_new(MapContext *context)
{
    static const GActionEntry actions[] = {
        {"add-field", on_add},
        {"rename-field", on_rename},
        {"remove-field", on_remove},
    };
    MapFieldPanel *self = g_object_new(map_field_panel_get_type(), NULL);

    self->context = context;
    g_action_map_add_action_entries(map_context_get_actions(context), actions,
                                    G_N_ELEMENTS(actions), self);
    MAP_FOLLOW(context, "changed", refresh, self);
    MAP_FOLLOW(map_context_get_tools(context), "notify::field", show_choice, self);
    MAP_FOLLOW(map_context_get_tools(context), "notify::tool", follow_tool, self);
    refresh(self);
    return GTK_WIDGET(self);
}
