/* Results as a line for each cell. */
#pragma once

#include "project/lab/results.h"

/* For people: the headings and then each cell, as GStrv. It has the outcomes, the length, the
 * metrics, the losses and the stalls. */
GPtrArray *lab_list_rows(const LabResults *results);

/* The same for a comparison, but with a row for each quantity. */
GPtrArray *lab_list_differences(const LabResults *results);

/* The rows of the cells in aligned columns. */
char *lab_format_table(const LabResults *results);

/* For programs, with every quantity and all its digits. */
char *lab_format_csv(const LabResults *results);
MusterValue *lab_summarise(const LabResults *results);
