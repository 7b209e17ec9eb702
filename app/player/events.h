/* Turns SDL's events into the player's input, and keeps the gamepads open. */
#pragma once

#include <SDL.h>
#include <muster/input.h>

enum {
    MAX_GAMEPADS = 8,
    MAX_KEY_NAME = 32
};

/* Zero is ready for use. A gamepad keeps its number when another is unplugged. */
typedef struct Events {
    SDL_GameController *gamepads[MAX_GAMEPADS];
    char key[MAX_KEY_NAME];
} Events;

/* Returns whether the event is input. Its control's name lasts until the next call. */
bool events_translate(Events *events, const SDL_Event *event, MusterInput *input);

void events_clear(Events *events);
