/* A match of the project in yard/, on a map drawn as text. */
#pragma once

#include <muster/match.h>

/* Rows with newlines between:
 *
 *     #  rock        a  walker     s  swarmer, on a flow field    G  the point `goal`
 *     m  deep mud    A  giant      S  brute, a large swarmer      T  a tree, as `goal`
 *     W  wall        P  `post`     R  a runner to `post`, as `goal`
 *
 * A walker's state ends as "arrived" or "failed". `setting` is "PATH=VALUE", or NULL. */
MusterContent *yard_compile(const char *picture, const char *setting);
MusterMatch *yard_start(const char *picture, const char *setting, uint32_t threads);

void yard_run(MusterMatch *match, float seconds);

/* The entities of an archetype that are in a state, and that are within a distance of a point. */
uint32_t yard_count_in_state(MusterMatch *match, const char *archetype, const char *state);
uint32_t yard_count_near(MusterMatch *match, const char *archetype, MusterVec2 point, float radius);

/* Of the first entity of the archetype. */
MusterVec2 yard_locate(MusterMatch *match, const char *archetype);
