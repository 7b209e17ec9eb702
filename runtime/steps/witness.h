/* Tells a debugger how the steps of one entity end. It is no part of the world's state. */
#pragma once

#include "world/world.h"

typedef enum StepOutcome {
    OUTCOME_DONE,     /* or skipped */
    OUTCOME_THWARTED, /* it had no target, or a wall was in the way */
    OUTCOME_REFUSED,  /* its executor failed it */
    OUTCOME_BRAIN_FAILED,
} StepOutcome;

typedef struct Witness {
    MusterEntity entity;
    void (*tell)(MusterContext *context, Found entity, const Step *step, MusterTarget target,
                 StepOutcome outcome);
} Witness;

/* It holds a Witness during a tick that is watched. */
extern uint32_t witness_slot;

static inline const Witness *witness_of(const World *world)
{
    return world->attached[witness_slot];
}

/* `witness` may be NULL. */
static inline void witness_tell(const Witness *witness, const Rows *aimed, uint32_t lane,
                                const Step *step, StepOutcome outcome)
{
    if (G_UNLIKELY(witness) &&
        muster_entity_equal(witness->entity, aimed->table->entities[aimed->rows[lane]]))
        witness->tell(aimed->context, (Found){aimed->table, aimed->rows[lane]}, step,
                      rows_target(aimed, lane), outcome);
}
