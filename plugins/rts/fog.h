/* The fog of war: which cells a seat's team sees now, has seen before, or has never seen. */
#pragma once

#include "seat.h"

/* Looks again if the match has moved on, and draws the fog. */
void fog_present(const Seat *seat);

bool fog_is_seen(const Seat *seat, MusterVec2 point);
bool fog_is_known(const Seat *seat, MusterVec2 point);
