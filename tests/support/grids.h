/* Cost grids for tests and benchmarks of navigation. */
#pragma once

#include "nav/grid.h"

/* Rows with newlines between: `.` is plain, `#` is blocked and a digit is that many times plain. */
NavGrid *grid_from_picture(const char *picture);

/* Plain ground with up to `patches` rectangles, each at most `largest` cells a side: blocked ones
 * and, if `has_slow_ground`, slow ones. */
NavGrid *grid_scatter(GRand *random, int32_t side, int patches, int32_t largest,
                      bool has_slow_ground);

NavCell grid_random_cell(GRand *random, const NavGrid *grid);

/* The goal of standing exactly in a cell. */
NavGoal grid_goal_at(const NavGrid *grid, NavCell cell);
