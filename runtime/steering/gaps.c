#include "steering/gaps.h"
#include "steering/collide.h"

/* In tiles. A body this near a wall ahead is pressing on it, and one with no more than this much
 * room to spare on either side is in a gap. */
#define WALL_TOUCH 0.25f
#define SPARE_WIDTH 2.0f

/* It looks to the sides from where it is, and from points this many radii ahead. */
#define LOOKS_AHEAD 2

static bool meets_wall(const Terrain *terrain, MusterVec2 from, MusterVec2 way, float length)
{
    return terrain_raycast(terrain, from, muster_add(from, muster_scale(way, length)),
                           MUSTER_CELL_BLOCKS_MOVING, NULL);
}

bool gaps_skirts_wall(const Terrain *terrain, MusterVec2 position, MusterVec2 way, float radius)
{
    return collide_is_beside_wall(terrain, position, radius) &&
           !meets_wall(terrain, position, way, radius + WALL_TOUCH);
}

bool gaps_is_in_one(const Terrain *terrain, MusterVec2 position, MusterVec2 way, float radius)
{
    MusterVec2 right = {-way.y, way.x};
    float width = 2 * radius + SPARE_WIDTH;

    if (!gaps_skirts_wall(terrain, position, way, radius))
        return false;

    for (int look = 0; look <= LOOKS_AHEAD; look++) {
        float distance = (float)look * (radius + WALL_TOUCH);
        MusterVec2 ahead = muster_add(position, muster_scale(way, distance));

        if (meets_wall(terrain, position, way, distance))
            return false;
        if (meets_wall(terrain, ahead, right, width) && meets_wall(terrain, ahead, right, -width))
            return true;
    }
    return false;
}
