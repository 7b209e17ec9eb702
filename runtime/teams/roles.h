/* Who in each team holds each role. Claims wait until they are settled together, so that the best
 * suited win whatever the order in which they asked. See MusterTeamsTable. */
#pragma once

#include "teams/tenure.h"

typedef struct Holding {
    MusterEntity entity;
    uint32_t since; /* the tick */
    float suitability;
    Tenure tenure;
} Holding;

typedef enum RefusalCause {
    REFUSAL_NONE,
    REFUSAL_NO_PLACES,
    REFUSAL_ALL_HELD,   /* by `rival`, among others */
    REFUSAL_OUTDONE,    /* `rival` got the last free place */
    REFUSAL_LIMIT_FELL, /* it held the role, and was the least suited */
} RefusalCause;

/* The last time that an entity was denied a role. */
typedef struct Refusal {
    uint32_t cause; /* RefusalCause */
    uint32_t role;  /* its name_number */
    uint32_t tick;
    uint32_t limit;
    float suitability;
    float rival_suitability;
    MusterEntity rival;
} Refusal;

/* Adds its columns and stores to a world that has no entities yet. */
void roles_attach(World *world);

/* Serial. Works out the limits, frees the places that have been left, and settles the claims. */
void roles_settle(World *world);

void roles_claim(MusterContext *context, MusterEntity entity, uint32_t role, float suitability,
                 MusterTenure tenure);
void roles_release(MusterContext *context, MusterEntity entity, uint32_t role);

/* NULL unless the entity holds the role. */
const Holding *roles_find_holding(const World *world, MusterEntity entity, uint32_t role);

/* NULL unless the last role that it was denied is this one. */
const Refusal *roles_find_refusal(const World *world, Found entity, uint32_t role);

uint32_t roles_get_limit(const World *world, uint32_t team, uint32_t role);
uint32_t roles_visit_holders(const World *world, uint32_t team, uint32_t role, MusterVec2 from,
                             MusterEntityVisitor visit, void *data);
