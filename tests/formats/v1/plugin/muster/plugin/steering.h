/* Steering behaviours: the urges that a profile weighs and sums into a body's movement.
 *
 *     static void drift(const MusterSteering *steering, const void *settings, MusterVec2 *results)
 *     {
 *         const Drift *wind = settings;
 *
 *         for (uint32_t i = 0; i < steering->range->count; i++)
 *             results[i] = muster_steer_for(steering, i, wind->velocity);
 *     }
 */
#pragma once

#include <muster/mark.h>
#include <muster/plugin/range.h>
#include <muster/vector.h>

#define MUSTER_BEHAVIOUR_MAX_MEMORY 64

typedef enum MusterSteeringMode {
    /* A result counts up to a length of 1, which stands for all of its weight. */
    MUSTER_STEERING_VELOCITY,
    /* A result is a force of any length. */
    MUSTER_STEERING_FORCE,
} MusterSteeringMode;

/* What each entity of a range makes of the others that pass the behaviour's filter. With none of
 * them near, all is zero. */
typedef struct MusterNeighbours {
    /* Of those within the neighbour radius. */
    const float *counts;
    const MusterVec2 *centres;    /* their mean position, less the entity's own */
    const MusterVec2 *velocities; /* their mean velocity */

    /* A sum over those within the avoidance radius A: a vector away from each, whose length at the
     * distance d is A / d - d / A. */
    const MusterVec2 *repulsions;
} MusterNeighbours;

/* One behaviour's work on a range. Every array has an item for each of the range's entities, and
 * all of it lasts for the callback. */
typedef struct MusterSteering MusterSteering;
struct MusterSteering {
    uint32_t size;
    MusterSteeringMode mode;
    const MusterRange *range;
    float seconds; /* of one tick */

    /* The behaviour's own. Where the weight is zero it is off: the result and any change to the
     * memory are dropped, so it may skip that entity. */
    const float *weights;
    const MusterFilter *filter;
    void *memory;  /* `memory_size` bytes for each entity, zero when it spawns */
    uint32_t site; /* for `random`; no other behaviour of the profile has the same */
    const MusterNeighbours *neighbours; /* NULL without MUSTER_BEHAVIOUR_FLOCKS */

    /* The body's and the profile's. */
    const float *top_speeds;
    const float *drives; /* what the sum is multiplied by */
    float radius;
    float mass;
    float most_force;
    float smoothing;
    float neighbour_radius;

    /* The map's MusterCellFlags, row by row. */
    const uint8_t *cells;
    int32_t width;
    int32_t height;

    /* NULL in a tick. When a debugger asks about an entity, it is alone in the range, and this
     * shows a feeler or a predicted point. A mark without a stroke gets the behaviour's colour. */
    void (*draw)(const MusterSteering *steering, const MusterMark *mark);
    void *host; /* the host's own */
};

typedef enum MusterBehaviourFlags {
    /* It reads `neighbours`. All such behaviours share one pass over the crowd. */
    MUSTER_BEHAVIOUR_FLOCKS = 1 << 0,
} MusterBehaviourFlags;

typedef struct MusterBehaviourInfo {
    uint32_t size;
    const char *id;
    const char *label;
    const char *help;
    const MusterSetting *settings;
    uint32_t settings_size;
    uint32_t memory_size; /* free of pointers and padding; MUSTER_BEHAVIOUR_MAX_MEMORY at most */
    uint32_t flags;       /* MusterBehaviourFlags */

    /* Parallel. It only reads the world. The results start at zero, and one that is not finite
     * counts as zero. */
    void (*steer)(const MusterSteering *steering, const void *settings, MusterVec2 *results);
} MusterBehaviourInfo;

/* The result that asks for a velocity, in either mode. */
static inline MusterVec2 muster_steer_for(const MusterSteering *steering, uint32_t index,
                                          MusterVec2 velocity)
{
    if (steering->mode == MUSTER_STEERING_FORCE)
        return muster_sub(velocity, steering->range->velocities[index]);
    return muster_scale(velocity, 1 / muster_max(steering->top_speeds[index], 1e-6f));
}

/* The result that asks for top speed along a unit vector. */
static inline MusterVec2 muster_steer_along(const MusterSteering *steering, uint32_t index,
                                            MusterVec2 direction)
{
    if (steering->mode == MUSTER_STEERING_VELOCITY)
        return direction;
    return muster_steer_for(steering, index, muster_scale(direction, steering->top_speeds[index]));
}
