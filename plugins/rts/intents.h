/* What the selected entities mean to do, as their brains have planned it. */
#pragma once

#include "seat.h"

/* A line of the selection's panel. */
void intents_show(const Seat *seat);

/* On the map: a line from each to what it is acting on. */
void intents_draw(const Seat *seat);
