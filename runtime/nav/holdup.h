/* What a traveller does when it is not getting on: wait, take another way, or give up. */
#pragma once

#include "nav/route.h"

/* Parallel. Whether it is time for holdup_review. */
bool holdup_is_due(const Traveller *traveller);

/* Serial. Looks at the bodies round a traveller, and may end its route. Its grid is prepared. */
void holdup_review(World *world, const Traveller *traveller);
