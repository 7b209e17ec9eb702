/* Straight walks over a grid, and pulling a path of cells into a few of them. */
#pragma once

#include "nav/path.h"

/* Whether a body can walk straight from one place to another without touching a blocked cell, and
 * without its centre entering one that costs more than `most`. */
bool line_is_clear(const NavGrid *grid, MusterVec2 from, MusterVec2 to, float radius, NavCost most);

/* Writes up to `capacity` waypoints that lead from `from`, in or beside the path's first cell,
 * along the path, never by dearer ground nor for a higher toll. `tariff` may be NULL. Returns their
 * number, and says whether the last of them is the path's end. */
uint32_t line_pull_path(const NavGrid *grid, const Tariff *tariff, const Path *path,
                        MusterVec2 from, float radius, MusterVec2 *waypoints, uint32_t capacity,
                        bool *is_whole);
