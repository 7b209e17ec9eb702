/* The cells round a target: those that it covers, and those within a radius that no wall hides. A
 * cell counts by its centre, and a wall is never one of them. */
#pragma once

#include "world/targets.h"

typedef struct Area {
    Extent extent;
    uint32_t place; /* not 0 if it lies round the shapes of this name, and not round `extent` */
    float radius;
    uint8_t walls;     /* MusterCellFlags; none if there is no such cell in the box */
    MusterCellBox box; /* round its cells, and on the map */

    /* It keeps to the cone in which directions have at least this cosine with the heading. */
    MusterVec2 heading;
    float cosine;
} Area;

/* False if the target is nothing, or the area lies off the map. A target that is in a wall, as a
 * building is, has at least the cells beside it. */
bool area_open(const World *world, MusterTarget target, float radius, uint8_t walls, Area *area);

bool area_contains(const World *world, const Area *area, int32_t x, int32_t y);
