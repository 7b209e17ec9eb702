/* Plays a list of matches in child processes. A worker that dies gives a crashed run, and another
 * takes its place. */
#pragma once

#include "project/lab/experiment.h"
#include "project/lab/run.h"

#include <gio/gio.h>

typedef struct LabJob {
    const MusterValue *settings;
    uint64_t seed;
} LabJob;

/* Gets the LabRun that have ended since the last call. It is also called a few times a second
 * without any. Failing stops the workers. */
typedef bool (*LabReceiver)(const GPtrArray *runs, void *data, GError **error);

/* Returns when every LabJob has been received, on the calling thread. `project` is the folder or
 * package that has the assets and plugins. `cancellable` may be NULL. */
bool lab_workers_play(const char *project, const LabExperiment *experiment, const GArray *jobs,
                      uint32_t worker_count, LabReceiver receive, void *data,
                      GCancellable *cancellable, GError **error);
