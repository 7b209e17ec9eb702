/* The entries of the simulation table that serve steering behaviours. */
#pragma once

#include <muster/plugin.h>

void host_flow(const MusterRange *range, const MusterTarget *goals, bool breaks_through,
               MusterVec2 *directions);

/* See `flow` and `price` in MusterFieldTable. */
void host_flow_paying(const MusterRange *range, const MusterTarget *goals, bool breaks_through,
                      MusterList path_costs, MusterVec2 *directions);
float host_price(const MusterRange *range, uint32_t index, MusterList path_costs, MusterVec2 to);
