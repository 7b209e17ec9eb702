/* The drop-down that picks a tile by its picture. */
#include "editor/inspector/controls.h"

#include "editor/dialogs/chooser.h"
#include "editor/inspector/assets.h"
#include "editor/inspector/tile_grid.h"
#include "editor/widgets/pictures.h"
#include "editor/widgets/widgets.h"
#include "project/map/document.h"
#include "project/map/tileset.h"

#include <glib/gi18n-lib.h>

enum {
    PICTURE_SIZE = 28,
    TILE_SIDE = 36,
    MOST_WIDTH = 440,
    MOST_HEIGHT = 330,
};

typedef struct Tile {
    size_t tileset; /* its index in the project */
    uint32_t number;
} Tile;

static const MusterValue *get_tilesets(EditorField *field)
{
    return muster_value_get_member(muster_source_get_merged(editor_field_get_source(field)),
                                   "tilesets");
}

static const char *get_text(EditorField *field)
{
    return muster_value_get_string(editor_field_get_value(field), "");
}

/* The first tile that the field's text stands for. Its number is MUSTER_NONE if there is none. */
static Tile find_tile(EditorField *field)
{
    const MusterValue *tilesets = get_tilesets(field);
    const char *text = get_text(field);

    for (size_t i = 0; *text && muster_value_get_key(tilesets, i); i++) {
        const MusterValue *tiles =
            muster_value_get_member(muster_value_get_item(tilesets, i), "tiles");
        g_autofree char *prefix = g_strconcat(muster_value_get_key(tilesets, i), ":", NULL);

        for (size_t each = 0; muster_value_get_key(tiles, each); each++) {
            if (g_str_equal(value_get_text(muster_value_get_item(tiles, each), "name", ""), text))
                return (Tile){i, tileset_parse_number(muster_value_get_key(tiles, each))};
        }
        if (g_str_has_prefix(text, prefix))
            return (Tile){i, tileset_parse_number(text + strlen(prefix))};
    }
    return (Tile){0, MUSTER_NONE};
}

static void show_picture(GtkWidget *image, EditorField *field)
{
    Tile tile = find_tile(field);
    g_autoptr(GdkTexture) texture = NULL;

    if (tile.number != MUSTER_NONE)
        texture = editor_texture_new(muster_scene_paint_tile(
            assets_get_scene(editor_field_get_state(field)),
            muster_value_get_key(get_tilesets(field), tile.tileset), tile.number,
            PICTURE_SIZE * gtk_widget_get_scale_factor(image)));
    gtk_image_set_from_paintable(GTK_IMAGE(image), GDK_PAINTABLE(texture));
    gtk_widget_set_visible(image, texture != NULL);
}

static void close_popover(GtkWidget *within)
{
    gtk_popover_popdown(GTK_POPOVER(gtk_widget_get_ancestor(within, GTK_TYPE_POPOVER)));
}

/* A tile that has a name goes by that. A click ends the choice, and the arrow keys go on. */
static void on_selected(EditorTileGrid *grid, EditorField *field)
{
    g_autoptr(Stamp) stamp = editor_tile_grid_dup_stamp(grid);

    if (!stamp || stamp->tiles[0] == MUSTER_CELL_EMPTY)
        return;

    const char *id = muster_value_get_string(muster_value_get_item(stamp->tilesets, 0), "");
    uint32_t number = muster_cell_get_number(stamp->tiles[0]);
    const MusterValue *tile =
        tileset_get_tile(muster_value_get_member(get_tilesets(field), id), number);
    const char *name = value_get_text(tile, "name", "");
    g_autofree char *numbered = g_strdup_printf("%s:%u", id, number);

    if (!editor_tile_grid_is_keyed(grid))
        close_popover(GTK_WIDGET(grid));
    editor_field_set(field, muster_value_new_string(*name ? name : numbered));
}

static void on_tileset_chosen(GtkDropDown *drop_down, GParamSpec *property, EditorTileGrid *grid)
{
    GtkStringObject *id = gtk_drop_down_get_selected_item(drop_down);

    editor_tile_grid_show(grid, id ? gtk_string_object_get_string(id) : NULL);
}

static void on_none(GtkWidget *button, EditorField *field)
{
    close_popover(button);
    editor_field_set(field, editor_field_is_inherited(field) ? muster_value_new_string("") : NULL);
}

static GtkWidget *tileset_drop_down_new(EditorField *field, size_t chosen, EditorTileGrid *grid)
{
    const MusterValue *tilesets = get_tilesets(field);
    GtkStringList *ids = gtk_string_list_new(NULL);

    for (size_t i = 0; muster_value_get_key(tilesets, i); i++)
        gtk_string_list_append(ids, muster_value_get_key(tilesets, i));

    GtkWidget *drop_down = control_drop_down_new(ids, field);

    editor_set_accessible_name(drop_down, _("Tileset"));
    gtk_drop_down_set_selected(GTK_DROP_DOWN(drop_down), (guint)chosen);
    g_signal_connect_object(drop_down, "notify::selected", G_CALLBACK(on_tileset_chosen), grid, 0);
    on_tileset_chosen(GTK_DROP_DOWN(drop_down), NULL, grid);
    return drop_down;
}

static void create_popover(GtkMenuButton *button, gpointer field)
{
    Tile tile = find_tile(field);
    GtkWidget *grid = editor_tile_grid_new(editor_field_get_state(field), TILE_SIDE);
    GtkWidget *scroller =
        g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", grid, "propagate-natural-width", TRUE,
                     "propagate-natural-height", TRUE, "max-content-width", MOST_WIDTH,
                     "max-content-height", MOST_HEIGHT, NULL);
    GtkWidget *header = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, EDITOR_SPACING);
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_VERTICAL, EDITOR_SPACING);

    gtk_box_append(GTK_BOX(header),
                   tileset_drop_down_new(field, tile.tileset, EDITOR_TILE_GRID(grid)));
    if (!(editor_field_get_setting(field)->flags & MUSTER_SETTING_REQUIRED)) {
        GtkWidget *none = gtk_button_new_with_label(_("None"));

        g_signal_connect_object(none, "clicked", G_CALLBACK(on_none), field, 0);
        gtk_box_append(GTK_BOX(header), none);
    }
    if (tile.number != MUSTER_NONE) {
        g_autoptr(Stamp) stamp = stamp_new_from_tileset(
            muster_value_get_key(get_tilesets(field), tile.tileset), 1, 1, &tile.number);

        editor_tile_grid_show_stamp(EDITOR_TILE_GRID(grid), stamp);
    }

    g_signal_connect_object(grid, "selected", G_CALLBACK(on_selected), field, 0);
    gtk_box_append(GTK_BOX(box), header);
    gtk_box_append(GTK_BOX(box), scroller);
    gtk_menu_button_set_popover(button, g_object_new(GTK_TYPE_POPOVER, "child", box, NULL));
}

GtkWidget *tile_control_new(EditorField *field)
{
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, EDITOR_SPACING);
    GtkWidget *image = g_object_new(GTK_TYPE_IMAGE, "pixel-size", PICTURE_SIZE, "accessible-role",
                                    GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL);
    GtkWidget *button = gtk_menu_button_new();

    gtk_menu_button_set_create_popup_func(GTK_MENU_BUTTON(button), create_popover,
                                          g_object_ref(field), g_object_unref);
    editor_set_accessible_name(button, editor_field_get_title(field));
    editor_field_follow(field, control_show_name, editor_chooser_button_add_label(button));
    editor_field_follow(field, show_picture, image);
    gtk_box_append(GTK_BOX(box), image);
    gtk_box_append(GTK_BOX(box), button);
    return box;
}
