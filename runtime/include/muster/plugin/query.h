/* Queries: sensors that filter and score their candidates, and choose one.
 *
 *     const MusterQueryTable *queries = host->get_table(MUSTER_QUERY_TABLE);
 *
 * A source of points is a MusterSensorInfo that has `make`. A step's target setting that names a
 * query gives its choice, and reserves that if the query does. */
#pragma once

#include <muster/curve.h>
#include <muster/plugin/brain.h>

#define MUSTER_QUERY_TABLE "muster.query"

/* One look of a query has at most this many candidates. Beyond them the designer is warned. */
#define MUSTER_QUERY_MAX_CANDIDATES 65536

/* What a source is asked to make points for. It lasts for the call. */
struct MusterSourceCall {
    const MusterRange *asker; /* one entity, for which the source's formulas can be evaluated */
    float radius;             /* the sensor's */

    /* What the query chose last time, or nothing. It stays a candidate only if it is offered again,
     * which a source whose points move with the asker should do while it still fits. */
    MusterTarget present;

    void *host; /* the host's own */
};

typedef struct MusterRanked {
    MusterTarget target;
    float score;
} MusterRanked;

typedef struct MusterQueryTable {
    uint32_t size;

    /* In `make`. Says where the points lie round, if that is not the asker. It is only shown. */
    void (*set_centre)(const MusterSourceCall *call, MusterVec2 centre);

    /* In `make`. Adds a candidate, and returns whether there is room for more. The present choice
     * counts once, however often it is offered. */
    bool (*offer)(const MusterSourceCall *call, MusterVec2 point);

    /* Parallel. Runs a sensor of the range's entity `index` afresh, and changes nothing. `ranked`
     * gets what it would choose, and then the next best. Returns how many it has got. */
    uint32_t (*rank)(const MusterRange *range, uint32_t index, uint32_t sensor,
                     MusterRanked ranked[MUSTER_SENSOR_MAX_KEPT]);

    /* For a kind of brain as it links. Whether the formula is a query that reserves, so that an
     * activity with it as its target must have MUSTER_STEPS_RESERVE. */
    bool (*reserves)(MusterLinker *linker, const MusterFormula *target, const char *path);
} MusterQueryTable;
