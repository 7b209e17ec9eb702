/* The canvas's actions, and the one table that gives every map command its title and keys. */
#include "editor/dialogs/entries.h"
#include "editor/map/panels.h"
#include "editor/widgets/widgets.h"

#include <glib/gi18n-lib.h>

#define ZOOM_STEP 1.41421356f

#define TOOLS N_("Map Tools")
#define PAINTING N_("Painting")
#define SELECTION N_("Map Selection")
#define VIEW N_("Map View")
#define MAPS N_("Maps")

const EditorCommand map_commands[] = {
    {TOOLS, N_("Brush"), "map.tool(0)", "b"},
    {TOOLS, N_("Terrain Brush"), "map.tool(1)", "t"},
    {TOOLS, N_("Fill"), "map.tool(2)", "f"},
    {TOOLS, N_("Shape"), "map.tool(3)", "p"},
    {TOOLS, N_("Eraser"), "map.tool(4)", "e"},
    {TOOLS, N_("Picker"), "map.tool(5)", "i"},
    {TOOLS, N_("Select a Rectangle"), "map.tool(6)", "r"},
    {TOOLS, N_("Magic Wand"), "map.tool(7)", "w"},
    {TOOLS, N_("Select the Same Tile"), "map.tool(8)", "s"},
    {TOOLS, N_("Select Entities and Shapes"), "map.tool(9)", "v"},
    {TOOLS, N_("Place Entities"), "map.tool(10)", "n"},
    {TOOLS, N_("Cluster Brush"), "map.tool(11)", "c"},
    {TOOLS, N_("Draw a Region"), "map.tool(12)", "g"},
    {TOOLS, N_("Draw a Route"), "map.tool(13)", "u"},
    {TOOLS, N_("Field Brush"), "map.tool(14)", "h"},
    {PAINTING, N_("Flip the Stamp Horizontally"), "map.turn::mirror-x", "x"},
    {PAINTING, N_("Flip the Stamp Vertically"), "map.turn::mirror-y", "y"},
    {PAINTING, N_("Rotate the Stamp Right"), "map.turn::right", "z"},
    {PAINTING, N_("Rotate the Stamp Left"), "map.turn::left", "<Shift>z"},
    {PAINTING, N_("Random Mode"), "map.random", "d"},
    {PAINTING, N_("Smaller Brush"), "map.grow(-1)", "bracketleft"},
    {PAINTING, N_("Larger Brush"), "map.grow(1)", "bracketright"},
    {PAINTING, N_("Finish a Route, or Click after the Arrow Keys"), NULL, "Return"},
    {PAINTING, N_("Cancel, or Select Nothing"), "map.cancel", "Escape"},
    {SELECTION, N_("Cut"), "map.cut", "<Control>x"},
    {SELECTION, N_("Copy"), "map.copy", "<Control>c"},
    {SELECTION, N_("Paste"), "map.paste", "<Control>v"},
    {SELECTION, N_("Select All"), "map.select-all", "<Control>a"},
    {SELECTION, N_("Delete the Selection"), "map.delete", "Delete"},
    {SELECTION, N_("Move the Selection or the Pointer"), NULL, "Left Right Up Down"},
    {VIEW, N_("Go to the Canvas"), "map.focus", NULL},
    {VIEW, N_("Zoom In"), "map.zoom(1)", "<Control>plus <Control>equal"},
    {VIEW, N_("Zoom Out"), "map.zoom(-1)", "<Control>minus"},
    {VIEW, N_("Actual Size"), "map.zoom(0)", "<Control>0"},
    {VIEW, N_("Fit the Map"), "map.fit", "<Control>slash"},
    {VIEW, N_("Show or Hide the Grid"), "map.grid", "<Control>g"},
    {VIEW, N_("Show or Hide the Minimap"), "map.minimap", "<Control>m"},
    {VIEW, N_("Show Walkable Ground"), "map.overlay::walkable", NULL},
    {VIEW, N_("Show Reachable Ground"), "map.overlay::reachable", NULL},
    {VIEW, N_("Show No Overlay"), "map.overlay::none", NULL},
    {MAPS, N_("New Map"), "map.new", NULL},
    {MAPS, N_("Generate a Map"), "map.generate", NULL},
    {MAPS, N_("Resize the Map"), "map.resize", NULL},
    {MAPS, N_("Map Settings"), "map.settings", NULL},
    {MAPS, N_("New Layer"), "map.add-layer", NULL},
    {MAPS, N_("New Layer of Shapes"), "map.add-objects", NULL},
    {MAPS, N_("New Layer Group"), "map.add-group", NULL},
    {MAPS, N_("New Trigger on the Map"), "map.add-trigger", NULL},
    {MAPS, N_("New Field"), "map.add-field", NULL},
    {MAPS, N_("New Tileset"), "map.new-tileset", NULL},
    {MAPS, N_("Edit the Tileset"), "map.edit-tileset", NULL},
    {0},
};

static MapTools *get_tools(gpointer canvas)
{
    return map_canvas_get_tools(canvas);
}

static void on_turn(GSimpleAction *action, GVariant *parameter, gpointer canvas)
{
    static const struct {
        const char *name;
        Turn turn;
    } turns[] = {
        {"mirror-x", TURN_MIRROR_X},
        {"mirror-y", TURN_MIRROR_Y},
        {"right", TURN_RIGHT},
        {"left", TURN_LEFT},
    };

    for (size_t i = 0; i < G_N_ELEMENTS(turns); i++) {
        if (g_str_equal(turns[i].name, g_variant_get_string(parameter, NULL)))
            map_tools_turn_stamp(get_tools(canvas), turns[i].turn);
    }
}

static void on_grow(GSimpleAction *action, GVariant *parameter, gpointer canvas)
{
    int size = 1;

    g_object_get(get_tools(canvas), "size", &size, NULL);
    size += g_variant_get_int32(parameter);
    g_object_set(get_tools(canvas), "size", CLAMP(size, 1, TOOL_MAX_SIZE), NULL);
}

static void on_cancel(GSimpleAction *action, GVariant *parameter, gpointer canvas)
{
    map_tools_cancel(get_tools(canvas));
}

static void on_cut(GSimpleAction *action, GVariant *parameter, gpointer canvas)
{
    map_tools_copy(get_tools(canvas));
    map_tools_delete(get_tools(canvas));
}

static void on_copy(GSimpleAction *action, GVariant *parameter, gpointer canvas)
{
    map_tools_copy(get_tools(canvas));
}

static void on_paste(GSimpleAction *action, GVariant *parameter, gpointer canvas)
{
    map_tools_paste(get_tools(canvas));
    map_canvas_follow_pointer(canvas);
}

static void on_select_all(GSimpleAction *action, GVariant *parameter, gpointer canvas)
{
    map_tools_select_all(get_tools(canvas));
}

static void delete_selection(gpointer tools)
{
    map_tools_delete(tools);
}

static void on_delete(GSimpleAction *action, GVariant *parameter, gpointer canvas)
{
    EditorState *state = editor_window_get_state(EDITOR_WINDOW(editor_get_window(canvas)));
    const char *const *selection = editor_state_get_selection(state);
    g_auto(GStrv) objects = NULL;

    g_object_get(get_tools(canvas), "objects", &objects, NULL);
    if (objects[0] && selection[0])
        editor_entries_delete(canvas, state, selection, delete_selection, get_tools(canvas));
    else
        map_tools_delete(get_tools(canvas));
}

static void on_zoom(GSimpleAction *action, GVariant *parameter, gpointer canvas)
{
    int steps = g_variant_get_int32(parameter);

    map_canvas_set_zoom(canvas,
                        steps ? map_canvas_get_zoom(canvas) * powf(ZOOM_STEP, (float)steps) : 1);
}

static void on_fit(GSimpleAction *action, GVariant *parameter, gpointer canvas)
{
    map_canvas_fit(canvas);
}

static void on_focus(GSimpleAction *action, GVariant *parameter, gpointer canvas)
{
    gtk_widget_grab_focus(canvas);
}

static void add_shortcuts(GtkEventController *controller, const EditorCommand *command)
{
    g_auto(GStrv) keys = g_strsplit(command->keys, " ", -1);
    g_autofree char *name = NULL;
    g_autoptr(GVariant) target = NULL;

    g_action_parse_detailed_name(command->action, &name, &target, NULL);
    for (GStrv key = keys; *key; key++) {
        GtkShortcut *shortcut =
            gtk_shortcut_new(gtk_shortcut_trigger_parse_string(*key), gtk_named_action_new(name));

        gtk_shortcut_set_arguments(shortcut, target);
        gtk_shortcut_controller_add_shortcut(GTK_SHORTCUT_CONTROLLER(controller), shortcut);
    }
}

/* In a match, the keys belong to the game. */
static void update_editing_keys(GtkEventController *keys)
{
    GtkWidget *canvas = gtk_event_controller_get_widget(keys);

    if (canvas) {
        gtk_event_controller_set_propagation_phase(
            keys, map_canvas_is_editing(MAP_CANVAS(canvas)) ? GTK_PHASE_BUBBLE : GTK_PHASE_NONE);
    }
}

/* The view's keys work wherever the focus is, and the others only on the canvas. */
static void bind_keys(MapContext *context, MapCanvas *canvas)
{
    GtkEventController *editing = gtk_shortcut_controller_new();
    GtkEventController *viewing = gtk_shortcut_controller_new();

    for (const EditorCommand *command = map_commands; command->title; command++) {
        if (command->action && command->keys)
            add_shortcuts(g_str_equal(command->group, VIEW) ? viewing : editing, command);
    }

    gtk_shortcut_controller_set_scope(GTK_SHORTCUT_CONTROLLER(viewing), GTK_SHORTCUT_SCOPE_GLOBAL);
    gtk_widget_add_controller(GTK_WIDGET(canvas), viewing);
    gtk_widget_add_controller(GTK_WIDGET(canvas), editing);
    MAP_FOLLOW(map_context_get_state(context), "notify", update_editing_keys, editing);
}

void map_add_canvas_actions(MapContext *context, MapCanvas *canvas)
{
    static const char *const options[] = {"tool",   "figure", "symmetry",   "round", "random",
                                          "filled", "snap",   "all-layers", "erases"};
    static const GActionEntry entries[] = {
        {"turn", on_turn, "s"},
        {"grow", on_grow, "i"},
        {"cancel", on_cancel},
        {"cut", on_cut},
        {"copy", on_copy},
        {"paste", on_paste},
        {"select-all", on_select_all},
        {"delete", on_delete},
        {"zoom", on_zoom, "i"},
        {"fit", on_fit},
        {"focus", on_focus},
    };
    GActionMap *actions = map_context_get_actions(context);

    g_action_map_add_action_entries(actions, entries, G_N_ELEMENTS(entries), canvas);
    for (size_t i = 0; i < G_N_ELEMENTS(options); i++)
        editor_add_property_action(actions, options[i], get_tools(canvas), options[i]);
    editor_add_property_action(actions, "grid", canvas, "grid");
    bind_keys(context, canvas);
}
