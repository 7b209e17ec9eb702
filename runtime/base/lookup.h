/* Numbers by a hash, for use within a tick: emptying it keeps its memory. */
#pragma once

#include <stdint.h>

/* All zero is an empty one. */
typedef struct Lookup {
    struct LookupEntry *entries;
    uint32_t capacity; /* zero or a power of two */
    uint32_t count;
} Lookup;

/* The number under a hash, which is zero at first. It may move with the next call. */
uint32_t *lookup_at(Lookup *lookup, uint64_t hash);

/* Makes room for this many. */
void lookup_reserve(Lookup *lookup, uint32_t count);

void lookup_empty(Lookup *lookup);
void lookup_clear(Lookup *lookup);
