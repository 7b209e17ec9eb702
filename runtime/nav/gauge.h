/* The lengths of the shortest ways from one end to any others, whatever the ground costs. A gauge
 * searches only as far as each question needs, and goes on from there for the next.
 *
 * It steps in sixteen directions, so a length is at most 3% over that of a taut line through the
 * same cells. Lengths are whole numbers, so both ends and any order of questions give the same. */
#pragma once

#include "nav/grid.h"

typedef struct Gauge Gauge;

Gauge *gauge_new(void);
void gauge_free(Gauge *gauge);

/* The grid is prepared, and must not change until the next start. An end is the open cells whose
 * centres are in the goal, or those round it if it is a point with no range. */
void gauge_start(Gauge *gauge, const NavGrid *grid, const NavGoal *end);

/* In tiles, or INFINITY. */
float gauge_measure(Gauge *gauge, const NavGoal *end);
