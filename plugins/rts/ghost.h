/* The structure on the pointer: the grid, whether it may stand there, and if not, why. */
#pragma once

#include "seat.h"

void ghost_present(const Seat *seat);
