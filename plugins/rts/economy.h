/* A team's resources: prices, payments, and what gatherers draw from nodes. */
#pragma once

#include "game.h"

/* Resources have the numbers of their stats. This is the first from `stat` on, or MUSTER_NONE. */
uint32_t economy_next_resource(const Game *game, uint32_t stat);

float economy_stock(const Game *game, const char *resource);

/* How many times over the team can pay a price. */
uint32_t economy_times_affordable(const Game *game, MusterList price);

/* Adds `share` of the amounts to the team's resources. A share of -1 pays them. */
void economy_add(const Game *game, MusterList amounts, float share);
void economy_set(const Game *game, MusterList amounts);

/* What a gatherer with its centre at `place` would collect in a second. */
float economy_yield(const Game *game, const Gathering *gathering, MusterVec2 place);

/* What the team's finished gatherers collect of a resource in a second. */
float economy_income(const Game *game, uint32_t resource);

void economy_tick(const Game *game);
