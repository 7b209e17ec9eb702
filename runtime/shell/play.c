#include "shell/play.h"

/* With nothing happening, the client half still gets a turn this often. */
static const double IDLE_SECONDS = 0.25;

typedef struct Question {
    Play *play;
    MusterClient view;
    GArray *inputs;
    Translation *translation;
} Question;

typedef struct SaveRequest {
    ClientHalf *half;
    SavedGame *game;
    GAsyncQueue *done;
} SaveRequest;

static GArray *new_inputs(void)
{
    return g_array_new(FALSE, FALSE, sizeof(MusterInput));
}

Play *play_new(const MusterContent *content, const MusterMatchOptions *options,
               const SavedGame *saved, GError **error)
{
    g_autoptr(MusterMatch) match = muster_match_new(content, options, error);
    Play *play = NULL;

    if (!match || (saved && !muster_match_restore(match, saved->snapshot, error)))
        return NULL;

    play = g_new0(Play, 1);
    play->live = muster_live_new(g_steal_pointer(&match));
    play->frame = muster_live_take_frame(play->live);
    play->bindings = bindings_new();
    play->half = client_half_new(saved ? saved->memories : NULL);
    play->answers = g_async_queue_new_full((GDestroyNotify)presentation_free);
    play->inputs = new_inputs();
    play->is_stale = true;
    play->is_watched = options->bots;
    if (play->is_watched)
        client_half_mute(play->half);
    return play;
}

/* The thread goes first, because a question on it uses the rest. */
void play_free(Play *play)
{
    muster_live_free(play->live);
    muster_frame_unref(play->frame);
    bindings_free(play->bindings);
    client_half_free(play->half);
    g_async_queue_unref(play->answers);
    g_array_unref(play->inputs);
    g_free(play);
}

const MusterSource *play_get_source(const Play *play)
{
    return muster_content_get_source(play->frame->content);
}

static void send_controls(Play *play)
{
    if (!play->is_watched)
        bindings_send(play->bindings, play_get_source(play), play->live);
}

void play_handle(Play *play, const MusterInput *input)
{
    MusterInput kept = *input;

    bindings_handle(play->bindings, input);
    send_controls(play);
    if (input->kind != MUSTER_INPUT_PRESS && input->kind != MUSTER_INPUT_RELEASE &&
        input->kind != MUSTER_INPUT_ACTION)
        return;

    kept.control = g_intern_string(input->control ? input->control : "");
    g_array_append_val(play->inputs, kept);
    play->is_stale = true;
}

bool play_take_frame(Play *play)
{
    MusterFrame *frame = muster_live_take_frame(play->live);

    if (!frame)
        return false;
    if (frame->tick != play->frame->tick)
        bindings_count_frame(play->bindings);

    muster_frame_unref(play->frame);
    play->frame = frame;
    play->is_stale = true;
    return true;
}

static void answer(MusterMatch *match, void *data)
{
    Question *question = data;

    g_async_queue_push(question->play->answers,
                       client_half_run(question->play->half, match, &question->view,
                                       question->inputs, question->translation));
}

static void free_question(void *data)
{
    Question *question = data;

    g_array_unref(question->inputs);
    translation_unref(question->translation);
    g_free(question);
}

static bool is_same_place(MusterVec2 a, MusterVec2 b)
{
    return a.x == b.x && a.y == b.y;
}

static bool is_same_viewpoint(const MusterViewpoint *a, const MusterViewpoint *b)
{
    return is_same_place(a->pointer, b->pointer) && a->has_pointer == b->has_pointer &&
           is_same_place(a->low, b->low) && is_same_place(a->high, b->high);
}

/* A modifier counts if it was down at any time since the last question, so that a quick
 * shift-click is not taken for a plain one. */
static bool has_modifier(const Play *play, const char *key)
{
    for (guint index = 0; index < play->inputs->len; index++) {
        if (g_str_equal(g_array_index(play->inputs, MusterInput, index).control, key))
            return true;
    }
    return bindings_is_held(play->bindings, key);
}

static void ask(Play *play, const MusterViewpoint *viewpoint, double time, Translation *translation)
{
    Question *question = g_new(Question, 1);

    *question = (Question){
        .play = play,
        .view = {.seat = bindings_find_first_person(play_get_source(play)),
                 .pointer = viewpoint->pointer,
                 .has_pointer = viewpoint->has_pointer,
                 .has_shift = has_modifier(play, "shift"),
                 .has_ctrl = has_modifier(play, "ctrl"),
                 .zoom = viewpoint->zoom,
                 .view_low = viewpoint->low,
                 .view_high = viewpoint->high,
                 .seconds = time},
        .inputs = play->inputs,
        .translation = translation_ref(translation),
    };

    play->inputs = new_inputs();
    play->viewpoint = *viewpoint;
    play->asked_at = time;
    play->is_waiting = true;
    play->is_stale = false;
    muster_live_ask(play->live, answer, question, free_question);
}

Presentation *play_exchange(Play *play, const MusterViewpoint *viewpoint, double time,
                            Translation *translation)
{
    Presentation *presentation = g_async_queue_try_pop(play->answers);
    bool has_ruleset = muster_value_get(muster_source_get_merged(play_get_source(play)),
                                        "project.ruleset") != NULL;

    send_controls(play);
    play->is_waiting = play->is_waiting && !presentation;
    if (!has_ruleset)
        g_array_set_size(play->inputs, 0);
    else if (!play->is_waiting && (play->is_stale || time - play->asked_at > IDLE_SECONDS ||
                                   !is_same_viewpoint(viewpoint, &play->viewpoint)))
        ask(play, viewpoint, time, translation);
    return presentation;
}

static void take_snapshot(MusterMatch *match, void *data)
{
    SaveRequest *request = data;

    request->game->snapshot = muster_match_dup_snapshot(match);
    request->game->memories = client_half_dup_memories(request->half);
    g_async_queue_push(request->done, request);
}

void play_save(Play *play, SavedGame *game)
{
    g_autoptr(GAsyncQueue) done = g_async_queue_new();
    SaveRequest request = {play->half, game, done};

    muster_live_ask(play->live, take_snapshot, &request, NULL);
    g_async_queue_pop(done);
    game->map = g_strdup(play->frame->map);
    game->saved_at = g_get_real_time();
    game->seconds = play->frame->tick / play->frame->tick_rate;
}
