/* The speed at which the player watches the match. */
#pragma once

#include "seat.h"

/* Shows its buttons, and tells the host. */
void pace_present(const Seat *seat);

/* Doubles or halves it, within its limits. */
void pace_change(const Seat *seat, bool is_faster);
