/* Plays one match with bots in the seats, and notes what the lab keeps of it. */
#pragma once

#include "project/lab/experiment.h"
#include "project/lab/run.h"

#include <signal.h>

/* The signal ends the process when one second of a match has had so much processor time. */
#define LAB_STALL_SIGNAL SIGVTALRM
#define LAB_STALL_SECONDS 60

/* Fills in `run`, whose seed is given. It uses one thread, since each core has a match. Only a
 * worker may call it, for the timer of that signal keeps running. */
bool lab_observe(const MusterContent *content, const LabExperiment *experiment, LabRun *run,
                 GError **error);
