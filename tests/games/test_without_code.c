/* Games that are only documents: the Village template, a stealth level and a colony of ants. */
#include "games/sample.h"

#define VILLAGE "../data/projects/village"
#define STEALTH "games/stealth"
#define ANTS "games/ants"

/* Five minutes of play. */
#define TICK_LIMIT 9000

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
        {VILLAGE, "brains.fox.root.children.1.seconds=0", "fox-raids-a-bush"},
        {VILLAGE, "brains.fox.root.children.1.child.reserve=false", "foxes-share-out-bushes"},
        {VILLAGE, "brains.fox.root.children.0.interrupts=false", "bark-makes-fox-drop-berries"},
        {STEALTH, "brains.guard.sensors.intruder.arc=360", "sees-only-its-cone"},
        {STEALTH, "brains.guard.sensors.intruder.line_of_sight=false", "walls-hide"},
        {STEALTH, "brains.guard.sensors.intruder.delay=0", "sees-ahead"},
        {STEALTH, "brains.hero.states.run.act.0.radius=1", "hears-running"},
        {STEALTH, "brains.guard.always.0.value=intruder", "searches-and-gives-up"},
    };

    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        sample_assert_scenario_notices(cases[i].folder, cases[i].change, cases[i].scenario);
}

static void some_seeds_win_and_some_lose(void)
{
    const uint64_t last_seed = 12;
    bool has_won = false;
    bool has_lost = false;

    for (uint64_t seed = 1; seed <= last_seed && !(has_won && has_lost); seed++) {
        g_autoptr(Game) game = sample_load(VILLAGE);
        MusterOutcome outcome = sample_play(game, seed, TICK_LIMIT);

        g_assert_cmpint(outcome, !=, MUSTER_OUTCOME_RUNNING);
        g_assert_cmpuint(game_count(game, "actions.deliver"), >, 0);
        g_assert_cmpuint(game_count(game, "actions.eat_berries"), >, 0);
        g_assert_cmpuint(game_count(game, "states.feed"), >, 0);
        g_assert_cmpuint(game_count(game, "actions.feast"), >, 0);
        has_won |= outcome == MUSTER_OUTCOME_VICTORY;
        has_lost |= outcome == MUSTER_OUTCOME_DEFEAT;
    }
    g_assert_true(has_won);
    g_assert_true(has_lost);
}

static void harmless_wolves_take_no_sheep_and_the_village_wins(void)
{
    g_autoptr(Game) game = sample_load(VILLAGE);

    game_set(game, "archetypes.wolf.stats.bite=0");
    g_assert_cmpint(sample_play(game, 1, TICK_LIMIT), ==, MUSTER_OUTCOME_VICTORY);
    g_assert_cmpfloat(game_ask(game, NULL, "count(sheep)"), ==, 12);
    g_assert_cmpfloat(game_ask(game, NULL, "team.wood"), >=, 200);
}

static void nobody_stalls_in_twenty_seeds(const void *folder)
{
    sample_assert_nobody_stalls(folder, NULL, TICK_LIMIT / 3);
}

static float count_trips(const char *change, uint64_t seed)
{
    const uint32_t two_minutes = 3600;
    g_autoptr(Game) game = sample_load(ANTS);

    if (change)
        game_set(game, change);
    sample_play(game, seed, two_minutes);
    return game_ask(game, NULL, "teams.colony.trips");
}

/* The others are the same ants, which search as fast and know their way home, but lay no trail. */
static void a_trail_brings_five_times_the_trips(void)
{
    for (uint64_t seed = 1; seed <= 2; seed++) {
        float without = count_trips("archetypes.ant.stats.scent=0", seed);

        g_assert_cmpfloat(without, >=, 10);
        g_assert_cmpfloat(count_trips(NULL, seed), >=, 5 * without);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_data_func("/village/has-no-warning", VILLAGE, sample_has_no_warning);
    g_test_add_data_func("/village/scenarios-pass", VILLAGE, sample_scenarios_pass);
    g_test_add_func("/village/some-seeds-win-and-some-lose", some_seeds_win_and_some_lose);
    g_test_add_func("/village/harmless-wolves-take-no-sheep-and-the-village-wins",
                    harmless_wolves_take_no_sheep_and_the_village_wins);
    g_test_add_data_func("/stealth/has-no-warning", STEALTH, sample_has_no_warning);
    g_test_add_data_func("/stealth/scenarios-pass", STEALTH, sample_scenarios_pass);
    g_test_add_data_func("/village/nobody-stalls", VILLAGE, nobody_stalls_in_twenty_seeds);
    g_test_add_data_func("/stealth/nobody-stalls", STEALTH, nobody_stalls_in_twenty_seeds);
    g_test_add_data_func("/ants/has-no-warning", ANTS, sample_has_no_warning);
    g_test_add_func("/ants/a-trail-brings-five-times-the-trips",
                    a_trail_brings_five_times_the_trips);
    g_test_add_func("/both/scenarios-catch-a-spoilt-design", scenarios_catch_a_spoilt_design);
    return g_test_run();
}
