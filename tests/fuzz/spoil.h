/* Changes the state within a saved game, and keeps the file's framing sound. */
#pragma once

#include <glib.h>

/* Gets the snapshot or the client half's memories, and returns it or a floating replacement. */
typedef GVariant *(*Spoiler)(GVariant *part, void *data);

/* NULL if the input is no saved game. */
GBytes *spoil_saved_game(GBytes *input, Spoiler spoil, void *data);

/* A floating copy of a container, with one child replaced by what `spoil` makes of it. */
GVariant *spoil_child(GVariant *container, gsize index, Spoiler spoil, void *data);
