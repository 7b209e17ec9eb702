/* Where a target is, for the functions and sources that need one point. */
#pragma once

#include "core.h"

/* An entity's centre, or the point of anything else that is nearest to `near`. The dead count for
 * as long as triggers are about them. Neither coordinate is a number if there is no such thing. */
MusterVec2 centre_of(const MusterRange *range, MusterTarget target, MusterVec2 near);
