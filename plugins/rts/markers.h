/* What the client half draws on the map: the selection and its orders, structures that are rising,
 * and where the next wave will come from. */
#pragma once

#include "seat.h"

/* The first lie under the fog, and the second over it. */
void markers_present_on_ground(const Seat *seat);
void markers_present_on_top(const Seat *seat);
