/* A map, compiled: its ground, its named places and the entities that it starts with. */
#pragma once

#include "content/archetype.h"

#include <muster/cell.h>
#include <muster/value.h>

typedef struct Placement {
    uint32_t archetype;
    uint32_t team;
    MusterVec2 at;
    float facing;
    const char *name;
    MusterList stats; /* of float */
    MusterList vars;  /* of places */

    /* The members from here on are filled in by linking, and not from settings. */
    MusterList blocks; /* of Block */
} Placement;

/* A named shape as points on the map, or a named placement. */
typedef struct Place {
    uint32_t number;    /* the hash of its name, which other places may share */
    uint32_t placement; /* MUSTER_NONE for a shape */
    bool is_closed;
    uint32_t point_count;
    const MusterVec2 *points;
    MusterVec2 low;
    MusterVec2 high;
    uint32_t capacity; /* of a shape: how many agents can reserve it at once */
} Place;

typedef struct Map {
    int32_t width;
    int32_t height;
    MusterList placements; /* of Placement, by id */
    MusterList triggers;   /* of Trigger */
    MusterList paintings;  /* of Painting, by the name of a field */

    /* The members from here on are filled in by linking, and not from settings. */
    const char *id;
    const MusterValue *document; /* for muster_ground_new */
    uint32_t place_count;
    const Place *places; /* in the order of their numbers */
    MusterList blocks;   /* of Block */
} Map;

/* What a scenario adds to its map. It is compiled only to be checked. */
typedef struct ScenarioStage {
    MusterList placements; /* of Placement */
    MusterList triggers;   /* of Trigger */
} ScenarioStage;
