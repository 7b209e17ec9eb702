/* How far a placed entity senses and acts, as its archetype, brain and steering say. */
#pragma once

#include <muster/source.h>

typedef struct Range {
    const char *name; /* of the stat that gives it, or else of the sensor or action */
    float radius;
} Range;

/* Each different Range whose formula needs no more than the entity's stats. The names are
 * borrowed from the source. */
GArray *ranges_list(const MusterSource *source, const MusterValue *entity);
