/* The tools above the canvas, and the options of the one in hand. */
#include "editor/map/names.h"
#include "editor/map/panels.h"
#include "editor/widgets/widgets.h"

#include <glib/gi18n-lib.h>

G_DECLARE_FINAL_TYPE(MapToolbar, map_toolbar, MAP, TOOLBAR, GtkBox)

struct _MapToolbar {
    GtkBox parent_instance;

    GtkBox *tools;
    GtkWidget *symmetry_button;
    GtkMenuButton *overlay_button;
    GtkWidget *figures;
    GtkWidget *line;
    GtkWidget *filled;
    GtkWidget *size_box;
    GtkWidget *size;
    GtkWidget *round;
    GtkWidget *stamp;
    GtkWidget *density_box;
    GtkWidget *density;
    GtkDropDown *team;
    GtkWidget *snap;
    GtkWidget *all_layers;
    GtkWidget *value_box;
    GtkWidget *value;
    GtkLabel *hint;

    MapContext *context;
    bool is_showing;
};

G_DEFINE_FINAL_TYPE(MapToolbar, map_toolbar, GTK_TYPE_BOX)

static void show_teams(MapToolbar *self)
{
    const MusterSource *source = map_context_get_source(self->context);
    g_autofree char *team = NULL;

    g_object_get(map_context_get_tools(self->context), "team", &team, NULL);
    self->is_showing = true;
    names_show(self->team, _("Usual team"),
               muster_value_get(muster_source_get_tree(source), "project.teams"), team);
    self->is_showing = false;
}

static void on_team_selected(MapToolbar *self)
{
    if (!self->is_showing)
        g_object_set(map_context_get_tools(self->context), "team", names_get(self->team), NULL);
}

static void show_options(MapToolbar *self)
{
    MapTools *tools = map_context_get_tools(self->context);
    ToolOptions options = map_tools_get_options(tools);
    const char *hint = map_tools_get_hint(tools);
    int symmetry = SYMMETRY_NONE;

    gtk_widget_set_visible(self->figures, options & TOOL_HAS_FIGURE);
    gtk_widget_set_visible(self->line, options & TOOL_HAS_LINE);
    gtk_widget_set_visible(self->filled, options & TOOL_HAS_FILLED);
    gtk_widget_set_visible(self->size_box, options & TOOL_HAS_SIZE);
    gtk_widget_set_visible(self->round, options & TOOL_HAS_ROUND);
    gtk_widget_set_visible(self->stamp, options & TOOL_HAS_STAMP);
    gtk_widget_set_visible(self->density_box, options & TOOL_HAS_DENSITY);
    gtk_widget_set_visible(GTK_WIDGET(self->team), options & TOOL_HAS_TEAM);
    gtk_widget_set_visible(self->snap, options & TOOL_HAS_SNAP);
    gtk_widget_set_visible(self->all_layers, options & TOOL_HAS_ALL_LAYERS);
    gtk_widget_set_visible(self->value_box, options & TOOL_HAS_VALUE);
    gtk_label_set_text(self->hint, hint);
    gtk_widget_set_tooltip_text(GTK_WIDGET(self->hint), hint);

    g_object_get(tools, "symmetry", &symmetry, NULL);
    editor_set_style(self->symmetry_button, "in-use", symmetry != SYMMETRY_NONE);
}

static void add_tool(MapToolbar *self, ToolId tool)
{
    const ToolInfo *info = tool_get_info(tool);
    g_autofree char *icon = g_strdup_printf("muster-%s-symbolic", info->name);
    g_autofree char *tooltip =
        g_strdup_printf("%s (%c)", _(info->label), g_ascii_toupper(*map_commands[tool].keys));
    GtkWidget *button =
        g_object_new(GTK_TYPE_TOGGLE_BUTTON, "icon-name", icon, "tooltip-text", tooltip,
                     "has-frame", FALSE, "focus-on-click", FALSE, "action-name", "map.tool",
                     "action-target", g_variant_new_int32(tool), NULL);

    if (tool == TOOL_SELECT || tool == TOOL_OBJECTS || tool == TOOL_REGION)
        gtk_box_append(self->tools, gtk_separator_new(GTK_ORIENTATION_VERTICAL));
    editor_set_accessible_name(button, _(info->label));
    gtk_box_append(self->tools, button);
}

static void focus_canvas(MapToolbar *self)
{
    gtk_widget_activate_action(GTK_WIDGET(self), "map.focus", NULL);
}

/* A menu keeps the focus when it closes, but the tools' keys are wanted next. */
static void hand_focus_back(MapToolbar *self, GtkWidget *widget)
{
    if (GTK_IS_POPOVER(widget)) {
        g_signal_connect_object(widget, "closed", G_CALLBACK(focus_canvas), self,
                                G_CONNECT_SWAPPED | G_CONNECT_AFTER);
        return;
    }
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child;
         child = gtk_widget_get_next_sibling(child))
        hand_focus_back(self, child);
}

static void update_sensitivity(MapToolbar *self)
{
    EditorState *state = map_context_get_state(self->context);
    bool has_pointer =
        !editor_state_get_player(state) || editor_state_get_pointer(state) == EDITOR_POINTER_EDIT;

    gtk_widget_set_sensitive(GTK_WIDGET(self->tools), has_pointer);
    gtk_widget_set_visible(gtk_widget_get_parent(self->figures), has_pointer);
}

static void map_toolbar_class_init(MapToolbarClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

    gtk_widget_class_set_template_from_resource(widget_class, EDITOR_RESOURCE("map/toolbar.ui"));
    gtk_widget_class_bind_template_child(widget_class, MapToolbar, tools);
    gtk_widget_class_bind_template_child(widget_class, MapToolbar, symmetry_button);
    gtk_widget_class_bind_template_child(widget_class, MapToolbar, overlay_button);
    gtk_widget_class_bind_template_child(widget_class, MapToolbar, figures);
    gtk_widget_class_bind_template_child(widget_class, MapToolbar, line);
    gtk_widget_class_bind_template_child(widget_class, MapToolbar, filled);
    gtk_widget_class_bind_template_child(widget_class, MapToolbar, size_box);
    gtk_widget_class_bind_template_child(widget_class, MapToolbar, size);
    gtk_widget_class_bind_template_child(widget_class, MapToolbar, round);
    gtk_widget_class_bind_template_child(widget_class, MapToolbar, stamp);
    gtk_widget_class_bind_template_child(widget_class, MapToolbar, density_box);
    gtk_widget_class_bind_template_child(widget_class, MapToolbar, density);
    gtk_widget_class_bind_template_child(widget_class, MapToolbar, team);
    gtk_widget_class_bind_template_child(widget_class, MapToolbar, snap);
    gtk_widget_class_bind_template_child(widget_class, MapToolbar, all_layers);
    gtk_widget_class_bind_template_child(widget_class, MapToolbar, value_box);
    gtk_widget_class_bind_template_child(widget_class, MapToolbar, value);
    gtk_widget_class_bind_template_child(widget_class, MapToolbar, hint);
    gtk_widget_class_bind_template_callback(widget_class, on_team_selected);
}

static void map_toolbar_init(MapToolbar *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    editor_set_accessible_name(GTK_WIDGET(self->team), _("Team"));
    for (ToolId tool = 0; tool < TOOL_PLUGIN; tool++)
        add_tool(self, tool);
}

GtkWidget *map_toolbar_new(MapContext *context, GMenuModel *overlays)
{
    const GBindingFlags both_ways = G_BINDING_BIDIRECTIONAL | G_BINDING_SYNC_CREATE;
    MapToolbar *self = g_object_new(map_toolbar_get_type(), NULL);
    MapTools *tools = map_context_get_tools(context);

    self->context = context;
    gtk_box_append(self->tools, map_plugin_tools_new(context));
    gtk_menu_button_set_menu_model(self->overlay_button, overlays);
    g_object_bind_property(tools, "size", self->size, "value", both_ways);
    g_object_bind_property(tools, "density", self->density, "value", both_ways);
    g_object_bind_property(tools, "value", self->value, "value", both_ways);

    MAP_FOLLOW(tools, "notify", show_options, self);
    MAP_FOLLOW(tools, "ink-changed", show_options, self);
    MAP_FOLLOW(tools, "notify::team", show_teams, self);
    MAP_FOLLOW(context, "changed", show_teams, self);
    MAP_FOLLOW(map_context_get_state(context), "notify", update_sensitivity, self);
    hand_focus_back(self, GTK_WIDGET(self));
    show_options(self);
    show_teams(self);
    return GTK_WIDGET(self);
}
