#include "editor/debug/spotlight.h"

enum {
    PICK_PIXELS = 8,
    RING_PIXELS = 3,
};

enum {
    PROP_FOLLOWS = 1,
};

#define RING_COLOUR 0xffffffffu

/* A followed agent is kept this share of the view away from its edges. */
#define FOLLOW_MARGIN 0.3f

struct _EditorSpotlight {
    GObject parent_instance;

    EditorState *state;
    MapCanvas *canvas; /* weak */
    bool follows;
};

G_DEFINE_FINAL_TYPE(EditorSpotlight, editor_spotlight, G_TYPE_OBJECT)

static bool find_inspected(EditorSpotlight *self, MusterSceneEntity *found)
{
    MusterEntity entity = editor_state_get_inspected(self->state);

    return editor_state_get_frame(self->state) && !muster_entity_is_none(entity) &&
           muster_scene_find_entity(muster_player_get_scene(editor_state_get_player(self->state)),
                                    entity, found);
}

/* `margin` is a share of the view. */
static bool is_in_view(EditorSpotlight *self, MusterVec2 place, float margin)
{
    const MusterCamera *camera = map_canvas_get_camera(self->canvas);
    MusterVec2 offset = muster_scale(muster_sub(place, camera->centre), camera->zoom);

    return fabsf(offset.x) <= (0.5f - margin) * camera->size.x &&
           fabsf(offset.y) <= (0.5f - margin) * camera->size.y;
}

static void bring_into_view(EditorSpotlight *self)
{
    MusterSceneEntity found;

    if (self->canvas && find_inspected(self, &found) &&
        !is_in_view(self, found.at, self->follows ? FOLLOW_MARGIN : 0))
        map_canvas_centre_on(self->canvas, found.at);
}

static void on_frame(EditorSpotlight *self)
{
    if (self->follows)
        bring_into_view(self);
}

/* A scenario is about its agent, so there the view starts out following it. */
static void on_inspected(EditorSpotlight *self)
{
    bool is_none = muster_entity_is_none(editor_state_get_inspected(self->state));

    if (is_none || editor_state_get_scenario(self->state))
        g_object_set(self, "follows", !is_none, NULL);
    bring_into_view(self);
    if (self->canvas)
        gtk_gl_area_queue_render(GTK_GL_AREA(self->canvas));
}

static void on_decorate(EditorSpotlight *self, MusterDrawing *picture)
{
    MusterSceneEntity found;

    if (find_inspected(self, &found)) {
        MusterVec2 size = muster_sub(found.high, found.low);
        float gap = RING_PIXELS / map_canvas_get_camera(self->canvas)->zoom;

        muster_drawing_add(picture, &(MusterMark){MUSTER_MARK_CIRCLE, .follows = found.entity,
                                                  .radius = muster_max(size.x, size.y) / 2 + gap,
                                                  .stroke = RING_COLOUR, .width = 2});
    }
}

/* In a game a click on the ground is an order, and the agent that was given it stays inspected. */
static void on_picked(EditorSpotlight *self, const MusterVec2 *place)
{
    EditorPointer pointer = editor_state_get_pointer(self->state);
    MusterSceneEntity found = {0};
    bool is_found =
        muster_scene_pick(muster_player_get_scene(editor_state_get_player(self->state)), *place,
                          PICK_PIXELS / map_canvas_get_camera(self->canvas)->zoom, &found);

    if (pointer == EDITOR_POINTER_INSPECT || (pointer == EDITOR_POINTER_GAME && is_found))
        editor_state_inspect(self->state, is_found ? found.entity : (MusterEntity){0});
}

static bool is_agent(const MusterFrame *frame, uint32_t archetype)
{
    const MusterValue *all = muster_value_get_member(
        muster_source_get_merged(muster_content_get_source(frame->content)), "archetypes");
    const MusterValue *found = muster_value_get_member(
        all, muster_content_get_name(frame->content, MUSTER_REFERS_ARCHETYPE, archetype));

    return *muster_value_get_string(muster_value_get_member(found, "brain"), "") ||
           *muster_value_get_string(muster_value_get_member(found, "steering"), "");
}

void editor_spotlight_inspect_next(EditorSpotlight *self)
{
    const MusterFrame *frame = editor_state_get_frame(self->state);
    const MusterFrameEntity *next = NULL;
    uint32_t count = frame ? frame->entity_count : 0;
    uint32_t start = 0;

    for (uint32_t i = 0; i < count; i++) {
        if (muster_entity_equal(frame->entities[i].entity, editor_state_get_inspected(self->state)))
            start = i + 1;
    }

    for (uint32_t i = 0; i < count && !(next && is_in_view(self, next->position, 0)); i++) {
        const MusterFrameEntity *each = &frame->entities[(start + i) % count];

        if ((!next || is_in_view(self, each->position, 0)) && is_agent(frame, each->archetype))
            next = each;
    }
    if (next)
        editor_state_inspect(self->state, next->entity);
}

static void editor_spotlight_get_property(GObject *object, guint id, GValue *value,
                                          GParamSpec *spec)
{
    g_value_set_boolean(value, EDITOR_SPOTLIGHT(object)->follows);
}

static void editor_spotlight_set_property(GObject *object, guint id, const GValue *value,
                                          GParamSpec *spec)
{
    EDITOR_SPOTLIGHT(object)->follows = g_value_get_boolean(value);
    bring_into_view(EDITOR_SPOTLIGHT(object));
}

static void editor_spotlight_finalize(GObject *object)
{
    g_clear_weak_pointer(&EDITOR_SPOTLIGHT(object)->canvas);
    g_object_unref(EDITOR_SPOTLIGHT(object)->state);

    G_OBJECT_CLASS(editor_spotlight_parent_class)->finalize(object);
}

static void editor_spotlight_class_init(EditorSpotlightClass *class)
{
    GObjectClass *object_class = G_OBJECT_CLASS(class);

    object_class->get_property = editor_spotlight_get_property;
    object_class->set_property = editor_spotlight_set_property;
    object_class->finalize = editor_spotlight_finalize;

    g_object_class_install_property(
        object_class, PROP_FOLLOWS,
        g_param_spec_boolean("follows", NULL, NULL, FALSE,
                             G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS));
}

static void editor_spotlight_init(EditorSpotlight *self)
{
}

EditorSpotlight *editor_spotlight_new(EditorState *state, MapCanvas *canvas)
{
    EditorSpotlight *self = g_object_new(EDITOR_TYPE_SPOTLIGHT, NULL);
    self->state = g_object_ref(state);
    g_set_weak_pointer(&self->canvas, canvas);

    g_signal_connect_object(state, "frame", G_CALLBACK(on_frame), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(state, "inspected", G_CALLBACK(on_inspected), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(canvas, "picked", G_CALLBACK(on_picked), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(canvas, "decorate", G_CALLBACK(on_decorate), self, G_CONNECT_SWAPPED);
    return self;
}
