/* Who makes way for whom. All of this is serial. */
#pragma once

#include "world/world.h"

/* In tiles a second. It keeps a tick's move of a bounded length. */
#define MOST_SPEED 1e4f

/* In tiles: how far round its goal a flock of travellers may spread. */
#define FLOCK_REACH 6.0f

/* In tiles. One that is this far out of range has been jostled. */
#define JOSTLED 1.5f

/* In tiles. A body this near is in the same queue. */
#define QUEUE_REACH 2.0f

/* Whether a body's last route led to the goal of a traveller's order. */
bool has_same_goal(Found body, Found traveller);

/* Whether a body has stopped at the traveller's own goal, or in the crowd round it. */
bool is_rival(Found body, Found traveller);

bool are_enemies(const World *world, Found body, Found other);

/* Whether a solid mobile body steps out of the way of another that is held up. Allies do, unless
 * they cannot move, are being driven, or were first at a goal that has no more room. An enemy does
 * only if it is itself held up on its way to somewhere else. */
bool gives_way(World *world, Found body, Found to);

/* Whether the body would make way if it could, and is no enemy. */
bool may_squeeze_past(World *world, Found passer, Found body);

/* Whether a body that gets no further is in a queue that moves, or in the crowd or flock round a
 * goal at which others have arrived. */
bool waits_its_turn(World *world, Found body);

/* Visits the other solid mobile bodies that come within `reach` of a point, until `visit` returns
 * false. */
void visit_bodies(World *world, Found except, MusterVec2 centre, float reach,
                  bool (*visit)(Found body, void *data), void *data);

static inline MusterEntity entity_of(Found body)
{
    return body.table->entities[body.row];
}

static inline float top_speed_of(World *world, Found body)
{
    return muster_clamp(
        world_evaluate(&world->serial, body, archetype_top_speed(body.table->archetype)), 0,
        MOST_SPEED);
}

static inline float radius_of(Found body)
{
    return body.table->archetype->body.radius;
}

static inline MusterVec2 position_of(Found body)
{
    return body.table->positions[body.row];
}
