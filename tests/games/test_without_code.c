/* Two games that are only documents: the Village template, and a stealth level. */
#include "support/game.h"

#include <muster/authoring.h>
#include <muster/scenario.h>

#define VILLAGE "../data/projects/village"
#define STEALTH "games/stealth"

/* Five minutes of play. */
#define TICK_LIMIT 9000

static Game *load(const char *folder)
{
    g_autofree char *path = g_test_build_filename(G_TEST_DIST, folder, NULL);
    g_autoptr(GError) error = NULL;
    Game *game = g_new0(Game, 1);

    game->registry = muster_registry_new();
    game->source = muster_source_load(muster_registry_get_catalog(game->registry), path, &error);
    g_assert_no_error(error);
    return game;
}

static MusterOutcome play_to_the_end(Game *game, uint64_t seed)
{
    game_start(game, &(MusterMatchOptions){.seed = seed, .threads = 1});
    while (muster_match_get_tick(game->match) < TICK_LIMIT &&
           muster_match_get_outcome(game->match) == MUSTER_OUTCOME_RUNNING)
        game_step(game, 1);
    return muster_match_get_outcome(game->match);
}

static void has_no_warning(const void *folder)
{
    g_autoptr(Game) game = load(folder);
    g_autoptr(MusterDiagnostics) problems = game_diagnose(game);

    muster_authoring_check(game->source, problems);
    if (muster_diagnostics_get_count(problems) > 0)
        g_error("%s", muster_diagnostic_format(muster_diagnostics_get(problems, 0)));
}

static void scenarios_pass(const void *folder)
{
    g_autoptr(Game) game = load(folder);
    g_autoptr(MusterContent) content = game_dup_content(game);
    const MusterValue *scenarios =
        muster_value_get(muster_source_get_tree(game->source), "scenarios");

    g_assert_cmpuint(muster_value_get_count(scenarios), >=, 5);
    for (size_t i = 0; i < muster_value_get_count(scenarios); i++) {
        const char *id = muster_value_get_key(scenarios, i);
        g_autoptr(MusterScenarioResult) result = muster_scenario_run(content, id, NULL);

        g_assert_nonnull(result);
        if (!result->ok)
            g_test_fail_printf("%s: %s", id, result->failures[0]);
    }
}

/* Each case takes one mechanism away, and its scenario must notice. */
static void scenarios_catch_a_spoilt_design(void)
{
    static const struct {
        const char *folder;
        const char *change;
        const char *scenario;
    } cases[] = {
        {VILLAGE, "brains.woodcutter.actions.chop.reserve=false", "shares-out-trees"},
        {VILLAGE, "brains.woodcutter.actions.eat_at_home.cost=0", "eats-the-nearest-meal"},
        {VILLAGE, "steering.flock.behaviours.cohesion.weight=0", "sheep-flock"},
        {STEALTH, "brains.guard.sensors.intruder.arc=360", "sees-only-its-cone"},
        {STEALTH, "brains.guard.sensors.intruder.line_of_sight=false", "walls-hide"},
        {STEALTH, "brains.guard.sensors.intruder.delay=0", "sees-ahead"},
        {STEALTH, "brains.hero.states.run.act.0.radius=1", "hears-running"},
        {STEALTH, "brains.guard.always.0.value=intruder", "searches-and-gives-up"},
    };

    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Game) game = load(cases[i].folder);

        game_set(game, cases[i].change);

        g_autoptr(MusterContent) content = game_dup_content(game);
        g_autoptr(MusterScenarioResult) result =
            muster_scenario_run(content, cases[i].scenario, NULL);

        g_assert_nonnull(result);
        if (result->ok)
            g_test_fail_printf("%s passes with %s", cases[i].scenario, cases[i].change);
    }
}

static void some_seeds_win_and_some_lose(void)
{
    const uint64_t last_seed = 12;
    bool has_won = false;
    bool has_lost = false;

    for (uint64_t seed = 1; seed <= last_seed && !(has_won && has_lost); seed++) {
        g_autoptr(Game) game = load(VILLAGE);
        MusterOutcome outcome = play_to_the_end(game, seed);

        g_assert_cmpint(outcome, !=, MUSTER_OUTCOME_RUNNING);
        g_assert_cmpuint(game_count(game, "actions.deliver"), >, 0);
        g_assert_cmpuint(game_count(game, "actions.eat_berries"), >, 0);
        g_assert_cmpuint(game_count(game, "states.feed"), >, 0);
        has_won |= outcome == MUSTER_OUTCOME_VICTORY;
        has_lost |= outcome == MUSTER_OUTCOME_DEFEAT;
    }
    g_assert_true(has_won);
    g_assert_true(has_lost);
}

static void harmless_wolves_take_no_sheep_and_the_village_wins(void)
{
    g_autoptr(Game) game = load(VILLAGE);

    game_set(game, "archetypes.wolf.stats.bite=0");
    g_assert_cmpint(play_to_the_end(game, 1), ==, MUSTER_OUTCOME_VICTORY);
    g_assert_cmpfloat(game_ask(game, NULL, "count(sheep)"), ==, 12);
    g_assert_cmpfloat(game_ask(game, NULL, "team.wood"), >=, 200);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_data_func("/village/has-no-warning", VILLAGE, has_no_warning);
    g_test_add_data_func("/village/scenarios-pass", VILLAGE, scenarios_pass);
    g_test_add_func("/village/some-seeds-win-and-some-lose", some_seeds_win_and_some_lose);
    g_test_add_func("/village/harmless-wolves-take-no-sheep-and-the-village-wins",
                    harmless_wolves_take_no_sheep_and_the_village_wins);
    g_test_add_data_func("/stealth/has-no-warning", STEALTH, has_no_warning);
    g_test_add_data_func("/stealth/scenarios-pass", STEALTH, scenarios_pass);
    g_test_add_func("/both/scenarios-catch-a-spoilt-design", scenarios_catch_a_spoilt_design);
    return g_test_run();
}
