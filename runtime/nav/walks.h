/* How far it is on foot from one target to another, for formulas.
 *
 * An answer depends only on the terrain, the body and the two ends. The searches that are kept
 * from one question to the next only save work, so they are not state. */
#pragma once

#include "world/world.h"

void walks_attach(World *world);

/* Parallel. For each row, in tiles. Infinite where there is no way, or an end does not exist. */
void walks_measure(const Rows *rows, const MusterTarget *from, const MusterTarget *to,
                   float *distances);
