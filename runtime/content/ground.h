/* What a match needs of a map's ground, in order to change it. */
#pragma once

#include "content/map_layers.h"

#include <muster/tools/blocking.h>

/* Its MapLayers. Whatever is done to their `tiles` and `is_away` holds for the next reading. */
GArray *ground_get_layers(const MusterGround *ground);

/* Takes a longer list of tilesets in place of the map's, and borrows it. */
void ground_set_slots(MusterGround *ground, const MusterValue *slots);

/* From a layer's cells to those of the map on which they lie. */
MusterGridCell ground_get_shift(const MusterGround *ground, uint32_t layer);

/* The cells of the map that the tiles in a box of it may block. */
MusterCellBox ground_widen_by_reach(const MusterGround *ground, MusterCellBox box);

/* Whether the tile is solid or opaque on that layer. */
bool ground_tile_blocks(MusterGround *ground, uint32_t layer, MusterCell tile);

/* Visits boxes that hold every cell on which a layer, or any within it, has a bearing. */
void ground_visit_layer(const MusterGround *ground, uint32_t layer,
                        void (*visit)(void *data, MusterCellBox box), void *data);
