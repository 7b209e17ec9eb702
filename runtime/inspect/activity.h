/* What brains tell of their doings, so that stalls can be noticed in any kind of brain. An activity
 * is whatever a brain decides on: a state, an action, a goal. Nothing in a match reads this back.
 *
 * Each function writes only the entity's own row, so a parallel stage may call it. */
#pragma once

#include "world/world.h"

typedef enum ActivityEnd {
    ACTIVITY_DONE, /* it did what it was for */
    ACTIVITY_LEFT, /* before that, by a rule of its own; it counts against one that was brief */
    ACTIVITY_ABANDONED, /* before that, for the sake of another */
    ACTIVITY_FAILED,    /* in a way that it has failed before */
    ACTIVITY_MOOT,      /* through no fault of the brain's */
} ActivityEnd;

/* Gives a record to the entities of a table that has none yet. Several brains may ask. */
void activity_attach(World *world, Table *table);

/* While the world is made. Returns the number of the activity at brains.BRAIN.SECTION.NAME.
 * `name` may be NULL. */
uint32_t activity_declare(World *world, const char *brain, const char *section, const char *name);

void activity_begin(const World *world, Found entity, uint32_t activity);
void activity_end(const World *world, Found entity, ActivityEnd end);

/* The present activity goes on, and has just done some good, or has failed once more. */
void activity_bear_fruit(const World *world, Found entity);
void activity_note_failure(const World *world, Found entity);

/* The entity wants the goal, has nothing to do, and has found no way to it. */
void activity_lack_plan(const World *world, Found entity, uint32_t goal);

/* Whether that would now be a stall, so that it is worth looking for an excuse. */
bool activity_is_out_of_patience(const World *world, Found entity);

/* It has nothing to do, and that is as it should be. */
void activity_be_content(const World *world, Found entity);
