#include "player/events.h"

#include <glib.h>

static const struct {
    SDL_Keycode code;
    const char *name;
} OWN_KEY_NAMES[] = {
    {SDLK_RETURN, "enter"}, {SDLK_KP_ENTER, "enter"}, {SDLK_LSHIFT, "shift"},
    {SDLK_RSHIFT, "shift"}, {SDLK_LCTRL, "ctrl"},     {SDLK_RCTRL, "ctrl"},
    {SDLK_LALT, "alt"},     {SDLK_RALT, "alt"},
};

/* NULL unless the place is among those that type characters. */
static const char *name_place(SDL_Scancode place)
{
    const char *name = SDL_GetScancodeName(place);

    if (place == SDL_SCANCODE_NONUSBACKSLASH)
        return "<";
    if (place == SDL_SCANCODE_NONUSHASH)
        return "\\";
    return *name && !name[1] ? g_intern_string((char[]){g_ascii_tolower(*name), '\0'}) : NULL;
}

/* The others go by what the system makes of them, so a Caps Lock that is a Ctrl stays one. */
static const char *name_key(const SDL_Keysym *key)
{
    g_autofree char *name = g_utf8_strdown(SDL_GetKeyName(key->sym), -1);

    if (name_place(key->scancode))
        return name_place(key->scancode);
    for (size_t index = 0; index < G_N_ELEMENTS(OWN_KEY_NAMES); index++) {
        if (OWN_KEY_NAMES[index].code == key->sym)
            return OWN_KEY_NAMES[index].name;
    }
    return g_intern_string(name);
}

void events_name_keys(MusterShell *shell)
{
    for (SDL_Scancode place = 0; place <= SDL_SCANCODE_NONUSBACKSLASH; place++) {
        const char *name = place != SDL_SCANCODE_NONUSHASH ? name_place(place) : NULL;
        const char *legend = SDL_GetKeyName(SDL_GetKeyFromScancode(place));

        if (name)
            muster_shell_set_key_legend(shell, name,
                                        g_utf8_strlen(legend, -1) == 1 ? legend : name);
    }
}

static const char *name_button(uint8_t button)
{
    if (button == SDL_BUTTON_LEFT)
        return MUSTER_MOUSE_LEFT;
    if (button == SDL_BUTTON_MIDDLE)
        return MUSTER_MOUSE_MIDDLE;
    return button == SDL_BUTTON_RIGHT ? MUSTER_MOUSE_RIGHT : NULL;
}

/* With NULL, a free number. MUSTER_NONE if there is none. */
static uint32_t find_gamepad(const Events *events, const SDL_GameController *gamepad)
{
    for (uint32_t number = 0; number < MAX_GAMEPADS; number++) {
        if (events->gamepads[number] == gamepad)
            return number;
    }
    return MUSTER_NONE;
}

static uint32_t find_instance(const Events *events, SDL_JoystickID instance)
{
    const SDL_GameController *gamepad = SDL_GameControllerFromInstanceID(instance);

    return gamepad ? find_gamepad(events, gamepad) : MUSTER_NONE;
}

static void plug_in(Events *events, int device)
{
    uint32_t number = find_gamepad(events, NULL);

    if (number != MUSTER_NONE &&
        find_instance(events, SDL_JoystickGetDeviceInstanceID(device)) == MUSTER_NONE)
        events->gamepads[number] = SDL_GameControllerOpen(device);
}

static void unplug(Events *events, SDL_JoystickID instance)
{
    uint32_t number = find_instance(events, instance);

    if (number != MUSTER_NONE)
        g_clear_pointer(&events->gamepads[number], SDL_GameControllerClose);
}

static bool translate_gamepad(Events *events, const SDL_Event *event, MusterInput *input)
{
    input->kind = MUSTER_INPUT_GAMEPAD;
    if (event->type == SDL_CONTROLLERAXISMOTION) {
        input->device = find_instance(events, event->caxis.which);
        input->control = SDL_GameControllerGetStringForAxis(event->caxis.axis);
        input->value = MAX((float)event->caxis.value / SDL_JOYSTICK_AXIS_MAX, -1);
    } else {
        input->device = find_instance(events, event->cbutton.which);
        input->control = SDL_GameControllerGetStringForButton(event->cbutton.button);
        input->value = event->cbutton.state == SDL_PRESSED;
    }
    return input->control && input->device != MUSTER_NONE;
}

bool events_translate(Events *events, const SDL_Event *event, MusterInput *input)
{
    *input = (MusterInput){0};
    switch (event->type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        input->kind = event->type == SDL_KEYDOWN ? MUSTER_INPUT_PRESS : MUSTER_INPUT_RELEASE;
        input->control = name_key(&event->key.keysym);
        return !event->key.repeat && *input->control;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        input->kind =
            event->type == SDL_MOUSEBUTTONDOWN ? MUSTER_INPUT_PRESS : MUSTER_INPUT_RELEASE;
        input->control = name_button(event->button.button);
        input->at = (MusterVec2){(float)event->button.x, (float)event->button.y};
        return input->control != NULL;
    case SDL_MOUSEMOTION:
        input->kind = MUSTER_INPUT_MOVE;
        input->at = (MusterVec2){(float)event->motion.x, (float)event->motion.y};
        return true;
    case SDL_MOUSEWHEEL:
        input->kind = MUSTER_INPUT_SCROLL;
        input->value = event->wheel.preciseY;
        return true;
    case SDL_WINDOWEVENT:
        input->kind =
            event->window.event == SDL_WINDOWEVENT_LEAVE ? MUSTER_INPUT_LEAVE : MUSTER_INPUT_BLUR;
        return event->window.event == SDL_WINDOWEVENT_LEAVE ||
               event->window.event == SDL_WINDOWEVENT_FOCUS_LOST;
    case SDL_CONTROLLERAXISMOTION:
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP:
        return translate_gamepad(events, event, input);
    case SDL_CONTROLLERDEVICEADDED:
        plug_in(events, event->cdevice.which);
        return false;
    case SDL_CONTROLLERDEVICEREMOVED:
        unplug(events, event->cdevice.which);
        return false;
    default:
        return false;
    }
}

void events_clear(Events *events)
{
    for (int number = 0; number < MAX_GAMEPADS; number++)
        g_clear_pointer(&events->gamepads[number], SDL_GameControllerClose);
}
