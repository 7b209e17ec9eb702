/* Lays tiles or terrain on some cells of a layer, and on their copies under a symmetry. */
#pragma once

#include "project/map/stamp.h"
#include <autotile.h>
#include <muster/tools/tiles.h>

typedef enum InkKind {
    INK_ERASE,
    INK_PATTERN, /* the stamp, repeated from `anchor` */
    INK_SCATTER, /* one of the stamp's tiles at random */
    INK_TERRAIN,
} InkKind;

/* What is painted. It borrows everything. */
typedef struct Ink {
    InkKind kind;
    Symmetry symmetry;
    uint32_t seed;

    const Stamp *stamp; /* of a terrain, any one tile of its tileset */
    Cell anchor;

    const double *weights; /* of a scatter: one for each of the stamp's cells, or NULL */
    double density;        /* of a scatter: the share of the cells that get a tile */

    const TerrainSet *terrain_set;
    uint8_t terrain;
} Ink;

/* The map with the layer at `layer`, a path within it, painted. A tileset that the map lacks is
 * added to it; NULL if it has no room for one. It costs what the cells do, not what the map does.
 */
MusterValue *paint_cells(const MusterValue *map, const char *layer, const Ink *ink,
                         const CellSet *cells);
