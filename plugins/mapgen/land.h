/* The ground of the new map: a material at each corner of the cells, or without a corner set at
 * each cell. Whatever is done to it is done to its copies too. */
#pragma once

#include "style.h"

typedef struct Land {
    const Plan *plan;
    const Style *style;
    int columns;
    int rows;
    uint8_t *materials;
} Land;

/* Plain ground, with patches and obstacles raised from noise. */
Land land_raise(const Plan *plan, const Style *style);

/* The ground that the model has. A tile that is not of its style counts as plain. */
Land land_read(const Plan *plan, const Style *style);

/* Takes away the obstacles within `margin` tiles of a box. */
void land_clear(Land *land, Box box, float margin);

/* Clears a winding way between two places. `index` tells it from the other roads. */
void land_cut_road(Land *land, MusterVec2 from, MusterVec2 to, int index);

/* The model's ground layer, with new tiles where `land` differs from `before`. */
const MusterValue *land_repaint(const Land *land, const Land *before);

/* The map's list of layers. */
const MusterValue *land_make_layers(Land *land);
