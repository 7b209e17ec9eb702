/* What steering keeps in a world and in its tables. */
#pragma once

#include "steering/kernel.h"

/* A behaviour of a table's profile. */
typedef struct Urge {
    const Behaviour *behaviour;
    const MusterBehaviourInfo *info;
    uint32_t site;
    uint32_t filter; /* among the table's, if it flocks */
    uint8_t *memory; /* a column, or NULL */
} Urge;

/* A mobile table has these, and so has any other that a flocking filter passes. */
typedef struct SteeringColumns {
    Flocks flocks;
    Motion *motions; /* scratch; NULL unless it is mobile */

    uint32_t urge_count;
    Urge *urges;

    /* Those of its flocking behaviours, each once. */
    uint32_t filter_count;
    const MusterFilter **filters;
} SteeringColumns;

/* One thread's working memory. The arrays go by filter. */
typedef struct Workspace {
    Span span;
    ContactSums contacts;
    FlockSums *sums;
    FlockMeans *means;
    FlockSums **passing;
} Workspace;

typedef struct Steering {
    const Kernel *kernel;
    Workspace *workspaces; /* by worker */
} Steering;

static inline bool table_is_mobile(const Table *table)
{
    return table->steering && table->archetype->body.kind == BODY_MOBILE;
}
