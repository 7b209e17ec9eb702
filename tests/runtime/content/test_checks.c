/* The warnings about modes, scenarios and steps that cannot work. */
#include "support/game.h"

#include <muster/tools/number.h>
#include <muster/tools/scenario.h>

static const char project[] =
    "{'archetypes': {"
    "  'knight': {'brain': 'duel', 'stats': {'health': 9}},"
    "  'orc': {'stats': {'health': 9}},"
    "  'rock': {}},"
    " 'brains': {'duel': {'kind': 'fsm', 'sensors': {'foe': {'relation': 'enemy'}, 'stone': "
    "{'tags': ['rock']}},"
    "  'states': {'fight': {'act': [{'use': 'combat.melee', 'target': 'foe'}]}}}},"
    " 'maps': {'field': {'entities': {"
    "  'sir': {'archetype': 'knight', 'at': [5, 5], 'team': 'blue'},"
    "  'grunt': {'archetype': 'orc', 'at': [9, 5], 'team': 'red'},"
    "  'crag': {'archetype': 'rock', 'at': [9, 9]}}}},"
    " 'scenarios': {'s': {'entities': {'hero': {'archetype': 'knight', 'at': [1, 1], 'team': "
    "'blue'}}}}}";

typedef struct Case {
    const char *assignment;
    const char *path; /* of the one warning; NULL if there is to be none */
    const char *words;
    const char *before[2]; /* further assignments */
} Case;

static void check_cases(const Case *cases, size_t count)
{
    for (const Case *each = cases; each < cases + count; each++) {
        g_autoptr(Game) game = game_describe(project);

        g_test_message("%s", each->assignment);
        game_set(game, "project.input.jump={}");
        for (size_t i = 0; i < G_N_ELEMENTS(each->before) && each->before[i]; i++)
            game_set(game, each->before[i]);
        game_set(game, each->assignment);

        g_autoptr(MusterDiagnostics) found = game_diagnose(game);
        const MusterDiagnostic *first =
            muster_diagnostics_get_count(found) > 0 ? muster_diagnostics_get(found, 0) : NULL;

        g_assert_cmpstr(first ? first->path : NULL, ==, each->path);
        g_assert_cmpuint(muster_diagnostics_get_count(found), <=, 1);
        g_assert_cmpuint(muster_diagnostics_count_errors(found), ==, 0);
        if (first && each->words && !strstr(first->message, each->words))
            g_error("“%s” is not in “%s”", each->words, first->message);
    }
}

#define MODE(changes) "project.menu.modes=[{'label': 'Hard', 'set': [" changes "]}]"

static void test_a_mode_is_compiled_with_its_changes(void)
{
    static const Case cases[] = {
        {MODE("'archetypes.orc.body.speed=helth', 'archetypes.rock.body.speed=1'"),
         "project.menu.modes.0.set.0", "“health”?"},
        {MODE("'project.tick_rate=20', 'archetypes.orc.brain=none'"), "project.menu.modes.0.set.1",
         "not a brain"},
        {MODE("'maps.field.entities.grunt.team=green'"), "project.menu.modes.0.set.0",
         "not a team"},
        {MODE("'archetypes.ork.stats.health=1'"), "project.menu.modes.0.set.0", "“orc”?"},
        {MODE("'archetypes.orc.body.speed=rage', 'archetypes.orc.stats.rage=2'")},
        {MODE("'archetypes.orc.vars.home=crag'")},
        {MODE("'archetypes.orc.stats.helth=1'"), "project.menu.modes.0.set.0", "“health”?"},
        {MODE("'project.teams.bleu.label=Us'"), "project.menu.modes.0.set.0", "“blue”?"},
        {MODE("'archetypes.orc.stats.wealth=1', 'archetypes.orc.body.speed=wealth'")},
        {MODE("'archetypes.orc.stats.speed=1', 'archetypes.rock.stats.health=1'")},
    };

    check_cases(cases, G_N_ELEMENTS(cases));
}

#define COMMAND(members) "scenarios.s.commands=[{" members "}]"
#define EXPECT(members) "scenarios.s.expect=[{" members "}]"

static void test_a_scenario_names_only_what_there_is(void)
{
    static const Case cases[] = {
        {COMMAND("'name': 'spwan'"), "scenarios.s.commands.0.name", "“spawn”?"},
        {COMMAND("'name': 'build'"), "scenarios.s.commands.0.name", "not a command"},
        {COMMAND("'name': 'input', 'subject': 'jmp'"), "scenarios.s.commands.0.subject", "“jump”?"},
        {COMMAND("'name': 'input', 'subject': 'jump', 'seat': 5"), "scenarios.s.commands.0.seat",
         "no seat 5"},
        {COMMAND("'name': 'spawn'"), "scenarios.s.commands.0.subject", "needs"},
        {COMMAND("'name': 'spawn', 'subject': 'orc', 'detail': 'rd'"),
         "scenarios.s.commands.0.detail", "not a team"},
        {COMMAND("'name': 'set', 'subject': 'health'"), "scenarios.s.commands.0.entities", "needs"},
        {COMMAND("'name': 'set', 'subject': 'health', 'entities': ['sir']"),
         "scenarios.s.commands.0.entities.0", "not an entity"},
        {COMMAND("'name': 'set', 'subject': 'health', 'entities': ['hero']")},
        {COMMAND("'name': 'set', 'subject': 'rage', 'entities': ['hero']"),
         "scenarios.s.commands.0.entities.0",
         "no stat “rage”",
         {"archetypes.orc.stats.rage=0"}},
        {COMMAND("'name': 'set', 'subject': 'rage', 'entities': ['hero']"),
         .before = {"scenarios.s.set={'archetypes.knight.stats.rage': 0}"}},
        {EXPECT("'entity': 'hiro', 'state': 'fight'"), "scenarios.s.expect.0.entity", "“hero”?"},
        {EXPECT("'entity': 'hero', 'state': 'figth'"), "scenarios.s.expect.0.state", "“fight”?"},
        {EXPECT("'plan': ['slay']"), "scenarios.s.expect.0.plan.0", "not an action"},
        {EXPECT("'formula': 'health > 0'"), "scenarios.s.expect.0.formula", "“health”"},
        {EXPECT("'entity': 'hero', 'formula': 'health > foe.count and state.fight'")},
        {"scenarios.s.set={'archetypes.orc.body.speed': 'rage'}",
         "scenarios.s.set.archetypes\\.orc\\.body\\.speed", "“rage”"},
        {"scenarios.t={'map': 'field', 'map_entities': true, 'set': {'archetypes.orc.stats.rage': "
         "1},"
         " 'expect': [{'entity': 'grunt', 'formula': 'rage > 0'}]}"},
    };

    check_cases(cases, G_N_ELEMENTS(cases));
}

static void test_a_rulesets_commands_are_checked_as_it_describes_them(void)
{
    g_autoptr(Game) game = game_describe(project);

    game_set(game, "project.plugins=['core', 'combat', 'rts']");
    game_set(game, "project.ruleset={'use': 'rts.defence', 'orders': [{'name': 'march'}]}");
    game_set(game, COMMAND("'name': 'order', 'subject': 'mrach', 'entities': ['hero']"));

    g_autoptr(MusterDiagnostics) without_rules = game_diagnose(game);
    g_assert_nonnull(
        strstr(muster_diagnostics_find(without_rules, "broken-command")->message, "“rules”"));

    game_set(game, "scenarios.s.rules=true");
    g_autoptr(MusterDiagnostics) misspelt = game_diagnose(game);
    g_assert_nonnull(
        strstr(muster_diagnostics_find(misspelt, "broken-command")->message, "“march”?"));

    game_set(game, "scenarios.s.commands.0.subject=march");
    g_autoptr(MusterDiagnostics) right = game_diagnose(game);
    g_assert_null(muster_diagnostics_find(right, "broken-command"));
}

#define ACT "brains.duel.states.fight.act"
#define TRIGGER(members) "archetypes.orc.triggers.t={" members "}"

static void test_a_step_that_needs_a_target_has_one(void)
{
    static const Case cases[] = {
        {ACT "=[{'use': 'core.wait'}, {'use': 'core.move'}]", ACT ".1",
         "“core.move” needs a target"},
        {ACT "=[{'use': 'combat.shoot', 'target': 'target'}]", ACT ".0", "needs a target"},
        {ACT "=[{'use': 'core.add_stat', 'stat': 'health', 'of': 'target'}]", ACT ".0",
         "needs a target"},
        {ACT
         "=[{'use': 'core.add_stat', 'stat': 'health'}, {'use': 'combat.damage', 'splash': 2}]"},
        {ACT "=[{'use': 'core.teleport'}]", ACT ".0", "needs a target"},
        {ACT "=[{'use': 'core.move', 'target': 'away(target, 3)'}]", ACT ".0", "needs a target"},
        {ACT "=[{'use': 'core.wait', 'when': 'target.health > 1'}]", ACT ".0", "needs a target"},
        {ACT "=[{'use': 'core.move', 'target': 'target or foe'}]"},
        {ACT "=[{'use': 'core.teleport', 'target': 'foe', 'when': 'target.health > 1'}]"},
        {"project.triggers.t={'on': 'damage', 'do': [{'use': 'core.destroy'}]}",
         "project.triggers.t.do.0", "nobody to act on"},
        {"project.triggers.t={'on': 'damage', 'do': [{'use': 'core.destroy', 'who': 'target'}]}"},
        {"project.triggers.t={'on': 'start', 'do': [{'use': 'core.destroy', 'target': 'crag'}]}"},
        {"brains.duel.always=[{'use': 'combat.damage'}]", "brains.duel.always.0", "needs a target"},
        {"brains.spare={'kind': 'goap', 'idle': [{'use': 'core.patrol'}]}", "brains.spare.idle.0",
         "needs a target"},
        {TRIGGER("'on': 'timer', 'do': [{'use': 'combat.damage'}]"),
         "archetypes.orc.triggers.t.do.0", "needs a target"},
        {TRIGGER("'on': 'touch', 'do': [{'use': 'combat.damage'}]")},
        {"scenarios.s.triggers.t={'on': 'start', 'do': [{'use': 'core.change_team'}]}",
         "scenarios.s.triggers.t.do.0", "needs a target"},
    };

    check_cases(cases, G_N_ELEMENTS(cases));
}

static void test_an_attack_can_hit_something_that_has_life(void)
{
    static const Case cases[] = {
        {ACT ".0.target=stone", ACT ".0", "“rock”"},
        {ACT ".0.target=crag", ACT ".0", "“rock”"},
        {ACT ".0.target=grunt"},
        {ACT ".0.target=boulder",
         ACT ".0",
         "“rock”",
         {"scenarios.s.entities.boulder={'archetype': 'rock', 'at': [2, 2]}"}},
        {TRIGGER("'on': 'start'"),
         ACT ".0",
         "“rock”",
         {"maps.field.entities.grunt.archetype=knight",
          "brains.duel.sensors.foe={'tags': ['orc', 'rock']}"}},
        {ACT ".0.target=foe.place", ACT ".0", "is a place"},
        {ACT "=[{'use': 'combat.grenade', 'target': 'foe.place'}]"},
        {ACT "=[{'use': 'combat.grenade', 'target': 'foe', 'tags': ['rock']}]", ACT ".0", "“rock”"},
        {ACT "=[{'use': 'combat.damage', 'splash': 2, 'tags': ['rock']}]", ACT ".0", "“rock”"},
        {"archetypes.orc.stats={'hp': 9}", ACT ".0", "archetype “orc” the stat “health”"},
        {"archetypes.orc={'stats': {'hp': 9}, 'vitals': ['hp']}"},
        {TRIGGER("'on': 'touch', 'tags': ['rock'], 'do': [{'use': 'combat.damage'}]"),
         "archetypes.orc.triggers.t.do.0", "“rock”"},
        {TRIGGER("'on': 'touch', 'tags': ['rock', 'knight'], 'do': [{'use': 'combat.damage'}]")},
    };

    check_cases(cases, G_N_ELEMENTS(cases));
}

#define REMEMBER(value) "{'use': 'core.set_var', 'var': 'prey', 'value': '" value "'}"
#define PREY "archetypes.knight.vars={'prey': 'none', 'next': 'prey'}"
#define STRIKE(target) ACT ".0.target=" target

static void test_an_attack_is_followed_through_vars_and_choices(void)
{
    static const Case cases[] = {
        {"archetypes.knight.vars.prey=crag", ACT ".0", "“rock”", {STRIKE("prey")}},
        {"archetypes.knight.vars.prey=self.place", ACT ".0", "is a place", {STRIKE("prey")}},
        {"maps.field.entities.sir.vars.prey=crag", ACT ".0", "“rock”", {PREY, STRIKE("prey")}},
        {"maps.field.entities.sir.vars.prey=grunt", .before = {PREY, STRIKE("prey")}},
        {"brains.duel.always=[" REMEMBER("stone") "]", ACT ".0", "“rock”", {PREY, STRIKE("next")}},
        {"brains.duel.always=[" REMEMBER("next or stone") "]",
         ACT ".0",
         "“rock”",
         {PREY, STRIKE("foe.prey")}},
        {"brains.duel.always=[" REMEMBER("stone") ", " REMEMBER("foe") "]",
         .before = {PREY, STRIKE("prey")}},
        {"archetypes.knight.triggers.t={'on': 'touch', 'tags': ['rock'], 'do': [" REMEMBER(
             "target") "]}",
         ACT ".0",
         "“rock”",
         {PREY, STRIKE("prey")}},
        {PREY, ACT ".0", "nothing ever sets the var “prey”", {STRIKE("prey")}},
        {"archetypes.knight.vars.owner=crag", .before = {STRIKE("owner")}},
        {STRIKE("stone or crag"), ACT ".0", "Nothing that this step can hit"},
        {STRIKE("foe or stone"), ACT ".0", "can be aimed at the archetype “rock”"},
        {STRIKE("if(health > 1, crag, foe)"), ACT ".0", "“rock”"},
        {STRIKE("foe or stone"), .before = {ACT ".0.when=target.health > 0"}},
        {STRIKE("foe or grunt")},
    };

    check_cases(cases, G_N_ELEMENTS(cases));
}

#define GHOST "archetypes.ghost={'extend': 'orc', 'stats': {'health': null}}"
#define HAUNT(team)                                                                                \
    "maps.field.entities.spook={'archetype': 'ghost', 'at': [1, 9], 'team': '" team "'}"

static void test_the_life_of_a_base_does_not_count_for_its_heir(void)
{
    static const Case cases[] = {
        {"maps.field.entities.grunt.archetype=ghost",
         ACT ".0",
         "Give the archetype “ghost”",
         {GHOST}},
        {HAUNT("red"), ACT ".0", "aimed at the archetype “ghost”", {GHOST}},
        {TRIGGER("'on': 'death', 'do': [{'use': 'core.spawn', 'archetype': 'ghost'}]"),
         ACT ".0",
         "“ghost”",
         {GHOST}},
        {HAUNT("blue"), .before = {GHOST}},
        {HAUNT("red"), .before = {GHOST, "brains.duel.sensors.foe.filter=target.health > 0"}},
        {TRIGGER("'on': 'death', 'do': [{'use': 'core.spawn', 'archetype': 'rock'}]")},
        {GHOST},
        {"maps.field.entities.crag.team=red", ACT ".0", "aimed at the archetype “rock”"},
        {"maps.field.entities.crag.team=blue", .before = {"brains.spare={'extend': 'duel'}"}},
    };

    check_cases(cases, G_N_ELEMENTS(cases));
}

#define DART(step)                                                                                 \
    "archetypes.dart={'body': {'kind': 'projectile'}, 'triggers': {'t': {'on': 'touch', 'do': "    \
    "[" step "]}}}"
#define HARMFUL DART("{'use': 'combat.damage'}")
#define FIRE(members) ACT "=[{'use': 'combat.projectile', 'archetype': 'dart'" members "}]"

static void test_a_projectile_that_hurts_can_hit_something_that_has_life(void)
{
    static const Case cases[] = {
        {FIRE(", 'target': 'foe'"), .before = {HARMFUL}},
        {FIRE(", 'target': 'stone.place'"), .before = {HARMFUL}},
        {FIRE(", 'target': 'stone'"), ACT ".0", "“rock”", {HARMFUL}},
        {FIRE(", 'target': 'stone'"), .before = {DART("{'use': 'core.destroy', 'who': 'target'}")}},
        {FIRE(", 'target': 'stone'"),
         .before = {HARMFUL, "archetypes.rock.triggers.t={'on': 'touch'}"}},
        {FIRE(""), ACT ".0", "“orc”", {HARMFUL, "archetypes.orc.stats={}"}},
        {FIRE(""), ACT ".0", "“rock”", {HARMFUL, "archetypes.dart.body.hits={'tags': ['rock']}"}},
        {FIRE(""),
         ACT ".0",
         "“orc”",
         {DART("{'use': 'combat.damage', 'splash': 2}"), "archetypes.orc.stats={}"}},
    };

    check_cases(cases, G_N_ELEMENTS(cases));
}

static void test_a_host_is_told_of_a_command_that_can_do_nothing(void)
{
    g_autoptr(Game) game = game_play(project);
    MusterCommand command = {sizeof command, .name = "spwan", .subject = "ork", .point = {3, 3}};
    g_autoptr(GError) unknown = NULL;
    g_autoptr(GError) misspelt = NULL;

    g_assert_false(muster_match_try_send(game->match, &command, &unknown));
    g_assert_nonnull(strstr(unknown->message, "“spawn”?"));

    g_test_expect_message(G_LOG_DOMAIN, G_LOG_LEVEL_WARNING, "*spwan*");
    muster_match_send(game->match, &command);
    g_test_assert_expected_messages();

    command.name = "spawn";
    g_assert_false(muster_match_try_send(game->match, &command, &misspelt));
    g_assert_nonnull(strstr(misspelt->message, "“orc”?"));

    command.subject = "orc";
    g_assert_true(muster_match_try_send(game->match, &command, NULL));
    game_step(game, 1);
    g_assert_cmpuint(game_count(game, "alive.orc"), ==, 2);
}

static void test_a_sprite_that_joins_up_has_the_poses_for_it(void)
{
    static const Case cases[] = {
        {"archetypes.rock.sprite={'joins': 'wall'}", "archetypes.rock.sprite.joins", "has 1."},
        {"archetypes.rock.sprite={'joins': 'wall', 'poses': 15}", "archetypes.rock.sprite.joins"},
        {"archetypes.rock.sprite={'joins': 'wall', 'poses': 16}"},
        {"archetypes.rock.sprite={'poses': 2}"},
    };

    check_cases(cases, G_N_ELEMENTS(cases));
}

static void test_numbers_in_messages_are_written_out(void)
{
    static const struct {
        double number;
        int digits;
        const char *text;
    } cases[] = {
        {1000, 3, "1000"},       {999.7, 3, "1000"},    {2500000, 6, "2500000"},
        {0.00001, 6, "0.00001"}, {1.0 / 3, 3, "0.333"}, {-12.5, 6, "-12.5"},
        {-0.0, 6, "0"},          {0.1f, 6, "0.1"},
    };
    g_autoptr(Game) game = game_describe(project);

    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        MusterNumberText written = muster_number_text(cases[i].number, cases[i].digits);
        g_assert_cmpstr(written.text, ==, cases[i].text);
    }

    game_set(game, "project.tick_rate=1");
    game_set(game, EXPECT("'within': 1000, 'formula': 'time * 1000 < 0'"));

    g_autoptr(MusterContent) content = game_dup_content(game);
    g_autoptr(MusterScenarioResult) result = muster_scenario_run(content, "s", NULL);
    g_assert_nonnull(
        strstr(result->failures[0], "within 1000 s, but at 1000 s time * 1000 was 1000000."));
}

#define NOSE "archetypes.orc.sensors.prey={'tags': ['knight']}"
#define SPARE "brains.spare={'kind': 'goap', 'idle': [{'use': 'combat.melee', 'target': 'prey'}]}"

static void test_a_brain_that_no_archetype_has_may_read_their_sensors(void)
{
    static const Case cases[] = {
        {MODE("'archetypes.orc.brain=spare'"), .before = {NOSE, SPARE}},
        {SPARE, .before = {"steering.herd={'sensors': {'prey': {'tags': ['knight']}}}",
                           "archetypes.orc.steering=herd"}},
        {SPARE, .before = {NOSE, "archetypes.orc.sensors.prey.radius=health"}},
        {"brains.spare={'kind': 'goap', 'facts': {'prey': 'health', 'fed': 'prey + 1 > 1'}}",
         .before = {NOSE}},
        {MODE("'archetypes.rock.brain=spare'"),
         "project.menu.modes.0.set.0",
         "“prey”",
         {NOSE, SPARE}},
    };

    check_cases(cases, G_N_ELEMENTS(cases));
}

#define PLANNER                                                                                    \
    "brains.p={'kind': 'goap', 'goals': {'g': {'state': {'x': true}}}, 'actions': {'a': "          \
    "{'effects': {'x': true}}}}"
#define DEED "brains.p.actions.a"
#define AIM "brains.p.goals.g"
#define NEAR "target.distance < 2"
#define ASK "{'node': 'condition', 'when': '" NEAR "'}"
#define TREE(root) "brains.t={'kind': 'tree', 'root': " root "}"

static void test_a_formula_that_reads_a_target_has_one(void)
{
    static const Case cases[] = {
        {DEED ".cost=" NEAR, DEED ".cost", "reads “target”", {PLANNER}},
        {DEED ".when=" NEAR, DEED ".when", .before = {PLANNER}},
        {DEED ".until=not target", DEED ".until", .before = {PLANNER}},
        {DEED ".timeout=" NEAR, DEED ".timeout", .before = {PLANNER}},
        {DEED ".cooldown=" NEAR, DEED ".cooldown", .before = {PLANNER}},
        {DEED ".cost=" NEAR, .before = {PLANNER, DEED ".target=crag"}},
        {AIM ".priority=" NEAR, AIM ".priority", .before = {PLANNER}},
        {AIM ".commitment=" NEAR, AIM ".commitment", .before = {PLANNER}},
        {TREE(ASK), "brains.t.root.when"},
        {TREE("{'node': 'take', 'target': 'crag', 'child': " ASK "}")},
        {TREE("{'node': 'take', 'target': 'target.place', 'child': " ASK "}"),
         "brains.t.root.target"},
        {TREE("{'node': 'random', 'children': [{'node': 'condition', 'when': 'health', 'weight': "
              "'" NEAR "'}]}"),
         "brains.t.root.children.0.weight"},
        {"brains.t={'kind': 'tree', 'subtrees': {'s': {'root': " ASK "}}}"},
        {TREE("{'node': 'subtree', 'brain': 'lib', 'subtree': 's'}"),
         "brains.lib.subtrees.s.root.when",
         .before = {"brains.lib={'kind': 'tree', 'subtrees': {'s': {'root': " ASK "}}}"}},
        {TRIGGER("'when': '" NEAR "'"), "archetypes.orc.triggers.t.when"},
        {TRIGGER("'on': 'timer', 'when': '" NEAR "'"), "archetypes.orc.triggers.t.when"},
        {TRIGGER("'on': 'damage', 'when': '" NEAR "'")},
        {"project.triggers.t={'on': 'start', 'when': 'target'}", "project.triggers.t.when"},
        {"project.triggers.t={'on': 'spawn', 'when': 'target.health'}"},
    };

    check_cases(cases, G_N_ELEMENTS(cases));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    ADD_TEST("checks", a_mode_is_compiled_with_its_changes);
    ADD_TEST("checks", a_scenario_names_only_what_there_is);
    ADD_TEST("checks", a_rulesets_commands_are_checked_as_it_describes_them);
    ADD_TEST("checks", a_step_that_needs_a_target_has_one);
    ADD_TEST("checks", an_attack_can_hit_something_that_has_life);
    ADD_TEST("checks", an_attack_is_followed_through_vars_and_choices);
    ADD_TEST("checks", the_life_of_a_base_does_not_count_for_its_heir);
    ADD_TEST("checks", a_projectile_that_hurts_can_hit_something_that_has_life);
    ADD_TEST("checks", a_host_is_told_of_a_command_that_can_do_nothing);
    ADD_TEST("checks", a_sprite_that_joins_up_has_the_poses_for_it);
    ADD_TEST("checks", numbers_in_messages_are_written_out);
    ADD_TEST("checks", a_brain_that_no_archetype_has_may_read_their_sensors);
    ADD_TEST("checks", a_formula_that_reads_a_target_has_one);
    return g_test_run();
}
