/* Where a state finds no way to a sensor's nearest member, the nearest one that it can walk to
 * stands in for that. A planner's actions have their own memory of targets that have failed. */
#pragma once

#include "sense/sensors.h"

/* One entity's stand-in for one sensor. */
typedef struct StandIn {
    MusterTarget member;  /* or none */
    MusterTarget cut_off; /* the nearest member when it was chosen */
    float range;          /* how near the walk must come */
    uint32_t chosen;      /* 1 + the tick, or 0 */

    /* Where a walk last ended at a wall. The members within `shunned` tiles count as cut off. */
    MusterVec2 dead_end;
    float shunned;
} StandIn;

/* Whether it is time to choose again, after a tick of walking or failing to. If so, the choice
 * counts as made. */
bool standin_is_due(const World *world, Found entity, StandIn *standin, bool has_failed);

/* Serial. `self` is one entity. */
void standin_choose(const Rows *self, const Sensor *sensor, StandIn *standin);

/* Puts the stand-in first in a fresh reading, or forgets it if it has lapsed. `self` is one
 * entity. */
void standin_apply(const Rows *self, const Sensor *sensor, StandIn *standin, Reading *reading);
