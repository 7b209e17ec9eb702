/* The targets at which agents' actions have failed.
 *
 * Such a target is passed over until the action has been completed at another, and for a rest that
 * doubles with each failure. An agent thus works through any number of bad targets, and comes back
 * to them ever more seldom. One to which there was no way is tried again as soon as there is one.
 */
#pragma once

#include "brains/pursuit.h"

typedef struct Setback {
    MusterEntity agent;
    uint32_t action; /* see Pursuit.number */
    MusterTarget target;

    uint32_t tick;      /* of the latest failure */
    uint16_t count;     /* of failures */
    uint8_t is_pending; /* the action has not been completed since */
    uint8_t range;      /* if there was no way: 1 + how near it had to get, in quarters of a tile */
} Setback;

/* Those of one agent's one action. They last until the stage's changes apply. */
typedef struct Setbacks {
    Setback *each;
    size_t count;
} Setbacks;

/* Whether a failure is put down to the target. A point that a formula has made is seldom the same
 * twice, so there is no use in resting it. */
static inline bool setbacks_blame(const MusterFormula *source, MusterTarget target)
{
    return source && (source->operation == OP_SENSOR_NEAREST || target.kind != MUSTER_TARGET_POINT);
}

/* Returns the list, which each table's brains must know. */
Store *setbacks_attach(World *world);

/* Serial. Now and then drops the old ones, and those to which a way has opened. */
void setbacks_fade(World *world);

Setbacks setbacks_find(const Pursuit *pursuit);

/* NULL if the action has not failed at this target lately. */
Setback *setbacks_get(Setbacks setbacks, MusterTarget target);

/* Whether its target is still passed over. */
bool setback_holds(const Pursuit *pursuit, const Setback *setback);

/* From when an action whose every target is passed over tries one of them again. */
uint32_t setbacks_retry_tick(const Pursuit *pursuit, Setbacks setbacks);

/* What a failure was due to. */
typedef enum Obstacle {
    OBSTACLE_OTHER,
    OBSTACLE_NO_WAY,
    OBSTACLE_UNKNOWN, /* it was walking, and may have found no way */
} Obstacle;

/* These two are queued. If there was no way to within `range` of the target, the sensor's other
 * members to which there is none have failed too, unless many have already. Without a range it had
 * to touch. */
void setbacks_note_failure(const Pursuit *pursuit, MusterTarget target, Obstacle obstacle,
                           const MusterFormula *range);
void setbacks_note_success(const Pursuit *pursuit, MusterTarget target);
