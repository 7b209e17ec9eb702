/* A trigger as the world keeps it, for noticing that it fires and for running it. */
#pragma once

#include "world/breeding.h"

/* How many of the bodies that touch an entity its own row can remember. */
#define FEW_TOUCHES 4

/* One trigger, as it concerns the entities of one table. */
typedef struct TriggerWatch TriggerWatch;
struct TriggerWatch {
    const Trigger *trigger;
    uint32_t number;   /* the name_number of the trigger's name */
    uint32_t identity; /* that of its path, which no other archetype's trigger shares */
    Ancestry counted;  /* see breeding_trace_counts */

    /* For a trigger of the project or the map that watches this table: the director's TriggerWatch.
     */
    const TriggerWatch *owner;

    /* Each is NULL unless the trigger needs it. */
    uint8_t *has_fired;
    uint8_t *held;          /* 1 if the formula was true, or the entity in the region, a tick ago */
    uint32_t *next_ticks;   /* of the timer; zero until it has started */
    float *carries;         /* from those ticks to when the timer is really due */
    MusterEntity *touching; /* FEW_TOUCHES for each row */
    uint8_t *is_crowd;      /* more touch it, so it is in the queue of touches.h */
};

struct TriggerColumns {
    TriggerWatch *watches;
    uint32_t count;
    TriggerWatch *forks; /* by the archetype's; nothing fires these */
    uint32_t kinds;      /* a bit for the TriggerEvent of each of its own */
    bool is_polled;
    bool feels_touches;
    uint8_t *is_near; /* scratch, for a table that listens to messages */
};

extern uint32_t trigger_columns_slot;

static inline struct TriggerColumns *trigger_columns(const Table *table)
{
    return table->attached[trigger_columns_slot];
}
