/* A match, as the rest of the runtime sees it. */
#pragma once

#include "world/world.h"

#include <muster/match.h>

typedef struct Recording Recording;

struct MusterMatch {
    MusterContent *content;
    Pool *pool;
    World *world;
    GPtrArray *commands;  /* MusterCommand, for the next tick */
    Recording *recording; /* or NULL */
};

/* For questions between ticks: it reads the world and changes nothing. */
static inline MusterContext match_looking_context(const MusterMatch *match)
{
    return (MusterContext){.world = match->world, .is_serial = true, .is_read_only = true};
}

/* A frame with these events in place of the last tick's. */
MusterFrame *match_dup_frame_with(MusterMatch *match, const GArray *events);
