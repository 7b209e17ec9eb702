/* A search that keeps clear of the bodies that stand in a traveller's way. */
#pragma once

#include "nav/route.h"

/* Serial. Like route_search, but while it runs, the cells on which bodies stand near the traveller
 * are dearer in `grid`, which is the traveller's. */
uint32_t detour_search(World *world, const Traveller *traveller, NavGrid *grid);
