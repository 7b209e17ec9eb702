/* What a way pays for fields, on top of the cost of the ground. */
#pragma once

#include "nav/grid.h"

#include <muster/plugin/fields.h>

typedef struct World World;
typedef struct Rows Rows;

/* A step's `path_costs`, evaluated for one entity. The entries past `count` are zero. */
typedef struct Tolls {
    uint32_t count;
    uint32_t fields[MUSTER_MAX_PATH_COSTS];
    float weights[MUSTER_MAX_PATH_COSTS];
} Tolls;

/* For each of the rows. A weight of zero is left out. */
void tolls_evaluate(const Rows *rows, MusterList path_costs, Tolls *tolls);

bool tolls_equal(const Tolls *a, const Tolls *b);

/* Keeps each weight's leading digits, to within a sixteenth, so that a crowd has few that differ.
 */
void tolls_round(Tolls *tolls);

/* Tolls as they apply to one size of body, while no field changes. */
typedef struct Tariff {
    const NavGrid *grid;
    uint32_t count;
    const float *values[MUSTER_MAX_PATH_COSTS];
    float weights[MUSTER_MAX_PATH_COSTS];
    size_t stride;
    bool has_discount; /* a cell may cost less than its ground */

    /* Hashes of which fields it pays for, and of those with their weights and their values. */
    uint32_t kinds;
    uint32_t prices;
} Tariff;

Tariff tariff_open(const World *world, const Tolls *tolls, const NavGrid *grid);

/* What a search takes an open cell to cost. With a discount all costs are multiplied, so that none
 * is below NAV_PLAIN. */
NavCost tariff_get_cost(const Tariff *tariff, NavCell cell);

/* What a straight walk pays, in tiles. */
float tariff_measure_line(const Tariff *tariff, MusterVec2 from, MusterVec2 to);

/* Whether a straight walk pays nothing, and no other way can cost less for its length. */
bool tariff_is_free(const Tariff *tariff, MusterVec2 from, MusterVec2 to);

/* Whether a straight walk is as good as a way of this length and this toll between the same points.
 * It does not buy its shortness with a higher toll. */
bool tariff_allows_line(const Tariff *tariff, MusterVec2 from, MusterVec2 to, float length,
                        float toll);

/* How far one can go from `from` in the direction `way`, up to `reach`, before the ground costs
 * clearly more than it does at `base`. */
float tariff_measure_room(const Tariff *tariff, MusterVec2 base, MusterVec2 from, MusterVec2 way,
                          float reach);

/* The tariff that a way was found for. It is zero for none. */
typedef struct Fare {
    uint32_t kinds;
    uint32_t prices;
    uint32_t rests_until; /* the tick before which it looks for no cheaper way */
    float left;           /* the toll of the rest of the way, when it last looked */
} Fare;

/* Of a way that a search of so much `work` has found on this tick. */
Fare fare_open(const Tariff *tariff, uint32_t tick, uint32_t work, float left);

/* Notes the toll that is `left`. Returns whether the fields have changed enough for a new search:
 * the way has become dearer, or it `is_old` and it is time to look for one that has become cheaper.
 */
bool fare_review(Fare *fare, const Tariff *tariff, uint32_t tick, float left, bool is_old);
