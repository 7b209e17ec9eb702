/* Which sides of a wall, a fence or a pipe meet another of its kind. */
#pragma once

#include "view/scene.h"

/* The pieces of one drawing. */
typedef struct Joins Joins;

/* Takes in the scene's pieces that are in view or next to it. */
Joins *joins_new(const MusterScene *scene, Box view);
void joins_free(Joins *joins);

/* For the piece at a place: the sum of 1, 2, 4 and 8 for a neighbour above, to the right, below
 * and to the left. */
int joins_get_sides(const Joins *joins, const Look *look, MusterVec2 at);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Joins, joins_free)
