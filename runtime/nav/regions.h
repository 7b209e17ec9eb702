/* Which cells of a grid a path joins. Each square of the map is split into its connected parts, and
 * parts that touch make a region. A change thus costs its own square, and a pass over the squares
 * only if it may join or split regions. */
#pragma once

#include "nav/grid.h"

/* Gives a grid its `parts` and `roots`, which are right after regions_update. */
void regions_attach(NavGrid *grid);
void regions_detach(NavGrid *grid);

/* For a cell that has just been opened or blocked. */
void regions_note_change(NavGrid *grid, NavCell cell);

void regions_update(NavGrid *grid);
