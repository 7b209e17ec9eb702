/* A table's living entities, sorted for the neighbour pass: by side, then into bands one radius
 * high, then into columns a quarter of that wide. Those of one side are a flock. Whether a filter
 * passes is the same for a whole flock, so the pass never tests a single entity. */
#pragma once

#include "world/world.h"

/* A sparse flock gets larger cells, so that there are never more than this. */
#define FLOCK_CELLS_PER_ENTITY 3

typedef struct Member {
    MusterVec2 position;
    MusterVec2 velocity;
} Member;

typedef struct Box {
    MusterVec2 low;
    MusterVec2 high;
} Box;

typedef struct Flocks {
    /* Scratch columns of the table. */
    Member *members;  /* in sorted order */
    uint32_t *rows;   /* of each member */
    uint32_t *cells;  /* of each row */
    uint32_t *starts; /* the first member of each cell, and then the number of members */

    uint32_t member_count;
    uint32_t count;
    Side sides[MAX_TEAMS + 1];

    Box bounds;
    MusterVec2 cells_per_tile;
    uint32_t columns;
    uint32_t bands;
} Flocks;

void flocks_attach(Flocks *flocks, Table *table);

/* `radius` is the one that will be searched most. */
void flocks_sort(Flocks *flocks, const Table *table, float radius);

/* The starts of one flock's cells. For `count`, just the end of the last. */
static inline const uint32_t *flocks_starts(const Flocks *flocks, uint32_t flock)
{
    return flocks->starts + (size_t)flock * flocks->bands * flocks->columns;
}

static inline uint32_t flocks_column(const Flocks *flocks, float x)
{
    float column = (x - flocks->bounds.low.x) * flocks->cells_per_tile.x;

    return (uint32_t)(int32_t)muster_clamp(column, 0, (float)(int32_t)(flocks->columns - 1));
}

static inline uint32_t flocks_band(const Flocks *flocks, float y)
{
    float band = (y - flocks->bounds.low.y) * flocks->cells_per_tile.y;

    return (uint32_t)(int32_t)muster_clamp(band, 0, (float)(int32_t)(flocks->bands - 1));
}

static inline Box box_around(Box box, MusterVec2 point)
{
    return (Box){{muster_min(point.x, box.low.x), muster_min(point.y, box.low.y)},
                 {muster_max(point.x, box.high.x), muster_max(point.y, box.high.y)}};
}

static inline Box box_grown(Box box, float margin)
{
    return (Box){{box.low.x - margin, box.low.y - margin},
                 {box.high.x + margin, box.high.y + margin}};
}

static inline bool boxes_meet(Box a, Box b)
{
    return a.low.x <= b.high.x && b.low.x <= a.high.x && a.low.y <= b.high.y && b.low.y <= a.high.y;
}
