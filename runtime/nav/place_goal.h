/* The map's shapes of one name, as the goal of a path or a flow field. */
#pragma once

#include "nav/grid.h"
#include "world/world.h"

/* Without any such shape, the goal holds no cell. */
NavGoal place_goal(const World *world, uint32_t place, float range);
