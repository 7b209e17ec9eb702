#include <string.h>

#include "view/player.h"

/* How far a stick leans to move through a menu. */
static const float STICK_LEAN = 0.6f;

/* Presses of one key that come closer together than this are one burst. */
static const double BURST_SECONDS = 0.75;

static const MusterHudElement *get_element(const MusterPlayer *player, uint32_t index)
{
    uint32_t count = 0;
    const MusterHudElement *elements = muster_hud_get_elements(player->panel.hud, &count);

    return index < count ? &elements[index] : NULL;
}

static Box get_box(const MusterPlayer *player, uint32_t index)
{
    Box box = g_array_index(player->panel.boxes, Box, index);

    return (Box){muster_scale(box.low, 1 / player->panel.scale),
                 muster_scale(box.high, 1 / player->panel.scale)};
}

static bool is_live_button(const MusterHudElement *element)
{
    return element && element->kind == MUSTER_HUD_BUTTON && !(element->flags & MUSTER_HUD_DISABLED);
}

static bool has_menu(const MusterPlayer *player)
{
    return player->screen->menu != NULL;
}

uint32_t controls_find_pointed(const MusterPlayer *player)
{
    if (!player->has_pointer)
        return MUSTER_NONE;
    return hud_find(player->panel.hud, player->panel.boxes,
                    muster_scale(player->pointer, player->panel.scale));
}

uint32_t controls_find_focused(const MusterPlayer *player)
{
    if (is_live_button(get_element(player, player->focus)))
        return player->focus;
    for (uint32_t index = 0; get_element(player, index); index++) {
        if (is_live_button(get_element(player, index)))
            return index;
    }
    return MUSTER_NONE;
}

bool controls_is_held(const MusterPlayer *player, const char *key)
{
    return g_hash_table_contains(player->held, muster_shell_find_key(player->shell, key));
}

/* What was drawn for one page never acts on the next. */
static void press_button(MusterPlayer *player, const MusterHudElement *button)
{
    if (is_live_button(button) && player->panel.page == player->screen->page)
        muster_shell_handle(player->shell, &(MusterInput){.kind = MUSTER_INPUT_ACTION,
                                                          .at = muster_camera_to_map(
                                                              &player->camera, player->pointer),
                                                          .action = button->action,
                                                          .argument = button->argument});
}

/* Moves the focus to the next or previous button, and wraps round at the ends. */
static void move_focus(MusterPlayer *player, int step)
{
    uint32_t count = player->panel.boxes->len;
    uint32_t index = controls_find_focused(player);

    if (index == MUSTER_NONE)
        return;
    do
        index = (index + count + (uint32_t)step) % count;
    while (!is_live_button(get_element(player, index)));
    player->focus = index;
}

static bool is_among(const char *control, const char *first, const char *second)
{
    return g_str_equal(control, first) || g_str_equal(control, second);
}

/* Notes a press of a key that confirms. Returns whether it is part of a burst that began in the
 * match, which must not press a button of a page that has opened meanwhile. */
static bool note_hammering(MusterPlayer *player, const char *control)
{
    if (has_menu(player) && !(player->hammering_left > 0 && g_str_equal(player->hammered, control)))
        return false;

    player->hammered = g_intern_string(control);
    player->hammering_left = BURST_SECONDS;
    return true;
}

/* Returns whether the menu has a use for the key. */
static bool navigate(MusterPlayer *player, const char *key)
{
    if (is_among(key, "up", "left"))
        move_focus(player, -1);
    else if (is_among(key, "down", "right") || g_str_equal(key, "tab"))
        move_focus(player, 1);
    else if (is_among(key, "enter", "space"))
        press_button(player, get_element(player, controls_find_focused(player)));
    else
        return false;
    return true;
}

static bool press_hotkey(MusterPlayer *player, const char *key)
{
    for (uint32_t index = 0; get_element(player, index); index++) {
        const MusterHudElement *element = get_element(player, index);

        if (element->kind == MUSTER_HUD_BUTTON && element->key &&
            g_str_equal(muster_shell_find_key(player->shell, element->key), key)) {
            press_button(player, element);
            return true;
        }
    }
    return false;
}

static void look_at_minimap(MusterPlayer *player)
{
    MusterVec2 map = muster_scene_get_size(player->scene);

    for (uint32_t index = 0; get_element(player, index); index++) {
        Box box = get_box(player, index);

        if (get_element(player, index)->kind == MUSTER_HUD_MINIMAP)
            player->camera.centre =
                muster_scale(muster_sub(player->pointer, box.low), map.x / box_size(box).x);
    }
}

/* Returns whether the HUD or the camera takes it. */
static bool press_pointer(MusterPlayer *player, const char *button)
{
    const MusterHudElement *pointed = get_element(player, controls_find_pointed(player));

    if (g_str_equal(button, MUSTER_MOUSE_MIDDLE) && !has_menu(player)) {
        player->drag = DRAG_CAMERA;
        return true;
    }

    if (g_str_equal(button, MUSTER_MOUSE_LEFT) && is_live_button(pointed)) {
        player->drag = DRAG_BUTTON;
        player->held_action = pointed->action;
        player->held_argument = pointed->argument;
    } else if (g_str_equal(button, MUSTER_MOUSE_LEFT) && pointed &&
               pointed->kind == MUSTER_HUD_MINIMAP) {
        player->drag = DRAG_MINIMAP;
        look_at_minimap(player);
    }
    return pointed != NULL;
}

static void pass_on(MusterPlayer *player, const MusterInput *input)
{
    MusterInput on_map = *input;

    on_map.at = muster_camera_to_map(&player->camera, player->pointer);
    muster_shell_handle(player->shell, &on_map);
}

static bool is_pointer_button(const char *control)
{
    return is_among(control, MUSTER_MOUSE_LEFT, MUSTER_MOUSE_RIGHT) ||
           g_str_equal(control, MUSTER_MOUSE_MIDDLE);
}

static void move_pointer(MusterPlayer *player, MusterVec2 at)
{
    if (player->drag == DRAG_CAMERA)
        muster_camera_pan(&player->camera, muster_sub(at, player->pointer));

    player->pointer = at;
    player->has_pointer = true;
    if (player->drag == DRAG_MINIMAP)
        look_at_minimap(player);
    if (has_menu(player) && is_live_button(get_element(player, controls_find_pointed(player))))
        player->focus = controls_find_pointed(player);
}

/* Returns whether the menu or the HUD takes it. */
static bool press_panel(MusterPlayer *player, const char *control)
{
    if (is_pointer_button(control) && press_pointer(player, control))
        return true;
    if (is_among(control, "enter", "space") && note_hammering(player, control) && has_menu(player))
        return true;
    return has_menu(player) ? navigate(player, control) : press_hotkey(player, control);
}

static void press(MusterPlayer *player, const MusterInput *input)
{
    bool is_taken = false;

    if (is_pointer_button(input->control))
        move_pointer(player, input->at);
    else if (g_hash_table_contains(player->held, input->control))
        return;

    if (!muster_shell_awaits_key(player->shell))
        is_taken = press_panel(player, input->control);

    g_hash_table_insert(player->held, g_strdup(input->control), GINT_TO_POINTER(!is_taken));
    if (!is_taken)
        pass_on(player, input);
}

/* The HUD is made afresh between a press and its release, so a button is known by its action. */
static void release_pointer(MusterPlayer *player)
{
    const MusterHudElement *pointed = get_element(player, controls_find_pointed(player));

    if (player->drag == DRAG_BUTTON && pointed && pointed->action == player->held_action &&
        pointed->argument == player->held_argument)
        press_button(player, pointed);
    player->drag = DRAG_NONE;
}

static void release(MusterPlayer *player, const MusterInput *input)
{
    if (is_pointer_button(input->control)) {
        move_pointer(player, input->at);
        release_pointer(player);
    }
    if (g_hash_table_lookup(player->held, input->control))
        pass_on(player, input);
    g_hash_table_remove(player->held, input->control);
}

static void use_gamepad(MusterPlayer *player, const MusterInput *input)
{
    int *side = &player->stick_sides[input->device % MAX_GAMEPADS];
    int leaning = (input->value > STICK_LEAN) - (input->value < -STICK_LEAN);

    if (muster_shell_awaits_key(player->shell)) {
        if (leaning > 0)
            pass_on(player, input);
        return;
    }

    if (g_str_equal(input->control, "a") && leaning > 0 && note_hammering(player, input->control) &&
        has_menu(player))
        return;

    if (g_str_equal(input->control, "lefty")) {
        if (has_menu(player) && leaning != 0 && leaning != *side)
            move_focus(player, leaning);
        *side = leaning;
    } else if (has_menu(player) && leaning > 0) {
        if (g_str_has_prefix(input->control, "dp"))
            navigate(player, input->control + strlen("dp"));
        else if (g_str_equal(input->control, "a"))
            navigate(player, "enter");
    }

    if (!has_menu(player) || is_among(input->control, "b", "start"))
        pass_on(player, input);
}

void muster_player_handle(MusterPlayer *player, const MusterInput *input)
{
    player->is_stale = true;
    switch (input->kind) {
    case MUSTER_INPUT_PRESS:
        press(player, input);
        break;
    case MUSTER_INPUT_RELEASE:
        release(player, input);
        break;
    case MUSTER_INPUT_MOVE:
        move_pointer(player, input->at);
        break;
    case MUSTER_INPUT_LEAVE:
        player->has_pointer = false;
        break;
    case MUSTER_INPUT_SCROLL:
        if (!has_menu(player))
            player_camera_zoom(player, input->value);
        break;
    case MUSTER_INPUT_GAMEPAD:
        use_gamepad(player, input);
        break;
    case MUSTER_INPUT_BLUR:
        g_hash_table_remove_all(player->held);
        player->drag = DRAG_NONE;
        pass_on(player, input);
        break;
    case MUSTER_INPUT_ACTION:
        pass_on(player, input);
        break;
    }
}

bool muster_player_has_hud_at(const MusterPlayer *player, MusterVec2 place)
{
    return has_menu(player) || hud_find(player->panel.hud, player->panel.boxes,
                                        muster_scale(place, player->panel.scale)) != MUSTER_NONE;
}

bool muster_player_find_button(const MusterPlayer *player, const char *text, MusterVec2 *centre)
{
    for (uint32_t index = 0; get_element(player, index); index++) {
        const MusterHudElement *element = get_element(player, index);

        if (element->kind == MUSTER_HUD_BUTTON && g_strcmp0(element->text, text) == 0) {
            *centre = box_centre(get_box(player, index));
            return true;
        }
    }
    return false;
}
