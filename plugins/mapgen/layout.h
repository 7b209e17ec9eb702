/* Puts the model's groups on the new map: each in a new direction from the origin and about as far
 * from it, in a clearing, with a road to the origin. So what was near and reachable stays so. */
#pragma once

#include "groups.h"
#include "land.h"

/* Adds to the builders of the map's entities and shapes. It fails the job if something that the
 * map cannot do without finds no room. */
bool layout_place(Land *land, const Groups *groups, MusterBuilder *entities, MusterBuilder *shapes);
