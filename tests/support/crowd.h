/* A match for trying out movement. Its map is open and 64 tiles square, a tick is 0.05 s, and the
 * teams `red` and `blue` are enemies. Its archetypes:
 *
 *     mover   radius 0.4, speed 4, with the steering profile `test`, which starts empty
 *     dummy   not solid, and keeps the velocity that it is given
 *     wall    static, one cell
 */
#pragma once

#include "support/game.h"
#include "world/world.h"

#include <muster/steering.h>

typedef struct Crowd {
    Game *game;
    MusterMatch *match;
    World *world;
} Crowd;

/* The plugin may be NULL. Assignments for game_set follow it. */
Crowd *crowd_new_with(const MusterPlugin *plugin, ...) G_GNUC_NULL_TERMINATED;
void crowd_free(Crowd *crowd);

#define crowd_new(...) crowd_new_with(NULL, __VA_ARGS__, NULL)

/* It faces the way that it moves. */
MusterEntity crowd_add(Crowd *crowd, const char *archetype, const char *team, MusterVec2 position,
                       MusterVec2 velocity);

/* At rest, on the red team. */
MusterEntity crowd_put(Crowd *crowd, const char *archetype, float x, float y);

/* At random places in a square, with random velocities. */
void crowd_scatter(Crowd *crowd, GRand *random, const char *archetype, const char *team,
                   uint32_t count, MusterVec2 corner, float side);

void crowd_run(Crowd *crowd, uint32_t ticks);

Table *crowd_table(const Crowd *crowd, const char *archetype);
MusterVec2 crowd_position(const Crowd *crowd, MusterEntity entity);
MusterVec2 crowd_velocity(const Crowd *crowd, MusterEntity entity);
MusterVec2 crowd_heading(const Crowd *crowd, MusterEntity entity);

/* What the behaviour of this name adds to the entity's sum now. */
MusterVec2 crowd_force(Crowd *crowd, MusterEntity entity, const char *behaviour);

#define assert_vector(actual, expected_x, expected_y)                                              \
    do {                                                                                           \
        MusterVec2 actual_ = (actual);                                                             \
        g_assert_cmpfloat_with_epsilon(actual_.x, expected_x, 1e-3);                               \
        g_assert_cmpfloat_with_epsilon(actual_.y, expected_y, 1e-3);                               \
    } while (0)

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Crowd, crowd_free)
