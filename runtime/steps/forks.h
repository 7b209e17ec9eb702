/* The lists that steps have forked, and that have yet to start. They start before the next step, so
 * none of this is state. */
#pragma once

#include "content/compound.h"
#include "world/world.h"

typedef struct Fork {
    MusterEntity self; /* none for the director */
    MusterTarget target;
    uint32_t index; /* among the archetype's `forks` */
    MusterTarget locals[MOST_LOCALS];
} Fork;

void forks_attach(World *world);

/* Parallel. It joins the list in its turn among the stage's changes. */
void forks_add(const Rows *rows, uint32_t lane, const Branch *branch, MusterTarget target);

/* Of Fork. Whoever starts those from some index on also removes them. */
Store *forks_get_list(const World *world);
