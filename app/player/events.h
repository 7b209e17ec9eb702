/* Turns SDL's events into the player's input, and keeps the gamepads open. */
#pragma once

#include <SDL.h>
#include <muster/shell.h>

enum {
    MAX_GAMEPADS = 8
};

/* Zero is ready for use. A gamepad keeps its number when another is unplugged. */
typedef struct Events {
    SDL_GameController *gamepads[MAX_GAMEPADS];
} Events;

/* Returns whether the event is input. */
bool events_translate(Events *events, const SDL_Event *event, MusterInput *input);

/* Tells the shell what the person's layout has on each key. */
void events_name_keys(MusterShell *shell);

void events_clear(Events *events);
