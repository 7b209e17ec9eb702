#include "support/game.h"
#include "support/reasons.h"

#include <muster/tools/explain.h>
#include <muster/tools/stalls.h>

/* A wall runs down column 30. `me` and a tree are west of it, and a rock and a foe just east. */
static const char project[] =
    "{'archetypes': {"
    "  'agent': {'brain': 'b', 'stats': {'n': 0, 'health': 9}},"
    "  'tree': {'body': {'kind': 'static'}, 'stats': {'amount': 0}},"
    "  'rock': {'body': {'kind': 'static'}},"
    "  'gate': {'body': {'kind': 'static', 'footprint': [1, 1]}, 'stats': {'health': 9999}},"
    "  'dummy': {'stats': {'health': 9999}}},"
    " 'brains': {'b': {'kind': 'fsm', 'states': {'a': {}}}},"
    " 'maps': {'field': {"
    "  'shapes': {'w': {'name': 'west', 'kind': 'point', 'at': [5, 10]},"
    "   'e': {'name': 'east', 'kind': 'point', 'at': [25, 10]}},"
    "  'entities': {"
    "   'me': {'archetype': 'agent', 'team': 'blue', 'at': [15, 10]},"
    "   'oak': {'archetype': 'tree', 'at': [15.5, 14.5]},"
    "   'stone': {'archetype': 'rock', 'at': [40.5, 10.5]},"
    "   'foe': {'archetype': 'dummy', 'team': 'red', 'at': [31.4, 10.5]}}}}}";

#define MOVE(target) "{'use': 'core.move', 'target': '" target "'}"
#define WAIT(seconds) "{'use': 'core.wait', 'seconds': " seconds "}"
#define COUNT "{'use': 'core.add_stat', 'stat': 'n'}"

#define SET(value) "{'use': 'core.set_stat', 'stat': 'n', 'value': '" value "'}"
#define SAY "{'use': 'core.text', 'text': 'Hm', 'overhead': true}"
#define DRIVE(x) "{'use': 'core.drive', 'x': '" x "'}"

#define FSM(states) "{'kind': 'fsm', 'states': {" states "}}"
#define STATE(name, body, to, when)                                                                \
    "'" name "': {" body "'transitions': [{'to': '" to "', 'when': '" when "'}]}"
#define ACT(steps) "'act': [" steps "], "
#define FLIPPER FSM(STATE("a", "", "b", "true") ", " STATE("b", "", "a", "true"))

/* Its one goal is never met. */
#define WORKER(action, rest)                                                                       \
    "{'kind': 'goap', 'sensors': {'trees': {'tags': ['tree'], 'radius': 50},"                      \
    " 'rocks': {'tags': ['rock'], 'radius': 50}, 'gates': {'tags': ['gate'], 'radius': 50}},"      \
    " 'goals': {'work': {'state': {'done': true}}},"                                               \
    " 'actions': {'toil': {'effects': {'done': true}, " action "}}" rest "}"

/* Whichever place is further away is the more urgent, once it is by a margin. */
#define TORN(commitment)                                                                           \
    "{'kind': 'goap', 'goals': {"                                                                  \
    " 'w': {'state': {'w': true}, 'priority': 'distance(west)', 'commitment': " commitment "},"    \
    " 'e': {'state': {'e': true}, 'priority': 'distance(east)', 'commitment': " commitment "}},"   \
    " 'actions': {'go_west': {'effects': {'w': true}, 'target': 'west', 'range': 1},"              \
    " 'go_east': {'effects': {'e': true}, 'target': 'east', 'range': 1}}}"

#define TREE(children) "{'kind': 'tree', 'root': {'node': 'selector', 'children': [" children "]}}"
#define DO(steps) "{'node': 'do', 'do': [" steps "]}"
#define NAMED(name, steps) "{'node': 'do', 'name': '" name "', 'do': [" steps "]}"
#define BOTH(first, second) "{'node': 'sequence', 'children': [" first ", " second "]}"
#define GUARD(when, child) "{'node': 'guard', 'when': '" when "', 'child': " child "}"

/* The first option wins while its condition holds. */
#define EITHER(when, first, second)                                                                \
    "{'kind': 'utility', 'options': {'a': {'score': '" when "', 'do': [" first "]},"               \
    " 'b': {'score': 0.5, 'do': [" second "]}}}"

static Game *describe(const char *brain)
{
    Game *game = game_describe(project);
    g_autofree char *assignment = g_strconcat("brains.b=", brain, NULL);

    game_paint(game, 30, 0, 1, 64, 1);
    game_set(game, assignment);
    return game;
}

/* The kinds so far, with commas between. */
static char *dup_kinds(const Game *game)
{
    g_autoptr(GPtrArray) stalls = muster_match_dup_stalls(game->match);
    GString *kinds = g_string_new(NULL);

    for (guint i = 0; i < stalls->len; i++)
        g_string_append_printf(kinds, "%s%s", i ? "," : "",
                               muster_stall_kind_name(((MusterStall *)stalls->pdata[i])->kind));
    return g_string_free(kinds, FALSE);
}

static void expect_after(Game *game, uint32_t ticks, const char *expected)
{
    game_step(game, ticks);

    g_autofree char *kinds = dup_kinds(game);
    g_assert_cmpstr(kinds, ==, expected);
}

/* Stalls must show within half a minute, and none may be invented in two. */
static void expect_of_each(const char *const *brains, const char *expected)
{
    for (const char *const *brain = brains; *brain; brain++) {
        g_autoptr(Game) game = describe(*brain);

        g_test_message("%s", *brain);
        game_start(game, NULL);
        expect_after(game, *expected ? 300 : 1200, expected);
    }
}

static void test_changing_its_mind_with_nothing_done_is_dithering(void)
{
    static const char *const brains[] = {
        FLIPPER,
        FSM(STATE("a", "", "b", "state.done") ", " STATE("b", "", "c", "true") ", " STATE(
            "c", "", "a", "n == 0")),
        FSM(STATE("a", ACT(MOVE("east")), "b", "self.x > 18") ", " STATE(
            "b", "'enter': [" COUNT "], " ACT(MOVE("west")), "a", "self.x < 17")),
        FSM(STATE("a", ACT(MOVE("east")), "b", "self.x > 15.1") ", " STATE(
            "b", ACT("{'use': 'core.drive', 'x': -1}"), "a", "self.x <= 15.1")),
        FSM(STATE("a", ACT(MOVE("east")), "b", "self.x > 18") ", " STATE("b", ACT(MOVE("west")),
                                                                         "a", "self.x < 12")),
        FSM(STATE("a", ACT(COUNT ", " MOVE("east")), "b",
                  "self.x > 18") ", " STATE("b", ACT(COUNT ", " MOVE("west")), "a", "self.x < 17")),
        FSM(STATE("a", ACT(SET("1")), "b", "n == 1") ", " STATE("b", ACT(SET("0")), "a", "n == 0")),
        FSM(STATE("a", "'enter': [" SAY "], ", "b", "true") ", " STATE(
            "b", ACT(SET("health") ", " SAY ", " WAIT("0.3")), "a", "true")),
        TORN("0"),
        TORN("1"),
        TREE(GUARD("time < 0.05", DO(MOVE("west"))) ", " GUARD(
            "self.x > 19", DO(MOVE("west"))) ", " DO(MOVE("east"))),
        EITHER("self.x > 15", MOVE("west"), MOVE("east")),
        EITHER("time % 0.4 > 0.15", WAIT("5"), WAIT("5")),
        TREE(GUARD("self.x > 15", BOTH(DO(SAY), DO(MOVE("west")))) ", " DO(MOVE("east"))),
        TREE(GUARD("self.x > 12 and n", DO(MOVE("west"))) ", " BOTH(
            DO(SET("0")), GUARD("self.x < 18", DO(MOVE("east")))) ", " DO(SET("1"))),
        NULL,
    };

    expect_of_each(brains, "dithering");
}

static void test_trying_and_getting_nowhere_is_being_stuck(void)
{
    static const char *const brains[] = {
        FSM("'a': {'act': [" COUNT ", " MOVE("stone") "]}"),
        FSM(STATE("a", ACT(MOVE("stone")), "b", "state.failed") ", " STATE("b", ACT(WAIT("2")), "a",
                                                                           "state.done")),
        FSM("'a': {'act': [{'use': 'core.move', 'target': 'foe', 'within': 2},"
            " {'use': 'combat.melee', 'target': 'foe'}]}"),
        FSM("'a': {'act': [" DRIVE("1") "]}"),
        WORKER("'target': 'rocks', 'range': 1", ""),
        WORKER("'target': 'rocks', 'range': 1", ", 'idle': [" MOVE("random_point(self, 3)") "]"),
        WORKER("'target': 'trees', 'do': [{'use': 'core.transfer', 'into': 'n'}]", ""),
        WORKER("'timeout': 3, 'do': [" WAIT("9") "]", ""),
        NULL,
    };

    expect_of_each(brains, "stuck");
}

static void test_a_goal_without_a_plan_is_noticed(void)
{
    static const char *const brains[] = {
        WORKER("'target': 'gates'", ""),
        WORKER("'target': 'gates', 'reserve': true", ", 'idle': [" WAIT("1") "]"),
        WORKER("'pre': {'done': true}", ", 'think_every': 4"),
        WORKER("'when': 'n < 3', 'do': [" COUNT "]", ""),
        NULL,
    };

    expect_of_each(brains, "no_plan");
}

static void test_agents_that_work_or_are_content_do_not_stall(void)
{
    static const char *const brains[] = {
        FSM("'a': {}"),
        FSM("'a': {'act': [" MOVE("west") "]}"),
        FSM(STATE("a", "", "b", "state.time > 0.1") ", " STATE("b", "", "a", "state.time > 0.1")),
        FSM(STATE("a", ACT(WAIT("0.2")), "a", "state.done")),
        FSM(STATE("a", ACT(COUNT), "b", "n % 2") ", " STATE("b", ACT(COUNT), "a", "true")),
        FSM(STATE("a",
                  ACT("{'use': 'combat.shoot', 'target': 'foe', 'interval': 0.1,"
                      " 'through_walls': true}"),
                  "b", "true") ", " STATE("b", "", "a", "true")),
        FSM(STATE("a", ACT(MOVE("east")), "b", "distance(east) < 1") ", " STATE(
            "b", ACT(MOVE("west")), "a", "distance(west) < 1")),
        FSM(STATE("a", ACT("{'use': 'core.drive', 'x': 1, 'y': 0.14}"), "b",
                  "self.x > 18") ", " STATE("b", ACT("{'use': 'core.drive', 'x': -1, 'y': 0.14}"),
                                            "a", "self.x < 18")),
        "{'kind': 'fsm', 'sensors': {'near': {'relation': 'enemy', 'radius': 1}},"
        " 'states': {'a': {'act': [{'use': 'combat.melee', 'target': 'near'}]}}}",
        FSM(STATE("a", ACT(SET("n + 1")), "b", "true") ", " STATE("b", ACT(SET("self.n + 1")), "a",
                                                                  "true")),
        FSM(STATE("a", ACT(SAY), "b", "self.x > 0 and state.time > 0.2") ", " STATE(
            "b", ACT(SET("1")), "a", "state.time > 0.2")),
        TORN("99"),
        EITHER("time % 20 > 10", WAIT("60"), WAIT("60")),
        EITHER("time % 1 > 0.45", COUNT ", " WAIT("2"), WAIT("10")),
        TREE(GUARD("time % 1 > 0.45", DO(COUNT ", " WAIT("2"))) ", " DO(WAIT("10"))),
        TREE(GUARD("time % 1 > 0.45", DO(COUNT)) ", " DO(WAIT("10"))),
        TREE(DO(SET("1"))),
        WORKER("'do': [" COUNT "]", ""),
        WORKER("'do': [" WAIT("100") "]", ""),
        WORKER("'cooldown': 50", ""),
        WORKER("'when': 'n < 3', 'do': [" COUNT "]", ", 'idle': [" WAIT("1") "]"),
        "{'kind': 'goap', 'facts': {'calm': 'time % 20 > 10'},"
        " 'goals': {'rest': {'state': {'calm': true}}},"
        " 'actions': {'no': {'effects': {'calm': true}, 'when': 'false'}}}",
        NULL,
    };

    expect_of_each(brains, "");
}

static void test_a_body_that_its_steering_presses_at_a_wall_is_stuck(void)
{
    static const char *const cases[][2] = {{"stone", "stuck"}, {"oak", ""}, {"east", ""}};

    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Game) game = describe(FSM("'a': {}"));
        g_autofree char *profile = g_strdup_printf(
            "steering.s={'behaviours': {'go': {'use': 'steering.follow', 'goal': '%s'}}}",
            cases[i][0]);

        game_set(game, profile);
        game_set(game, "archetypes.agent={'steering': 's'}");
        game_set(game, "maps.field.entities.foe.at=[50, 50]");
        game_start(game, NULL);
        expect_after(game, 300, cases[i][1]);
    }
}

static void add_agents(Game *game, const char *count)
{
    g_autofree char *assignment =
        g_strdup_printf("project.triggers.go={'on': 'start', 'do': [{'use': 'core.spawn', "
                        "'archetype': 'agent', 'count': %s, 'target': 'east', 'spread': 4}]}",
                        count);

    game_set(game, assignment);
}

/* The oak is between the agent and the point (15.5, 20). */
static void test_pressing_on_a_structure_is_being_stuck_unless_that_is_the_target(void)
{
    static const char *const cases[][2] = {
        {"'use': 'steering.seek', 'target': 'point(15.5, 20)'", "stuck"},
        {"'use': 'steering.follow', 'goal': 'point(15.5, 20)'", "stuck"},
        {"'use': 'steering.seek', 'target': 'oak'", ""},
        {"'use': 'steering.seek', 'target': 'point(15.5, 14.5)'", ""},
        {"'use': 'steering.seek', 'tags': ['tree'], 'radius': 9", ""},
        {"'use': 'steering.follow', 'targets': ['foe', 'oak']", ""},
    };

    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Game) game = describe(FSM("'a': {}"));
        g_autofree char *profile =
            g_strdup_printf("steering.s={'behaviours': {'go': {%s}}}", cases[i][0]);

        game_set(game, profile);
        game_set(game, "archetypes.agent={'steering': 's'}");
        game_set(game, "maps.field.entities.me.at=[15.5, 10]");
        game_paint(game, 0, 14, 15, 1, 1);
        game_paint(game, 16, 14, 14, 1, 1);
        game_start(game, NULL);
        expect_after(game, 200, cases[i][1]);
        g_assert_true(game_ask(game, "me", "self.y > 13.5 and self.y < 14"));
    }
}

static void test_wanderers_do_not_linger_in_corners(void)
{
    g_autoptr(Game) game = describe(FSM("'a': {}"));

    game_set(game, "steering.s={'behaviours': {'roam': {'use': 'steering.wander', 'jitter': 15}}}");
    game_set(game, "archetypes.agent={'steering': 's'}");
    add_agents(game, "20");
    game_start(game, NULL);
    expect_after(game, 1200, "");
}

static void test_a_player_may_drive_at_a_wall(void)
{
    g_autoptr(Game) game = describe(FSM("'a': {'act': [" DRIVE("1 + input.push") "]}"));

    game_set(game, "project.input={'push': {'keys': ['d']}}");
    game_start(game, NULL);
    expect_after(game, 300, "");
    g_assert_true(game_ask(game, "me", "self.x > 29"));
}

static void test_one_that_waits_for_a_reserved_target_does_not_stall(void)
{
    g_autoptr(Game) game =
        describe(WORKER("'target': 'trees', 'reserve': true, 'do': [" WAIT("100") "]", ""));

    add_agents(game, "3");
    game_start(game, NULL);
    expect_after(game, 900, "");
}

#define SHY "steering.s={'behaviours': {'apart': {'use': 'steering.separation'}}}"

static void test_those_round_a_full_goal_do_not_stall(void)
{
    static const char *const cases[][2] = {
        {WORKER("'target': 'east', 'range': 0.5, 'do': [" WAIT("100") "]", ""), "steering.s={}"},
        {FSM("'a': {'act': [" MOVE("east") "]}"), SHY},
    };

    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Game) game = describe(cases[i][0]);

        game_set(game, cases[i][1]);
        game_set(game, "archetypes.agent.steering='s'");
        add_agents(game, "14");
        game_start(game, NULL);
        expect_after(game, 600, "");
    }
}

static void test_one_that_keeps_bouncing_off_a_blocker_is_stuck(void)
{
    g_autoptr(Game) game = describe(FSM("'a': {'act': [" MOVE("stone") "]}"));

    game_set(game, SHY);
    game_set(game, "archetypes.agent.steering='s'");
    game_set(game, "archetypes.dummy.body={'speed': 0, 'mass': 1000}");
    game_paint(game, 31, 0, 3, 64, 1);
    game_paint(game, 30, 10, 4, 1, 0);
    game_start(game, NULL);
    expect_after(game, 450, "stuck");
}

static void test_a_horde_that_presses_on_a_gate_which_it_is_breaking_does_not_stall(void)
{
    static const char *const brains[] = {
        FSM("'a': {'act': [" MOVE("door") ", {'use': 'combat.melee', 'target': 'door'}]}"),
        WORKER("'target': 'gates', 'range': 0.5, 'do': [{'use': 'combat.melee'}]", ""),
    };

    for (size_t i = 0; i < G_N_ELEMENTS(brains); i++) {
        g_autoptr(Game) game = describe(brains[i]);

        game_paint(game, 30, 20, 1, 1, 0);
        game_set(game, "maps.field.entities.door={'archetype': 'gate', 'name': 'door', 'at': "
                       "[30.5, 20.5]}");
        add_agents(game, "80");
        game_start(game, NULL);
        expect_after(game, 900, "");
        g_assert_cmpfloat(game_ask(game, "door", "health"), <, 9500);
    }
}

static void test_a_stall_names_its_agents_and_outlasts_them(void)
{
    g_autoptr(Game) game = describe(FLIPPER);

    add_agents(game, "4");
    game_set(game, "archetypes.agent.triggers.end={'when': 'time > 20', 'do': [{'use': "
                   "'core.destroy'}]}");
    game_start(game, NULL);
    game_step(game, 150);

    g_autoptr(GPtrArray) during = muster_match_dup_stalls(game->match);
    const MusterStall *stall = during->pdata[0];
    g_autoptr(MusterExplanation) explanation = muster_match_explain(game->match, stall->entity);

    g_assert_cmpstr(stall->archetype, ==, "agent");
    g_assert_cmpuint(stall->count, ==, 5);
    g_assert_cmpuint(stall->present, ==, 5);
    g_assert_true(stall->tick >= 60 && stall->tick < 80);
    g_assert_true(g_str_has_prefix(stall->path, "brains.b.states."));
    g_assert_cmpstr(stall->description, ==,
                    "“agent” dithers between “a” and “b”, and gets nothing done.");
    g_assert_nonnull(reasons_find(explanation->now, stall->description));

    game_step(game, 100);

    g_autoptr(GPtrArray) after = muster_match_dup_stalls(game->match);
    stall = after->pdata[0];
    g_assert_cmpuint(stall->count, ==, 5);
    g_assert_cmpuint(stall->present, ==, 0);
}

static void test_one_that_is_stuck_is_told_by_what_it_keeps_trying(void)
{
    static const char *const cases[][2] = {
        {WORKER("'target': 'rocks', 'range': 1", ", 'idle': [" WAIT("1") "]"),
         "brains.b.actions.toil"},
        {WORKER("'when': 'n < 1', 'do': [" COUNT "]", ", 'idle': [" MOVE("stone") "]"),
         "brains.b.idle"},
        {TREE(DO(MOVE("stone")) ", " DO(MOVE("none")) ", " DO(WAIT("1"))),
         "brains.b.root.children.0"},
    };

    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Game) game = describe(cases[i][0]);

        game_start(game, NULL);
        expect_after(game, 205, "stuck");

        g_autoptr(GPtrArray) stalls = muster_match_dup_stalls(game->match);
        g_assert_cmpstr(((const MusterStall *)stalls->pdata[0])->path, ==, cases[i][1]);
    }
}

static void test_a_stall_calls_nodes_by_their_names(void)
{
    g_autoptr(Game) game =
        describe(TREE(GUARD("self.x > 15", NAMED("flee", MOVE("west"))) ", " DO(MOVE("east"))));

    game_start(game, NULL);
    expect_after(game, 300, "dithering");

    g_autoptr(GPtrArray) stalls = muster_match_dup_stalls(game->match);
    g_assert_nonnull(
        strstr(((const MusterStall *)stalls->pdata[0])->description, "between “flee” and “move”"));
}

static uint32_t count_present(const Game *game)
{
    g_autoptr(GPtrArray) stalls = muster_match_dup_stalls(game->match);

    return stalls->len > 0 ? ((const MusterStall *)stalls->pdata[0])->present : 0;
}

static void test_a_stall_is_rewound_with_the_match_and_ends_with_its_cause(void)
{
    static const char *const cases[][2] = {
        {FLIPPER, "brains.b.states.a.transitions=[]"},
        {WORKER("'target': 'rocks', 'range': 1", ""), "tilesets.walls.tiles.1.solid=false"},
        {WORKER("'when': 'n', 'do': [" WAIT("99") "]", ""), "archetypes.agent.stats.n=1"},
    };

    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Game) game = describe(cases[i][0]);

        game_start(game, NULL);
        game_step(game, 50);

        g_autoptr(GBytes) early = muster_match_dup_snapshot(game->match);

        game_step(game, 150);
        uint64_t hash = muster_match_hash(game->match);

        g_assert_true(muster_match_restore(game->match, early, NULL));
        expect_after(game, 0, "");
        game_step(game, 150);
        g_assert_cmpuint(count_present(game), ==, 1);
        g_assert_cmpuint(muster_match_hash(game->match), ==, hash);

        game_set(game, cases[i][1]);
        game_step(game, 100);
        g_assert_cmpuint(count_present(game), ==, 0);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    ADD_TEST("stalls", changing_its_mind_with_nothing_done_is_dithering);
    ADD_TEST("stalls", trying_and_getting_nowhere_is_being_stuck);
    ADD_TEST("stalls", a_goal_without_a_plan_is_noticed);
    ADD_TEST("stalls", agents_that_work_or_are_content_do_not_stall);
    ADD_TEST("stalls", a_body_that_its_steering_presses_at_a_wall_is_stuck);
    ADD_TEST("stalls", pressing_on_a_structure_is_being_stuck_unless_that_is_the_target);
    ADD_TEST("stalls", wanderers_do_not_linger_in_corners);
    ADD_TEST("stalls", a_player_may_drive_at_a_wall);
    ADD_TEST("stalls", one_that_waits_for_a_reserved_target_does_not_stall);
    ADD_TEST("stalls", those_round_a_full_goal_do_not_stall);
    ADD_TEST("stalls", one_that_keeps_bouncing_off_a_blocker_is_stuck);
    ADD_TEST("stalls", a_horde_that_presses_on_a_gate_which_it_is_breaking_does_not_stall);
    ADD_TEST("stalls", a_stall_names_its_agents_and_outlasts_them);
    ADD_TEST("stalls", one_that_is_stuck_is_told_by_what_it_keeps_trying);
    ADD_TEST("stalls", a_stall_calls_nodes_by_their_names);
    ADD_TEST("stalls", a_stall_is_rewound_with_the_match_and_ends_with_its_cause);
    return g_test_run();
}
