/* Where the members of a squad belong: the shape of its formation, laid along the way that it has
 * come and squeezed by the walls. */
#pragma once

#include "teams/anchor.h"

typedef struct Formation {
    MusterFormationShape shape;
    uint32_t count; /* without the leader */
    bool has_leader;
    float radius;         /* of the largest body */
    float spacing;        /* between two centres */
    float way_left;       /* in a straight line to its target; zero behind a leader */
    const Tariff *tariff; /* NULL unless it keeps out of dear ground */
} Formation;

/* Moves its anchor to the point, and notes there how much room walls and dear ground leave it. */
void formation_move(const Formation *formation, Anchor *anchor, const Terrain *terrain,
                    MusterVec2 point);

/* Fills `count` places, from the front to the rear, and the direction in which each faces. */
void formation_lay_out(const Formation *formation, const Anchor *anchor, const Terrain *terrain,
                       MusterVec2 *places, MusterVec2 *facings);

/* As in MusterFormationsTable. With a terrain, nobody is given a place that is behind a wall. */
void places_untangle(const Terrain *terrain, const MusterVec2 *positions, const MusterVec2 *places,
                     uint32_t *choices, uint32_t count);