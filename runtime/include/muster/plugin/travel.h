/* More about getting from place to place than the simulation's `move`.
 *
 *     const MusterTravelTable *travel = host->get_table(MUSTER_TRAVEL_TABLE);
 */
#pragma once

#include <muster/plugin/simulation.h>

#define MUSTER_TRAVEL_TABLE "muster.travel"

/* How far an entity has come along one of the map's routes. The numbers mean what the caller
 * likes, and a saved game may hold any. */
typedef struct MusterBookmark {
    uint32_t point;
    uint32_t flags;
} MusterBookmark;

typedef struct MusterTravelTable {
    uint32_t size;

    /* Parallel. Like `move`, but where the target is cut off or others leave no room at it, the
     * entity goes as near as it can and has then arrived. */
    MusterTravel (*move_near)(const MusterRange *range, uint32_t index, MusterTarget target,
                              float within, float pace);

    /* Serial. `to` if a body of the archetype can walk there from `from`, and otherwise the nearest
     * point to which it can. False if it has no room to stand at `from`. */
    bool (*nearest_reachable)(MusterContext *context, uint32_t archetype, MusterVec2 from,
                              MusterVec2 to, MusterVec2 *point);

    /* Parallel. Whether the range's entity `index` gets to the target by heading straight for it:
     * nothing solid is on the line, and no gap on it is too narrow. For one that `breaks_through`,
     * a breakable structure is no obstacle. `point` gets the target's nearest point. */
    bool (*can_go_straight)(const MusterRange *range, uint32_t index, MusterTarget target,
                            bool breaks_through, MusterVec2 *point);

    /* Parallel, in a step that moves. The entity's bookmark for a place, which is zero at first and
     * outlasts the step. It keeps those of the last two places. NULL if it cannot move. */
    MusterBookmark *(*bookmark)(const MusterRange *range, uint32_t index, MusterTarget place);

    /* Serial. Where the cheapest way of a horde of the archetype from `from` towards `to` first
     * comes within `radius` of it, or else ends. Breakable structures are a cost. False if it has
     * no room to stand at `from`. */
    bool (*find_approach)(MusterContext *context, uint32_t archetype, MusterVec2 from,
                          MusterVec2 to, float radius, MusterVec2 *point);

    /* Parallel. For each entity of the range, the length of the shortest way that its body could
     * walk from `from[i]` to `to[i]`, or INFINITY. Ways that share an end share one search. */
    void (*walk_distances)(const MusterRange *range, const MusterTarget *from,
                           const MusterTarget *to, float *distances);
} MusterTravelTable;
