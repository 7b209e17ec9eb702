/* What fields hold: painted, deposited, spread and worked out from sources. */
#include "fields/sheet.h"
#include "match/match.h"
#include "support/allocations.h"
#include "support/game.h"
#include "world/packing.h"

enum {
    WALL = 1,
    FENCE = 2,
};

static const char archetypes[] =
    "'archetypes': {"
    " 'post': {'stats': {'power': 4, 'sight': 6}, 'body': {'radius': 0.01}},"
    " 'hut': {'stats': {'health': 1},"
    "         'body': {'kind': 'static', 'footprint': [2, 2], 'solid': true, 'opaque': true}}}";

/* `map` is the members of a map. */
static Game *describe(const char *fields, const char *map)
{
    g_autofree char *json = g_strdup_printf(
        "{'project': {'fields': {%s}}, %s, 'maps': {'field': {%s}}}", fields, archetypes, map);

    return game_describe(json);
}

static float value_at(const Game *game, uint32_t field, int32_t x, int32_t y)
{
    const World *world = game->match->world;

    return field_row(world, field_sheet(world, field), y)[x];
}

static double sum_of(const Game *game, MusterCellBox box)
{
    double sum = 0;

    for (int32_t y = box.low_y; y < box.high_y; y++) {
        for (int32_t x = box.low_x; x < box.high_x; x++)
            sum += value_at(game, 0, x, y);
    }
    return sum;
}

static const MusterCellBox whole_map = {0, 0, 64, 64};

#define DROP_AT(x, y, more)                                                                        \
    "'shapes': {'spot': {'name': 'spot', 'kind': 'point', 'at': [" #x ", " #y "]}},"               \
    "'triggers': {'drop': {'on': 'start', 'do': [{'use': 'core.deposit', 'field': 'scent',"        \
    " 'target': 'spot', 'amount': 100" more "}]}}"

/* Diffusion's variance along one axis is twice its rate times the time. */
static void test_spreading_and_fading_hold_at_any_tick_rate(void)
{
    static const uint32_t rates[] = {1, 7, 60};

    for (size_t i = 0; i < G_N_ELEMENTS(rates); i++) {
        g_autoptr(Game) game =
            describe("'scent': {'spread': 3, 'fade': 0.25}", DROP_AT(32.5, 31.5, ""));
        g_autofree char *rate = g_strdup_printf("project.tick_rate=%u", rates[i]);
        double variance = 0;

        game_set(game, rate);
        game_start(game, NULL);
        game_step(game, 2 * rates[i]);

        double sum = sum_of(game, whole_map);

        for (int32_t x = 0; x < 64; x++)
            variance += (x - 32) * (x - 32) * sum_of(game, (MusterCellBox){x, 0, x + 1, 64}) / sum;
        g_assert_cmpfloat_with_epsilon(sum, 100 * 0.75 * 0.75, 0.01);
        g_assert_cmpfloat_with_epsilon(variance, 2 * 3 * 2, 0.02);
    }
}

static void test_walls_hold_a_field_in_until_they_go(void)
{
    g_autoptr(Game) game = describe(
        "'scent': {'spread': 5}",
        DROP_AT(2.5, 1.5, "") ", 'entities': {'door': {'archetype': 'hut', 'at': [7, 1]}}");

    game_paint(game, 6, 2, 1, 62, FENCE);
    game_start(game, NULL);
    game_step(game, 50);
    g_assert_cmpfloat_with_epsilon(sum_of(game, (MusterCellBox){0, 0, 6, 64}), 100, 0.01);
    g_assert_cmpfloat(sum_of(game, (MusterCellBox){6, 0, 64, 64}), ==, 0);
    g_assert_cmpfloat(game_ask(game, "door", "scent"), >, 0.5);

    game_set(game, "maps.field.triggers.open={'when': 'true', 'do': [{'use': 'core.destroy', "
                   "'target': 'door'}]}");
    game_step(game, 50);
    g_assert_cmpfloat(sum_of(game, (MusterCellBox){8, 0, 64, 64}), >, 5);
    g_assert_cmpfloat_with_epsilon(sum_of(game, whole_map), 100, 0.01);
}

static void test_fields_follow_tiles_that_change(void)
{
    g_autoptr(Game) game = describe(
        "'scent': {'spread': 5}, 'seen': {'source': {'use': 'seen'}},"
        "'way': {'source': {'use': 'distance', 'places': ['spot']}}",
        DROP_AT(4.5, 5.5, "") ", 'entities': {'eye': {'archetype': 'post', 'at': [4.5, 5.5]}}");

    game_paint(game, 6, 0, 1, 64, WALL);
    game_set(game, "maps.field.triggers.open={'when': 'time > 1', 'do': ["
                   "{'use': 'core.clear_tile', 'target': 'point(6.5, 5.5)'}]}");
    game_start(game, NULL);
    game_step(game, 10);
    g_assert_cmpfloat(value_at(game, 0, 8, 5) + value_at(game, 1, 8, 5), ==, 0);
    g_assert_cmpfloat(value_at(game, 2, 8, 5), ==, 1000000);
    game_step(game, 5);
    g_assert_cmpfloat(value_at(game, 0, 8, 5), >, 0.01);
    g_assert_cmpfloat(value_at(game, 1, 8, 5), ==, 1);
    g_assert_cmpfloat(value_at(game, 2, 8, 5), ==, 4);
}

static void test_a_field_passes_the_walls_that_it_does_not_name(void)
{
    g_autoptr(Game) game =
        describe("'scent': {'spread': 5, 'walls': 'opaque'}", DROP_AT(4.5, 1.5, ""));

    game_paint(game, 6, 0, 1, 64, FENCE);
    game_paint(game, 2, 0, 1, 64, WALL);
    game_start(game, NULL);
    game_step(game, 20);
    g_assert_cmpfloat(value_at(game, 0, 7, 1), >, 0.1);
    g_assert_cmpfloat(value_at(game, 0, 1, 1), ==, 0);
}

static void test_sight_and_distance_pass_the_walls_that_their_fields_do_not_name(void)
{
    g_autoptr(Game) game =
        describe("'lit': {'walls': 'none', 'source': {'use': 'seen'}},"
                 "'way': {'walls': 'opaque', 'source': {'use': 'distance', 'tags': ['post']}}",
                 "'entities': {'a': {'archetype': 'post', 'at': [4.5, 1.5]}}");

    game_paint(game, 6, 0, 1, 64, FENCE);
    game_paint(game, 2, 0, 1, 64, WALL);
    game_start(game, NULL);
    g_assert_cmpfloat(value_at(game, 0, 1, 1), ==, 1);
    g_assert_cmpfloat(value_at(game, 1, 63, 1), ==, 59);
    g_assert_cmpfloat(value_at(game, 1, 0, 1), ==, 1000000);

    game_set(game, "project.fields.lit.walls=solid");
    game_set(game, "project.fields.way.walls=none");
    game_step(game, 4);
    g_assert_cmpfloat(value_at(game, 0, 7, 1), ==, 0);
    g_assert_cmpfloat(value_at(game, 1, 0, 1), ==, 4);
}

static void test_a_faded_field_comes_to_rest_and_takes_no_room(void)
{
    g_autoptr(Game) game = describe("'scent': {'spread': 1, 'fade': 0.9}", DROP_AT(9.5, 9.5, ""));

    game_start(game, NULL);
    game_step(game, 100);

    g_autoptr(GBytes) snapshot = muster_match_dup_snapshot(game->match);

    g_assert_true(field_sheet(game->match->world, 0)->is_at_rest);
    g_assert_cmpfloat(sum_of(game, whole_map), ==, 0);
    g_assert_cmpuint(g_bytes_get_size(snapshot), <, 64 * 64 * sizeof(float) / 2);
}

static void test_a_deposit_covers_its_target_and_what_no_wall_hides(void)
{
    static const struct {
        const char *step;
        double sum;
    } cases[] = {
        {"'target': 'post'", 1},
        {"'target': 'post', 'radius': 1", 5 - 1},
        {"'target': 'post', 'radius': 2", 13 - 4},
        {"'target': 'hut'", 12},
        {"'target': 'yard', 'amount': 2", 2 * 3 * 4},
        {"'target': 'lane'", 6},
        {"'target': 'post', 'amount': 99", 10},
        {"'target': 'post', 'amount': -3", -3},
        {"'target': 'post', 'amount': 5, 'mode': 'per_second'", 0.5},
        {"'target': 'none'", 0},
    };

    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *map =
            g_strdup_printf("'entities': {'post': {'archetype': 'post', 'at': [10.5, 10.5]},"
                            "             'hut': {'archetype': 'hut', 'at': [30, 30]}},"
                            "'shapes': {'1': {'name': 'yard', 'at': [40, 40], 'size': [3, 4]},"
                            "           '2': {'name': 'lane', 'kind': 'polyline', 'at': [0, 0],"
                            "                 'points': [[20.5, 50.2], [25.5, 50.2]]}},"
                            "'triggers': {'drop': {'on': 'start', 'do': [{'use': 'core.deposit', "
                            "'field': 'mark', %s}]}}",
                            cases[i].step);
        g_autoptr(Game) game = describe("'mark': {'max': 10}", map);

        game_paint(game, 11, 0, 1, 20, FENCE);
        game_start(game, NULL);
        game_step(game, 1);
        g_assert_cmpfloat_with_epsilon(sum_of(game, whole_map), cases[i].sum, 1e-6);
    }
}

static void test_formulas_read_paint_and_a_live_edit_repaints(void)
{
    g_autoptr(Game) game = describe(
        "'mud': {}",
        "'width': 4, 'height': 2, 'fields': {'mud': {'values': [2.5, -1], 'cells': ['0 - 2*1', "
        "'4*-']}},"
        "'entities': {'a': {'archetype': 'post', 'at': [0.5, 0.5]},"
        "             'b': {'archetype': 'post', 'at': [1.5, 1.5]}},"
        "'shapes': {'1': {'name': 'pit', 'at': [2, 0], 'size': [2, 1]}},"
        "'triggers': {'drop': {'on': 'start', 'do': ["
        "  {'use': 'core.deposit', 'field': 'mud', 'target': 'b', 'amount': 7, 'mode': 'set'},"
        "  {'use': 'core.deposit', 'field': 'mud', 'target': 'b', 'amount': 3, 'mode': "
        "'raise'}]}}");

    game_start(game, NULL);
    game_step(game, 1);
    g_assert_cmpfloat(game_ask(game, "a", "mud"), ==, 2.5);
    g_assert_cmpfloat(game_ask(game, "a", "b.mud"), ==, 7);
    g_assert_cmpfloat(game_ask(game, "b", "pit.mud"), ==, -1);

    game_set(game, "maps.field.fields.mud.values=[4, -1]");
    g_assert_cmpfloat(game_ask(game, "a", "mud"), ==, 4);
    g_assert_cmpfloat(game_ask(game, "b", "mud"), ==, 7);
}

#define POSTS                                                                                      \
    "'entities': {"                                                                                \
    " 'a': {'archetype': 'post', 'team': 'red', 'at': [10.5, 30.5]},"                              \
    " 'b': {'archetype': 'post', 'team': 'red', 'at': [14.5, 30.5], 'stats': {'power': -2}},"      \
    " 'c': {'archetype': 'post', 'team': 'red', 'at': [12.5, 30.5], 'stats': {'power': 50}},"      \
    " 'd': {'archetype': 'post', 'team': 'blue', 'at': [12.5, 33.5]}}"

static void test_influence_sums_a_formula_round_those_that_pass(void)
{
    g_autoptr(Game) game =
        describe("'might': {'source': {'use': 'influence', 'teams': ['red'], 'radius': 8,"
                 "                     'filter': 'target.power < 9', 'value': 'target.power'}}",
                 POSTS);

    game_paint(game, 0, 28, 64, 1, FENCE);
    game_start(game, NULL);
    g_assert_cmpfloat(game_ask(game, "a", "might"), ==, 4 - 2 * 0.5);
    g_assert_cmpfloat(game_ask(game, "c", "might"), ==, (4 - 2) * 0.75);
    g_assert_cmpfloat(value_at(game, 0, 10, 33), ==, 4 * 5.0 / 8 - 2 * 3.0 / 8);
    g_assert_cmpfloat(value_at(game, 0, 10, 27), ==, 0);
    g_assert_cmpfloat(value_at(game, 0, 22, 31), ==, 0);

    game_set(game, "project.fields.might.source.falloff=none");
    g_assert_cmpfloat(game_ask(game, "d", "might"), ==, 4 - 2);
}

static void test_seen_agrees_with_visible_within_range_and_arc(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(3);
    g_autoptr(GString) map =
        g_string_new("'shapes': {'spot': {'name': 'spot', 'kind': 'point', 'at': [0.5, 0.5]}},"
                     "'entities': {'eye': {'archetype': 'post', 'team': 'red', 'at': [30.3, 31.8], "
                     "'facing': 90}");
    uint32_t seen = 0;

    for (int i = 0; i < 15 * 15; i++)
        g_string_append_printf(map, ", 'p%d': {'archetype': 'post', 'at': [%d.5, %d.5]}", i,
                               23 + i % 15, 24 + i / 15);
    g_string_append(map, "}");

    g_autoptr(Game) game = describe("'lit': {'source': {'use': 'seen', 'teams': ['red'], 'radius': "
                                    "'target.sight', 'arc': 180}}",
                                    map->str);
    bool is_wall[15 * 15] = {0};

    for (int i = 0; i < 15 * 15; i++) {
        is_wall[i] = i != 7 * 15 + 7 && g_rand_int_range(random, 0, 16) == 0;
        if (is_wall[i])
            game_paint(game, 23 + i % 15, 24 + i / 15, 1, 1, WALL);
    }
    game_start(game, NULL);
    for (int i = 0; i < 15 * 15; i++) {
        g_autofree char *name = g_strdup_printf("p%d", i);

        if (is_wall[i] || i == 7 * 15 + 7)
            continue;
        seen += game_ask(game, name, "lit") > 0;
        g_assert_cmpfloat(
            game_ask(game, name, "lit"), ==,
            game_ask(game, name, "visible(eye) and eye.distance <= 6 and self.y > eye.y"));
    }
    g_assert_cmpuint(seen, >, 15);
}

static void test_a_source_that_fades_remembers(void)
{
    g_autoptr(Game) game = describe("'lit': {'fade': 0.5, 'source': {'use': 'seen', 'teams': "
                                    "['blue'], 'filter': 'time < 1.1'}}",
                                    POSTS);

    game_start(game, NULL);
    for (int tick = 0; tick < 11; tick++) {
        game_step(game, 1);
        g_assert_cmpfloat(game_ask(game, "a", "lit"), ==, 1);
    }
    game_step(game, 20);
    g_assert_cmpfloat_with_epsilon(game_ask(game, "a", "lit"), 0.25, 1e-4);
}

static void test_a_distance_goes_round_walls_and_follows_them(void)
{
    g_autoptr(Game) game =
        describe("'way': {'max': 500, 'source': {'use': 'distance', 'places': ['home']}},"
                 "'way_to_hut': {'source': {'use': 'distance', 'tags': ['hut']}}",
                 "'shapes': {'1': {'name': 'home', 'at': [0, 0], 'size': [1, 4]}},"
                 "'entities': {'door': {'archetype': 'hut', 'at': [6, 1]}}");

    game_paint(game, 5, 2, 1, 8, FENCE);
    game_paint(game, 20, 0, 1, 64, FENCE);
    game_start(game, NULL);
    g_assert_cmpfloat(value_at(game, 0, 4, 3), ==, 4);
    g_assert_cmpfloat_with_epsilon(value_at(game, 0, 6, 3), 4 * G_SQRT2 + 3 + 2 + 7, 1e-4);
    g_assert_cmpfloat(value_at(game, 0, 21, 3), ==, 500);
    g_assert_cmpfloat(value_at(game, 1, 10, 1), ==, 3);
    g_assert_cmpfloat(game_ask(game, "door", "way"), ==, 4);

    game_set(game, "maps.field.triggers.open={'when': 'true', 'do': [{'use': 'core.destroy', "
                   "'target': 'door'}]}");
    game_step(game, 4);
    g_assert_cmpfloat(value_at(game, 0, 6, 1), ==, 6);
    g_assert_cmpfloat(value_at(game, 1, 10, 1), ==, 1000000);
}

static void test_a_distance_that_opaque_things_stop_follows_bodies_that_are_only_opaque(void)
{
    g_autoptr(Game) game =
        describe("'way': {'walls': 'opaque', 'source': {'use': 'distance', 'tags': ['post']}}",
                 "'entities': {'a': {'archetype': 'post', 'at': [0.5, 0.5]},"
                 "             'smoke': {'archetype': 'hut', 'at': [6, 1]}}");

    game_set(game, "archetypes.hut.body={'kind': 'static', 'footprint': [2, 2], 'solid': false, "
                   "'opaque': true}");
    game_set(game, "maps.field.triggers.clear={'when': 'time > 1', 'do': [{'use': 'core.destroy', "
                   "'target': 'smoke'}]}");
    game_start(game, NULL);
    g_assert_cmpfloat(value_at(game, 0, 10, 0), >, 11);
    game_step(game, 20);
    g_assert_cmpfloat(value_at(game, 0, 10, 0), ==, 10);
}

static void test_a_large_distance_is_measured_over_ticks_and_across_a_snapshot(void)
{
    g_autoptr(Game) game = describe(
        "'way': {'source': {'use': 'distance', 'tags': ['post'], 'filter': '(time > 0.1) == "
        "(target.x > 9)'}}",
        "'width': 500, 'height': 400, 'entities': {'a': {'archetype': 'post', 'at': [0.5, 0.5]},"
        "                                          'b': {'archetype': 'post', 'at': [499.5, "
        "0.5]}}");

    game_start(game, NULL);
    game_step(game, 3);
    g_assert_cmpfloat(value_at(game, 0, 400, 0), ==, 400);

    g_autoptr(GBytes) snapshot = muster_match_dup_snapshot(game->match);

    game_step(game, 4);

    uint64_t hash = muster_match_hash(game->match);

    g_assert_cmpfloat(value_at(game, 0, 400, 0), ==, 99);
    g_assert_cmpfloat_with_epsilon(value_at(game, 0, 0, 399), 100 + 399 * G_SQRT2, 0.01);
    g_assert_true(muster_match_restore(game->match, snapshot, NULL));
    game_step(game, 4);
    g_assert_cmphex(muster_match_hash(game->match), ==, hash);
}

static const MusterSimulation *sim;
static const MusterFieldTable *table;

/* On each tick it adds 2 at one point, and sets two others to what it reads and samples there. */
static void use_fields(MusterContext *context, const void *settings)
{
    uint32_t field = sim->find(context, MUSTER_REFERS_FIELD, "mark");
    MusterTarget spot = muster_target_point(muster_vec2(1.5f, 1.5f));
    MusterVec2 points[] = {{1.75f, 1.5f}, {-1, 0}};
    float samples[G_N_ELEMENTS(points)];

    table->deposit(context, field, spot, 0, 2, MUSTER_DEPOSIT_ADD);
    table->deposit(context, field + 1, spot, 0, 2, MUSTER_DEPOSIT_ADD);
    table->sample(context, field, points, G_N_ELEMENTS(points), samples);
    g_assert_true(isnan(samples[1]));
    table->deposit(context, field, muster_target_point(muster_vec2(5, 5)), 0,
                   table->read(context, field, spot, spot.point), MUSTER_DEPOSIT_SET);
    table->deposit(context, field, muster_target_point(muster_vec2(7, 7)), 0, samples[0],
                   MUSTER_DEPOSIT_SET);
}

static bool load(const MusterHost *host)
{
    static const MusterSystemInfo info = {
        .size = sizeof info, .id = "probe.marks", .tick = use_fields};

    sim = host->simulation;
    table = host->get_table(MUSTER_FIELD_TABLE);
    return sim->add_system(host, &info);
}

static void test_a_plugin_reads_samples_and_changes_a_field(void)
{
    static const MusterPlugin probe = {sizeof probe, MUSTER_PLUGIN_ABI, "probe", "Probe", load};
    g_autoptr(Game) game = describe("'mark': {}", "");

    g_assert_true(muster_registry_add_plugin(game->registry, &probe, NULL));
    game_set(game, "project.plugins=['core', 'probe']");
    game_start(game, NULL);
    game_step(game, 3);
    g_assert_cmpfloat(value_at(game, 0, 1, 1), ==, 6);
    g_assert_cmpfloat(value_at(game, 0, 5, 5), ==, 6);
    g_assert_cmpfloat(value_at(game, 0, 7, 7), ==, 6 * 0.75);
}

/* A crowd that wanders, deposits and is seen, on a map of many patches with ragged edges. */
static Game *start_crowd(uint32_t threads, const char *isa)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(8);
    Game *game = game_describe(
        "{'project': {'fields': {'scent': {'spread': 4, 'fade': 0.3},"
        "  'near': {'fade': 0.5, 'spread': 1, 'source': {'use': 'influence', 'radius': 3, 'value': "
        "'target.scent'}},"
        "  'lit': {'source': {'use': 'seen', 'radius': 2, 'arc': 100, 'every': 0.5}}},"
        "  'triggers': {'hatch': {'on': 'start', 'do': ["
        "   {'use': 'core.spawn', 'archetype': 'ant', 'count': 1100, 'target': "
        "'all'}]}}},"
        " 'archetypes': {'ant': {'stats': {'speed': 3}, 'brain': 'ant', 'steering': 'ant'}},"
        " 'brains': {'ant': {'kind': 'tree', 'root': {'node': 'do', 'do': [{'use': 'core.wait'}]},"
        "   'always': [{'use': 'core.deposit', 'field': 'scent', 'amount': 'random() + lit'}]}},"
        " 'steering': {'ant': {'behaviours': {'up': {'use': 'steering.climb', 'field': 'near'}}}},"
        " 'maps': {'field': {'width': 401, 'height': 259,"
        "   'shapes': {'1': {'name': 'all', 'size': [401, 259]}}}}}");

    for (int i = 0; i < 40; i++)
        game_paint(game, g_rand_int_range(random, 0, 380), g_rand_int_range(random, 0, 250), 20, 2,
                   WALL);
    g_setenv("MUSTER_ISA", isa, true);
    game_start(game, &(MusterMatchOptions){.seed = 1, .threads = threads});
    return game;
}

static void test_one_hash_at_any_width_and_thread_count_and_across_a_snapshot(void)
{
    static const char *const widths[] = {"scalar", "sse2", "avx2", "avx512"};
    uint64_t expected = 0;

    for (uint32_t i = 0; i < G_N_ELEMENTS(widths); i++) {
        g_autoptr(Game) game = start_crowd(1 + i, widths[i]);

        game_step(game, 3 + i);
        if (i > 0) {
            g_autoptr(GBytes) snapshot = muster_match_dup_snapshot(game->match);

            game_step(game, 1);
            g_assert_true(muster_match_restore(game->match, snapshot, NULL));
        }
        if (i == 2)
            game_set(game, "project.name=Edited");
        game_step(game, 7 - i);

        size_t allocations = allocations_count();

        game_step(game, 2);
        g_assert_true(i > 0 || allocations_count() == allocations);
        g_assert_cmpfloat(sum_of(game, whole_map), >, 0);
        expected = i == 0 ? muster_match_hash(game->match) : expected;
        g_assert_cmphex(muster_match_hash(game->match), ==, expected);
    }
    g_unsetenv("MUSTER_ISA");
}

/* The plainest way to write a pass, against the strips, patches and vectors. */
static void test_spreading_agrees_with_a_plain_loop(void)
{
    enum {
        WIDTH = 131,
        HEIGHT = 67
    };
    static double cells[2][HEIGHT][WIDTH];
    g_autoptr(GRand) random = g_rand_new_with_seed(5);
    g_autoptr(Game) game =
        describe("'scent': {'spread': 2}", "'width': 131, 'height': 67," DROP_AT(126.5, 62.5, ""));

    for (int i = 0; i < 900; i++)
        game_paint(game, g_rand_int_range(random, 0, WIDTH), g_rand_int_range(random, 0, HEIGHT), 1,
                   1, FENCE);
    game_start(game, NULL);

    const Terrain *terrain = &game->match->world->terrain;

    cells[0][62][126] = 100;
    for (int tick = 0; tick < 30; tick++) {
        for (int i = 0; i < WIDTH * HEIGHT; i++) {
            int x = i % WIDTH;
            int y = i / WIDTH;
            double own = cells[tick % 2][y][x];

            cells[!(tick % 2)][y][x] = own;
            for (int side = 0; side < 4 && !terrain_flags(terrain, x, y); side++) {
                int other_x = x + (side == 0) - (side == 1);
                int other_y = y + (side == 2) - (side == 3);

                if (!terrain_flags(terrain, other_x, other_y))
                    cells[!(tick % 2)][y][x] += 0.2 * (cells[tick % 2][other_y][other_x] - own);
            }
        }
    }
    game_step(game, 30);
    for (int i = 0; i < WIDTH * HEIGHT; i++)
        g_assert_cmpfloat_with_epsilon(value_at(game, 0, i % WIDTH, i / WIDTH),
                                       cells[0][i / WIDTH][i % WIDTH], 1e-5);
}

static void test_packed_words_come_back_and_damage_is_refused(void)
{
    uint32_t words[203] = {0};
    uint32_t back[G_N_ELEMENTS(words)];

    for (uint32_t i = 70; i < G_N_ELEMENTS(words); i++)
        words[i] = i < 90 ? i : 7;

    g_autoptr(GBytes) packed = packing_pack(words, sizeof words);
    const uint8_t *bytes = g_bytes_get_data(packed, NULL);
    size_t size = g_bytes_get_size(packed);

    g_assert_cmpuint(size, <, sizeof words / 3);
    g_assert_true(packing_unpack(bytes, size, back, sizeof back));
    g_assert_cmpmem(back, sizeof back, words, sizeof words);
    g_assert_false(packing_unpack(bytes, size, back, sizeof back - 4));
    for (size_t shorter = 0; shorter < size; shorter++)
        g_assert_false(packing_unpack(bytes, shorter, back, sizeof back));
}

static void test_mistakes_are_named(void)
{
    static const char *const cases[][3] = {
        {"'power': {}", "", "hidden-field"},
        {"'time': {}", "", "hidden-field"},
        {"'a': {'min': 1}", "", "field-range"},
        {"'a': {'spread': 1, 'source': {'use': 'seen'}}", "", "field-does-not-spread"},
        {"'a': {'fade': 1, 'source': {'use': 'distance'}}", "", "field-does-not-spread"},
        {"'a': {'source': {'use': 'influence', 'value': 'power'}}", "", "formula-name"},
        {"'scent': {'source': {'use': 'seen'}}", DROP_AT(1, 1, ""), "deposit-is-lost"},
        {"'a': {}",
         "'triggers': {'t': {'on': 'start', 'do': [{'use': 'core.deposit', 'field': 'a'}]}}",
         "step-needs-target"},
        {"'a': {}, 'b': {}, 'c': {}, 'd': {}, 'e': {}",
         "'shapes': {'1': {'name': 'x', 'kind': 'point'}}, 'triggers': {'t': {'on': 'start', 'do': "
         "["
         " {'use': 'core.move', 'target': 'x', 'path_costs': {'a': 1, 'b': 1, 'c': 1, 'd': 1, 'e': "
         "1}}]}}",
         "too-many"},
        {"'a': {}", "'fields': {'b': {}}", "unknown-name"},
        {"'a': {}", "'fields': {'a': {'values': [1], 'cells': ['0']}}", "painting-size"},
        {"'a': {}", "'width': 1, 'height': 1, 'fields': {'a': {'values': [1], 'cells': ['1']}}",
         "no-such-value"},
    };

    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Game) game = describe(cases[i][0], cases[i][1]);
        g_autoptr(MusterDiagnostics) found = game_diagnose(game);

        g_assert_cmpuint(muster_diagnostics_get_count(found), ==, 1);
        g_assert_cmpstr(muster_diagnostics_get(found, 0)->id, ==, cases[i][2]);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    ADD_TEST("fields", spreading_and_fading_hold_at_any_tick_rate);
    ADD_TEST("fields", walls_hold_a_field_in_until_they_go);
    ADD_TEST("fields", fields_follow_tiles_that_change);
    ADD_TEST("fields", a_field_passes_the_walls_that_it_does_not_name);
    ADD_TEST("fields", sight_and_distance_pass_the_walls_that_their_fields_do_not_name);
    ADD_TEST("fields", a_faded_field_comes_to_rest_and_takes_no_room);
    ADD_TEST("fields", a_deposit_covers_its_target_and_what_no_wall_hides);
    ADD_TEST("fields", formulas_read_paint_and_a_live_edit_repaints);
    ADD_TEST("fields", influence_sums_a_formula_round_those_that_pass);
    ADD_TEST("fields", seen_agrees_with_visible_within_range_and_arc);
    ADD_TEST("fields", a_source_that_fades_remembers);
    ADD_TEST("fields", a_distance_goes_round_walls_and_follows_them);
    ADD_TEST("fields", one_hash_at_any_width_and_thread_count_and_across_a_snapshot);
    ADD_TEST("fields", spreading_agrees_with_a_plain_loop);
    ADD_TEST("fields", packed_words_come_back_and_damage_is_refused);
    ADD_TEST("fields", a_distance_that_opaque_things_stop_follows_bodies_that_are_only_opaque);
    ADD_TEST("fields", a_large_distance_is_measured_over_ticks_and_across_a_snapshot);
    ADD_TEST("fields", a_plugin_reads_samples_and_changes_a_field);
    ADD_TEST("fields", mistakes_are_named);
    return g_test_run();
}
