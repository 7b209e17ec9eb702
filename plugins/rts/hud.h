/* The parts of the HUD that do not depend on the selection: the clock, objectives, squads,
 * resources and minimap. */
#pragma once

#include "seat.h"

void hud_present(const Seat *seat);
