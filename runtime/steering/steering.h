/* Decides the velocity of each mobile body, from its order and its steering profile, and moves it.
 */
#pragma once

#include "world/world.h"

#include <muster/steering.h>

/* Adds its columns and stores to a world that has no entities yet. */
void steering_attach(World *world);

/* Before a tick. Now and then it sorts a large crowd's rows by place, so that neighbours on the map
 * are neighbours in memory. */
void steering_tidy(World *world);

void steering_steer(World *world);

/* Moves and turns the mobile bodies. Solid cells are never entered. */
void steering_move(World *world);

/* See muster_match_explain_steering. */
GArray *steering_explain(World *world, MusterEntity entity, MusterDrawing *drawing);
