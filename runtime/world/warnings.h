/* The limits that a match has met, each with the setting that ran into it. They are for the
 * designer, and are no part of the state. */
#pragma once

#include <muster/content.h>
#include <muster/plugin.h>

typedef enum Limit {
    LIMIT_ENTITIES,   /* a spawn was refused */
    LIMIT_CHANGES,    /* a tick had no room for more changes or events */
    LIMIT_REPEATS,    /* steps or a timer repeat more often than a tick has time for */
    LIMIT_LOOPING,    /* a trigger has long been setting itself off */
    LIMIT_BEHIND,     /* events have long been waiting for their triggers */
    LIMIT_RUNAWAY,    /* so many firings of a trigger waited that they were given up */
    LIMIT_BREEDING,   /* a spawn was refused, as too many of the bred are alive */
    LIMIT_TOUCHES,    /* a tick had no time or room for all the bodies that touch */
    LIMIT_CANDIDATES, /* a sensor's source had more than it could give */
} Limit;

/* Later ones are left out, since the first few show what is wrong. */
#define MAX_WARNINGS 16

typedef struct Warning {
    Limit limit;
    const char *path; /* the content's; empty if no setting is to blame */
} Warning;

typedef struct Warnings {
    Warning each[MAX_WARNINGS];
    uint32_t count;
} Warnings;

/* A repeat is dropped. `path` may be NULL. */
void warnings_add(Warnings *warnings, Limit limit, const char *path);

/* Adds them to `list`, in the user's language. */
void warnings_describe(const Warnings *warnings, MusterDiagnostics *list);
