/* While a game runs, its player has the canvas's camera and, unless the user has taken them back,
 * the pointer. */
#include "editor/canvas/canvas_private.h"

#include "project/map/document.h"

enum {
    MOST_DRAFT_CELLS = 4096,
};

static MusterPlayer *get_player(MapCanvas *self)
{
    return editor_state_get_player(self->state);
}

bool canvas_game_has_input(MapCanvas *self)
{
    return get_player(self) && editor_state_get_pointer(self->state) == EDITOR_POINTER_GAME;
}

void canvas_pick(MapCanvas *self, MusterVec2 on_screen)
{
    MusterVec2 place = muster_camera_to_map(&self->camera, on_screen);
    gboolean is_handled = FALSE;

    g_signal_emit_by_name(self, "clicked", &place, &is_handled);
    if (!is_handled && editor_state_get_frame(self->state))
        g_signal_emit_by_name(self, "picked", &place);
}

static const MusterTiles *get_active_tiles(MapCanvas *self, const MusterSource *source)
{
    const char *layer = map_tools_get_layer(self->tools);
    const MusterValue *found = layer ? muster_value_get(map_find(source, self->map), layer) : NULL;

    return muster_value_get_tiles(muster_value_get_member(found, "tiles"));
}

/* The match gets a stroke only when it ends, so until then its tiles are drawn over the ground. */
void canvas_draw_draft(MapCanvas *self)
{
    g_autoptr(MusterSource) preview = map_tools_dup_preview(self->tools);
    const MusterTiles *before = get_active_tiles(self, editor_state_get_source(self->state));
    const MusterTiles *after = get_active_tiles(self, preview);
    g_autoptr(GArray) changes = before && after ? muster_tiles_diff(before, after) : NULL;

    for (guint i = 0; changes && i < MIN(changes->len, MOST_DRAFT_CELLS); i++) {
        const MusterTileChange *change = &g_array_index(changes, MusterTileChange, i);

        muster_drawing_add(self->marks, &(MusterMark){MUSTER_MARK_TILES, MUSTER_MARK_UNDER,
                                                      .at = {change->x, change->y}, .columns = 1,
                                                      .rows = 1, .cells = &change->after});
    }
}

void canvas_give(MapCanvas *self, MusterInputKind kind, const char *control, float value)
{
    MusterInput input = {.kind = kind, .control = control, .at = self->pointer, .value = value};

    if (canvas_game_has_input(self))
        muster_player_handle(get_player(self), &input);
}

static void follow_pointer(MapCanvas *self, GdkEvent *event)
{
    GtkNative *native = gtk_widget_get_native(GTK_WIDGET(self));
    double x = 0;
    double y = 0;
    double frame_x = 0;
    double frame_y = 0;

    gdk_event_get_position(event, &x, &y);
    gtk_native_get_surface_transform(native, &frame_x, &frame_y);

    graphene_point_t in_window = {(float)(x - frame_x), (float)(y - frame_y)};
    graphene_point_t in_canvas;

    if (gtk_widget_compute_point(GTK_WIDGET(native), GTK_WIDGET(self), &in_window, &in_canvas))
        self->pointer = muster_vec2(in_canvas.x, in_canvas.y);
}

static void take_button(MapCanvas *self, GdkEvent *event, bool is_down)
{
    static const char *const names[] = {
        [GDK_BUTTON_PRIMARY] = MUSTER_MOUSE_LEFT,
        [GDK_BUTTON_MIDDLE] = MUSTER_MOUSE_MIDDLE,
        [GDK_BUTTON_SECONDARY] = MUSTER_MOUSE_RIGHT,
    };
    guint button = gdk_button_event_get_button(event);

    gtk_widget_grab_focus(GTK_WIDGET(self));
    follow_pointer(self, event);
    if (button == GDK_BUTTON_PRIMARY && is_down &&
        !muster_player_has_hud_at(get_player(self), self->pointer))
        canvas_pick(self, self->pointer);
    if (button < G_N_ELEMENTS(names) && names[button])
        canvas_give(self, is_down ? MUSTER_INPUT_PRESS : MUSTER_INPUT_RELEASE, names[button], 0);
}

static gboolean on_event(MapCanvas *self, GdkEvent *event)
{
    GdkEventType type = gdk_event_get_event_type(event);

    if (!canvas_game_has_input(self))
        return GDK_EVENT_PROPAGATE;

    if (type == GDK_BUTTON_PRESS || type == GDK_BUTTON_RELEASE) {
        take_button(self, event, type == GDK_BUTTON_PRESS);
        return GDK_EVENT_STOP;
    }

    if (type == GDK_MOTION_NOTIFY) {
        follow_pointer(self, event);
        canvas_give(self, MUSTER_INPUT_MOVE, NULL, 0);
    }
    return GDK_EVENT_PROPAGATE;
}

static gboolean on_scroll(GtkEventControllerScroll *scroll, double dx, double dy, MapCanvas *self)
{
    bool is_touchpad = gtk_event_controller_scroll_get_unit(scroll) == GDK_SCROLL_UNIT_SURFACE;

    canvas_give(self, MUSTER_INPUT_SCROLL, NULL,
                (float)-dy / (is_touchpad ? TOUCHPAD_PIXELS_A_NOTCH : 1));
    return canvas_game_has_input(self);
}

static void on_pointer_leave(MapCanvas *self)
{
    canvas_give(self, MUSTER_INPUT_LEAVE, NULL, 0);
}

static void on_focus_leave(MapCanvas *self)
{
    canvas_give(self, MUSTER_INPUT_BLUR, NULL, 0);
}

/* A match on the open map is seen from where that was, unless its camera follows somebody. */
static void on_frame(MapCanvas *self)
{
    MusterPlayer *player = get_player(self);

    if (player && !self->has_game) {
        const MusterFrame *frame = editor_state_get_frame(self->state);

        canvas_name_keys(self);
        self->camera_before_game = self->camera;
        if (frame && (frame->followed || editor_state_get_scenario(self->state))) {
            self->camera.centre = muster_player_get_camera(player)->centre;
            self->camera.zoom = muster_player_get_camera(player)->zoom;
        }
        *muster_player_get_camera(player) = self->camera;
    } else if (!player && self->has_game) {
        self->camera.centre = self->camera_before_game.centre;
        self->camera.zoom = self->camera_before_game.zoom;
        canvas_camera_moved(self);
    }
    self->has_game = player != NULL;
}

static void on_picture(MapCanvas *self)
{
    const MusterCamera *camera = muster_player_get_camera(get_player(self));

    if (camera->zoom != self->camera.zoom ||
        muster_distance(camera->centre, self->camera.centre) > 0) {
        self->camera.centre = camera->centre;
        self->camera.zoom = camera->zoom;
        g_signal_emit_by_name(self, "view-changed");
    }
    gtk_gl_area_queue_render(GTK_GL_AREA(self));
}

static void add_controller(MapCanvas *self, GtkEventController *controller, const char *signal,
                           GCallback handler, GConnectFlags flags)
{
    gtk_event_controller_set_propagation_phase(controller, GTK_PHASE_CAPTURE);
    g_signal_connect_data(controller, signal, handler, self, NULL, flags);
    gtk_widget_add_controller(GTK_WIDGET(self), controller);
}

static void on_root_changed(MapCanvas *self)
{
    GtkRoot *window = gtk_widget_get_root(GTK_WIDGET(self));

    if (window)
        canvas_take_keys(self, GTK_WIDGET(window));
}

void canvas_follow_game(MapCanvas *self)
{
    g_signal_connect(self, "notify::root", G_CALLBACK(on_root_changed), NULL);
    add_controller(self, gtk_event_controller_legacy_new(), "event", G_CALLBACK(on_event),
                   G_CONNECT_SWAPPED);
    add_controller(self, gtk_event_controller_scroll_new(GTK_EVENT_CONTROLLER_SCROLL_VERTICAL),
                   "scroll", G_CALLBACK(on_scroll), G_CONNECT_DEFAULT);
    add_controller(self, gtk_event_controller_motion_new(), "leave", G_CALLBACK(on_pointer_leave),
                   G_CONNECT_SWAPPED);
    add_controller(self, gtk_event_controller_focus_new(), "leave", G_CALLBACK(on_focus_leave),
                   G_CONNECT_SWAPPED);

    g_signal_connect_object(self->state, "frame", G_CALLBACK(on_frame), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(self->state, "picture", G_CALLBACK(on_picture), self,
                            G_CONNECT_SWAPPED);
}
