/* Who has a claim on a target. An entity's holder is in its own row, and those of points and places
 * are in one list. A claim ends with its holder. */
#pragma once

#include "world/world.h"

/* Adds its columns and stores to a world that has no entities yet. */
void reservations_attach(World *world);

/* Whether another living entity has reserved the target. */
bool target_is_reserved(const World *world, MusterTarget target, MusterEntity asker);

/* Serial. */
void target_reserve(World *world, MusterTarget target, MusterEntity holder);

/* Queues the end of the claim, if it is this holder's. */
void target_release(MusterContext *context, MusterTarget target, MusterEntity holder);
