/* The whole map in a corner of the canvas, with a frame around what is in view. A click or a drag
 * moves the view. While the canvas shows the whole map, it stays out of the way. */
#include "editor/map/panels.h"
#include "editor/widgets/pictures.h"
#include "editor/widgets/widgets.h"
#include "project/map/document.h"

#include <glib/gi18n-lib.h>

enum {
    LONGER_SIDE = 132,
    /* A burst of edits is painted once. */
    REPAINT_MILLISECONDS = 200,
};

G_DECLARE_FINAL_TYPE(MapMinimap, map_minimap, MAP, MINIMAP, GtkWidget)

struct _MapMinimap {
    GtkWidget parent_instance;

    MapContext *context;
    MapCanvas *canvas;
    GdkTexture *texture;
    guint repaint_source;
};

G_DEFINE_FINAL_TYPE(MapMinimap, map_minimap, GTK_TYPE_WIDGET)

/* How many of the minimap's pixels one tile takes. */
static float get_scale(MapMinimap *self)
{
    CellRect box = map_get_box(map_context_get_map(self->context));
    return (float)LONGER_SIDE / (float)MAX(box.width, box.height);
}

static gboolean repaint(gpointer data)
{
    MapMinimap *self = data;
    CellRect box = map_get_box(map_context_get_map(self->context));
    int pixels = LONGER_SIDE * gtk_widget_get_scale_factor(GTK_WIDGET(self));

    self->repaint_source = 0;
    g_clear_object(&self->texture);
    if (map_context_get_map(self->context)) {
        self->texture = editor_texture_new(
            muster_scene_paint_overview(map_context_get_scene(self->context), pixels));
    }

    gtk_widget_set_size_request(GTK_WIDGET(self), (int)ceilf((float)box.width * get_scale(self)),
                                (int)ceilf((float)box.height * get_scale(self)));
    gtk_widget_queue_draw(GTK_WIDGET(self));
    return G_SOURCE_REMOVE;
}

static void queue_repaint(MapMinimap *self)
{
    g_clear_handle_id(&self->repaint_source, g_source_remove);
    if (gtk_widget_get_mapped(GTK_WIDGET(self)))
        self->repaint_source = g_timeout_add(REPAINT_MILLISECONDS, repaint, self);
}

static void map_minimap_snapshot(GtkWidget *widget, GtkSnapshot *snapshot)
{
    const GdkRGBA white = {1, 1, 1, 0.9f};
    MapMinimap *self = MAP_MINIMAP(widget);
    const MusterCamera *camera = map_canvas_get_camera(self->canvas);
    MusterVec2 corner =
        muster_scale(muster_camera_to_map(camera, muster_vec2(0, 0)), get_scale(self));
    MusterVec2 size = muster_scale(camera->size, get_scale(self) / camera->zoom);
    GskRoundedRect frame;

    if (!self->texture)
        return;

    gtk_snapshot_append_texture(snapshot, self->texture,
                                &GRAPHENE_RECT_INIT(0, 0, (float)gtk_widget_get_width(widget),
                                                    (float)gtk_widget_get_height(widget)));
    gsk_rounded_rect_init_from_rect(&frame,
                                    &GRAPHENE_RECT_INIT(roundf(corner.x), roundf(corner.y),
                                                        ceilf(size.x) + 1, ceilf(size.y) + 1),
                                    0);
    gtk_snapshot_append_border(snapshot, &frame, (float[]){1, 1, 1, 1},
                               (GdkRGBA[]){white, white, white, white});
}

static void on_drag(GtkGesture *drag, double dx, double dy, MapMinimap *self)
{
    double x = 0;
    double y = 0;

    if (gtk_gesture_get_point(drag, NULL, &x, &y)) {
        map_canvas_centre_on(self->canvas,
                             muster_scale(muster_vec2((float)x, (float)y), 1 / get_scale(self)));
    }
}

static void follow_view(MapMinimap *self)
{
    const MusterCamera *camera = map_canvas_get_camera(self->canvas);
    CellRect box = map_get_box(map_context_get_map(self->context));
    MusterVec2 low = muster_camera_to_map(camera, muster_vec2(0, 0));
    MusterVec2 high = muster_camera_to_map(camera, camera->size);
    bool hides_some =
        low.x > 1 || low.y > 1 || high.x < (float)box.width - 1 || high.y < (float)box.height - 1;

    gtk_widget_set_opacity(GTK_WIDGET(self), hides_some);
    gtk_widget_set_can_target(gtk_widget_get_parent(GTK_WIDGET(self)), hides_some);
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void map_minimap_dispose(GObject *object)
{
    MapMinimap *self = MAP_MINIMAP(object);

    g_clear_handle_id(&self->repaint_source, g_source_remove);
    g_clear_object(&self->texture);
    G_OBJECT_CLASS(map_minimap_parent_class)->dispose(object);
}

static void map_minimap_class_init(MapMinimapClass *class)
{
    G_OBJECT_CLASS(class)->dispose = map_minimap_dispose;
    GTK_WIDGET_CLASS(class)->snapshot = map_minimap_snapshot;
    gtk_widget_class_set_css_name(GTK_WIDGET_CLASS(class), "minimap");
    gtk_widget_class_set_accessible_role(GTK_WIDGET_CLASS(class), GTK_ACCESSIBLE_ROLE_IMG);
}

static void map_minimap_init(MapMinimap *self)
{
    GtkGesture *drag = gtk_gesture_drag_new();

    g_signal_connect(drag, "drag-begin", G_CALLBACK(on_drag), self);
    g_signal_connect(drag, "drag-update", G_CALLBACK(on_drag), self);
    gtk_widget_add_controller(GTK_WIDGET(self), GTK_EVENT_CONTROLLER(drag));
    g_signal_connect(self, "map", G_CALLBACK(queue_repaint), NULL);
    g_signal_connect(self, "unmap", G_CALLBACK(queue_repaint), NULL);
    editor_set_accessible_name(GTK_WIDGET(self), _("Minimap"));
}

GtkWidget *map_minimap_new(MapContext *context, MapCanvas *canvas)
{
    MapMinimap *self = g_object_new(map_minimap_get_type(), "overflow", GTK_OVERFLOW_HIDDEN, NULL);

    self->context = context;
    self->canvas = canvas;
    editor_add_property_action(map_context_get_actions(context), "minimap", self, "visible");
    MAP_FOLLOW(context, "changed", queue_repaint, self);
    MAP_FOLLOW(context, "pictures-changed", queue_repaint, self);
    MAP_FOLLOW(canvas, "view-changed", follow_view, self);
    MAP_FOLLOW(context, "changed", follow_view, self);
    return GTK_WIDGET(self);
}
