/* The round of planning and defence: the clock, the waves, and how the match ends. */
#pragma once

#include "game.h"

/* The map's waves, or else the ruleset's. */
MusterList waves_list(const Game *game);

/* The coming or present wave. The last one repeats. NULL if there are no waves. */
const Wave *waves_current(const Game *game);

/* Of a group of that wave. */
uint32_t waves_group_size(const Game *game, const WaveGroup *group);
float waves_seconds_to_plan(const Game *game);

void waves_start(const Game *game);

/* Ends the planning, and lets the wave loose. */
void waves_attack(const Game *game);

void waves_tick(const Game *game);
