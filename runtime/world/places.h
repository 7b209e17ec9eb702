/* The map's named regions, routes, points and entities. Several may share a name. */
#pragma once

#include "world/world.h"

/* The living entity that was placed under this name, or else the shapes that have it, or none. */
MusterTarget place_resolve(const World *world, uint32_t place);

/* The entity that came of the placement with this id, or none. */
MusterEntity world_find_placed(const World *world, const char *id);

/* The order of the world's Placed. */
int compare_placed(const void *a, const void *b);

/* One of the shapes with this name, or NULL past the last. */
const Place *place_get_shape(const World *world, uint32_t place, uint32_t index);

bool place_shape_contains(const Place *shape, MusterVec2 point);
bool place_contains(const World *world, uint32_t place, MusterVec2 point);

/* The box round all its shapes. With none, no point is in it. */
Box place_get_bounds(const World *world, uint32_t place);

/* Whether a straight way stays to one side of a box. */
static inline bool way_passes_by(MusterVec2 from, MusterVec2 to, Box box)
{
    return !boxes_meet(box_around((Box){from, from}, to), box);
}

/* How often a point crosses the edge of a region on its way in a straight line. `was_inside` is
 * what was last known of it, so a difference at `from` counts too. */
uint32_t place_count_crossings(const World *world, uint32_t place, MusterVec2 from, MusterVec2 to,
                               bool was_inside);

/* Its point nearest to `from`, which is `from` itself within a region. */
bool place_nearest(const World *world, uint32_t place, MusterVec2 from, MusterVec2 *point);

/* A point within a region, or within `radius` of anything else. It prefers open ground. */
bool target_random_point(const World *world, MusterTarget target, float radius, MusterEntity entity,
                         uint32_t site, MusterVec2 *point);
