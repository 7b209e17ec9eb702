/* Matches on the maps of the Galactic Defense sample, for tests and benchmarks of large hordes. */
#pragma once

#include <muster/match.h>

/* With these `muster set` assignments, a list that ends with NULL. */
MusterContent *siege_compile(const char *const *assignments);

/* `width` is a value for MUSTER_ISA, or NULL for the best. */
MusterMatch *siege_new(const MusterContent *content, const char *map, const char *width,
                       uint32_t threads);
