/* The stage in which brains' runners take their steps. */
#pragma once

#include "steps/runner.h"

/* One runner for each entity of a table. */
typedef struct Lane {
    Runner *runners;
    float *carries;
    MusterTarget *targets; /* what its steps act on; NULL if it was added without */
    uint8_t *memory;
    MusterTarget *kept_targets;
    struct Lane *next;
} Lane;

/* Adds a lane to a table that has no entities yet. Within a round, lanes run in the order of
 * adding. An edit to the archetype's brains resets them. */
Lane *lane_add(World *world, Table *table, const char *name, bool has_targets);

void act_run(World *world);
