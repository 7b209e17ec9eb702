/* Where a recruit steps out of the structure that has trained it. */
#pragma once

#include "game.h"

typedef struct Door {
    MusterVec2 place;
    MusterVec2 outwards;
} Door;

/* Whether any side of the structure has room for a unit of the archetype to walk away. */
bool doors_has_any(const Game *game, const MusterBody *structure, uint32_t archetype);

/* Of those, the one that leads best to `goal`, or with NULL to the widest ground. Only for the
 * simulation half. */
Door doors_choose(const Game *game, const MusterBody *structure, uint32_t archetype,
                  const MusterVec2 *goal);
