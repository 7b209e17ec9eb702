/* Notices agents that are stuck, dither, or have goals and no plan. It goes by what their brains
 * tell it through activity.h, by their travelling, and by the blows that they land. */
#pragma once

#include "world/world.h"

/* Adds its stores to a world that has no entities yet, before the brains add theirs. */
void stalls_attach(World *world);

/* At the end of a tick, before the dead are removed. Each agent is judged about once a second. */
void stalls_run(World *world);

/* See muster_match_dup_stalls. */
GPtrArray *stalls_list(const World *world);

/* A translated sentence, or NULL unless the entity is in a stall. */
char *stalls_dup_description(const World *world, Found entity);
