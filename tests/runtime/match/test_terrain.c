#include "support/game.h"

#include <muster/plugin.h>
#include <muster/tools/scenario.h>
#include <muster/tools/tiles.h>

/* A yard of 12 x 5 with a wall down column 4 and a river down column 8. The hero, at the left,
 * walks to the right whenever it can. */
static const char yard[] =
    "{'tilesets': {"
    "  'walls': {'tiles': {'0': {'name': 'Grass'}, '1': {'name': 'Wall', 'solid': true, 'opaque': "
    "true}, '2': {'name': 'Water', 'solid': true}, '3': {'name': 'Mud', 'cost': 4},"
    "   '4': {'name': 'Bridge', 'bridge': true}, '5': {'name': 'Rubble'}, '6': {'name': "
    "'Rubble'}}},"
    "  'extra': {'tiles': {'7': {'solid': true}}}},"
    " 'archetypes': {'hero': {'brain': 'walk', 'stats': {'speed': 4}},"
    "  'door': {'body': {'kind': 'static', 'footprint': [1, 5], 'opaque': true}}, 'flag': {}},"
    " 'brains': {'walk': {'kind': 'fsm', 'sensors': {'seen': {'tags': ['flag'], 'radius': 20, "
    "'line_of_sight': true, 'every': 0}}, 'states': {'go': {'act': [{'use': 'core.move', 'target': "
    "'point(11.5, 2.5)'}]}}}},"
    " 'maps': {'field': {'width': 12, 'height': 5,"
    "  'entities': {'hero': {'archetype': 'hero', 'at': [0.5, 2.5]}, 'goal': {'archetype': 'flag', "
    "'at': [11.5, 0.5]}},"
    "  'shapes': {'a': {'name': 'ford', 'at': [8, 1], 'size': [1, 3]}, 'b': {'name': 'way', "
    "'kind': "
    "'polyline', 'at': [0.5, 0.5], 'points': [[0, 0], [3, 3]]}}}}}";

static Game *describe_yard(void)
{
    Game *game = game_describe(yard);

    game_set(game, "maps.field.layers=[{'name': 'Ground', 'tiles': ['8*0 2 3*0', '8*0 2 3*0', "
                   "'8*0 2 3*0', '8*0 2 3*0', '8*0 2 3*0']}, {'name': 'Gate', 'tiles': ['4*- 1 "
                   "7*-', '4*- 1 7*-', '4*- 1 7*-', '4*- 1 7*-', '4*- 1 7*-']}, {'name': 'Top'}]");
    return game;
}

static Game *play_yard(void)
{
    Game *game = describe_yard();

    game_start(game, NULL);
    return game;
}

/* Has a trigger of the project run some steps once, and lets a tick pass. */
static void run_steps(Game *game, const char *steps)
{
    g_autofree char *assignment =
        g_strdup_printf("project.triggers={'t%u': {'when': 'true', 'do': [%s]}}",
                        muster_match_get_tick(game->match), steps);

    game_set(game, assignment);
    game_step(game, 1);
}

/* A character for each cell, with a space after each row: # where the formula holds of `P`. */
static void assert_cells(const Game *game, const char *formula, const char *expected)
{
    g_autoptr(GString) picture = g_string_new(NULL);

    for (int y = 0; y < 5; y++) {
        for (int x = 0; x < 12; x++) {
            g_autofree char *point = g_strdup_printf("point(%d.5, %d.5)", x, y);
            g_autoptr(GString) text = g_string_new(formula);

            g_string_replace(text, "P", point, 0);
            g_string_append_c(picture, game_ask(game, NULL, text->str) != 0 ? '#' : '.');
        }
        g_string_append(picture, y < 4 ? " " : "");
    }
    g_assert_cmpstr(picture->str, ==, expected);
}

static void test_a_lever_opens_a_wall_and_a_bridge_crosses_water(void)
{
    g_autoptr(Game) game = play_yard();

    g_assert_false(game_step_until(game, "hero", "self.x > 4", 40));
    g_assert_cmpfloat(game_ask(game, "hero", "seen.count"), ==, 0);

    run_steps(game, "{'use': 'core.show_layer', 'layer': 'Gate', 'shown': false}");
    g_assert_cmpfloat(game_ask(game, "hero", "core.is_shown(Gate)"), ==, 0);
    g_assert_true(game_step_until(game, "hero", "seen.count", 2));
    g_assert_false(game_step_until(game, "hero", "self.x > 8", 40));

    run_steps(game, "{'use': 'core.set_tile', 'target': 'ford', 'tile': 'Bridge', 'layer': 'Top'}");
    assert_cells(game, "core.is_solid(P)",
                 "........#... ............ ............ ............ ........#...");
    g_assert_true(game_step_until(game, "hero", "self.x > 11", 60));
}

static void test_a_flow_field_turns_to_the_gap_that_is_dug(void)
{
    g_autoptr(Game) game = describe_yard();

    game_set(game, "steering.on={'behaviours': {'go': {'use': 'steering.follow', 'goal': "
                   "'point(6.5, 2.5)'}}}");
    game_set(game, "archetypes.hero={'steering': 'on'}");
    game_start(game, NULL);
    g_assert_false(game_step_until(game, "hero", "self.x > 4", 30));
    run_steps(game, "{'use': 'core.clear_tile', 'target': 'point(4, 0)'}");
    g_assert_true(game_step_until(game, "hero", "self.x > 5", 60));
}

static void test_a_step_covers_a_point_a_disc_a_route_or_a_body(void)
{
    static const char *const cases[][2] = {
        {"'target': 'point(2.9, 1.1)'",
         "............ ..#......... ............ ............ ............"},
        {"'target': 'point(0.5, 1.5)', 'radius': 1.2",
         "#........... ##.......... #........... ............ ............"},
        {"'target': 'way'", "##.......... .##......... ..##........ ...#........ ............"},
        {"'target': 'ford', 'radius': 0.6",
         "........#... .......###.. .......###.. .......###.. ........#..."},
        {"'target': 'goal'", "...........# ............ ............ ............ ............"},
        {"'target': 'point(6, 2)', 'radius': 1000, 'only_tile': 'Water'",
         "........#... ........#... ........#... ........#... ........#..."},
        {"'target': 'point(-9, 1e30)', 'radius': 2",
         "............ ............ ............ ............ ............"},
    };

    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Game) game = play_yard();
        g_autofree char *step = g_strdup_printf(
            "{'use': 'core.set_tile', 'tile': 'Mud', 'layer': 'Top', %s}", cases[i][0]);

        run_steps(game, step);
        assert_cells(game, "core.has_tile(Mud, P)", cases[i][1]);
    }
}

static void test_tiles_go_by_a_shared_name_or_by_number(void)
{
    g_autoptr(Game) game = play_yard();
    int counts[2] = {0};

    run_steps(game, "{'use': 'core.set_tile', 'target': 'point(0, 0)', 'radius': 99, 'tile': "
                    "'Rubble', 'layer': 'Ground'}, {'use': 'core.set_tile', 'target': 'point(2, "
                    "4)', 'tile': 'extra:7', 'layer': 'Top'}");
    for (int x = 0; x < 12; x++) {
        g_autofree char *formula = g_strdup_printf("core.tile(Ground, point(%d, 0))", x);

        counts[0] += game_ask(game, NULL, formula) == 5;
        counts[1] += game_ask(game, NULL, formula) == 6;
    }
    g_assert_true(counts[0] > 0 && counts[1] > 0 && counts[0] + counts[1] == 12);
    g_assert_cmpfloat(game_ask(game, NULL, "core.tile(Top, point(0, 0))"), ==, -1);
    assert_cells(game, "core.has_tile('extra:7', P) and core.is_solid(P)",
                 "............ ............ ............ ............ ..#.........");
}

static void test_clearing_takes_what_blocks_and_the_picture_over_a_collision_layer(void)
{
    g_autoptr(Game) game = describe_yard();

    game_set(game, "maps.field.layers.1.visible=false");
    game_set(game, "maps.field.layers.2.tiles=['12*5', '12*-', '12*-', '12*-', '12*-']");
    game_start(game, NULL);
    run_steps(game, "{'use': 'core.clear_tile', 'target': 'point(4.5, 0.5)', 'radius': 1}");
    assert_cells(game, "core.is_solid(P)",
                 "........#... ........#... ....#...#... ....#...#... ....#...#...");
    assert_cells(game, "core.has_tile(Rubble, P)",
                 "####.####### ............ ............ ............ ............");
    g_assert_cmpfloat(game_ask(game, NULL, "core.has_tile(Grass, point(4, 1))"), ==, 1);
}

static void test_a_hidden_layer_blocks_unless_a_step_can_show_it(void)
{
    g_autoptr(Game) game = describe_yard();

    game_set(game, "maps.field.layers.1.visible=false");
    game_set(game, "project.triggers.a={'when': 'time > 1', 'do': [{'use': 'core.show_layer', "
                   "'layer': 'Gate', 'shown': false}]}");
    game_start(game, NULL);
    g_assert_cmpfloat(game_ask(game, NULL, "core.is_solid(point(4, 0))"), ==, 1);
    g_assert_true(game_step_until(game, NULL, "not core.is_solid(point(4, 0))", 15));

    game_set(game, "project.triggers.a.do.0.shown=true");
    game_start(game, NULL);
    g_assert_cmpfloat(game_ask(game, NULL, "core.is_solid(point(4, 0))"), ==, 0);
    g_assert_true(game_step_until(game, NULL, "core.is_opaque(point(4, 0))", 15));
}

static void test_a_group_takes_its_shapes_and_shifted_layers_along(void)
{
    g_autoptr(Game) game = describe_yard();

    game_set(game, "maps.field.layers=[{'name': 'All', 'kind': 'group', 'offset': [2, 1], "
                   "'layers': [{'name': 'Own', 'solid': true, 'visible': false}, {'name': 'Bars', "
                   "'kind': 'objects', 'solid': true}]}]");
    game_set(game, "maps.field.shapes.a.layer=Bars");
    game_start(game, NULL);
    run_steps(game,
              "{'use': 'core.set_tile', 'target': 'point(5, 4)', 'tile': 'Grass', 'layer': 'Own'}");
    run_steps(game,
              "{'use': 'core.show_layer', 'layer': 'All', 'shown': 'not core.is_shown(All)'}");
    assert_cells(game, "core.is_solid(P)",
                 "............ ............ ............ ............ ............");
    run_steps(game,
              "{'use': 'core.show_layer', 'layer': 'All', 'shown': 'not core.is_shown(All)'}");
    assert_cells(game, "core.is_solid(P)",
                 "............ ........#... ........#... ........#... .....#......");
}

/* Tile n of the set has rock at the corners whose bits n has, clockwise from the top right. */
static void add_corner_set(Game *game)
{
    game_set(game, "tilesets.walls={'tiles': {'15': {'solid': true}}, 'terrains': {'cave': "
                   "{'colours': [{'name': 'Floor'}, {'name': 'Rock'}]}}}");
    for (int n = 0; n < 16; n++) {
        g_autofree char *tile =
            g_strdup_printf("tilesets.walls.terrains.cave.tiles.%d=[0, %d, 0, %d, 0, %d, 0, %d]", n,
                            1 + (n & 1), 1 + (n >> 1 & 1), 1 + (n >> 2 & 1), 1 + (n >> 3 & 1));

        game_set(game, tile);
    }
}

static void test_painted_terrain_gets_its_edges(void)
{
    static const int around[3][3] = {{2, 6, 4}, {3, 15, 12}, {1, 9, 8}};
    g_autoptr(Game) game = describe_yard();

    add_corner_set(game);
    game_set(game, "maps.field.layers=[{'name': 'Under'}, {'name': 'Ground', 'tiles': ['12*0', "
                   "'12*0', '12*0', '12*0', '12*0']}, {'name': 'Top'}]");
    game_start(game, NULL);
    run_steps(game, "{'use': 'core.paint_terrain', 'target': 'point(6, 2)', 'terrain': 'Rock'}");
    for (int i = 0; i < 9; i++) {
        g_autofree char *formula =
            g_strdup_printf("core.tile(Ground, point(%d, %d))", 5 + i % 3, 1 + i / 3);
        size_t row = i / 3;

        g_assert_cmpfloat(game_ask(game, NULL, formula), ==, around[row][i % 3]);
    }
    g_assert_cmpfloat(
        game_ask(game, NULL, "core.has_terrain(Rock, point(6, 2)) and core.is_solid(point(6, 2))"),
        ==, 1);
    g_assert_cmpfloat(game_ask(game, NULL, "core.has_terrain(Rock, point(5, 1))"), ==, 0);
}

static void test_a_door_opens_and_shuts_and_puts_out_whoever_is_in_it(void)
{
    g_autoptr(Game) game = describe_yard();

    game_set(game, "maps.field.layers=[]");
    game_set(game,
             "maps.field.entities.door={'archetype': 'door', 'name': 'gate', 'at': [4.5, 2.5]}");
    game_start(game, NULL);
    g_assert_false(game_step_until(game, "hero", "self.x > 4 or seen", 30));

    run_steps(game, "{'use': 'core.set_body', 'target': 'gate', 'opaque': false}");
    g_assert_true(game_step_until(game, "hero", "seen", 2));
    g_assert_cmpfloat(game_ask(game, "gate", "core.is_solid()"), ==, 1);

    run_steps(game, "{'use': 'core.set_body', 'target': 'gate', 'solid': false}");
    g_assert_true(game_step_until(game, "hero", "self.x > 4", 40));
    game_set(game, "archetypes.hero.stats.speed=0");
    g_assert_cmpfloat(game_ask(game, "gate", "core.is_solid() or core.is_opaque()"), ==, 0);

    run_steps(game, "{'use': 'core.set_body', 'target': 'gate', 'solid': true}");
    g_assert_true(game_step_until(game, "hero", "not core.is_solid()", 2));
    run_steps(game, "{'use': 'core.destroy', 'target': 'gate'}");
    assert_cells(game, "core.is_solid(P) or core.is_opaque(P)",
                 "............ ............ ............ ............ ............");
}

static void test_a_new_wall_puts_a_body_out_and_turns_its_path(void)
{
    g_autoptr(Game) game = describe_yard();

    game_set(game, "maps.field.layers=[{'name': 'Top'}]");
    game_start(game, NULL);
    game_step(game, 3);
    run_steps(game, "{'use': 'core.set_tile', 'target': 'hero', 'tile': 'Wall', 'layer': 'Top'},"
                    "{'use': 'core.set_tile', 'target': 'ford', 'tile': 'Wall', 'layer': 'Top'}");
    g_assert_true(game_step_until(game, "hero", "not core.is_solid()", 2));
    g_assert_true(game_step_until(game, "hero", "self.x > 11", 50));
}

static void test_edits_of_the_map_show_through_and_win_where_they_are_made(void)
{
    g_autoptr(Game) game = play_yard();

    run_steps(game, "{'use': 'core.set_tile', 'target': 'ford', 'tile': 'Mud', 'layer': 'Ground'}");
    game_set(game, "project.triggers={}");
    game_set(game, "maps.field.layers.0.tiles=['3 7*0 2 3*0', '8*0 1 3*0', '8*0 2 3*0', '8*0 2 "
                   "3*0', '8*0 2 3*0']");
    game_set(game, "maps.field.layers.0.name=Soil");
    game_set(game, "maps.field.layers=[{'name': 'New'}, {'name': 'Soil', 'tiles': ['1:3 7*1:0 1:2 "
                   "3*1:0', '8*1:0 1 3*1:0', '8*0 2 3*0', '8*0 2 3*0', '8*0 2 3*0']}]");
    game_set(game, "maps.field.tilesets=['extra', 'walls']");
    assert_cells(game, "core.has_tile(Mud, P)",
                 "#........... ............ ........#... ........#... ............");
}

static const MusterTiles *get_tiles(const MusterFrame *frame)
{
    return muster_value_get_tiles(muster_value_get(frame->changed_map, "layers.0.tiles"));
}

static void test_frames_share_all_that_has_not_changed(void)
{
    g_autoptr(Game) game =
        game_describe("{'maps': {'field': {'triggers': {'dig': {'on': 'timer', "
                      "'do': [{'use': 'core.clear_tile', 'target': 'point(time, 1)'}]}}}}}");

    game_paint(game, 0, 0, 64, 64, 1);
    game_start(game, NULL);

    g_autoptr(MusterFrame) untouched = muster_match_dup_frame(game->match);
    game_step(game, 15);
    g_autoptr(MusterFrame) first = muster_match_dup_frame(game->match);
    game_step(game, 1);
    g_autoptr(MusterFrame) same = muster_match_dup_frame(game->match);
    game_step(game, 10);
    g_autoptr(MusterFrame) second = muster_match_dup_frame(game->match);

    g_assert_null(untouched->changed_map);
    g_assert_true(first->changed_map == same->changed_map);
    g_assert_cmpuint(muster_tiles_count(get_tiles(first)), ==, 64 * 64 - 1);
    g_assert_cmpuint(muster_tiles_count(get_tiles(second)), ==, 64 * 64 - 2);
    g_assert_true(muster_tiles_get_chunk(get_tiles(first), 1, 0) ==
                  muster_tiles_get_chunk(get_tiles(second), 1, 0));
}

static const char diggers[] =
    "{'project': {'triggers': {'fill': {'on': 'start', 'do': [{'use': 'core.spawn', 'archetype': "
    "'mole', 'count': 600, 'target': 'point(32, 32)', 'spread': 30}]}, 'flip': {'on': 'timer', "
    "'every': 0.7, 'do': [{'use': 'core.show_layer', 'layer': 'Top', 'shown': 'not "
    "core.is_shown(Top)'}]}}},"
    " 'archetypes': {'mole': {'brain': 'dig'}},"
    " 'brains': {'dig': {'kind': 'fsm', 'states': {'dig': {'act': ["
    "  {'use': 'core.paint_terrain', 'terrain': 'Floor', 'layer': 'Ground', 'target': 'ahead(1)'},"
    "  {'use': 'core.set_tile', 'tile': 'walls:15', 'layer': 'Top', 'target': 'ahead(-2)', 'when': "
    "'random(0, 1) < 0.1'},"
    "  {'use': 'core.move', 'target': 'random_point(self, 3)'}]}}}}}";

static void test_digging_is_exact_on_any_threads_and_through_a_snapshot(void)
{
    g_autoptr(Game) one = game_describe(diggers);
    g_autoptr(Game) many = game_describe(diggers);

    for (int i = 0; i < 2; i++) {
        Game *game = i ? many : one;

        add_corner_set(game);
        game_paint(game, 20, 0, 24, 64, 15);
        game_set(game, "maps.field.layers.0.name=Ground");
        game_set(game, "maps.field.layers.1={'name': 'Top'}");
        game_start(game, &(MusterMatchOptions){.seed = 5, .threads = i ? 3 : 1});
    }
    for (int round = 0; round < 4; round++) {
        game_step(one, 6);
        game_step(many, 6);

        g_autoptr(GBytes) snapshot = muster_match_dup_snapshot(many->match);

        game_step(many, 2);
        g_assert_true(muster_match_restore(many->match, snapshot, NULL));
        g_assert_cmpuint(muster_match_hash(one->match), ==, muster_match_hash(many->match));
    }
}

static void test_a_scenario_expects_tiles_and_a_saved_moment_keeps_them(void)
{
    g_autoptr(Game) game = play_yard();
    bool passes = false;

    run_steps(game, "{'use': 'core.clear_tile', 'target': 'ford'}");

    g_autoptr(MusterValue) moment = muster_match_dup_scenario(
        game->match, muster_match_find_entity(game->match, "hero"), &passes);
    g_autofree char *json = muster_value_to_json(moment);
    g_autofree char *assignment = g_strconcat("scenarios.kept=", json, NULL);

    g_assert_true(passes);
    game_set(game, assignment);
    game_set(game, "project.triggers={}");
    for (int y = 0; y < 2; y++) {
        g_autofree char *expect = g_strdup_printf(
            "scenarios.kept.expect=[{'formula': 'core.has_tile(Water, point(8, %d))'}]", y);

        game_set(game, expect);

        g_autoptr(MusterScenarioResult) result =
            muster_scenario_run(muster_match_get_content(game->match), "kept", NULL);

        g_assert_cmpint(result->ok, ==, y == 0);
    }
}

/* The near flag is cut off and the far one is not. */
static void test_a_target_that_failed_is_tried_again_once_a_way_opens(void)
{
    g_autoptr(Game) game = describe_yard();

    game_set(game, "maps.field.entities={'hero': {'archetype': 'hero', 'name': 'hero', 'at': [3.5, "
                   "2.5]}, 'near': {'archetype': 'flag', 'at': [6, 2.5]}, 'far': {'archetype': "
                   "'flag', 'at': [0.3, 0.3]}}");
    game_set(game, "archetypes.hero.stats.speed=0.3");
    game_set(game,
             "brains.walk={'kind': 'goap', 'retry_after': 60, 'sensors': {'flags': {'tags': "
             "['flag']}}, 'facts': "
             "{'any': 'flags.count'}, 'goals': {'none': {'state': {'any': false}}}, 'actions': "
             "{'take': {'effects': {'any': false}, 'target': 'flags', 'range': 0.5, "
             "'do': [{'use': 'core.destroy', 'who': 'target'}]}}}");
    game_start(game, NULL);
    game_step(game, 10);
    run_steps(game, "{'use': 'core.clear_tile', 'target': 'point(4, 2)', 'radius': 9}");
    game_set(game, "archetypes.hero.stats.speed=5");
    g_assert_true(game_step_until(game, NULL, "count(flag) == 0", 60));
}

static void test_steps_that_cannot_work_are_reported(void)
{
    static const char *const cases[][3] = {
        {"project", "'core.set_tile', 'target': 'ford', 'tile': 'Wal', 'layer': 'Top'", "“Wall”"},
        {"project", "'core.set_tile', 'target': 'ford', 'tile': 'wall:1', 'layer': 'Top'",
         "walls:1001"},
        {"project", "'core.paint_terrain', 'target': 'ford', 'terrain': 'Ice'", "not a terrain"},
        {"project", "'core.show_layer', 'layer': 'Gat'", "“Gate”"},
        {"project", "'core.clear_tile'", "needs a target"},
        {"project", "'core.clear_tile', 'target': 'ford', 'layer': 'Things'",
         "not a layer of tiles"},
        {"maps.other", "'core.show_layer', 'layer': 'Gate'", "has no layer “Gate”"},
        {"archetypes.hero", "'core.set_body', 'solid': false", "only on a static body"},
        {"project", "'core.set_body', 'target': 'ford'", "changes nothing"},
    };

    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Game) game = describe_yard();
        g_autofree char *trigger = g_strdup_printf(
            "%s.triggers.t={'on': 'start', 'do': [{'use': %s}]}", cases[i][0], cases[i][1]);

        game_set(game, "maps.other={'width': 4, 'height': 4, 'layers': [{'name': 'Things', 'kind': "
                       "'objects'}]}");
        game_set(game, trigger);

        g_autoptr(MusterDiagnostics) found = game_diagnose(game);

        g_assert_cmpuint(muster_diagnostics_get_count(found), ==, 1);
        g_assert_nonnull(strstr(muster_diagnostics_get(found, 0)->message, cases[i][2]));
    }
}

static void test_a_layer_is_needed_wherever_the_archetype_is_placed(void)
{
    g_autoptr(Game) game = describe_yard();

    game_set(game, "archetypes.mason={'brain': 'build'}");
    game_set(game, "brains.build={'kind': 'fsm', 'states': {'lay': {'enter': [{'use': "
                   "'core.set_tile', 'tile': 'Wall', 'layer': 'Top'}]}}}");
    game_set(game, "maps.other={'width': 4, 'height': 4}");

    g_autoptr(MusterDiagnostics) unplaced = game_diagnose(game);

    game_set(game, "maps.other.entities.m={'archetype': 'mason', 'at': [1, 1]}");

    g_autoptr(MusterDiagnostics) found = game_diagnose(game);

    g_assert_cmpuint(muster_diagnostics_get_count(unplaced), ==, 0);
    g_assert_cmpuint(muster_diagnostics_get_count(found), ==, 1);
    g_assert_nonnull(strstr(muster_diagnostics_get(found, 0)->message, "on the map “other”"));
}

static const MusterSimulation *sim;
static const MusterTerrainTable *terrain;

/* Each tick, the top row moves one cell to the right. */
static void shift_row(MusterContext *context, const void *settings)
{
    uint32_t layer = sim->find(context, MUSTER_REFERS_LAYER, "Gate");

    for (int32_t x = 11; x >= 0; x--) {
        MusterTileArea area = {muster_target_point(muster_vec2((float)x, 0)), .layer = layer};
        uint32_t tile = terrain->get_tile(context, x - 1, 0, layer);

        g_assert_true(tile == MUSTER_NONE ? terrain->clear_tile(context, &area)
                                          : terrain->set_tile(context, &area, tile));
    }
    g_assert_true(
        terrain->has_tile(context, 8, 0, sim->find(context, MUSTER_REFERS_TILE, "Water")));
    g_assert_false(
        terrain->show_layer(context, sim->find(context, MUSTER_REFERS_LAYER, "No"), true));
    g_assert_false(terrain->set_body(context, (MusterEntity){0}, MUSTER_CELL_SOLID, 0));
}

static bool load(const MusterHost *host)
{
    sim = host->simulation;
    terrain = host->get_table(MUSTER_TERRAIN_TABLE);
    return sim->add_system(host, &(MusterSystemInfo){sizeof(MusterSystemInfo), "belt.run", "Belt",
                                                     "Moves tiles", .tick = shift_row});
}

static void test_a_plugin_reads_and_moves_tiles(void)
{
    static const MusterPlugin plugin = {sizeof plugin, MUSTER_PLUGIN_ABI, "belt", "Belt", load};
    g_autoptr(Game) game = describe_yard();

    g_assert_true(muster_registry_add_plugin(game->registry, &plugin, NULL));
    game_set(game, "project.plugins=['core', 'belt']");
    game_start(game, NULL);
    game_step(game, 2);
    assert_cells(game, "core.is_opaque(P)",
                 "......#..... ....#....... ....#....... ....#....... ....#.......");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    ADD_TEST("terrain", a_lever_opens_a_wall_and_a_bridge_crosses_water);
    ADD_TEST("terrain", a_flow_field_turns_to_the_gap_that_is_dug);
    ADD_TEST("terrain", a_step_covers_a_point_a_disc_a_route_or_a_body);
    ADD_TEST("terrain", tiles_go_by_a_shared_name_or_by_number);
    ADD_TEST("terrain", clearing_takes_what_blocks_and_the_picture_over_a_collision_layer);
    ADD_TEST("terrain", a_hidden_layer_blocks_unless_a_step_can_show_it);
    ADD_TEST("terrain", a_group_takes_its_shapes_and_shifted_layers_along);
    ADD_TEST("terrain", painted_terrain_gets_its_edges);
    ADD_TEST("terrain", a_door_opens_and_shuts_and_puts_out_whoever_is_in_it);
    ADD_TEST("terrain", a_new_wall_puts_a_body_out_and_turns_its_path);
    ADD_TEST("terrain", edits_of_the_map_show_through_and_win_where_they_are_made);
    ADD_TEST("terrain", frames_share_all_that_has_not_changed);
    ADD_TEST("terrain", digging_is_exact_on_any_threads_and_through_a_snapshot);
    ADD_TEST("terrain", a_scenario_expects_tiles_and_a_saved_moment_keeps_them);
    ADD_TEST("terrain", a_target_that_failed_is_tried_again_once_a_way_opens);
    ADD_TEST("terrain", steps_that_cannot_work_are_reported);
    ADD_TEST("terrain", a_layer_is_needed_wherever_the_archetype_is_placed);
    ADD_TEST("terrain", a_plugin_reads_and_moves_tiles);
    return g_test_run();
}
