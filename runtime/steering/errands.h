/* A horde packs round its goal, and would hold for good a follower that is bound for somewhere
 * else. To tell the two apart, a body's errand is noted: the flow field that it follows. Errands
 * are known only on the ticks on which crowds are looked at, once steering has run. */
#pragma once

#include "nav/flow.h"

/* Before steering, on such a tick. */
void errands_clear(World *world);

/* Parallel. These lanes follow the field. On other ticks it does nothing. */
void errands_note(const Rows *rows, uint32_t first, uint32_t end, Flow flow);

/* Serial. Whether a follower that is far from its goal has a body ahead, on its `way`, that could
 * make way and is not merely before it in the same queue. An enemy there, or another body that does
 * not make way, is noted as holding it up (see nav/blockade.h). */
bool errands_look_ahead(World *world, Found body, MusterVec2 way);

/* After steering, on such a tick: finds out which of the followers that were held still are. */
void errands_review_held(World *world);
