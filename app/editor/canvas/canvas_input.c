/* The pointer and the held keys: they move the camera or work the tools. */
#include "editor/canvas/canvas_private.h"

/* Four notches of the wheel double the zoom. */
#define NOTCHES_TO_DOUBLE 4.0f

/* A shorter drag, in pixels, is a click. */
#define CLICK_DISTANCE 5.0

/* The arrow keys keep the pointer this share of the view away from its edges. */
#define KEYED_MARGIN 0.1f

static ToolKeys read_keys(GtkEventController *controller)
{
    GdkModifierType state = gtk_event_controller_get_current_event_state(controller);

    return (state & GDK_SHIFT_MASK ? TOOL_KEY_SHIFT : 0) |
           (state & GDK_CONTROL_MASK ? TOOL_KEY_CONTROL : 0);
}

static ToolPointer get_pointer(MapCanvas *self)
{
    return (ToolPointer){muster_camera_to_map(&self->camera, self->pointer), self->keys,
                         1 / self->camera.zoom};
}

static void update_cursor(MapCanvas *self)
{
    const char *name = self->is_panning ? "grabbing" : self->is_space_held ? "grab" : NULL;
    gtk_widget_set_cursor_from_name(GTK_WIDGET(self), name);
}

void map_canvas_follow_pointer(MapCanvas *self)
{
    bool is_working = self->has_pointer || self->button;

    if (is_working && !self->is_panning && !self->is_space_held && map_canvas_is_editing(self))
        map_tools_move(self->tools, get_pointer(self));
    else
        map_tools_leave(self->tools);
    g_signal_emit_by_name(self, "pointer-moved");
}

static void move_pointer(MapCanvas *self, GtkEventController *controller, double x, double y)
{
    MusterVec2 place = muster_vec2((float)x, (float)y);
    MusterVec2 step = muster_sub(place, self->mouse);

    /* GTK repeats the last motion whenever it lays widgets out. */
    if (self->has_pointer && step.x == 0 && step.y == 0)
        return;

    self->pointer = self->mouse = place;
    self->is_pointed_since_focus |= step.x != 0 || step.y != 0;
    self->is_keyed = false;
    self->has_pointer = true;
    self->keys = read_keys(controller);
    if (self->is_panning) {
        muster_camera_pan(&self->camera, step);
        canvas_camera_moved(self);
    } else {
        map_canvas_follow_pointer(self);
    }
}

static void on_motion(GtkEventController *controller, double x, double y, MapCanvas *self)
{
    move_pointer(self, controller, x, y);
}

static void on_leave(MapCanvas *self)
{
    self->has_pointer = false;
    map_canvas_follow_pointer(self);
}

static bool offer_grab(MapCanvas *self)
{
    MusterVec2 place = get_pointer(self).at;
    gboolean is_taken = FALSE;

    if (self->button == GDK_BUTTON_PRIMARY && !self->is_space_held && !map_canvas_is_editing(self))
        g_signal_emit_by_name(self, "grab", &place, &is_taken);
    return is_taken;
}

static void on_drag_begin(GtkGestureDrag *drag, double x, double y, MapCanvas *self)
{
    gtk_widget_grab_focus(GTK_WIDGET(self));
    self->has_pointer &= !self->is_keyed;
    move_pointer(self, GTK_EVENT_CONTROLLER(drag), x, y);
    self->keys = read_keys(GTK_EVENT_CONTROLLER(drag));
    self->button = gtk_gesture_single_get_current_button(GTK_GESTURE_SINGLE(drag));
    self->is_grabbing = offer_grab(self);
    if (self->is_grabbing)
        return;

    self->is_panning =
        self->button == GDK_BUTTON_MIDDLE || self->is_space_held || !map_canvas_is_editing(self);

    if (self->is_panning)
        update_cursor(self);
    else if (self->button == GDK_BUTTON_PRIMARY)
        map_tools_press(self->tools, get_pointer(self));
    else if (self->button == GDK_BUTTON_SECONDARY)
        map_tools_press_secondary(self->tools, get_pointer(self));
}

static void on_drag_update(GtkGestureDrag *drag, double dx, double dy, MapCanvas *self)
{
    double x = 0;
    double y = 0;

    if (gtk_gesture_drag_get_start_point(drag, &x, &y))
        move_pointer(self, GTK_EVENT_CONTROLLER(drag), x + dx, y + dy);

    MusterVec2 place = get_pointer(self).at;

    if (self->is_grabbing && hypot(dx, dy) >= CLICK_DISTANCE)
        g_signal_emit_by_name(self, "drag", &place);
}

static void on_drag_end(GtkGestureDrag *drag, double dx, double dy, MapCanvas *self)
{
    if (self->button == GDK_BUTTON_PRIMARY && !map_canvas_is_editing(self) &&
        hypot(dx, dy) < CLICK_DISTANCE)
        canvas_pick(self, self->pointer);

    self->button = 0;
    self->is_panning = self->is_grabbing = false;
    update_cursor(self);
    map_tools_release(self->tools);
}

/* A wheel zooms. Two fingers on a touchpad pan, and zoom with Ctrl. */
static gboolean on_scroll(GtkEventControllerScroll *scroll, double dx, double dy, MapCanvas *self)
{
    bool is_touchpad = gtk_event_controller_scroll_get_unit(scroll) == GDK_SCROLL_UNIT_SURFACE;
    float notches = (float)dy / (is_touchpad ? TOUCHPAD_PIXELS_A_NOTCH : 1);

    if (is_touchpad && !(read_keys(GTK_EVENT_CONTROLLER(scroll)) & TOOL_KEY_CONTROL)) {
        muster_camera_pan(&self->camera, muster_vec2((float)-dx, (float)-dy));
        canvas_camera_moved(self);
    } else {
        canvas_zoom_at(self, self->camera.zoom * exp2f(-notches / NOTCHES_TO_DOUBLE),
                       self->pointer);
    }
    return GDK_EVENT_STOP;
}

static void on_pinch_begin(MapCanvas *self)
{
    self->pinch_zoom = self->camera.zoom;
}

static void on_pinch(MapCanvas *self, double scale)
{
    canvas_zoom_at(self, self->pinch_zoom * (float)scale, self->pointer);
}

/* Shift, Ctrl and Space change the preview as soon as they go down or up. */
static bool hold_key(MapCanvas *self, guint key, bool is_down)
{
    ToolKeys flag = 0;

    if (key == GDK_KEY_Shift_L || key == GDK_KEY_Shift_R)
        flag = TOOL_KEY_SHIFT;
    else if (key == GDK_KEY_Control_L || key == GDK_KEY_Control_R)
        flag = TOOL_KEY_CONTROL;
    else if (key == GDK_KEY_space)
        self->is_space_held = is_down;
    else
        return false;

    self->keys = is_down ? self->keys | flag : self->keys & ~flag;
    update_cursor(self);

    /* Ctrl comes up after an undo, whose result a preview would hide. */
    if (flag != TOOL_KEY_CONTROL)
        map_canvas_follow_pointer(self);
    return key == GDK_KEY_space;
}

/* Moves the pointer by a cell, from the middle of the view if it has none, and keeps it in view. */
static void step_pointer(MapCanvas *self, int dx, int dy)
{
    MusterVec2 from = self->has_pointer ? muster_camera_to_map(&self->camera, self->pointer)
                                        : self->camera.centre;
    MusterVec2 size = self->camera.size;
    MusterVec2 to = cell_centre(cell_offset(cell_at(from), dx, dy));
    MusterVec2 place = muster_camera_to_screen(&self->camera, to);
    MusterVec2 in_view = {
        muster_clamp(place.x, KEYED_MARGIN * size.x, (1 - KEYED_MARGIN) * size.x),
        muster_clamp(place.y, KEYED_MARGIN * size.y, (1 - KEYED_MARGIN) * size.y)};

    muster_camera_pan(&self->camera, muster_sub(in_view, place));
    self->pointer = in_view;
    self->has_pointer = true;
    self->is_keyed = true;
    canvas_camera_moved(self);
}

static bool is_enter(guint key)
{
    return key == GDK_KEY_Return || key == GDK_KEY_KP_Enter;
}

/* The arrows move the selection or the pointer, and Enter is then the pointer's button. */
static gboolean on_key_pressed(MapCanvas *self, guint key)
{
    int dx = (key == GDK_KEY_Right) - (key == GDK_KEY_Left);
    int dy = (key == GDK_KEY_Down) - (key == GDK_KEY_Up);
    bool is_editing = map_canvas_is_editing(self);

    if (dx == 0 && dy == 0 && !is_enter(key))
        return hold_key(self, key, true);

    if (!is_enter(key)) {
        if (self->button || !is_editing || !map_tools_nudge(self->tools, dx, dy))
            step_pointer(self, dx, dy);
    } else if (!is_editing) {
        canvas_pick(self,
                    self->has_pointer ? self->pointer : muster_scale(self->camera.size, 0.5f));
    } else if (!self->is_keyed) {
        map_tools_confirm(self->tools);
    } else if (!self->button) {
        self->button = GDK_BUTTON_PRIMARY;
        map_tools_press(self->tools, get_pointer(self));
    }
    return GDK_EVENT_STOP;
}

static void release_keyed_button(MapCanvas *self)
{
    if (self->is_keyed) {
        self->button = 0;
        map_tools_release(self->tools);
    }
}

static void on_key_released(MapCanvas *self, guint key)
{
    if (is_enter(key))
        release_keyed_button(self);
    hold_key(self, key, false);
}

static void on_focus_leave(MapCanvas *self)
{
    release_keyed_button(self);
    self->is_space_held = false;
    update_cursor(self);
}

void canvas_add_controllers(MapCanvas *self)
{
    GtkEventController *motion = gtk_event_controller_motion_new();
    g_signal_connect(motion, "enter", G_CALLBACK(on_motion), self);
    g_signal_connect(motion, "motion", G_CALLBACK(on_motion), self);
    g_signal_connect_swapped(motion, "leave", G_CALLBACK(on_leave), self);
    gtk_widget_add_controller(GTK_WIDGET(self), motion);

    GtkGesture *drag = gtk_gesture_drag_new();
    gtk_gesture_single_set_button(GTK_GESTURE_SINGLE(drag), 0);
    g_signal_connect(drag, "drag-begin", G_CALLBACK(on_drag_begin), self);
    g_signal_connect(drag, "drag-update", G_CALLBACK(on_drag_update), self);
    g_signal_connect(drag, "drag-end", G_CALLBACK(on_drag_end), self);
    gtk_widget_add_controller(GTK_WIDGET(self), GTK_EVENT_CONTROLLER(drag));

    GtkEventController *scroll =
        gtk_event_controller_scroll_new(GTK_EVENT_CONTROLLER_SCROLL_BOTH_AXES);
    g_signal_connect(scroll, "scroll", G_CALLBACK(on_scroll), self);
    gtk_widget_add_controller(GTK_WIDGET(self), scroll);

    GtkGesture *pinch = gtk_gesture_zoom_new();
    g_signal_connect_swapped(pinch, "begin", G_CALLBACK(on_pinch_begin), self);
    g_signal_connect_swapped(pinch, "scale-changed", G_CALLBACK(on_pinch), self);
    gtk_widget_add_controller(GTK_WIDGET(self), GTK_EVENT_CONTROLLER(pinch));

    GtkEventController *keys = gtk_event_controller_key_new();
    g_signal_connect_swapped(keys, "key-pressed", G_CALLBACK(on_key_pressed), self);
    g_signal_connect_swapped(keys, "key-released", G_CALLBACK(on_key_released), self);
    gtk_widget_add_controller(GTK_WIDGET(self), keys);

    GtkEventController *focus = gtk_event_controller_focus_new();
    g_signal_connect_swapped(focus, "leave", G_CALLBACK(on_focus_leave), self);
    gtk_widget_add_controller(GTK_WIDGET(self), focus);
}
