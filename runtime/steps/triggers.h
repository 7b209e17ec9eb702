/* Triggers: noticing that one fires, and running its steps. */
#pragma once

#include "world/world.h"

/* Adds its columns and stores to a world that has no entities yet. */
void triggers_attach(World *world);

/* Before the first tick, in place of triggers_run. */
void triggers_start(World *world);

/* The same between two ticks, for the MusterEntity that an edit has placed. */
void triggers_start_late(World *world, const GArray *entities);

/* At the end of a tick: fires the triggers of its events, and those whose condition came true. */
void triggers_run(World *world);

/* With the brains' steps: goes on with the triggers whose steps take time. */
void triggers_resume(World *world);

/* The end of a projectile's flight. */
typedef struct Landing {
    MusterEntity projectile;
    MusterVec2 point;
    bool is_hit;
    MusterEntity victim; /* none for a wall */
} Landing;

/* In its turn among the stage's changes: moves the projectile there, fires the touch triggers of
 * both if it is a hit, and ends the projectile. */
void triggers_report_landing(MusterContext *context, const Landing *landing);
