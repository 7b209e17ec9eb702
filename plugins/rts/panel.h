/* The panel of the selection: what it is, how it fares, and the buttons that apply to it. */
#pragma once

#include "seat.h"

void panel_present(const Seat *seat);
