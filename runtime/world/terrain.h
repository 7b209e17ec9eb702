/* What each cell of the map does to moving and seeing: its tiles, and the static bodies on it. It
 * follows from the content and the entities, so it is not state. */
#pragma once

#include "content/content.h"

#include <muster/tools/blocking.h>

/* A `breach` from here up means that something there cannot be broken. */
#define TERRAIN_UNBREAKABLE (1u << 22)

typedef struct Terrain {
    int32_t width;
    int32_t height;

    /* Row by row. */
    uint8_t *flags;   /* MusterCellFlags */
    uint8_t *costs;   /* of the tiles, from MUSTER_PLAIN_COST up */
    uint32_t *breach; /* of breaking what is built there, in the same unit */
    uint8_t *screens; /* how many opaque bodies stand there */

    /* See clearance.h. */
    uint8_t *clearances; /* at most the king's moves to the nearest that cannot be broken */
    uint8_t *open_costs; /* the cost, or 0 if this cell or one that touches it blocks moving */

    /* Equal for equal terrain, however it came about. What is derived from it compares these. */
    uint64_t hash;

    MusterGround *ground; /* from which the tiles' flags and costs are read */

    /* For terrain_take_change: a box for each square of the map, and the squares that have one. */
    MusterCellBox *changes;
    uint32_t *changed_squares;
    uint32_t changed_count;
} Terrain;

void terrain_init(Terrain *terrain, const MusterContent *content, const Map *map);
void terrain_clear(Terrain *terrain);

/* The cells that a static body covers: those whose centres it does, and at least one. */
MusterCellBox terrain_body_cells(const Body *body, MusterVec2 position);

/* Puts a body on the terrain or takes it off. Only a static one leaves a mark. */
void terrain_stamp(Terrain *terrain, const Body *body, MusterVec2 position, bool is_added);

/* Reads the cells of a box from the ground again. */
void terrain_refresh(Terrain *terrain, MusterCellBox box);

/* For navigation: one of some small boxes that hold every cell that has changed since they were
 * last taken. False when none is left. */
bool terrain_take_change(Terrain *terrain, MusterCellBox *box);

/* The nearest point on the map. Something that is not a number becomes zero. */
MusterVec2 terrain_confine(const Terrain *terrain, MusterVec2 point);

/* The column or row that a coordinate is in, also off the map. */
static inline int32_t terrain_cell_of(float coordinate)
{
    int32_t cell = (int32_t)coordinate;

    return cell - ((float)cell > coordinate);
}

static inline uint32_t terrain_flags(const Terrain *terrain, int32_t x, int32_t y)
{
    if (x < 0 || y < 0 || x >= terrain->width || y >= terrain->height)
        return MUSTER_CELL_SOLID | MUSTER_CELL_OPAQUE;
    return terrain->flags[(size_t)y * (size_t)terrain->width + (size_t)x];
}

/* Whether the segment meets a cell that has one of `flags`. It does not slip between two cells that
 * touch at a corner. `hit` may be NULL. */
bool terrain_raycast(const Terrain *terrain, MusterVec2 from, MusterVec2 to, uint32_t flags,
                     MusterRayHit *hit);
