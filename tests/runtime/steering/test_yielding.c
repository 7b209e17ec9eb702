/* How bodies get past each other. A wall from x = 30 to 34 divides the map, and each test opens its
 * own ways through. A unit heads for the point in its stats, at 3 tiles a second. */
#include "match/match.h"
#include "nav/navigation.h"
#include "nav/travel.h"
#include "steering/columns.h"
#include "support/game.h"

#include <muster/tools/stalls.h>

#define OPEN 0

/* A `walker` moves once, a `keeper` again and again, and a `follower` along a flow field. */
static Game *describe(void)
{
    Game *game = game_describe(
        "{'project': {'tick_rate': 20}, 'steering': {'flow': {'behaviours': {'go': {"
        "   'use': 'steering.follow', 'goal': 'point(to_x, to_y)'}}}},"
        " 'brains': {"
        "  'once': {'kind': 'fsm', 'initial': 'go', 'states': {'done': {}, 'failed': {}, 'go': {"
        "   'enter': [{'use': 'core.move', 'target': 'point(to_x, to_y)', 'within': 'reach'}],"
        "   'transitions': [{'to': 'failed', 'when': 'state.failed'}, {'to': 'done'}]}}},"
        "  'again': {'kind': 'fsm', 'initial': 'go', 'states': {'go': {"
        "   'act': [{'use': 'core.move', 'target': 'point(to_x, to_y)', 'within': 'reach'}]}}},"
        "  'held': {'kind': 'fsm', 'initial': 'go', 'states': {'go': {"
        "   'act': [{'use': 'core.drive'}]}}}}}");

    game_paint(game, 30, 0, 4, 64, 1);
    return game;
}

/* `how` is the members that make it move, such as those below. */
#define WALKER "'brain': 'once'"
#define KEEPER "'brain': 'again'"
#define FOLLOWER "'steering': 'flow'"
#define IDLER "'tags': []"

static void define(Game *game, const char *id, const char *how, float radius, float mass)
{
    g_autofree char *assignment =
        g_strdup_printf("archetypes.%s={%s, 'body': {'radius': %g, 'mass': %g},"
                        " 'stats': {'to_x': 0, 'to_y': 0, 'reach': 0.5}}",
                        id, how, radius, mass);

    game_set(game, assignment);
}

static void put(Game *game, const char *name, const char *archetype, MusterVec2 at, MusterVec2 to)
{
    g_autofree char *assignment = g_strdup_printf(
        "maps.field.entities.%s={'name': '%s', 'archetype': '%s', 'team': 'blue', 'at': [%g, %g],"
        " 'stats': {'to_x': %g, 'to_y': %g}}",
        name, name, archetype, at.x, at.y, to.x, to.y);

    game_set(game, assignment);
}

/* In rows of four, two tiles apart. */
static void put_many(Game *game, const char *archetype, int count, MusterVec2 corner, MusterVec2 to)
{
    for (int i = 0; i < count; i++) {
        g_autofree char *name = g_strdup_printf("%s%d", archetype, i);
        int row = i / 4;

        put(game, name, archetype,
            muster_add(corner, muster_vec2(2.1f * (float)(i % 4), 2.1f * (float)row)), to);
    }
}

static void play(Game *game, uint32_t seconds)
{
    if (!game->match)
        game_start(game, NULL);
    game_step(game, 20 * seconds);
}

static const Table *table_of(const Game *game, const char *archetype)
{
    const World *world = game->match->world;

    return &world->tables[muster_content_find_name(world->content, MUSTER_REFERS_ARCHETYPE,
                                                   archetype)];
}

static uint32_t count_east(const Game *game, const char *archetype)
{
    const Table *table = table_of(game, archetype);
    uint32_t count = 0;

    for (uint32_t row = 0; row < table->count; row++)
        count += table->positions[row].x > 32;
    return count;
}

static guint count_stalls(const Game *game)
{
    g_autoptr(GPtrArray) stalls = muster_match_dup_stalls(game->match);

    return stalls->len;
}

/* How far the deepest overlap of all leaves two bodies apart, as a share of touching. */
static float closest(const Game *game)
{
    const World *world = game->match->world;
    float least = 1;

    for (const Table *a = world->tables; a < world_director(world); a++) {
        for (const Table *b = world->tables; b < a; b++) {
            for (uint32_t pair = 0; pair < a->count * b->count; pair++)
                least =
                    muster_min(least, muster_distance(a->positions[pair / b->count],
                                                      b->positions[pair % b->count]) /
                                          (a->archetype->body.radius + b->archetype->body.radius));
        }
    }
    return least;
}

static void test_gate(const void *how)
{
    for (int width = 1; width <= 3; width++) {
        g_autoptr(Game) game = describe();

        define(game, "u", how, (float)width / 2, 1);
        game_set(game, "archetypes.u.stats.reach=6");
        put_many(game, "u", 12, muster_vec2(16, 27), muster_vec2(54, 30));
        game_paint(game, 30, 29, 4, width, OPEN);
        play(game, 45);
        g_assert_cmpuint(count_east(game, "u"), ==, 12);
    }
}

static void test_two_ways(const void *how)
{
    for (int width = 1; width <= 3; width++) {
        g_autoptr(Game) game = describe();

        define(game, "e", how, 0.4f, 1);
        define(game, "w", how, (float)width * 0.45f, (float)(width * width));
        game_set(game, "archetypes.e.stats.reach=5");
        game_set(game, "archetypes.w.stats.reach=5");
        put_many(game, "e", 16, muster_vec2(16, 27), muster_vec2(56, 30));
        put_many(game, "w", 12, muster_vec2(42, 27), muster_vec2(8, 30));
        game_paint(game, 30, 29, 4, width, OPEN);
        game_start(game, NULL);

        for (int tick = 0; tick < 20 * 70; tick++) {
            game_step(game, 1);
            g_assert_cmpfloat(closest(game), >, 0.45);
        }
        g_assert_cmpuint(count_east(game, "e"), ==, 16);
        g_assert_cmpuint(count_east(game, "w"), ==, 0);
    }
}

static void test_a_mixed_horde_forms_no_arch(void)
{
    g_autoptr(Game) game = describe();

    game_set(game, "project.tick_rate=60");
    define(game, "light", FOLLOWER, 0.3f, 1);
    define(game, "heavy", FOLLOWER, 0.45f, 10);
    game_set(game, "archetypes.light.stats.speed=5");
    put_many(game, "light", 48, muster_vec2(20, 18), muster_vec2(54, 30));
    put_many(game, "heavy", 48, muster_vec2(21, 19), muster_vec2(54, 30));
    game_paint(game, 30, 29, 4, 1, OPEN);
    game_start(game, NULL);
    game_step(game, 60 * 70);
    g_assert_cmpuint(count_east(game, "light") + count_east(game, "heavy"), ==, 96);
}

static void test_separation_at_a_gate(const void *how)
{
    for (int count = 2; count <= 8; count += 2) {
        g_autoptr(Game) game = describe();

        define(game, "u", how, 0.45f, 1);
        game_set(game, "archetypes.u.stats.reach=6");
        game_set(game, "archetypes.u.steering='flow'");
        game_set(game,
                 "steering.flow.behaviours.apart={'use': 'steering.separation', 'weight': 3}");
        game_set(game, "steering.flow.smoothing=0.15");
        if (g_str_equal(how, WALKER))
            game_set(game, "steering.flow.behaviours.go.weight=0");
        for (int i = 0; i < count; i++) {
            g_autofree char *name = g_strdup_printf("u%d", i);
            int rank = i / 2;

            put(game, name, "u", muster_vec2(27 - (float)rank, i % 2 ? 28 : 31),
                muster_vec2(54, 29.5f));
        }
        game_paint(game, 30, 29, 4, 1, OPEN);
        play(game, 25);
        g_assert_cmpuint(count_east(game, "u"), ==, count);
    }
}

/* The walker `w` has to pass `b`, which stands in the middle of a corridor one tile wide. */
static Game *describe_blocker(const char *walker, const char *blocker)
{
    Game *game = describe();

    define(game, "walker", walker, 0.4f, 1);
    define(game, "blocker", blocker, 0.45f, 1000);
    put(game, "w", "walker", muster_vec2(25, 30.5f), muster_vec2(40, 30.5f));
    put(game, "b", "blocker", muster_vec2(32, 30.5f), muster_vec2(32, 30.5f));
    game_paint(game, 30, 30, 4, 1, OPEN);
    return game;
}

static void test_ally_steps_aside(const void *how)
{
    g_autoptr(Game) idle = describe_blocker(how, IDLER);
    g_autoptr(Game) posted = describe_blocker(how, KEEPER);

    play(idle, 8);
    g_assert_true(game_ask(idle, "w", "self.x > 39"));
    g_assert_true(game_ask(idle, "b", "self.x < 37"));
    play(posted, 9);
    g_assert_true(game_ask(posted, "w", "self.x > 39"));
    g_assert_true(game_ask(posted, "b", "abs(self.x - 32) <= 0.5"));
}

static void test_one_that_will_not_move_is_gone_round(void)
{
    static const char *const reasons[][2] = {
        {"maps.field.entities.b.team='red'", "maps.field.entities.c.team='red'"},
        {"archetypes.blocker.body.speed=0", "maps.field.entities.c.team='red'"},
        {"archetypes.blocker.brain='held'", "maps.field.entities.c.team='blue'"},
    };

    for (size_t i = 0; i < G_N_ELEMENTS(reasons); i++) {
        g_autoptr(Game) game = describe_blocker(WALKER, KEEPER);

        /* The nearest other way is guarded too. */
        put(game, "c", "blocker", muster_vec2(32, 34.5f), muster_vec2(32, 34.5f));
        game_set(game, reasons[i][0]);
        game_set(game, reasons[i][1]);
        game_paint(game, 30, 34, 4, 1, OPEN);
        game_paint(game, 30, 15, 4, 1, OPEN);
        play(game, 18);
        g_assert_cmpstr(game_activity(game, "w"), ==, "done");
        g_assert_true(game_ask(game, "b", "abs(self.x - 32) < 0.1"));
    }
}

static void test_with_no_other_way_the_move_fails_and_it_reads_as_standing(void)
{
    g_autoptr(Game) once = describe_blocker(WALKER, KEEPER);
    g_autoptr(Game) again = describe_blocker(KEEPER, KEEPER);

    game_set(once, "maps.field.entities.b.team='red'");
    play(once, 4);
    g_assert_cmpstr(game_activity(once, "w"), ==, "go");
    g_assert_cmpfloat(game_ask(once, "w", "speed_of(self)"), <, 0.1);
    play(once, 4);
    g_assert_cmpstr(game_activity(once, "w"), ==, "failed");

    game_set(again, "maps.field.entities.b.team='red'");
    play(again, 30);
    const World *world = again->match->world;
    g_assert_cmpfloat(
        travel_stuck_seconds(world, world_find(world, muster_match_find_entity(again->match, "w"))),
        >, 20);
}

static void test_enemies_who_are_both_passing_through_take_turns(void)
{
    g_autoptr(Game) game = describe_blocker(WALKER, WALKER);

    game_set(game, "archetypes.blocker.body.mass=1");
    put(game, "b", "blocker", muster_vec2(39, 30.5f), muster_vec2(20, 30.5f));
    game_set(game, "maps.field.entities.b.team='red'");
    play(game, 16);
    g_assert_cmpstr(game_activity(game, "w"), ==, "done");
    g_assert_cmpstr(game_activity(game, "b"), ==, "done");
}

static void test_an_ally_comes_out_of_a_blind_alley(void)
{
    g_autoptr(Game) game = describe_blocker(WALKER, IDLER);

    game_set(game, "maps.field.entities.w.stats.to_x=32.5");
    game_paint(game, 33, 30, 1, 1, 1);
    play(game, 12);
    g_assert_cmpstr(game_activity(game, "w"), ==, "done");
}

static void test_those_sent_to_one_point_all_finish_and_rest(void)
{
    static const char *const reaches[] = {"archetypes.u.stats.reach=0.1",
                                          "archetypes.u.stats.reach=2"};
    static const MusterVec2 goals[] = {{15, 50}, {29.5f, 63.5f}};

    for (int round = 0; round < 8; round++) {
        g_autoptr(Game) game = describe();
        MusterVec2 goal = goals[round / 4];
        MusterVec2 rests[60];

        define(game, "u", round % 2 ? KEEPER : WALKER, 0.4f, 1);
        game_set(game, reaches[round / 2 % 2]);
        put_many(game, "u", 60, muster_vec2(10, 4), goal);
        play(game, 40);

        const Table *table = table_of(game, "u");
        memcpy(rests, table->positions, sizeof rests);
        play(game, 5);
        for (uint32_t row = 0; row < 60; row++) {
            g_assert_cmpfloat(muster_distance(table->positions[row], goal), <,
                              round < 4 ? 6.5 : 9.5);
            g_assert_cmpfloat(muster_distance(table->positions[row], rests[row]), <, 0.1);
            g_assert_cmpfloat(
                travel_stuck_seconds(game->match->world, (Found){(Table *)table, row}), <, 5);
        }
        g_assert_true(round % 2 ||
                      game_count(game, "states.done") + game_count(game, "states.failed") == 60);
    }
}

static void test_those_sent_to_a_point_where_none_fits_all_finish(void)
{
    g_autoptr(Game) game = describe();

    define(game, "u", WALKER, 0.7f, 1);
    put_many(game, "u", 20, muster_vec2(10, 40), muster_vec2(29.9f, 50));
    play(game, 25);
    for (int i = 0; i < 20; i++) {
        g_autofree char *name = g_strdup_printf("u%d", i);

        g_assert_cmpstr(game_activity(game, name), ==, "failed");
        g_assert_true(game_ask(game, name, "distance(point(to_x, to_y)) < 9"));
    }
}

static void test_large_bodies_sent_to_the_maps_corner_all_finish(void)
{
    g_autoptr(Game) game = describe();

    define(game, "u", WALKER, 1.5f, 1);
    for (int i = 0; i < 30; i++) {
        g_autofree char *name = g_strdup_printf("u%d", i);
        int row = i / 5;

        put(game, name, "u", muster_vec2(10 + 3.3f * (float)(i % 5), 10 + 3.3f * (float)row),
            muster_vec2(0.05f, 0.05f));
    }
    play(game, 30);
    g_assert_cmpuint(game_count(game, "states.failed"), ==, 30);
}

/* They go for one point that leaves a sliver of room, or each for its own deep inside. */
static void test_those_who_go_as_near_as_they_can_to_a_structure_come_to_rest(void)
{
    for (int round = 0; round < 4; round++) {
        g_autoptr(Game) game = describe();
        bool is_large = round / 2;
        int count = round % 2 ? 6 : 1;

        define(game, "u", KEEPER, 0.4f, 1);
        game_set(game, "brains.again.states.go.act.0.nearest=true");
        game_set(game, is_large
                           ? "archetypes.hut={'body': {'kind': 'static', 'footprint': [5, 5]}}"
                           : "archetypes.hut={'body': {'kind': 'static', 'footprint': [1, 1]}}");
        game_set(game, "maps.field.entities.h={'archetype': 'hut', 'at': [20.5, 20.5]}");
        for (int i = 0; i < count; i++) {
            g_autofree char *name = g_strdup_printf("u%d", i);

            put(game, name, "u", muster_vec2(8, 16 + 2 * (float)i),
                muster_vec2(is_large ? 19.2f + 0.8f * (float)(i % 2) : 20.9f, 20.6f));
        }
        play(game, 20);

        const Table *table = table_of(game, "u");
        for (int tick = 0; tick < 60; tick++) {
            game_step(game, 1);
            for (int row = 0; row < count; row++) {
                g_assert_cmpfloat(muster_length(steering_columns(table)->velocities[row]), ==, 0);
                g_assert_cmpfloat(muster_distance(table->positions[row], muster_vec2(20.5f, 20.5f)),
                                  <, is_large ? 5.5 : 3.5);
            }
        }
    }
}

/* The blocker fills a chamber in the corridor, and fits through neither of its doors. */
static void test_an_ally_that_cannot_make_way_is_squeezed_past_and_an_enemy_is_not(void)
{
    for (int is_enemy = 0; is_enemy < 2; is_enemy++) {
        g_autoptr(Game) game = describe_blocker(WALKER, IDLER);

        game_paint(game, 31, 30, 2, 2, OPEN);
        game_set(game, "archetypes.blocker.body.radius=1");
        game_set(game, "maps.field.entities.b.at=[32, 31]");
        game_set(game, is_enemy ? "maps.field.entities.b.team='red'"
                                : "maps.field.entities.b.team='blue'");
        play(game, 6);
        g_assert_true(game_ask(game, "w", "self.x < 31"));
        play(game, 10);
        g_assert_cmpstr(game_activity(game, "w"), ==, is_enemy ? "failed" : "done");
    }
}

static void test_allies_do_not_pile_up_before_an_enemy_in_a_door(void)
{
    g_autoptr(Game) game = describe_blocker(KEEPER, KEEPER);

    game_set(game, "maps.field.entities.b.team='red'");
    define(game, "u", KEEPER, 0.4f, 1);
    put_many(game, "u", 24, muster_vec2(16, 25), muster_vec2(50, 30.5f));
    play(game, 1);
    for (int second = 0; second < 40; second++) {
        const Table *table = table_of(game, "u");

        play(game, 1);
        for (uint32_t row = 0; row < table->count; row++)
            g_assert_cmpuint(steering_columns(table)->standings[row], !=, STANDING_SQUEEZING);
    }
}

static void test_hundreds_at_one_door_from_both_sides_all_get_through(void)
{
    g_autoptr(Game) game = describe();

    game_set(game, "project.tick_rate=10");
    define(game, "e", WALKER, 0.4f, 1);
    define(game, "w", WALKER, 0.5f, 3);
    game_set(game, "archetypes.e.stats.reach=14");
    game_set(game, "archetypes.w.stats.reach=14");
    for (int i = 0; i < 480; i++) {
        g_autofree char *name = g_strdup_printf("u%d", i);
        int rank = i / 2 / 30;
        float side = i % 2 ? 1 : -1;
        float y = 15 + 1.1f * (float)(i / 2 % 30);

        put(game, name, i % 2 ? "w" : "e", muster_vec2(32 + side * (5 + 1.1f * (float)rank), y),
            muster_vec2(32 - side * 31, 1.8f * y - 24));
    }
    game_paint(game, 30, 31, 4, 2, OPEN);
    play(game, 0);
    for (int second = 0; second < 400 && game_count(game, "states.done") < 480; second += 2)
        play(game, 1);
    g_assert_cmpuint(game_count(game, "states.done"), ==, 480);
    g_assert_cmpuint(count_stalls(game), ==, 0);
}

/* The swarm packs round a goal that lies on their way. */
static void test_followers_get_through_a_swarm_that_is_bound_elsewhere(void)
{
    g_autoptr(Game) game = describe();

    game_paint(game, 30, 0, 4, 64, OPEN);
    define(game, "e", FOLLOWER, 0.4f, 1);
    define(game, "swarm", FOLLOWER, 0.5f, 5);
    put_many(game, "e", 8, muster_vec2(17, 31), muster_vec2(60, 32));
    put_many(game, "swarm", 116, muster_vec2(16, 2), muster_vec2(22, 32));
    game_set(game, "archetypes.e.stats.speed=0");
    play(game, 15);
    game_set(game, "archetypes.e.stats.speed=3");
    play(game, 25);
    g_assert_cmpuint(count_east(game, "e"), ==, 8);
}

static void make_red(Game *game, const char *archetype, int count)
{
    for (int i = 0; i < count; i++) {
        g_autofree char *team =
            g_strdup_printf("maps.field.entities.%s%d.team='red'", archetype, i);

        game_set(game, team);
    }
}

/* Enemies swarm in the door that is on their way. */
static Game *describe_blockade(void)
{
    Game *game = describe();

    define(game, "e", FOLLOWER, 0.4f, 1);
    define(game, "swarm", FOLLOWER, 0.5f, 50);
    put_many(game, "e", 8, muster_vec2(8, 31), muster_vec2(60, 32));
    put_many(game, "swarm", 24, muster_vec2(35, 27), muster_vec2(31, 31.5f));
    make_red(game, "swarm", 24);
    game_paint(game, 30, 31, 4, 1, OPEN);
    return game;
}

static void test_followers_go_round_an_enemy_swarm_or_are_listed(void)
{
    g_autoptr(Game) barred = describe_blockade();
    g_autoptr(Game) open = describe_blockade();

    play(barred, 45);
    g_assert_cmpuint(count_east(barred, "e"), ==, 0);
    g_assert_cmpuint(count_stalls(barred), ==, 1);

    game_paint(open, 30, 50, 4, 2, OPEN);
    play(open, 12);
    g_assert_cmpuint(navigation_of(open->match->world)->blockers->count, >, 0);

    g_autoptr(GBytes) snapshot = muster_match_dup_snapshot(open->match);
    play(open, 33);
    g_assert_cmpuint(count_east(open, "e"), ==, 8);
    g_assert_cmpuint(count_stalls(open), ==, 0);

    uint64_t hash = muster_match_hash(open->match);
    game_start(open, &(MusterMatchOptions){.map = "field", .threads = 3});
    g_assert_true(muster_match_restore(open->match, snapshot, NULL));
    play(open, 33);
    g_assert_cmpuint(muster_match_hash(open->match), ==, hash);
}

static void test_a_follower_goes_round_an_ally_that_cannot_move(void)
{
    g_autoptr(Game) game = describe_blocker(FOLLOWER, IDLER);

    game_set(game, "archetypes.blocker.stats.speed=0");
    game_paint(game, 30, 40, 4, 1, OPEN);
    play(game, 25);
    g_assert_cmpfloat(game_ask(game, "w", "self.x"), >, 38);
}

static void test_followers_who_are_after_the_enemy_in_their_way_stay(void)
{
    g_autoptr(Game) game = describe_blockade();

    game_paint(game, 30, 50, 4, 2, OPEN);
    game_set(game, "steering.hunt={'sensors': {'prey': {'relation': 'enemy', 'radius': 3}},"
                   " 'behaviours': {'go': {'use': 'steering.follow', 'targets': ['prey'],"
                   " 'goal': 'point(to_x, to_y)'}}}");
    game_set(game, "archetypes.e.steering='hunt'");
    play(game, 30);
    g_assert_cmpuint(navigation_of(game->match->world)->blockers->count, ==, 0);
    g_assert_cmpuint(count_east(game, "e"), ==, 0);
}

static void test_enemy_followers_who_meet_in_a_corridor_take_turns(void)
{
    for (int separates = 0; separates < 2; separates++) {
        g_autoptr(Game) game = describe();

        define(game, "e", FOLLOWER, 0.4f, 1);
        define(game, "w", FOLLOWER, 0.5f, 5);
        put_many(game, "e", 8, muster_vec2(20, 31), muster_vec2(60, 32));
        put_many(game, "w", 4, muster_vec2(37, 31), muster_vec2(4, 32));
        make_red(game, "w", 4);
        game_paint(game, 30, 31, 4, 1, OPEN);
        if (separates)
            game_set(game, "steering.flow.behaviours.apart={'use': 'steering.separation'}");
        play(game, 60);
        g_assert_cmpuint(count_east(game, "e"), ==, 8);
        g_assert_cmpuint(count_east(game, "w"), ==, 0);
    }
}

/* At each end they meet head on, and the one that was to pass then turns back. */
static void test_one_that_makes_way_stops_when_the_other_has_gone(void)
{
    g_autoptr(Game) game = describe();

    game_set(game, "brains.shuttle={'kind': 'fsm', 'initial': 'a', 'states': {"
                   " 'a': {'act': [{'use': 'core.move', 'target': 'point(12, 20)'}],"
                   "  'transitions': [{'to': 'b', 'when': 'distance(point(12, 20)) < 1'}]},"
                   " 'b': {'act': [{'use': 'core.move', 'target': 'point(12, 35)'}],"
                   "  'transitions': [{'to': 'a', 'when': 'distance(point(12, 35)) < 1'}]}}}");
    define(game, "u", "'brain': 'shuttle'", 0.4f, 1);
    put_many(game, "u", 8, muster_vec2(9, 26), muster_vec2(0, 0));
    for (int second = 0; second < 300; second++) {
        play(game, 1);

        const Table *table = table_of(game, "u");
        for (uint32_t row = 0; row < table->count; row++)
            g_assert_true(fabsf(table->positions[row].x - 12) < 8 &&
                          fabsf(table->positions[row].y - 27.5f) < 15);
    }
}

static void test_those_who_stop_just_inside_a_room_let_the_rest_in(void)
{
    g_autoptr(Game) game = describe();

    define(game, "u", WALKER, 0.4f, 1);
    game_set(game, "maps.field.shapes.r={'name': 'room', 'kind': 'rectangle', 'at': [34, 20], "
                   "'size': [12, 20]}");
    game_set(game,
             "brains.once.states.go.enter.0={'use': 'core.move', 'target': 'room', 'within': 0}");
    put_many(game, "u", 40, muster_vec2(16, 20), muster_vec2(0, 0));
    game_paint(game, 30, 30, 4, 1, OPEN);
    play(game, 50);
    g_assert_cmpuint(game_count(game, "states.done"), ==, 40);
}

static void test_a_follower_goes_straight_only_where_it_fits(void)
{
    static const struct {
        float radius;
        int slit;
        bool goes_straight;
    } cases[] = {{0.4f, 1, true}, {0.8f, 1, false}, {0.8f, 2, true}, {1.2f, 2, false}};

    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Game) game = describe();

        define(game, "u", FOLLOWER, cases[i].radius, 1);
        define(game, "prey", IDLER, 0.4f, 1);
        game_set(game, "steering.flow.behaviours.go.targets=['p']");
        put(game, "f", "u", muster_vec2(24, 30.6f), muster_vec2(40, 30));
        put(game, "p", "prey", muster_vec2(40, 30.4f), muster_vec2(0, 0));
        game_paint(game, 30, 30, 4, cases[i].slit, OPEN);
        game_paint(game, 30, 40, 4, 3, OPEN);
        play(game, 2);
        g_assert_cmpint(game_ask(game, "f", "self.y < 32") != 0, ==, cases[i].goes_straight);
        play(game, 10);
        g_assert_true(game_ask(game, "f", "self.x > 36"));
    }
}

static void test_a_follower_goes_round_what_it_cannot_break(void)
{
    g_autoptr(Game) game = describe();

    define(game, "u", FOLLOWER, 0.4f, 1);
    define(game, "prey", IDLER, 0.4f, 1);
    game_set(game, "steering.flow.behaviours.go.targets=['p']");
    game_set(game, "archetypes.hall={'body': {'kind': 'static', 'footprint': [2, 10]}}");
    game_set(game, "maps.field.entities.h={'archetype': 'hall', 'at': [14, 30]}");
    put(game, "f", "u", muster_vec2(10, 30), muster_vec2(18, 30));
    put(game, "p", "prey", muster_vec2(18, 30), muster_vec2(0, 0));
    play(game, 6);
    g_assert_true(game_ask(game, "f", "self.x > 16"));
}

static void test_a_jam_is_restored_exactly(void)
{
    g_autoptr(Game) game = describe();

    define(game, "e", WALKER, 0.4f, 1);
    define(game, "w", FOLLOWER, 0.5f, 3);
    put_many(game, "e", 24, muster_vec2(20, 25), muster_vec2(56, 30));
    put_many(game, "w", 24, muster_vec2(37, 25), muster_vec2(8, 30));
    game_paint(game, 30, 29, 4, 1, OPEN);
    play(game, 6);

    g_autoptr(GBytes) snapshot = muster_match_dup_snapshot(game->match);
    play(game, 10);
    uint64_t hash = muster_match_hash(game->match);

    game_start(game, &(MusterMatchOptions){.map = "field", .threads = 3});
    g_assert_true(muster_match_restore(game->match, snapshot, NULL));
    play(game, 10);
    g_assert_cmpuint(muster_match_hash(game->match), ==, hash);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_data_func("/yielding/as-wide-as-the-gate/walkers", WALKER, test_gate);
    g_test_add_data_func("/yielding/as-wide-as-the-gate/followers", FOLLOWER, test_gate);
    g_test_add_data_func("/yielding/mixed-sizes-cross/walkers", WALKER, test_two_ways);
    g_test_add_data_func("/yielding/mixed-sizes-cross/followers", FOLLOWER, test_two_ways);
    g_test_add_data_func("/yielding/a-heavy-ally-steps-aside/for-a-walker", WALKER,
                         test_ally_steps_aside);
    g_test_add_data_func("/yielding/a-heavy-ally-steps-aside/for-a-follower", FOLLOWER,
                         test_ally_steps_aside);
    g_test_add_data_func("/yielding/separation-holds-nobody-out/walkers", WALKER,
                         test_separation_at_a_gate);
    g_test_add_data_func("/yielding/separation-holds-nobody-out/followers", FOLLOWER,
                         test_separation_at_a_gate);
    ADD_TEST("yielding", a_mixed_horde_forms_no_arch);
    ADD_TEST("yielding", one_that_will_not_move_is_gone_round);
    ADD_TEST("yielding", with_no_other_way_the_move_fails_and_it_reads_as_standing);
    ADD_TEST("yielding", enemies_who_are_both_passing_through_take_turns);
    ADD_TEST("yielding", an_ally_comes_out_of_a_blind_alley);
    ADD_TEST("yielding", those_sent_to_one_point_all_finish_and_rest);
    ADD_TEST("yielding", those_sent_to_a_point_where_none_fits_all_finish);
    ADD_TEST("yielding", large_bodies_sent_to_the_maps_corner_all_finish);
    ADD_TEST("yielding", those_who_go_as_near_as_they_can_to_a_structure_come_to_rest);
    ADD_TEST("yielding", an_ally_that_cannot_make_way_is_squeezed_past_and_an_enemy_is_not);
    ADD_TEST("yielding", allies_do_not_pile_up_before_an_enemy_in_a_door);
    ADD_TEST("yielding", hundreds_at_one_door_from_both_sides_all_get_through);
    ADD_TEST("yielding", followers_get_through_a_swarm_that_is_bound_elsewhere);
    ADD_TEST("yielding", one_that_makes_way_stops_when_the_other_has_gone);
    ADD_TEST("yielding", those_who_stop_just_inside_a_room_let_the_rest_in);
    ADD_TEST("yielding", a_follower_goes_straight_only_where_it_fits);
    ADD_TEST("yielding", a_follower_goes_round_what_it_cannot_break);
    ADD_TEST("yielding", a_jam_is_restored_exactly);
    ADD_TEST("yielding", followers_go_round_an_enemy_swarm_or_are_listed);
    ADD_TEST("yielding", a_follower_goes_round_an_ally_that_cannot_move);
    ADD_TEST("yielding", followers_who_are_after_the_enemy_in_their_way_stay);
    ADD_TEST("yielding", enemy_followers_who_meet_in_a_corridor_take_turns);
    return g_test_run();
}
