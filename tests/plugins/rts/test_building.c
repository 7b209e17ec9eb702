#include "camp.h"

static void assert_refused(Camp *camp, const char *archetype, float x, float y, const char *why)
{
    g_autofree char *count = g_strdup_printf("count(%s)", archetype);
    float before = camp_value(camp, count);
    float gold = camp_value(camp, "team.gold");

    g_assert_cmpstr(camp_build(camp, archetype, x, y), ==, why);
    g_assert_cmpfloat(camp_value(camp, count), ==, before);
    g_assert_cmpfloat(camp_value(camp, "team.gold"), ==, gold);
}

static const char *build_fences(Camp *camp, MusterVec2 from, MusterVec2 to)
{
    return camp_command(
        camp, (MusterCommand){
                  .name = "build_line", .subject = "fence", .point = from, .second_point = to});
}

static void a_structure_snaps_to_the_grid_and_is_paid_for(void)
{
    g_autoptr(Camp) camp = camp_open(NULL);

    g_assert_null(camp_build(camp, "school", 20.3f, 14.6f));
    g_assert_cmpfloat(camp_find(camp, "school").position.x, ==, 20);
    g_assert_cmpfloat(camp_find(camp, "school").position.y, ==, 15);
    g_assert_cmpfloat(camp_value(camp, "team.gold"), ==, 60);
}

static void a_structure_may_touch_another_but_not_overlap_it(void)
{
    g_autoptr(Camp) camp = camp_open(NULL);

    assert_refused(camp, "school", 18, 16, "Another structure is in the way");
    g_assert_null(camp_build(camp, "school", 19, 16));
}

static void structures_that_can_be_walked_over_do_not_stack(void)
{
    g_autoptr(Camp) camp = camp_open("archetypes.school.body.solid=false");

    g_assert_null(camp_build(camp, "school", 19, 16));
    assert_refused(camp, "fence", 19.5f, 16.5f, "Another structure is in the way");
    g_assert_null(camp_build(camp, "fence", 20.5f, 16.5f));
}

static void a_structure_may_not_cover_a_node(void)
{
    g_autoptr(Camp) camp = camp_open(NULL);

    assert_refused(camp, "mine", 10, 15, "A resource node is in the way");
    g_assert_null(camp_build(camp, "mine", 11, 15));
}

static void a_structure_may_not_stand_on_solid_ground_or_off_the_map(void)
{
    g_autoptr(Camp) camp = camp_open("project.ruleset.build_reach=100");

    assert_refused(camp, "school", 22, 12, "The ground is blocked");
    assert_refused(camp, "school", 0, 16, "The ground is blocked");
    assert_refused(camp, "school", NAN, 1e30f, "The ground is blocked");
    g_assert_null(camp_build(camp, "school", 21, 12));
}

static void a_gatherer_needs_a_node_in_reach(void)
{
    g_autoptr(Camp) camp = camp_open(NULL);

    /* The ore's edge is at x = 10, and the reach is 3. */
    assert_refused(camp, "mine", 14, 15, "No node of its resource is in reach");
    g_assert_null(camp_build(camp, "mine", 12, 15));
}

static void gatherers_of_one_kind_keep_apart(void)
{
    g_autoptr(Camp) camp = camp_open(NULL);

    g_assert_null(camp_build(camp, "mine", 11, 14));
    assert_refused(camp, "mine", 11, 18, "Too near another of its kind");
    g_assert_null(camp_build(camp, "mine", 11, 19));
}

static void a_structure_must_be_near_another_of_the_team(void)
{
    g_autoptr(Camp) camp = camp_open(NULL);

    assert_refused(camp, "fence", 29.5f, 16.5f, "Too far from your other structures");
    g_assert_null(camp_build(camp, "fence", 28.5f, 16.5f));
    g_assert_null(camp_build(camp, "fence", 40.5f, 16.5f));
}

static void a_structure_must_be_affordable(void)
{
    g_autoptr(Camp) camp = camp_open("project.teams.blue.stats.gold=79");

    g_assert_null(camp_build(camp, "school", 20, 14));
    assert_refused(camp, "school", 20, 17, "Not enough resources");
}

static void only_what_is_offered_can_be_built(void)
{
    g_autoptr(Camp) camp = camp_open(NULL);

    assert_refused(camp, "keep", 22, 16, "None of your structures offers that");
    assert_refused(camp, "guard", 22, 16, "None of your structures offers that");
    g_assert_nonnull(camp_build(camp, "no_such_thing", 22, 16));
}

static void a_structure_rises_over_its_build_time(void)
{
    g_autoptr(Camp) camp = camp_open(NULL);

    camp_build(camp, "mine", 11, 16);
    camp_run(camp, 9);
    g_assert_cmpfloat_with_epsilon(camp_value_of(camp, "mine", "health"), 60, 0.01);

    camp_run(camp, 10);
    g_assert_cmpfloat(camp_value_of(camp, "mine", "health"), ==, 100);
}

static void a_unit_steps_aside_for_a_new_structure(void)
{
    g_autoptr(Camp) camp = camp_open(NULL);

    camp_run(camp, 1);
    g_assert_null(camp_build(camp, "fence", 20.5f, 20.5f));
    g_assert_cmpfloat(camp_value(camp, "floor(first.x) == 20 and floor(first.y) == 20"), ==, 0);
}

static void a_slanting_line_leaves_no_diagonal_gap(void)
{
    g_autoptr(Camp) camp = camp_open(NULL);

    /* Four steps across and three down, each sharing an edge with the last. */
    g_assert_null(build_fences(camp, (MusterVec2){12.5f, 20.5f}, (MusterVec2){16.5f, 23.5f}));
    g_assert_cmpfloat(camp_value(camp, "count(fence)"), ==, 8);
    g_assert_cmpfloat(camp_value(camp, "team.gold"), ==, 84);
}

static void a_line_skips_obstacles_and_stops_with_the_money(void)
{
    g_autoptr(Camp) camp = camp_open("project.teams.blue.stats.gold=9");

    g_assert_null(build_fences(camp, (MusterVec2){20.5f, 10.5f}, (MusterVec2){30.5f, 10.5f}));
    g_assert_cmpfloat(camp_value(camp, "count(fence)"), ==, 4);
    g_assert_cmpfloat(camp_find(camp, "fence").position.x, ==, 25.5);
}

static void a_gatherer_draws_on_each_node_until_it_is_empty(void)
{
    g_autoptr(Camp) camp = camp_open(NULL);

    camp_build(camp, "mine", 11, 16);
    camp_run(camp, 18);
    g_assert_cmpfloat(camp_value(camp, "team.gold"), ==, 70);

    /* Two nodes at 2 a second each. */
    camp_run(camp, 1);
    g_assert_cmpfloat(camp_value(camp, "team.gold"), ==, 74);

    camp_run(camp, 100);
    g_assert_cmpfloat(camp_value(camp, "team.gold"), ==, 90);
    g_assert_cmpfloat(camp_value(camp, "count(ore)"), ==, 0);
}

static const char *demolish(Camp *camp, const char *archetype)
{
    return camp_command(
        camp, (MusterCommand){.name = "demolish", .target = camp_find(camp, archetype).entity});
}

static void demolishing_refunds_all_while_rising_and_half_afterwards(void)
{
    g_autoptr(Camp) camp = camp_open(NULL);

    camp_build(camp, "school", 20, 14);
    g_assert_null(demolish(camp, "school"));
    g_assert_cmpfloat(camp_value(camp, "team.gold"), ==, 100);

    camp_build(camp, "school", 20, 14);
    camp_run(camp, 10);
    g_assert_null(demolish(camp, "school"));
    g_assert_cmpfloat(camp_value(camp, "team.gold"), ==, 80);
    g_assert_cmpfloat(camp_value(camp, "count(school)"), ==, 0);

    g_assert_nonnull(demolish(camp, "keep"));
    g_assert_nonnull(demolish(camp, "ore"));
}

static void a_garrison_lines_a_shape(void)
{
    g_autoptr(Camp) camp = camp_open("maps.field.rts.garrisons=[{\"archetype\": \"fence\", "
                                     "\"along\": \"ring\", \"count\": 24}]");

    g_assert_cmpfloat(camp_value(camp, "count(fence)"), ==, 24);
    g_assert_cmpstr(camp_build(camp, "fence", 19.5f, 19.5f), ==, "Another structure is in the way");
}

static void a_structure_that_starts_far_below_its_most_survives_its_founding(void)
{
    g_autoptr(Camp) camp = camp_open("archetypes.school.ranges.health.max=1000");

    g_assert_null(camp_build(camp, "school", 20, 15));
    camp_run(camp, 20);
    g_assert_cmpfloat(camp_value(camp, "count(school)"), ==, 1);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/rts/building/a-structure-snaps-to-the-grid-and-is-paid-for",
                    a_structure_snaps_to_the_grid_and_is_paid_for);
    g_test_add_func("/rts/building/a-structure-may-touch-another-but-not-overlap-it",
                    a_structure_may_touch_another_but_not_overlap_it);
    g_test_add_func("/rts/building/structures-that-can-be-walked-over-do-not-stack",
                    structures_that_can_be_walked_over_do_not_stack);
    g_test_add_func("/rts/building/a-structure-may-not-cover-a-node",
                    a_structure_may_not_cover_a_node);
    g_test_add_func("/rts/building/a-structure-may-not-stand-on-solid-ground-or-off-the-map",
                    a_structure_may_not_stand_on_solid_ground_or_off_the_map);
    g_test_add_func("/rts/building/a-gatherer-needs-a-node-in-reach",
                    a_gatherer_needs_a_node_in_reach);
    g_test_add_func("/rts/building/gatherers-of-one-kind-keep-apart",
                    gatherers_of_one_kind_keep_apart);
    g_test_add_func("/rts/building/a-structure-must-be-near-another-of-the-team",
                    a_structure_must_be_near_another_of_the_team);
    g_test_add_func("/rts/building/a-structure-must-be-affordable", a_structure_must_be_affordable);
    g_test_add_func("/rts/building/only-what-is-offered-can-be-built",
                    only_what_is_offered_can_be_built);
    g_test_add_func("/rts/building/a-structure-rises-over-its-build-time",
                    a_structure_rises_over_its_build_time);
    g_test_add_func("/rts/building/a-unit-steps-aside-for-a-new-structure",
                    a_unit_steps_aside_for_a_new_structure);
    g_test_add_func("/rts/building/a-slanting-line-leaves-no-diagonal-gap",
                    a_slanting_line_leaves_no_diagonal_gap);
    g_test_add_func("/rts/building/a-line-skips-obstacles-and-stops-with-the-money",
                    a_line_skips_obstacles_and_stops_with_the_money);
    g_test_add_func("/rts/building/a-gatherer-draws-on-each-node-until-it-is-empty",
                    a_gatherer_draws_on_each_node_until_it_is_empty);
    g_test_add_func("/rts/building/demolishing-refunds-all-while-rising-and-half-afterwards",
                    demolishing_refunds_all_while_rising_and_half_afterwards);
    g_test_add_func("/rts/building/a-garrison-lines-a-shape", a_garrison_lines_a_shape);
    g_test_add_func(
        "/rts/building/a-structure-that-starts-far-below-its-most-survives-its-founding",
        a_structure_that_starts_far_below_its_most_survives_its_founding);
    return g_test_run();
}
