/* Why an agent's steps have failed. */
#pragma once

#include "inspect/history.h"

/* The `tell` of a watch's Witness. It notes each change in how a step ends. */
void failures_note(MusterContext *context, Found entity, const Step *step, MusterTarget target,
                   StepOutcome outcome);

/* A new array of the NOTE_STEP of each step that failed when it last ended before the world's tick.
 * Those from before an activity that ended otherwise, over a second ago, are past. */
GPtrArray *failures_list(const History *history, const World *world);
