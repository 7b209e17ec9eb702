/* The shipped steering behaviours, and what they share. */
#pragma once

#include <muster/plugin.h>

extern const MusterSimulation *sim;
extern const MusterTravelTable *travel;
extern const MusterFieldTable *fields;

extern const MusterBehaviourInfo separation_info;
extern const MusterBehaviourInfo alignment_info;
extern const MusterBehaviourInfo cohesion_info;
extern const MusterBehaviourInfo follow_info;
extern const MusterBehaviourInfo climb_info;
extern const MusterBehaviourInfo seek_info;
extern const MusterBehaviourInfo flee_info;
extern const MusterBehaviourInfo arrive_info;
extern const MusterBehaviourInfo pursuit_info;
extern const MusterBehaviourInfo evade_info;
extern const MusterBehaviourInfo dodge_info;
extern const MusterBehaviourInfo wander_info;
extern const MusterBehaviourInfo route_info;
extern const MusterBehaviourInfo avoid_obstacles_info;
extern const MusterBehaviourInfo avoid_walls_info;

/* The result that asks for top speed towards a point. */
static inline MusterVec2 steer_towards(const MusterSteering *steering, uint32_t index,
                                       MusterVec2 point)
{
    MusterVec2 offset = muster_sub(point, steering->range->positions[index]);

    return muster_steer_along(steering, index, muster_normalize(offset));
}

/* The result that comes to rest at a point, slowing within `slowing` tiles of it. */
MusterVec2 steer_to_rest(const MusterSteering *steering, uint32_t index, MusterVec2 point,
                         float slowing);

/* These show something to a debugger, and do nothing in a tick. */

static inline void draw_line(const MusterSteering *steering, MusterVec2 from, MusterVec2 to)
{
    if (steering->draw)
        steering->draw(steering, &(MusterMark){.kind = MUSTER_MARK_LINE, .at = from, .to = to});
}

static inline void draw_circle(const MusterSteering *steering, MusterVec2 at, float radius)
{
    if (steering->draw)
        steering->draw(steering,
                       &(MusterMark){.kind = MUSTER_MARK_CIRCLE, .at = at, .radius = radius});
}

static inline void draw_point(const MusterSteering *steering, MusterVec2 at)
{
    draw_circle(steering, at, 0.15f);
}
