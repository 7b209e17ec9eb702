#include "support/game.h"

#include <muster/plugin.h>
#include <muster/tools/limits.h>
#include <muster/tools/queries.h>
#include <muster/vector.h>

/* A wall from (25, 18) to (26, 23) stands between `me` and `foe`. */
static const char project[] =
    "{'archetypes': {"
    "  'guard': {'body': {'radius': 0.4}, 'stats': {'speed': 5, 'busy': 1}, 'vars': {'post': "
    "'none'}, 'sensors': {'q': {'radius': 2, 'source': {'use': 'core.grid'}}}},"
    "  'mark': {'stats': {'health': 10}, 'body': {'kind': 'static', 'solid': false}},"
    "  'crate': {'body': {'kind': 'static', 'footprint': [1, 1]}}},"
    " 'maps': {'field': {"
    "  'shapes': {'road': {'name': 'road', 'kind': 'polyline', 'points': [[18, 24], [22, 24], [22, "
    "27]]}},"
    "  'entities': {"
    "   'me': {'archetype': 'guard', 'team': 'blue', 'at': [20.5, 20.5]},"
    "   'foe': {'archetype': 'mark', 'team': 'red', 'at': [40.5, 20.5]}}}}}";

#define QUERY "archetypes.guard.sensors.q"

static Game *describe(const char *query)
{
    Game *game = game_describe(project);
    g_autofree char *assignment = g_strconcat(QUERY "=", query, NULL);

    game_paint(game, 25, 18, 1, 5, 1);
    game_set(game, assignment);
    return game;
}

static Game *play(const char *query)
{
    Game *game = describe(query);

    game_start(game, NULL);
    return game;
}

static void assert_gives(const char *query, const char *formula)
{
    g_autoptr(Game) game = play(query);

    if (game_ask(game, "me", formula) != 1)
        g_error("%s gives %g of which (%g, %g), and not %s", query, game_ask(game, "me", "q.count"),
                game_ask(game, "me", "q.x"), game_ask(game, "me", "q.y"), formula);
}

static MusterVec2 ask_point(const Game *game, const char *entity, const char *target)
{
    g_autofree char *x = g_strconcat(target, ".x", NULL);
    g_autofree char *y = g_strconcat(target, ".y", NULL);

    return muster_vec2(game_ask(game, entity, x), game_ask(game, entity, y));
}

static void test_each_source_makes_its_points(void)
{
    assert_gives("{'radius': 2, 'source': {'use': 'core.grid'}}", "q.count == 13 and q.x == 20.5");
    assert_gives("{'radius': 2, 'source': {'use': 'core.grid', 'spacing': 2, 'around': 'foe'}}",
                 "q.count == 5 and q.x == 38.5");
    assert_gives("{'radius': 3, 'source': {'use': 'core.ring', 'around': 'foe', 'count': 4, "
                 "'rings': 2, 'inner': 1}, 'scores': {'far': {}}}",
                 "q.count == 8 and q.x == 43.5");
    assert_gives("{'radius': 9, 'source': {'use': 'core.along', 'route': 'road', 'spacing': 2}, "
                 "'scores': {'south': {'value': 'target.y'}}}",
                 "q.count == 5 and q.x == 22 and q.y == 27");
    assert_gives("{'radius': 3, 'source': {'use': 'core.along', 'route': 'foe'}, 'scores': "
                 "{'far': {}}}",
                 "q.count == 4 and q.x == 23.5");
    assert_gives("{'source': {'use': 'core.ring', 'around': 'post'}}", "q.count == 0 and not q");
}

static void test_cover_is_beside_walls_and_bodies_and_away_from_the_threat(void)
{
    assert_gives("{'source': {'use': 'core.cover'}}", "q.count == 12");
    assert_gives("{'source': {'use': 'core.cover', 'from': 'post'}}", "q.count == 12");
    assert_gives("{'source': {'use': 'core.cover', 'from': 'foe'}, 'filters': {'hidden': 'not "
                 "visible(foe, target)'}}",
                 "q.count == 5 and q.x == 24.5");

    g_autoptr(Game) game =
        describe("{'radius': 4, 'source': {'use': 'core.cover', 'from': 'foe'}}");

    game_set(game, "maps.field.entities.box={'archetype': 'crate', 'at': [18.5, 20.5]}");
    game_set(game, "archetypes.guard.body.radius=0.9");
    game_start(game, NULL);
    g_assert_cmpfloat_with_epsilon(game_ask(game, "me", "q.x"), 17.1, 1e-4);
    game_set(game, QUERY ".source.behind=opaque");
    g_assert_cmpfloat_with_epsilon(game_ask(game, "me", "q.x"), 24.1, 1e-4);
}

/* Of the 13 points round the foe, 8 are in the walls of its cell, and 4 outside. */
static void test_points_lie_where_the_asker_can_walk_unless_it_says_otherwise(void)
{
    g_autoptr(Game) game =
        describe("{'radius': 2, 'source': {'use': 'core.grid', 'around': 'foe'}}");

    game_paint(game, 39, 19, 3, 3, 1);
    game_paint(game, 40, 20, 1, 1, 3);
    game_start(game, NULL);
    g_assert_cmpfloat(game_ask(game, "me", "q.count"), ==, 4);
    game_set(game, QUERY ".ground=open");
    g_assert_cmpfloat(game_ask(game, "me", "q.count"), ==, 5);
    game_set(game, QUERY ".ground=anywhere");
    g_assert_cmpfloat(game_ask(game, "me", "q.count"), ==, 13);
}

static void test_every_candidate_counts_up_to_a_limit_that_is_named(void)
{
    g_autoptr(Game) game = describe("{'radius': 99, 'source': {'use': 'core.grid'}, 'scores': "
                                    "{'far': {}}, 'filters': {'any': 'target.x > 0'}}");

    game_set(game, "archetypes.guard.triggers.ask={'when': 'q.count < 0'}");
    game_start(game, NULL);
    game_step(game, 1);
    g_assert_cmpfloat(game_ask(game, "me", "q.count == 64 * 64 - 5 and q.x + q.y == 127"), ==, 1);

    game_set(game, "maps.field.width=80");
    game_set(game, QUERY ".source.spacing=0.25");
    game_set(game, QUERY ".ground=anywhere");
    game_step(game, 1);

    g_autoptr(MusterDiagnostics) warnings = muster_match_dup_warnings(game->match);

    g_assert_cmpstr(muster_diagnostics_get(warnings, 0)->id, ==, "too-many-candidates");
}

static void test_scores_are_scaled_weighted_and_bent(void)
{
#define GRID "'radius': 4, 'source': {'use': 'core.grid'}, "
    assert_gives("{" GRID "'scores': {'a': {'value': 'target.x * 1000'}, 'b': {'value': "
                 "'target.distance', 'weight': -3}}}",
                 "q.x == 20.5 and q.y == 20.5");
    assert_gives("{" GRID "'scores': {'a': {'value': 'target.x', 'weight': 3}, 'b': {'value': "
                 "'target.distance * 1000', 'weight': -1}}}",
                 "q.x == 24.5");
    assert_gives("{" GRID "'scores': {'a': {'value': 'distance(target, foe)', 'from': 16, 'to': "
                 "20, 'curve': [[1, 0], [0.5, 1], [0, 0]]}}}",
                 "q.x == 22.5 and q.y == 20.5");
    assert_gives("{" GRID "'scores': {'a': {'value': 'distance(target, post)'}, 'b': {'value': "
                 "'target.y / 0 * 0'}, 'c': {'value': '-target.y'}}}",
                 "q.y == 16.5");
}

static void test_entities_and_the_points_of_any_source_are_scored(void)
{
    g_autoptr(Game) game =
        describe("{'radius': 30, 'filters': {'sound': 'target.health > 1'}, "
                 "'scores': {'weak': {'value': 'target.health', 'weight': -1}}}");

    game_set(game, "maps.field.entities.a={'archetype': 'mark', 'at': [21, 20], 'stats': "
                   "{'health': 1}}");
    game_set(game, "maps.field.entities.b={'archetype': 'mark', 'name': 'b', 'at': [45, 20], "
                   "'stats': {'health': 4}}");
    game_start(game, NULL);
    g_assert_cmpfloat(game_ask(game, "me", "q == b and q.count == 2"), ==, 1);
    assert_gives("{'source': {'use': 'core.points', 'place': 'road'}, 'scores': {'far': {}}}",
                 "q.y == 27");
}

static void test_it_draws_among_the_best_and_keeps_what_it_drew(void)
{
    g_autoptr(Game) game = describe("{" GRID "'among': 4, 'scores': {'far': {}}, 'every': 0}");
    g_autoptr(GHashTable) drawn = g_hash_table_new(NULL, NULL);

    game_set(game, "archetypes.guard.triggers.ask={'when': 'q.count < 0'}");
    for (uint64_t seed = 0; seed < 24; seed++) {
        g_clear_pointer(&game->match, muster_match_free);
        game_start(game, &(MusterMatchOptions){.seed = seed, .threads = 1});

        MusterVec2 first = ask_point(game, "me", "q");

        game_step(game, 5);
        g_assert_cmpfloat(muster_distance(first, ask_point(game, "me", "q")), ==, 0);
        g_assert_cmpfloat(game_ask(game, "me", "q.distance"), ==, 4);
        g_hash_table_add(drawn, GINT_TO_POINTER((int)(first.x * 200 + first.y * 2)));
    }
    g_assert_cmpuint(g_hash_table_size(drawn), ==, 4);
}

/* The two ends of the road are the best by turns, by a hair. */
static void test_it_does_not_flip_between_points_that_are_nearly_equal(void)
{
    g_autoptr(Game) game = describe(
        "{'source': {'use': 'core.points', 'place': 'road'}, 'every': 0, 'filters': {'ends': "
        "'target.y == 24'}, 'scores': {'a': {'value': '5 + (target.x - 20) * (time % 1 - 0.45) / "
        "20'}}}");

    game_set(game, "archetypes.guard.triggers.ask={'when': 'q.count < 0'}");
    game_start(game, NULL);
    g_assert_false(game_step_until(game, "me", "q.x == 22", 30));
    game_set(game, QUERY ".inertia=0");
    g_assert_true(game_step_until(game, "me", "q.x == 22", 30));
}

/* Each goes to the query's point while it is busy, and otherwise to the foe. */
static const char *const brains[] = {
    "{'kind': 'fsm', 'initial': 'hide', 'states': {'hide': {'enter': [{'use': 'core.move', "
    "'target': 'q', 'within': 0.2}], 'transitions': [{'to': 'go', 'when': 'not busy'}, {'to': "
    "'look', 'when': 'state.failed'}]}, 'look': {'transitions': [{'to': 'hide', 'when': 'q'}]}, "
    "'go': {'act': [{'use': 'core.move', 'when': 'q.count >= 0', 'target': 'foe', 'within': 3}]}}}",
    "{'kind': 'fsm', 'initial': 'hide', 'states': {'hide': {'act': [{'use': 'core.set_var', "
    "'when': "
    "'not post', 'var': 'post', 'value': 'q'}, {'use': 'core.move', 'target': 'post', 'within': "
    "0.2}], 'transitions': [{'to': 'go', 'when': 'not busy'}]}, 'go': {'act': [{'use': "
    "'core.set_var', 'var': 'post', 'value': 'none'}, {'use': 'core.move', 'target': 'foe', "
    "'within': 3}]}}}",
    "{'kind': 'tree', 'root': {'node': 'selector', 'children': [{'node': 'guard', 'when': 'busy', "
    "'child': {'node': 'take', 'target': 'q', 'child': {'node': 'do', 'do': [{'use': 'core.move', "
    "'within': 0.2}]}}}, {'node': 'guard', 'when': 'not busy', 'child': {'node': 'do', 'do': "
    "[{'use': 'core.move', 'target': 'foe', 'within': 3}]}}]}}",
    "{'kind': 'utility', 'options': {'hide': {'score': 'busy', 'target': 'q', 'do': [{'use': "
    "'core.move', 'within': 0.2}]}, 'go': {'score': '1 - busy', 'do': [{'use': 'core.move', "
    "'target': 'foe', 'within': 3}]}}}",
    "{'kind': 'goap', 'goals': {'hide': {'priority': 'busy', 'state': {'hidden': true}}, 'go': "
    "{'priority': '2 - 2 * busy', 'state': {'gone': true}}}, 'actions': {'hide': {'effects': "
    "{'hidden': true}, 'target': 'q', 'range': 0.2, 'do': [{'use': 'core.wait'}]}, 'go': "
    "{'effects': {'gone': true}, 'target': 'foe', 'range': 3, 'do': [{'use': 'core.wait'}]}}}",
};

static MusterVec2 get_start(int guard)
{
    int row = guard / 8;

    return muster_vec2((float)(10 + guard % 8) + 0.25f, (float)(16 + row));
}

static Game *play_squad(const char *brain, const char *query, int count, uint32_t threads)
{
    Game *game = describe(query);
    g_autofree char *assignment = g_strconcat("brains.mind=", brain, NULL);

    game_set(game, assignment);
    game_set(game, "archetypes.guard.brain=mind");
    game_set(game, "archetypes.guard.body.solid=false");
    game_set(game, "maps.field.entities.me.archetype=mark");
    for (int i = 0; i < count; i++) {
        g_autofree char *placement =
            g_strdup_printf("maps.field.entities.g%d={'archetype': 'guard', 'at': [%g, %g]}", i,
                            get_start(i).x, get_start(i).y);

        game_set(game, placement);
    }
    game_start(game, &(MusterMatchOptions){.threads = threads});
    return game;
}

static MusterVec2 find_guard(const Game *game, int number)
{
    g_autofree char *name = g_strdup_printf("g%d", number);

    return ask_point(game, name, "self");
}

/* All want the same spot, and each one's ring has other points. */
static void test_askers_with_any_brain_take_points_that_do_not_overlap(void)
{
    for (size_t i = 0; i < G_N_ELEMENTS(brains); i++) {
        g_autoptr(Game) game =
            play_squad(brains[i],
                       "{'radius': 12, 'source': {'use': 'core.ring', 'count': 64, 'rings': 12}, "
                       "'reserve': true, 'apart': 2, 'every': 1, 'scores': {'near': {'value': "
                       "'distance(target, me)', "
                       "'weight': -1}}}",
                       6, 1);

        game_step(game, 50);
        for (int one = 0; one < 6; one++) {
            g_assert_cmpfloat(muster_distance(find_guard(game, one), muster_vec2(20.5f, 20.5f)), <,
                              4.5);
            for (int other = 0; other < one; other++)
                g_assert_cmpfloat(muster_distance(find_guard(game, one), find_guard(game, other)),
                                  >, 1.6);
        }
    }
}

static void test_a_crowd_that_wants_one_point_is_soon_under_way(void)
{
    for (size_t i = 0; i < G_N_ELEMENTS(brains); i++) {
        g_autoptr(Game) game = play_squad(
            brains[i],
            "{'radius': 5, 'source': {'use': 'core.grid', 'around': 'foe'}, 'reserve': true, "
            "'scores': {'near': {'value': 'distance(target, foe)', 'weight': -1}}}",
            40, 1);

        game_step(game, 8);
        for (int each = 0; each < 40; each++)
            g_assert_cmpfloat(muster_distance(find_guard(game, each), get_start(each)), >, 1);
    }
}

static void test_reserved_points_keep_their_distance_in_every_direction(void)
{
    g_autoptr(Game) game = play_squad(brains[1],
                                      "{'radius': 30, 'source': {'use': 'core.grid'}, "
                                      "'reserve': true, 'apart': 9}",
                                      12, 1);
    MusterVec2 posts[12];

    game_step(game, 1);
    for (int one = 0; one < 12; one++) {
        g_autofree char *name = g_strdup_printf("g%d", one);

        g_assert_cmpfloat(game_ask(game, name, "exists(post)"), ==, 1);
        posts[one] = ask_point(game, name, "post");
        for (int other = 0; other < one; other++)
            g_assert_cmpfloat(muster_distance(posts[one], posts[other]), >=, 9);
    }
}

static void test_a_point_is_kept_while_it_is_used_and_then_released(void)
{
    const MusterVec2 spot = {20.5f, 20.5f};

    for (size_t i = 0; i < G_N_ELEMENTS(brains); i++) {
        g_autoptr(Game) game = play_squad(
            brains[i],
            "{'radius': 0.5, 'source': {'use': 'core.grid', 'around': 'me'}, 'reserve': true}", 2,
            1);

        game_step(game, 30);
        game_set(game, QUERY ".radius=0.6");
        game_step(game, 30);
        g_assert_cmpfloat(muster_distance(find_guard(game, 0), spot), <, 0.3);
        g_assert_cmpfloat(muster_distance(find_guard(game, 1), spot), >, 9);

        game_set(game, "archetypes.guard.triggers.tire={'when': 'distance(me) < 1 and time < 7', "
                       "'do': [{'use': 'core.set_stat', 'stat': 'busy', 'value': 0}]}");
        game_step(game, 70);
        g_assert_cmpfloat(muster_distance(find_guard(game, 0), spot), >, 9);
        g_assert_cmpfloat(muster_distance(find_guard(game, 1), spot), <, 0.3);
    }
}

static void test_askers_that_steer_to_a_query_share_its_points_out(void)
{
    g_autoptr(Game) game = play_squad("{'kind': 'fsm', 'states': {'idle': {}}}",
                                      "{'radius': 3, 'source': {'use': 'core.ring', 'count': 4, "
                                      "'around': 'me'}, 'reserve': true}",
                                      4, 1);

    game_set(game, "steering.drawn={}");
    game_set(game, "archetypes.guard.steering=drawn");
    game_set(game,
             "steering.drawn={'behaviours': {'go': {'use': 'steering.arrive', 'target': 'q'}}}");
    game_step(game, 80);
    for (int one = 0; one < 4; one++) {
        g_assert_cmpfloat_with_epsilon(
            muster_distance(find_guard(game, one), muster_vec2(20.5f, 20.5f)), 3, 0.6);
        for (int other = 0; other < one; other++)
            g_assert_cmpfloat(muster_distance(find_guard(game, one), find_guard(game, other)), >,
                              3);
    }
}

static void test_a_match_is_the_same_on_any_threads_and_after_a_restore(void)
{
    const char *query =
        "{'radius': 5, 'source': {'use': 'core.grid'}, 'reserve': true, 'among': 3, "
        "'scores': {'east': {'value': 'target.x + random()'}}}";
    g_autoptr(Game) one = play_squad(brains[4], query, 70, 1);
    g_autoptr(Game) other = play_squad(brains[4], query, 70, 3);

    game_step(one, 10);
    game_step(other, 10);
    g_assert_cmpuint(muster_match_hash(one->match), ==, muster_match_hash(other->match));

    g_autoptr(GBytes) snapshot = muster_match_dup_snapshot(one->match);

    g_assert_true(muster_match_restore(other->match, snapshot, NULL));
    for (int i = 0; i < 10; i++) {
        muster_query_answer_free(muster_match_explain_queries(
            one->match, muster_match_find_entity(one->match, "g3"), &(MusterQueryFocus){0}, NULL));
        game_step(one, 1);
    }
    game_step(other, 10);
    g_assert_cmpuint(muster_match_hash(one->match), ==, muster_match_hash(other->match));
}

/* The weakest five are walled in. */
static void test_an_agent_passes_over_the_best_that_it_cannot_get_to(void)
{
    for (size_t i = 0; i < G_N_ELEMENTS(brains); i++) {
        g_autoptr(Game) game = describe("{'radius': 30, 'scores': {'weak': {'value': "
                                        "'target.health', 'weight': -1}}}");
        g_autofree char *brain = g_strconcat("brains.mind=", brains[i], NULL);

        if (strstr(brain, "set_var"))
            continue;

        game_set(game, brain);
        game_set(game, "archetypes.guard.brain=mind");
        game_paint(game, 4, 4, 16, 5, 1);
        for (int each = 0; each < 6; each++) {
            g_autofree char *placement = g_strdup_printf(
                "maps.field.entities.m%d={'archetype': 'mark', 'at': [%d.5, 6.5], 'stats': "
                "{'health': 2}}",
                each, 6 + 2 * each);

            game_set(game, placement);
        }
        game_start(game, NULL);
        g_assert_true(game_step_until(game, "me", "distance(foe) < 1.5", 120));
    }
}

static const MusterNode *find_label(const MusterNode *node, const char *label)
{
    const MusterNode *found = g_str_equal(node->label, label) ? node : NULL;

    for (const MusterNode *child = node->first; child && !found; child = child->next)
        found = find_label(child, label);
    return found;
}

static void test_a_point_is_explained_term_by_term_or_by_the_filter_that_it_fails(void)
{
    g_autoptr(Game) game = play("{" GRID "'filters': {'east': 'target.x >= 20'}, 'scores': {'far': "
                                "{'weight': 2}, 'south': {'value': 'target.y', 'weight': -1}}}");
    MusterEntity me = muster_match_find_entity(game->match, "me");
    g_autoptr(MusterQueryAnswer) passing = muster_match_explain_queries(
        game->match, me, &(MusterQueryFocus){"q", true, {20.4f, 22.6f}}, NULL);
    const MusterNode *root = passing->root;
    const MusterNode *picked = passing->picked->first->first;
    uint32_t discs = 0;
    uint32_t count;

    g_assert_cmpfloat(root->last->number, ==, 29);
    g_assert_cmpfloat(find_label(picked, "far")->number, ==, 2 * 0.5);
    g_assert_cmpfloat(find_label(picked, "south")->number, ==, -0.75);
    g_assert_cmpfloat(picked->number, ==, 0.25);
    g_assert_cmpfloat(muster_node_find(root, NULL, MUSTER_STATUS_CHOSEN)->number, ==, 2);
    g_assert_cmpfloat(find_label(find_label(root, "Left out"), "east")->number, ==, 20);

    const MusterMark *marks = muster_drawing_get_marks(passing->marks, &count);

    for (uint32_t i = 0; i < count; i++)
        discs += marks[i].fill != 0;
    g_assert_cmpuint(discs, ==, 29);

    g_autoptr(MusterQueryAnswer) failing = muster_match_explain_queries(
        game->match, me, &(MusterQueryFocus){NULL, true, {18.5f, 20.5f}}, NULL);

    picked = failing->picked->first->first;
    g_assert_cmpint(picked->status, ==, MUSTER_STATUS_LEFT_OUT);
    g_assert_cmpstr(muster_node_find(picked, NULL, MUSTER_STATUS_FAILED)->path, ==,
                    QUERY ".filters.east");
    g_assert_cmpfloat(find_label(picked, "target.x")->number, ==, 18.5);
}

static const MusterSimulation *sim;
static const MusterQueryTable *queries;

/* A thousand points in a row, to the south of the asker. */
static void make_row(const MusterSourceCall *call, const void *settings)
{
    for (int i = 1; i <= 1000; i++)
        queries->offer(call, muster_add(call->asker->positions[0], muster_vec2(0, (float)i / 100)));
}

static void find_runner_up(const MusterRange *range, const MusterValues *arguments,
                           MusterValues result)
{
    MusterRanked ranked[MUSTER_SENSOR_MAX_KEPT];

    for (uint32_t i = 0; i < range->count; i++) {
        g_assert_cmpuint(queries->rank(range, i, 0, ranked), ==, MUSTER_SENSOR_MAX_KEPT);
        g_assert_cmpfloat(ranked[0].score, ==, 3);
        result.targets[i] = ranked[1].target;
    }
}

static bool load_scout(const MusterHost *host)
{
    sim = host->simulation;
    queries = host->get_table(MUSTER_QUERY_TABLE);
    return sim->add_sensor(host, &(MusterSensorInfo){sizeof(MusterSensorInfo), "scout.row",
                                                     .make = make_row}) &&
           sim->add_function(host, &(MusterFunctionInfo){sizeof(MusterFunctionInfo), "runner_up",
                                                         "", "", true, find_runner_up});
}

static void test_a_plugin_makes_points_and_asks_for_the_ranking(void)
{
    static const MusterPlugin scout = {sizeof scout, MUSTER_PLUGIN_ABI, "scout", "", load_scout};
    g_autoptr(Game) game = game_describe(project);

    g_assert_true(muster_registry_add_plugin(game->registry, &scout, NULL));
    game_set(game, "project.plugins=['core', 'scout']");
    game_set(game, QUERY "={'source': {'use': 'scout.row'}, 'filters': {'short': 'target.y < "
                         "28.505'}, 'scores': {'far': {'weight': 3}}}");
    game_start(game, NULL);
    g_assert_cmpfloat(game_ask(game, "me", "q.count == 800 and q.y == 28.5"), ==, 1);
    g_assert_cmpfloat_with_epsilon(game_ask(game, "me", "runner_up().y"), 28.49, 1e-4);
}

static void assert_reported(const char *query, const char *id)
{
    g_autoptr(Game) game = describe(query);
    g_autoptr(MusterDiagnostics) found = game_diagnose(game);

    g_assert_cmpuint(muster_diagnostics_get_count(found), ==, 1);
    g_assert_cmpstr(muster_diagnostics_get(found, 0)->id, ==, id);
}

static void test_mistakes_are_reported(void)
{
    assert_reported("{'scores': {'near': {'value': 'distance(foe)'}}}", "score-same-for-all");
    assert_reported("{'source': {'use': 'core.ring', 'around': 'q'}}", "sensor-cycle");
    assert_reported("{'filters': {'new': 'target != q'}}", "sensor-cycle");
    assert_reported("{'source': {'use': 'core.ring'}, 'relation': 'enemy'}", "points-have-no-tags");
    assert_reported("{'source': {'use': 'core.grid'}, 'tags': ['mark']}", "points-have-no-tags");
    assert_reported("{'reserve': true, 'delay': 1}", "delayed-query-reserves");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    ADD_TEST("queries", each_source_makes_its_points);
    ADD_TEST("queries", cover_is_beside_walls_and_bodies_and_away_from_the_threat);
    ADD_TEST("queries", points_lie_where_the_asker_can_walk_unless_it_says_otherwise);
    ADD_TEST("queries", every_candidate_counts_up_to_a_limit_that_is_named);
    ADD_TEST("queries", scores_are_scaled_weighted_and_bent);
    ADD_TEST("queries", entities_and_the_points_of_any_source_are_scored);
    ADD_TEST("queries", it_draws_among_the_best_and_keeps_what_it_drew);
    ADD_TEST("queries", it_does_not_flip_between_points_that_are_nearly_equal);
    ADD_TEST("queries", askers_with_any_brain_take_points_that_do_not_overlap);
    ADD_TEST("queries", a_crowd_that_wants_one_point_is_soon_under_way);
    ADD_TEST("queries", reserved_points_keep_their_distance_in_every_direction);
    ADD_TEST("queries", a_point_is_kept_while_it_is_used_and_then_released);
    ADD_TEST("queries", askers_that_steer_to_a_query_share_its_points_out);
    ADD_TEST("queries", a_match_is_the_same_on_any_threads_and_after_a_restore);
    ADD_TEST("queries", an_agent_passes_over_the_best_that_it_cannot_get_to);
    ADD_TEST("queries", a_point_is_explained_term_by_term_or_by_the_filter_that_it_fails);
    ADD_TEST("queries", a_plugin_makes_points_and_asks_for_the_ranking);
    ADD_TEST("queries", mistakes_are_reported);
    return g_test_run();
}
