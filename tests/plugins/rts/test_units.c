#include "camp.h"

static const char *train(Camp *camp)
{
    return camp_command(camp, (MusterCommand){.name = "train",
                                              .subject = "guard",
                                              .target = camp_find(camp, "school").entity});
}

static Camp *open_with_school(const char *changes)
{
    Camp *camp = camp_open(changes);

    g_assert_null(camp_build(camp, "school", 24, 16));
    g_assert_cmpstr(train(camp), ==, "It is still being built");
    camp_run(camp, 10);
    return camp;
}

static const char *give_both(Camp *camp, MusterCommand command)
{
    const MusterEntity guards[] = {camp_named(camp, "first"), camp_named(camp, "second")};

    command.entities = guards;
    command.entity_count = G_N_ELEMENTS(guards);
    return camp_command(camp, command);
}

static void a_queue_trains_one_unit_after_another(void)
{
    g_autoptr(Camp) camp = open_with_school(NULL);

    g_assert_null(train(camp));
    g_assert_null(train(camp));
    g_assert_cmpfloat(camp_value(camp, "team.gold"), ==, 50);

    /* Each takes 20 ticks, and two guards were there before. */
    camp_run(camp, 17);
    g_assert_cmpfloat(camp_value(camp, "count(guard)"), ==, 2);
    camp_run(camp, 1);
    g_assert_cmpfloat(camp_value(camp, "count(guard)"), ==, 3);
    camp_run(camp, 20);
    g_assert_cmpfloat(camp_value(camp, "count(guard)"), ==, 4);
}

static void a_trained_unit_has_its_structure_as_spawner(void)
{
    g_autoptr(Camp) camp = open_with_school("archetypes.school.stats.pupils=0\n"
                                            "archetypes.guard.vars.owner=none\n"
                                            "archetypes.guard.triggers={\"t\": {\"on\": \"spawn\", "
                                            "\"do\": [{\"use\": \"core.add_stat\", "
                                            "\"of\": \"target\", \"stat\": \"pupils\"}]}}");

    g_assert_null(train(camp));
    camp_run(camp, 20);
    g_assert_cmpfloat(camp_value_of(camp, "school", "pupils"), ==, 1);
    g_assert_cmpfloat(camp_value_of(camp, "guard", "owner.pupils"), ==, 1);
}

static void a_queue_holds_eight_and_refunds_what_is_cancelled(void)
{
    g_autoptr(Camp) camp = open_with_school(NULL);
    MusterCommand cancel = {
        .name = "cancel", .target = camp_find(camp, "school").entity, .value = 7};

    for (int i = 0; i < 8; i++)
        g_assert_null(train(camp));
    g_assert_cmpstr(train(camp), ==, "The queue is full");
    g_assert_cmpfloat(camp_value(camp, "team.gold"), ==, 20);

    g_assert_null(camp_command(camp, cancel));
    g_assert_nonnull(camp_command(camp, cancel));
    g_assert_cmpfloat(camp_value(camp, "team.gold"), ==, 25);
}

static void a_unit_must_be_affordable(void)
{
    g_autoptr(Camp) camp = open_with_school("project.teams.blue.stats.gold=44");

    g_assert_cmpstr(train(camp), ==, "Not enough resources");
}

static void a_new_unit_is_sent_to_the_rally_point(void)
{
    g_autoptr(Camp) camp = open_with_school(NULL);

    camp_command(camp, (MusterCommand){.name = "rally",
                                       .target = camp_find(camp, "school").entity,
                                       .point = {30, 24}});
    train(camp);
    camp_run(camp, 20);
    g_assert_cmpfloat(camp_value_of(camp, "guard", "distance(post, point(30, 24))"), <, 3);
}

static void a_queue_survives_an_edit_that_renumbers_the_archetypes(void)
{
    g_autoptr(Camp) camp = open_with_school(NULL);

    train(camp);
    camp_edit(camp, "archetypes.aardvark={}");
    camp_run(camp, 20);
    g_assert_cmpfloat(camp_value(camp, "count(guard)"), ==, 3);
}

static void a_patrol_remembers_both_ends_until_the_next_order(void)
{
    g_autoptr(Camp) camp = camp_open(NULL);

    give_both(camp, (MusterCommand){.name = "order", .subject = "patrol", .point = {30, 20}});
    g_assert_cmpfloat(camp_value(camp, "distance(first.near_end, point(20.5, 20.5))"), ==, 0);
    g_assert_cmpfloat(camp_value(camp, "distance(first.far_end, point(30, 20))"), <, 1.5);

    give_both(camp, (MusterCommand){.name = "order", .subject = "move", .point = {25, 25}});
    g_assert_cmpfloat(camp_value(camp, "exists(first.near_end) or exists(first.far_end)"), ==, 0);
}

static void an_order_needs_a_fitting_target_and_own_units(void)
{
    g_autoptr(Camp) camp = camp_open(NULL);

    MusterEntity spy = camp_named(camp, "spy");
    MusterCommand mend = {.name = "order", .subject = "mend", .target = camp_named(camp, "home")};

    g_assert_cmpstr(give_both(camp, mend), ==, "That cannot be done to this target");
    g_assert_cmpstr(
        camp_command(camp, (MusterCommand){.name = "order", .entities = &spy, .entity_count = 1}),
        ==, "None of these units can do that");

    camp_build(camp, "fence", 24.5f, 16.5f);
    mend.target = camp_find(camp, "fence").entity;
    g_assert_null(give_both(camp, mend));
    g_assert_cmpfloat(camp_value(camp, "second.post.x"), ==, 24.5);
}

static void units_join_and_leave_squads(void)
{
    g_autoptr(Camp) camp = camp_open(NULL);

    g_assert_null(give_both(camp, (MusterCommand){.name = "squad", .value = 3}));
    g_assert_cmpfloat(camp_value(camp, "first.squad + second.squad"), ==, 6);

    g_assert_nonnull(give_both(camp, (MusterCommand){.name = "squad", .value = 10}));
    g_assert_null(give_both(camp, (MusterCommand){.name = "squad", .value = 0}));
    g_assert_cmpfloat(camp_value(camp, "first.squad + second.squad"), ==, 0);
}

static void every_command_is_refused_during_a_wave(void)
{
    static const char *const names[] = {"build", "build_line", "demolish", "train",     "cancel",
                                        "rally", "order",      "squad",    "start_wave"};
    g_autoptr(Camp) camp = open_with_school(NULL);
    MusterCommand command = {
        .subject = "fence",
        .value = 1,
        .point = {20, 12},
        .second_point = {20, 14},
        .target = camp_find(camp, "school").entity,
    };

    g_assert_null(camp_command(camp, (MusterCommand){.name = "start_wave"}));
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        command.name = names[i];
        g_assert_cmpstr(give_both(camp, command), ==, "No orders can be given during a wave");
    }
    g_assert_cmpfloat(camp_value(camp, "count(fence) + first.squad + exists(first.post)"), ==, 0);
    g_assert_cmpfloat(camp_value(camp, "count(school)"), ==, 1);
    g_assert_cmpfloat(camp_value(camp, "team.gold"), ==, 60);
}

static void the_bot_buys_its_list_and_posts_its_units(void)
{
    g_autoptr(Camp) camp = camp_open_with_bot(NULL);

    camp_run(camp, 299);
    g_assert_cmpfloat(
        camp_value(camp, "count(mine) == 1 and count(school) == 1 and count(guard) == 3"), ==, 1);

    /* It pays 30 + 40 + 5, and its mine stands where it empties both nodes. */
    g_assert_cmpfloat(camp_value(camp, "team.gold"), ==, 45);
    g_assert_cmpfloat(camp_value(camp, "first.post.x > home.x + 5"), ==, 1);
}

static void the_bot_leaves_lanes_between_its_structures(void)
{
    g_autoptr(Camp) camp = camp_open_with_bot(
        "project.teams.blue.stats.gold=500\n"
        "project.ruleset.bot=[{\"archetype\": \"school\", \"count\": 6}]\n"
        "archetypes.school.sensors.next={\"tags\": [\"school\", \"keep\"], \"radius\": 2.9}\n"
        "archetypes.school.triggers.crushed={\"when\": \"next\", \"do\": [{\"use\": "
        "\"core.lose\"}]}");

    camp_run(camp, 100);
    g_assert_cmpfloat(camp_value(camp, "count(school)"), ==, 6);
    g_assert_cmpint(muster_match_get_outcome(camp->match), ==, MUSTER_OUTCOME_RUNNING);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/rts/units/a-queue-trains-one-unit-after-another",
                    a_queue_trains_one_unit_after_another);
    g_test_add_func("/rts/units/a-queue-holds-eight-and-refunds-what-is-cancelled",
                    a_queue_holds_eight_and_refunds_what_is_cancelled);
    g_test_add_func("/rts/units/a-unit-must-be-affordable", a_unit_must_be_affordable);
    g_test_add_func("/rts/units/a-new-unit-is-sent-to-the-rally-point",
                    a_new_unit_is_sent_to_the_rally_point);
    g_test_add_func("/rts/units/a-queue-survives-an-edit-that-renumbers-the-archetypes",
                    a_queue_survives_an_edit_that_renumbers_the_archetypes);
    g_test_add_func("/rts/units/a-patrol-remembers-both-ends-until-the-next-order",
                    a_patrol_remembers_both_ends_until_the_next_order);
    g_test_add_func("/rts/units/an-order-needs-a-fitting-target-and-own-units",
                    an_order_needs_a_fitting_target_and_own_units);
    g_test_add_func("/rts/units/units-join-and-leave-squads", units_join_and_leave_squads);
    g_test_add_func("/rts/units/every-command-is-refused-during-a-wave",
                    every_command_is_refused_during_a_wave);
    g_test_add_func("/rts/units/the-bot-buys-its-list-and-posts-its-units",
                    the_bot_buys_its_list_and_posts_its_units);
    g_test_add_func("/rts/units/a-trained-unit-has-its-structure-as-spawner",
                    a_trained_unit_has_its_structure_as_spawner);
    g_test_add_func("/rts/units/the-bot-leaves-lanes-between-its-structures",
                    the_bot_leaves_lanes_between_its_structures);
    return g_test_run();
}
