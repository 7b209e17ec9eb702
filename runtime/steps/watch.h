/* What the two halves of triggers share: noticing, in triggers.c, and running, in runs.c. */
#pragma once

#include "world/world.h"

/* The most entities that a touch trigger tells apart at one time. */
#define MAX_TOUCHING 4

/* One trigger, as it concerns the entities of one table. */
typedef struct Watch Watch;
struct Watch {
    const Trigger *trigger;
    uint32_t number; /* the name_number of the trigger's name */

    /* For a trigger of the project or the map that watches this table: the director's Watch. */
    const Watch *owner;

    /* Each is NULL unless the trigger needs it. */
    uint8_t *has_fired;
    uint8_t *held;          /* 1 if the formula was true, or the entity in the region, a tick ago */
    uint32_t *next_ticks;   /* of the timer; zero until it has started */
    float *carries;         /* from those ticks to when the timer is really due */
    MusterEntity *touching; /* MAX_TOUCHING for each row */
};

struct TriggerColumns {
    Watch *watches;
    uint32_t count;
    bool is_polled;
};

void runs_attach(World *world);

/* Serial. Starts the trigger's steps for its owner, unless it is spent or its condition is false.
 */
void trigger_fire(World *world, const Watch *watch, Found owner, MusterTarget target);
