#include "games/sample.h"

#include <muster/tools/authoring.h>
#include <muster/tools/scenario.h>
#include <muster/tools/stalls.h>

Game *sample_load(const char *folder)
{
    g_autofree char *path = g_test_build_filename(G_TEST_DIST, folder, NULL);
    g_autoptr(GError) error = NULL;
    Game *game = g_new0(Game, 1);

    game->registry = muster_registry_new();
    game->source = muster_source_load(muster_registry_get_catalog(game->registry), path, &error);
    g_assert_no_error(error);
    return game;
}

MusterOutcome sample_play(Game *game, uint64_t seed, uint32_t most_ticks)
{
    game_start(game, &(MusterMatchOptions){.seed = seed, .threads = 1, .bots = true});
    while (muster_match_get_tick(game->match) < most_ticks &&
           muster_match_get_outcome(game->match) == MUSTER_OUTCOME_RUNNING)
        game_step(game, 1);
    return muster_match_get_outcome(game->match);
}

void sample_has_no_warning(const void *folder)
{
    g_autoptr(Game) game = sample_load(folder);
    g_autoptr(MusterDiagnostics) problems = game_diagnose(game);

    muster_authoring_check(game->source, problems);
    if (muster_diagnostics_get_count(problems) > 0)
        g_error("%s", muster_diagnostic_format(muster_diagnostics_get(problems, 0)));
}

void sample_scenarios_pass(const void *folder)
{
    g_autoptr(Game) game = sample_load(folder);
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

void sample_assert_scenario_notices(const char *folder, const char *change, const char *scenario)
{
    g_autoptr(Game) game = sample_load(folder);

    game_set(game, change);

    g_autoptr(MusterContent) content = game_dup_content(game);
    g_autoptr(MusterScenarioResult) result = muster_scenario_run(content, scenario, NULL);

    g_assert_nonnull(result);
    if (result->ok)
        g_test_fail_printf("%s passes with %s", scenario, change);
}

void sample_assert_nobody_stalls(const char *folder, const char *change, uint32_t ticks)
{
    for (uint64_t seed = 1; seed <= 20; seed++) {
        g_autoptr(Game) game = sample_load(folder);

        if (change)
            game_set(game, change);
        sample_play(game, seed, ticks);

        g_autoptr(GPtrArray) stalls = muster_match_dup_stalls(game->match);
        for (guint i = 0; i < stalls->len; i++)
            g_test_fail_printf("Seed %d: %s", (int)seed,
                               ((const MusterStall *)stalls->pdata[i])->description);
    }
}
