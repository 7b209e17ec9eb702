/* What the player learns from a wave: a table of kills and losses, and where the losses were. */
#pragma once

#include "seat.h"

/* The latest wave's report during the planning that follows it, and the whole match's at its end.
 */
void report_present(const Seat *seat);

/* Folds the report away, or opens it again. */
void report_toggle(const Seat *seat);
