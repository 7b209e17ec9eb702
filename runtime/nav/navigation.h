/* What a world holds for paths and flow fields. */
#pragma once

#include "nav/layers.h"
#include "nav/path.h"
#include "world/world.h"

typedef struct Navigation {
    /* State. */
    Store *path_queue;  /* of MusterEntity: who waits for a path, longest first */
    int64_t *path_debt; /* the work by which searches have overrun their budgets */
    Store *flows;

    /* Working memory. */
    Layers layers;
    PathFinder *finder;
    uint32_t path_work; /* done in the last tick */
} Navigation;
