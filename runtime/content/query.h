/* The compiled settings that make a sensor a query. */
#pragma once

#include <muster/descriptor.h>

typedef struct QueryScore {
    const MusterFormula *value;
    const MusterFormula *weight;
    const MusterFormula *from; /* either end may be NULL, and then follows the candidates */
    const MusterFormula *to;
    MusterList curve; /* of MusterVec2 */
} QueryScore;

/* Where a query's points may lie. */
typedef enum Footing {
    FOOTING_WALKABLE,
    FOOTING_OPEN,
    FOOTING_ANYWHERE,
} Footing;

typedef struct QuerySettings {
    MusterList filters; /* of formulas */
    MusterList scores;  /* of QueryScore */
    uint32_t footing;   /* Footing */
    int32_t among;
    float inertia;
    bool reserves;
    float apart;
} QuerySettings;

static inline const MusterFormula *query_get_filter(const QuerySettings *query, uint32_t index)
{
    return ((const MusterFormula *const *)query->filters.items)[index];
}

/* False only if the formula is sure to be the same whatever its target is. */
bool formula_varies_by_candidate(const MusterFormula *formula);
