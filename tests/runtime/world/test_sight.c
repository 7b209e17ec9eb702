#include "support/game.h"

enum {
    SIDE = 12,
    BODIES = 14,
};

static const char project[] =
    "{'archetypes': {"
    "  'dot': {'body': {'solid': false, 'radius': 0.05}},"
    "  'man': {'body': {'solid': false}},"
    "  'giant': {'body': {'solid': false, 'radius': 1.3}},"
    "  'hut': {'body': {'kind': 'static', 'solid': false, 'opaque': true, 'footprint': [2, 1]}},"
    "  'silo': {'body': {'kind': 'static', 'opaque': true, 'radius': 2}},"
    "  'fence': {'body': {'kind': 'static', 'footprint': [1, 1]}, 'stats': {'health': 100}},"
    "  'dummy': {'body': {'solid': false}, 'stats': {'health': 100}},"
    "  'knight': {'brain': 'strike'}},"
    " 'brains': {'strike': {'kind': 'fsm', 'sensors': {'foe': {'relation': 'enemy'}},"
    "  'states': {'on': {'act': [{'use': 'combat.melee', 'target': 'foe', 'reach': 3}]}}}}}";

static void place(Game *game, const char *name, const char *archetype, const char *team, double x,
                  double y)
{
    g_autofree char *assignment = g_strdup_printf(
        "maps.field.entities.%s={'archetype': '%s', 'name': '%s', 'team': '%s', 'at': [%g, %g]}",
        name, archetype, name, team, x, y);

    game_set(game, assignment);
}

static void place_numbered(Game *game, int number, const char *archetype, double x, double y)
{
    g_autofree char *name = g_strdup_printf("e%d", number);

    place(game, name, archetype, "blue", x, y);
}

static bool sees(const Game *game, int looker, int seen)
{
    g_autofree char *formula = g_strdup_printf("visible(e%d, e%d)", looker, seen);

    return game_ask(game, NULL, formula) > 0;
}

static Game *describe_ruins(GRand *random, bool walls[SIDE][SIDE])
{
    Game *game = game_describe(project);

    for (int cell = 0; cell < SIDE * SIDE; cell++) {
        walls[cell / SIDE][cell % SIDE] = g_rand_int_range(random, 0, 7) == 0;
        if (walls[cell / SIDE][cell % SIDE])
            game_paint(game, cell % SIDE, cell / SIDE, 1, 1, 1);
    }
    return game;
}

static void test_bodies_of_any_shape_see_each_other_or_neither_does(void)
{
    static const char *const shapes[] = {"dot", "man", "man", "giant", "hut"};
    static const double grains[] = {0.5, 0.25, 0.01};
    g_autoptr(GRand) random = g_rand_new_with_seed(5);
    uint32_t answers[2] = {0};

    for (int round = 0; round < 18; round++) {
        bool walls[SIDE][SIDE];
        g_autoptr(Game) game = describe_ruins(random, walls);
        double grain = grains[round % 3];

        for (int i = 0; i < BODIES; i++) {
            double x = grain * g_rand_int_range(random, 1, (int)(SIDE / grain));
            double y = grain * g_rand_int_range(random, 1, (int)(SIDE / grain));

            place_numbered(game, i, shapes[i % 5], x, y);
        }
        game_start(game, NULL);

        for (int a = 0; a < BODIES; a++) {
            for (int b = 0; b < a; b++) {
                g_assert_cmpint(sees(game, a, b), ==, sees(game, b, a));
                answers[sees(game, a, b)]++;
            }
        }
    }
    g_assert_cmpuint(MIN(answers[false], answers[true]), >, 300);
}

/* Takes many small steps between two cells' centres. Some of them land exactly on the corners. */
static bool is_clear_by_sampling(bool walls[SIDE][SIDE], MusterGridCell a, MusterGridCell b)
{
    int across = b.x - a.x;
    int down = b.y - a.y;
    int count = 4 * MAX(ABS(across), 1) * MAX(ABS(down), 1);

    for (int i = 0; i <= count; i++) {
        int x = a.x * count + count / 2 + across * i;
        int y = a.y * count + count / 2 + down * i;
        int column = x / count;
        int row = y / count;

        if (x % count == 0 && y % count == 0) {
            int falls = across * down > 0;

            if (walls[row - 1][column - 1 + falls] && walls[row][column - falls])
                return false;
        } else if (walls[row][column]) {
            return false;
        }
    }
    return true;
}

static void test_a_line_passes_a_corner_that_it_grazes_but_not_two_that_touch(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(6);

    for (int round = 0; round < 12; round++) {
        bool walls[SIDE][SIDE];
        g_autoptr(Game) game = describe_ruins(random, walls);
        MusterGridCell cells[BODIES];

        for (int i = 0; i < BODIES; i++) {
            do {
                cells[i].x = g_rand_int_range(random, 0, SIDE);
                cells[i].y = g_rand_int_range(random, 0, SIDE);
            } while (walls[cells[i].y][cells[i].x]);
            place_numbered(game, i, "dot", cells[i].x + 0.5, cells[i].y + 0.5);
        }
        game_start(game, NULL);

        for (int a = 0; a < BODIES; a++) {
            for (int b = 0; b < a; b++)
                g_assert_cmpint(sees(game, a, b), ==,
                                is_clear_by_sampling(walls, cells[a], cells[b]));
        }
    }
}

static void test_a_structure_off_the_grid_does_not_hide_itself(void)
{
    g_autoptr(Game) game = game_describe(project);

    place_numbered(game, 0, "hut", 10.4, 10.2);
    place_numbered(game, 1, "man", 3, 10.5);
    place_numbered(game, 2, "man", 10, 18);
    place_numbered(game, 3, "man", 18, 10.5);
    game_start(game, NULL);
    g_assert_true(sees(game, 1, 0) && sees(game, 2, 0) && sees(game, 3, 0));
    g_assert_false(sees(game, 1, 3));
}

static void test_a_round_structure_does_not_hide_behind_its_corners(void)
{
    g_autoptr(Game) game = game_describe(project);

    place_numbered(game, 0, "silo", 10, 10);
    place_numbered(game, 1, "man", 4, 4.5);
    place_numbered(game, 2, "man", 16, 15.5);
    game_start(game, NULL);
    g_assert_true(sees(game, 1, 0) && sees(game, 2, 0));
    g_assert_false(sees(game, 1, 2));
}

/* The knight stands at column 9. A tile, and a structure unless it is NULL, are at column 10. */
static bool blow_lands(uint32_t tile, const char *structure, const char *victim, double x)
{
    g_autoptr(Game) game = game_describe(project);

    game_paint(game, 10, 0, 1, 64, tile);
    place(game, "me", "knight", "blue", 9.5, 5.5);
    place(game, "foe", victim, "red", x, 5.5);
    if (structure)
        place(game, "between", structure, "blue", 10.5, 5.5);
    game_start(game, NULL);
    game_step(game, 3);
    return game_ask(game, "foe", "health") < 100;
}

static void test_a_blow_does_not_pass_what_a_body_cannot(void)
{
    g_assert_true(blow_lands(3, NULL, "dummy", 11.5));
    g_assert_false(blow_lands(1, NULL, "dummy", 11.5));
    g_assert_false(blow_lands(2, NULL, "dummy", 11.5));
    g_assert_false(blow_lands(3, "fence", "dummy", 11.5));
    g_assert_false(blow_lands(3, "fence", "fence", 11.5));
    g_assert_true(blow_lands(3, "hut", "dummy", 11.5));
}

static void test_a_blow_lands_on_the_wall_itself_and_on_what_stands_in_it(void)
{
    g_assert_true(blow_lands(3, NULL, "fence", 10.5));
    g_assert_true(blow_lands(3, NULL, "fence", 10.9));
    g_assert_true(blow_lands(1, NULL, "fence", 10.5));
    g_assert_true(blow_lands(2, NULL, "dummy", 10.9));
}

static void test_a_lone_pillar_hides_from_a_sensor_wherever_it_stands(void)
{
    for (int reach = 2; reach <= 9; reach++) {
        for (int side = 0; side < 4; side++) {
            int across = side % 2 ? 0 : 1 - side;
            int down = side % 2 ? 2 - side : 0;
            g_autoptr(Game) game = game_describe(project);
            g_autofree char *sensor = g_strdup_printf(
                "archetypes.man.sensors.eyes={'radius': %d.1, 'line_of_sight': true}", reach);

            game_set(game, sensor);
            game_paint(game, 10 + across * (reach - 1), 10 + down * (reach - 1), 1, 1, 1);
            place_numbered(game, 0, "man", 10.5, 10.5);
            place_numbered(game, 1, "dot", 10.5 + across * reach, 10.5 + down * reach);
            place_numbered(game, 2, "dot", 10.5 - across * reach, 10.5 - down * reach);
            game_start(game, NULL);
            g_assert_cmpfloat(game_ask(game, "e0", "eyes.count == 1 and eyes == e2"), ==, 1);
        }
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    ADD_TEST("sight", bodies_of_any_shape_see_each_other_or_neither_does);
    ADD_TEST("sight", a_line_passes_a_corner_that_it_grazes_but_not_two_that_touch);
    ADD_TEST("sight", a_structure_off_the_grid_does_not_hide_itself);
    ADD_TEST("sight", a_round_structure_does_not_hide_behind_its_corners);
    ADD_TEST("sight", a_blow_does_not_pass_what_a_body_cannot);
    ADD_TEST("sight", a_blow_lands_on_the_wall_itself_and_on_what_stands_in_it);
    ADD_TEST("sight", a_lone_pillar_hides_from_a_sensor_wherever_it_stands);
    return g_test_run();
}
