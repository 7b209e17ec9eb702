/* Heat maps: how much of something happened in each square of the map. */
#pragma once

#include "project/lab/results.h"

#define LAB_HEAT_LEVELS 17

/* From nothing, which is transparent, to the most. */
extern const MusterColour lab_heat_palette[LAB_HEAT_LEVELS];

typedef struct LabHeat {
    LabGrid grid;
    double most;                                       /* a match, in the hottest square */
    uint8_t levels[LAB_MAX_SQUARES * LAB_MAX_SQUARES]; /* row after row of the grid */
} LabHeat;

/* `cell` and `team`, which is interned, may be NULL for all. A level goes by the square root of the
 * count, so that one hot square does not hide the rest. */
void lab_heat_measure(LabHeat *heat, const LabResults *results, const LabCell *cell,
                      LabPlaceKind kind, const char *team);

/* The sorted teams that have places. The strings are interned. */
GPtrArray *lab_heat_list_teams(const LabResults *results);

/* What the hottest colour stands for, as a sentence. */
char *lab_heat_describe(const LabHeat *heat, LabPlaceKind kind);
