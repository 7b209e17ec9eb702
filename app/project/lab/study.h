/* Carries an experiment out: plays those of its matches that a file lacks, and adds them to it. The
 * command line and the editor both do it through this. */
#pragma once

#include "project/lab/results.h"

#include <gio/gio.h>

typedef struct LabProgress {
    uint32_t done; /* with those that the file had */
    uint32_t total;
    double seconds_left; /* NAN until a match has ended */
} LabProgress;

typedef struct LabStudy {
    const char *project; /* the folder or package that has the assets and plugins */
    const char *file;    /* or NULL to keep nothing */
    uint32_t workers;    /* zero for one a processor */

    /* Of a sweep, only every `shard_count`th match is played, starting with the `shard`th. */
    uint32_t shard; /* from 0 */
    uint32_t shard_count;

    /* Called a few times a second with the LabRun that have ended and been stored. May be NULL. */
    void (*watch)(const GPtrArray *runs, const LabProgress *progress, void *data);
    void *data;
    GCancellable *cancellable; /* may be NULL */
} LabStudy;

/* Returns all that the file then holds, without places. Matches that crashed before are played
 * again, since the cause may have been the machine's. */
LabResults *lab_study_run(const LabStudy *study, const LabExperiment *experiment, GError **error);
