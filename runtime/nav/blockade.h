/* Followers whom blockers hold up: enemies, or other bodies that do not make way. And the blockers
 * that their flow fields then lead round. A follower has no Headway, since a horde could not afford
 * one, so only those that are held are watched. All of this is serial. */
#pragma once

#include "nav/grid.h"
#include "world/world.h"

/* A follower that has had a blocker in its way, and has come no nearer to its goal since. */
typedef struct Held {
    MusterEntity follower;
    float way_left; /* in tiles, at the start */

    /* Ticks. */
    uint32_t since;
    uint32_t noted;
    uint32_t passed;   /* the last on which it was waiting for blockers who were going by */
    uint32_t surveyed; /* the last on which it looked for the blockers to go round */
} Held;

void blockade_attach(World *world);

/* The follower has a blocker in its way, and is `way_left` tiles from its goal. */
void blockade_note(World *world, Found follower, MusterTarget goal, float way_left);

/* Forgets the followers that have got free, and the blockers that have gone. */
void blockade_prune(World *world);

/* For how long blockers who are not just going by have held the follower up, or 0. */
float blockade_stuck_seconds(const World *world, Found follower);

/* The longest for which blockers have held the body, or one of its kind and side near it. */
float blockade_queue_seconds(const World *world, Found body);

/* Adds to a hash where the blockers stand who bar the way to a goal. */
uint64_t blockade_hash(const World *world, MusterTarget goal, uint64_t hash);

/* Makes their cells dear, for a slice of a field's build. It returns what blockade_lift needs to
 * undo that. */
uint32_t blockade_impose(World *world, MusterTarget goal, NavGrid *grid);
void blockade_lift(World *world, NavGrid *grid, uint32_t count);
