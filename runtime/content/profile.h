/* A steering profile, compiled for one archetype. */
#pragma once

#include "content/step.h"

typedef enum ProfileMode {
    PROFILE_VELOCITY,
    PROFILE_FORCE,
} ProfileMode;

typedef struct Behaviour {
    MusterVariant variant;
    const MusterFormula *weight;
    const MusterFormula *when;
    MusterFilter filter;

    /* Linked. For each FSM state, whether it is on there; NULL if it is always on. */
    const bool *on_in_state;
} Behaviour;

typedef struct Profile {
    uint32_t mode;         /* ProfileMode */
    MusterList behaviours; /* of Behaviour */
} Profile;
