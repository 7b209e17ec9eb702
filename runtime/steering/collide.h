/* Moves a circle among the terrain's blocked cells. Its centre never enters one, and never slips
 * between two that touch at a corner. */
#pragma once

#include "world/terrain.h"

typedef struct Slide {
    MusterVec2 position;
    MusterVec2 normal; /* of the last wall that it met, or zero */
} Slide;

/* It slides along what it meets, and does not enter a gap that is too narrow for it. If it starts
 * in a blocked cell or in such a gap, it goes to the nearest place where it fits instead. */
Slide collide_slide(const Terrain *terrain, MusterVec2 from, MusterVec2 step, float radius);

bool collide_fits(const Terrain *terrain, MusterVec2 centre, float radius);

/* A quick test: unless it holds, a body on the map touches no wall. */
static inline bool collide_is_beside_wall(const Terrain *terrain, MusterVec2 centre, float radius)
{
    return radius > 1 ||
           terrain->open_costs[(int32_t)centre.y * terrain->width + (int32_t)centre.x] == 0;
}

/* A quick test: if it holds, a small circle can make a short step with nothing in the way. */
static inline bool collide_is_clear(const Terrain *terrain, MusterVec2 from, MusterVec2 to,
                                    float radius)
{
    float low_x = muster_min(from.x, to.x) - radius;
    float low_y = muster_min(from.y, to.y) - radius;
    float high_x = muster_max(from.x, to.x) + radius;
    float high_y = muster_max(from.y, to.y) + radius;

    if (!(low_x >= 0 && low_y >= 0 && high_x < (float)terrain->width &&
          high_y < (float)terrain->height))
        return false;

    int32_t left = (int32_t)low_x;
    int32_t top = (int32_t)low_y;
    int32_t right = (int32_t)high_x;
    int32_t bottom = (int32_t)high_y;
    const uint8_t *upper = terrain->flags + top * terrain->width;
    const uint8_t *lower = terrain->flags + bottom * terrain->width;

    return ((right - left) | (bottom - top)) <= 1 &&
           !((upper[left] | upper[right] | lower[left] | lower[right]) & MUSTER_CELL_BLOCKS_MOVING);
}
