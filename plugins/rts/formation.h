/* Where each of some units stands when all are sent to one point. */
#pragma once

#include "game.h"

#define FORMATION_MAX_MEMBERS 256

typedef struct Member {
    MusterEntity entity;
    MusterBody body;
    MusterVec2 place; /* the answer */
} Member;

/* Each gets a place that it can walk to and has room at, as near to the point as may be and on the
 * same side of any wall. Places that the team's units hold in the var `post` are left to them. */
void formation_arrange(const Game *game, Member *members, uint32_t count, MusterVec2 point,
                       uint32_t post);
