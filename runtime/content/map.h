/* A map, compiled: its ground, its named places and the entities that it starts with. */
#pragma once

#include "content/archetype.h"

#include <muster/cell.h>

typedef struct TileTraits {
    bool is_solid;
    bool is_opaque;
    bool is_bridge;
    float cost;

    /* Linked. */
    uint32_t number;
} TileTraits;

typedef struct Tileset {
    MusterList tiles; /* of TileTraits, in the order of their numbers once linked */
} Tileset;

typedef struct Placement {
    uint32_t archetype;
    uint32_t team;
    MusterVec2 at;
    float facing;
    const char *name;
    MusterList stats; /* of float */
    MusterList vars;  /* of places */

    /* Linked. */
    MusterList blocks; /* of Block */
} Placement;

typedef enum ShapeKind {
    SHAPE_RECTANGLE,
    SHAPE_ELLIPSE,
    SHAPE_POINT,
    SHAPE_POLYGON,
    SHAPE_POLYLINE,
    SHAPE_TEXT,
    SHAPE_TILE,
} ShapeKind;

typedef struct Shape {
    const char *name;
    uint32_t kind; /* ShapeKind */
    MusterVec2 at;
    MusterVec2 size;
    float rotation;
    MusterList points; /* of MusterVec2, from `at` */
} Shape;

/* A named shape as points on the map, or a named placement. */
typedef struct Place {
    uint32_t number;    /* the hash of its name, which other places may share */
    uint32_t placement; /* MUSTER_NONE for a shape */
    bool is_closed;
    uint32_t point_count;
    const MusterVec2 *points;
    MusterVec2 low;
    MusterVec2 high;
} Place;

typedef struct Map {
    int32_t width;
    int32_t height;
    MusterList tilesets;   /* of tileset numbers, by slot */
    MusterList placements; /* of Placement, by id */
    MusterList shapes;     /* of Shape */
    MusterList triggers;   /* of Trigger */

    /* Linked. */
    const char *id;
    uint32_t layer_count;
    const MusterTiles *const *layers; /* bottom first, with the groups opened */
    uint32_t place_count;
    const Place *places; /* in the order of their numbers */
    MusterList blocks;   /* of Block */
} Map;
