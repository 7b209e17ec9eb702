/* What a world holds for paths and flow fields. */
#pragma once

#include "nav/layers.h"
#include "nav/path.h"
#include "world/world.h"

#define NAV_MOST_MARKS 2048

/* What a cell cost before a detour's search or a blockade made it dearer. */
typedef struct NavMark {
    NavCell cell;
    NavCost cost;
} NavMark;

typedef struct Navigation {
    /* State. */
    Store *path_queue;  /* of MusterEntity: who waits for a path, longest first */
    int64_t *path_debt; /* the work by which searches have overrun their budgets */
    Store *flows;
    Store *flow_queue; /* the goals that wait for a field, longest first */
    Store *flow_tolls; /* of Tolls; NULL in a project without fields */
    Store *held;       /* see blockade.h */
    Store *blockers;

    uint32_t most_flows;

    /* Working memory. */
    Layers layers;
    PathFinder *finder;
    uint32_t *flow_index;
    uint32_t flow_index_size;
    NavMark marks[NAV_MOST_MARKS];
    uint32_t path_work; /* done in the last tick */
} Navigation;

extern uint32_t navigation_slot;

static inline Navigation *navigation_of(const World *world)
{
    return world->attached[navigation_slot];
}

/* A tick's work in cells: the project's budget, or else one part in `parts` of the map and no less
 * than `least`. */
static inline uint32_t navigation_budget(const World *world, int32_t parts, int32_t least)
{
    int32_t chosen = world->content->project.path_budget;
    int32_t share = world->terrain.width * world->terrain.height / parts;

    return (uint32_t)(chosen > 0 ? chosen : MAX(share, least));
}
