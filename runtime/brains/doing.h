/* What agents are doing, whatever their kind of brain. */
#pragma once

#include "brains/columns.h"

/* Parallel. The agent takes up an activity. It is recorded, counted and announced as an event, and
 * if it is a state the agent is then in it. */
void brain_begin(MusterContext *context, const BrainColumns *columns, uint32_t row,
                 uint32_t activity, MusterTarget target);

/* Parallel. It ends one. `activity` may be MUSTER_NONE for whichever it began last. The record
 * shows `ending`, and stalls are judged by `verdict`. */
void brain_end(MusterContext *context, const BrainColumns *columns, uint32_t row, uint32_t activity,
               MusterEnding ending, MusterEnding verdict);

/* What one of the entity's brains is at. Every number in it is an activity or MUSTER_NONE. */
MusterDoing brain_get_doing(MusterContext *context, const BrainColumns *columns, uint32_t row);

/* The same for the innermost brain that is at something, which is returned. NULL if none is. */
const Brain *entity_get_doing(MusterContext *context, Found entity, MusterDoing *doing);

/* The name of that activity, or NULL. */
const char *entity_name_activity(MusterContext *context, Found entity);

/* The state of one of the archetype's machines, or NULL. */
const Activity *entity_get_state(Found entity, uint32_t machine);

/* See `ready_tick` in MusterBrainInfo. */
uint32_t *brain_find_ready_tick(MusterContext *context, const BrainColumns *columns, uint32_t row,
                                uint32_t activity);

/* What a kind has said, less whatever is no activity of the brain. */
MusterDoing brain_check_doing(const Brain *brain, MusterDoing doing);

/* What a running brain is at in each of its branches, of which it has at least one. `doings` has
 * room for MUSTER_BRAIN_MAX_BRANCHES. */
uint32_t brain_list_branches(MusterContext *context, const BrainColumns *columns, uint32_t row,
                             MusterDoing *doings);
