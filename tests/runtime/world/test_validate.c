#include "match/match.h"
#include "support/game.h"
#include "world/grid.h"
#include "world/validate.h"

static Game *play_farm(void)
{
    Game *game = game_play(
        "{'archetypes': {'barn': {'body': {'kind': 'static'}}, 'hen': {'stats': {'eggs': 1}}},"
        " 'maps': {'field': {'entities': {'a': {'archetype': 'barn', 'at': [9.5, 9.5]},"
        "   'b': {'archetype': 'hen', 'at': [2, 2]}, 'c': {'archetype': 'hen', 'at': [5, 2]}}}}}");

    game_step(game, 2);
    world_refresh_grids(game->match->world);
    g_assert_null(world_find_fault(game->match->world));
    return game;
}

#define assert_fault(damage, part)                                                                 \
    do {                                                                                           \
        g_autoptr(Game) game = play_farm();                                                        \
        World *world = game->match->world;                                                         \
        (damage);                                                                                  \
        g_autofree char *fault = world_find_fault(world);                                          \
        g_assert_nonnull(strstr(fault ? fault : "", part));                                        \
    } while (0)

enum {
    BARN,
    HEN
};

static void test_each_kind_of_damage_is_named(void)
{
    assert_fault(world->entity_count++, "the count of entities");
    assert_fault(world->tables[HEN].entities[1] = world->tables[HEN].entities[0], "hen, row 1");
    assert_fault(world->tables[HEN].flags[0] = ENTITY_DEAD, "dead");
    assert_fault(world->tables[HEN].sides[0] = 9, "team");
    assert_fault(world->tables[HEN].positions[0].x = -1, "not on the map");
    assert_fault(world->tables[HEN].positions[0].x = 3, "grid");
    assert_fault(world->tables[HEN].velocities[0].x = NAN, "motion");
    assert_fault(world->tables[HEN].stats[0][1] = INFINITY, "stats");
    assert_fault(world->tables[BARN].positions[0].x = 20, "terrain");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    ADD_TEST("validate", each_kind_of_damage_is_named);
    return g_test_run();
}
