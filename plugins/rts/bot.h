/* A player for runs without a person. It works down the ruleset's list of wishes, posts its units
 * towards the coming wave, and does all of it through a person's commands. */
#pragma once

#include "game.h"

void bot_play(const Game *game, uint32_t seat);
