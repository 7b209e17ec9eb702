/* Moving several bodies as one.
 *
 *     const MusterFormationsTable *formations = host->get_table(MUSTER_FORMATIONS_TABLE);
 */
#pragma once

#include <muster/plugin/simulation.h>

#define MUSTER_FORMATIONS_TABLE "muster.formations"

/* Any more who ask make a further squad. */
#define MUSTER_SQUAD_MAX 256

typedef enum MusterFormationShape {
    MUSTER_FORMATION_WEDGE,
    MUSTER_FORMATION_LINE,
    MUSTER_FORMATION_COLUMN,
    MUSTER_FORMATION_BLOCK,
    MUSTER_FORMATION_CIRCLE,
} MusterFormationShape;

/* The entities of a team that have the same `squad`, and the same leader or else the same target,
 * are one squad. */
typedef struct MusterMarch {
    uint32_t size;
    uint32_t squad;
    MusterFormationShape shape;
    MusterEntity leader; /* whom it follows. Without one it finds its own way to the target. */
    MusterTarget target; /* to which the leader walks, if that marches too; may be none */
    float within;
    float pace; /* a share of the slowest's top speed */
    float gap;  /* between two bodies, in tiles */
} MusterMarch;

typedef struct MusterFormationsTable {
    uint32_t size;

    /* Parallel, in a step that moves. The range's entity `index` marches during this tick. It has
     * arrived when the squad is at its target and stands in formation. */
    MusterTravel (*march)(const MusterRange *range, uint32_t index, const MusterMarch *march);

    /* Parallel. The share of its top speed at which those who follow that entity keep up with it.
     * It is 1 if none do. */
    float (*leader_pace)(const MusterRange *range, uint32_t index);

    /* Body i is to go to places[choices[i]]. This swaps choices, so that those in front get the far
     * places and those on the left the left ones, and nobody has to pass through the others. */
    void (*untangle)(const MusterVec2 *positions, const MusterVec2 *places, uint32_t *choices,
                     uint32_t count);

    /* Parallel. Whether a round body there would touch no wall or structure. */
    bool (*has_room)(MusterContext *context, MusterVec2 point, float radius);
} MusterFormationsTable;
