/* Results as one HTML page, which needs no other file, no script and no network. */
#pragma once

#include "project/lab/results.h"

/* The results must have their places. `map` is a PNG picture to lay the heat maps over, or NULL. */
char *lab_format_page(const LabResults *results, GBytes *map);
