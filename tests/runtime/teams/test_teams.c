#include "support/game.h"

#include <muster/tools/explain.h>
#include <muster/tools/scenario.h>

/* Blue has a, b, c and d, whose `skill` is 1 to 4. Red has r. Whoever's `wants` is set asks. */
static const char camp[] =
    "{'project': {'roles': {'scout': {'limit': 2}},"
    "  'teams': {'blue': {'stats': {'places': 1}, 'vars': {'rally': 'well', 'foe': 'none'}},"
    "            'red': {'stats': {'places': 0}}}},"
    " 'archetypes': {'unit': {'brain': 'mind', 'stats': {'skill': 0, 'wants': 1, 'won': 0},"
    "                         'vars': {'home': 'team.rally'}}},"
    " 'brains': {'mind': {'kind': 'fsm', 'states': {'idle': {}}}},"
    " 'maps': {'field': {'shapes': {'s': {'name': 'well', 'kind': 'point', 'at': [30, 31]}},"
    "  'entities': {"
    "   'a': {'archetype': 'unit', 'team': 'blue', 'at': [2, 2], 'stats': {'skill': 1}},"
    "   'd': {'archetype': 'unit', 'team': 'blue', 'at': [8, 2], 'stats': {'skill': 4}},"
    "   'b': {'archetype': 'unit', 'team': 'blue', 'at': [4, 2], 'stats': {'skill': 2}},"
    "   'c': {'archetype': 'unit', 'team': 'blue', 'at': [6, 2], 'stats': {'skill': 3}},"
    "   'r': {'archetype': 'unit', 'team': 'red', 'at': [20, 2]}}}}}";

#define CLAIM(rest) "{'use': 'core.claim_role', 'role': 'scout', 'suitability': 'skill'" rest "}"
#define FOR_EVER "{'use': 'core.wait', 'seconds': 99}"

/* Has the project take one step when the next tick's triggers run. */
static void act(Game *game, const char *step)
{
    g_autofree char *trigger =
        g_strdup_printf("project.triggers={'t%u': {'when': 'true', 'do': [%s]}}",
                        muster_match_get_tick(game->match), step);

    game_set(game, trigger);
    game_step(game, 1);
}

static void assert_scouts(Game *game, const char *expected)
{
    g_autoptr(GString) holders = g_string_new(NULL);

    for (const char *name = "abcdr"; *name; name++) {
        g_autofree char *question = g_strdup_printf("core.has_role(scout, %c)", *name);

        if (game_ask(game, NULL, question) != 0)
            g_string_append_c(holders, *name);
    }
    g_assert_cmpstr(holders->str, ==, expected);
}

static void assert_reason(Game *game, const char *entity, const char *pattern)
{
    MusterExplanation *explanation =
        muster_match_explain(game->match, muster_match_find_entity(game->match, entity));
    const char *reason = muster_node_find(explanation->now, "project.roles.scout", 0)->reason;

    g_test_message("%s", reason);
    g_assert_true(g_pattern_match_simple(pattern, reason));
    muster_explanation_free(explanation);
}

static void test_a_teams_var_is_shared_and_follows_edits_until_it_is_set(void)
{
    g_autoptr(Game) game = game_play(camp);

    g_assert_cmpfloat(game_ask(game, "a", "team.rally.y + home.x"), ==, 61);
    g_assert_cmpfloat(game_ask(game, "r", "exists(team.rally) + 2 * exists(teams.blue.rally)"), ==,
                      2);

    game_set(game, "project.teams.blue.vars.rally=b");
    g_assert_cmpfloat(game_ask(game, "a", "team.rally == b"), ==, 1);

    act(game,
        "{'use': 'core.set_var', 'of': 'team', 'var': 'rally', 'value': 'r'},"
        "{'use': 'core.set_var', 'of': 'target_team', 'target': 'r', 'var': 'foe', 'value': 'a'}");
    game_set(game, "project.teams.blue.vars.rally=c");
    g_assert_cmpfloat(game_ask(game, "d", "team.rally == r and not team.foe"), ==, 1);
    g_assert_cmpfloat(game_ask(game, "r", "team.foe.skill"), ==, 1);

    act(game, "{'use': 'core.destroy', 'target': 'r'}");
    g_assert_cmpfloat(game_ask(game, "d", "exists(team.rally)"), ==, 0);
}

static void test_a_moment_that_is_kept_as_a_scenario_has_the_teams_vars(void)
{
    g_autoptr(Game) game = game_describe(camp);
    bool passes = false;

    game_set(game, "brains.mind.states={'idle': {'transitions': [{'to': 'run', 'when': "
                   "'team.foe.x == 7'}]}, 'run': {}}");
    game_start(game, NULL);
    act(game, "{'use': 'core.set_var', 'of': 'team', 'var': 'foe', 'value': 'point(7, 9)'}");

    g_autoptr(MusterValue) scenario =
        muster_match_dup_scenario(game->match, muster_match_find_entity(game->match, "a"), &passes);

    g_assert_true(passes);
    g_assert_null(muster_value_get(scenario, "saved"));
    g_assert_cmpstr(muster_value_get_string(muster_value_get(scenario, "expect.0.state"), ""), ==,
                    "run");
}

static void check_problem(const char *assignment, const char *pattern)
{
    g_autoptr(Game) game = game_describe(camp);

    game_set(game, assignment);

    g_autoptr(MusterDiagnostics) problems = game_diagnose(game);
    g_assert_cmpuint(muster_diagnostics_get_count(problems), ==, 1);
    g_test_message("%s", muster_diagnostics_get(problems, 0)->message);
    g_assert_true(g_pattern_match_simple(pattern, muster_diagnostics_get(problems, 0)->message));
}

static void test_slips_with_vars_and_roles_are_reported(void)
{
    check_problem("archetypes.unit.body.speed=rally.x", "*Write team.rally.");
    check_problem("archetypes.unit.body.speed=team.raly.x", "*Did you mean “rally”?");
    check_problem("archetypes.unit.body.speed=core.has_role(scuot)", "*not a role*“scout”?");
    check_problem("project.teams.red.vars.places=none", "*already a stat*");
    check_problem("brains.mind.always=[{'use': 'core.claim_role', 'role': 'cook'}]",
                  "*not a role*");
    check_problem("brains.mind.always=[{'use': 'core.set_var', 'var': 'foe', 'value': 'self'}]",
                  "Only teams have*");
    check_problem("brains.mind.always=[{'use': 'core.set_var', 'of': 'team', 'var': 'home', "
                  "'value': 'self'}]",
                  "No team has*");
}

static void test_the_best_suited_get_a_role_and_the_others_are_told_why(void)
{
    g_autoptr(Game) game = game_describe(camp);

    game_set(game, "brains.mind.states.idle.enter=[" CLAIM(
                       "") ", {'use': 'core.add_stat', 'stat': 'won'}]");
    game_start(game, NULL);
    g_assert_cmpfloat(game_ask(game, "a", "core.role_free(scout)"), ==, 2);

    game_step(game, 3);
    assert_scouts(game, "cdr");
    g_assert_cmpfloat(game_ask(game, "a", "won + 2 * c.won + 4 * state.failed"), ==, 6);
    g_assert_cmpfloat(game_ask(game, "a", "core.role_count(scout) + 10 * core.role_free(scout, r)"),
                      ==, 12);
    g_assert_cmpfloat(game_ask(game, "a", "core.can_claim(scout) + 2 * core.can_claim(scout, d)"),
                      ==, 2);
    g_assert_cmpfloat(game_ask(game, "a", "core.role_holder(scout) == c"), ==, 1);
    assert_reason(game, "a", "refused 0.3 s ago: c was better suited, with 3 against 1");
    assert_reason(game, "c", "it has held it for 0.3 s");
}

static void test_a_place_is_freed_by_death_desertion_and_release(void)
{
    g_autoptr(Game) game = game_describe(camp);

    game_set(game, "project.roles.scout.limit=team.places");
    game_set(game, "brains.mind.states.idle.enter=[" CLAIM(", 'wait': true") "]");
    game_set(
        game,
        "brains.mind.always=[{'use': 'core.release_role', 'role': 'scout', 'when': 'not wants'}]");
    game_start(game, NULL);
    game_step(game, 3);
    assert_scouts(game, "d");
    assert_reason(game, "a", "*: d held the only place");
    assert_reason(game, "r", "*: the limit was 0");

    act(game, "{'use': 'core.destroy', 'target': 'd'}");
    g_assert_cmpfloat(game_ask(game, "a", "core.role_count(scout)"), ==, 0);
    game_step(game, 2);
    assert_scouts(game, "c");

    act(game, "{'use': 'core.change_team', 'target': 'c', 'team': 'red'}");
    game_step(game, 2);
    assert_scouts(game, "b");
    g_assert_cmpfloat(game_ask(game, "a", "core.team_count(unit) + 10 * core.team_count(unit, r)"),
                      ==, 22);

    act(game, "{'use': 'core.set_stat', 'target': 'b', 'stat': 'wants', 'value': 0}");
    game_step(game, 2);
    assert_scouts(game, "a");
}

static void test_the_least_suited_lose_a_role_whose_limit_falls(void)
{
    g_autoptr(Game) game = game_describe(camp);

    game_set(game, "project.roles.scout.limit=core.team_count(unit) * 0.8");
    game_set(game, "archetypes.unit.triggers={'t': {'on': 'spawn', 'do': [" CLAIM("") "]}}");
    game_start(game, NULL);
    game_step(game, 2);
    assert_scouts(game, "bcd");

    act(game, "{'use': 'core.destroy', 'target': 'a'}");
    assert_scouts(game, "cd");
    assert_reason(game, "b", "lost * the limit fell to 2");
}

static void test_a_release_takes_back_a_claim_of_the_same_tick(void)
{
    g_autoptr(Game) game = game_describe(camp);

    game_set(game, "archetypes.unit.triggers={'t': {'on': 'start', 'do': [" CLAIM(
                       "") "]},"
                           " 'u': {'on': 'start', 'when': 'skill == 4',"
                           "       'do': [{'use': 'core.release_role', 'role': 'scout'}]}}");
    game_start(game, NULL);
    game_step(game, 2);
    assert_scouts(game, "bcr");
}

static void test_a_claim_by_an_entity_that_an_edit_places_survives_a_save(void)
{
    g_autoptr(Game) game = game_describe(camp);

    game_set(game, "project.roles.scout.limit=9");
    game_set(game, "archetypes.unit.triggers={'t': {'on': 'spawn', 'do': [" CLAIM("") "]}}");
    game_start(game, NULL);
    game_step(game, 2);
    game_set(game, "maps.field.entities.e={'archetype': 'unit', 'team': 'blue', 'at': [9, 9]}");

    g_autoptr(GBytes) saved = muster_match_dup_snapshot(game->match);

    g_assert_true(muster_match_restore(game->match, saved, NULL));
    game_step(game, 2);
    g_assert_cmpfloat(game_ask(game, "a", "core.role_count(scout)"), ==, 5);
}

/* In each, those who want it claim the role and then do something else under the same heading. */
static void test_a_role_can_end_with_the_activity_in_every_kind_of_brain(void)
{
    static const char *const brains[] = {
        "{'kind': 'fsm', 'initial': 'try', 'states': {'rest': {'transitions': [{'to': 'try', "
        "'when':"
        " 'wants and core.can_claim(scout)'}]}, 'try': {'enter': [" CLAIM(
            ", 'until': 'activity_ends'") "], 'transitions': [{'to': 'rest', 'when': 'state.failed "
                                          "or not wants'}]}}}",

        "{'kind': 'utility', 'options': {'rest': {'score': 0.1, 'do': [{'use': 'core.wait'}]},"
        " 'try': {'score': 'wants and core.can_claim(scout)', 'do': [" CLAIM(
            ", 'until': 'activity_ends'") ", " FOR_EVER "]}}}",

        "{'kind': 'tree', 'root': {'node': 'guard', 'name': 'try', 'when': 'wants', 'child': {"
        " 'node': 'sequence', 'children': [{'node': 'do', 'do': [" CLAIM(
            ", 'until': 'activity_ends'") "]}, {'node': 'sequence', 'name': 'far', 'children': "
                                          "[{'node': 'sequence', 'name': 'farther',"
                                          " 'children': [{'node': 'do', 'name': 'look', 'do': "
                                          "[" FOR_EVER "]}]}]}]}}}",

        "{'kind': 'goap', 'facts': {'keen': 'wants', 'free': 'core.can_claim(scout)'},"
        " 'goals': {'scouted': {'priority': 'wants', 'state': {'seen': true}}},"
        " 'actions': {'ask': {'pre': {'free': true}, 'effects': {'picked': true}, 'do': [" CLAIM(
            ", 'until': 'goal_ends'") "]},"
                                      " 'look': {'pre': {'picked': true, 'keen': true}, 'effects': "
                                      "{'seen': true}, 'do': [" FOR_EVER "]}}}",
    };

    for (size_t i = 0; i < G_N_ELEMENTS(brains); i++) {
        g_autoptr(Game) game = game_describe(camp);
        g_autofree char *brain = g_strconcat("brains.mind=", brains[i], NULL);

        g_test_message("%s", brain);
        game_set(game, brain);
        game_set(game, "project.roles.scout.limit=4");
        game_start(game, NULL);
        game_step(game, 20);
        assert_scouts(game, "abcdr");

        /* The new role and the new team take the numbers that the old ones had. */
        game_set(game, "project.roles.cook={}");
        game_set(game, "project.teams.amber={}");
        act(game, "{'use': 'core.set_stat', 'target': 'b', 'stat': 'wants', 'value': 0}");
        game_step(game, 20);
        assert_scouts(game, "acdr");
        assert_reason(game, "a", "it has held it for * s, and keeps it until * ends");
    }
}

static const MusterSimulation *sim;
static const MusterTeamsTable *teams;
static const MusterTravelTable *travel;

typedef struct Draft {
    uint32_t role;
    uint32_t var;
    const MusterFormula *sign;
} Draft;

static const MusterSetting draft_settings[] = {
    {"role", MUSTER_SETTING_REFERENCE, .refers = MUSTER_REFERS_ROLE, .initial = "scout",
     MUSTER_AT(Draft, role)},
    {"var", MUSTER_SETTING_REFERENCE, .refers = MUSTER_REFERS_VAR, .initial = "rally",
     MUSTER_AT(Draft, var)},
    {"sign", MUSTER_SETTING_FORMULA, .initial = "-1", MUSTER_AT(Draft, sign)},
    {0},
};

/* All give up the role, and claim it again by how far they have to walk to their team's var. */
static void draft_range(const MusterRange *range, void *data)
{
    const Draft *draft = data;
    float sign = sim->evaluate_for(range->context, draft->sign, (MusterEntity){0});
    MusterTarget from[MUSTER_RANGE_MAX];
    MusterTarget to[MUSTER_RANGE_MAX];
    float distances[MUSTER_RANGE_MAX];

    for (uint32_t i = 0; i < range->count; i++) {
        from[i] = muster_target_entity(range->entities[i]);
        to[i] = teams->var(range->context, range->teams[i], draft->var);
    }
    travel->walk_distances(range, from, to, distances);
    for (uint32_t i = 0; i < range->count; i++) {
        teams->release(range->context, range->entities[i], draft->role);
        teams->claim(range->context, range->entities[i], draft->role, sign * distances[i],
                     MUSTER_TENURE_UNTIL_RELEASED);
    }
}

static void run_draft(MusterContext *context, const void *settings)
{
    sim->each(context, 0, draft_range, (void *)settings);
}

static bool load_court(const MusterHost *host)
{
    static const MusterSystemInfo draft = {
        sizeof draft, "court.draft", MUSTER_SETTINGS(Draft, draft_settings), .tick = run_draft};

    sim = host->simulation;
    teams = host->get_table(MUSTER_TEAMS_TABLE);
    travel = host->get_table(MUSTER_TRAVEL_TABLE);
    return sim->add_system(host, &draft);
}

static void test_a_plugins_system_gives_out_roles_by_its_settings(void)
{
    static const MusterPlugin court = {sizeof court, MUSTER_PLUGIN_ABI, "court", "Court",
                                       load_court};
    g_autoptr(Game) game = game_describe(camp);

    g_assert_true(muster_registry_add_plugin(game->registry, &court, NULL));
    game_set(game, "project.plugins=['core', 'court']");
    game_start(game, NULL);
    game_step(game, 1);
    assert_scouts(game, "cdr");

    game_set(game, "project.systems.court.draft.sign=team.places");
    game_step(game, 1);
    assert_scouts(game, "abr");
}

static Game *play_crowd(uint32_t threads)
{
    Game *game = game_describe(camp);

    game_set(game, "project.roles.scout.limit=50");
    game_set(game, "maps.field.shapes.y={'name': 'yard', 'at': [0, 0], 'size': [64, 64]}");
    game_set(game,
             "project.triggers={'t': {'on': 'start', 'do': [{'use': 'core.spawn', 'archetype':"
             " 'unit', 'team': 'blue', 'count': 540, 'target': 'random_point(yard)'}]}}");
    game_set(game, "brains.mind.states.idle.act=[{'use': 'core.claim_role', 'role': 'scout',"
                   " 'suitability': '-core.walk_distance(team.rally)'},"
                   " {'use': 'core.set_var', 'of': 'team', 'var': 'rally', 'value': 'self'},"
                   " {'use': 'core.release_role', 'role': 'scout', 'when': 'random() < 0.3'}]");
    game_set(
        game,
        "brains.mind.always=[{'use': 'core.march', 'target': 'well', 'squad': 'self.x > 32'}]");
    game_paint(game, 20, 10, 1, 40, 1);
    game_start(game, &(MusterMatchOptions){.threads = threads});
    return game;
}

static void test_teamwork_is_the_same_on_any_threads_and_after_a_save(void)
{
    g_autoptr(Game) alone = play_crowd(1);
    g_autoptr(Game) shared = play_crowd(4);

    game_step(shared, 6);

    g_autoptr(GBytes) saved = muster_match_dup_snapshot(shared->match);

    g_assert_true(muster_match_restore(shared->match, saved, NULL));
    game_step(shared, 7);
    game_step(alone, 13);
    g_assert_cmpfloat(game_ask(alone, "a", "core.team_count(unit)"), ==, 544);
    g_assert_cmpfloat(game_ask(alone, "a", "core.role_count(scout)"), >, 20);
    g_assert_cmpfloat(game_ask(alone, "a", "core.role_count(scout)"), <=, 50);
    g_assert_cmpuint(muster_match_hash(alone->match), ==, muster_match_hash(shared->match));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    ADD_TEST("teams", a_teams_var_is_shared_and_follows_edits_until_it_is_set);
    ADD_TEST("teams", a_moment_that_is_kept_as_a_scenario_has_the_teams_vars);
    ADD_TEST("teams", slips_with_vars_and_roles_are_reported);
    ADD_TEST("teams", the_best_suited_get_a_role_and_the_others_are_told_why);
    ADD_TEST("teams", a_place_is_freed_by_death_desertion_and_release);
    ADD_TEST("teams", the_least_suited_lose_a_role_whose_limit_falls);
    ADD_TEST("teams", a_release_takes_back_a_claim_of_the_same_tick);
    ADD_TEST("teams", a_claim_by_an_entity_that_an_edit_places_survives_a_save);
    ADD_TEST("teams", a_role_can_end_with_the_activity_in_every_kind_of_brain);
    ADD_TEST("teams", a_plugins_system_gives_out_roles_by_its_settings);
    ADD_TEST("teams", teamwork_is_the_same_on_any_threads_and_after_a_save);
    return g_test_run();
}
