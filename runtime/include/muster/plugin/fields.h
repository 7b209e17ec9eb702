/* The project's fields: a number for each cell of the map. A setting names one with
 * MUSTER_REFERS_FIELD. A number that is no field's reads as zero, and changes nothing.
 *
 *     const MusterFieldTable *fields = host->get_table(MUSTER_FIELD_TABLE);
 */
#pragma once

#include <muster/plugin/range.h>

#define MUSTER_FIELD_TABLE "muster.fields"

/* The most fields that one way can pay for. */
#define MUSTER_MAX_PATH_COSTS 4

/* The descriptor row of `path_costs`, which is the MusterList `member` of the struct `Type`. */
#define MUSTER_PATH_COSTS_SETTING(Type, member)                                                    \
    {                                                                                              \
        .name = "path_costs", .type = MUSTER_SETTING_MAP, .refers = MUSTER_REFERS_FIELD,           \
        .label = MUSTER_TEXT("Path costs"),                                                        \
        .help = MUSTER_TEXT("The fields that its way keeps out of, or below zero prefers"),        \
        .element =                                                                                 \
            &(const MusterSetting){                                                                \
                .type = MUSTER_SETTING_FORMULA,                                                    \
                .label = MUSTER_TEXT("Path cost"),                                                 \
                .unit = MUSTER_TEXT("tiles"),                                                      \
                .help = MUSTER_TEXT("How far it goes round to avoid a cell whose value is 1"),     \
                .initial = "10",                                                                   \
                .max = 100,                                                                        \
                .size = sizeof(const MusterFormula *)},                                            \
        MUSTER_AT(Type, member)                                                                    \
    }

typedef enum MusterDepositMode {
    MUSTER_DEPOSIT_ADD,
    MUSTER_DEPOSIT_SET,
    MUSTER_DEPOSIT_RAISE, /* a cell that has more keeps it */
} MusterDepositMode;

typedef struct MusterFieldTable {
    uint32_t size;

    /* Parallel. The value at a target, as a formula gives it. Of a place, that is at its point
     * nearest to `from`. */
    float (*read)(MusterContext *context, uint32_t field, MusterTarget target, MusterVec2 from);

    /* Parallel. The values at points, blended between the cells' centres. One in a wall of the
     * field or off the map is not a number. */
    void (*sample)(MusterContext *context, uint32_t field, const MusterVec2 *points, uint32_t count,
                   float *values);

    /* Parallel, and queued like any change. Changes each cell that the target covers, and each
     * within `radius` of it that the field's walls do not hide. */
    void (*deposit)(MusterContext *context, uint32_t field, MusterTarget target, float radius,
                    float amount, MusterDepositMode mode);

    /* Parallel, after the range's entities have been told to move. The paths of those that are on
     * their way pay these MUSTER_PATH_COSTS_SETTING during this tick. */
    void (*pay)(const MusterRange *range, MusterList path_costs);

    /* In a steering behaviour. The simulation's `flow`, along ways that pay. */
    void (*flow)(const MusterRange *range, const MusterTarget *goals, bool breaks_through,
                 MusterList path_costs, MusterVec2 *directions);

    /* Parallel. What the range's entity `index` would pay on the straight line to a point, in
     * tiles. */
    float (*price)(const MusterRange *range, uint32_t index, MusterList path_costs, MusterVec2 to);
} MusterFieldTable;
