#include "ui/painter.h"

#include "editor/inspector/tile_grid.h"
#include "editor/map/dialogs.h"
#include "project/edit/edit.h"

#include <glib/gstdio.h>

#define LEFT GDK_BUTTON_PRIMARY
#define SHEET                                                                                      \
    "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='20'><path d='M0 0h9v9z'/></svg>"

enum {
    EDITOR_TILE_SIDE = 41
};

static void activate(Driver *driver, const char *action)
{
    g_assert_true(gtk_widget_activate_action(GTK_WIDGET(driver->window), action, NULL));
    DRIVER_WAIT(driver_get_top_window() != GTK_WIDGET(driver->window));
}

static void wait_for_main_window(Driver *driver)
{
    DRIVER_WAIT(driver_get_top_window() == GTK_WIDGET(driver->window));
}

static void test_layers(void)
{
    g_autoptr(Driver) driver = painter_new();

    driver_click_on("Lock Ground");
    driver_key("e");
    painter_click(driver, 3, 3, LEFT);
    assert_tile(driver, 3, 3, 0);
    driver_click_on("Unlock Ground");
    g_assert_false(muster_project_is_modified(driver->project));

    driver_click_on("Hide Details");
    driver_assert_setting(driver, MAP ".layers.1.visible", "false");

    driver_click_on("New group");
    driver_click_on("New layer");
    driver_retype(driver_find(driver_find(NULL, "Inspector"), "Opacity"), "0.5");
    driver_assert_setting(driver, MAP ".layers.1.layers.0.opacity", "0.5");

    driver_click_on("Raise the layer");
    driver_assert_setting(driver, MAP ".layers.2.name", "\"Layer\"");
    driver_click_on("Delete the layer");
    driver_assert_setting(driver, MAP ".layers.2.name", "\"Details\"");

    /* A map opens on its bottom layer, which is the last of a long list. */
    driver_set(driver, "maps.tall",
               "{\"layers\": [{\"name\": \"Floor\"}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}]}");
    editor_state_set_map(driver->state, "tall");
    DRIVER_WAIT(driver_lookup(NULL, "Hide Floor"));

    GtkWidget *list =
        gtk_widget_get_ancestor(driver_lookup(NULL, "Hide Floor"), GTK_TYPE_SCROLLED_WINDOW);

    DRIVER_WAIT(gtk_adjustment_get_value(
                    gtk_scrolled_window_get_vadjustment(GTK_SCROLLED_WINDOW(list))) > 0);
}

static void test_resize_and_minimap(void)
{
    g_autoptr(Driver) driver = painter_new();

    activate(driver, "map.resize");
    driver_retype(driver_find(NULL, "Width"), "96");
    driver_click_on("Right");
    driver_click_on("Resize");
    wait_for_main_window(driver);
    assert_tile(driver, 47, 0, NO_TILE);
    assert_tile(driver, 95, 0, 0);

    GtkWidget *minimap = driver_find(NULL, "Minimap");
    DRIVER_WAIT(gtk_widget_get_width(minimap) == 3 * gtk_widget_get_height(minimap));
    driver_click_at(minimap, gtk_widget_get_width(minimap) / 4.0, 10, LEFT);
    g_assert_cmpfloat_with_epsilon(map_canvas_get_camera(painter_get_canvas(driver))->centre.x, 24,
                                   1.5);
}

static void test_layer_of_shapes(void)
{
    g_autoptr(Driver) driver = painter_new();

    driver_click_on("New layer of shapes");
    driver_click(driver_find(driver_find(NULL, "Inspector"), "Solid"));
    driver_find(driver_find(NULL, "Layer list"), "solid");
    painter_click(driver, 2, 2, LEFT);
    driver_key("g");
    painter_drag(driver, (Cell){4, 4}, (Cell){9, 9}, LEFT);

    driver_click_on("Entities");
    driver_click_on("Sheep");
    painter_click(driver, 7, 7, LEFT);
    g_assert_cmpuint(painter_count(driver, MAP ".entities"), ==, 0);
    painter_click(driver, 12, 7, LEFT);
    g_assert_cmpuint(painter_count(driver, MAP ".entities"), ==, 1);
}

static void write_sheet(const char *file, int width)
{
    g_autofree char *text = g_strdup_printf(SHEET, width);
    g_assert_true(g_file_set_contents(file, text, -1, NULL));
}

static uint32_t get_tile_at(GtkWidget *grid, int column)
{
    MusterVec2 within;
    return editor_tile_grid_pick(EDITOR_TILE_GRID(grid), (column + 0.5) * EDITOR_TILE_SIDE, 5,
                                 &within);
}

static void test_tileset(void)
{
    g_autoptr(Driver) driver = painter_new();
    g_autofree char *original = g_build_filename(driver->folder, "..", "cave.svg", NULL);
    g_autofree char *asset = g_build_filename(driver->folder, "assets/tiles/cave.svg", NULL);

    write_sheet(original, 2 + 16 + 1 + 16);
    map_ask_tile_measures(GTK_WIDGET(driver->window), map_workspace_get_context(driver->window),
                          original);
    driver_retype(driver_find(NULL, "Tile width in pixels"), "16");
    driver_retype(driver_find(NULL, "Tile height in pixels"), "16");
    driver_retype(driver_find(NULL, "Margin around the image"), "2");
    driver_retype(driver_find(NULL, "Spacing between tiles"), "1");
    driver_click_on("Create");
    wait_for_main_window(driver);

    driver_assert_setting(driver, MAP ".tile_size", "[16, 16]");

    /* A size that is corrected afterwards reaches the map that took it, and no other. */
    driver_set(driver, "maps.same",
               "{\"tilesets\": [\"starter\", \"cave\"], \"tile_size\": [16, 16]}");
    driver_set(driver, "maps.chosen", "{\"tilesets\": [\"cave\"], \"tile_size\": [8, 8]}");
    driver_retype(driver_find(NULL, "Tile size x"), "12");
    driver_assert_setting(driver, "maps.same.tile_size", "[12, 16]");
    driver_assert_setting(driver, "maps.chosen.tile_size", "[8, 8]");
    driver_key("<Control>z");
    driver_assert_setting(driver, "maps.same.tile_size", "[16, 16]");

    activate(driver, "map.edit-tileset");
    GtkWidget *pad = driver_find(NULL, "The tile and its collision shapes");
    driver_drag(pad, GRAPHENE_POINT_INIT(16, 64), GRAPHENE_POINT_INIT(48, 96), LEFT);
    driver_drag(pad, GRAPHENE_POINT_INIT(32, 80), GRAPHENE_POINT_INIT(40, 112), LEFT);
    driver_assert_setting(driver, "tilesets.cave.tiles.0.collision.0.at", "[3, 12]");
    driver_assert_setting(driver, "tilesets.cave.tiles.0.collision.0.size", "[4, 4]");
    driver_click_at(pad, 40, 112, GDK_BUTTON_SECONDARY);
    driver_key("Return");
    driver_key("Up");
    driver_key("<Shift>Left");
    driver_assert_setting(driver, "tilesets.cave.tiles.0.collision.0.at", "[0, 7]");
    driver_assert_setting(driver, "tilesets.cave.tiles.0.collision.0.size", "[15, 8]");
    driver_key("Delete");

    GtkWidget *grid = driver_find(NULL, "Tiles of the tileset");
    driver_drag(grid, GRAPHENE_POINT_INIT(5, 5), GRAPHENE_POINT_INIT(EDITOR_TILE_SIDE + 5, 5),
                LEFT);
    driver_click_on("Solid");
    driver_click_on("Animate the Selection");
    driver_assert_setting(
        driver, "tilesets.cave.tiles",
        "{\"0\": {\"solid\": true, \"animation\": [{\"tile\": 0}, {\"tile\": 1}]},"
        " \"1\": {\"solid\": true}}");

    driver_click_on("Terrain");
    driver_click_on("New Set");
    driver_drag(grid, GRAPHENE_POINT_INIT(5, 5), GRAPHENE_POINT_INIT(EDITOR_TILE_SIDE - 5, 5),
                LEFT);
    driver_assert_setting(driver, "tilesets.cave.terrains.ground.tiles",
                          "{\"0\": [0, 1, 0, 0, 0, 0, 0, 1]}");

    gtk_widget_grab_focus(grid);
    driver_key("Right");
    driver_key("3");
    driver_assert_setting(driver, "tilesets.cave.terrains.ground.tiles.1",
                          "[0, 0, 0, 1, 0, 0, 0, 0]");
    driver_key("5");
    driver_assert_setting(driver, "tilesets.cave.terrains.ground.tiles.1",
                          "[0, 1, 0, 1, 0, 1, 0, 1]");

    g_autoptr(MusterValue) before = muster_value_ref(painter_get(driver, "tilesets.cave"));
    g_assert_cmpuint(get_tile_at(grid, 2), ==, NO_TILE);
    write_sheet(asset, 2 + 16 + 1 + 16 + 1 + 16);
    DRIVER_WAIT(get_tile_at(grid, 2) == 2);
    g_remove(asset);
    DRIVER_WAIT(get_tile_at(grid, 2) == NO_TILE);
    g_assert_cmpuint(get_tile_at(grid, 1), ==, 1);
    g_assert_true(muster_value_equal(painter_get(driver, "tilesets.cave"), before));
}

static void on_decorate(uint8_t *shade, MusterDrawing *drawing)
{
    uint32_t count = 0;
    const MusterMark *marks = muster_drawing_get_marks(drawing, &count);

    for (uint32_t i = 0; i < count; i++) {
        if (marks[i].kind == MUSTER_MARK_FIELD)
            memcpy(shade, marks[i].values, marks[i].columns);
    }
}

static void test_overlays(void)
{
    enum {
        GOOD,
        CUT_OFF,
        BLOCKED
    };
    uint8_t first_row[48] = {0};
    g_autoptr(Driver) driver = painter_new();

    g_signal_connect_swapped(painter_get_canvas(driver), "decorate", G_CALLBACK(on_decorate),
                             first_row);
    painter_choose_from_menu("Map Overlays", "Reachable from the pointer");
    painter_choose_tiles(TILE_WATER, TILE_WATER);
    painter_drag(driver, (Cell){10, 31}, (Cell){10, 0}, LEFT);

    painter_move(driver, 3, 3);
    DRIVER_WAIT(first_row[0] == GOOD && first_row[10] == BLOCKED && first_row[20] == CUT_OFF);
    painter_move(driver, 20, 3);
    DRIVER_WAIT(first_row[0] == CUT_OFF && first_row[20] == GOOD);

    /* Water stops bodies and not sight, and this hedge does the opposite. */
    driver_set(driver, MAP ".shapes.hedge", "{\"at\": [4, 0], \"size\": [2, 3], \"opaque\": true}");
    painter_choose_from_menu("Map Overlays", "Opaque ground");
    DRIVER_WAIT(first_row[4] == BLOCKED);
    for (int x = 0; x < 48; x++)
        g_assert_cmpint(first_row[x], ==, x == 4 || x == 5 ? BLOCKED : GOOD);
    driver_key("<Control>z");
    DRIVER_WAIT(first_row[4] == GOOD);
}

static void add_field(Driver *driver, const char *name)
{
    activate(driver, "map.add-field");
    driver_type(name);
    driver_key("Return");
    wait_for_main_window(driver);
}

static void test_fields(void)
{
    g_autoptr(Driver) driver = painter_new();

    add_field(driver, "mud");
    driver_retype(driver_find(NULL, "Painted value"), "2.5");
    driver_key("Tab");
    painter_drag(driver, (Cell){8, 8}, (Cell){14, 8}, LEFT);
    painter_move(driver, 10, 9);
    driver_find(NULL, "mud: 2.5");
    driver_key("<Control>z");
    driver_assert_setting(driver, MAP ".fields", NULL);
    driver_find(NULL, "mud: 0");
    driver_key("<Control><Shift>z");

    /* A source is worked out with no match, and follows an edit. */
    driver_set(driver, "project.fields.mud.source", "{\"use\": \"distance\"}");
    painter_move(driver, 10, 13);
    driver_find(NULL, "mud: 4");

    /* A walking distance neither spreads nor fades. */
    editor_state_select(driver->state, "project.fields.mud");
    driver_find(NULL, "Stopped by");
    g_assert_null(driver_lookup(NULL, "Spread"));
    g_assert_null(driver_lookup(NULL, "Fade"));
    driver_set(driver, "project.fields.mud.source", "{\"use\": \"seen\"}");
    driver_find(NULL, "Spread");

    driver_set(driver, "project.fields.mud", "{\"fade\": 1}");
    editor_state_play(driver->state);
    painter_move(driver, 10, 9);
    driver_find(NULL, "mud: 0");
    editor_state_stop(driver->state);
    painter_move(driver, 10, 8);
    driver_find(NULL, "mud: 2.5");

    editor_state_remove(driver->state, "project.fields.mud");
    driver_assert_setting(driver, MAP ".fields.mud", NULL);
}

static void test_generator(void)
{
    g_autoptr(Driver) driver = painter_new();

    activate(driver, "map.generate");
    GtkPicture *preview = GTK_PICTURE(driver_find(NULL, "Preview"));
    DRIVER_WAIT(gtk_picture_get_paintable(preview));

    driver_retype(driver_find(NULL, "Height"), "96");
    driver_key("Tab");
    DRIVER_WAIT(gdk_paintable_get_intrinsic_aspect_ratio(gtk_picture_get_paintable(preview)) < 1);
    driver_click_on("Add");
    wait_for_main_window(driver);
    g_assert_cmpstr(editor_state_get_map(driver->state), ==, "generated");
    driver_assert_setting(driver, "maps.generated.height", "96");
}

static gboolean count_render(int *count)
{
    ++*count;
    return FALSE;
}

static void test_idle(void)
{
    int renders = 0;
    g_autoptr(Driver) driver = painter_new();

    painter_move(driver, 3, 3);
    driver_settle();
    g_signal_connect_swapped(painter_get_canvas(driver), "render", G_CALLBACK(count_render),
                             &renders);
    for (int i = 0; i < 5; i++)
        driver_settle();
    g_assert_cmpint(renders, ==, 0);

    driver_key("<Control>g");
    DRIVER_WAIT(renders > 0);
}

int main(int argc, char **argv)
{
    driver_init(&argc, &argv);
    g_test_add_func("/map-panels/layers-are-locked-hidden-grouped-and-ordered", test_layers);
    g_test_add_func("/map-panels/a-region-on-a-solid-layer-of-shapes-blocks", test_layer_of_shapes);
    g_test_add_func("/map-panels/a-map-is-resized-and-the-minimap-follows",
                    test_resize_and_minimap);
    g_test_add_func("/map-panels/a-tileset-is-cut-edited-and-reloaded", test_tileset);
    g_test_add_func("/map-panels/overlays-follow-edits-and-the-pointer", test_overlays);
    g_test_add_func("/map-panels/a-field-is-added-painted-shown-and-deleted", test_fields);
    g_test_add_func("/map-panels/a-generated-map-is-previewed-and-added", test_generator);
    g_test_add_func("/map-panels/the-canvas-is-drawn-only-after-a-change", test_idle);
    return driver_run();
}
