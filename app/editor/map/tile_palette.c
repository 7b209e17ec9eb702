/* Chooses a tileset and a stamp from it, and holds the commands on tilesets. */
#include "editor/dialogs/entries.h"
#include "editor/inspector/assets.h"
#include "editor/inspector/tile_grid.h"
#include "editor/map/dialogs.h"
#include "editor/map/names.h"
#include "editor/map/panels.h"
#include "editor/widgets/widgets.h"
#include "project/map/document.h"

#include <glib/gi18n-lib.h>

enum {
    TILE_SIDE = 30
};

G_DECLARE_FINAL_TYPE(MapTilePalette, map_tile_palette, MAP, TILE_PALETTE, GtkBox)

struct _MapTilePalette {
    GtkBox parent_instance;

    GtkDropDown *tilesets;
    GtkWidget *empty;
    GtkScrolledWindow *scroller;
    EditorTileGrid *grid;

    MapContext *context;
    bool is_showing;
};

G_DEFINE_FINAL_TYPE(MapTilePalette, map_tile_palette, GTK_TYPE_BOX)

static EditorState *get_state(MapTilePalette *self)
{
    return map_context_get_state(self->context);
}

static char *dup_tileset_path(MapTilePalette *self)
{
    return muster_path_join("tilesets", names_get(self->tilesets));
}

static void on_image_chosen(gpointer self, const char *file)
{
    map_ask_tile_measures(self, MAP_TILE_PALETTE(self)->context, file);
}

static void on_new(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    assets_choose_file(self, MUSTER_REFERS_IMAGE, on_image_chosen, self);
}

static void on_edit(GSimpleAction *action, GVariant *parameter, gpointer data)
{
    MapTilePalette *self = data;
    map_show_tileset(data, self->context, names_get(self->tilesets));
}

static void on_rename(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    g_autofree char *path = dup_tileset_path(self);
    editor_entry_rename(self, get_state(self), path);
}

static void on_duplicate(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    g_autofree char *path = dup_tileset_path(self);
    editor_entry_duplicate(get_state(self), path);
}

static void on_remove(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    g_autofree char *path = dup_tileset_path(self);
    editor_entry_delete(self, get_state(self), path);
}

static const GActionEntry tileset_actions[] = {
    {"edit-tileset", on_edit},
    {"rename-tileset", on_rename},
    {"duplicate-tileset", on_duplicate},
    {"remove-tileset", on_remove},
};

static void show_tileset(MapTilePalette *self, const char *wanted)
{
    const MusterValue *tree = muster_source_get_tree(map_context_get_source(self->context));
    g_autofree char *chosen = g_strdup(wanted);

    self->is_showing = true;
    names_show(self->tilesets, NULL, muster_value_get_member(tree, "tilesets"), chosen);
    self->is_showing = false;

    const char *shown = names_get(self->tilesets);
    editor_tile_grid_show(self->grid, shown);
    gtk_widget_set_visible(self->empty, !shown);
    gtk_widget_set_visible(GTK_WIDGET(self->scroller), shown != NULL);
    gtk_widget_set_visible(gtk_widget_get_parent(GTK_WIDGET(self->tilesets)), shown != NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(tileset_actions); i++)
        map_context_enable(self->context, tileset_actions[i].name, shown != NULL);
}

static void refresh(MapTilePalette *self)
{
    if (!self->is_showing)
        show_tileset(self, names_get(self->tilesets));
}

static void show_first_of_map(MapTilePalette *self)
{
    const MusterValue *used = map_get_tilesets(map_context_get_map(self->context));

    show_tileset(
        self, muster_value_get_string(muster_value_get_item(used, 0), names_get(self->tilesets)));
}

static void on_revealed(MapTilePalette *self, const char *path)
{
    g_auto(GStrv) keys = muster_path_split(path);

    if (g_strcmp0(keys[0], "tilesets") == 0 && keys[1]) {
        show_tileset(self, keys[1]);
        g_object_set(map_context_get_tools(self->context), "tool", TOOL_BRUSH, NULL);
    }
}

static void on_block_selected(MapTilePalette *self)
{
    g_autoptr(Stamp) stamp = editor_tile_grid_dup_stamp(self->grid);

    self->is_showing = true;
    map_tools_choose_stamp(map_context_get_tools(self->context), stamp);
    self->is_showing = false;
}

static void show_stamp(MapTilePalette *self)
{
    const Stamp *stamp = map_tools_get_stamp(map_context_get_tools(self->context));

    if (self->is_showing || !stamp)
        return;

    const MusterValue *tileset =
        muster_value_get_item(stamp->tilesets, muster_cell_get_slot(stamp->tiles[0]));
    show_tileset(self, muster_value_get_string(tileset, names_get(self->tilesets)));
    editor_tile_grid_show_stamp(self->grid, stamp);
}

static void map_tile_palette_class_init(MapTilePaletteClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

    gtk_widget_class_set_template_from_resource(widget_class,
                                                EDITOR_RESOURCE("map/tile_palette.ui"));
    gtk_widget_class_bind_template_child(widget_class, MapTilePalette, tilesets);
    gtk_widget_class_bind_template_child(widget_class, MapTilePalette, empty);
    gtk_widget_class_bind_template_child(widget_class, MapTilePalette, scroller);
    gtk_widget_class_bind_template_callback(widget_class, refresh);
}

static void map_tile_palette_init(MapTilePalette *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    editor_set_accessible_name(GTK_WIDGET(self->tilesets), _("Tileset"));
}

GtkWidget *map_tile_palette_new(MapContext *context)
{
    MapTilePalette *self = g_object_new(map_tile_palette_get_type(), NULL);
    GActionMap *actions = map_context_get_actions(context);

    self->context = context;
    self->grid = EDITOR_TILE_GRID(editor_tile_grid_new(map_context_get_state(context), TILE_SIDE));
    gtk_scrolled_window_set_child(self->scroller, GTK_WIDGET(self->grid));
    g_action_map_add_action_entries(actions, &(GActionEntry){"new-tileset", on_new}, 1, self);
    g_action_map_add_action_entries(actions, tileset_actions, G_N_ELEMENTS(tileset_actions), self);

    MAP_FOLLOW(self->grid, "selected", on_block_selected, self);
    MAP_FOLLOW(context, "pictures-changed", refresh, self);
    MAP_FOLLOW(get_state(self), "notify::map", show_first_of_map, self);
    MAP_FOLLOW(get_state(self), "reveal", on_revealed, self);
    MAP_FOLLOW(map_context_get_tools(context), "ink-changed", show_stamp, self);
    show_first_of_map(self);
    show_stamp(self);
    return GTK_WIDGET(self);
}
