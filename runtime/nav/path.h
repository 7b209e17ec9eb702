/* Cheapest paths over a grid, in eight directions and without cutting corners. A step costs its
 * length times the mean cost of its two cells. */
#pragma once

#include "nav/tolls.h"

/* Working memory, for one thread and any grid. No result depends on earlier searches. */
typedef struct PathFinder PathFinder;

typedef struct Path {
    const NavCell *cells; /* from the start to the goal; valid until the finder's next search */
    uint32_t count;       /* 0 if there is no path */
    uint32_t work;        /* the cells looked at */
} Path;

PathFinder *path_finder_new(void);
void path_finder_free(PathFinder *finder);

/* From now on a search finds nothing once it has done this much work. UINT32_MAX is no limit. */
void path_finder_set_limit(PathFinder *finder, uint32_t most_work);

/* From now on a search also pays a tariff, which is for its grid. NULL is none. */
void path_finder_set_tariff(PathFinder *finder, const Tariff *tariff);

/* Finds a way to the cheapest cell whose centre is in the goal. The grid is prepared. If there is
 * none, the regions say so without any search. */
Path path_find(PathFinder *finder, const NavGrid *grid, NavCell start, const NavGoal *goal);

/* The same, but if no cell in the goal can be reached, the nearest ones will do, up to `slack`
 * further off. */
Path path_find_near(PathFinder *finder, const NavGrid *grid, NavCell start, const NavGoal *goal,
                    float slack);

/* The same with no limit on how far off they are. It fails only from a blocked cell. */
Path path_find_nearest(PathFinder *finder, const NavGrid *grid, NavCell start, const NavGoal *goal);

/* In tiles, and in tiles of plain ground. */
double path_length(const Path *path);
double path_cost(const Path *path, const NavGrid *grid);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(PathFinder, path_finder_free)
