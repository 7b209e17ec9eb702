/* The cells that a target stands for. */
#pragma once

#include "world/world.h"

#include <cell_set.h>

/* Adds a point's cell, the cells under an entity or a route, or those whose centres are within a
 * region, and with them those whose centres are within `radius`. All are on the map. */
void tile_area_add(const World *world, MusterTarget target, float radius, CellSet *cells);
