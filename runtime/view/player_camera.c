#include "shell/settings.h"
#include "view/player.h"

/* Lengths are in logical pixels, and the speed is in logical pixels a second. */
enum {
    EDGE_WIDTH = 6,
    PAN_SPEED = 900,
    MAX_ZOOM = 128
};

static const float ZOOM_PER_NOTCH = 1.2f;

/* The share of the way to its entity that a following camera has left after a second. */
static const float FOLLOW_LAG = 0.0005f;

/* Where the person's team stands, or else the middle of the map. */
static MusterVec2 find_home(const MusterScreen *screen, MusterVec2 map_size)
{
    const MusterFrame *frame = screen->frame;
    MusterVec2 sum = {0};
    uint32_t count = 0;

    if (frame->followed)
        return frame->followed->position;
    for (uint32_t index = 0; index < frame->entity_count && screen->team != MUSTER_NONE; index++) {
        if (frame->entities[index].team == screen->team) {
            sum = muster_add(sum, frame->entities[index].position);
            count++;
        }
    }
    return count > 0 ? muster_scale(sum, 1 / (float)count) : muster_scale(map_size, 0.5f);
}

static float get_fitting_zoom(const MusterPlayer *player)
{
    MusterCamera fitted = player->camera;

    muster_camera_fit(&fitted, muster_scene_get_size(player->scene));
    return fitted.zoom;
}

static bool is_fixed(const MusterPlayer *player)
{
    MusterVec2 size = muster_scene_get_size(player->scene);
    float largest =
        settings_number(player->project, "camera.largest_whole", 0, MUSTER_MAX_MAP_SIDE);

    return settings_flag(player->project, "camera.whole_map") &&
           (largest == 0 || muster_max(size.x, size.y) <= largest);
}

static bool lists_key(const MusterValue *keys, const char *key)
{
    for (size_t index = 0; index < muster_value_get_count(keys); index++) {
        if (g_ascii_strcasecmp(muster_value_get_string(muster_value_get_item(keys, index), ""),
                               key) == 0)
            return true;
    }
    return false;
}

static bool binds_key(const MusterValue *inputs, const char *key)
{
    for (size_t index = 0; index < muster_value_get_count(inputs); index++) {
        const MusterValue *input = muster_value_get_item(inputs, index);

        if (lists_key(muster_value_get(input, "keys"), key) ||
            lists_key(muster_value_get(input, "negative_keys"), key))
            return true;
    }
    return false;
}

/* A key that the game has an input for is not the camera's. */
static bool pans_by(const MusterPlayer *player, const char *key)
{
    const MusterValue *seats = muster_value_get(player->project, "seats");
    bool is_free = controls_is_held(player, key) &&
                   !binds_key(muster_value_get(player->project, "input"), key);

    for (size_t seat = 0; seat < muster_value_get_count(seats) && is_free; seat++)
        is_free = !binds_key(muster_value_get(muster_value_get_item(seats, seat), "input"), key);
    return is_free;
}

static float get_push(const MusterPlayer *player, const char *letter, const char *arrow,
                      float from_edge)
{
    bool is_at_edge = player->pans_at_edges && player->has_pointer && player->drag == DRAG_NONE &&
                      from_edge < EDGE_WIDTH;

    return is_at_edge || pans_by(player, letter) || pans_by(player, arrow);
}

static void pan(MusterPlayer *player, float seconds)
{
    MusterVec2 near = player->pointer;
    MusterVec2 far = muster_sub(player->camera.size, near);
    MusterVec2 push = {get_push(player, "a", "left", near.x) -
                           get_push(player, "d", "right", far.x),
                       get_push(player, "w", "up", near.y) - get_push(player, "s", "down", far.y)};

    muster_camera_pan(&player->camera, muster_scale(muster_normalize(push), PAN_SPEED * seconds));
}

static void follow(MusterPlayer *player, float seconds)
{
    MusterCamera *camera = &player->camera;
    MusterVec2 goal = scene_get_position(player->scene, player->screen->frame->followed);
    MusterVec2 behind = muster_scale(muster_sub(camera->centre, goal), powf(FOLLOW_LAG, seconds));

    camera->centre = muster_length(behind) * camera->zoom < 0.1f ? goal : muster_add(goal, behind);
}

void player_camera_advance(MusterPlayer *player, float seconds)
{
    const MusterScreen *screen = player->screen;
    MusterVec2 map_size = muster_scene_get_size(player->scene);
    MusterCamera *camera = &player->camera;

    if (!screen->frame)
        return;
    if (is_fixed(player)) {
        muster_camera_fit(camera, map_size);
        return;
    }

    if (screen->has_new_match) {
        camera->zoom = settings_number(player->project, "camera.zoom", 1, MUSTER_CAMERA_MAX_ZOOM);
        camera->centre = find_home(screen, map_size);
    }
    if (screen->has_look)
        camera->centre = screen->look_at;

    if (screen->frame->followed)
        follow(player, seconds);
    else if (!screen->menu)
        pan(player, seconds);
    muster_camera_confine(camera, map_size);
}

void player_camera_zoom(MusterPlayer *player, float notches)
{
    MusterCamera *camera = &player->camera;
    float usual = settings_number(player->project, "camera.zoom", 1, MUSTER_CAMERA_MAX_ZOOM);
    float zoom =
        muster_clamp(camera->zoom * powf(ZOOM_PER_NOTCH, notches),
                     muster_min(get_fitting_zoom(player), usual), muster_max(MAX_ZOOM, usual));

    if (player->screen->frame && !is_fixed(player))
        muster_camera_zoom_at(camera, zoom,
                              player->screen->frame->followed ? muster_scale(camera->size, 0.5f)
                                                              : player->pointer);
}

MusterViewpoint player_camera_get_viewpoint(const MusterPlayer *player)
{
    Box view = camera_get_view(&player->camera);

    return (MusterViewpoint){
        .pointer = muster_camera_to_map(&player->camera, player->pointer),
        .has_pointer = player->has_pointer && !player->screen->menu && player->drag == DRAG_NONE &&
                       controls_find_pointed(player) == MUSTER_NONE,
        .zoom = player->camera.zoom,
        .low = view.low,
        .high = view.high,
    };
}
