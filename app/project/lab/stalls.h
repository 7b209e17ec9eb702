/* The stalls that an experiment's matches have had. */
#pragma once

#include "project/lab/results.h"

/* For programs: a list of `archetype`, `kind`, `matches` (that had it), and the `settings` and
 * `seed` of the first of those. It is of one cell, or with NULL of all. It is null for results that
 * were played without noting stalls. */
MusterValue *lab_list_stalls(const LabResults *results, const LabCell *cell);

/* For people: a sentence for each. */
GStrv lab_describe_stalls(const LabResults *results);
