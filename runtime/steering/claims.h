/* The right of way. A body that is held up by others joins a list, and on each tick those on it
 * take their steps in its order, while the bodies in their way make room (see shuffle.h).
 *
 * The first on the list therefore gets through any gap that it fits, unless those in its way have
 * nowhere to go. Then it goes to the end, and they have their turn to get out. */
#pragma once

#include "steering/behave.h"

void claims_attach(World *world);

/* Parallel. Those of the batch that are held up join the list. */
void claims_raise(const Batch *batch, const Motions *motions);

/* Whether those that have no route are looked at on this tick. */
bool claims_looks_at_crowds(const World *world);

/* Parallel, on such a tick. Flocking can hold two bodies out of a gap without their touching. They
 * join the list for a moment, in which they follow the sum of their other behaviours. */
void claims_raise_repelled(const Batch *batch, const Vectors *purposes);

/* Between steering and moving: changes the steps of those on the list, and of those in their way.
 */
void claims_settle(World *world);
