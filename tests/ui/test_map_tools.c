#include "ui/painter.h"

#include "project/map/objects.h"

#define LEFT GDK_BUTTON_PRIMARY
#define RIGHT GDK_BUTTON_SECONDARY

static MapTools *get_tools(Driver *driver)
{
    return map_canvas_get_tools(painter_get_canvas(driver));
}

static size_t count_cells(Driver *driver)
{
    const CellSet *cells = map_tools_get_cells(get_tools(driver));
    return cells ? cell_set_count(cells) : 0;
}

static void test_brushes(void)
{
    g_autoptr(Driver) driver = painter_new();
    GtkWidget *canvas = GTK_WIDGET(painter_get_canvas(driver));

    painter_choose_tiles(TILE_DIRT, TILE_DIRT);
    guint plain = driver_hash_pixels(canvas);
    painter_move(driver, 2, 2);
    DRIVER_WAIT(driver_hash_pixels(canvas) != plain);
    g_assert_nonnull(driver_lookup(NULL, "cell 2, 2"));
    g_assert_false(muster_project_is_modified(driver->project));

    painter_drag(driver, (Cell){2, 2}, (Cell){9, 2}, LEFT);
    assert_tile(driver, 6, 2, TILE_DIRT);
    driver_key("<Control>z");
    g_assert_false(muster_project_is_modified(driver->project));

    driver_hold(GDK_KEY_Shift_L, TRUE);
    painter_click(driver, 9, 8, LEFT);
    driver_hold(GDK_KEY_Shift_L, FALSE);
    assert_tile(driver, 9, 5, TILE_DIRT);

    driver_key("e");
    driver_key("bracketright");
    driver_key("bracketright");
    painter_click(driver, 9, 5, LEFT);
    assert_tile(driver, 9, 6, NO_TILE);
    assert_tile(driver, 9, 7, TILE_DIRT);
}

static void test_stamps(void)
{
    g_autoptr(Driver) driver = painter_new();

    painter_choose_tiles(TILE_DIRT, TILE_WATER);
    driver_key("z");
    painter_click(driver, 5, 5, LEFT);
    assert_tile(driver, 5, 4, TILE_DIRT);
    assert_tile(driver, 5, 5, TILE_WATER);

    painter_drag(driver, (Cell){5, 4}, (Cell){6, 5}, RIGHT);
    driver_key("x");
    painter_click(driver, 11, 5, LEFT);
    assert_tile(driver, 11, 4, TILE_DIRT);

    driver_key("i");
    painter_click(driver, 5, 5, LEFT);
    driver_key("d");
    driver_key("f");
    painter_click(driver, 20, 20, LEFT);

    int water = 0;
    for (int x = 0; x < 48 * 10; x++)
        water += painter_get_tile(driver, x % 48, 20 + x / 48) == TILE_WATER;
    g_assert_cmpint(water, >, 48);
    g_assert_cmpint(water, <, 48 * 5);
}

static void test_terrain_and_shapes(void)
{
    g_autoptr(Driver) driver = painter_new();

    driver_click_on("Water");
    painter_click(driver, 3, 3, LEFT);
    assert_tile(driver, 3, 3, TILE_WATER);
    assert_tile(driver, 2, 4, 4000);

    driver_click_on("Shape");
    driver_click_on("Ellipse");
    painter_choose_from_menu("Symmetry", "Mirror Left and Right");
    painter_drag(driver, (Cell){5, 10}, (Cell){15, 20}, LEFT);
    assert_tile(driver, 10, 15, TILE_WATER);
    assert_tile(driver, 37, 15, TILE_WATER);
    assert_tile(driver, 5, 10, 0);
}

static void test_selections(void)
{
    g_autoptr(Driver) driver = painter_new();

    painter_choose_tiles(TILE_DIRT, TILE_DIRT);
    painter_drag(driver, (Cell){2, 2}, (Cell){4, 2}, LEFT);
    painter_click(driver, 8, 2, LEFT);

    driver_key("s");
    painter_click(driver, 2, 2, LEFT);
    g_assert_cmpuint(count_cells(driver), ==, 4);
    driver_key("w");
    painter_click(driver, 2, 2, LEFT);
    g_assert_cmpuint(count_cells(driver), ==, 3);

    driver_key("r");
    driver_hold(GDK_KEY_Control_L, TRUE);
    painter_drag(driver, (Cell){4, 1}, (Cell){6, 3}, LEFT);
    driver_hold(GDK_KEY_Control_L, FALSE);
    painter_drag(driver, (Cell){2, 2}, (Cell){2, 6}, LEFT);
    assert_tile(driver, 3, 2, NO_TILE);
    assert_tile(driver, 3, 6, TILE_DIRT);
    assert_tile(driver, 4, 2, TILE_DIRT);

    driver_key("<Control>x");
    assert_tile(driver, 3, 6, NO_TILE);
    driver_click_on("New map");
    driver_type("cave");
    driver_key("Return");
    DRIVER_WAIT(driver_get_top_window() == GTK_WIDGET(driver->window));
    painter_click(driver, 30, 30, GDK_BUTTON_MIDDLE);
    driver_key("<Control>v");
    painter_click(driver, 30, 30, LEFT);
    g_assert_cmpstr(editor_state_get_map(driver->state), ==, "cave");
    assert_tile(driver, 29, 30, TILE_DIRT);
}

static void test_entities(void)
{
    g_autoptr(Driver) driver = painter_new();

    driver_click_on("Entities");
    driver_click_on("Sheep");
    painter_drag(driver, (Cell){3, 3}, (Cell){5, 3}, LEFT);
    g_assert_cmpuint(painter_count(driver, MAP ".entities"), ==, 3);

    driver_key("Escape");
    driver_key("v");
    painter_drag(driver, (Cell){1, 1}, (Cell){8, 6}, LEFT);
    driver_retype(driver_find(driver_find(NULL, "Inspector"), "Facing"), "90");
    painter_drag(driver, (Cell){3, 3}, (Cell){3, 9}, LEFT);
    for (size_t i = 0; i < 3; i++) {
        const MusterValue *sheep = muster_value_get_item(painter_get(driver, MAP ".entities"), i);

        g_assert_cmpfloat(object_get_centre(sheep).y, ==, 9.5);
        g_assert_cmpfloat(muster_value_get_number(muster_value_get(sheep, "facing"), 0), ==, 90);
    }

    driver_key("Delete");
    g_assert_null(painter_get(driver, MAP ".entities"));

    driver_key("c");
    driver_click_on("Berries");
    driver_retype(driver_find(NULL, "Density"), "100");
    driver_key("Return");
    painter_click(driver, 20, 15, LEFT);
    g_assert_cmpuint(painter_count(driver, MAP ".entities"), ==, 37);
}

static void test_places(void)
{
    g_autoptr(Driver) driver = painter_new();

    driver_key("u");
    painter_click(driver, 20, 3, LEFT);
    painter_click(driver, 30, 3, LEFT);
    driver_key("Return");
    driver_key("v");
    painter_drag(driver, (Cell){25, 3}, (Cell){25, 9}, LEFT);
    const MusterValue *route = muster_value_get_item(painter_get(driver, MAP ".shapes"), 0);
    g_assert_cmpuint(muster_value_get_count(muster_value_get(route, "points")), ==, 3);

    driver_key("g");
    painter_drag(driver, (Cell){3, 3}, (Cell){9, 9}, LEFT);
    driver_click_on("Add Trigger…");
    driver_type("alarm");
    driver_key("Return");
    driver_assert_setting(driver, MAP ".triggers.alarm",
                          "{\"on\": \"enter\", \"region\": \"region_1\"}");
}

static void test_keyboard(void)
{
    g_autoptr(Driver) driver = painter_new();

    painter_move(driver, 10, 10);
    driver_key("e");
    driver_key("Down");
    driver_hold(GDK_KEY_Return, TRUE);
    driver_key("Right");
    driver_key("Right");
    driver_hold(GDK_KEY_Return, FALSE);

    assert_tile(driver, 10, 10, 0);
    assert_tile(driver, 10, 11, NO_TILE);
    assert_tile(driver, 12, 11, NO_TILE);
}

static void test_plugin_tool(void)
{
    g_autoptr(Driver) driver = painter_new();

    driver_click_on("Water");
    driver_key("f");
    painter_click(driver, 5, 5, LEFT);
    assert_tile(driver, 30, 10, TILE_WATER);

    painter_choose_from_menu("Plugins' tools", "Cut a road");
    painter_drag(driver, (Cell){5, 10}, (Cell){30, 10}, LEFT);
    g_assert_cmpuint(painter_get_tile(driver, 30, 10), <, TILE_DIRT);

    driver_key("<Control>z");
    assert_tile(driver, 30, 10, TILE_WATER);
}

int main(int argc, char **argv)
{
    driver_init(&argc, &argv);
    g_test_add_func("/map-tools/the-brush-and-eraser-preview-paint-and-undo", test_brushes);
    g_test_add_func("/map-tools/stamps-are-picked-turned-and-scattered", test_stamps);
    g_test_add_func("/map-tools/terrain-is-brushed-and-drawn-as-mirrored-shapes",
                    test_terrain_and_shapes);
    g_test_add_func("/map-tools/a-selection-is-made-moved-and-pasted-elsewhere", test_selections);
    g_test_add_func("/map-tools/entities-are-placed-edited-together-and-clustered", test_entities);
    g_test_add_func("/map-tools/routes-regions-and-triggers-are-drawn", test_places);
    g_test_add_func("/map-tools/a-plugins-tool-is-one-undo-step", test_plugin_tool);
    g_test_add_func("/map-tools/the-arrows-and-enter-stand-in-for-the-mouse", test_keyboard);
    return driver_run();
}
