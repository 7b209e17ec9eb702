#pragma once

#include <stdint.h>

/* The key that more than half of the items have, if any does, and otherwise some item's. */
typedef struct Vote {
    uint32_t key;
    uint32_t lead;
} Vote;

static inline void vote_for(Vote *vote, uint32_t key)
{
    if (vote->lead == 0)
        vote->key = key;
    vote->lead = vote->key == key ? vote->lead + 1 : vote->lead - 1;
}
