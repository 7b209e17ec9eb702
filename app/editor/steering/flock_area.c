#include "editor/steering/flock_area.h"

#include "editor/common/pictures.h"
#include "project/flock.h"

#include <adwaita.h>
#include <muster/view.h>

#define BACKDROP_COLOUR 0x1b1f27ffu
#define GROUND_COLOUR 0x39424fffu
#define GRID_COLOUR 0xffffff10u
#define WALL_COLOUR 0x7b8798ffu
#define WALL_EDGE_COLOUR 0xa3aebdffu
#define LURE_COLOUR 0xf8e45cffu

/* The lure that roams draws a figure of eight, this far from the edges, in so many seconds. */
#define ROAMING_MARGIN 4.0f
#define ROAMING_SECONDS 45.0f

enum {
    FRAME_MILLISECONDS = 16,
    /* When it is further behind than this, it slows down. */
    MOST_TICKS_AT_ONCE = 3,
};

struct _EditorFlockArea {
    GtkGLArea parent_instance;

    MusterRenderer *renderer;
    MusterScene *scene;
    MusterCamera camera;
    guint frame_source;
    int64_t advanced_at;
    float owed_ticks;

    MusterMatch *match;
    MusterFrame *frame;
    MusterDrawing *marks;
    GArray *forces;
    bool shows_forces;

    bool is_led; /* by the pointer or the keys */
    MusterVec2 lure;
};

G_DEFINE_FINAL_TYPE(EditorFlockArea, editor_flock_area, GTK_TYPE_GL_AREA)

static const MusterVec2 field_size = {FLOCK_WIDTH, FLOCK_HEIGHT};

static MusterEntity find_first(const MusterFrame *frame, const char *archetype)
{
    uint32_t number = muster_content_find_name(frame->content, MUSTER_REFERS_ARCHETYPE, archetype);

    for (uint32_t i = 0; i < frame->entity_count; i++) {
        if (frame->entities[i].archetype == number)
            return frame->entities[i].entity;
    }
    return (MusterEntity){0};
}

static void draw_field(MusterDrawing *marks)
{
    muster_drawing_add(marks, &(MusterMark){MUSTER_MARK_RECTANGLE, MUSTER_MARK_UNDER,
                                            .to = field_size, .fill = GROUND_COLOUR});
    muster_drawing_add(marks, &(MusterMark){MUSTER_MARK_GRID, MUSTER_MARK_UNDER, .to = field_size,
                                            .stroke = GRID_COLOUR, .width = 1});

    for (const FlockWall *wall = flock_walls; wall->width; wall++) {
        MusterVec2 corner = {(float)wall->x, (float)wall->y};
        MusterVec2 size = {(float)wall->width, (float)wall->height};

        muster_drawing_add(marks, &(MusterMark){MUSTER_MARK_RECTANGLE, MUSTER_MARK_UNDER,
                                                .at = corner, .to = muster_add(corner, size),
                                                .fill = WALL_COLOUR, .stroke = WALL_EDGE_COLOUR});
    }
}

static void take_frame(EditorFlockArea *self)
{
    g_clear_pointer(&self->frame, muster_frame_unref);
    g_clear_pointer(&self->forces, g_array_unref);
    self->frame = muster_match_dup_frame(self->match);

    muster_drawing_clear(self->marks);
    draw_field(self->marks);
    muster_drawing_add(self->marks,
                       &(MusterMark){MUSTER_MARK_CIRCLE, .at = self->lure, .radius = 0.5f,
                                     .stroke = LURE_COLOUR, .width = 2});
    self->forces = muster_match_explain_steering(self->match, find_first(self->frame, FLOCK_MEMBER),
                                                 self->shows_forces ? self->marks : NULL);
    g_signal_emit_by_name(self, "stepped");
}

static MusterVec2 roam(const MusterFrame *frame)
{
    float turn = 2 * MUSTER_PI * (float)frame->tick / (float)frame->tick_rate / ROAMING_SECONDS;

    return muster_vec2(field_size.x / 2 + (field_size.x / 2 - ROAMING_MARGIN) * cosf(turn),
                       field_size.y / 2 + (field_size.y / 2 - ROAMING_MARGIN) * sinf(2 * turn));
}

static gboolean advance(void *data)
{
    EditorFlockArea *self = data;
    int64_t now = g_get_monotonic_time();
    float seconds = (float)(now - self->advanced_at) / G_USEC_PER_SEC;

    self->advanced_at = now;
    if (!self->match)
        return G_SOURCE_CONTINUE;

    float owed =
        fminf(self->owed_ticks + seconds * (float)self->frame->tick_rate, MOST_TICKS_AT_ONCE);
    int ticks = (int)owed;

    self->owed_ticks = owed - (float)ticks;
    self->lure = self->is_led ? self->lure : roam(self->frame);
    for (int i = 0; i < ticks; i++) {
        flock_lure(self->match, self->lure);
        muster_match_step(self->match);
    }

    if (ticks > 0)
        take_frame(self);
    gtk_gl_area_queue_render(GTK_GL_AREA(self));
    return G_SOURCE_CONTINUE;
}

static void lead(EditorFlockArea *self, MusterVec2 place)
{
    self->is_led = true;
    self->lure = muster_vec2(muster_clamp(place.x, 0.5f, field_size.x - 0.5f),
                             muster_clamp(place.y, 0.5f, field_size.y - 0.5f));
}

static void on_motion(EditorFlockArea *self, double x, double y)
{
    lead(self, muster_camera_to_map(&self->camera, muster_vec2((float)x, (float)y)));
}

static void on_leave(EditorFlockArea *self)
{
    self->is_led = false;
}

static gboolean on_key(EditorFlockArea *self, guint key)
{
    MusterVec2 step = {(float)((key == GDK_KEY_Right) - (key == GDK_KEY_Left)),
                       (float)((key == GDK_KEY_Down) - (key == GDK_KEY_Up))};

    if (muster_length(step) == 0)
        return GDK_EVENT_PROPAGATE;
    lead(self, muster_add(self->lure, step));
    return GDK_EVENT_STOP;
}

static gboolean editor_flock_area_render(GtkGLArea *area, GdkGLContext *context)
{
    EditorFlockArea *self = EDITOR_FLOCK_AREA(area);
    if (!self->renderer)
        return FALSE;

    if (self->frame)
        muster_scene_show_frame(self->scene, self->frame, self->owed_ticks);
    self->camera.scale = (float)gtk_widget_get_scale_factor(GTK_WIDGET(self));
    muster_renderer_set_backdrop(self->renderer, BACKDROP_COLOUR);
    muster_renderer_draw(self->renderer, self->scene, &self->camera, self->marks);
    return TRUE;
}

static void editor_flock_area_size_allocate(GtkWidget *widget, int width, int height, int baseline)
{
    MusterCamera *camera = &EDITOR_FLOCK_AREA(widget)->camera;

    GTK_WIDGET_CLASS(editor_flock_area_parent_class)
        ->size_allocate(widget, width, height, baseline);
    camera->size = muster_vec2((float)MAX(width, 1), (float)MAX(height, 1));
    muster_camera_fit(camera, field_size);
}

static void editor_flock_area_realize(GtkWidget *widget)
{
    GTK_WIDGET_CLASS(editor_flock_area_parent_class)->realize(widget);
    EDITOR_FLOCK_AREA(widget)->renderer = editor_renderer_new(GTK_GL_AREA(widget));
}

static void editor_flock_area_unrealize(GtkWidget *widget)
{
    gtk_gl_area_make_current(GTK_GL_AREA(widget));
    g_clear_pointer(&EDITOR_FLOCK_AREA(widget)->renderer, muster_renderer_free);
    GTK_WIDGET_CLASS(editor_flock_area_parent_class)->unrealize(widget);
}

/* At a higher priority, pictures that are slow to draw would starve the editor's idle work. */
static void editor_flock_area_map(GtkWidget *widget)
{
    EditorFlockArea *self = EDITOR_FLOCK_AREA(widget);

    GTK_WIDGET_CLASS(editor_flock_area_parent_class)->map(widget);
    self->advanced_at = g_get_monotonic_time();
    self->frame_source =
        g_timeout_add_full(G_PRIORITY_DEFAULT_IDLE, FRAME_MILLISECONDS, advance, self, NULL);
}

static void editor_flock_area_unmap(GtkWidget *widget)
{
    g_clear_handle_id(&EDITOR_FLOCK_AREA(widget)->frame_source, g_source_remove);
    GTK_WIDGET_CLASS(editor_flock_area_parent_class)->unmap(widget);
}

static void editor_flock_area_finalize(GObject *object)
{
    EditorFlockArea *self = EDITOR_FLOCK_AREA(object);

    muster_scene_free(self->scene);
    muster_drawing_free(self->marks);
    g_clear_pointer(&self->forces, g_array_unref);
    g_clear_pointer(&self->frame, muster_frame_unref);
    g_clear_pointer(&self->match, muster_match_free);

    G_OBJECT_CLASS(editor_flock_area_parent_class)->finalize(object);
}

static void editor_flock_area_class_init(EditorFlockAreaClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

    G_OBJECT_CLASS(class)->finalize = editor_flock_area_finalize;
    widget_class->size_allocate = editor_flock_area_size_allocate;
    widget_class->realize = editor_flock_area_realize;
    widget_class->unrealize = editor_flock_area_unrealize;
    widget_class->map = editor_flock_area_map;
    widget_class->unmap = editor_flock_area_unmap;
    GTK_GL_AREA_CLASS(class)->render = editor_flock_area_render;

    gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_IMG);
    g_signal_new("stepped", EDITOR_TYPE_FLOCK_AREA, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                 G_TYPE_NONE, 0);
}

static void editor_flock_area_init(EditorFlockArea *self)
{
    GtkEventController *motion = gtk_event_controller_motion_new();
    GtkEventController *keys = gtk_event_controller_key_new();
    GtkEventController *focus = gtk_event_controller_focus_new();

    self->scene = muster_scene_new();
    self->marks = muster_drawing_new();
    self->shows_forces = true;
    gtk_gl_area_set_auto_render(GTK_GL_AREA(self), FALSE);
    gtk_widget_set_focusable(GTK_WIDGET(self), TRUE);

    g_signal_connect_swapped(motion, "motion", G_CALLBACK(on_motion), self);
    g_signal_connect_swapped(motion, "leave", G_CALLBACK(on_leave), self);
    g_signal_connect_swapped(keys, "key-pressed", G_CALLBACK(on_key), self);
    g_signal_connect_swapped(focus, "leave", G_CALLBACK(on_leave), self);
    gtk_widget_add_controller(GTK_WIDGET(self), motion);
    gtk_widget_add_controller(GTK_WIDGET(self), keys);
    gtk_widget_add_controller(GTK_WIDGET(self), focus);
}

void editor_flock_area_show(EditorFlockArea *self, const MusterContent *content, bool restarts)
{
    if (restarts || !self->match || !muster_match_set_content(self->match, content, NULL)) {
        g_clear_pointer(&self->match, muster_match_free);
        self->match = flock_start(content, NULL);
    }
    take_frame(self);
}

void editor_flock_area_show_forces(EditorFlockArea *self, bool is_shown)
{
    self->shows_forces = is_shown;
}

const MusterFrame *editor_flock_area_get_frame(EditorFlockArea *self)
{
    return self->frame;
}

const GArray *editor_flock_area_get_forces(EditorFlockArea *self)
{
    return self->forces;
}
