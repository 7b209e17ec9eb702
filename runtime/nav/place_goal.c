#include "nav/place_goal.h"

#include "world/places.h"

#include <muster/vector.h>

static MusterVec2 find_nearest(const NavGoal *goal, MusterVec2 from)
{
    MusterVec2 nearest;

    place_nearest(goal->owner, goal->shape, from, &nearest);
    return nearest;
}

NavGoal place_goal(const World *world, uint32_t place, float range)
{
    NavGoal goal = {
        {INFINITY, INFINITY}, {-INFINITY, -INFINITY}, range, find_nearest, world, place};
    const Place *shape;

    for (uint32_t i = 0; (shape = place_get_shape(world, place, i)); i++) {
        goal.low.x = muster_min(goal.low.x, shape->low.x);
        goal.low.y = muster_min(goal.low.y, shape->low.y);
        goal.high.x = muster_max(goal.high.x, shape->high.x);
        goal.high.y = muster_max(goal.high.y, shape->high.y);
    }
    return goal;
}
