/* The one pass over the crowd that serves all flocking behaviours, and keeps solid bodies apart. */
#pragma once

#include "steering/columns.h"

/* Whether a flocking filter counts an archetype. Without tags, it counts only mobile bodies. */
bool neighbours_include(const MusterFilter *filter, const Archetype *archetype);

/* Parallel. Fills the workspace's means and contacts for `count` of a mobile table's sorted
 * members, from `first` on. The grids of all the tables that steering knows must be fresh. */
void neighbours_sum(const World *world, const Table *table, uint32_t first, uint32_t count,
                    Workspace *workspace);
