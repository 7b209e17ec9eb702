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

static void use_layout(const char *layout)
{
    g_autofree char *command = g_strconcat("setxkbmap ", layout, NULL);
    int status = -1;

    g_assert_true(g_spawn_command_line_sync(command, NULL, NULL, &status, NULL));
    g_assert_cmpint(status, ==, 0);
    driver_settle();
}

static float read_input(Driver *driver)
{
    const MusterFrame *frame = editor_state_get_frame(driver->state);

    return frame && frame->hud_count > 0 ? frame->hud[0].value : NAN;
}

/* The HUD shows 1 for W, 10 for Z, 100 for Ctrl and 1000 for Tab. */
static Driver *play_with_keys(void)
{
    Driver *driver = driver_new("empty");

    driver_set(driver, "project.input",
               "{\"ahead\": {\"keys\": [\"w\"]}, \"jump\": {\"keys\": [\"z\", \"delete\"]},"
               " \"duck\": {\"keys\": [\"ctrl\"]}, \"look\": {\"keys\": [\"tab\"]}}");
    driver_set(driver, "project.hud",
               "[{\"value\": \"input.ahead + 10 * input.jump + 100 * input.duck + "
               "1000 * input.look\"}]");
    driver_key("F5");
    DRIVER_WAIT(read_input(driver) == 0);
    return driver;
}

static void expect_input(Driver *driver, guint key, float held)
{
    float before = read_input(driver);

    driver_hold(key, TRUE);
    DRIVER_WAIT(read_input(driver) == held);
    driver_hold(key, FALSE);
    DRIVER_WAIT(read_input(driver) == before);
}

static void assert_label(Driver *driver, const char *key, const char *expected)
{
    g_autofree char *label = muster_shell_dup_key_label(
        muster_player_get_shell(editor_state_get_player(driver->state)), key);

    g_assert_cmpstr(label, ==, expected);
}

static void test_layouts(void)
{
    g_autoptr(Driver) driver = play_with_keys();

    use_layout("fr");
    expect_input(driver, GDK_KEY_z, 1);
    expect_input(driver, GDK_KEY_w, 10);
    assert_label(driver, "w", "Z");
    assert_label(driver, "1", "1");

    use_layout("ru");
    expect_input(driver, GDK_KEY_Cyrillic_tse, 1);
    assert_label(driver, "w", "Ц");
    use_layout("us");
}

static void test_pause_key(void)
{
    g_autoptr(Driver) driver = play_with_keys();
    GtkWidget *canvas = driver_find(NULL, "Map canvas");

    for (int press = 1; press <= 4; press++) {
        driver_key("F6");
        g_assert_cmpint(editor_state_get_play_state(driver->state), ==,
                        press % 2 ? EDITOR_PAUSED : EDITOR_PLAYING);
        g_assert_true(gtk_widget_is_focus(canvas));
    }

    driver_click_on("Pause");
    driver_key("F6");
    expect_input(driver, GDK_KEY_w, 1);

    driver_key("<Shift>F5");
    driver_key("F6");
    g_assert_null(editor_state_get_player(driver->state));
    g_assert_true(gtk_widget_is_focus(canvas));
}

/* Ctrl+Z would undo, Ctrl+W would close the window, and Delete would delete a layer. */
static void test_keys_do_not_edit(void)
{
    g_autoptr(Driver) driver = play_with_keys();
    g_autoptr(MusterSource) before = muster_source_ref(editor_state_get_source(driver->state));
    GtkWidget *canvas = driver_find(NULL, "Map canvas");

    driver_hold(GDK_KEY_Control_L, TRUE);
    DRIVER_WAIT(read_input(driver) == 100);
    expect_input(driver, GDK_KEY_z, 110);
    expect_input(driver, GDK_KEY_w, 101);
    driver_hold(GDK_KEY_Control_L, FALSE);
    DRIVER_WAIT(read_input(driver) == 0);
    expect_input(driver, GDK_KEY_Tab, 1000);

    driver_key("F4");
    g_assert_false(gtk_widget_is_focus(canvas));
    driver_move(canvas, 100, 100);
    expect_input(driver, GDK_KEY_Delete, 10);
    g_assert_true(editor_state_get_source(driver->state) == before);

    /* W, which chooses the magic wand, is still repeating when the game stops. */
    guint tools[2] = {0};

    g_object_get(map_canvas_get_tools(MAP_CANVAS(canvas)), "tool", &tools[0], NULL);
    driver_hold(GDK_KEY_w, TRUE);
    driver_click_on("Stop");
    driver_hold(GDK_KEY_w, TRUE);
    driver_hold(GDK_KEY_w, FALSE);
    g_object_get(map_canvas_get_tools(MAP_CANVAS(canvas)), "tool", &tools[1], NULL);
    g_assert_cmpuint(tools[1], ==, tools[0]);

    driver_key("w");
    g_object_get(map_canvas_get_tools(MAP_CANVAS(canvas)), "tool", &tools[1], NULL);
    g_assert_cmpuint(tools[1], !=, tools[0]);
}

/* Clicks where the canvas ended while something was under it, which must reach the canvas. */
static void assert_no_strip(Driver *driver, GtkWidget *canvas, int edge)
{
    DRIVER_WAIT(gtk_widget_get_height(canvas) > edge + 20);
    gtk_window_set_focus(GTK_WINDOW(driver->window), NULL);
    driver_click_at(canvas, 200, edge + 0.5, GDK_BUTTON_PRIMARY);
    g_assert_true(gtk_widget_is_focus(canvas));
}

static void test_closed_panes(void)
{
    g_autoptr(Driver) driver = play_with_keys();
    GtkWidget *canvas = driver_find(NULL, "Map canvas");
    int full = gtk_widget_get_height(canvas);
    int edge = 0;

    driver_key("F9");
    DRIVER_WAIT((edge = gtk_widget_get_height(canvas)) < full);
    driver_key("F9");
    assert_no_strip(driver, canvas, edge);

    /* Once it is open again, its edge can be dragged. */
    driver_key("F9");
    DRIVER_WAIT(gtk_widget_get_height(canvas) == edge);
    driver_drag(canvas, GRAPHENE_POINT_INIT(200, (float)edge + 0.5f),
                GRAPHENE_POINT_INIT(200, (float)edge - 60), GDK_BUTTON_PRIMARY);
    DRIVER_WAIT(gtk_widget_get_height(canvas) < edge - 30);
    driver_key("F9");

    GtkWidget *stage = gtk_widget_get_ancestor(canvas, GTK_TYPE_PANED);
    graphene_point_t handle;

    driver_key("<Alt>2");
    edge = gtk_paned_get_position(GTK_PANED(stage));
    driver_key("<Alt>1");
    g_assert_true(
        gtk_widget_compute_point(stage, canvas, &GRAPHENE_POINT_INIT(0, (float)edge), &handle));
    assert_no_strip(driver, canvas, (int)handle.y);
}

int main(int argc, char **argv)
{
    driver_init(&argc, &argv);
    g_test_add_func("/game/it-has-the-canvas-from-its-menu-until-stop", test_from_menu);
    g_test_add_func("/game/keys-go-by-their-places-in-any-layout", test_layouts);
    g_test_add_func("/game/f6-pauses-and-resumes-and-leaves-the-focus", test_pause_key);
    g_test_add_func("/game/the-games-keys-never-edit-the-project", test_keys_do_not_edit);
    g_test_add_func("/game/a-closed-pane-leaves-nothing-that-takes-clicks", test_closed_panes);
    return driver_run();
}
