/* Triggers: noticing that one fires, and running its steps. */
#pragma once

#include "world/world.h"

/* Adds its columns and stores to a world that has no entities yet. */
void triggers_attach(World *world);

/* Before the first tick, in place of triggers_run. */
void triggers_start(World *world);

/* At the end of a tick: fires the triggers of its events, and those whose condition came true. */
void triggers_run(World *world);

/* With the brains' steps: goes on with the triggers whose steps take time. */
void triggers_resume(World *world);

/* Reports that a projectile has hit an entity, or with none a wall. It fires the touch triggers of
 * both and then ends the projectile, in its turn among the stage's changes. */
void triggers_report_hit(MusterContext *context, MusterEntity projectile, MusterEntity victim);
