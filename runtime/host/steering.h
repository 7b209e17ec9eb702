/* The entries of the simulation table that serve steering behaviours. */
#pragma once

#include <muster/plugin.h>

void host_flow(const MusterRange *range, const MusterTarget *goals, bool breaks_through,
               MusterVec2 *directions);
