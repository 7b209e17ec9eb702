#include "support/game.h"

#include <muster/vector.h>

#define ALL_DONE "team.done == core.team_count(marcher)"

/* Bodies of radius 0.3 that stand 1.2 apart. Each counts itself when its march is done. */
static const char parade[] =
    "{'project': {'teams': {'blue': {'stats': {'done': 0, 'failed': 0}}}},"
    " 'archetypes': {"
    "  'unit': {'tags': ['marcher'], 'brain': 'drill', 'stats': {'speed': 4},"
    "           'body': {'radius': 0.3, 'speed': 'speed'}},"
    "  'ox': {'extend': 'unit', 'body': {'radius': 0.9}}},"
    " 'brains': {'drill': {'kind': 'fsm', 'initial': 'go', 'states': {"
    "  'go': {'transitions': [{'to': 'lost', 'when': 'state.failed'}, {'to': 'rest'}]},"
    "  'lost': {'enter': [{'use': 'core.add_stat', 'of': 'team', 'stat': 'failed'}]},"
    "  'rest': {'enter': [{'use': 'core.add_stat', 'of': 'team', 'stat': 'done'}]}}}},"
    " 'maps': {'field': {'shapes': {'s': {'name': 'flag', 'kind': 'point', 'at': [50.5, 30.5]}}}}}";

/* They are called u0, u1 and so on, and start in rows of three round (10, 30.5). */
static Game *describe_squad(int count, const char *settings)
{
    Game *game = game_describe(parade);
    g_autofree char *step =
        g_strdup_printf("brains.drill.states.go.enter=[{'use': 'core.march', %s}]", settings);

    game_set(game, step);
    for (int i = 0; i < count; i++) {
        g_autofree char *unit = g_strdup_printf("maps.field.entities.u%d={'archetype': 'unit', "
                                                "'name': 'u%d', 'team': 'blue', 'at': [%d, %d.5]}",
                                                i, i, 12 - i / 3, 30 + (i + 1) % 3 - 1);

        game_set(game, unit);
    }
    return game;
}

static MusterVec2 find(const Game *game, int unit)
{
    g_autofree char *x = g_strdup_printf("u%d.x", unit);
    g_autofree char *y = g_strdup_printf("u%d.y", unit);

    return muster_vec2(game_ask(game, NULL, x), game_ask(game, NULL, y));
}

/* The width and the height of the box round the centres of units `first` to `last`. */
static MusterVec2 measure(const Game *game, int first, int last)
{
    MusterVec2 low = find(game, first);
    MusterVec2 high = low;

    for (int i = first + 1; i <= last; i++) {
        MusterVec2 at = find(game, i);

        low = muster_vec2(muster_min(low.x, at.x), muster_min(low.y, at.y));
        high = muster_vec2(muster_max(high.x, at.x), muster_max(high.y, at.y));
    }
    return muster_sub(high, low);
}

#define assert_size(game, first, last, width, height, leeway)                                      \
    G_STMT_START                                                                                   \
    {                                                                                              \
        MusterVec2 size = measure(game, first, last);                                              \
        g_test_message("%.2f by %.2f", size.x, size.y);                                            \
        g_assert_cmpfloat(muster_distance(size, muster_vec2(width, height)), <, leeway);           \
    }                                                                                              \
    G_STMT_END

static void test_each_shape_holds_on_the_way_and_at_the_target(void)
{
    static const struct {
        const char *settings;
        MusterVec2 size;
    } shapes[] = {
        {"'target': 'flag', 'shape': 'line'", {0, 9.6f}},
        {"'target': 'flag', 'shape': 'column'", {9.6f, 0}},
        {"'target': 'flag', 'shape': 'wedge'", {3.6f, 7.2f}},
        {"'target': 'flag', 'shape': 'block', 'gap': 1.4", {4, 4}},
        {"'target': 'flag', 'shape': 'circle'", {3.4f, 3.45f}},
    };

    for (size_t i = 0; i < G_N_ELEMENTS(shapes); i++) {
        g_autoptr(Game) game = describe_squad(9, shapes[i].settings);

        game_start(game, NULL);
        game_step(game, 70);
        g_assert_cmpfloat(find(game, 0).x, >, 22);
        assert_size(game, 0, 8, shapes[i].size.x, shapes[i].size.y, 0.3f);
        g_assert_true(game_step_until(game, NULL, ALL_DONE, 80));
        assert_size(game, 0, 8, shapes[i].size.x, shapes[i].size.y, 0.3f);
    }
}

static void test_a_squad_keeps_to_its_slowest_and_closes_ranks_when_that_dies(void)
{
    g_autoptr(Game) game = describe_squad(5, "'target': 'flag', 'shape': 'line'");

    game_set(game, "maps.field.entities.u0.stats.speed=1");
    game_set(game, "project.triggers={'t': {'when': 'time >= 10', 'do': [{'use': 'core.destroy', "
                   "'target': 'u0'}]}}");
    game_start(game, NULL);
    game_step(game, 50);

    float before = find(game, 4).x;

    game_step(game, 40);
    g_assert_cmpfloat_with_epsilon(find(game, 4).x - before, 3.6, 0.1);
    assert_size(game, 0, 4, 0, 4.8f, 0.3f);

    game_step(game, 40);
    assert_size(game, 1, 4, 0, 3.6f, 0.3f);
    g_assert_cmpfloat(find(game, 4).x - before, >, 13);
}

static void test_a_squad_files_through_a_door_and_forms_again(void)
{
    static const char *const shapes[] = {"line", "wedge", "block", "circle"};

    for (size_t i = 0; i < G_N_ELEMENTS(shapes); i++) {
        g_autofree char *settings = g_strdup_printf("'target': 'flag', 'shape': '%s'", shapes[i]);
        g_autoptr(Game) open = describe_squad(8, settings);
        g_autoptr(Game) walled = describe_squad(8, settings);

        game_paint(walled, 25, 0, 3, 30, 1);
        game_paint(walled, 25, 31, 3, 33, 1);
        game_start(open, NULL);
        game_start(walled, NULL);
        g_assert_true(game_step_until(open, NULL, ALL_DONE, 150));
        g_assert_true(game_step_until(walled, NULL, ALL_DONE, 230));
        assert_size(walled, 0, 7, measure(open, 0, 7).x, measure(open, 0, 7).y, 0.3f);
    }
}

/* The way is about 75 tiles long, which takes 21 s at the squad's speed in the open. */
static void test_a_wide_squad_keeps_moving_through_doors_that_are_out_of_line(void)
{
    static const char *const shapes[] = {"line", "wedge", "circle"};

    for (size_t i = 0; i < G_N_ELEMENTS(shapes); i++) {
        g_autofree char *settings = g_strdup_printf("'target': 'flag', 'shape': '%s'", shapes[i]);
        g_autoptr(Game) game = describe_squad(21, settings);

        game_paint(game, 20, 0, 1, 40, 1);
        game_paint(game, 20, 41, 1, 23, 1);
        game_paint(game, 32, 0, 1, 12, 1);
        game_paint(game, 32, 13, 1, 51, 1);
        game_start(game, NULL);
        g_assert_true(game_step_until(game, NULL, ALL_DONE, 600));
    }
}

static void test_a_column_changes_sides_when_its_leader_turns_back(void)
{
    g_autoptr(Game) game = describe_squad(4, "'leader': 'u0', 'target': 'flag', 'shape': 'column'");

    game_start(game, NULL);
    g_assert_true(game_step_until(game, NULL, "u0.x > 35", 90));
    game_set(game, "maps.field.shapes.s.at=[20.5, 30.5]");
    g_assert_true(game_step_until(game, NULL, ALL_DONE, 130));
    g_assert_cmpfloat(game_ask(game, NULL, "min(u1.x, u2.x, u3.x) - u0.x"), >, 1);
    assert_size(game, 0, 3, 3.6f, 0, 0.5f);
}

/* The leader goes east and then south, and the line that is abreast of it wheels. */
static void test_followers_turn_with_their_leader(void)
{
    g_autoptr(Game) game = describe_squad(5, "'leader': 'u0', 'shape': 'line'");

    game_set(game, "archetypes.chief={'extend': 'unit', 'brain': 'lead', 'stats': {'speed': 9}}");
    game_set(game, "maps.field.entities.u0.archetype=chief");
    game_set(game, "brains.lead={'kind': 'fsm', 'states': {'go': {'enter': ["
                   "{'use': 'core.move', 'target': 'point(30, 30.5)', 'pace': 'core.squad_pace()'},"
                   "{'use': 'core.move', 'target': 'point(30, 55)', 'pace': 'core.squad_pace()'},"
                   "{'use': 'core.wait', 'seconds': 3}, {'use': 'core.destroy'}]}}}");
    game_start(game, NULL);
    g_assert_true(game_step_until(game, NULL, "u0.x > 26", 70));
    assert_size(game, 0, 4, 0, 4.8f, 0.6f);
    g_assert_true(game_step_until(game, NULL, "u0.y > 45", 90));
    assert_size(game, 0, 4, 4.8f, 0, 0.6f);
    g_assert_true(game_step_until(game, NULL, "team.failed == 4", 90));
}

static void test_a_squad_whose_leader_dies_goes_on_to_the_target(void)
{
    g_autoptr(Game) game = describe_squad(5, "'leader': 'u0', 'target': 'flag', 'shape': 'column'");

    game_set(game, "project.triggers={'t': {'when': 'u0.x > 30', 'do': [{'use': 'core.destroy', "
                   "'target': 'u0'}]}}");
    game_start(game, NULL);
    g_assert_true(game_step_until(game, NULL, "u0.x > 28", 70));
    assert_size(game, 0, 4, 4.8f, 0, 0.6f);
    g_assert_true(game_step_until(game, NULL, "team.done == 4", 110));
    assert_size(game, 1, 4, 3.6f, 0, 0.3f);
}

static void test_followers_fail_when_their_leader_has_no_way(void)
{
    g_autoptr(Game) game = describe_squad(4, "'leader': 'u0', 'target': 'flag'");

    game_paint(game, 25, 0, 1, 64, 1);
    game_start(game, NULL);
    g_assert_true(game_step_until(game, NULL, "team.failed == 4", 10));
}

/* The flag is so near to the map's edge that the leader's body stops just short of it. */
static void test_followers_are_not_done_before_their_leader(void)
{
    g_autoptr(Game) game = describe_squad(2, "'leader': 'u0', 'target': 'flag'");

    game_set(game, "maps.field.entities.u0.archetype=ox");
    game_set(game, "maps.field.shapes.s.at=[63.9, 30.5]");
    game_start(game, NULL);
    g_assert_true(game_step_until(game, NULL, "team.done + team.failed == 2", 300));
    g_assert_cmpfloat(game_ask(game, "u0", "team.failed"), ==, 2);
}

/* The leader does not stay, as one does not that steers clear of a wall beside the flag. */
static void test_a_march_is_done_though_its_leader_leaves_the_target(void)
{
    g_autoptr(Game) game = describe_squad(9, "'leader': 'u0', 'target': 'flag'");

    game_set(game, "maps.field.entities.u0.at=[50.5, 30.5]");
    game_set(game, "brains.drill.states.rest.act=[{'use': 'core.teleport', 'when': 'self == u0', "
                   "'to': 'point(53, 30.5)'}]");
    game_start(game, NULL);
    g_assert_true(game_step_until(game, NULL, ALL_DONE, 200));
    g_assert_cmpfloat(find(game, 0).x, >, 52.5);
}

/* The gap on the straight way is one cell wide, and the one far to the north is three. */
static void test_a_squad_goes_where_its_largest_body_fits(void)
{
    g_autoptr(Game) game = describe_squad(4, "'target': 'flag'");

    game_set(
        game,
        "maps.field.entities.u3={'archetype': 'ox', 'name': 'u3', 'team': 'blue', 'at': [9, 30]}");
    game_paint(game, 25, 0, 1, 10, 1);
    game_paint(game, 25, 13, 1, 17, 1);
    game_paint(game, 25, 31, 1, 33, 1);
    game_start(game, NULL);
    g_assert_true(game_step_until(game, NULL, "u0.x > 26", 150));
    g_assert_cmpfloat(find(game, 0).y, <, 17);
    g_assert_true(game_step_until(game, NULL, ALL_DONE, 150));
    g_assert_cmpfloat(game_ask(game, "u3", "min(distance(u0), distance(u1), distance(u2))"), >,
                      2.3);

    g_autoptr(Game) shut = describe_squad(4, "'target': 'flag'");

    game_paint(shut, 25, 0, 1, 64, 1);
    game_start(shut, NULL);
    g_assert_true(game_step_until(shut, NULL, "team.failed == 4", 5));
}

static void test_a_member_that_is_shut_in_holds_nobody_up(void)
{
    g_autoptr(Game) game = describe_squad(5, "'target': 'flag'");

    game_set(game, "maps.field.entities.u4.at=[5.5, 30.5]");
    game_paint(game, 7, 0, 1, 64, 1);
    game_start(game, NULL);
    g_assert_true(game_step_until(game, NULL, "team.done == 4 and team.failed == 1", 250));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    ADD_TEST("formations", each_shape_holds_on_the_way_and_at_the_target);
    ADD_TEST("formations", a_squad_keeps_to_its_slowest_and_closes_ranks_when_that_dies);
    ADD_TEST("formations", a_squad_files_through_a_door_and_forms_again);
    ADD_TEST("formations", a_wide_squad_keeps_moving_through_doors_that_are_out_of_line);
    ADD_TEST("formations", a_column_changes_sides_when_its_leader_turns_back);
    ADD_TEST("formations", followers_turn_with_their_leader);
    ADD_TEST("formations", a_squad_whose_leader_dies_goes_on_to_the_target);
    ADD_TEST("formations", followers_fail_when_their_leader_has_no_way);
    ADD_TEST("formations", followers_are_not_done_before_their_leader);
    ADD_TEST("formations", a_march_is_done_though_its_leader_leaves_the_target);
    ADD_TEST("formations", a_squad_goes_where_its_largest_body_fits);
    ADD_TEST("formations", a_member_that_is_shut_in_holds_nobody_up);
    return g_test_run();
}
