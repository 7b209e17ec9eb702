#include "view/player.h"

#include "shell/settings.h"

#define SHADE_COLOUR 0x080a12a0u
#define SKY_COLOUR 0x0b0e18ffu

/* The HUD has its stated size on a view of this many logical pixels, and scales in steps. */
enum {
    USUAL_WIDTH = 1120,
    USUAL_HEIGHT = 680,
    SCALE_STEPS = 8
};

static const float MIN_HUD_SCALE = 0.75f;

/* A sound fades to nothing this many half screens from the middle. */
static const float HEARING = 2.5f;

static void read_project(MusterPlayer *player)
{
    const MusterSource *source = muster_content_get_source(player->screen->content);

    g_clear_pointer(&player->content, muster_content_unref);
    player->content = muster_content_ref(player->screen->content);
    muster_value_unref(player->project);
    player->project = settings_read(source, "project");
}

static void update_scene(MusterPlayer *player)
{
    const MusterScreen *screen = player->screen;

    if (screen->content != player->content)
        read_project(player);

    /* Showing no map ends the visuals of the match before. */
    if (screen->has_new_match || (!screen->frame && screen->has_changed))
        muster_scene_show_map(player->scene, muster_content_get_source(screen->content), NULL);
    if (screen->frame)
        muster_scene_show_frame(player->scene, screen->frame, screen->blend);
}

MusterPlayer *muster_player_new(MusterShell *shell)
{
    static const MusterScreen blank;
    MusterPlayer *player = g_new0(MusterPlayer, 1);

    player->shell = shell;
    player->screen = &blank;
    player->scene = muster_scene_new();
    player->speaker = speaker_new();
    player->camera = (MusterCamera){.zoom = 1, .size = {USUAL_WIDTH, USUAL_HEIGHT}, .scale = 1};
    player->panel = (Panel){muster_hud_new(), g_array_new(FALSE, FALSE, sizeof(Box)), .scale = 1};
    player->focus = MUSTER_NONE;
    player->held = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    muster_player_advance(player, 0);
    player->is_stale = true;
    return player;
}

void muster_player_free(MusterPlayer *player)
{
    muster_shell_free(player->shell);
    speaker_free(player->speaker);
    overview_clear(&player->minimap);
    muster_scene_free(player->scene);
    muster_content_unref(player->content);
    muster_value_unref(player->project);
    muster_hud_free(player->panel.hud);
    g_array_unref(player->panel.boxes);
    g_hash_table_unref(player->held);
    g_free(player);
}

MusterShell *muster_player_get_shell(MusterPlayer *player)
{
    return player->shell;
}

MusterScene *muster_player_get_scene(MusterPlayer *player)
{
    return player->scene;
}

const MusterScreen *muster_player_get_screen(const MusterPlayer *player)
{
    return player->screen;
}

MusterCamera *muster_player_get_camera(MusterPlayer *player)
{
    return &player->camera;
}

void muster_player_set_edge_panning(MusterPlayer *player, bool pans)
{
    player->pans_at_edges = pans;
}

void muster_player_show_hud(MusterPlayer *player, bool is_shown)
{
    player->hides_hud = !is_shown;
    player->is_stale = true;
}

/* `place` is NULL for a sound that is everywhere. */
static void play_sound(MusterPlayer *player, const char *sound, const MusterVec2 *place)
{
    const MusterCamera *camera = &player->camera;
    MusterVec2 aside = {0};
    float volume = 1;

    if (place) {
        aside = muster_scale(muster_sub(*place, camera->centre), 2 * camera->zoom / camera->size.x);
        volume = muster_min((HEARING - muster_length(aside)) / (HEARING - 1), 1);
    }
    if (volume > 0 && sound && *sound)
        speaker_play(player->speaker, player->scene->art.source, sound, volume, aside.x);
}

static void play_events(MusterPlayer *player, const MusterFrame *frame)
{
    const Art *art = &player->scene->art;

    for (uint32_t index = 0; index < frame->event_count; index++) {
        const MusterEvent *event = &frame->events[index];
        int depth = 0;

        if (event->kind == MUSTER_EVENT_SOUND)
            play_sound(player, event->name,
                       muster_entity_is_none(event->entity) ? NULL : &event->from);
        for (uint32_t visual = effects_first_visual(art, event); visual != MUSTER_NONE;
             visual = effects_next_visual(art, visual, &depth))
            play_sound(player, art->visuals[visual].sound, &event->from);
    }
}

static void update_sound(MusterPlayer *player, float seconds)
{
    const MusterPreferences *preferences = muster_shell_get_preferences(player->shell);
    const MusterScreen *screen = player->screen;

    speaker_set_volumes(player->speaker, preferences->sound_volume, preferences->music_volume);
    speaker_set_music(player->speaker, player->scene->art.source, screen->music);
    speaker_advance(player->speaker, seconds);
    for (uint32_t index = 0; index < screen->sound_count; index++)
        play_sound(player, screen->sounds[index], NULL);
    if (screen->has_new_frame)
        play_events(player, screen->frame);
}

static bool has_camera_moved(const MusterPlayer *player)
{
    const MusterCamera *now = &player->camera;
    const MusterCamera *then = &player->drawn_camera;

    return muster_distance(now->centre, then->centre) > 0 || now->zoom != then->zoom ||
           muster_distance(now->size, then->size) > 0 || now->scale != then->scale;
}

bool muster_player_advance(MusterPlayer *player, double seconds)
{
    MusterViewpoint viewpoint = player_camera_get_viewpoint(player);
    uint32_t page = player->screen->page;

    player->screen = muster_shell_advance(player->shell, &viewpoint, seconds);
    if (player->screen->page != page)
        player->focus = MUSTER_NONE;
    player->hammering_left -= seconds;

    update_scene(player);
    player_camera_advance(player, (float)seconds);
    update_sound(player, (float)seconds);
    player->is_stale |= player->screen->has_changed || has_camera_moved(player);
    return player->is_stale;
}

static float get_hud_scale(const Canvas *canvas)
{
    MusterVec2 size = muster_scale(canvas->camera.size, 1 / canvas->camera.scale);
    float fit = muster_min(size.x / USUAL_WIDTH, size.y / USUAL_HEIGHT);

    return muster_max(floorf(fit * SCALE_STEPS) / SCALE_STEPS, MIN_HUD_SCALE) *
           canvas->camera.scale;
}

/* Without a picture, there is a glow of the accent colour. */
static void draw_title_backdrop(MusterPlayer *player, Canvas *canvas)
{
    Image *image = art_get_image(&player->scene->art, settings_text(player->project, "menu.image"));
    MusterColour accent = settings_colour(player->project, "menu.accent");
    Box screen = painter_get_screen(canvas->painter);

    painter_gradient(canvas->painter, screen, SKY_COLOUR, colour_mix(SKY_COLOUR, accent, 0.35f));
    if (image && image->width > 0)
        canvas_draw_backdrop(canvas, image);
}

/* Lays the elements out and keeps them for the input that follows. */
static void draw_panel(MusterPlayer *player, Canvas *canvas, const MusterHud *hud, bool has_input)
{
    Panel *panel = &player->panel;
    HudLook look = {get_hud_scale(canvas), settings_colour(player->project, "menu.accent"),
                    MUSTER_NONE,           MUSTER_NONE,
                    &player->minimap,      player->shell};
    HudMetrics metrics = {canvas->typesetter, look.scale, canvas->camera.size,
                          muster_scene_get_size(player->scene)};
    uint32_t pointed = MUSTER_NONE;

    muster_hud_free(panel->hud);
    g_array_unref(panel->boxes);
    *panel = (Panel){muster_hud_new(), hud_lay_out(hud, &metrics), canvas->camera.scale,
                     player->screen->page};
    muster_hud_append(panel->hud, hud);

    if (has_input) {
        pointed = controls_find_pointed(player);
        look.pointed = player->screen->menu ? controls_find_focused(player) : pointed;
        look.pressed = player->drag == DRAG_BUTTON ? pointed : MUSTER_NONE;
    }
    hud_draw(canvas, hud, panel->boxes, &look);
    hud_draw_tooltip(canvas, hud, panel->boxes, pointed, look.scale);
}

static void draw_panels(MusterPlayer *player, Canvas *canvas)
{
    const MusterScreen *screen = player->screen;

    if (screen->frame)
        draw_panel(player, canvas, screen->hud, !screen->menu);
    if (screen->menu && screen->frame)
        shape_box(canvas->painter, painter_get_screen(canvas->painter), SHADE_COLOUR);
    if (screen->menu)
        draw_panel(player, canvas, screen->menu, true);
}

void muster_player_draw(MusterPlayer *player, MusterRenderer *renderer,
                        const MusterDrawing *overlay)
{
    const MusterScreen *screen = player->screen;
    const MusterDrawing *overlays[] = {screen->marks, screen->speech, overlay};
    Canvas *canvas = renderer_begin(renderer, player->scene, &player->camera);

    if (screen->frame)
        renderer_draw_scene(renderer, overlays, G_N_ELEMENTS(overlays));
    else
        draw_title_backdrop(player, canvas);
    if (!screen->frame || !player->hides_hud)
        draw_panels(player, canvas);

    renderer_end(renderer);
    player->drawn_camera = player->camera;
    player->is_stale = false;
}
