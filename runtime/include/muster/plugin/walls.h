/* What walls keep from whom.
 *
 *     const MusterWallsTable *walls = host->get_table(MUSTER_WALLS_TABLE);
 */
#pragma once

#include <muster/plugin/simulation.h>

#define MUSTER_WALLS_TABLE "muster.walls"

typedef struct MusterWallsTable {
    uint32_t size;

    /* Parallel. Whether a wall stands between an entity and something that spreads from `centre`,
     * such as a blast that the range's entity `index` has sent there. A wall is a solid structure,
     * or a tile that is both solid and opaque. No structure shelters itself. What lands on a wall
     * spreads from the side that faces its sender, unless the sender is that wall. */
    bool (*shelters)(const MusterRange *range, uint32_t index, MusterVec2 centre,
                     MusterEntity entity);
} MusterWallsTable;
