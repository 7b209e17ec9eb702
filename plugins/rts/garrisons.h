/* Lines of defenders that a map describes by a shape and a count, in place of listing each one. */
#pragma once

#include "game.h"

void garrisons_place(const Game *game);
