/* Founding structures, raising them over their build time, and pulling them down. */
#pragma once

#include "game.h"
#include "verdict.h"

/* Whether one of the team's finished structures offers this structure. */
bool building_is_offered(const Game *game, uint32_t archetype);

/* Pays for a structure and starts it at the site nearest to `point`. */
Verdict building_found(const Game *game, uint32_t archetype, MusterVec2 point);

/* Founds what it can of a line. It is refused only if that is nothing. */
Verdict building_found_line(const Game *game, uint32_t archetype, MusterVec2 from, MusterVec2 to);

/* One that is still rising gives back its whole price. */
Verdict building_demolish(const Game *game, MusterEntity structure);

/* From 0 when founded to 1 when finished. */
float building_progress(const Game *game, MusterEntity structure, const Role *role);

void building_tick(const Game *game);
