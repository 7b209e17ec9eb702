#include "nav/headway.h"

/* A brain that comes back to a move within this time has never given it up. */
#define FORGETTING_SECONDS 5.0f

/* Progress comes in units of this many seconds' free walk, and of no more than this many tiles. */
#define UNIT_SECONDS 0.1f
#define LONGEST_UNIT 0.25f

/* In tiles. One that is driven back further than this does not have to make up all of it. */
#define MOST_OWED 32.0f

static bool is_wanting(const World *world, const Headway *headway)
{
    return headway->wanted > 0 && seconds_since(world, headway->wanted - 1) <= FORGETTING_SECONDS;
}

void headway_want(const World *world, Headway *headway)
{
    if (!is_wanting(world, headway))
        headway->gained = world->clock->tick;
    headway->wanted = world->clock->tick + 1;
}

void headway_settle(Headway *headway, MusterVec2 goal)
{
    *headway = (Headway){.rest = goal, .flags = HEADWAY_SETTLED};
}

void headway_begin(const World *world, Headway *headway)
{
    uint32_t tick = world->clock->tick;

    /* The few inches that each new attempt gains on a blocker must not pass for progress. */
    *headway = (Headway){
        .lead = headway->gained == tick ? 0 : -LONGEST_UNIT,
        .wanted = headway->wanted,
        .began = tick,
        .gained = headway->gained,
        .moved = tick,
        .stirred = tick,
    };
}

void headway_advance(const World *world, Headway *headway, MusterVec2 step, float stride)
{
    float unit = muster_min(stride / world->tick_seconds * UNIT_SECONDS, LONGEST_UNIT);
    float made = muster_dot(step, headway->direction);

    headway->lead = muster_max(headway->lead + made, -MOST_OWED);
    headway->stretch = muster_max(headway->stretch + made, -unit);
    if (headway->lead > unit) {
        headway->lead = 0;
        headway->gained = world->clock->tick;
    }
    if (headway->stretch > unit) {
        headway->stretch = 0;
        headway->moved = headway->stirred = world->clock->tick;
    }
}

float headway_stuck_seconds(const World *world, const Headway *headway)
{
    return is_wanting(world, headway) ? seconds_since(world, headway->gained) : 0;
}
