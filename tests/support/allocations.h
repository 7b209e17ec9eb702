/* Counts the program's calls to the allocator, from all threads and libraries. */
#pragma once

#include <stddef.h>

/* Only the difference between two calls means anything. */
size_t allocations_count(void);
