/* Where the members of a squad belong: the shape of its formation, laid along the way that it has
 * come and squeezed by the walls. */
#pragma once

#include "teams/anchor.h"

typedef struct Formation {
    MusterFormationShape shape;
    uint32_t count; /* without the leader */
    bool has_leader;
    float radius;  /* of the largest body */
    float spacing; /* between two centres */
} Formation;

/* How far its widest place is from the way. */
float formation_measure_half_width(const Formation *formation);

/* Fills `count` places, from the front to the rear, and the direction in which each faces. */
void formation_lay_out(const Formation *formation, const Anchor *anchor, const Terrain *terrain,
                       MusterVec2 *places, MusterVec2 *facings);

/* As in MusterFormationsTable. */
void places_untangle(const MusterVec2 *positions, const MusterVec2 *places, uint32_t *choices,
                     uint32_t count);
bool place_has_room(const Terrain *terrain, MusterVec2 point, float radius);
