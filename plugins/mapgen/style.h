/* The look of the model map: its kinds of ground, the tiles that join them, and what is strewn over
 * each. A kind of ground is a terrain of a corner set or, on a map without one, a single tile. */
#pragma once

#include "plan.h"

enum {
    MAX_MATERIALS = 32,
    CORNER_COUNT = 4
};

typedef struct Material {
    uint32_t key; /* the terrain's number, or the cell */
    bool is_solid;
    bool is_opaque;

    uint32_t cell_count; /* the model's cells that are all of it */
    uint32_t *cells;
} Material;

typedef struct Piece {
    MusterCell cell;
    uint8_t corners[CORNER_COUNT]; /* materials: top left, top right, bottom left, bottom right */
    float weight;
} Piece;

typedef struct Style {
    const MusterValue **layers; /* the model's tile layers, bottom first */
    size_t layer_count;
    const uint8_t *ground; /* what blocks each of the model's cells; only for decorating */

    bool has_corners;
    Material materials[MAX_MATERIALS];
    uint8_t material_count;
    uint8_t plain; /* the open ground that borders most others */

    Piece *pieces; /* sorted by their corners */
    Piece *pieces_by_cell;
    size_t piece_count;
} Style;

/* It fails the job if the model has no open ground. */
bool style_read(const Plan *plan, Style *style);

/* One of the tiles with these corners, by a chance from 0 up to 1. Empty if there is none. */
MusterCell style_choose_tile(const Style *style, const uint8_t corners[CORNER_COUNT], float chance);

/* The piece for a cell, or NULL. */
const Piece *style_find_piece(const Style *style, MusterCell cell);

/* What the model has on a higher layer over some cell of a material, unless that is solid. */
MusterCell style_choose_decoration(const Plan *plan, const Style *style, size_t layer,
                                   uint8_t material, uint32_t hash);
