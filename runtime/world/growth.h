/* Stops entities that breed without end, long before the limit of entities would.
 *
 * A timer, a brain or a wait may stand between a spawn and the next, so no chain of events shows
 * the loop. The number of entities does: with breeding it doubles at a steady pace, while with
 * waves of any size each doubling takes longer than the last. All of it is serial. */
#pragma once

#include "world/world.h"

void growth_attach(World *world);

/* Whether the step that is running may add an entity. It names the step that it holds back. */
bool growth_allows_spawn(World *world);

void growth_end_tick(World *world);
