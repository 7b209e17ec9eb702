/* Finds the steps that cannot change the terrain as they say. */
#pragma once

#include "content/compiler.h"

/* Warns if the step names a layer that is of no use to it. `map` is the one on which it runs, or
 * NULL if that may be any, and then it runs at least wherever `archetype` is placed. */
void check_step_layer(const Compiler *compiler, const Step *step, const Archetype *archetype,
                      const Map *map);

/* Warns if a step that switches what a static body blocks leaves every switch as it is. */
void check_body_step(const Compiler *compiler, const Step *step);

bool step_changes_tiles(const Step *step);
