#include "editor/map/workspace.h"

#include "editor/map/panels.h"
#include "editor/widgets/widgets.h"
#include "project/map/document.h"
#include "project/map/objects.h"
#include "project/map/tileset.h"

#include <glib/gi18n-lib.h>

#define CONTEXT_KEY "map-context"

enum {
    STATUS_CHARACTERS = 13
};

MapContext *map_workspace_get_context(EditorWindow *window)
{
    return g_object_get_data(G_OBJECT(window), CONTEXT_KEY);
}

static void show_cell(GtkLabel *label, MapCanvas *canvas)
{
    Cell cell;
    bool is_pointed = map_canvas_get_pointed_cell(canvas, &cell);
    g_autofree char *text = g_strdup_printf(_("cell %d, %d"), cell.x, cell.y);

    gtk_label_set_text(label, is_pointed ? text : "");
}

static void show_zoom(GtkLabel *label, MapCanvas *canvas)
{
    g_autofree char *text = g_strdup_printf(_("zoom %.0f%%"), 100 * map_canvas_get_zoom(canvas));
    gtk_label_set_text(label, text);
}

static void add_status_label(GtkWidget *box, MapCanvas *canvas, const char *signal,
                             void (*show)(GtkLabel *, MapCanvas *))
{
    GtkWidget *label =
        g_object_new(GTK_TYPE_LABEL, "width-chars", STATUS_CHARACTERS, "xalign", 1.0f,
                     "css-classes", (const char *[]){"numeric", "detail", NULL}, NULL);

    MAP_FOLLOW(canvas, signal, show, label);
    gtk_box_append(GTK_BOX(box), label);
}

static GtkWidget *status_new(MapCanvas *canvas)
{
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0);

    add_status_label(box, canvas, "pointer-moved", show_cell);
    add_status_label(box, canvas, "view-changed", show_zoom);
    return box;
}

/* A match has a minimap of its own. */
static void hide_during_match(GtkWidget *corner, GParamSpec *property, EditorState *state)
{
    gtk_widget_set_visible(corner, !editor_state_get_player(state));
}

static void show_without_map(GtkWidget *page, GParamSpec *property, EditorState *state)
{
    gtk_widget_set_visible(page, !editor_state_get_map(state));
}

static GtkWidget *empty_page_new(EditorState *state)
{
    GtkWidget *page = g_object_new(ADW_TYPE_STATUS_PAGE, "icon-name", "muster-map-symbolic",
                                   "title", _("No Map"), "description",
                                   _("Add one with the + button on the left. If a map’s file "
                                     "cannot be read, Problems says why."),
                                   NULL);

    MAP_FOLLOW(state, "notify::map", show_without_map, page);
    show_without_map(page, NULL, state);
    return page;
}

static GtkWidget *stage_new(MapContext *context, MapCanvas *canvas, GMenu *overlays)
{
    GtkWidget *overlay = g_object_new(GTK_TYPE_OVERLAY, "child", canvas, NULL);
    GtkWidget *corner = g_object_new(ADW_TYPE_BIN, "child", map_minimap_new(context, canvas),
                                     "halign", GTK_ALIGN_END, "valign", GTK_ALIGN_END, "margin-end",
                                     2 * EDITOR_SPACING, "margin-bottom", 2 * EDITOR_SPACING, NULL);

    gtk_overlay_add_overlay(GTK_OVERLAY(overlay), corner);
    gtk_overlay_add_overlay(GTK_OVERLAY(overlay), empty_page_new(map_context_get_state(context)));
    gtk_overlay_add_overlay(GTK_OVERLAY(overlay),
                            map_overlay_legend_new(context, canvas, overlays));
    gtk_overlay_add_overlay(GTK_OVERLAY(overlay), map_field_overlay_new(context, canvas));
    MAP_FOLLOW(map_context_get_state(context), "notify::play-state", hide_during_match, corner);
    return overlay;
}

/* Takes the view to an entity or a shape that a problem or a list has pointed at. */
static void on_revealed(MapCanvas *canvas, const char *path, EditorState *state)
{
    g_auto(GStrv) keys = muster_path_split(path);

    if (g_strv_length(keys) < 4 || !g_str_equal(keys[0], "maps") ||
        !map_canvas_is_editing(canvas) ||
        !(g_str_equal(keys[2], OBJECTS_ENTITIES) || g_str_equal(keys[2], OBJECTS_SHAPES)))
        return;

    const MusterValue *map = map_find(editor_state_get_source(state), keys[1]);
    const MusterValue *object =
        muster_value_get_member(muster_value_get_member(map, keys[2]), keys[3]);
    if (object) {
        g_object_set(map_canvas_get_tools(canvas), "tool", TOOL_OBJECTS, NULL);
        map_canvas_centre_on(canvas, object_get_centre(object));
    }
}

/* The first tile of the map's first tileset is in hand, or better its first terrain. */
static void choose_first_ink(MapContext *context)
{
    const MusterValue *used = map_get_tilesets(map_context_get_map(context));
    const char *id = muster_value_get_string(muster_value_get_item(used, 0), NULL);
    const MusterValue *tileset = tileset_find(map_context_get_source(context), id);
    const char *set = muster_value_get_key(muster_value_get_member(tileset, "terrains"), 0);

    if (value_get_text(tileset, "image", NULL)) {
        g_autoptr(Stamp) stamp = stamp_new_from_tileset(id, 1, 1, &(uint32_t){0});
        map_tools_choose_stamp(map_context_get_tools(context), stamp);
    }
    if (set)
        map_tools_choose_terrain(map_context_get_tools(context), id, set, 1);
}

/* Otherwise the focus stays in the inspector, where a tool's key would replace a name. */
static void focus_canvas(MapCanvas *canvas, GParamSpec *property, EditorState *state)
{
    if (editor_state_get_workspace(state) == EDITOR_WORKSPACE_MAP)
        gtk_widget_grab_focus(GTK_WIDGET(canvas));
}

MapCanvas *map_workspace_install(EditorWindow *window)
{
    EditorState *state = editor_window_get_state(window);
    MapContext *context = map_context_new(state);
    MapCanvas *canvas = MAP_CANVAS(map_canvas_new(state, map_context_get_tools(context)));
    g_autoptr(GMenu) overlays = g_menu_new();

    g_object_set_data_full(G_OBJECT(window), CONTEXT_KEY, context, g_object_unref);
    choose_first_ink(context);
    map_add_canvas_actions(context, canvas);
    MAP_FOLLOW(state, "reveal", on_revealed, canvas);
    MAP_FOLLOW(state, "notify::workspace", focus_canvas, canvas);

    editor_window_fill_slot(window, EDITOR_SLOT_CANVAS, stage_new(context, canvas, overlays));
    editor_window_fill_slot(window, EDITOR_SLOT_MAP_SIDEBAR, map_sidebar_new(context));
    editor_window_fill_slot(window, EDITOR_SLOT_MAP_TOOLS,
                            map_toolbar_new(context, G_MENU_MODEL(overlays)));
    editor_window_fill_slot(window, EDITOR_SLOT_STATUS, status_new(canvas));

    gtk_widget_insert_action_group(GTK_WIDGET(window), "map",
                                   G_ACTION_GROUP(map_context_get_actions(context)));
    editor_window_add_commands(window, map_commands);
    return canvas;
}
