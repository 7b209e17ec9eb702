/* What the agents of one brain are doing in the running match, for lighting up its diagram. */
#pragma once

#include <muster/frame.h>

/* From the name of each action or state to how many of the brain's agents are in it. `brain` is an
 * id, and `frame` may be NULL. The names are the frame's. */
GHashTable *activity_count(const MusterFrame *frame, const char *brain);

/* The frame's last event in which one of the brain's agents left a state for another, or NULL. If
 * `inspected` is one of them, only its own count. */
const MusterEvent *activity_find_transition(const MusterFrame *frame, const char *brain,
                                            MusterEntity inspected);
