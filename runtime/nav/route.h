/* One entity's way to the goal of its order: straight if it can, or else by waypoints. */
#pragma once

#include "nav/headway.h"
#include "nav/order.h"
#include "nav/path.h"

#define ROUTE_WAYPOINTS 8

typedef enum RouteStatus {
    ROUTE_NONE,
    ROUTE_STRAIGHT,
    ROUTE_WHOLE,    /* its waypoints lead to the goal */
    ROUTE_PARTIAL,  /* they lead part of the way */
    ROUTE_CLOSING,  /* it is past them, and pushes towards a goal that lies against an obstacle */
    ROUTE_GIVEN_UP, /* it has come as near as it can */
    ROUTE_NO_WAY,   /* a search found none to the goal, and it has not tried to get near */
} RouteStatus;

/* The way that one entity is following. A column holds one for each entity. */
typedef struct Route {
    /* The order that it was made for. */
    MusterVec2 goal;
    float within;
    uint32_t place;

    uint32_t since;    /* the tick on which it got its status */
    uint32_t followed; /* 1 + the last tick on which it was followed */
    uint32_t terrain;  /* the low half of the hash of the terrain that it was made on */

    uint8_t status; /* RouteStatus */
    uint8_t is_queued;
    uint8_t next;
    uint8_t count;
    uint16_t waypoints[ROUTE_WAYPOINTS][2]; /* in half tiles */
} Route;

static inline bool route_has_ended(const Route *route)
{
    return route->status == ROUTE_GIVEN_UP || route->status == ROUTE_NO_WAY;
}

typedef struct Traveller {
    const World *world;
    const NavGrid *grid;
    Found self;
    MusterEntity entity;
    MusterVec2 position;
    float radius;
    float stride; /* how far it goes in this tick at its pace */
    Order *order;
    Route *route;
    Headway *headway;
    Fare *fare;           /* NULL in a project without fields */
    const Tariff *tariff; /* NULL unless its order pays */
} Traveller;

MusterVec2 route_get_waypoint(const Route *route, uint32_t index);

/* Where the order takes a body to, as far as a box can say, and exactly. */
NavGoal order_get_goal(const Order *order);
NavGoal route_get_goal(const Traveller *traveller);

/* Ends the route where the traveller stands. */
void route_give_up(const Traveller *traveller);

/* The same, where the ground leaves no room for it at its goal. */
void route_end_at_wall(const Traveller *traveller);

/* Whether it is within so many tiles of its route's last waypoint, and that is short of the goal.
 */
bool route_is_near_dead_end(const Traveller *traveller, float distance);

/* Has its searches keep clear of other bodies for a while, which `route_is_wary` then says. */
void route_ask_for_detour(const Traveller *traveller);
bool route_is_wary(const Traveller *traveller);

/* Whether a search, or an attempt, has just shown that this order cannot be carried out. */
bool route_has_failed(const World *world, const Route *route, const Order *order);

/* Whether the route was made for this order, and on the terrain as it is. */
bool route_is_current(const World *world, const Route *route, const Order *order);

/* Fills in the order's direction, which is zero while there is no way to follow. Returns whether
 * the traveller wants a search. */
bool route_follow(const Traveller *traveller);

/* Replaces the route by a search over the prepared grid. Returns the work done. */
uint32_t route_search(const Traveller *traveller, PathFinder *finder);
