#include "editor/canvas/canvas_private.h"
#include "editor/widgets/pictures.h"
#include "editor/widgets/widgets.h"
#include "project/map/document.h"

#include <adwaita.h>
#include <glib/gi18n-lib.h>

#define BACKDROP_LIGHT 0xd8d8d8ffu
#define BACKDROP_DARK 0x1a1a1affu
#define GRID_COLOUR 0x00000048u
#define POINTER_COLOUR 0xffffffffu
#define BORDER_COLOUR 0x808080ffu

/* A map opens whole if that leaves a tile this many pixels, and otherwise showing at least so many
 * tiles from top to bottom. */
#define LEGIBLE_PIXELS 10.0f
#define OPENING_TILES 32.0f

enum {
    ANIMATION_MILLISECONDS = 100,
    PICK_PIXELS = 8,
};
enum {
    PROP_GRID = 1,
    PROP_LIFTS_FOG,
};

G_DEFINE_FINAL_TYPE(MapCanvas, map_canvas, GTK_TYPE_GL_AREA)

static void queue_render(MapCanvas *self)
{
    gtk_gl_area_queue_render(GTK_GL_AREA(self));
}

static void invalidate_scene(MapCanvas *self)
{
    self->is_scene_stale = true;
    queue_render(self);
}

/* However often the pointer moves, the scene is filled once for each picture. */
static MusterScene *get_scene(MapCanvas *self)
{
    MusterPlayer *player = editor_state_get_player(self->state);

    if (player)
        return muster_player_get_scene(player);
    if (self->is_scene_stale) {
        g_autoptr(MusterSource) preview =
            self->instead ? muster_source_ref(self->instead) : map_tools_dup_preview(self->tools);
        muster_scene_show_map(self->scene, preview, self->map ? self->map : "");
    }
    self->is_scene_stale = false;
    return self->scene;
}

bool map_canvas_is_editing(MapCanvas *self)
{
    if (editor_state_get_player(self->state))
        return editor_state_get_pointer(self->state) == EDITOR_POINTER_EDIT;
    return editor_state_get_workspace(self->state) == EDITOR_WORKSPACE_MAP;
}

MapTools *map_canvas_get_tools(MapCanvas *self)
{
    return self->tools;
}

const MusterCamera *map_canvas_get_camera(MapCanvas *self)
{
    return &self->camera;
}

bool map_canvas_get_pointed_cell(MapCanvas *self, Cell *cell)
{
    const MusterValue *map = map_find(editor_state_get_source(self->state), self->map);

    *cell = cell_at(muster_camera_to_map(&self->camera, self->pointer));
    return self->has_pointer && map && cell_rect_has(map_get_box(map), *cell);
}

bool map_canvas_get_pointed_place(MapCanvas *self, MusterVec2 *place)
{
    *place = muster_camera_to_map(&self->camera, self->pointer);
    return self->has_pointer;
}

void canvas_camera_moved(MapCanvas *self)
{
    MusterVec2 size = muster_scene_get_size(get_scene(self));

    self->framed = muster_vec2(0, 0);

    /* The middle of the view stays on the map, so the map cannot be lost. */
    self->camera.centre.x = muster_clamp(self->camera.centre.x, 0, size.x);
    self->camera.centre.y = muster_clamp(self->camera.centre.y, 0, size.y);
    if (editor_state_get_player(self->state))
        *muster_player_get_camera(editor_state_get_player(self->state)) = self->camera;

    map_canvas_follow_pointer(self);
    queue_render(self);
    g_signal_emit_by_name(self, "view-changed");
}

void canvas_zoom_at(MapCanvas *self, float pixels_a_tile, MusterVec2 on_screen)
{
    muster_camera_zoom_at(&self->camera, pixels_a_tile, on_screen);
    canvas_camera_moved(self);
}

float map_canvas_get_zoom(MapCanvas *self)
{
    return self->camera.zoom / muster_scene_get_natural_zoom(get_scene(self));
}

void map_canvas_set_zoom(MapCanvas *self, float zoom)
{
    canvas_zoom_at(self, zoom * muster_scene_get_natural_zoom(get_scene(self)),
                   self->has_pointer ? self->pointer : muster_scale(self->camera.size, 0.5f));
}

void map_canvas_fit(MapCanvas *self)
{
    if (self->map)
        muster_camera_fit(&self->camera, muster_scene_get_size(get_scene(self)));
    canvas_camera_moved(self);
}

void map_canvas_centre_on(MapCanvas *self, MusterVec2 place)
{
    self->camera.centre = place;
    canvas_camera_moved(self);
}

static void frame_size(MapCanvas *self, MusterVec2 size)
{
    self->camera.zoom =
        muster_clamp(fminf(self->camera.size.x / size.x, self->camera.size.y / size.y),
                     MUSTER_CAMERA_MIN_ZOOM, MUSTER_CAMERA_MAX_ZOOM);
    canvas_camera_moved(self);
    self->framed = size;
}

void map_canvas_frame(MapCanvas *self, MusterVec2 low, MusterVec2 high)
{
    self->camera.centre = muster_scale(muster_add(low, high), 0.5f);
    frame_size(self, muster_sub(high, low));
}

void map_canvas_show_instead(MapCanvas *self, const MusterSource *source)
{
    g_autoptr(MusterSource) before = self->instead;

    self->instead = source ? muster_source_ref(source) : NULL;
    if (source || before)
        invalidate_scene(self);
    if (source && !before)
        self->camera_before_instead = self->camera;
    if (source || !before)
        return;

    /* A match that starts is seen from where the trial was. */
    MusterCamera *camera = self->has_game ? &self->camera_before_game : &self->camera;

    camera->centre = self->camera_before_instead.centre;
    camera->zoom = self->camera_before_instead.zoom;
    canvas_camera_moved(self);
}

bool map_canvas_find_entity(MapCanvas *self, MusterVec2 place, MusterSceneEntity *found)
{
    return muster_scene_pick(get_scene(self), place, PICK_PIXELS / self->camera.zoom, found);
}

static void aim_at_map(MapCanvas *self)
{
    const MusterSource *source = editor_state_get_source(self->state);
    const MusterCamera *kept = self->map ? g_hash_table_lookup(self->cameras, self->map) : NULL;
    MusterVec2 size = muster_scene_get_size(get_scene(self));

    if (kept) {
        self->camera.centre = kept->centre;
        self->camera.zoom = kept->zoom;
    } else if (self->map) {
        muster_camera_fit(&self->camera, size);
    }
    if (!kept && self->map && self->camera.zoom < LEGIBLE_PIXELS) {
        self->camera.zoom =
            fmaxf(self->camera.zoom, fminf(muster_scene_get_natural_zoom(self->scene),
                                           self->camera.size.y / OPENING_TILES));
        self->camera.centre = map_find_focus(source, map_find(source, self->map));
        muster_camera_confine(&self->camera, size);
    }
    canvas_camera_moved(self);
}

static void remember_camera(MapCanvas *self)
{
    if (self->map && self->camera.size.x > 0) {
        g_hash_table_insert(self->cameras, g_strdup(self->map),
                            g_memdup2(&self->camera, sizeof self->camera));
    }
}

static void on_map_changed(MapCanvas *self)
{
    remember_camera(self);
    editor_replace_text(&self->map, editor_state_get_map(self->state));
    invalidate_scene(self);
    if (self->camera.size.x > 0)
        aim_at_map(self);
    self->camera_before_instead = self->camera;
}

static void on_asset_changed(MapCanvas *self)
{
    muster_scene_reload_images(self->scene);
    if (editor_state_get_player(self->state))
        muster_scene_reload_images(get_scene(self));
    invalidate_scene(self);
}

static void on_mode_changed(MapCanvas *self)
{
    map_tools_release(self->tools);
    map_tools_leave(self->tools);
    invalidate_scene(self);
}

static gboolean on_animation_due(gpointer data)
{
    MapCanvas *self = data;

    self->animation_source = 0;
    invalidate_scene(self);
    return G_SOURCE_REMOVE;
}

/* Asks for the next picture if time alone will change it. */
static void schedule_animation(MapCanvas *self)
{
    gboolean is_allowed = TRUE;

    g_object_get(gtk_widget_get_settings(GTK_WIDGET(self)), "gtk-enable-animations", &is_allowed,
                 NULL);
    if (self->animation_source)
        return;

    if (is_allowed && muster_scene_is_animated(self->scene))
        self->animation_source = g_timeout_add(ANIMATION_MILLISECONDS, on_animation_due, self);
}

static void fill_marks(MapCanvas *self)
{
    MusterVec2 size = muster_scene_get_size(get_scene(self));
    MusterMark grid = {MUSTER_MARK_GRID, MUSTER_MARK_UNDER, .to = size, .stroke = GRID_COLOUR,
                       .width = 1};
    MusterMark border = {MUSTER_MARK_RECTANGLE, .to = size, .stroke = BORDER_COLOUR, .width = 1};
    MusterMark pointer = {MUSTER_MARK_HANDLE, MUSTER_MARK_ON_SCREEN,  .at = self->pointer,
                          .radius = 3,        .fill = POINTER_COLOUR, .stroke = GRID_COLOUR,
                          .width = 1};

    muster_drawing_clear(self->marks);
    if (self->has_grid)
        muster_drawing_add(self->marks, &grid);
    g_signal_emit_by_name(self, "decorate", self->marks);

    if (map_canvas_is_editing(self) && self->map) {
        muster_drawing_add(self->marks, &border);
        if (editor_state_get_player(self->state))
            canvas_draw_draft(self);
        map_tools_draw(self->tools, self->marks, 1 / self->camera.zoom);
    }
    if (self->is_keyed && self->has_pointer)
        muster_drawing_add(self->marks, &pointer);
}

static gboolean map_canvas_render(GtkGLArea *area, GdkGLContext *context)
{
    MapCanvas *self = MAP_CANVAS(area);
    bool is_dark = adw_style_manager_get_dark(adw_style_manager_get_default());
    MusterPlayer *player = editor_state_get_player(self->state);
    MusterScene *scene = get_scene(self);

    if (!self->renderer)
        return FALSE;

    fill_marks(self);
    self->camera.scale = (float)gtk_widget_get_scale_factor(GTK_WIDGET(self));
    muster_renderer_set_backdrop(self->renderer, is_dark ? BACKDROP_DARK : BACKDROP_LIGHT);
    muster_renderer_lift_fog(self->renderer, self->lifts_fog);
    if (player) {
        muster_player_get_camera(player)->scale = self->camera.scale;
        muster_player_draw(player, self->renderer, self->marks);
        return TRUE;
    }

    muster_scene_set_time(scene, (double)g_get_monotonic_time() / G_USEC_PER_SEC);
    muster_renderer_draw(self->renderer, scene, &self->camera, self->marks);
    schedule_animation(self);
    return TRUE;
}

static void map_canvas_size_allocate(GtkWidget *widget, int width, int height, int baseline)
{
    MapCanvas *self = MAP_CANVAS(widget);
    bool is_first = self->camera.size.x == 0;
    MusterVec2 centre = self->camera.centre;
    MusterVec2 framed = self->framed;

    GTK_WIDGET_CLASS(map_canvas_parent_class)->size_allocate(widget, width, height, baseline);
    self->camera.size = muster_vec2((float)MAX(width, 1), (float)MAX(height, 1));
    if (is_first) {
        aim_at_map(self);
        self->camera_before_instead = self->camera;
    }
    if (framed.x > 0) {
        self->camera.centre = centre;
        frame_size(self, framed);
    } else {
        canvas_camera_moved(self);
    }
}

static void map_canvas_realize(GtkWidget *widget)
{
    GTK_WIDGET_CLASS(map_canvas_parent_class)->realize(widget);
    MAP_CANVAS(widget)->renderer = editor_renderer_new(GTK_GL_AREA(widget));
}

static void map_canvas_unrealize(GtkWidget *widget)
{
    MapCanvas *self = MAP_CANVAS(widget);

    gtk_gl_area_make_current(GTK_GL_AREA(self));
    g_clear_pointer(&self->renderer, muster_renderer_free);
    g_clear_handle_id(&self->animation_source, g_source_remove);
    GTK_WIDGET_CLASS(map_canvas_parent_class)->unrealize(widget);
}

static void map_canvas_set_property(GObject *object, guint id, const GValue *value,
                                    GParamSpec *spec)
{
    MapCanvas *self = MAP_CANVAS(object);

    *(id == PROP_GRID ? &self->has_grid : &self->lifts_fog) = g_value_get_boolean(value);
    queue_render(self);
}

static void map_canvas_get_property(GObject *object, guint id, GValue *value, GParamSpec *spec)
{
    MapCanvas *self = MAP_CANVAS(object);
    g_value_set_boolean(value, id == PROP_GRID ? self->has_grid : self->lifts_fog);
}

static void map_canvas_finalize(GObject *object)
{
    MapCanvas *self = MAP_CANVAS(object);

    muster_scene_free(self->scene);
    g_clear_pointer(&self->instead, muster_source_unref);
    muster_drawing_free(self->marks);
    g_hash_table_unref(self->cameras);
    g_free(self->map);
    g_object_unref(self->tools);
    g_object_unref(self->state);
    G_OBJECT_CLASS(map_canvas_parent_class)->finalize(object);
}

static void map_canvas_class_init(MapCanvasClass *class)
{
    GObjectClass *object_class = G_OBJECT_CLASS(class);
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

    object_class->set_property = map_canvas_set_property;
    object_class->get_property = map_canvas_get_property;
    object_class->finalize = map_canvas_finalize;
    widget_class->size_allocate = map_canvas_size_allocate;
    widget_class->realize = map_canvas_realize;
    widget_class->unrealize = map_canvas_unrealize;
    GTK_GL_AREA_CLASS(class)->create_context = editor_create_gl_context;
    GTK_GL_AREA_CLASS(class)->render = map_canvas_render;
    gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_IMG);

    g_object_class_install_property(
        object_class, PROP_GRID,
        g_param_spec_boolean("grid", NULL, NULL, FALSE,
                             G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS));
    g_object_class_install_property(
        object_class, PROP_LIFTS_FOG,
        g_param_spec_boolean("lifts-fog", NULL, NULL, FALSE,
                             G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS));
    g_signal_new("clicked", MAP_TYPE_CANVAS, G_SIGNAL_RUN_LAST, 0,
                 g_signal_accumulator_true_handled, NULL, NULL, G_TYPE_BOOLEAN, 1, G_TYPE_POINTER);
    g_signal_new("grab", MAP_TYPE_CANVAS, G_SIGNAL_RUN_LAST, 0, g_signal_accumulator_true_handled,
                 NULL, NULL, G_TYPE_BOOLEAN, 1, G_TYPE_POINTER);
    g_signal_new("drag", MAP_TYPE_CANVAS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
                 G_TYPE_POINTER);
    g_signal_new("picked", MAP_TYPE_CANVAS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
                 G_TYPE_POINTER);
    g_signal_new("view-changed", MAP_TYPE_CANVAS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                 G_TYPE_NONE, 0);
    g_signal_new("pointer-moved", MAP_TYPE_CANVAS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                 G_TYPE_NONE, 0);
    g_signal_new("decorate", MAP_TYPE_CANVAS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                 1, G_TYPE_POINTER);
}

static void map_canvas_init(MapCanvas *self)
{
    self->scene = muster_scene_new();
    self->marks = muster_drawing_new();
    self->cameras = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    self->camera.zoom = 1;

    gtk_gl_area_set_auto_render(GTK_GL_AREA(self), FALSE);
    gtk_widget_set_focusable(GTK_WIDGET(self), TRUE);
    editor_set_accessible_name(GTK_WIDGET(self), _("Map canvas"));
    canvas_add_controllers(self);
}

static void follow(MapCanvas *self, gpointer object, const char *signal,
                   void (*handler)(MapCanvas *))
{
    g_signal_connect_object(object, signal, G_CALLBACK(handler), self, G_CONNECT_SWAPPED);
}

GtkWidget *map_canvas_new(EditorState *state, MapTools *tools)
{
    MapCanvas *self = g_object_new(MAP_TYPE_CANVAS, "hexpand", TRUE, "vexpand", TRUE, NULL);

    self->state = g_object_ref(state);
    self->tools = g_object_ref(tools);

    follow(self, tools, "redraw", invalidate_scene);
    canvas_follow_game(self);
    follow(self, state, "notify::map", on_map_changed);
    follow(self, state, "notify::workspace", on_mode_changed);
    follow(self, state, "notify::play-state", on_mode_changed);
    follow(self, state, "notify::pointer", on_mode_changed);
    follow(self, editor_state_get_project(state), "asset-changed", on_asset_changed);
    follow(self, adw_style_manager_get_default(), "notify::dark", queue_render);
    on_map_changed(self);
    return GTK_WIDGET(self);
}
