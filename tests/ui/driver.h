/* Works the real editor window as a user does: pointer and key events go through a private X
 * server, and widgets are found by their accessible names. The editor runs in the test's process,
 * so a test can check the state directly.
 *
 * Every input function returns once the editor has handled the event. Whatever takes longer, such
 * as a match, is awaited with DRIVER_WAIT, never with a sleep. */
#pragma once

#include "editor/window/window.h"
#include "support/scratch.h"

typedef struct Driver {
    char *folder; /* the project's */
    MusterProject *project;
    EditorWindow *window; /* NULL once it has closed */
    EditorState *state;
} Driver;

/* Starts GLib test, the X server and the application. Call it first in main. */
void driver_init(int *argc, char ***argv);

/* Runs the tests and deletes their projects. Returns main's status. */
int driver_run(void);

GtkApplication *driver_get_application(void);

/* Makes a project from a template, and returns its folder. */
char *driver_create_project(const char *template_id);

/* Opens a window on a new project made from a template. */
Driver *driver_new(const char *template_id);

/* The same on a copy of tests/support/meadow, which is small. */
Driver *driver_new_meadow(void);

/* Opens a window on an existing project. */
Driver *driver_open(const char *folder);

/* Destroys the window without saving. */
void driver_free(Driver *driver);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Driver, driver_free)

/* Runs the main loop until the condition holds, and fails the test if it never does. */
#define DRIVER_WAIT(condition)                                                                     \
    for (gint64 wait_start = g_get_monotonic_time(); !(condition);)                                \
    driver_keep_waiting(wait_start, #condition, G_STRLOC)

void driver_keep_waiting(gint64 start, const char *condition, const char *place);

/* Edits the project without the interface, to prepare a test. */
void driver_set(Driver *driver, const char *path, const char *json);

/* Compares what is written at a setting path with JSON text, in which NULL means absent. */
#define driver_assert_setting(driver, path, json)                                                  \
    assert_json(muster_source_get_tree(editor_state_get_source((driver)->state)), path, json)

/* The shown widget with this accessible name or label, or NULL. It looks in `root`, or with NULL in
 * the newest window. */
GtkWidget *driver_lookup(GtkWidget *root, const char *name);

/* Waits for that widget and scrolls it into view. */
GtkWidget *driver_find(GtkWidget *root, const char *name);

/* The newest window that is on the screen, or NULL. */
GtkWidget *driver_get_top_window(void);

/* Returns when the editor has handled all the events sent so far and has drawn a frame. */
void driver_settle(void);

enum {
    DRIVER_WHEEL_UP = 4,
    DRIVER_WHEEL_DOWN = 5,
};

/* Places are in the widget's own coordinates. A button is GDK_BUTTON_PRIMARY or the like, or a turn
 * of the wheel. */
void driver_move(GtkWidget *widget, double x, double y);
void driver_button(guint button, gboolean is_down);
void driver_click_at(GtkWidget *widget, double x, double y, guint button);
void driver_drag(GtkWidget *widget, graphene_point_t from, graphene_point_t to, guint button);

/* Clicks the middle of a widget, or of the one with this name in the newest window. */
void driver_click(GtkWidget *widget);
void driver_click_on(const char *name);

/* Presses and releases keys, given as an accelerator: "<Control>z", "F5", "e". */
void driver_key(const char *accelerator);

/* Holds or lets go one key, such as GDK_KEY_Shift_L. */
void driver_hold(guint keyval, gboolean is_down);

/* Types ASCII text. */
void driver_type(const char *text);

/* Clicks into an entry and types over its text. */
void driver_retype(GtkWidget *entry, const char *text);

/* Opens a drop-down that has a search entry, and picks the best match. */
void driver_choose(GtkWidget *button, const char *text);

/* Waits for a dialog that asks where to save, and gives it an absolute path. */
void driver_save_as(const char *path);

/* The same for one that asks what to open. */
void driver_open_file(const char *path);

/* A hash of what the screen shows where the widget is. */
guint driver_hash_pixels(GtkWidget *widget);

/* The colour that the screen shows at a place in the widget. */
MusterColour driver_get_pixel(GtkWidget *widget, double x, double y);
