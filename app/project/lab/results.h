/* The runs of an experiment in memory, by cell, and what they add up to. */
#pragma once

#include "project/lab/experiment.h"
#include "project/lab/run.h"
#include "project/lab/statistics.h"

/* The sum of a cell's places of one kind and team, row after row of the grid. */
typedef struct LabLayer {
    LabPlaceKind kind;
    const char *team;
    float *counts;
} LabLayer;

typedef struct LabCell {
    MusterValue *settings;
    GPtrArray *runs; /* LabRun without its places, by seed */
    uint32_t outcomes[LAB_OUTCOME_COUNT];
    GArray *layers; /* LabLayer */
} LabCell;

typedef struct LabResults {
    LabExperiment *experiment;
    MusterValue *finding; /* of a tuning that has ended, or NULL */
    GPtrArray *cells;     /* LabCell, by their settings */
    GArray *quantities;   /* each LabQuantity that a run has, in order */
    uint32_t run_count;
    uint32_t crash_count;
    bool keeps_places;
} LabResults;

LabResults *lab_results_new(const LabExperiment *experiment, bool keeps_places);
void lab_results_free(LabResults *results);

/* Copies the run, unless it is there already. It takes the place of one that crashed. */
void lab_results_add(LabResults *results, const LabRun *run);

/* These give NULL if there is none. `cell` may be NULL. */
const LabCell *lab_results_find_cell(const LabResults *results, const MusterValue *settings);
const LabRun *lab_cell_find_run(const LabCell *cell, uint64_t seed);

/* How many of the matches that a sweep or comparison plans are not there. */
uint32_t lab_results_count_missing(const LabResults *results);

/* The sorted paths that any cell sets. The strings are borrowed. */
GPtrArray *lab_results_list_paths(const LabResults *results);

/* Over the runs that did not crash. */
LabEstimate lab_cell_estimate(const LabCell *cell, LabQuantity quantity);

/* A quantity in two cells, over the seeds that both have played. */
typedef struct LabDifference {
    uint32_t pairs;
    double before; /* the means */
    double after;
    uint32_t higher; /* pairs in which it went up */
    uint32_t lower;
    double chance; /* of so uneven a split, if the cells did not differ */
} LabDifference;

LabDifference lab_compare_cells(const LabCell *before, const LabCell *after, LabQuantity quantity);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(LabResults, lab_results_free)
