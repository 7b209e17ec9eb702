/* The terrain as cost grids: one for each size of body, with breakable bodies as obstacles or as
 * costs. They follow from the terrain alone, so they are not state. */
#pragma once

#include "nav/grid.h"
#include "world/terrain.h"

typedef struct Layers {
    NavGrid *grids[2][NAV_MAX_BODY_SIZE]; /* by whether bodies break, then by size - 1 */
} Layers;

void layers_clear(Layers *layers);

/* Takes in the terrain's changes since the last call. */
void layers_refresh(Layers *layers, Terrain *terrain);

/* Reads these cells again, for layers other than those that take the terrain's changes. */
void layers_refresh_rect(Layers *layers, const Terrain *terrain, NavRect rect);

/* Makes the grid if it is the first time that it is needed. */
NavGrid *layers_ensure(Layers *layers, const Terrain *terrain, int32_t size, bool break_through);

/* NULL unless it has been made. */
static inline NavGrid *layers_get(const Layers *layers, int32_t size, bool break_through)
{
    return layers->grids[break_through][size - 1];
}
