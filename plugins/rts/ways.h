/* How a horde gets to the headquarters of an authored map, breaking through what it can. */
#pragma once

#include "survey.h"

/* For each cell, the cost of the cheapest way, or infinity. Without `diagonals` it is quicker, and
 * the same cells have a way. */
const float *ways_measure(const Survey *survey, bool diagonals);
