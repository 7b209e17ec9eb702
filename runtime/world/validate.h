/* What always holds of a world between two ticks. The sanitizer build checks it after each. */
#pragma once

#include "world/world.h"

/* The first invariant that is broken, as a sentence for programmers to free, or NULL. It allocates
 * nothing otherwise. */
char *world_find_fault(const World *world);

/* Aborts the program if there is a fault. */
void world_validate(const World *world);
