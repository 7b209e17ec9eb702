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

/* A wall runs down column 21, between `far` and `beside`. Tile 0 stands for structures. */
static Game *describe_wall(uint32_t tile, const char *steps)
{
    Game *game = game_describe(project);
    g_autofree char *act = g_strconcat("brains.script.states.run={'enter': [", steps, "]}", NULL);

    g_test_message("%s with tile %u", steps, tile);
    game_set(game, act);
    game_set(game, "maps.field.entities.beside.at=[22.5, 10]");
    game_set(game, "archetypes.slab={'stats': {'health': 20}, 'body': {'kind': 'static', "
                   "'footprint': [1, 1]}}");
    game_paint(game, 21, 8, 1, 5, tile);
    for (int y = 8; tile == 0 && y < 13; y++) {
        g_autofree char *slab =
            g_strdup_printf("maps.field.entities.slab%d={'name': 'slab%d', 'archetype': 'slab', "
                            "'team': 'red', 'at': [21.5, %d.5]}",
                            y, y, y);

        game_set(game, slab);
    }
    return game;
}

static void check_after_a_second(Game *game, const char *formula)
{
    game_start(game, NULL);
    game_step(game, 10);
    g_assert_cmpfloat(game_ask(game, "me", formula), ==, 1);
    game_free(game);
}

#define SPLASH "{'use': 'combat.damage', 'splash': 4, 'damage': 15, "
#define GRENADE "{'use': 'combat.grenade', 'radius': 4, 'damage': 15, "

static void test_a_wall_shelters_from_a_blast_and_water_does_not(void)
{
    const char *blasts[] = {SPLASH "'target': 'far'}", GRENADE "'target': 'far'}"};
    const char *piercing[] = {SPLASH "'target': 'far', 'through_walls': true}",
                              GRENADE "'target': 'far', 'through_walls': true}"};

    for (size_t i = 0; i < G_N_ELEMENTS(blasts); i++) {
        check_after_a_second(describe_wall(0, blasts[i]),
                             "far.armour == 0 and beside.armour == 15 and slab10.health == 5");
        check_after_a_second(describe_wall(1, blasts[i]),
                             "far.armour == 0 and beside.armour == 15");
        check_after_a_second(describe_wall(2, blasts[i]), "far.armour == 0 and beside.armour == 0");
        check_after_a_second(describe_wall(1, piercing[i]), "beside.armour == 0");
    }
}

static void test_a_grenade_is_lobbed_over_a_wall_and_damage_needs_sight(void)
{
    check_after_a_second(describe_wall(1, GRENADE "'target': 'beside'}"),
                         "far.armour == 15 and beside.armour == 0");
    check_after_a_second(describe_wall(1, SPLASH "'target': 'beside'}"),
                         "far.armour == 15 and beside.armour == 15");
    check_after_a_second(describe_wall(1, "{'use': 'combat.damage', 'target': 'beside'}"),
                         "beside.armour == 15");
    check_after_a_second(
        describe_wall(1, "{'use': 'combat.damage', 'target': 'beside', 'through_walls': true}"),
        "beside.armour == 5");

    Game *game = describe_wall(1, "");
    game_set(game, "project.triggers.doom={'on': 'start', 'do': [{'use': 'combat.damage', "
                   "'target': 'beside'}]}");
    check_after_a_second(game, "beside.armour == 5");
}

static void test_a_blast_on_a_wall_stays_on_the_side_that_it_came_from(void)
{
    const char *places[] = {"maps.field.entities.me.at=[17, 10.5]",
                            "maps.field.entities.me.at=[26, 10.5]"};
    const char *results[] = {"far.armour == 0 and beside.armour == 15",
                             "far.armour == 15 and beside.armour == 0"};
    const char *steps[] = {GRENADE "'target': 'slab10'}", GRENADE "'target': 'point(21.5, 10.5)'}",
                           "{'use': 'combat.projectile', 'archetype': 'shell', 'target': "
                           "'point(21.5, 10.5)'}"};

    for (size_t i = 0; i < 4 * G_N_ELEMENTS(steps); i++) {
        uint32_t tile = i / 4 > 0 && i / 2 % 2;
        Game *game = describe_wall(tile, steps[i / 4]);
        g_autofree char *formula = g_strconcat(
            results[i % 2], tile ? "" : " and slab8.health + slab12.health == 10", NULL);

        game_set(game, "archetypes.dummy.body.radius=0.1");
        game_set(game, "archetypes.shell={'stats': {'speed': 20}, 'body': {'kind': 'projectile', "
                       "'radius': 0.1}, 'triggers': {'hit': {'on': 'touch', 'do': [" SPLASH
                       "'relation': 'enemy'}]}}}");
        game_set(game, places[i % 2]);
        check_after_a_second(game, formula);
    }
}

static void test_a_wall_that_falls_to_a_blast_has_still_sheltered_from_it(void)
{
    Game *game = describe_wall(0, "");

    game_set(game, "archetypes.tent={'extend': 'dummy'}");
    game_set(game, "maps.field.entities.beside.archetype=tent");
    game_set(game, "project.triggers.doom={'on': 'start', 'do': [{'use': 'combat.damage', "
                   "'target': 'far', 'splash': 4, 'damage': 30}]}");
    check_after_a_second(game, "not slab10 and beside.armour == 15");
}

static void test_a_structure_does_not_smother_its_own_blast(void)
{
    const char *triggers[] = {
        "archetypes.coil.triggers.zap={'on': 'start', 'do': [" SPLASH "'relation': 'enemy'}]}",
        "project.triggers.zap={'on': 'start', 'do': [" SPLASH "'target': 'tower'}]}"};

    for (size_t i = 0; i < G_N_ELEMENTS(triggers); i++) {
        Game *game = describe_wall(1, "");

        game_set(game, "archetypes.coil={'body': {'kind': 'static', 'footprint': [3, 3]}}");
        game_set(game, "maps.field.entities.tower={'name': 'tower', 'archetype': 'coil', 'team': "
                       "'blue', 'at': "
                       "[13.5, 10.5]}");
        game_set(game, triggers[i]);
        check_after_a_second(game, "close.armour == 0");
    }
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
    ADD_TEST("combat", a_wall_shelters_from_a_blast_and_water_does_not);
    ADD_TEST("combat", a_grenade_is_lobbed_over_a_wall_and_damage_needs_sight);
    ADD_TEST("combat", a_blast_on_a_wall_stays_on_the_side_that_it_came_from);
    ADD_TEST("combat", a_wall_that_falls_to_a_blast_has_still_sheltered_from_it);
    ADD_TEST("combat", a_structure_does_not_smother_its_own_blast);
    return g_test_run();
}
