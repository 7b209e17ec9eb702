/* What the lab says, in the same words on the command line, on the HTML page and in the editor. */
#pragma once

#include "project/lab/study.h"

const char *lab_outcome_get_label(LabOutcome outcome);
const char *lab_place_get_label(LabPlaceKind kind);

/* "Win rate", "Losses of red". */
char *lab_quantity_dup_title(LabQuantity quantity);

/* To three or four digits: "62.5%" for the win rate, else "12.3". A dash for NAN. */
char *lab_format_amount(LabQuantity quantity, double value);

/* "62.5% (48.7% to 74.6%)". */
char *lab_format_estimate(LabQuantity quantity, LabEstimate estimate);

/* The last two keys that tell something: "guard › speed" for archetypes.guard.stats.speed. */
char *lab_shorten_path(const char *path);

/* A value as text, cut short if it is long. A dash for NULL. */
char *lab_shorten_value(const MusterValue *value);

/* Its values, "2, 0.5", or in a comparison "Saved" or "Edited". */
char *lab_cell_dup_title(const LabExperiment *experiment, const MusterValue *settings);

/* "Sweep of guard › speed". */
char *lab_experiment_dup_title(const LabExperiment *experiment);

/* "80 matches on the map field", with how many crashed, did not end, or are missing. */
char *lab_describe_extent(const LabResults *results);

/* What a tuning found, or whether a comparison's difference is more than chance. NULL if there is
 * nothing of the kind to say. */
char *lab_dup_verdict(const LabResults *results);

/* "12 of 80 matches, about 3 min left". */
char *lab_describe_progress(const LabProgress *progress);
