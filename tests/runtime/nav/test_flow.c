/* Hordes on shared flow fields, in whole matches. They walk 4 tiles a second. */
#include "yard.h"

#include "match/match.h"
#include "nav/flow.h"
#include "nav/navigation.h"
#include "support/game.h"

#include <muster/vector.h>

static void test_shared(void)
{
    g_autoptr(MusterMatch) match = yard_start("sss..#.....\n"
                                              "sss..#...G.\n"
                                              "sss..#.....\n"
                                              ".....#.....\n"
                                              "...........",
                                              NULL, 1);

    yard_run(match, 6);
    g_assert_cmpuint(yard_count_near(match, "swarmer", muster_vec2(9.5f, 1.5f), 2.5f), ==, 9);
    g_assert_cmpuint(flow_get_count(match->world), ==, 1);
}

static void test_wall_is_a_cost(void)
{
    g_autoptr(MusterMatch) short_way = yard_start("s.W.G\n..#..\n.....", NULL, 1);
    g_autoptr(MusterMatch) long_way =
        yard_start("s.W.G\n..#..\n..#..\n..#..\n..#..\n..#..\n..#..\n.....", NULL, 1);

    yard_run(short_way, 5);
    g_assert_cmpuint(yard_count_near(short_way, "swarmer", muster_vec2(4.5f, 0.5f), 1), ==, 1);
    yard_run(long_way, 5);
    g_assert_cmpuint(yard_count_near(long_way, "swarmer", muster_vec2(1.5f, 0.5f), 0.5f), ==, 1);
}

static void test_breach(void)
{
    g_autoptr(MusterMatch) match = yard_start(".ss....#.........\n"
                                              ".......#......G..\n"
                                              ".S..S..#.........\n"
                                              ".......#.........\n"
                                              ".ss....W.........\n"
                                              ".......W.........\n"
                                              ".S..ss.#.........\n"
                                              ".......#.........",
                                              "archetypes.wall.stats.lasts=3", 1);
    MusterVec2 goal = {14.5f, 1.5f};

    yard_run(match, 2.9f);
    g_assert_cmpuint(yard_count_near(match, "swarmer", goal, 6), ==, 0);
    yard_run(match, 8);
    g_assert_cmpuint(yard_count_near(match, "swarmer", goal, 5), ==, 6);
    g_assert_cmpuint(yard_count_near(match, "brute", goal, 5), ==, 3);
    g_assert_cmpuint(flow_get_count(match->world), ==, 2);
}

static void test_follows_the_map(void)
{
    g_autoptr(MusterMatch) match = yard_start("s.........G\n...........\n...........", NULL, 1);
    g_autoptr(MusterContent) edited = yard_compile("s.....#...G\n......#....\n...........", NULL);

    yard_run(match, 0.5f);
    g_assert_true(muster_match_set_content(match, edited, NULL));
    yard_run(match, 5);
    g_assert_cmpuint(yard_count_near(match, "swarmer", muster_vec2(10.5f, 0.5f), 1), ==, 1);
}

static void test_follows_the_target(void)
{
    g_autoptr(MusterMatch) match = yard_start("s....R...#....#..P\n"
                                              ".........#....#...\n"
                                              "..................",
                                              NULL, 1);

    yard_run(match, 14);
    g_assert_cmpuint(yard_count_near(match, "swarmer", yard_locate(match, "runner"), 1.5f), ==, 1);
    g_assert_cmpfloat(yard_locate(match, "swarmer").x, >, 15);
}

static void test_half_built(void)
{
    enum {
        SIDE = 200
    };
    g_autofree char *picture = g_strnfill((SIDE + 1) * SIDE - 1, '.');

    for (int y = 0; y + 1 < SIDE; y++) {
        picture[y * (SIDE + 1) + SIDE] = '\n';
        picture[y * (SIDE + 1) + SIDE / 2] = '#';
        picture[y * (SIDE + 1)] = 's';
    }
    picture[SIDE - 1] = 'G';

    g_autoptr(MusterMatch) straight = yard_start(picture, NULL, 1);
    g_autoptr(MusterMatch) restored = yard_start(picture, NULL, 3);
    muster_match_step(straight);
    muster_match_step(straight);
    g_assert_true(flow_field_is_building(flow_get(straight->world, 0).field));

    g_autoptr(GBytes) snapshot = muster_match_dup_snapshot(straight);
    g_assert_true(muster_match_restore(restored, snapshot, NULL));
    yard_run(straight, 1);
    yard_run(restored, 1);
    g_assert_true(flow_field_is_whole(flow_get(straight->world, 0).field));
    g_assert_cmpuint(muster_match_hash(restored), ==, muster_match_hash(straight));
}

/* Each of 40 followers has a home of its own, behind a wall that is open only at its far end. */
static void test_many_goals(const void *most_flows)
{
    g_autoptr(Game) game =
        game_describe("{'steering': {'s': {'behaviours': {'f': {'use': 'steering.follow', 'goal': "
                      "'point(40, row)'}}}},"
                      " 'archetypes': {'u': {'steering': 's', 'stats': {'row': 0, 'speed': 6}}}}");

    for (int i = 0; i < 40; i++) {
        g_autofree char *unit = g_strdup_printf(
            "maps.field.entities.u%d={'archetype': 'u', 'at': [5, %d], 'stats': {'row': %d}}", i,
            i + 2, i + 2);

        game_set(game, unit);
    }
    game_paint(game, 20, 0, 1, 56, 1);
    game_start(game, NULL);

    World *world = game->match->world;
    if (most_flows)
        navigation_of(world)->most_flows = GPOINTER_TO_UINT(most_flows);
    game_step(game, most_flows ? 1500 : 300);

    g_assert_cmpuint(flow_get_count(world), ==, most_flows ? GPOINTER_TO_UINT(most_flows) : 40);
    for (uint32_t row = 0; row < 40; row++)
        g_assert_cmpfloat(world->tables[0].positions[row].x, >, 38);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/flow/a horde shares one field", test_shared);
    g_test_add_func("/flow/a wall is pressed only if the way round is longer", test_wall_is_a_cost);
    g_test_add_func("/flow/mixed sizes move on after a breach", test_breach);
    g_test_add_func("/flow/a field follows the map", test_follows_the_map);
    g_test_add_func("/flow/a field follows its target", test_follows_the_target);
    g_test_add_func("/flow/a half-built field is restored exactly", test_half_built);
    g_test_add_data_func("/flow/every goal gets a field", NULL, test_many_goals);
    g_test_add_data_func("/flow/goals take turns when memory is short", GUINT_TO_POINTER(12),
                         test_many_goals);
    return g_test_run();
}
