#include "support/game.h"

static const char project[] =
    "{'project': {'resources': {'metal': {}}, 'teams': {'blue': {'enemies': ['red'], 'stats': "
    "{'metal': 12}}, 'red': {}}},"
    " 'archetypes': {"
    "  'unit': {'brain': 'script', 'stats': {'health': 100, 'ammo': 3, 'grenades': 1}},"
    "  'dummy': {'stats': {'health': 100, 'armour': 15}, 'vitals': ['armour', 'health'], 'body': "
    "{'kind': 'static', 'solid': false}}},"
    " 'brains': {'script': {'kind': 'fsm', 'states': {'run': {}}}},"
    " 'maps': {'field': {'entities': {"
    "  'me': {'archetype': 'unit', 'team': 'blue', 'at': [10, 10], 'stats': {'health': 75}},"
    "  'close': {'archetype': 'dummy', 'team': 'red', 'at': [11.5, 10]},"
    "  'far': {'archetype': 'dummy', 'team': 'red', 'at': [20, 10]},"
    "  'beside': {'archetype': 'dummy', 'team': 'red', 'at': [22, 10]},"
    "  'friend': {'archetype': 'dummy', 'team': 'blue', 'at': [20, 11], 'stats': {'health': "
    "40}}}}}}";

/* Repeats the steps for some ticks, and then asks. */
static void check(const char *steps, uint32_t ticks, const char *formula)
{
    g_autoptr(Game) game = game_describe(project);
    g_autofree char *act = g_strconcat("brains.script.states.run.act=[", steps, "]", NULL);

    g_test_message("%s after %u", steps, ticks);
    game_set(game, act);
    game_start(game, NULL);
    game_step(game, ticks);
    g_assert_cmpfloat(game_ask(game, "me", formula), ==, 1);
}

#define SHOOT "{'use': 'combat.shoot', 'target': 'far', 'damage': 10, 'interval': 0.4}"

static void test_shots_keep_their_interval_use_up_armour_first_and_end_with_the_ammunition(void)
{
    check(SHOOT, 4, "ammo == 2 and far.armour == 5 and far.health == 100");
    check(SHOOT, 5, "ammo == 1 and far.armour == 0 and far.health == 95");
    check(SHOOT, 50, "ammo == 0 and far.health == 85 and state.failed");
}

static void test_reloading_takes_its_time_and_fills_the_stat(void)
{
    check(SHOOT ", {'use': 'combat.reload', 'seconds': 1}", 14, "ammo == 2");
    check(SHOOT ", {'use': 'combat.reload', 'seconds': 1}", 15, "ammo == 3");
}

static void test_a_blow_needs_its_target_within_reach(void)
{
    check("{'use': 'combat.melee', 'target': 'close', 'damage': 60}", 11, "not close");
    check("{'use': 'combat.melee', 'target': 'far'}", 11, "far.armour == 15 and state.failed");
}

static void test_a_grenade_hurts_the_enemies_around_where_it_lands(void)
{
    check("{'use': 'combat.grenade', 'target': 'far', 'damage': 35}", 6,
          "grenades == 0 and far.armour == 15");
    check(
        "{'use': 'combat.grenade', 'target': 'far', 'damage': 35}", 40,
        "far.health == 80 and beside.health == 80 and close.armour == 15 and friend.armour == 15");
}

static void test_healing_stops_at_full_and_repairing_at_an_empty_purse(void)
{
    check("{'use': 'combat.heal'}", 6, "health == 95");
    check("{'use': 'combat.heal'}", 40, "health == 100");
    check("{'use': 'combat.repair', 'target': 'friend', 'resource': 'metal', 'price': 0.5}", 40,
          "friend.health == 60 and team.metal == 2");
}

static void test_two_who_mend_at_once_neither_overfill_nor_overspend(void)
{
    const char *purses[] = {"project.teams.blue.stats.metal=12",
                            "project.teams.blue.stats.metal=99"};
    const char *results[] = {"friend.health == 95 and team.metal == 2",
                             "friend.health == 100 and team.metal == 84"};

    for (size_t i = 0; i < G_N_ELEMENTS(purses); i++) {
        g_autoptr(Game) game = game_describe(project);

        game_set(game, "brains.script.states.run.act=[{'use': 'combat.repair', 'target': 'friend', "
                       "'resource': 'metal', 'price': 1}]");
        game_set(game,
                 "maps.field.entities.mate={'archetype': 'unit', 'team': 'blue', 'at': [5, 5]}");
        game_set(game, "maps.field.entities.friend.stats.health=85");
        game_set(game, purses[i]);
        game_start(game, NULL);
        game_step(game, 3);
        g_assert_cmpfloat(game_ask(game, "me", results[i]), ==, 1);
    }
}

static void test_one_whose_life_is_listed_twice_dies_once(void)
{
    g_autoptr(Game) game = game_describe(project);

    game_set(game, "archetypes.dummy.vitals=['health', 'health']");
    game_set(game, "brains.script.states.run.act=[{'use': 'combat.shoot', 'target': 'far', "
                   "'damage': 500}]");
    game_start(game, NULL);
    game_step(game, 3);
    g_assert_cmpfloat(game_ask(game, NULL, "count(dummy)"), ==, 3);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    ADD_TEST("combat", shots_keep_their_interval_use_up_armour_first_and_end_with_the_ammunition);
    ADD_TEST("combat", reloading_takes_its_time_and_fills_the_stat);
    ADD_TEST("combat", a_blow_needs_its_target_within_reach);
    ADD_TEST("combat", a_grenade_hurts_the_enemies_around_where_it_lands);
    ADD_TEST("combat", healing_stops_at_full_and_repairing_at_an_empty_purse);
    ADD_TEST("combat", two_who_mend_at_once_neither_overfill_nor_overspend);
    ADD_TEST("combat", one_whose_life_is_listed_twice_dies_once);
    return g_test_run();
}
