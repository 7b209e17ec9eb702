/* The state that each brain with states is in. Its kind writes that, and formulas and steering
 * read it, whatever the kind. */
#pragma once

#include "world/world.h"

/* Where an entity is in its state machine. */
typedef struct StateProgress {
    uint32_t entered; /* the tick */
    uint16_t is_done : 1;
    uint16_t has_failed : 1;
    uint16_t mark : 14; /* of what led there, for explanations; zero for nothing */
    uint16_t lag;       /* how long before that tick the state was due, in LAG_PER_TICK */
} StateProgress;

#define STATE_MARK_MASK 0x3fffu
#define LAG_PER_TICK 32768.0f

/* In ticks. The lag counts from the tick after the entry, so that a state starts at zero. */
static inline float state_progress_age(StateProgress progress, uint32_t tick)
{
    uint32_t ticks = tick - progress.entered;

    return ticks > 0 ? (float)ticks + (float)progress.lag / LAG_PER_TICK : 0;
}

/* The columns of one brain that has states. */
typedef struct Machine {
    uint16_t *states; /* 1 + the state, or 0 for none */
    StateProgress *progress;
} Machine;

extern uint32_t machines_slot;

/* By the index among the archetype's `machines`. */
static inline Machine *table_machines(const Table *table)
{
    return table->attached[machines_slot];
}

/* Adds its columns to a world that has no entities yet. The dead keep their states. */
void machines_attach(World *world);
