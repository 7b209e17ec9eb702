/* Bodies that climb fields, and ways that pay for them. */
#include "support/game.h"

enum {
    WALL = 1
};

/* A runner has to get from (4, 32) to (60, 32), past a guard in the middle who sees 10 tiles. */
static const char yard[] =
    "{'project': {'fields': {"
    "   'lit': {'source': {'use': 'seen', 'teams': ['red']}},"
    "   'road': {},"
    "   'way': {'source': {'use': 'distance', 'places': ['goal']}}}},"
    " 'archetypes': {'guard': {},"
    "                'runner': {'stats': {'speed': 5, 'fear': 20}, 'body': {'radius': 0.3}}},"
    " 'maps': {'field': {"
    "   'shapes': {'1': {'name': 'goal', 'kind': 'point', 'at': [60.5, 32.5]},"
    "              '2': {'name': 'beat', 'kind': 'polyline', 'points': [[4.5, 32.5], [60.5, "
    "32.5]]},"
    "              '3': {'name': 'lane', 'kind': 'polyline',"
    "                    'points': [[4.5, 32.5], [4.5, 50.5], [60.5, 50.5], [60.5, 32.5]]},"
    "              '4': {'name': 'north', 'kind': 'point', 'at': [36.5, 21.5]}},"
    "   'entities': {'guard': {'archetype': 'guard', 'team': 'red', 'at': [32.5, 33.5]},"
    "                'runner': {'archetype': 'runner', 'team': 'blue', 'at': [4.5, 32.5]}}}}}";

#define PAYING "'path_costs': {'lit': 'fear'}"
#define STEP(settings)                                                                             \
    "brains.runner={'kind': 'tree', 'root': {'node': 'do', 'do': [{" settings "}]}}"
#define MOVE STEP("'use': 'core.move', 'target': 'goal', " PAYING)
#define MARCH STEP("'use': 'core.march', 'target': 'goal', " PAYING)
#define BEHAVIOUR(settings) "steering.runner={'behaviours': {'go': {" settings "}}}"
#define FOLLOW BEHAVIOUR("'use': 'steering.follow', 'goal': 'goal', 'targets': ['goal'], " PAYING)

static Game *describe(const char *mover)
{
    Game *game = game_describe(yard);

    game_set(game, mover);
    game_set(game, g_str_has_prefix(mover, "brains") ? "archetypes.runner.brain=runner"
                                                     : "archetypes.runner.steering=runner");
    return game;
}

typedef struct Walk {
    uint32_t ticks;
    uint32_t seen_ticks; /* by a real line from the guard, and not by the field */
} Walk;

static Walk walk(Game *game)
{
    Walk walked = {0};

    for (; game_ask(game, "runner", "goal.distance") > 1.2; walked.ticks++) {
        g_assert_cmpuint(walked.ticks, <, 400);
        game_step(game, 1);
        walked.seen_ticks +=
            game_ask(game, "runner", "guard.distance <= 10 and visible(guard)") > 0;
    }
    return walked;
}

static void test_every_kind_of_walk_keeps_out_of_sight_only_if_it_pays(void)
{
    static const char *const movers[] = {
        MOVE,
        STEP("'use': 'core.patrol', 'target': 'beat', " PAYING),
        "brains.runner={'kind': 'goap', 'goals': {'be': {'state': {'there': true}}},"
        " 'actions': {'go': {'target': 'goal', 'range': 1, 'effects': {'there': true}, " PAYING
        "}}}",
        FOLLOW,
    };

    for (size_t i = 0; i < G_N_ELEMENTS(movers); i++) {
        g_autoptr(Game) wary = describe(movers[i]);
        g_autoptr(Game) bold = describe(movers[i]);

        game_set(bold, "archetypes.runner.stats.fear=0");
        game_start(wary, NULL);
        game_start(bold, NULL);

        Walk round = walk(wary);

        /* Two tangents and an arc round a circle of 12 tiles come to 60 tiles. */
        g_assert_cmpuint(round.seen_ticks, ==, 0);
        g_assert_cmpuint(round.ticks, <=, 60 * 2 + 6);
        g_assert_cmpuint(walk(bold).seen_ticks, >, 35);
    }
}

/* Returns for how many ticks the guard saw any of a squad of nine, of which one has this fear. */
static uint32_t march_past(const char *shape, const char *leader, int fear)
{
    g_autoptr(Game) game = describe(MARCH);
    g_autofree char *step = g_strdup_printf(
        "brains.runner.root.do.0={'use': 'core.march', 'target': 'goal', 'shape': '%s',"
        " 'leader': '%s', " PAYING "}",
        shape, leader);
    g_autofree char *own = g_strdup_printf("maps.field.entities.runner.stats.fear=%d", fear);
    uint32_t seen_ticks = 0;

    game_set(game, step);
    game_set(game, own);
    game_set(game, "archetypes.runner.stats.fear=0");
    game_set(game, "archetypes.guard.sensors.foe={'tags': ['runner'], 'every': 0, 'radius': 10}");
    game_set(game,
             "maps.field.triggers.call={'on': 'start', 'do': [{'use': 'core.spawn', 'count': 8,"
             " 'archetype': 'runner', 'team': 'blue', 'target': 'runner'}]}");
    game_start(game, NULL);
    for (int tick = 0; game_ask(game, "runner", "goal.distance") > 6; tick++) {
        g_assert_cmpint(tick, <, 400);
        game_step(game, 1);
        seen_ticks += game_ask(game, "guard", "foe.count") > 0;
    }
    return seen_ticks;
}

static void test_a_whole_squad_keeps_out_of_sight_if_one_member_pays(void)
{
    g_assert_cmpuint(march_past("line", "none", 0), >, 35);
    g_assert_cmpuint(march_past("line", "none", 20), ==, 0);
    g_assert_cmpuint(march_past("circle", "none", 20), ==, 0);
    g_assert_cmpuint(march_past("wedge", "runner", 20), ==, 0);
}

static void test_a_flanker_uses_cover_and_crosses_only_where_it_must(void)
{
    g_autoptr(Game) game = describe(MOVE);

    /* The yard is a corridor, and a wall along it has one gap of a tile. */
    game_paint(game, 0, 25, 64, 1, WALL);
    game_paint(game, 0, 36, 64, 1, WALL);
    game_paint(game, 15, 27, 17, 1, WALL);
    game_paint(game, 33, 27, 17, 1, WALL);
    game_start(game, NULL);
    g_assert_cmpuint(walk(game).seen_ticks, <=, 3);
}

/* The guard sees past rocks at random, and a strip along the map's edge is always out of range. */
static void test_flankers_stay_unseen_among_random_rocks(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(2);

    for (int round = 0; round < 24; round++) {
        g_autoptr(Game) game = describe(round % 3 ? MOVE : FOLLOW);

        for (int i = 0; i < 60; i++) {
            int x = g_rand_int_range(random, 8, 54);
            int y = g_rand_int_range(random, 14, 50);

            if (ABS(x - 31) > 3 || ABS(y - 32) > 3)
                game_paint(game, x, y, g_rand_int_range(random, 1, 4),
                           g_rand_int_range(random, 1, 4), WALL);
        }
        game_start(game, NULL);
        g_assert_cmpuint(walk(game).seen_ticks, ==, 0);
    }
}

static void test_a_small_toll_is_not_worth_a_long_way_round(void)
{
    g_autoptr(Game) game = describe(MOVE);

    game_set(game, "archetypes.runner.stats.fear=0.05");
    game_start(game, NULL);
    g_assert_cmpuint(walk(game).ticks, <=, 56 * 2);
}

static void test_a_way_is_planned_again_when_the_field_moves_onto_it(void)
{
    static const char *const movers[] = {MOVE, FOLLOW, MARCH};

    for (size_t i = 0; i < G_N_ELEMENTS(movers); i++) {
        g_autoptr(Game) game = describe(movers[i]);

        game_set(game,
                 "maps.field.triggers.shift={'when': 'time > 1.5', 'do': ["
                 "{'use': 'core.teleport', 'who': 'target', 'target': 'guard', 'to': 'north'}]}");
        game_start(game, NULL);
        game_step(game, 20);
        g_assert_cmpfloat(game_ask(game, "guard", "north.distance"), ==, 0);
        g_assert_cmpuint(walk(game).seen_ticks, ==, 0);
    }
}

static void test_a_way_prefers_a_field_whose_cost_is_below_zero(void)
{
    g_autoptr(Game) game =
        describe(STEP("'use': 'core.move', 'target': 'goal', 'path_costs': {'road': -0.7}"));

    game_set(game, "maps.field.triggers.pave={'on': 'start', 'do': ["
                   "{'use': 'core.deposit', 'field': 'road', 'target': 'lane', 'radius': 1}]}");
    game_start(game, NULL);
    for (uint32_t tick = 0; game_ask(game, "runner", "goal.distance") > 1; tick++) {
        g_assert_cmpuint(tick, <, 200);
        game_step(game, 1);
        g_assert_cmpfloat(game_ask(game, "runner", "road"), ==, 1);
    }
}

static void test_a_paying_walk_is_the_same_after_a_snapshot(void)
{
    static const char *const movers[] = {MOVE, FOLLOW};

    for (size_t i = 0; i < G_N_ELEMENTS(movers); i++) {
        g_autoptr(Game) game = describe(movers[i]);

        game_set(game, "project.fields.lit.source.radius=8 + time");
        game_start(game, NULL);
        game_step(game, 13);

        g_autoptr(GBytes) snapshot = muster_match_dup_snapshot(game->match);

        game_step(game, 30);

        uint64_t hash = muster_match_hash(game->match);

        g_assert_true(muster_match_restore(game->match, snapshot, NULL));
        game_step(game, 30);
        g_assert_cmphex(muster_match_hash(game->match), ==, hash);
    }
}

static void test_descending_a_distance_leads_through_a_maze(void)
{
    g_autoptr(Game) game =
        describe(BEHAVIOUR("'use': 'steering.climb', 'field': 'way', 'descend': true"));

    game_paint(game, 10, 20, 1, 44, WALL);
    game_paint(game, 12, 0, 1, 40, WALL);
    game_paint(game, 50, 0, 1, 30, WALL);
    game_paint(game, 50, 31, 1, 33, WALL);
    game_start(game, NULL);

    float distance = game_ask(game, "runner", "way");

    g_assert_cmpfloat(walk(game).ticks, <, 1.15 * 2 * distance);
}

static void test_a_climber_rests_on_even_ground_and_goes_up_a_slope(void)
{
    g_autoptr(Game) game = describe(BEHAVIOUR("'use': 'steering.climb', 'field': 'road'"));

    game_start(game, NULL);
    game_step(game, 10);
    g_assert_cmpfloat(game_ask(game, "runner", "self.x"), ==, 4.5);

    game_set(game,
             "project.fields.road.source={'use': 'influence', 'teams': ['red'], 'radius': 40}");
    g_assert_true(game_step_until(game, "runner", "guard.distance < 1.5", 70));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    ADD_TEST("fields", every_kind_of_walk_keeps_out_of_sight_only_if_it_pays);
    ADD_TEST("fields", a_whole_squad_keeps_out_of_sight_if_one_member_pays);
    ADD_TEST("fields", a_flanker_uses_cover_and_crosses_only_where_it_must);
    ADD_TEST("fields", flankers_stay_unseen_among_random_rocks);
    ADD_TEST("fields", a_small_toll_is_not_worth_a_long_way_round);
    ADD_TEST("fields", a_way_is_planned_again_when_the_field_moves_onto_it);
    ADD_TEST("fields", a_way_prefers_a_field_whose_cost_is_below_zero);
    ADD_TEST("fields", a_paying_walk_is_the_same_after_a_snapshot);
    ADD_TEST("fields", descending_a_distance_leads_through_a_maze);
    ADD_TEST("fields", a_climber_rests_on_even_ground_and_goes_up_a_slope);
    return g_test_run();
}
