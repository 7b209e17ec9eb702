/* What lies between two bodies. Every answer is the same whichever of the two asks. */
#pragma once

#include "world/targets.h"

/* Whether nothing opaque lies between the two. Neither hides itself. */
bool extents_see_each_other(const World *world, const Extent *a, const Extent *b);

/* False only if nothing opaque is near enough to hide from a body what lies within `radius`. */
bool sight_may_be_blocked(const World *world, const Extent *extent, float radius);

/* Whether a cell with one of the MusterCellFlags in `walls` lies between the two. A solid one on
 * which either of them stands does not count. */
bool extents_are_walled_off(const World *world, const Extent *a, const Extent *b, uint32_t walls);
bool target_is_walled_off(const World *world, Found entity, MusterTarget target, uint32_t walls);
