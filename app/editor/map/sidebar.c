/* The panel left of the canvas: the open map, the palettes, the layers and the places. */
#include "editor/dialogs/entries.h"
#include "editor/map/dialogs.h"
#include "editor/map/names.h"
#include "editor/map/panels.h"
#include "editor/widgets/widgets.h"

#include <glib/gi18n-lib.h>

G_DECLARE_FINAL_TYPE(MapSidebar, map_sidebar, MAP, SIDEBAR, GtkBox)

struct _MapSidebar {
    GtkBox parent_instance;

    GtkDropDown *maps;
    GtkStack *palettes;
    GtkStack *lists;

    MapContext *context;
    bool is_showing;
};

G_DEFINE_FINAL_TYPE(MapSidebar, map_sidebar, GTK_TYPE_BOX)

static EditorState *get_state(MapSidebar *self)
{
    return map_context_get_state(self->context);
}

static void on_new(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    map_ask_new_map(self, MAP_SIDEBAR(self)->context);
}

static void on_generate(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    map_show_generator(self, MAP_SIDEBAR(self)->context);
}

static void on_resize(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    map_ask_size(self, MAP_SIDEBAR(self)->context);
}

static void on_settings(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    g_autofree char *path = map_context_dup_path(MAP_SIDEBAR(self)->context, "");
    editor_state_reveal(get_state(self), path);
}

static void on_rename(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    g_autofree char *path = map_context_dup_path(MAP_SIDEBAR(self)->context, "");
    editor_entry_rename(self, get_state(self), path);
}

static void on_duplicate(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    g_autofree char *path = map_context_dup_path(MAP_SIDEBAR(self)->context, "");
    editor_entry_duplicate(get_state(self), path);
}

static void on_remove(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    g_autofree char *path = map_context_dup_path(MAP_SIDEBAR(self)->context, "");
    editor_entry_delete(self, get_state(self), path);
}

static const GActionEntry open_map_actions[] = {
    {"resize", on_resize},       {"settings", on_settings}, {"rename", on_rename},
    {"duplicate", on_duplicate}, {"remove", on_remove},     {"generate", on_generate},
};

static void show_maps(MapSidebar *self)
{
    const MusterValue *tree = muster_source_get_tree(map_context_get_source(self->context));
    const char *open = editor_state_get_map(get_state(self));

    self->is_showing = true;
    names_show(self->maps, NULL, muster_value_get_member(tree, "maps"), open);
    self->is_showing = false;

    for (size_t i = 0; i < G_N_ELEMENTS(open_map_actions); i++)
        map_context_enable(self->context, open_map_actions[i].name, open != NULL);
}

static void on_map_selected(MapSidebar *self)
{
    g_autofree char *id = g_strdup(names_get(self->maps));

    if (!self->is_showing && id)
        editor_state_set_map(get_state(self), id);
}

/* The palette in view is the one that feeds the tool in hand. */
static void follow_tool(MapSidebar *self)
{
    static const char *const pages[TOOL_COUNT] = {
        [TOOL_BRUSH] = "tiles",
        [TOOL_TERRAIN] = "terrain",
        [TOOL_PLACE] = "entities",
        [TOOL_CLUSTER] = "entities",
    };
    ToolId tool = map_tools_get_tool(map_context_get_tools(self->context));

    if (pages[tool])
        gtk_stack_set_visible_child_name(self->palettes, pages[tool]);
    if (tool == TOOL_REGION || tool == TOOL_ROUTE)
        gtk_stack_set_visible_child_name(self->lists, "places");
    else if (tool == TOOL_FIELD)
        gtk_stack_set_visible_child_name(self->lists, "fields");
    else if (tool < TOOL_OBJECTS)
        gtk_stack_set_visible_child_name(self->lists, "layers");
}

static void map_sidebar_class_init(MapSidebarClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

    gtk_widget_class_set_template_from_resource(widget_class, EDITOR_RESOURCE("map/sidebar.ui"));
    gtk_widget_class_bind_template_child(widget_class, MapSidebar, maps);
    gtk_widget_class_bind_template_child(widget_class, MapSidebar, palettes);
    gtk_widget_class_bind_template_child(widget_class, MapSidebar, lists);
    gtk_widget_class_bind_template_callback(widget_class, on_map_selected);
}

static void map_sidebar_init(MapSidebar *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    editor_set_accessible_name(GTK_WIDGET(self->maps), _("Open map"));
}

GtkWidget *map_sidebar_new(MapContext *context)
{
    MapSidebar *self = g_object_new(map_sidebar_get_type(), NULL);
    GActionMap *actions = map_context_get_actions(context);

    self->context = context;
    g_action_map_add_action_entries(actions, &(GActionEntry){"new", on_new}, 1, self);
    g_action_map_add_action_entries(actions, open_map_actions, G_N_ELEMENTS(open_map_actions),
                                    self);

    gtk_stack_add_titled(self->palettes, map_tile_palette_new(context), "tiles", _("Tiles"));
    gtk_stack_add_titled(self->palettes, map_terrain_palette_new(context), "terrain", _("Terrain"));
    gtk_stack_add_titled(self->palettes, map_entity_palette_new(context), "entities",
                         _("Entities"));
    gtk_stack_add_titled(self->lists, map_layer_panel_new(context), "layers", _("Layers"));
    gtk_stack_add_titled(self->lists, map_place_panel_new(context), "places", _("Places"));
    gtk_stack_add_titled(self->lists, map_field_panel_new(context), "fields", _("Fields"));

    MAP_FOLLOW(context, "changed", show_maps, self);
    MAP_FOLLOW(map_context_get_tools(context), "notify::tool", follow_tool, self);
    show_maps(self);
    follow_tool(self);
    return GTK_WIDGET(self);
}
