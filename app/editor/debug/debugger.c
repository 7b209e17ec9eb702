#include "editor/debug/debugger.h"

#include <stdatomic.h>

enum {
    POLL_MILLISECONDS = 100,
    TIMELINE_BYTES = 256 << 20,
    PICK_PIXELS = 8,
    /* Timings are a mean over this many answers. */
    ANSWERS_PER_TIMING = 10,
};

/* Shared with the match's thread, which fills in the second half and then sets `is_answered`. */
typedef struct Question {
    MusterEntity entity;
    uint32_t overlays;
    MusterVec2 low;
    MusterVec2 high;
    bool wants_timings;

    MusterExplanation *explanation;
    MusterDrawing *marks;
    GArray *timings;
    atomic_bool is_answered;
} Question;

struct _EditorDebugger {
    GObject parent_instance;

    EditorState *state;
    MapCanvas *canvas; /* weak */
    guint poll_source;

    const MusterLive *live; /* only to notice another */
    uint32_t tick;
    bool has_sought;

    MusterEntity entity;
    uint32_t overlays;
    bool wants_timings;
    GArray *breakpoints;

    bool is_stale;
    guint question_count;
    Question *pending;
    Question *answer;
    GArray *timings;
};

G_DEFINE_FINAL_TYPE(EditorDebugger, editor_debugger, G_TYPE_OBJECT)

static void question_clear(void *data)
{
    Question *question = data;
    g_clear_pointer(&question->explanation, muster_explanation_free);
    g_clear_pointer(&question->timings, g_array_unref);
    muster_drawing_free(question->marks);
}

static void question_unref(void *question)
{
    g_atomic_rc_box_release_full(question, question_clear);
}

static void answer(MusterMatch *match, void *data)
{
    Question *question = data;

    if (!muster_entity_is_none(question->entity))
        question->explanation = muster_match_explain(match, question->entity);
    if (question->wants_timings)
        question->timings = muster_match_take_timings(match);

    muster_match_draw_overlays(match, question->overlays, question->entity, question->low,
                               question->high, question->marks);
    atomic_store(&question->is_answered, true);
}

static void ask(EditorDebugger *self, MusterLive *live)
{
    const MusterCamera *camera = map_canvas_get_camera(self->canvas);
    Question *question = g_atomic_rc_box_new0(Question);

    question->entity = self->entity;
    question->overlays = self->overlays;
    question->low = muster_camera_to_map(camera, (MusterVec2){0, 0});
    question->high = muster_camera_to_map(camera, camera->size);
    question->wants_timings =
        self->wants_timings && self->question_count++ % ANSWERS_PER_TIMING == 0;
    question->marks = muster_drawing_new();

    self->is_stale = false;
    self->pending = question;
    muster_live_ask(live, answer, g_atomic_rc_box_acquire(question), question_unref);
}

static void take_answer(EditorDebugger *self)
{
    g_clear_pointer(&self->answer, question_unref);
    self->answer = g_steal_pointer(&self->pending);

    if (self->answer->timings && self->answer->timings->len > 0) {
        g_clear_pointer(&self->timings, g_array_unref);
        self->timings = g_steal_pointer(&self->answer->timings);
    }

    gtk_gl_area_queue_render(GTK_GL_AREA(self->canvas));
    g_signal_emit_by_name(self, "answered");
}

static void stop_at_break(EditorDebugger *self, MusterLive *live)
{
    MusterEntity entity = {0};
    g_autofree char *sentence = muster_live_take_break(live, &entity);
    if (!sentence)
        return;

    editor_state_pause(self->state);
    editor_state_tell(self->state, "%s", sentence);
    if (!muster_entity_is_none(entity))
        editor_debugger_inspect(self, entity);
}

static gboolean poll_match(void *data)
{
    EditorDebugger *self = data;
    MusterLive *live = editor_state_get_live(self->state);
    if (!live || !self->canvas)
        return G_SOURCE_CONTINUE;

    stop_at_break(self, live);
    if (self->pending && atomic_load(&self->pending->is_answered))
        take_answer(self);
    if (!self->pending && self->is_stale)
        ask(self, live);
    return G_SOURCE_CONTINUE;
}

static void send_breakpoints(EditorDebugger *self)
{
    MusterLive *live = editor_state_get_live(self->state);
    if (live)
        muster_live_set_breakpoints(live, (const MusterBreakpoint *)self->breakpoints->data,
                                    self->breakpoints->len);
}

static void change_match(EditorDebugger *self, MusterLive *live)
{
    self->live = live;
    self->entity = (MusterEntity){0};
    g_clear_pointer(&self->pending, question_unref);
    g_clear_pointer(&self->answer, question_unref);
    g_clear_handle_id(&self->poll_source, g_source_remove);

    if (live) {
        muster_live_keep_timeline(live, TIMELINE_BYTES);
        send_breakpoints(self);
        self->poll_source = g_timeout_add(POLL_MILLISECONDS, poll_match, self);
    }

    g_signal_emit_by_name(self, "inspected");
    g_signal_emit_by_name(self, "answered");
}

/* A match that the game's menu restarts may have the old one's address, but its time starts over.
 */
static void on_frame(EditorDebugger *self)
{
    MusterLive *live = editor_state_get_live(self->state);
    const MusterFrame *frame = editor_state_get_frame(self->state);
    uint32_t tick = frame ? frame->tick : 0;

    if (live != self->live || (tick < self->tick && !self->has_sought))
        change_match(self, live);
    if (tick > self->tick && editor_state_get_play_state(self->state) == EDITOR_PLAYING)
        self->has_sought = false;

    self->tick = tick;
    self->is_stale = true;
}

static void on_view_changed(EditorDebugger *self)
{
    self->is_stale = true;
}

static void on_decorate(EditorDebugger *self, MusterDrawing *picture)
{
    uint32_t count = 0;
    const MusterMark *marks =
        self->answer ? muster_drawing_get_marks(self->answer->marks, &count) : NULL;

    for (uint32_t i = 0; i < count; i++)
        muster_drawing_add(picture, &marks[i]);
}

/* The game gets the click as well. */
static void on_pressed(EditorDebugger *self, int presses, double x, double y)
{
    MusterPlayer *player = editor_state_get_player(self->state);
    if (!player || !editor_state_get_live(self->state))
        return;

    const MusterCamera *camera = map_canvas_get_camera(self->canvas);
    MusterVec2 place = muster_camera_to_map(camera, (MusterVec2){(float)x, (float)y});
    MusterSceneEntity found;

    if (muster_scene_pick(muster_player_get_scene(player), place, PICK_PIXELS / camera->zoom,
                          &found))
        editor_debugger_inspect(self, found.entity);
}

static void clear_breakpoint(void *breakpoint)
{
    g_free((char *)((MusterBreakpoint *)breakpoint)->text);
}

static void editor_debugger_finalize(GObject *object)
{
    EditorDebugger *self = EDITOR_DEBUGGER(object);

    g_clear_handle_id(&self->poll_source, g_source_remove);
    g_clear_weak_pointer(&self->canvas);
    g_clear_pointer(&self->pending, question_unref);
    g_clear_pointer(&self->answer, question_unref);
    g_clear_pointer(&self->timings, g_array_unref);
    g_array_unref(self->breakpoints);
    g_object_unref(self->state);

    G_OBJECT_CLASS(editor_debugger_parent_class)->finalize(object);
}

static void editor_debugger_class_init(EditorDebuggerClass *class)
{
    G_OBJECT_CLASS(class)->finalize = editor_debugger_finalize;

    g_signal_new("inspected", EDITOR_TYPE_DEBUGGER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                 G_TYPE_NONE, 0);
    g_signal_new("answered", EDITOR_TYPE_DEBUGGER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                 G_TYPE_NONE, 0);
}

static void editor_debugger_init(EditorDebugger *self)
{
    self->breakpoints = g_array_new(FALSE, FALSE, sizeof(MusterBreakpoint));
    g_array_set_clear_func(self->breakpoints, clear_breakpoint);
}

EditorDebugger *editor_debugger_new(EditorState *state, MapCanvas *canvas)
{
    EditorDebugger *self = g_object_new(EDITOR_TYPE_DEBUGGER, NULL);
    self->state = g_object_ref(state);
    g_set_weak_pointer(&self->canvas, canvas);

    /* The canvas keeps a game's clicks to itself, so they are seen on the way down to it. */
    GtkEventController *click = GTK_EVENT_CONTROLLER(gtk_gesture_click_new());
    gtk_event_controller_set_propagation_phase(click, GTK_PHASE_CAPTURE);
    g_signal_connect_object(click, "pressed", G_CALLBACK(on_pressed), self, G_CONNECT_SWAPPED);
    gtk_widget_add_controller(gtk_widget_get_parent(GTK_WIDGET(canvas)), click);

    g_signal_connect_object(state, "frame", G_CALLBACK(on_frame), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(canvas, "decorate", G_CALLBACK(on_decorate), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(canvas, "view-changed", G_CALLBACK(on_view_changed), self,
                            G_CONNECT_SWAPPED);
    return self;
}

EditorState *editor_debugger_get_state(EditorDebugger *self)
{
    return self->state;
}

void editor_debugger_inspect(EditorDebugger *self, MusterEntity entity)
{
    MusterLive *live = editor_state_get_live(self->state);
    if (live && !muster_entity_equal(entity, self->entity))
        muster_live_inspect(live, entity);

    self->entity = entity;
    self->is_stale = true;
    g_signal_emit_by_name(self, "inspected");
}

MusterEntity editor_debugger_get_inspected(EditorDebugger *self)
{
    return self->entity;
}

const MusterExplanation *editor_debugger_get_explanation(EditorDebugger *self)
{
    return self->answer ? self->answer->explanation : NULL;
}

const GArray *editor_debugger_get_timings(EditorDebugger *self)
{
    return self->timings;
}

void editor_debugger_want_timings(EditorDebugger *self)
{
    self->wants_timings = true;
}

void editor_debugger_show_overlay(EditorDebugger *self, MusterOverlay overlay, bool is_shown)
{
    self->overlays = is_shown ? self->overlays | overlay : self->overlays & ~(uint32_t)overlay;
    self->is_stale = true;
}

void editor_debugger_seek(EditorDebugger *self, uint32_t tick)
{
    MusterLive *live = editor_state_get_live(self->state);
    if (!live)
        return;

    editor_state_pause(self->state);
    self->has_sought = true;
    muster_live_seek(live, tick);
}

void editor_debugger_add_breakpoint(EditorDebugger *self, MusterBreakpointKind kind,
                                    const char *text)
{
    MusterBreakpoint breakpoint = {.kind = kind, .text = g_strdup(text)};
    g_array_append_val(self->breakpoints, breakpoint);
    send_breakpoints(self);
}

void editor_debugger_remove_breakpoint(EditorDebugger *self, guint index)
{
    g_array_remove_index(self->breakpoints, index);
    send_breakpoints(self);
}
