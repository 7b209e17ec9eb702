/* The front of a squad, which is its leader or else a point that walks by itself, with the trail
 * that it has left. It is state, so it has no pointers and no padding. */
#pragma once

#include "nav/tolls.h"
#include "world/targets.h"

#define ANCHOR_CRUMBS 64
#define ANCHOR_WAYPOINTS 8

/* How many tiles the room to one side grows for each tile from a narrow point. */
#define FUNNEL_SLOPE 0.7f

typedef struct Crumb {
    MusterVec2 point;
    MusterVec2 heading; /* in which the formation faces there */

    /* How far to the left and to the right a wall lets a body stand, or zero where none is near. */
    float room[2];
} Crumb;

typedef struct Anchor {
    Crumb front;
    Crumb trail[ANCHOR_CRUMBS]; /* the latest first */
    uint32_t crumb_count;

    /* Of one that walks by itself: what is left of its path, and what that was found for. */
    MusterVec2 waypoints[ANCHOR_WAYPOINTS];
    uint32_t waypoint_count;
    uint32_t is_whole; /* the last waypoint is beside the goal */
    MusterVec2 goal;
    uint32_t terrain; /* part of its hash; zero if there is no path yet */
    Fare fare;
} Anchor;

/* Where an anchor that walks by itself is going. */
typedef struct Destination {
    MusterTarget target;
    Extent extent;
    float reach;
    float radius;         /* of the body for which the way must be wide enough */
    const Tariff *tariff; /* NULL unless the way pays */
} Destination;

/* Serial. The grid on which a way for bodies of this radius is found. */
NavGrid *anchor_prepare_grid(World *world, float radius);

/* Serial. Finds the point `stride` further along the way. It searches for a path only while there
 * is `work_left`, and otherwise stands. */
MusterTravel anchor_find_step(World *world, Anchor *anchor, const Destination *destination,
                              float stride, int64_t *work_left, MusterVec2 *next);

/* Moves the front. Its heading turns towards the way that it goes, by a radian for each
 * `turning_radius`. The trail is kept at least `depth` long. Returns whether it moved. */
bool anchor_move(Anchor *anchor, MusterVec2 point, float turning_radius, float depth);

/* The point of the trail that is `distance` behind the front. `beyond` gets how far that is past
 * the trail's end, or negative, ahead of the front. */
Crumb anchor_look_back(const Anchor *anchor, float distance, float *beyond);

/* Whether going in this direction would be going back along the trail. */
bool anchor_turns_back(const Anchor *anchor, MusterVec2 direction);

/* Notes how far a wall or dear ground is to one side of the front, which is 0 for the left and 1
 * for the right. The nearest counts. */
void anchor_note_wall(Anchor *anchor, int side, float room);

/* How far to one side a place may be that is `distance` behind the front. That narrows towards each
 * narrow point of the trail and widens after it, so that no place has to jump. */
float anchor_measure_room(const Anchor *anchor, int side, float distance);
