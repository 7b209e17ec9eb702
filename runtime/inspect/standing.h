/* How things stand with an entity, as far as the world's state tells. */
#pragma once

#include "brains/columns.h"
#include "inspect/node.h"

/* The tick on which one of an agent's brains began an activity, or with MUSTER_NONE ended its last.
 * The state keeps that for a state, and for the brain that changed last. Otherwise it gives the
 * tick of that change. */
uint32_t standing_find_since(const World *world, const BrainColumns *columns, uint32_t row,
                             uint32_t activity);

/* Adds what the brain's kind says of the agent. */
void standing_explain_brain(MusterNode *node, const MusterContext *context,
                            const BrainColumns *columns, uint32_t row);

/* Adds a stall, the brains with their steps, and the sensors, vars and stats. `failures` is from
 * failures_list, or NULL. */
void standing_explain(MusterNode *root, World *world, Found entity, const GPtrArray *failures);
