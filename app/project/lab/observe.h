/* Plays one match with bots in the seats, and notes what the lab keeps of it. */
#pragma once

#include "project/lab/experiment.h"
#include "project/lab/run.h"

/* Fills in `run`, whose seed is given. It uses one thread, since each core has a match. */
bool lab_observe(const MusterContent *content, const LabExperiment *experiment, LabRun *run,
                 GError **error);
