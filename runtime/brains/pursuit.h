/* An agent's search for a target for one of its activities, in any kind of brain. */
#pragma once

#include "brains/columns.h"

typedef struct Pursuit {
    Rows self;       /* one entity, with no target */
    uint32_t number; /* tells the activity from the agent's others, also after an edit */
    const MusterFormula *target;
    bool reserves;
    float retry_after; /* the seconds for which a target rests after a failure */
    bool queues;       /* if all are reserved, it takes the one with the shortest line */
} Pursuit;

/* NULL unless the target is just a sensor. */
static inline const Sensor *pursuit_get_sensor(const Pursuit *pursuit)
{
    return pursuit->target && pursuit->target->operation == OP_SENSOR_NEAREST
               ? &pursuit->self.table->archetype->sensors[pursuit->target->index]
               : NULL;
}

typedef struct Pick {
    MusterTarget target; /* nothing if there is none to take now */

    /* Not zero if there are targets, and it has failed at them all: when it tries again. */
    uint32_t retry_tick;
} Pick;

/* The candidate that `rate` gives the least, which is not infinite, or without it the nearest.
 * Those at which the agent has failed come last. */
Pick pursuit_pick(const Pursuit *pursuit, MusterRater rate, void *data);
