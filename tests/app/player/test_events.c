#include "player/events.h"

#include <glib.h>

/* Every input that SDL has waiting, as "GAMEPAD:CONTROL=VALUE ...". */
static char *drain(Events *events)
{
    GString *text = g_string_new(NULL);
    MusterInput input;
    SDL_Event event;

    while (SDL_PollEvent(&event)) {
        if (events_translate(events, &event, &input) && input.value != 0)
            g_string_append_printf(text, "%u:%s=%d ", input.device, input.control,
                                   (int)(input.value * 100));
    }
    return g_string_free(text, FALSE);
}

static SDL_Joystick *plug_in(Events *events)
{
    int device = SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, 4,
                                           SDL_CONTROLLER_BUTTON_DPAD_RIGHT + 1, 0);

    g_assert_cmpint(device, >=, 0);
    g_free(drain(events));
    return SDL_JoystickFromInstanceID(SDL_JoystickGetDeviceInstanceID(device));
}

static void assert_drained(Events *events, const char *expected)
{
    g_autofree char *text = drain(events);

    g_assert_cmpstr(text, ==, expected);
}

static void test_gamepads(void)
{
    Events events = {0};
    SDL_Joystick *first = NULL;
    SDL_Joystick *second = NULL;

    /* Real gamepads on this machine would take the first numbers. */
    SDL_SetHint(SDL_HINT_GAMECONTROLLER_IGNORE_DEVICES_EXCEPT, "0x0000/0x0000");
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    g_assert_cmpint(SDL_Init(SDL_INIT_GAMECONTROLLER), ==, 0);
    first = plug_in(&events);
    second = plug_in(&events);

    SDL_JoystickSetVirtualAxis(first, SDL_CONTROLLER_AXIS_LEFTX, SDL_JOYSTICK_AXIS_MIN);
    assert_drained(&events, "0:leftx=-100 ");

    SDL_JoystickDetachVirtual(SDL_NumJoysticks() - 2);
    g_free(drain(&events));
    SDL_JoystickSetVirtualButton(second, SDL_CONTROLLER_BUTTON_A, SDL_PRESSED);
    assert_drained(&events, "1:a=100 ");

    events_clear(&events);
    SDL_Quit();
}

static void test_keys(void)
{
    static const struct {
        SDL_Scancode place;
        SDL_Keycode code;
        const char *name;
    } keys[] = {
        {SDL_SCANCODE_W, SDLK_w, "w"},
        {SDL_SCANCODE_W, SDLK_z, "w"}, /* French */
        {SDL_SCANCODE_W, 0x446, "w"},  /* Russian */
        {SDL_SCANCODE_1, SDLK_AMPERSAND, "1"},
        {SDL_SCANCODE_SEMICOLON, 0xf1, ";"},
        {SDL_SCANCODE_SPACE, SDLK_SPACE, "space"},
        {SDL_SCANCODE_LEFT, SDLK_LEFT, "left"},
        {SDL_SCANCODE_RETURN, SDLK_RETURN, "enter"},
        {SDL_SCANCODE_CAPSLOCK, SDLK_ESCAPE, "escape"},
        {SDL_SCANCODE_RSHIFT, SDLK_RSHIFT, "shift"},
        {SDL_SCANCODE_F10, SDLK_F10, "f10"},
    };
    Events events = {0};
    MusterInput input;

    for (size_t index = 0; index < G_N_ELEMENTS(keys); index++) {
        SDL_Event event = {
            .key = {.type = SDL_KEYDOWN, .keysym = {keys[index].place, keys[index].code}}};

        g_assert_true(events_translate(&events, &event, &input));
        g_assert_cmpstr(input.control, ==, keys[index].name);

        event.key.repeat = 1;
        g_assert_false(events_translate(&events, &event, &input));
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/events/a-gamepad-keeps-its-number-when-another-goes", test_gamepads);
    g_test_add_func("/events/keys-are-named-by-their-places", test_keys);
    return g_test_run();
}
