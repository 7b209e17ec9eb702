/* Where the coming or present wave starts, and from which side it will reach the base. */
#pragma once

#include "game.h"

/* The box around one spawn region. */
typedef struct Front {
    MusterVec2 low;
    MusterVec2 high;
} Front;

/* Draws the wave's regions by lot. */
void fronts_choose(const Game *game);

/* Works out their ways to the headquarters, as the map is now. */
void fronts_find_approaches(const Game *game);

uint32_t fronts_count(const Game *game);
Front fronts_get(const Game *game, uint32_t index);

/* The unit vector from the headquarters, at `home`, to where the front's way draws near. */
MusterVec2 fronts_get_approach(const Game *game, uint32_t index, MusterVec2 home);
