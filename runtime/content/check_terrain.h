/* Finds the steps that cannot change the terrain as they say. */
#pragma once

#include "content/compiler.h"

/* Warns if the step names a layer that is of no use to it. `map` is the one on which it runs, or
 * NULL if that may be any. */
void check_step_layer(const Compiler *compiler, const Step *step, const Map *map);
