/* The Squad template: its guards' tactics, and that the raid is hard but can be won. */
#include "games/sample.h"

#include <muster/tools/explain.h>
#include <muster/tools/queries.h>

#define SQUAD "../data/projects/squad"
#define STAND_IN "archetypes.raider.brain=stand_in"

enum {
    MINUTE = 1800
};

/* Each case takes one mechanism away, and its scenario must notice. */
static void test_scenarios_catch_a_spoilt_design(void)
{
    static const struct {
        const char *change;
        const char *scenario;
    } cases[] = {
        {"brains.tactics.options.take_cover.score=0", "takes-cover"},
        {"brains.tactics.sensors.cover.reserve=false", "shares-out-cover"},
        {"project.roles.suppressor.limit=0", "suppresses"},
        {"project.roles.flanker.limit=0", "flanks"},
        {"brains.tactics.options.flank.do.4.when=false", "flanks"},
        {"brains.tactics.options.flank.do.4.path_costs.exposed=0", "avoids-open-fire"},
        {"project.fields.exposed.source.radius=0", "avoids-open-fire"},
        {"archetypes.charge.triggers.fuse.do.0.when=false", "breaches-a-wall"},
        {"brains.breach.actions.fetch_charge.when=false", "breaches-a-wall"},
        {"brains.breach.actions.stand_clear.do.0.when=false", "breaches-a-wall"},
        {"brains.guard.always.0.value=intruder or glimpse", "searches"},
        {"brains.rounds.sensors.hideout.scores.unseen.weight=0", "searches"},
    };

    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        sample_assert_scenario_notices(SQUAD, cases[i].change, cases[i].scenario);
}

static void test_a_raider_who_stands_still_loses(void)
{
    g_autoptr(Game) game = sample_load(SQUAD);

    g_assert_cmpint(sample_play(game, 1, 2 * MINUTE), ==, MUSTER_OUTCOME_DEFEAT);
}

static void test_a_careful_raider_wins_against_every_tactic(void)
{
    static const char *const tactics[] = {"actions.take_cover", "actions.suppress", "actions.flank",
                                          "actions.storm", "states.close_in"};

    for (uint64_t seed = 1; seed <= 10; seed++) {
        g_autoptr(Game) game = sample_load(SQUAD);

        game_set(game, STAND_IN);
        if (sample_play(game, seed, 6 * MINUTE) != MUSTER_OUTCOME_VICTORY)
            continue;

        g_assert_cmpfloat(game_ask(game, NULL, "team.files"), ==, 3);
        for (size_t i = 0; i < G_N_ELEMENTS(tactics); i++)
            g_assert_cmpuint(game_count(game, tactics[i]), >, 0);
        return;
    }
    g_test_fail_printf("No seed was won");
}

/* That is the time of the first siege. */
static void test_nobody_stalls(void)
{
    sample_assert_nobody_stalls(SQUAD, STAND_IN, MINUTE / 2);
}

/* A guard changes from its tree to its utility brain within one tick. */
static void test_the_debugger_follows_a_guard_into_a_fight(void)
{
    g_autoptr(Game) game = sample_load(SQUAD);

    game_set(game, "maps.depot.entities.ab3ff622.at=[38.5, 12.5]");
    game_start(game, &(MusterMatchOptions){.map = "depot", .seed = 1});

    MusterEntity guard = muster_match_find_entity(game->match, "yard_corporal");
    bool has_used_cover = false;

    muster_match_inspect(game->match, guard);
    g_assert_null(muster_match_find_query_in_use(game->match, guard));
    for (int tick = 0; tick < MINUTE / 2 && !has_used_cover; tick++) {
        game_step(game, 1);
        has_used_cover =
            g_strcmp0(muster_match_find_query_in_use(game->match, guard), "cover") == 0;
    }
    g_assert_true(has_used_cover);

    g_autoptr(MusterRecord) record = muster_match_dup_record(game->match);

    g_assert_cmpuint(record->span_count, >=, 4);
    for (uint32_t i = 0; i < record->span_count; i++)
        g_assert_cmpuint(record->spans[i].branch, ==, 0);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_data_func("/squad/has-no-warning", SQUAD, sample_has_no_warning);
    g_test_add_data_func("/squad/scenarios-pass", SQUAD, sample_scenarios_pass);
    ADD_TEST("squad", scenarios_catch_a_spoilt_design);
    ADD_TEST("squad", a_raider_who_stands_still_loses);
    ADD_TEST("squad", a_careful_raider_wins_against_every_tactic);
    ADD_TEST("squad", nobody_stalls);
    ADD_TEST("squad", the_debugger_follows_a_guard_into_a_fight);
    return g_test_run();
}
