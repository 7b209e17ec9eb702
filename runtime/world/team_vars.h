/* The vars that teams have. Every team has every one, and starts it by a formula of its own. */
#pragma once

#include "world/world.h"

/* Adds its stores to a world that has no entities yet. */
void team_vars_attach(World *world);

/* When the map's entities are there, and again after an edit. A var whose starting formula is new
 * takes its value, unless the match has given the var another. */
void team_vars_start(World *world);

/* Nothing for a team or a var that there is not, and for what no longer exists. */
MusterTarget team_get_var(const World *world, uint32_t team, uint32_t var);

void change_set_team_var(MusterContext *context, uint32_t team, uint32_t var, MusterTarget value);

/* Serial. These work out one of the project's formulas with `team` meaning this one. */
float team_evaluate(World *world, uint32_t team, const MusterFormula *formula);
MusterTarget team_resolve(World *world, uint32_t team, const MusterFormula *formula);
