/* The state's game. A player has the match, its menus and its sound; this side gives it time. */
#include "editor/state/state_private.h"

#include "project/edit/problems.h"

#include <glib/gi18n-lib.h>
#include <math.h>
#include <muster/tools/scenario.h>

enum {
    FRAME_MILLISECONDS = 8,
    /* Always the same, so that only an edit or the player makes a match go otherwise. */
    MATCH_SEED = 1,
};

/* After a stall, the camera does not leap. */
#define LONGEST_FRAME_SECONDS 0.25
#define SILENCE_SECONDS 5

static MusterShell *get_shell(EditorState *self)
{
    return muster_player_get_shell(self->player);
}

static void set_play_state(EditorState *self, EditorPlayState next)
{
    if (next == self->play_state)
        return;

    self->play_state = next;
    if (self->player)
        muster_shell_set_paused(get_shell(self), next == EDITOR_PAUSED);
    g_object_notify(G_OBJECT(self), "play-state");
}

static void apply_speed(EditorState *self)
{
    muster_shell_set_speed(get_shell(self),
                           self->speed == EDITOR_TOP_SPEED ? INFINITY : self->speed);
}

/* Tells the user, once, of a tick that has taken over SILENCE_SECONDS. */
static void watch_for_silence(EditorState *self)
{
    MusterLive *live = editor_state_get_live(self);
    bool is_silent = live && muster_live_get_busy_seconds(live) > SILENCE_SECONDS;

    if (is_silent && !self->is_match_silent)
        editor_state_tell(self, _("The match does not answer. A plugin may be in an endless loop. "
                                  "Stop ends it."));
    self->is_match_silent = is_silent;
}

static gboolean advance(void *data)
{
    EditorState *self = data;
    int64_t now = g_get_monotonic_time();
    double seconds = (double)(now - self->advanced_at) / G_USEC_PER_SEC;
    bool had_frame = editor_state_get_frame(self) != NULL;
    bool is_stale = muster_player_advance(self->player, MIN(seconds, LONGEST_FRAME_SECONDS));
    const MusterScreen *screen = muster_player_get_screen(self->player);

    self->advanced_at = now;
    watch_for_silence(self);
    if (screen->has_new_match || (had_frame && !screen->frame)) {
        editor_state_inspect(self, (MusterEntity){0});
        editor_state_set_pointer(self, EDITOR_POINTER_GAME);
    }
    if (screen->has_new_frame || (had_frame && !screen->frame))
        g_signal_emit_by_name(self, "frame");
    if (editor_state_get_frame(self))
        muster_project_show_match_warnings(editor_state_get_project(self),
                                           editor_state_get_frame(self)->warnings);
    if (is_stale)
        g_signal_emit_by_name(self, "picture");
    return G_SOURCE_CONTINUE;
}

/* Its options and saved games stay in the workspace, apart from those of the exported game. */
static MusterShell *new_shell(EditorState *self, const MusterContent *content, const char *map,
                              MusterShellOptions options)
{
    const char *project = muster_source_get_folder(muster_content_get_source(content));
    g_autofree char *folder = g_build_filename(project, ".muster", "play", NULL);

    options.folder = folder;
    options.has_seed = true;
    g_autoptr(MusterShell) shell = muster_shell_new(content, &options);
    g_autoptr(GError) error = NULL;

    muster_shell_set_paused(shell, true);
    if (self->scenario && !options.is_watched
            ? muster_shell_start_scenario(shell, self->scenario, &error)
            : !map || muster_shell_start(shell, map, &error))
        return g_steal_pointer(&shell);

    editor_state_tell(self, _("The match cannot start: %s"), error->message);
    return NULL;
}

static void take_shell(EditorState *self, MusterShell *shell)
{
    self->player = muster_player_new(shell);
    self->advanced_at = g_get_monotonic_time();

    /* At a higher priority, pictures that are slow to draw would starve the editor's idle work. */
    self->frame_source =
        g_timeout_add_full(G_PRIORITY_DEFAULT_IDLE, FRAME_MILLISECONDS, advance, self, NULL);
    apply_speed(self);
    g_signal_emit_by_name(self, "frame");
}

static bool start_game(EditorState *self, bool from_menu)
{
    bool is_valid = muster_project_check_now(self->project);
    MusterContent *content = muster_project_get_content(self->project);

    if (!content) {
        editor_state_tell(self, _("Mend the errors under Problems to play"));
        return false;
    }
    if (!self->map && !self->scenario) {
        editor_state_tell(self, _("Add a map to play on"));
        return false;
    }

    MusterShell *shell = new_shell(self, content, from_menu ? NULL : self->map,
                                   (MusterShellOptions){.seed = MATCH_SEED});
    if (!shell)
        return false;
    if (!is_valid)
        editor_state_tell(self, _("Playing the last version that had no errors"));

    self->content = muster_content_ref(content);
    take_shell(self, shell);
    return true;
}

void editor_state_update_match(EditorState *self)
{
    MusterContent *content = muster_project_get_content(self->project);
    if (!self->content || !content || content == self->content)
        return;

    muster_content_unref(self->content);
    self->content = muster_content_ref(content);
    muster_shell_set_content(get_shell(self), content);
}

EditorPlayState editor_state_get_play_state(EditorState *self)
{
    return self->play_state;
}

void editor_state_play(EditorState *self)
{
    if (self->player || start_game(self, false))
        set_play_state(self, EDITOR_PLAYING);
}

void editor_state_play_from_menu(EditorState *self)
{
    editor_state_stop(self);
    if (start_game(self, true))
        set_play_state(self, EDITOR_PLAYING);
}

bool editor_state_watch(EditorState *self, const MusterContent *content, const char *map,
                        uint64_t seed)
{
    MusterShell *shell =
        new_shell(self, content, map, (MusterShellOptions){.seed = seed, .is_watched = true});
    if (!shell)
        return false;

    editor_state_stop(self);
    take_shell(self, shell);
    set_play_state(self, EDITOR_PLAYING);
    return true;
}

void editor_state_watch_scenario(EditorState *self, const char *id, uint32_t tick,
                                 MusterEntity entity)
{
    char *scenario = g_strdup(id);

    editor_state_stop(self);
    self->scenario = scenario;
    if (!start_game(self, false)) {
        g_clear_pointer(&self->scenario, g_free);
        return;
    }

    set_play_state(self, EDITOR_PAUSED);
    editor_state_set_pointer(self, EDITOR_POINTER_INSPECT);
    editor_state_inspect(self, entity);
    for (uint32_t i = 0; i < tick; i++)
        muster_live_step(editor_state_get_live(self));
}

const char *editor_state_get_scenario(EditorState *self)
{
    const MusterFrame *frame = editor_state_get_frame(self);
    return frame && g_str_equal(frame->map, MUSTER_SCENARIO_MAP) ? self->scenario : NULL;
}

void editor_state_pause(EditorState *self)
{
    if (self->player)
        set_play_state(self, EDITOR_PAUSED);
}

void editor_state_step(EditorState *self)
{
    if (!self->player && !start_game(self, false))
        return;

    set_play_state(self, EDITOR_PAUSED);
    if (editor_state_get_live(self))
        muster_live_step(editor_state_get_live(self));
}

void editor_state_stop(EditorState *self)
{
    /* The player lives until the end of this function, since the views use its frame until they
     * hear that it has stopped. */
    g_autoptr(MusterPlayer) last = g_steal_pointer(&self->player);
    if (!last)
        return;

    g_clear_handle_id(&self->frame_source, g_source_remove);
    g_clear_pointer(&self->content, muster_content_unref);
    g_clear_pointer(&self->scenario, g_free);
    editor_state_inspect(self, (MusterEntity){0});
    editor_state_set_pointer(self, EDITOR_POINTER_GAME);
    g_signal_emit_by_name(self, "frame");
    set_play_state(self, EDITOR_STOPPED);
}

void editor_state_set_speed(EditorState *self, double speed)
{
    if (speed == self->speed)
        return;

    self->speed = speed;
    if (self->player)
        apply_speed(self);
    g_object_notify(G_OBJECT(self), "speed");
}

EditorPointer editor_state_get_pointer(EditorState *self)
{
    return self->pointer;
}

/* Opens the match's map. A scenario's stage is no document, so the map that it borrows its ground
 * from is opened. */
static bool open_match_map(EditorState *self)
{
    const MusterValue *tree = muster_source_get_merged(editor_state_get_source(self));
    const char *scenario = editor_state_get_scenario(self);
    const char *map = editor_state_get_frame(self)->map;

    if (scenario) {
        const MusterValue *played =
            muster_value_get_member(muster_value_get_member(tree, "scenarios"), scenario);
        map = muster_value_get_string(muster_value_get_member(played, "map"), "");
    }
    if (!self->content) {
        editor_state_tell(self, _("Edits do not reach a run that is being watched"));
        return false;
    }
    if (!muster_value_get_member(muster_value_get_member(tree, "maps"), map)) {
        editor_state_tell(self, _("This match is not on one of the project’s maps"));
        return false;
    }

    editor_state_set_map(self, map);
    editor_state_set_workspace(self, EDITOR_WORKSPACE_MAP);
    return true;
}

void editor_state_set_pointer(EditorState *self, EditorPointer pointer)
{
    if (pointer == self->pointer ||
        (pointer != EDITOR_POINTER_GAME && !editor_state_get_frame(self)) ||
        (pointer == EDITOR_POINTER_EDIT && !open_match_map(self)))
        return;

    self->pointer = pointer;
    if (self->player) {
        muster_player_handle(self->player, &(MusterInput){.kind = MUSTER_INPUT_BLUR});
        muster_player_handle(self->player, &(MusterInput){.kind = MUSTER_INPUT_LEAVE});
        muster_player_show_hud(self->player, pointer == EDITOR_POINTER_GAME);
    }
    g_object_notify(G_OBJECT(self), "pointer");
}

MusterEntity editor_state_get_inspected(EditorState *self)
{
    return self->inspected;
}

void editor_state_inspect(EditorState *self, MusterEntity entity)
{
    MusterLive *live = editor_state_get_live(self);

    if (live && !muster_entity_equal(entity, self->inspected))
        muster_live_inquire(live, &(MusterInquiry){entity});
    self->inspected = entity;
    g_signal_emit_by_name(self, "inspected");
}

const MusterExplanation *editor_state_get_explanation(EditorState *self)
{
    return self->explanation;
}

const MusterNode *editor_state_get_standing(EditorState *self)
{
    return self->explanation ? self->explanation->now : NULL;
}

const MusterRecord *editor_state_get_record(EditorState *self)
{
    return self->record;
}

void editor_state_take_answer(EditorState *self, MusterExplanation *explanation,
                              MusterRecord *record)
{
    g_clear_pointer(&self->explanation, muster_explanation_free);
    g_clear_pointer(&self->record, muster_record_free);
    self->explanation = explanation;
    self->record = record;
    g_signal_emit_by_name(self, "explained");
}

MusterPlayer *editor_state_get_player(EditorState *self)
{
    return self->player;
}

MusterLive *editor_state_get_live(EditorState *self)
{
    return self->player ? muster_shell_get_live(get_shell(self)) : NULL;
}

const MusterFrame *editor_state_get_frame(EditorState *self)
{
    return self->player ? muster_player_get_screen(self->player)->frame : NULL;
}

double editor_state_get_tick_rate(EditorState *self)
{
    const MusterFrame *frame = editor_state_get_frame(self);

    return frame ? frame->tick_rate : 1;
}
