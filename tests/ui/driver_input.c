#include "ui/driver.h"

#include <X11/XKBlib.h>
#include <X11/Xutil.h>
#include <X11/extensions/XTest.h>
#include <gdk/x11/gdkx.h>

enum {
    DRAG_STEPS = 6,
};

static graphene_point_t pointer;

static Display *get_display(void)
{
    return gdk_x11_display_get_xdisplay(gdk_display_get_default());
}

static Window get_x_window(GtkNative *native)
{
    return gdk_x11_surface_get_xid(gtk_native_get_surface(native));
}

static void raise_flag(void *flag)
{
    *(gboolean *)flag = TRUE;
}

/* An idle callback runs only when no event is waiting. */
static void await_events(void)
{
    gboolean is_idle = FALSE;

    XSync(get_display(), False);
    g_source_set_priority(
        g_main_context_find_source_by_id(NULL, g_idle_add_once(raise_flag, &is_idle)),
        G_PRIORITY_HIGH_IDLE);
    DRIVER_WAIT(is_idle);
}

/* GDK may hold events back until a frame flushes them, and widgets move only during one. */
static void await_frame(void)
{
    GtkWidget *window = driver_get_top_window();
    if (!window)
        return;

    g_autoptr(GdkSurface) surface = g_object_ref(gtk_native_get_surface(GTK_NATIVE(window)));
    g_autoptr(GdkFrameClock) clock = g_object_ref(gdk_surface_get_frame_clock(surface));
    gboolean is_painted = FALSE;

    g_signal_connect_swapped(clock, "after-paint", G_CALLBACK(raise_flag), &is_painted);
    gdk_frame_clock_request_phase(clock, GDK_FRAME_CLOCK_PHASE_FLUSH_EVENTS |
                                             GDK_FRAME_CLOCK_PHASE_AFTER_PAINT);
    DRIVER_WAIT(is_painted || !gdk_surface_get_mapped(surface));

    /* The clock of a window that has closed may have dropped the handler already. */
    g_signal_handlers_disconnect_by_data(clock, &is_painted);
}

void driver_settle(void)
{
    await_events();
    await_frame();
    await_events();
}

static graphene_point_t locate_on_screen(GtkWidget *widget, double x, double y)
{
    GtkNative *native = gtk_widget_get_native(widget);
    graphene_point_t point = GRAPHENE_POINT_INIT((float)x, (float)y);
    g_assert_true(gtk_widget_compute_point(widget, GTK_WIDGET(native), &point, &point));

    double margin_x;
    double margin_y;
    gtk_native_get_surface_transform(native, &margin_x, &margin_y);

    int left;
    int top;
    Window child;
    XTranslateCoordinates(get_display(), get_x_window(native), DefaultRootWindow(get_display()), 0,
                          0, &left, &top, &child);
    return GRAPHENE_POINT_INIT((float)(left + margin_x + point.x),
                               (float)(top + margin_y + point.y));
}

/* After a popover closes, GTK finds what is under the pointer only when it moves, so it always
 * does.
 */
void driver_move(GtkWidget *widget, double x, double y)
{
    graphene_point_t point = locate_on_screen(widget, x, y);

    if (graphene_point_equal(&point, &pointer))
        XTestFakeMotionEvent(get_display(), 0, (int)point.x + 1, (int)point.y, CurrentTime);
    pointer = point;
    XTestFakeMotionEvent(get_display(), 0, (int)point.x, (int)point.y, CurrentTime);
    driver_settle();
}

void driver_button(guint button, gboolean is_down)
{
    XTestFakeButtonEvent(get_display(), button, is_down, CurrentTime);
    driver_settle();
}

/* Both events are sent at once, so that a slow frame cannot turn a click into a long press. */
void driver_click_at(GtkWidget *widget, double x, double y, guint button)
{
    driver_move(widget, x, y);
    XTestFakeButtonEvent(get_display(), button, True, CurrentTime);
    driver_button(button, FALSE);
}

void driver_drag(GtkWidget *widget, graphene_point_t from, graphene_point_t to, guint button)
{
    driver_move(widget, from.x, from.y);
    driver_button(button, TRUE);

    for (int step = 1; step <= DRAG_STEPS; step++) {
        graphene_point_t point;
        graphene_point_interpolate(&from, &to, (double)step / DRAG_STEPS, &point);
        driver_move(widget, point.x, point.y);
    }

    driver_button(button, FALSE);
}

/* It waits until the widget has stopped moving. */
void driver_click(GtkWidget *widget)
{
    graphene_point_t corner;
    graphene_point_t later = locate_on_screen(widget, 0, 0);

    do {
        corner = later;
        driver_settle();
        later = locate_on_screen(widget, 0, 0);
    } while (!graphene_point_equal(&corner, &later));

    driver_click_at(widget, gtk_widget_get_width(widget) / 2.0, gtk_widget_get_height(widget) / 2.0,
                    GDK_BUTTON_PRIMARY);
}

void driver_click_on(const char *name)
{
    driver_click(driver_find(NULL, name));
}

/* Without a window manager, nothing else hands the keyboard to a new window. */
static void focus_top_window(void)
{
    DRIVER_WAIT(driver_get_top_window());
    GtkWidget *window = driver_get_top_window();
    if (gtk_window_is_active(GTK_WINDOW(window)))
        return;

    XSetInputFocus(get_display(), get_x_window(GTK_NATIVE(window)), RevertToParent, CurrentTime);
    driver_settle();
}

static void send_key(guint keyval, gboolean is_down)
{
    KeyCode code = XKeysymToKeycode(get_display(), keyval);
    g_assert_cmpuint(code, !=, 0);
    XTestFakeKeyEvent(get_display(), code, is_down, CurrentTime);
}

static void send_modifiers(GdkModifierType modifiers, gboolean is_down)
{
    if (modifiers & GDK_CONTROL_MASK)
        send_key(GDK_KEY_Control_L, is_down);
    if (modifiers & GDK_ALT_MASK)
        send_key(GDK_KEY_Alt_L, is_down);
    if (modifiers & GDK_SHIFT_MASK)
        send_key(GDK_KEY_Shift_L, is_down);
}

static void send_stroke(guint keyval, GdkModifierType modifiers)
{
    KeyCode code = XKeysymToKeycode(get_display(), keyval);
    if (XkbKeycodeToKeysym(get_display(), code, 0, 0) != keyval)
        modifiers |= GDK_SHIFT_MASK;

    send_modifiers(modifiers, TRUE);
    send_key(keyval, TRUE);
    send_key(keyval, FALSE);
    send_modifiers(modifiers, FALSE);
}

void driver_hold(guint keyval, gboolean is_down)
{
    focus_top_window();
    send_key(keyval, is_down);
    driver_settle();
}

void driver_key(const char *accelerator)
{
    guint keyval;
    GdkModifierType modifiers;
    g_assert_true(gtk_accelerator_parse(accelerator, &keyval, &modifiers));

    focus_top_window();
    send_stroke(keyval, modifiers);
    driver_settle();
}

void driver_type(const char *text)
{
    focus_top_window();
    for (const char *letter = text; *letter; letter++)
        send_stroke(gdk_unicode_to_keyval((guchar)*letter), 0);
    driver_settle();
}

void driver_retype(GtkWidget *entry, const char *text)
{
    driver_click(entry);
    driver_key("<Control>a");
    driver_type(text);
}

void driver_choose(GtkWidget *button, const char *text)
{
    driver_click(button);
    driver_find(button, "Search");
    driver_type(text);
    driver_key("Return");
}

void driver_save_as(const char *path)
{
    DRIVER_WAIT(GTK_IS_FILE_CHOOSER(driver_get_top_window()));
    driver_settle();
    driver_key("<Control>a");
    driver_type(path);
    driver_key("Return");
}

void driver_open_file(const char *path)
{
    DRIVER_WAIT(GTK_IS_FILE_CHOOSER(driver_get_top_window()));
    driver_settle();
    driver_key("<Control>l");
    driver_save_as(path);
}

guint driver_hash_pixels(GtkWidget *widget)
{
    driver_settle();

    graphene_point_t corner = locate_on_screen(widget, 0, 0);
    XImage *image =
        XGetImage(get_display(), DefaultRootWindow(get_display()), (int)corner.x, (int)corner.y,
                  gtk_widget_get_width(widget), gtk_widget_get_height(widget), AllPlanes, ZPixmap);
    g_autoptr(GBytes) pixels =
        g_bytes_new(image->data, (gsize)image->bytes_per_line * (gsize)image->height);

    XDestroyImage(image);
    return g_bytes_hash(pixels);
}

MusterColour driver_get_pixel(GtkWidget *widget, double x, double y)
{
    graphene_point_t place = locate_on_screen(widget, x, y);
    XImage *image = XGetImage(get_display(), DefaultRootWindow(get_display()), (int)place.x,
                              (int)place.y, 1, 1, AllPlanes, ZPixmap);
    MusterColour colour = (MusterColour)XGetPixel(image, 0, 0) << 8 | 0xff;

    XDestroyImage(image);
    return colour;
}
