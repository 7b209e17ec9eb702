/* One tick's making of room. A leader takes the step that it wants. Each body that it would press
 * on takes a step out of its way, at no more than its own top speed and as the walls allow, and so
 * on outwards. Then each step is cut short where the room for it could not be made.
 *
 * A body takes part once in a tick, so earlier leaders have precedence. It is all serial. */
#pragma once

#include "world/world.h"

typedef struct Shuffle Shuffle;

/* A body that tried to make room for another. */
typedef struct Obstacle {
    Found body;
    Found passer;
} Obstacle;

/* How a leader fared. */
typedef struct Passage {
    bool is_contested; /* somebody was in its way, or it was in somebody's */
    bool has_waited;   /* for an earlier leader, or for the tick's budget */
    bool is_queueing;  /* it is one of a horde, behind another, and has taken no part */

    /* Of the line of bodies that it pushed on, if any: the first that is not in its own queue, and
     * the one at the far end. */
    Obstacle first;
    Obstacle last;
} Passage;

/* It lives in the world's arena. */
Shuffle *shuffle_new(World *world);

/* Changes the steps that steering has decided for a body that wants this velocity, and for those
 * in its way. One that `is_in_horde` does not disturb those who are going its way. */
Passage shuffle_lead(Shuffle *shuffle, Found body, MusterVec2 velocity, bool is_in_horde);

/* After the tick's last leader. */
void shuffle_finish(Shuffle *shuffle);
