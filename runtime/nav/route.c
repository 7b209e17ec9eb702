#include "nav/route.h"

#include "nav/braking.h"
#include "nav/line.h"
#include "nav/place_goal.h"

#include <muster/vector.h>

/* How often a traveller checks its line and looks for a shorter one. */
#define LOOK_TICKS 6

/* How long an answer stands, be it a failure or a route over terrain that has changed since. */
#define ANSWER_SECONDS 1.0f

/* A goal has moved when it is off by this share of its distance, or by the least. */
#define DRIFT_SHARE 0.2f
#define LEAST_DRIFT 0.5f

/* A traveller stops this far inside its reach, so that rounding cannot leave it outside. */
#define ARRIVAL_MARGIN 0.01f

/* In tiles. Slow ground on a walk no longer than this is not worth a search. */
#define SHORT_WALK 1.0f
#define AT_WAYPOINT 0.05f

/* For this long after a hold-up, a traveller's searches keep clear of other bodies. */
#define WARY_SECONDS 10.0f

/* In tiles: how far a vehicle may swing wide at a corner, and roll on into its goal. */
#define CORNER_SWING 0.6f
#define ROLL_IN 0.3f

#define ANY_GROUND (NAV_BLOCKED - 1)
#define WORK_OF_ANY_SEARCH 64

MusterVec2 route_get_waypoint(const Route *route, uint32_t index)
{
    return muster_scale(muster_vec2(route->waypoints[index][0], route->waypoints[index][1]), 0.5f);
}

NavGoal order_get_goal(const Order *order)
{
    return (NavGoal){muster_sub(order->goal, order->half_size),
                     muster_add(order->goal, order->half_size),
                     muster_max(order->within - ARRIVAL_MARGIN, 0)};
}

NavGoal route_get_goal(const Traveller *traveller)
{
    NavGoal box = order_get_goal(traveller->order);
    uint32_t place = traveller->order->place;

    return place ? place_goal(traveller->world, place, box.range) : box;
}

/* Where a straight walk comes within reach of the goal. */
static MusterVec2 find_arrival(const Traveller *traveller)
{
    NavGoal goal = order_get_goal(traveller->order);
    MusterVec2 nearest = nav_goal_nearest(&goal, traveller->position);

    return muster_add(nearest, muster_limit(muster_sub(traveller->position, nearest), goal.range));
}

static bool can_walk(const Traveller *traveller, MusterVec2 to, NavCost most)
{
    return line_is_clear(traveller->grid, traveller->position, to, traveller->radius, most);
}

/* Whether no way could be cheaper than walking straight there. */
static bool is_shortcut(const Traveller *traveller, MusterVec2 to)
{
    bool is_short = muster_distance(traveller->position, to) <= SHORT_WALK;
    const Tariff *tariff = traveller->tariff;

    return can_walk(traveller, to, is_short ? ANY_GROUND : NAV_PLAIN) &&
           (is_short || !tariff || tariff_is_free(tariff, traveller->position, to));
}

static bool suits(const Route *route, MusterVec2 position, const Order *order)
{
    float allowed = muster_max(LEAST_DRIFT, DRIFT_SHARE * muster_distance(position, order->goal));

    /* A place does not move, although its nearest point does. */
    float drift = order->place ? 0 : muster_distance(route->goal, order->goal);

    return route->place == order->place && drift + fabsf(route->within - order->within) <= allowed;
}

static bool is_fresh(const World *world, const Route *route)
{
    return world->clock->tick - route->since <= content_ticks(world->content, ANSWER_SECONDS);
}

bool route_has_failed(const World *world, const Route *route, const Order *order)
{
    if (route->status == ROUTE_NO_WAY && order->accepts_nearest)
        return false;

    /* The failure counts only for much the same goal, since one beside it may be open. */
    return route_has_ended(route) && is_fresh(world, route) && suits(route, order->goal, order);
}

bool route_is_current(const World *world, const Route *route, const Order *order)
{
    return route->terrain == (uint32_t)world->terrain.hash && suits(route, order->goal, order);
}

static void set_status(const Traveller *traveller, RouteStatus status)
{
    Route *route = traveller->route;

    route->status = (uint8_t)status;
    route->since = traveller->world->clock->tick;
    route->goal = traveller->order->goal;
    route->within = traveller->order->within;
    route->place = traveller->order->place;
}

void route_give_up(const Traveller *traveller)
{
    set_status(traveller, ROUTE_GIVEN_UP);
    traveller->order->direction = muster_vec2(0, 0);
}

void route_end_at_wall(const Traveller *traveller)
{
    route_give_up(traveller);
    traveller->route->terrain = (uint32_t)traveller->world->terrain.hash;
    traveller->headway->flags |= HEADWAY_SHUT_OUT;
    traveller->headway->haunt = traveller->position;
}

static MusterVec2 get_last_waypoint(const Route *route)
{
    return route_get_waypoint(route, CLAMP(route->count, 1, ROUTE_WAYPOINTS) - 1u);
}

bool route_is_near_dead_end(const Traveller *traveller, float distance)
{
    const Route *route = traveller->route;
    NavGoal goal = route_get_goal(traveller);

    return (route->status == ROUTE_WHOLE || route->status == ROUTE_CLOSING) &&
           muster_distance(traveller->position, get_last_waypoint(route)) <= distance &&
           !nav_goal_contains(&goal, get_last_waypoint(route));
}

void route_ask_for_detour(const Traveller *traveller)
{
    Headway *headway = traveller->headway;

    headway->flags |= HEADWAY_DETOUR;
    headway->detoured = traveller->world->clock->tick;
    headway->detour_count++;
    traveller->route->status = ROUTE_NONE;
}

bool route_is_wary(const Traveller *traveller)
{
    return traveller->headway->detour_count > 0 &&
           seconds_since(traveller->world, traveller->headway->detoured) < WARY_SECONDS;
}

static bool is_on_detour(const Traveller *traveller)
{
    return traveller->headway->flags & HEADWAY_DETOUR;
}

static bool has_waypoints(const Route *route)
{
    return (route->status == ROUTE_WHOLE || route->status == ROUTE_PARTIAL) &&
           route->next < MIN(route->count, ROUTE_WAYPOINTS);
}

/* Once under way, a line that only its centre can walk will do, since bodies slide along walls. */
static bool can_slide(const Traveller *traveller, MusterVec2 to, NavCost most)
{
    return line_is_clear(traveller->grid, traveller->position, to, 0, most);
}

/* Whether it may leave out a waypoint on the way to the next. */
static bool tariff_allows_cut(const Traveller *traveller, MusterVec2 waypoint, MusterVec2 next)
{
    const Tariff *tariff = traveller->tariff;
    MusterVec2 from = traveller->position;

    return !tariff ||
           tariff_allows_line(tariff, from, next,
                              muster_distance(from, waypoint) + muster_distance(waypoint, next),
                              tariff_measure_line(tariff, from, waypoint) +
                                  tariff_measure_line(tariff, waypoint, next));
}

/* A waypoint need not be touched, or a crowd would fight over it. */
static bool is_past_waypoint(const Traveller *traveller, bool looks)
{
    const Route *route = traveller->route;
    MusterVec2 waypoint = route_get_waypoint(route, route->next);
    MusterVec2 beyond = muster_sub(traveller->position, waypoint);
    float distance = muster_length(beyond);

    if (distance <= AT_WAYPOINT)
        return true;
    if (route->next + 1 >= MIN(route->count, ROUTE_WAYPOINTS))
        return distance <= traveller->radius;

    MusterVec2 next = route_get_waypoint(route, route->next + 1u);
    if (distance > traveller->radius + SHORT_WALK / 2)
        return looks && !is_on_detour(traveller) && can_walk(traveller, next, NAV_PLAIN) &&
               tariff_allows_cut(traveller, waypoint, next);

    NavCost ground = nav_grid_cost(traveller->grid, nav_grid_locate(traveller->grid, waypoint));
    if (muster_dot(beyond, muster_sub(next, waypoint)) > 0)
        return can_slide(traveller, next, ANY_GROUND);
    return can_slide(traveller, next, MIN(ground, ANY_GROUND)) &&
           (distance <= traveller->radius || tariff_allows_cut(traveller, waypoint, next));
}

static void review_waypoints(const Traveller *traveller, bool looks)
{
    Route *route = traveller->route;

    while (has_waypoints(route) && is_past_waypoint(traveller, looks))
        route->next++;

    if (has_waypoints(route)) {
        /* A crowd may have pushed it round a corner, or something may have been built. */
        if (looks && !can_slide(traveller, route_get_waypoint(route, route->next), ANY_GROUND))
            route->status = ROUTE_NONE;
    } else if (route->status == ROUTE_PARTIAL || !suits(route, route->goal, traveller->order)) {
        route->status = ROUTE_NONE;
    } else if (traveller->headway->flags & HEADWAY_CUT_OFF) {
        route_end_at_wall(traveller);
    } else {
        traveller->headway->flags &= (uint16_t)~HEADWAY_DETOUR;
        set_status(traveller, ROUTE_CLOSING);
    }
}

/* On the last stretch, a traveller gives up once it has had the time to cross its own cell
 * twice. */
static void review_closing(const Traveller *traveller)
{
    Route *route = traveller->route;
    float walked = (float)(traveller->world->clock->tick - route->since) * traveller->stride;
    bool is_pushed_off = muster_distance(traveller->position, get_last_waypoint(route)) >
                         (float)traveller->grid->size + SHORT_WALK;

    if (is_pushed_off || !suits(route, traveller->position, traveller->order))
        route->status = ROUTE_NONE;
    else if (!is_fresh(traveller->world, route) && walked > 2 * (float)traveller->grid->size)
        route_end_at_wall(traveller);
}

/* A route that was made to pay for other fields, or for none, is of no use. */
static void review_fare(const Traveller *traveller)
{
    uint32_t kinds = traveller->tariff ? traveller->tariff->kinds : 0;

    if (traveller->fare->kinds != kinds) {
        *traveller->fare = (Fare){kinds};
        traveller->route->status = ROUTE_NONE;
    }
}

static void review(const Traveller *traveller)
{
    Route *route = traveller->route;
    const World *world = traveller->world;
    bool looks = world_is_turn(world, traveller->entity, LOOK_TICKS);
    bool has_moved = !suits(route, traveller->position, traveller->order);

    /* A route from before a pause may start anywhere. */
    if (route->followed < world->clock->tick || route_has_ended(route)) {
        headway_begin(world, traveller->headway, route_has_ended(route));
        route->status = ROUTE_NONE;
    }
    route->followed = world->clock->tick + 1;
    if (traveller->fare)
        review_fare(traveller);

    if (!is_on_detour(traveller) && (looks || has_moved || route->status == ROUTE_NONE)) {
        if (is_shortcut(traveller, find_arrival(traveller)))
            set_status(traveller, ROUTE_STRAIGHT);
        else if (route->status == ROUTE_STRAIGHT)
            route->status = ROUTE_NONE;
    }

    if (route->status == ROUTE_WHOLE || route->status == ROUTE_PARTIAL)
        review_waypoints(traveller, looks);
    else if (route->status == ROUTE_CLOSING)
        review_closing(traveller);
}

static MusterVec2 find_point(const Traveller *traveller, uint32_t index)
{
    const Route *route = traveller->route;

    return has_waypoints(route) && index < MIN(route->count, ROUTE_WAYPOINTS)
               ? route_get_waypoint(route, index)
               : find_arrival(traveller);
}

/* The highest speed from which it can still take each corner ahead, and stop at the end or keep
 * pace with a quarry. */
static float find_safe_speed(const Traveller *traveller)
{
    const Archetype *archetype = traveller->self.table->archetype;
    const Route *route = traveller->route;
    uint32_t first = has_waypoints(route) ? route->next : 0;
    uint32_t last = has_waypoints(route) ? MIN(route->count, ROUTE_WAYPOINTS) - 1u : 0;
    Found quarry = world_find(traveller->world, traveller->order->quarry);
    MusterVec2 from = traveller->position;
    float ahead = 0;
    float room = INFINITY;

    for (uint32_t i = first; i < last; i++) {
        MusterVec2 corner = find_point(traveller, i);
        MusterVec2 in = muster_normalize(muster_sub(corner, from));
        MusterVec2 out = muster_normalize(muster_sub(find_point(traveller, i + 1), corner));
        float sine = muster_dot(in, out) > 0 ? muster_max(fabsf(muster_cross(in, out)), 0.01f) : 1;

        ahead += muster_distance(from, corner);
        room = muster_min(
            room,
            ahead + braking_distance(archetype, braking_speed(archetype, CORNER_SWING) / sine));
        from = corner;
    }

    MusterVec2 leg = muster_sub(find_point(traveller, last), from);
    float fleeing = quarry.table ? muster_dot(table_real_velocity(quarry.table, quarry.row),
                                              muster_normalize(leg))
                                 : 0;

    ahead += muster_length(leg) + muster_min(traveller->order->within, ROLL_IN);
    return muster_min(braking_speed(archetype, room),
                      braking_speed(archetype, ahead) + muster_max(fleeing, 0));
}

/* The last step is shortened, so that even a very fast body stops on the spot. */
static void head_for(const Traveller *traveller, MusterVec2 point)
{
    MusterVec2 way = muster_sub(point, traveller->position);
    float distance = muster_length(way);
    float most = distance;

    if (!(distance > 0))
        return;
    if (braking_is_needed(traveller->self.table->archetype))
        most = find_safe_speed(traveller) * traveller->world->tick_seconds;

    float share = most < traveller->stride ? most / traveller->stride : 1;
    traveller->headway->direction = muster_scale(way, 1 / distance);
    traveller->order->direction =
        muster_scale(traveller->headway->direction, traveller->order->pace * share);
}

static void steer(const Traveller *traveller)
{
    const Route *route = traveller->route;

    traveller->order->direction = traveller->headway->direction = muster_vec2(0, 0);
    if (has_waypoints(route))
        head_for(traveller, route_get_waypoint(route, route->next));
    else if (route->status == ROUTE_STRAIGHT || route->status == ROUTE_CLOSING)
        head_for(traveller, find_arrival(traveller));
}

static float measure_toll_left(const Traveller *traveller)
{
    const Route *route = traveller->route;
    MusterVec2 from = traveller->position;
    float toll = 0;

    for (uint32_t i = route->next; i < MIN(route->count, ROUTE_WAYPOINTS); i++) {
        toll += tariff_measure_line(traveller->tariff, from, route_get_waypoint(route, i));
        from = route_get_waypoint(route, i);
    }
    return toll;
}

static bool has_stale_fare(const Traveller *traveller)
{
    const World *world = traveller->world;

    return world_is_turn(world, traveller->entity, LOOK_TICKS) &&
           fare_review(traveller->fare, traveller->tariff, world->clock->tick,
                       measure_toll_left(traveller), !is_fresh(world, traveller->route));
}

bool route_follow(const Traveller *traveller)
{
    const Route *route = traveller->route;
    const World *world = traveller->world;

    review(traveller);
    steer(traveller);

    /* Waiting for a search is not being held up. */
    if (route->status == ROUTE_NONE && !is_on_detour(traveller))
        traveller->headway->moved = traveller->headway->stirred = world->clock->tick;
    if (!has_waypoints(route))
        return route->status == ROUTE_NONE;

    /* Returns whether a new search is due. The traveller keeps to the old route meanwhile. */
    return (traveller->tariff && has_stale_fare(traveller)) ||
           !suits(route, traveller->position, traveller->order) ||
           (route->terrain != (uint32_t)world->terrain.hash && !is_fresh(world, route));
}

static Path find_path(const Traveller *traveller, PathFinder *finder, const NavGoal *goal)
{
    const NavGrid *grid = traveller->grid;
    NavCell start = nav_grid_find_footing(grid, traveller->position);
    Path path = path_find_near(finder, grid, start, goal, (float)grid->size);
    uint32_t work = path.work;

    traveller->headway->flags &= (uint16_t)~HEADWAY_CUT_OFF;
    if (path.count > 0 || !traveller->order->accepts_nearest)
        return path;

    traveller->headway->flags |= HEADWAY_CUT_OFF;
    path = path_find_nearest(finder, grid, start, goal);
    path.work += work;
    return path;
}

uint32_t route_search(const Traveller *traveller, PathFinder *finder)
{
    const NavGrid *grid = traveller->grid;
    Route *route = traveller->route;
    NavGoal goal = route_get_goal(traveller);
    MusterVec2 waypoints[ROUTE_WAYPOINTS];
    bool is_whole = false;

    path_finder_set_tariff(finder, traveller->tariff);
    Path path = find_path(traveller, finder, &goal);
    path_finder_set_tariff(finder, NULL);

    route->terrain = (uint32_t)traveller->world->terrain.hash;
    route->next = 0;
    route->count = 0;

    if (path.count == 0) {
        set_status(traveller, traveller->order->accepts_nearest ? ROUTE_GIVEN_UP : ROUTE_NO_WAY);
    } else {
        route->count =
            (uint8_t)line_pull_path(grid, traveller->tariff, &path, traveller->position,
                                    traveller->radius, waypoints, ROUTE_WAYPOINTS, &is_whole);
        for (uint32_t i = 0; i < route->count; i++) {
            route->waypoints[i][0] = (uint16_t)(2 * waypoints[i].x);
            route->waypoints[i][1] = (uint16_t)(2 * waypoints[i].y);
        }
        set_status(traveller, is_whole ? ROUTE_WHOLE : ROUTE_PARTIAL);
        review_waypoints(traveller, false);
    }

    if (traveller->tariff)
        *traveller->fare = fare_open(traveller->tariff, traveller->world->clock->tick, path.work,
                                     measure_toll_left(traveller));
    steer(traveller);
    return WORK_OF_ANY_SEARCH + path.work + path.count;
}
