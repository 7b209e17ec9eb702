/* Turns keys and gamepads into the project's named inputs, for each seat that a person takes. The
 * first such seat has the first gamepad, and so on. */
#pragma once

#include "shell/keys.h"

#include <muster/input.h>
#include <muster/live.h>

typedef struct Bindings Bindings;

Bindings *bindings_new(const Keys *keys);
void bindings_free(Bindings *bindings);

/* Call it for each frame in which the match has moved on. */
void bindings_count_frame(Bindings *bindings);

void bindings_handle(Bindings *bindings, const MusterInput *input);

/* Of a game's key, wherever the person has moved it. */
bool bindings_is_held(const Bindings *bindings, const char *key);

/* Sends a command for each input whose value the match does not have yet. */
void bindings_send(Bindings *bindings, const MusterSource *source, MusterLive *live);

/* The first seat that a person takes, or else 0. */
uint32_t bindings_find_first_person(const MusterSource *source);
