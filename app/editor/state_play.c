/* The state's match. It runs on its own thread; this side only takes its frames. */
#include "editor/state_private.h"

#include "project/problems.h"

#include <glib/gi18n-lib.h>
#include <math.h>

enum {
    FRAME_MILLISECONDS = 8,
    /* Always the same, so that only an edit or the player makes a match go otherwise. */
    MATCH_SEED = 1,
};

static void set_play_state(EditorState *self, EditorPlayState next)
{
    if (next == self->play_state)
        return;

    self->play_state = next;
    if (self->live)
        muster_live_set_paused(self->live, next == EDITOR_PAUSED);
    g_object_notify(G_OBJECT(self), "play-state");
}

static void apply_speed(EditorState *self)
{
    muster_live_set_speed(self->live, self->speed == EDITOR_TOP_SPEED ? INFINITY : self->speed);
}

static bool load_map(EditorState *self, const char *map)
{
    MusterMatchOptions options = {.map = map, .seed = MATCH_SEED};
    g_autoptr(GError) error = NULL;
    MusterMatch *match = muster_match_new(self->content, &options, &error);
    if (!match) {
        editor_state_tell(self, _("The match cannot start: %s"), error->message);
        return false;
    }

    g_clear_pointer(&self->live, muster_live_free);
    self->live = muster_live_new(match);
    apply_speed(self);
    muster_live_set_paused(self->live, self->play_state != EDITOR_PLAYING);
    return true;
}

static void announce_end(EditorState *self)
{
    if (self->frame->next_map)
        load_map(self, self->frame->next_map);
    else if (self->frame->outcome == MUSTER_OUTCOME_VICTORY)
        editor_state_tell(self, _("The match ended in victory"));
    else if (self->frame->outcome == MUSTER_OUTCOME_DEFEAT)
        editor_state_tell(self, _("The match ended in defeat"));
    else
        editor_state_tell(self, _("The match ended in a draw"));
}

static gboolean take_frame(void *data)
{
    EditorState *self = data;
    MusterFrame *frame = muster_live_take_frame(self->live);
    if (!frame)
        return G_SOURCE_CONTINUE;

    g_autoptr(MusterFrame) previous = self->frame;
    self->frame = frame;
    g_signal_emit_by_name(self, "frame");

    if (frame->outcome != MUSTER_OUTCOME_RUNNING &&
        (!previous || previous->outcome == MUSTER_OUTCOME_RUNNING))
        announce_end(self);
    return G_SOURCE_CONTINUE;
}

static bool start_match(EditorState *self)
{
    bool is_valid = muster_project_check_now(self->project);
    MusterContent *content = muster_project_get_content(self->project);

    if (!content) {
        editor_state_tell(self, _("Mend the errors under Problems to play"));
        return false;
    }
    if (!self->map) {
        editor_state_tell(self, _("Add a map to play on"));
        return false;
    }

    self->content = muster_content_ref(content);
    if (!load_map(self, self->map)) {
        g_clear_pointer(&self->content, muster_content_unref);
        return false;
    }

    if (!is_valid)
        editor_state_tell(self, _("Playing the last version that had no errors"));
    self->frame_source = g_timeout_add(FRAME_MILLISECONDS, take_frame, self);
    take_frame(self);
    return true;
}

void editor_state_update_match(EditorState *self)
{
    MusterContent *content = muster_project_get_content(self->project);
    if (!self->live || !content || content == self->content)
        return;

    muster_content_unref(self->content);
    self->content = muster_content_ref(content);
    muster_live_set_content(self->live, content);
}

EditorPlayState editor_state_get_play_state(EditorState *self)
{
    return self->play_state;
}

void editor_state_play(EditorState *self)
{
    if (self->live || start_match(self))
        set_play_state(self, EDITOR_PLAYING);
}

void editor_state_pause(EditorState *self)
{
    if (self->live)
        set_play_state(self, EDITOR_PAUSED);
}

void editor_state_step(EditorState *self)
{
    if (!self->live && !start_match(self))
        return;

    set_play_state(self, EDITOR_PAUSED);
    muster_live_step(self->live);
}

void editor_state_stop(EditorState *self)
{
    if (!self->live)
        return;

    g_clear_handle_id(&self->frame_source, g_source_remove);
    g_clear_pointer(&self->live, muster_live_free);
    g_clear_pointer(&self->content, muster_content_unref);

    /* The views let go of the frame only when they are told. */
    g_autoptr(MusterFrame) last = g_steal_pointer(&self->frame);
    g_signal_emit_by_name(self, "frame");
    set_play_state(self, EDITOR_STOPPED);
}

void editor_state_set_speed(EditorState *self, double speed)
{
    if (speed == self->speed)
        return;

    self->speed = speed;
    if (self->live)
        apply_speed(self);
    g_object_notify(G_OBJECT(self), "speed");
}

MusterLive *editor_state_get_live(EditorState *self)
{
    return self->live;
}

MusterFrame *editor_state_get_frame(EditorState *self)
{
    return self->frame;
}
