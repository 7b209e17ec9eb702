/* Turns clicks, drags, keys and the HUD's buttons into selections and commands. */
#pragma once

#include "seat.h"

void controls_handle(const Seat *seat, const MusterInput *input);

/* Whether the pointer has moved far enough from where it was pressed for that to be a drag. */
bool controls_is_drag(const Seat *seat, MusterVec2 point);

/* Selects the headquarters, whose panel offers the structures, and looks at it. */
void controls_go_home(const Seat *seat);
