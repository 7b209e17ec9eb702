/* A game in the editor's canvas, with its own menus, keys and camera. */
#include "editor/canvas/canvas.h"
#include "ui/driver.h"

static void click_game_button(Driver *driver, GtkWidget *canvas, const char *text)
{
    MusterVec2 centre;

    DRIVER_WAIT(muster_player_find_button(editor_state_get_player(driver->state), text, &centre));
    driver_click_at(canvas, centre.x, centre.y, GDK_BUTTON_PRIMARY);
}

static void test_from_menu(void)
{
    g_autoptr(Driver) driver = driver_new("empty");
    GtkWidget *canvas = driver_find(NULL, "Map canvas");
    const MusterCamera *camera = map_canvas_get_camera(MAP_CANVAS(canvas));
    MusterCamera before = *camera;

    driver_key("<Control>F5");
    click_game_button(driver, canvas, "Play");
    DRIVER_WAIT(editor_state_get_frame(driver->state) &&
                editor_state_get_frame(driver->state)->tick > 0);

    float zoom = camera->zoom;
    driver_button(4, TRUE);
    driver_button(4, FALSE);
    DRIVER_WAIT(camera->zoom > zoom);

    float across = camera->centre.x;
    driver_hold(GDK_KEY_d, TRUE);
    DRIVER_WAIT(camera->centre.x > across);
    driver_hold(GDK_KEY_d, FALSE);

    driver_key("Escape");
    click_game_button(driver, canvas, "Main menu");
    DRIVER_WAIT(!editor_state_get_frame(driver->state));

    driver_key("<Shift>F5");
    g_assert_null(editor_state_get_player(driver->state));
    g_assert_cmpfloat(camera->zoom, ==, before.zoom);
    g_assert_cmpfloat(camera->centre.x, ==, before.centre.x);
}

int main(int argc, char **argv)
{
    driver_init(&argc, &argv);
    g_test_add_func("/game/it-has-the-canvas-from-its-menu-until-stop", test_from_menu);
    return driver_run();
}
