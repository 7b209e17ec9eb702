#include "camp.h"

/* The map has one neutral raider, which is no part of any wave. */

static void outlast_wave(Camp *camp)
{
    g_assert_null(camp_command(camp, (MusterCommand){.name = "start_wave"}));
    camp_kill(camp, "raider");
    camp_run(camp, 8);
}

static uint32_t count_in_north(Camp *camp)
{
    g_autoptr(MusterFrame) frame = muster_match_dup_frame(camp->match);
    uint32_t count = 0;

    for (uint32_t i = 0; i < frame->entity_count; i++)
        count += frame->entities[i].position.y < 8;
    return count;
}

static void a_wave_comes_when_the_clock_runs_out(void)
{
    g_autoptr(Camp) camp = camp_open(NULL);

    camp_run(camp, 299);
    g_assert_cmpfloat(camp_value(camp, "count(raider)"), ==, 1);

    camp_run(camp, 1);
    g_assert_cmpfloat(camp_value(camp, "count(raider)"), ==, 5);

    camp_run(camp, 20);
    g_assert_cmpfloat(camp_value(camp, "wave_time()"), ==, 2);
}

static void a_wave_is_shared_among_its_fronts(void)
{
    g_autoptr(Camp) camp = camp_open(NULL);

    g_autoptr(Camp) pincer = camp_open("project.ruleset.waves.0.fronts=0");

    camp_command(camp, (MusterCommand){.name = "start_wave"});
    g_assert_cmpfloat(camp_value(camp, "count(raider, spawn)"), ==, 4);
    g_assert_cmpuint(count_in_north(camp) % 4, ==, 0);

    camp_command(pincer, (MusterCommand){.name = "start_wave"});
    g_assert_cmpuint(count_in_north(pincer), ==, 2);
}

static void a_wave_varies_within_its_bounds(void)
{
    g_autoptr(Camp) camp = camp_open("maps.field.rts.mode=endless\n"
                                     "project.ruleset.waves.1.groups.0.count=40\n"
                                     "project.ruleset.waves.1.variation=0.25");
    float least = INFINITY;
    float most = 0;

    outlast_wave(camp);
    for (int i = 0; i < 12; i++) {
        camp_command(camp, (MusterCommand){.name = "start_wave"});
        least = MIN(least, camp_value(camp, "count(raider)"));
        most = MAX(most, camp_value(camp, "count(raider)"));
        camp_kill(camp, "raider");
        camp_run(camp, 8);
    }
    g_assert_true(least >= 30 && least < 40);
    g_assert_true(most > 40 && most <= 50);
}

static void the_last_death_ends_the_wave_and_brings_its_reward(void)
{
    g_autoptr(Camp) camp = camp_open(NULL);

    outlast_wave(camp);
    g_assert_cmpfloat(camp_value(camp, "wave()"), ==, 2);
    g_assert_cmpfloat(camp_value(camp, "wave_time()"), ==, 0);
    g_assert_cmpfloat(camp_value(camp, "team.gold"), ==, 107);
    g_assert_null(camp_build(camp, "fence", 20, 14));
}

static void outlasting_the_last_wave_is_victory(void)
{
    g_autoptr(Camp) camp = camp_open(NULL);

    outlast_wave(camp);
    g_assert_cmpint(muster_match_get_outcome(camp->match), ==, MUSTER_OUTCOME_RUNNING);
    outlast_wave(camp);
    g_assert_cmpint(muster_match_get_outcome(camp->match), ==, MUSTER_OUTCOME_VICTORY);
}

static void losing_the_headquarters_is_defeat_at_once(void)
{
    g_autoptr(Camp) camp = camp_open(NULL);

    camp_kill(camp, "keep");
    g_assert_cmpint(muster_match_get_outcome(camp->match), ==, MUSTER_OUTCOME_DEFEAT);
}

static void endless_waves_grow_by_their_formula(void)
{
    g_autoptr(Camp) camp = camp_open("maps.field.rts.mode=endless");

    for (int i = 0; i < 3; i++)
        outlast_wave(camp);

    camp_command(camp, (MusterCommand){.name = "start_wave"});
    g_assert_cmpfloat(camp_value(camp, "count(raider)"), ==, 12);
    g_assert_cmpint(muster_match_get_outcome(camp->match), ==, MUSTER_OUTCOME_RUNNING);
}

static void a_wave_that_hurts_nobody_withdraws(void)
{
    g_autoptr(Camp) camp = camp_open(NULL);

    camp_command(camp, (MusterCommand){.name = "start_wave"});
    camp_run(camp, 190);
    g_assert_cmpfloat(camp_value(camp, "wave()"), ==, 1);

    camp_run(camp, 20);
    g_assert_cmpfloat(camp_value(camp, "wave()"), ==, 2);
    g_assert_cmpfloat(camp_value(camp, "count(raider)"), ==, 1);
}

static void a_map_can_have_its_own_waves_and_resources(void)
{
    g_autoptr(Camp) camp =
        camp_open("maps.field.rts.resources.gold=3\nmaps.field.rts.waves=[{\"planning\": 0, "
                  "\"groups\": [{\"archetype\": \"raider\", \"count\": 9}]}]");

    g_assert_cmpfloat(camp_value(camp, "count(raider)"), ==, 10);
    g_assert_cmpfloat(camp_value(camp, "team.gold"), ==, 3);
}

static void a_truce_keeps_the_horde_asleep_until_the_wave(void)
{
    const char *restless = "maps.field.entities.spy.team=red\n"
                           "archetypes.raider.stats.naps=0\n"
                           "archetypes.raider.triggers.stir={\"on\": \"timer\", \"do\": "
                           "[{\"use\": \"core.add_stat\", \"stat\": \"naps\"}]}";
    g_autofree char *peaceful = g_strconcat(restless, "\nproject.ruleset.truce=true", NULL);
    g_autoptr(Camp) usual = camp_open(restless);
    g_autoptr(Camp) camp = camp_open(peaceful);

    camp_run(usual, 50);
    camp_run(camp, 50);
    g_assert_cmpfloat(camp_value(usual, "spy.naps"), >, 3);
    g_assert_cmpfloat(camp_value(camp, "spy.naps"), ==, 0);

    camp_command(camp, (MusterCommand){.name = "start_wave"});
    camp_run(camp, 20);
    g_assert_cmpfloat(camp_value(camp, "spy.naps"), >, 0);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/rts/waves/a-wave-comes-when-the-clock-runs-out",
                    a_wave_comes_when_the_clock_runs_out);
    g_test_add_func("/rts/waves/a-wave-is-shared-among-its-fronts",
                    a_wave_is_shared_among_its_fronts);
    g_test_add_func("/rts/waves/the-last-death-ends-the-wave-and-brings-its-reward",
                    the_last_death_ends_the_wave_and_brings_its_reward);
    g_test_add_func("/rts/waves/outlasting-the-last-wave-is-victory",
                    outlasting_the_last_wave_is_victory);
    g_test_add_func("/rts/waves/losing-the-headquarters-is-defeat-at-once",
                    losing_the_headquarters_is_defeat_at_once);
    g_test_add_func("/rts/waves/endless-waves-grow-by-their-formula",
                    endless_waves_grow_by_their_formula);
    g_test_add_func("/rts/waves/a-wave-that-hurts-nobody-withdraws",
                    a_wave_that_hurts_nobody_withdraws);
    g_test_add_func("/rts/waves/a-map-can-have-its-own-waves-and-resources",
                    a_map_can_have_its_own_waves_and_resources);
    g_test_add_func("/rts/waves/a-wave-varies-within-its-bounds", a_wave_varies_within_its_bounds);
    g_test_add_func("/rts/waves/a-truce-keeps-the-horde-asleep-until-the-wave",
                    a_truce_keeps_the_horde_asleep_until_the_wave);
    return g_test_run();
}
