/* Asks one question at a time, of the match's thread or of a trial on a thread of its own. */
#include "editor/query/documents.h"
#include "editor/query/preview_private.h"
#include "editor/widgets/widgets.h"
#include "project/edit/problems.h"
#include "project/map/document.h"

#include <glib/gi18n-lib.h>
#include <stdatomic.h>

/* In tiles: the room left round the candidates as they are brought into view. */
#define FRAME_MARGIN 1.0f

enum {
    POLL_MILLISECONDS = 15,
};

enum {
    PROP_SHOWS_MAP = 1,
    PROP_IS_ON,
};

G_DEFINE_FINAL_TYPE(EditorQueryPreview, editor_query_preview, G_TYPE_OBJECT)

/* Shared with the other thread, which fills in the last three. */
typedef struct QueryQuestion {
    MusterEntity agent; /* in a match */
    QueryTrial *trial;  /* otherwise */
    QuerySetup setup;

    MusterQueryAnswer *answer;
    GError *error;
    atomic_bool is_answered;
} QueryQuestion;

static void question_clear(void *data)
{
    QueryQuestion *question = data;

    g_clear_pointer(&question->trial, query_trial_free);
    g_clear_pointer(&question->setup.content, muster_content_unref);
    g_clear_pointer(&question->setup.shown, muster_source_unref);
    g_free((char *)question->setup.map);
    g_free((char *)question->setup.asker);
    g_clear_pointer(&question->answer, muster_query_answer_free);
    g_clear_error(&question->error);
}

static void question_unref(void *question)
{
    g_atomic_rc_box_release_full(question, question_clear);
}

static void answer_in_match(MusterMatch *match, void *data)
{
    QueryQuestion *question = data;
    MusterQueryFocus focus = question->setup.focus;

    /* The points of several queries would hide each other, and the fight. */
    if (!focus.sensor)
        focus.sensor = muster_match_find_query_in_use(match, question->agent);
    question->answer = muster_match_explain_queries(match, question->agent, &focus, NULL);
    atomic_store(&question->is_answered, true);
}

static void answer_in_trial(GTask *task, void *unused, void *data, GCancellable *cancellable)
{
    QueryQuestion *question = data;

    question->answer = query_trial_run(question->trial, &question->setup, &question->error);
    atomic_store(&question->is_answered, true);
    g_task_return_boolean(task, TRUE);
}

bool preview_is_trying(EditorQueryPreview *self)
{
    return self->path && !editor_state_get_player(self->state);
}

/* Brings into view as much of the candidates' reach as lies on the map. */
static void frame_answer(EditorQueryPreview *self)
{
    CellRect map = map_get_box(
        map_find(editor_state_get_source(self->state), editor_state_get_map(self->state)));
    const MusterQueryAnswer *answer = self->answer;

    if (!answer->root->first)
        return;

    map_canvas_frame(
        self->canvas,
        muster_vec2(fmaxf(answer->low.x, 0) - FRAME_MARGIN, fmaxf(answer->low.y, 0) - FRAME_MARGIN),
        muster_vec2(fminf(answer->high.x, (float)map.width) + FRAME_MARGIN,
                    fminf(answer->high.y, (float)map.height) + FRAME_MARGIN));
    self->wants_frame = false;
}

/* Takes the answer. Either may be NULL. */
static void show(EditorQueryPreview *self, MusterQueryAnswer *answer, const char *notice)
{
    bool is_news = editor_replace_text(&self->notice, notice) || answer || self->answer;

    g_clear_pointer(&self->answer, muster_query_answer_free);
    self->answer = answer;
    if (!is_news || !self->canvas)
        return;

    if (answer && self->wants_frame && !self->is_stale && preview_is_trying(self))
        frame_answer(self);
    gtk_gl_area_queue_render(GTK_GL_AREA(self->canvas));
    g_signal_emit_by_name(self, "answered");
    if (self->is_pick_new)
        g_signal_emit_by_name(self, "picked");
    self->is_pick_new &= self->is_stale;
}

static bool has_errors(EditorQueryPreview *self)
{
    return muster_diagnostics_count_errors(
               muster_project_get_problems(editor_state_get_project(self->state))) > 0;
}

static gboolean poll_question(void *data)
{
    EditorQueryPreview *self = data;
    QueryQuestion *question = self->pending;

    if (!atomic_load(&question->is_answered))
        return G_SOURCE_CONTINUE;

    self->poll_source = 0;
    self->pending = NULL;
    if (question->trial)
        self->trial = g_steal_pointer(&question->trial);
    if (self->state)
        show(self, g_steal_pointer(&question->answer),
             question->error    ? question->error->message
             : has_errors(self) ? _("This is as it was before the errors under Problems")
                                : NULL);
    question_unref(question);
    if (self->is_stale)
        preview_ask(self);
    return G_SOURCE_REMOVE;
}

static QueryQuestion *begin_question(EditorQueryPreview *self)
{
    g_autofree char *name = self->path ? muster_path_dup_key(self->path) : NULL;

    self->pending = g_atomic_rc_box_new0(QueryQuestion);
    self->pending->setup.focus =
        (MusterQueryFocus){g_intern_string(name), self->has_point, self->point};
    self->poll_source = g_timeout_add(POLL_MILLISECONDS, poll_question, self);
    return g_atomic_rc_box_acquire(self->pending);
}

/* A match that has ended, or a plugin that never returns, gives no answer. */
static void drop_question(EditorQueryPreview *self)
{
    g_clear_handle_id(&self->poll_source, g_source_remove);
    g_clear_pointer(&self->pending, question_unref);
}

static void ask_match(EditorQueryPreview *self)
{
    MusterLive *live = editor_state_get_live(self->state);
    MusterEntity agent = editor_state_get_inspected(self->state);

    if (!live || muster_entity_is_none(agent) || !(self->is_on || self->path)) {
        show(self, NULL, _("Inspect an agent to see its query"));
        return;
    }

    QueryQuestion *question = begin_question(self);

    question->agent = agent;
    muster_live_ask(live, answer_in_match, question, question_unref);
}

/* Takes the source. */
static void ask_trial(EditorQueryPreview *self, MusterSource *shown, const char *asker)
{
    QueryQuestion *question = begin_question(self);
    QuerySetup *setup = &question->setup;
    g_autoptr(GTask) task = g_task_new(NULL, NULL, NULL, NULL);

    question->trial = self->trial ? g_steal_pointer(&self->trial) : query_trial_new();
    setup->content =
        muster_content_ref(muster_project_get_content(editor_state_get_project(self->state)));
    setup->shown = shown;
    setup->map = g_strdup(editor_state_get_map(self->state));
    setup->asker = g_strdup(asker);
    setup->has_marker = self->has_marker && self->path;
    setup->marker = self->marker;
    g_task_set_task_data(task, question, question_unref);
    g_task_run_in_thread(task, answer_in_trial);
}

/* The id of the one entity that is selected on the map, if it has a query. Otherwise NULL. */
static char *dup_selected_asker(EditorQueryPreview *self)
{
    const MusterContent *content =
        muster_project_get_content(editor_state_get_project(self->state));
    const char *const *selection = editor_state_get_selection(self->state);
    const MusterValue *tree = muster_source_get_merged(editor_state_get_source(self->state));

    if (!content || !selection[0] || selection[1] || !muster_path_is_within(selection[0], "maps"))
        return NULL;

    const char *archetype = muster_value_get_string(
        muster_value_get_member(muster_value_get(tree, selection[0]), "archetype"), "");
    g_auto(GStrv) askers = muster_content_list_askers(content, NULL);

    return g_strv_contains((const char *const *)askers, archetype)
               ? muster_path_dup_key(selection[0])
               : NULL;
}

static const char *say_why_nobody_asks(EditorQueryPreview *self)
{
    if (!muster_project_is_checked(editor_state_get_project(self->state)))
        return NULL;
    if (has_errors(self))
        return _("Mend the errors under Problems to see the query");
    return editor_state_get_map(self->state)
               ? _("No archetype has this query. Give its brain or profile to one to see it.")
               : _("Add a map to see the query");
}

void preview_ask(EditorQueryPreview *self)
{
    if (!self->state || !self->canvas)
        return;

    const QueryAsker *asker = editor_query_preview_get_asker(self);
    g_autoptr(MusterSource) trial = preview_is_trying(self) ? preview_dup_trial_source(self) : NULL;
    g_autofree char *selected = dup_selected_asker(self);

    map_canvas_show_instead(self->canvas, trial);
    self->is_stale = self->pending != NULL;
    if (self->pending)
        return;

    if (editor_state_get_player(self->state)) {
        ask_match(self);
    } else if (trial && asker) {
        ask_trial(self, g_steal_pointer(&trial), asker->id);
    } else if (selected) {
        ask_trial(self, map_tools_dup_preview(map_canvas_get_tools(self->canvas)), selected);
    } else {
        g_clear_pointer(&self->trial, query_trial_free);
        show(self, NULL, trial ? say_why_nobody_asks(self) : NULL);
    }
}

void preview_pick(EditorQueryPreview *self, const MusterVec2 *point)
{
    self->is_pick_new = true;
    self->has_point = point != NULL;
    self->point = point ? *point : self->point;
    preview_ask(self);
}

static void refresh(EditorQueryPreview *self)
{
    if (!self->state)
        return;

    bool showed_map = self->path != NULL;
    g_autofree char *selected = query_dup_holder(editor_state_get_source(self->state),
                                                 editor_state_get_selection(self->state)[0]);
    bool is_another = editor_replace_text(&self->path, self->opened ? self->opened : selected);

    preview_list_askers(self);
    self->wants_frame |= is_another;
    if (showed_map != (self->path != NULL))
        g_object_notify(G_OBJECT(self), "shows-map");
    if (is_another)
        preview_pick(self, NULL);
    else
        preview_ask(self);
}

static void start_over(EditorQueryPreview *self)
{
    drop_question(self);
    self->has_point = false;
    refresh(self);
}

static void on_map_changed(EditorQueryPreview *self)
{
    g_hash_table_remove_all(self->moved);
    self->has_marker = false;
    self->wants_frame = true;
    start_over(self);
}

static void on_frame(EditorQueryPreview *self)
{
    if (!editor_state_get_live(self->state))
        start_over(self);
    else
        preview_ask(self);
}

static void on_draft(EditorQueryPreview *self)
{
    if (self->answer && self->state && !editor_state_get_player(self->state) && !self->path)
        preview_ask(self);
}

static void editor_query_preview_get_property(GObject *object, guint id, GValue *value,
                                              GParamSpec *spec)
{
    EditorQueryPreview *self = EDITOR_QUERY_PREVIEW(object);

    g_value_set_boolean(value, id == PROP_SHOWS_MAP ? self->path != NULL : self->is_on);
}

static void editor_query_preview_set_property(GObject *object, guint id, const GValue *value,
                                              GParamSpec *spec)
{
    EDITOR_QUERY_PREVIEW(object)->is_on = g_value_get_boolean(value);
    preview_ask(EDITOR_QUERY_PREVIEW(object));
}

static void editor_query_preview_finalize(GObject *object)
{
    EditorQueryPreview *self = EDITOR_QUERY_PREVIEW(object);

    drop_question(self);
    g_clear_weak_pointer(&self->state);
    g_clear_weak_pointer(&self->canvas);
    g_free(self->opened);
    g_free(self->path);
    g_ptr_array_unref(self->askers);
    g_free(self->asker);
    g_hash_table_unref(self->moved);
    g_free(self->held);
    g_clear_pointer(&self->trial, query_trial_free);
    g_clear_pointer(&self->answer, muster_query_answer_free);
    g_free(self->notice);

    G_OBJECT_CLASS(editor_query_preview_parent_class)->finalize(object);
}

static void editor_query_preview_class_init(EditorQueryPreviewClass *class)
{
    GObjectClass *object_class = G_OBJECT_CLASS(class);

    object_class->get_property = editor_query_preview_get_property;
    object_class->set_property = editor_query_preview_set_property;
    object_class->finalize = editor_query_preview_finalize;

    g_object_class_install_property(
        object_class, PROP_SHOWS_MAP,
        g_param_spec_boolean("shows-map", NULL, NULL, FALSE,
                             G_PARAM_READABLE | G_PARAM_STATIC_STRINGS));
    g_object_class_install_property(
        object_class, PROP_IS_ON,
        g_param_spec_boolean("is-on", NULL, NULL, TRUE,
                             G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS));
    g_signal_new("picked", EDITOR_TYPE_QUERY_PREVIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                 G_TYPE_NONE, 0);
    g_signal_new("answered", EDITOR_TYPE_QUERY_PREVIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                 G_TYPE_NONE, 0);
}

static void editor_query_preview_init(EditorQueryPreview *self)
{
    self->is_on = true;
    self->askers = g_ptr_array_new();
    self->moved = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
}

static void follow(EditorQueryPreview *self, gpointer object, const char *signal,
                   void (*handler)(EditorQueryPreview *))
{
    g_signal_connect_object(object, signal, G_CALLBACK(handler), self, G_CONNECT_SWAPPED);
}

EditorQueryPreview *editor_query_preview_of(EditorState *state)
{
    static const char key[] = "query-preview";
    EditorQueryPreview *self = g_object_get_data(G_OBJECT(state), key);

    if (self)
        return self;

    self = g_object_new(EDITOR_TYPE_QUERY_PREVIEW, NULL);
    g_set_weak_pointer(&self->state, state);
    g_object_set_data_full(G_OBJECT(state), key, self, g_object_unref);
    follow(self, editor_state_get_project(state), "checked", refresh);
    follow(self, state, "notify::selection", refresh);
    follow(self, state, "notify::workspace", refresh);
    follow(self, state, "notify::map", on_map_changed);
    follow(self, state, "inspected", start_over);
    follow(self, state, "frame", on_frame);
    return self;
}

void editor_query_preview_set_canvas(EditorQueryPreview *self, MapCanvas *canvas)
{
    g_set_weak_pointer(&self->canvas, canvas);
    preview_follow_canvas(self);
    follow(self, map_canvas_get_tools(canvas), "redraw", on_draft);
}

void editor_query_preview_open(EditorQueryPreview *self, const char *path)
{
    if (editor_replace_text(&self->opened, path))
        refresh(self);
}

const MusterQueryAnswer *editor_query_preview_get_answer(EditorQueryPreview *self)
{
    return self->answer;
}

const char *editor_query_preview_get_notice(EditorQueryPreview *self)
{
    return self->notice;
}
