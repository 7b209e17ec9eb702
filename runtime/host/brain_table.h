/* The table through which plugins add kinds of brain. */
#pragma once

#include <muster/plugin.h>

extern const MusterBrainTable host_brains;

/* Its `pick`, or with `queues` that of the table of queues. */
MusterTarget host_pick_target(const MusterAgents *agents, uint32_t row, const MusterPursuit *given,
                              bool queues, MusterRater rate, void *data);
