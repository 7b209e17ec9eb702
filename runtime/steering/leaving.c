#include "steering/leaving.h"
#include "nav/columns.h"
#include "nav/manners.h"
#include "steering/columns.h"
#include "steering/escape.h"

#define LONGEST_SECONDS 20.0f

/* In tiles. A traveller whose goal is further off will come out by itself when its turn comes. */
#define NEAR_GOAL 6.0f

/* With this many tiles between the two bodies, the passer no longer needs the other to make way. */
#define PARTED_GAP 4.0f

/* The chance that a body backs away, where that is possible. */
#define BACKING_CHANCE 0.8f
#define LEAVING_SITE 0x6c656176u

/* A body that comes out past the passer goes on until the passer is between it and the corner. */
bool leaving_steer(World *world, const Leaving *leaving, Found body, MusterVec2 *velocity)
{
    Found passer = world_find(world, leaving->passer);
    MusterVec2 way;

    if (!passer.table || seconds_since(world, leaving->since) > LONGEST_SECONDS ||
        !gives_way(world, body, passer))
        return false;

    float touch = radius_of(body) + radius_of(passer);
    float own = muster_distance(position_of(body), leaving->corner);
    bool backs_away = !(leaving->lead > 0);
    const LayBy lay_by = {
        .from = position_of(body),
        .radius = radius_of(body),
        .passer = position_of(passer),
        .passer_radius = radius_of(passer),
        .shuns_passer = backs_away,
        .clear = backs_away ? touch : muster_max(own + 1, 2 * touch),
        .corner = leaving->corner,
    };

    if (muster_distance(lay_by.from, lay_by.passer) > touch + PARTED_GAP ||
        (!backs_away && muster_distance(lay_by.passer, leaving->corner) <= own - leaving->lead) ||
        !escape_find_lay_by(&world->terrain, &lay_by, &way))
        return false;

    *velocity = muster_scale(way, top_speed_of(world, body));
    return true;
}

static bool would_stay(Found body)
{
    MusterVec2 velocity = velocity_of(body);

    if (is_travelling(body))
        return muster_distance(position_of(body), table_orders(body.table)[body.row].goal) <
               NEAR_GOAL;
    return velocity.x == 0 && velocity.y == 0;
}

bool leaving_begin(World *world, Obstacle obstacle, bool may_come_out, Leaving *leaving)
{
    Found body = obstacle.body;
    float chance = world_random(world, entity_of(body), LEAVING_SITE);
    MusterVec2 velocity;

    *leaving = (Leaving){entity_of(obstacle.passer), world->clock->tick, position_of(body)};
    if ((chance < BACKING_CHANCE || !may_come_out) &&
        leaving_steer(world, leaving, body, &velocity))
        return true;

    leaving->lead = (radius_of(body) + radius_of(obstacle.passer)) * (1 + chance);
    return may_come_out && would_stay(body) && leaving_steer(world, leaving, body, &velocity);
}
