/* Response curves, as utility brains and queries have them. */
#pragma once

#include <muster/vector.h>

/* The height at `x` of straight lines through points that are sorted by their x. Beyond the
 * outermost it is level, and with no points it is `x` itself. */
static inline float muster_curve_height(const MusterVec2 *points, uint32_t count, float x)
{
    if (count == 0)
        return x;
    if (x < points[0].x)
        return points[0].y;

    for (uint32_t i = 1; i < count; i++) {
        MusterVec2 low = points[i - 1];
        MusterVec2 high = points[i];

        if (x < high.x)
            return low.y + (high.y - low.y) * ((x - low.x) / (high.x - low.x));
    }
    return points[count - 1].y;
}

/* Two points at one place keep their order, and make a step. */
static inline void muster_curve_sort(MusterVec2 *points, uint32_t count)
{
    for (uint32_t i = 1; i < count; i++) {
        MusterVec2 point = points[i];
        uint32_t place = i;

        for (; place > 0 && points[place - 1].x > point.x; place--)
            points[place] = points[place - 1];
        points[place] = point;
    }
}
