/* How much open ground is around each cell, so that a crowd far from any wall needs one look at the
 * terrain for a step or a ray. */
#pragma once

#include "world/terrain.h"

/* For a terrain that has its tiles, and no bodies yet. */
void clearance_init(Terrain *terrain);

/* Follows a change to what is built on these cells. */
void clearance_update(Terrain *terrain, MusterCellBox changed);

/* Whether a round body there is on the map and overlaps nothing that blocks moving. */
bool clearance_fits(const Terrain *terrain, MusterVec2 point, float radius);

/* A quick test: if it holds, the segment meets no solid tile and no unbreakable structure. */
static inline bool clearance_covers(const Terrain *terrain, MusterVec2 from, MusterVec2 to)
{
    if (!(from.x >= 0 && from.y >= 0 && from.x < (float)terrain->width &&
          from.y < (float)terrain->height))
        return false;

    float room = (float)terrain->clearances[(int32_t)from.y * terrain->width + (int32_t)from.x] - 1;
    return fabsf(to.x - from.x) < room && fabsf(to.y - from.y) < room;
}
