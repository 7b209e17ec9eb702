/* The activity with whose end a role is given up. */
#pragma once

#include "world/world.h"

/* All zero is a tenure that no activity ends. */
typedef struct Tenure {
    uint32_t path; /* the name_number of the activity's, by which it is found again after an edit */
    uint16_t brain; /* among the archetype's running brains */
    uint16_t activity;
} Tenure;

/* For a claim that the context's step makes. Outside any activity, nothing ends it. */
Tenure tenure_begin(MusterContext *context, Found entity, MusterTenure wish);

/* Serial. */
bool tenure_lasts(World *world, Found entity, Tenure *tenure);

/* Its activity, or NULL. */
const Activity *tenure_get_activity(Found entity, Tenure tenure);
