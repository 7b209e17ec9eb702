/* A* with a binary heap and the octile distance, as textbooks give it: the judge of path lengths,
 * and the baseline for their speed. */
#pragma once

#include "nav/grid.h"

typedef struct Textbook Textbook;

/* Reads only the grid's costs. */
Textbook *textbook_new(const NavGrid *grid);
void textbook_free(Textbook *textbook);

/* The cost in tiles of plain ground, or infinity. */
double textbook_cost(Textbook *textbook, NavCell start, NavCell goal);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Textbook, textbook_free)
