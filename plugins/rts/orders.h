/* Orders and squads. An order fills a unit's vars and a squad is a stat, so brains can read both.
 */
#pragma once

#include "game.h"
#include "verdict.h"

#define MAX_SQUADS 9

/* An empty name finds the default order. NULL if there is no such order. */
const Order *orders_find(const Game *game, const char *name);

/* The order that a unit is under, as far as its vars tell: one whose own var is filled, or else
 * the default. NULL if it takes none. */
const Order *orders_find_standing(const Game *game, MusterEntity unit);

bool orders_is_taken_by(const Game *game, const Order *order, uint32_t archetype);
bool orders_needs_entity(const Order *order);
bool orders_can_aim_at(const Game *game, const Order *order, MusterEntity target);

/* Those of the command's entities that can take the order do so. Around a point, each gets a place
 * of its own. */
Verdict orders_give(const Game *game, const Order *order, const MusterCommand *command);

/* Gives the default order, to a place near the rally point. */
void orders_send_to_rally(const Game *game, MusterEntity unit, MusterVec2 rally);

/* Units whose orders lead to a point under a new structure get a place beside it instead. */
void orders_make_way(const Game *game, MusterVec2 centre, MusterVec2 footprint);

/* Squad 0 is none. */
Verdict orders_join_squad(const Game *game, uint32_t squad, const MusterEntity *units,
                          uint32_t count);
uint32_t orders_get_squad(const Game *game, MusterEntity unit);
