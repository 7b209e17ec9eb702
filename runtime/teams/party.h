/* One squad on one tick: how it moves on, and where it sends each of its members. */
#pragma once

#include "teams/places.h"
#include "teams/squads.h"

/* In tiles from its place. A member is in it, and is near enough to head straight for it. */
#define IN_PLACE 0.1f
#define NEAR_PLACE 1.0f

/* What tells one squad from another. */
typedef struct Cause {
    uint32_t side;
    uint32_t number;
    MusterEntity leader;
    MusterTarget target;
} Cause;

typedef struct Request {
    MusterEntity entity;
    Cause cause;
    uint32_t shape;
    float within;
    float pace;
    float gap;
    float top_speed;
    uint32_t answer; /* MusterTravel, if the entity is the leader: how its own walk is going */
    uint32_t next;   /* while the stage runs: the squad's next request */
} Request;

typedef struct Squad {
    Cause cause;
    uint32_t formed; /* the tick */
    uint32_t size;   /* on the last tick; zero for a new squad */
    float speed;     /* at which its members keep up */

    /* MusterTravel: the last that its leader's own march to the target has been told. */
    uint32_t leader_answer;
    uint32_t leader_heard; /* 1 + the tick of that, or 0 */

    /* While it waits for its members: the least that their distances from their places have added
     * up to, and for how many ticks that has not fallen. */
    float least_gaps;
    uint32_t waited;

    Anchor anchor;

    /* While the stage runs: its requests. */
    uint32_t first;
    uint32_t count;
} Squad;

/* A squad's members during the stage, in the order of their ranks. */
typedef struct Party {
    World *world;
    Squad *squad;
    uint32_t number; /* the squad's index among the world's */
    const Request *requests[MUSTER_SQUAD_MAX];
    Found bodies[MUSTER_SQUAD_MAX];
    Marcher *marchers[MUSTER_SQUAD_MAX];
    MusterVec2 positions[MUSTER_SQUAD_MAX];
    uint32_t count;
    Formation formation;
    Tariff tariff; /* room for the formation's */
    Found largest;
    float cruise;
} Party;

/* Serial. Moves the anchor, orders the members to their places and gives each its answer. Its
 * searches come out of `work_left`. */
void party_lead(Party *party, int64_t *work_left);
