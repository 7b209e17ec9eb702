/* Steps within steps: if, for each, and routines. */
#include "support/game.h"

/* `trail` gets a digit from each MARK that is reached, so it spells the order of the steps. */
#define MARK(digit) "{'use': 'core.set_stat', 'stat': 'trail', 'value': 'trail * 10 + " #digit "'}"
#define WAIT "{'use': 'core.wait'}"

static Game *describe(void)
{
    return game_describe(
        "{'project': {'teams': {'blue': {'enemies': ['red'], 'stats': {'score': 0}}, 'red': {}}},"
        " 'archetypes': {"
        "   'hero': {'stats': {'trail': 0, 'mood': 0, 'health': 40, 'max_health': 100},"
        "            'sensors': {'foe': {'relation': 'enemy', 'radius': 30}}},"
        "   'rat': {'stats': {'health': 10, 'roll': 0}}},"
        " 'maps': {'field': {"
        "   'shapes': {'pen': {'name': 'pen', 'at': [15, 5], 'size': [10, 10]}},"
        "   'entities': {'me': {'archetype': 'hero', 'team': 'blue', 'at': [10, 10]},"
        "                'near': {'archetype': 'rat', 'team': 'red', 'at': [12, 10]},"
        "                'penned': {'archetype': 'rat', 'team': 'red', 'at': [20, 10]},"
        "                'pet': {'archetype': 'rat', 'team': 'blue', 'at': [10, 12]}}}}}");
}

/* Where a list of steps can be. */
static const char *const homes[] = {
    "archetypes.hero.triggers={'t': {'on': 'start', 'do': [%s]}}",
    "brains.mind={'kind': 'fsm', 'states': {'only': {'act': [%s]}}}",
    "brains.mind={'kind': 'tree', 'root': {'node': 'do', 'do': [%s]}}",
    "brains.mind={'kind': 'utility', 'options': {'only': {'do': [%s]}}}",
    "brains.mind={'kind': 'goap', 'goals': {'g': {'state': {'done': true}}},"
    " 'actions': {'only': {'effects': {'done': true}, 'do': [%s]}}}",
};

/* A long wait follows the steps, so that they run once. */
static void put_steps(Game *game, const char *home, const char *steps)
{
    g_autoptr(GString) assignment = g_string_new(home);
    g_autofree char *list =
        g_strconcat(steps, *steps ? ", " : "", "{'use': 'core.wait', 'seconds': 999}", NULL);

    g_string_replace(assignment, "%s", list, 1);
    game_set(game, assignment->str);
    if (g_str_has_prefix(home, "brains"))
        game_set(game, "archetypes.hero.brain=mind");
}

/* Plays the steps from each home for four seconds, and requires the formula of the hero. */
static void expect(const char *routines, const char *steps, const char *formula)
{
    for (size_t i = 0; i < G_N_ELEMENTS(homes); i++) {
        g_autoptr(Game) game = describe();
        g_autofree char *assignment = g_strdup_printf("project.routines={%s}", routines);

        game_set(game, assignment);
        put_steps(game, homes[i], steps);
        game_start(game, NULL);
        game_step(game, 40);
        if (game_ask(game, "me", formula) != 1)
            g_error("“%s” is false, with a trail of %g, in %s", formula,
                    (double)game_ask(game, "me", "trail"), homes[i]);
    }
}

/* Writes random nested lists, and works out by recursion which marks they pass. */
static void write_list(GRand *random, int depth, bool is_taken, GString *text, guint32 *sum)
{
    for (int i = 0, count = g_rand_int_range(random, 0, 4); i < count; i++) {
        bool is_skipped = g_rand_int_range(random, 0, 5) == 0;
        bool holds = g_rand_boolean(random);
        int mark = g_rand_int_range(random, 1, 1000);

        g_string_append_printf(text, "%s{'when': %d, ", i > 0 ? ", " : "", !is_skipped);
        if (depth == 0 || g_rand_boolean(random)) {
            g_string_append_printf(
                text,
                "'use': 'core.set_stat', 'stat': 'trail', 'value': '(trail * 7 + %d) %% 9973'}",
                mark);
            *sum = is_taken && !is_skipped ? (*sum * 7 + (guint32)mark) % 9973 : *sum;
            continue;
        }
        g_string_append_printf(text, "'use': 'core.if', 'condition': 'mood == %d', 'then': [",
                               !holds);
        write_list(random, depth - 1, is_taken && !is_skipped && holds, text, sum);
        g_string_append(text, "], 'else': [");
        write_list(random, depth - 1, is_taken && !is_skipped && !holds, text, sum);
        g_string_append(text, "]}");
    }
}

static void test_random_branches_take_the_steps_that_recursion_takes(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(19);

    for (int trial = 0; trial < 25; trial++) {
        g_autoptr(GString) steps = g_string_new(NULL);
        guint32 sum = 0;

        write_list(random, 3, true, steps, &sum);

        g_autofree char *formula = g_strdup_printf("trail == %u", sum);
        expect("", steps->str, formula);
    }
}

static void test_a_condition_is_read_once_and_a_branch_may_take_time(void)
{
    expect("",
           "{'use': 'core.if', 'condition': 'trail == 0', 'then': [" MARK(1) "," WAIT "," MARK(
               2) "],"
                  " 'else': [" MARK(3) "]}," MARK(4),
           "trail == 124");
}

static void test_for_each_takes_those_that_it_names_before_the_next_step(void)
{
    static const struct {
        const char *settings;
        const char *hurt;
    } cases[] = {
        {"'tags': ['rat']", "111"}, {"'relation': 'enemy'", "110"},
        {"'radius': 3", "101"},     {"'radius': 3, 'target': 'penned'", "010"},
        {"'inside': 'pen'", "010"},
    };

    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *steps = g_strdup_printf(
            "{'use': 'core.for_each', %s, 'do': [{'use': 'combat.damage', 'damage': 1}]},"
            "{'use': 'core.set_stat', 'stat': 'trail', 'value': '1110 - 100 * near.health - 10 * "
            "penned.health - pet.health'}",
            cases[i].settings);
        g_autofree char *formula = g_strdup_printf("trail == %s and health == 40", cases[i].hurt);

        expect("", steps, formula);
    }
}

static void test_for_each_leaves_out_the_newborn_and_the_dead(void)
{
    expect("",
           "{'use': 'core.for_each', 'tags': ['rat'], 'do': [{'use': 'core.spawn', 'archetype': "
           "'rat'}]}",
           "count(rat) == 6");
    expect("",
           "{'use': 'core.for_each', 'tags': ['rat'], 'do': [" MARK(
               1) ", {'use': 'core.for_each',"
                  " 'tags': ['rat'], 'do': [{'use': 'core.destroy', 'who': 'target'}]}]}",
           "trail == 1 and count(rat) == 0");
}

static void test_each_gets_its_own_random_numbers_and_waits_in_the_background(void)
{
    expect(
        "",
        "{'use': 'core.for_each', 'tags': ['rat'], 'do': [" WAIT "," MARK(
            2) ", {'use': "
               "'core.set_stat', 'of': 'target', 'stat': 'roll', 'value': 'random()'}]}," MARK(1),
        "trail == 1222 and near.roll != pet.roll and near.roll != penned.roll");
}

static void test_a_parameter_keeps_the_value_that_it_was_called_with(void)
{
    expect("'heal': {'parameters': {'amount': 5}, 'do': ["
           "  {'use': 'core.add_stat', 'stat': 'health', 'value': 'amount'}," WAIT ","
           "  {'use': 'core.add_stat', 'stat': 'trail', 'value': 'amount'}]}",
           "{'use': 'core.call', 'routine': 'heal', 'with': {'amount': 'max_health - health'}},"
           "{'use': 'core.call', 'routine': 'heal'}",
           "health == 105 and trail == 65");
}

static void test_a_target_stays_the_same_within_the_step_that_it_was_given_to(void)
{
    /* By the last step, the nearest foe is another. */
    expect(
        "'banish': {'do': [{'use': 'core.teleport', 'who': 'target', 'to': 'point(39, 10)'}," WAIT
        ", {'use': 'core.add_stat', 'of': 'target', 'stat': 'roll'}," MARK(1) "]}",
        "{'use': 'core.call', 'routine': 'banish', 'target': 'foe'}",
        "near.roll == 1 and penned.roll == 0 and trail == 1");
}

static void test_parameters_reach_inner_calls_and_loops(void)
{
    expect("'tax': {'parameters': {'lord': 'none', 'rate': 1}, 'do': ["
           "  {'use': 'core.for_each', 'relation': 'enemy', 'do': [" WAIT ","
           "    {'use': 'core.call', 'routine': 'pay', 'with': {'payee': 'lord',"
           "     'sum': 'target.health * rate'}}]}]},"
           "'pay': {'parameters': {'payee': 'none', 'sum': 0}, 'do': ["
           "  {'use': 'core.add_stat', 'target': 'payee', 'stat': 'roll', 'value': 'sum'}]}",
           "{'use': 'core.call', 'routine': 'tax', 'with': {'lord': 'pet', 'rate': 'health / 20'}}",
           "pet.roll == 40");
}

static void test_a_loop_that_waits_keeps_the_parameters_of_its_own_use_of_a_subtree(void)
{
    g_autoptr(Game) game = describe();

    game_set(game,
             "brains.mind={'kind': 'tree', 'subtrees': {'hex': {'parameters': {'much': 0},"
             "  'root': {'node': 'do', 'do': [{'use': 'core.for_each', 'radius': 3, 'do': [" WAIT
             ",  {'use': 'core.add_stat', 'of': 'target', 'stat': 'roll', 'value': 'much'}]}]}}},"
             " 'root': {'node': 'sequence', 'children': ["
             "  {'node': 'subtree', 'subtree': 'hex', 'with': {'much': 1}},"
             "  {'node': 'subtree', 'subtree': 'hex', 'with': {'much': 10}},"
             "  {'node': 'do', 'do': [{'use': 'core.wait', 'seconds': 999}]}]}}");
    game_set(game, "archetypes.hero.brain=mind");
    game_start(game, NULL);
    game_step(game, 40);
    g_assert_cmpfloat(game_ask(game, "near", "roll"), ==, 11);
}

static void test_two_calls_on_one_tick_draw_different_numbers(void)
{
    expect("'roll': {'do': [{'use': 'core.set_stat', 'of': 'target', 'stat': 'roll', 'value': "
           "'random()'}]}",
           "{'use': 'core.call', 'routine': 'roll', 'target': 'near'},"
           "{'use': 'core.call', 'routine': 'roll', 'target': 'pet'}",
           "near.roll > 0 and pet.roll > 0 and near.roll != pet.roll");
}

static void test_a_call_under_way_survives_a_snapshot_and_sees_an_edit(void)
{
    for (size_t i = 0; i < G_N_ELEMENTS(homes); i++) {
        g_autoptr(Game) game = describe();

        game_set(game, "project.routines={'slow': {'parameters': {'sum': 0}, 'do': [" WAIT ","
                       " {'use': 'core.add_stat', 'stat': 'trail', 'value': 'sum'}]}}");
        put_steps(game, homes[i],
                  "{'use': 'core.call', 'routine': 'slow', 'with': {'sum': 'health'}}");
        game_start(game, NULL);
        game_step(game, 5);

        g_autoptr(GBytes) snapshot = muster_match_dup_snapshot(game->match);

        game_step(game, 20);
        g_assert_true(muster_match_restore(game->match, snapshot, NULL));
        game_set(game, "project.routines.slow.do.1.value=sum * 2");
        game_step(game, 20);
        g_assert_cmpfloat(game_ask(game, "me", "trail"), ==, 80);
    }
}

static void test_mistakes_are_reported_where_they_are_made(void)
{
    static const struct {
        const char *routines;
        const char *step;
        const char *id;
        const char *path;
    } cases[] = {
        {"'heal': {}", "'routine': 'hael'", "unknown-name", "do.0.routine"},
        {"'a': {}", "'routine': 'a', 'with': {'x': 1}", "unknown-name", "do.0.with.x"},
        {"'a': {'parameters': {'x': 0}}", "'routine': 'a', 'with': {'x': 'foe'}", "formula-type",
         "do.0.with.x"},
        {"'a': {'do': [{'use': 'core.call', 'routine': 'a'}]}", "'routine': 'a'",
         "routine-calls-itself", "routines.a.do.0.routine"},
        {"'a': {'do': [{'use': 'core.wait', 'seconds': 'roll'}]}", "'routine': 'a'", "formula-name",
         "routines.a.do.0.seconds"},
        {"'a': {'do': [{'use': 'combat.melee'}]}", "'routine': 'a'", "step-needs-target",
         "routines.a.do.0"},
        {"'a': {}, 'unused': {'do': [{'use': 'core.wait', 'seconds': 'foe.roll + sihgt'}]}",
         "'routine': 'a'", "formula-name", "routines.unused.do.0.seconds"},
    };

    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Game) game = describe();
        g_autofree char *routines = g_strdup_printf("project.routines={%s}", cases[i].routines);
        g_autofree char *step = g_strdup_printf("{'use': 'core.call', %s}", cases[i].step);

        game_set(game, routines);
        put_steps(game, homes[0], step);

        g_autoptr(MusterDiagnostics) found = game_diagnose(game);

        g_assert_cmpuint(muster_diagnostics_get_count(found), ==, 1);
        g_assert_cmpstr(muster_diagnostics_get(found, 0)->id, ==, cases[i].id);
        g_assert_true(g_str_has_suffix(muster_diagnostics_get(found, 0)->path, cases[i].path));
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    ADD_TEST("logic", random_branches_take_the_steps_that_recursion_takes);
    ADD_TEST("logic", a_condition_is_read_once_and_a_branch_may_take_time);
    ADD_TEST("logic", for_each_takes_those_that_it_names_before_the_next_step);
    ADD_TEST("logic", for_each_leaves_out_the_newborn_and_the_dead);
    ADD_TEST("logic", each_gets_its_own_random_numbers_and_waits_in_the_background);
    ADD_TEST("logic", a_parameter_keeps_the_value_that_it_was_called_with);
    ADD_TEST("logic", a_target_stays_the_same_within_the_step_that_it_was_given_to);
    ADD_TEST("logic", parameters_reach_inner_calls_and_loops);
    ADD_TEST("logic", a_loop_that_waits_keeps_the_parameters_of_its_own_use_of_a_subtree);
    ADD_TEST("logic", two_calls_on_one_tick_draw_different_numbers);
    ADD_TEST("logic", a_call_under_way_survives_a_snapshot_and_sees_an_edit);
    ADD_TEST("logic", mistakes_are_reported_where_they_are_made);
    return g_test_run();
}
