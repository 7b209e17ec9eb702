#include "content/content.h"
#include "match/live.h"
#include "shell/readouts.h"
#include "shell/settings.h"
#include "shell/shell.h"

/* The last moment of a match stays in view this long before a page covers it. */
static const double END_SECONDS = 1;

void shown_clear(Shown *shown)
{
    g_clear_pointer(&shown->content, muster_content_unref);
    g_clear_pointer(&shown->frame, muster_frame_unref);
    g_clear_pointer(&shown->readouts, muster_value_unref);
    g_clear_pointer(&shown->presentation, presentation_free);
    g_clear_pointer(&shown->speech, muster_drawing_free);
    g_clear_pointer(&shown->hud, muster_hud_free);
    g_clear_pointer(&shown->menu, muster_hud_free);
    g_clear_pointer(&shown->sounds, g_ptr_array_unref);
    g_clear_pointer(&shown->music, g_free);
    g_clear_pointer(&shown->title, g_free);
}

/* Without briefings, one map leads straight into the next. */
static void notice_end(MusterShell *shell)
{
    const MusterFrame *frame = shell->play->frame;
    g_autoptr(GError) error = NULL;

    if (frame->outcome == MUSTER_OUTCOME_RUNNING) {
        /* The match is running again, as it is when the host has rewound it. */
        shell->ended_at = -1;
        if (shell->page == PAGE_END)
            shell_open(shell, PAGE_NONE);
    } else if (shell->ended_at < 0) {
        shell->ended_at = shell->time;
        shell_play_sound(shell, frame->outcome == MUSTER_OUTCOME_VICTORY ? "victory_sound"
                                                                         : "defeat_sound");
        if (!matches_keep_progress(shell, &error))
            shell_report(shell, error);
    } else if (shell->page == PAGE_NONE && shell->time - shell->ended_at >= END_SECONDS) {
        bool goes_on = frame->next_map && !settings_flag(matches_get_mode(shell), "briefings");

        choices_make(shell, goes_on ? CHOICE_NEXT_MAP : CHOICE_OPEN, PAGE_END);
    }
}

static void show_frame(MusterShell *shell)
{
    Shown *shown = &shell->shown;
    g_autoptr(MusterFrame) before = shown->frame;
    const MusterSource *source = play_get_source(shell->play);

    shown->frame = muster_frame_ref(shell->play->frame);
    shown->screen.has_new_frame = true;
    shown->screen.team =
        content_seat_team(shown->frame->content, bindings_find_first_person(source));
    if (!before || before->content != shown->frame->content) {
        muster_value_unref(shown->readouts);
        shown->readouts = settings_read(source, "project.hud");
    }
    notices_update(shell->notices, shown->frame);
}

static void show_presentation(MusterShell *shell, Presentation *presentation)
{
    Shown *shown = &shell->shown;

    g_clear_pointer(&shown->presentation, presentation_free);
    shown->presentation = presentation;
    hot_keys_note(shell->hot_keys, presentation->hud);
    if (presentation->speed != shell->game_speed) {
        shell->game_speed = presentation->speed;
        shell_apply_speed(shell);
    }
    shown->screen.has_changed = true;
    shown->screen.has_look = presentation->has_look;
    shown->screen.look_at = presentation->look_at;
    for (guint index = 0; index < presentation->sounds->len; index++)
        g_ptr_array_add(shell->sounds, g_strdup(presentation->sounds->pdata[index]));
}

/* A match whose start took long shows its first frame, or else why it could not start. */
static void notice_start(MusterShell *shell)
{
    if (!shell->play || !shell->play->is_starting || !play_take_frame(shell->play))
        return;

    g_autoptr(GError) error = live_take_start_error(shell->play->live);

    shell->is_new_match = !error;
    if (error) {
        matches_leave(shell);
        shell_report(shell, error);
    }
}

/* A new match's first frame is shown before any other is taken. Its client half waits too, until
 * the host has placed the camera. */
static void advance_match(MusterShell *shell, const MusterViewpoint *viewpoint)
{
    MusterScreen *screen = &shell->shown.screen;
    Presentation *presentation = NULL;

    if (shell->is_new_match) {
        shell->is_new_match = false;
        screen->has_new_match = true;
        g_clear_pointer(&shell->shown.presentation, presentation_free);
        notices_clear(shell->notices);
        show_frame(shell);
        return;
    }

    if (shell->play->is_starting)
        return;
    if (play_take_frame(shell->play))
        show_frame(shell);
    presentation = play_exchange(shell->play, viewpoint, shell->time, shell->translation);
    if (presentation)
        show_presentation(shell, presentation);
    screen->blend = muster_live_get_blend(shell->play->live);
}

static void build_hud(MusterShell *shell)
{
    Shown *shown = &shell->shown;

    g_clear_pointer(&shown->hud, muster_hud_free);
    g_clear_pointer(&shown->speech, muster_drawing_free);
    shown->hud = muster_hud_new();
    shown->speech = muster_drawing_new();
    if (!shown->frame)
        return;

    if (shown->presentation)
        muster_hud_append(shown->hud, shown->presentation->hud);
    readouts_show(shown->readouts, shown->frame, shell->translation, shown->hud);
    notices_show(shell->notices, shown->frame, shell->translation, shown->speech, shown->hud);
}

static const char *choose_music(const MusterShell *shell)
{
    const Presentation *presentation = shell->shown.presentation;
    const MusterValue *maps = NULL;

    if (!shell->play)
        return settings_text(shell->menu_settings, "music");
    if (shell->ended_at >= 0)
        return "";
    if (presentation && presentation->music)
        return presentation->music;

    maps = muster_value_get(muster_source_get_merged(play_get_source(shell->play)), "maps");
    return settings_text(muster_value_get_member(maps, shell->play->frame->map), "music");
}

static void show_menu(MusterShell *shell)
{
    Shown *shown = &shell->shown;

    g_clear_pointer(&shown->menu, muster_hud_free);
    g_clear_pointer(&shown->content, muster_content_unref);
    shown->menu = menus_build(shell);
    shown->content = muster_content_ref(shell->content);
    g_free(shown->title);
    shown->title = g_strdup(translation_get(
        shell->translation,
        settings_text(muster_source_get_merged(shell_get_source(shell)), "project.name")));
    shell->is_menu_stale = false;
    if (!shell->play) {
        g_clear_pointer(&shown->frame, muster_frame_unref);
        g_clear_pointer(&shown->presentation, presentation_free);
    }
}

static void fill_screen(MusterShell *shell)
{
    Shown *shown = &shell->shown;
    MusterScreen *screen = &shown->screen;

    g_clear_pointer(&shown->sounds, g_ptr_array_unref);
    shown->sounds = shell->sounds;
    shell->sounds = g_ptr_array_new_with_free_func(g_free);
    g_free(shown->music);
    shown->music = g_strdup(choose_music(shell));

    screen->content = shown->frame ? shown->frame->content : shown->content;
    screen->frame = shown->frame;
    screen->marks = shown->presentation ? shown->presentation->marks : NULL;
    screen->speech = shown->speech;
    screen->hud = shown->hud;
    screen->menu = shown->menu;
    screen->page = shell->page;
    screen->music = shown->music;
    screen->sounds = (const char *const *)shown->sounds->pdata;
    screen->sound_count = shown->sounds->len;
    screen->wants_to_quit = shell->wants_to_quit;
    screen->title = shown->title;
}

const MusterScreen *muster_shell_advance(MusterShell *shell, const MusterViewpoint *viewpoint,
                                         double seconds)
{
    MusterScreen *screen = &shell->shown.screen;
    float blend = screen->blend;

    *screen = (MusterScreen){.team = screen->team, .blend = 1};
    shell->time += seconds;
    notice_start(shell);
    saving_advance(shell);
    if (shell->play) {
        notice_end(shell);
        advance_match(shell, viewpoint);
    }

    screen->has_changed |= screen->has_new_frame || shell->is_menu_stale;
    if (shell->is_menu_stale)
        show_menu(shell);
    if (screen->has_changed)
        build_hud(shell);

    screen->has_changed |= screen->blend != blend;
    fill_screen(shell);
    return screen;
}
