/* Uses of a name that are not written as plain references, and names that only look alike. */
#include "project/edit/rename.h"
#include "support/game.h"
#include "support/scratch.h"

#include <muster/plugin.h>

static void rename_to(Game *game, const char *path, const char *name)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(MusterSource) before = game->source;
    g_autoptr(MusterValue) tree = rename_thing(before, game->registry, path, name, &error);

    g_assert_no_error(error);
    game->source = muster_source_with_tree(before, tree);
}

static void expect_refusal(const Game *game, const char *path, const char *name, const char *words)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(MusterValue) tree = rename_thing(game->source, game->registry, path, name, &error);

    g_test_message("%s to %s", path, name);
    g_assert_null(tree);
    assert_mentions(error->message, words);
}

static const char *get_text(const Game *game, const char *path)
{
    return muster_value_get_string(muster_value_get(muster_source_get_tree(game->source), path),
                                   NULL);
}

#define assert_text(game, path, text) g_assert_cmpstr(get_text(game, path), ==, text)

static const char range[] =
    "{'archetypes': {"
    "  'gunner': {'stats': {'ammo': 2, 'speed': 0}, 'triggers': {'fire': {'on': 'timer', 'every': "
    "0.1,"
    "    'do': [{'use': 'combat.projectile', 'archetype': 'shot', 'damage': 7, 'target': 'dummy',"
    "            'interval': 0}]}}},"
    "  'shot': {'body': {'kind': 'projectile'}, 'stats': {'damage': 1, 'speed': 20}, 'triggers': {"
    "    'hit': {'on': 'touch', 'do': [{'use': 'combat.damage', 'damage': 'damage'}]}}},"
    "  'sack': {'stats': {'health': 50, 'mass': 1}, 'vars': {'foe': 'none'}, 'triggers': {"
    "    'hurt': {'on': 'damage', 'do': [{'use': 'core.set_var', 'var': 'foe'}]}}}},"
    " 'maps': {'field': {'entities': {"
    "  'gun': {'archetype': 'gunner', 'at': [5, 5], 'team': 'blue'},"
    "  'dummy': {'archetype': 'sack', 'at': [15, 5], 'team': 'red'}}}}}";

static void test_names_that_defaults_stand_for_keep_their_meaning(void)
{
    g_autoptr(Game) game = game_describe(range);

    rename_to(game, "archetypes.sack.stats.health", "hp");
    rename_to(game, "archetypes.gunner.stats.ammo", "rounds");
    rename_to(game, "archetypes.shot.stats.damage", "harm");
    rename_to(game, "archetypes.shot.stats.speed", "pace");
    rename_to(game, "project.owner_var", "firer");
    game_start(game, NULL);

    /* At the usual 3 tiles a second, no shot would have arrived. */
    game_step(game, 15);
    g_assert_cmpfloat(game_ask(game, "dummy", "hp"), ==, 50 - 2 * 7);
    g_assert_cmpfloat(game_ask(game, "dummy", "foe == gun"), ==, 1);
}

static void test_a_name_that_a_default_stands_for_is_refused(void)
{
    g_autoptr(Game) game = game_describe(range);

    game_set(game, "archetypes.gunner.stats={'rounds': 2}");
    game_set(game, "archetypes.sack.stats={'weight': 2}");
    expect_refusal(game, "archetypes.gunner.stats.rounds", "ammo", "triggers.fire.do.0.ammo");
    expect_refusal(game, "archetypes.sack.stats.weight", "health", "project.life_stat");
}

static void test_a_rename_can_be_taken_back(void)
{
    g_autoptr(Game) game = game_describe(range);

    rename_to(game, "archetypes.sack.stats.health", "hp");
    rename_to(game, "archetypes.sack.stats.hp", "health");
    game_start(game, NULL);
    game_step(game, 15);
    g_assert_cmpfloat(game_ask(game, "dummy", "health"), ==, 50 - 2 * 7);
}

static void test_reserved_words_and_names_in_use_are_refused(void)
{
    static const char *const reserved[] = {"time", "target", "not", "team", "distance", "count"};
    g_autoptr(Game) game = game_describe(range);

    game_set(game, "project.resources.gold={}");
    game_set(game, "archetypes.sack.tags=['soft']");
    for (size_t i = 0; i < G_N_ELEMENTS(reserved); i++)
        expect_refusal(game, "archetypes.sack.stats.mass", reserved[i], "reserve");
    expect_refusal(game, "archetypes.sack.stats.mass", "ammo", "taken");
    expect_refusal(game, "archetypes.sack.stats.mass", "amount", "taken");
    expect_refusal(game, "archetypes.sack.stats.mass", "gold", "taken");
    expect_refusal(game, "project.resources.gold", "ammo", "taken");
    expect_refusal(game, "archetypes.sack.tags.0", "gunner", "taken");
    expect_refusal(game, "archetypes.gunner", "soft", "taken");
    expect_refusal(game, "maps.field.entities.gun.name", "dummy", "taken");
    expect_refusal(game, "archetypes.sack.stats.mas", "weight", "“mass”?");
}

static void test_a_field_is_followed_by_its_paint_steps_costs_and_formulas(void)
{
    g_autoptr(Game) game = game_describe(
        "{'project': {'fields': {'mud': {}, 'near': {'source': {'use': 'influence', 'tags': "
        "['ant'],"
        "                                                       'value': 'target.mud + "
        "target.mass'}}}},"
        " 'archetypes': {'ant': {'stats': {'mass': 1}, 'brain': 'ant'}},"
        " 'brains': {'ant': {'kind': 'fsm', 'states': {'a': {'act': ["
        "   {'use': 'core.deposit', 'field': 'mud'},"
        "   {'use': 'core.move', 'target': 'self', 'path_costs': {'mud': 'mud + mass'}}]}}}},"
        " 'maps': {'field': {'width': 1, 'height': 1,"
        "                    'fields': {'mud': {'values': [1], 'cells': ['0']}}}}}");

    expect_refusal(game, "project.fields.mud", "time", "reserve");
    expect_refusal(game, "project.fields.mud", "mass", "mass");
    rename_to(game, "project.fields.mud", "bog");
    rename_to(game, "archetypes.ant.stats.mass", "load");
    assert_text(game, "project.fields.near.source.value", "target.bog + target.load");
    assert_text(game, "brains.ant.states.a.act.0.field", "bog");
    assert_text(game, "brains.ant.states.a.act.1.path_costs.bog", "bog + load");
    assert_json(muster_source_get_tree(game->source), "maps.field.fields.bog.values", "[1]");
}

static void test_what_was_first_by_name_stays_chosen(void)
{
    g_autoptr(Game) game =
        game_describe("{'maps': {'field': {}, 'moor': {'width': 8, 'height': 8}},"
                      " 'brains': {'base': {'kind': 'fsm', 'states': {'b': {}, 'c': {}}},"
                      "            'heir': {'extend': 'base', 'states': {'a': {}}}}}");

    game_set(game, "project.seats=[]");
    game_set(game, "project.default_map=");
    rename_to(game, "brains.base.states.b", "z");
    rename_to(game, "maps.moor", "cave");
    rename_to(game, "project.teams.blue", "white");

    assert_text(game, "brains.base.initial", "z");
    assert_text(game, "brains.heir.initial", "a");
    assert_text(game, "project.default_map", "field");
    assert_text(game, "project.seats.0.team", "white");
}

static void test_the_values_of_modes_and_scenarios_follow(void)
{
    g_autoptr(Game) game = game_describe(range);

    game_set(game, "project.menu.modes=[{'label': 'Hard', 'set': ["
                   " 'archetypes.gunner.body.speed=ammo * 2', 'project.seats.0.team=red',"
                   " 'archetypes.gunner.triggers.fire.do=[{\\'use\\': \\'combat.reload\\'}]']}]");
    game_set(game, "scenarios.s={'set': {'archetypes.gunner.stats': {'ammo': 1},"
                   " 'archetypes.gunner.triggers.fire.when': 'ammo > teams.red.gold'}}");
    game_set(game, "project.resources.gold={}");
    rename_to(game, "archetypes.gunner.stats.ammo", "rounds");
    rename_to(game, "project.teams.red", "pink");
    rename_to(game, "archetypes.gunner.triggers.fire", "volley");

    assert_text(game, "project.menu.modes.0.set.0", "archetypes.gunner.body.speed=rounds * 2");
    assert_text(game, "project.menu.modes.0.set.1", "project.seats.0.team=pink");
    assert_mentions(get_text(game, "project.menu.modes.0.set.2"), "triggers.volley.do=");
    assert_mentions(get_text(game, "project.menu.modes.0.set.2"), "\"rounds\"");
    assert_json(muster_source_get_tree(game->source), "scenarios.s.set",
                "{\"archetypes.gunner.stats\": {\"rounds\": 1},"
                " \"archetypes.gunner.triggers.volley.when\": \"rounds > teams.pink.gold\"}");
}

static void test_commands_follow_by_what_their_subjects_are(void)
{
    g_autoptr(Game) game = game_describe(
        "{'archetypes': {'jump': {'stats': {'jump': 0}}},"
        " 'scenarios': {'s': {'entities': {'e': {'archetype': 'jump', 'at': [1, 1]}}, 'commands': ["
        "  {'name': 'input', 'subject': 'jump'}, {'name': 'spawn', 'subject': 'jump', 'detail': "
        "'red'},"
        "  {'name': 'set', 'subject': 'jump', 'entities': ['e']}],"
        "  'expect': [{'formula': 'input.jump + count(jump) + e.jump > 0'}]}}}");

    game_set(game, "project.input.jump={}");
    rename_to(game, "project.input.jump", "leap");
    rename_to(game, "archetypes.jump.stats.jump", "height");
    rename_to(game, "archetypes.jump", "frog");
    rename_to(game, "project.teams.red", "pink");
    rename_to(game, "scenarios.s.entities.e", "one");

    assert_text(game, "scenarios.s.commands.0.subject", "leap");
    assert_text(game, "scenarios.s.commands.1.subject", "frog");
    assert_text(game, "scenarios.s.commands.1.detail", "pink");
    assert_text(game, "scenarios.s.commands.2.subject", "height");
    assert_text(game, "scenarios.s.commands.2.entities.0", "one");
    assert_text(game, "scenarios.s.expect.0.formula", "input.leap + count(frog) + one.height > 0");
}

static const char herd[] =
    "{'archetypes': {'sheep': {'brain': 'ewe', 'steering': 'shy'}, 'goat': {'brain': 'kid', "
    "'steering': 'shy'},"
    "                'wolf': {'brain': 'hunt'}},"
    " 'steering': {'shy': {'behaviours': {'run': {'use': 'steering.flee', 'target': 'near'}}}},"
    " 'brains': {'ewe': {'kind': 'fsm', 'sensors': {'near': {}}, 'states': {'rest': {}}},"
    "  'kid': {'kind': 'fsm', 'sensors': {'near': {'radius': 2}}, 'states': {'rest': {}}},"
    "  'hunt': {'kind': 'fsm', 'sensors': {'near': {}}, 'states': {'rest': {}}}},"
    " 'scenarios': {'s': {'entities': {'a': {'archetype': 'sheep', 'at': [1, 1]},"
    "                                  'b': {'archetype': 'wolf', 'at': [2, 1]}},"
    "  'expect': [{'entity': 'a', 'state': 'rest', 'formula': 'near and state.rest'},"
    "             {'entity': 'b', 'state': 'rest', 'formula': 'near and state.rest'}]}}}";

static void test_a_local_name_changes_for_all_who_see_it_and_no_others(void)
{
    g_autoptr(Game) game = game_describe(herd);

    rename_to(game, "brains.ewe.sensors.near", "close");
    rename_to(game, "brains.hunt.states.rest", "doze");

    assert_text(game, "steering.shy.behaviours.run.target", "close");
    assert_json(muster_source_get_tree(game->source), "brains.kid.sensors",
                "{\"close\": {\"radius\": 2}}");
    assert_text(game, "scenarios.s.expect.0.formula", "close and state.rest");
    assert_text(game, "scenarios.s.expect.0.state", "rest");
    assert_text(game, "scenarios.s.expect.1.formula", "near and state.doze");
    assert_text(game, "scenarios.s.expect.1.state", "doze");
}

static void test_a_place_that_a_brain_names_changes_on_every_stage(void)
{
    g_autoptr(Game) game = game_describe(herd);

    game_set(game, "scenarios.t={'entities': {'a': {'archetype': 'wolf', 'at': [1, 1]},"
                   " 'old den': {'archetype': 'wolf', 'at': [1, 1]}}}");
    game_set(game, "maps.field.shapes.s1={'name': 'old den', 'kind': 'point'}");

    g_autoptr(MusterSource) before = game->source;
    game->source =
        muster_source_with_assignment(before, "archetypes.wolf.vars.home='old den'", NULL);
    rename_to(game, "maps.field.shapes.s1.name", "new den");
    rename_to(game, "scenarios.t.entities.a", "first");

    assert_text(game, "archetypes.wolf.vars.home", "'new den'");
    assert_text(game, "scenarios.t.entities.new den.archetype", "wolf");
    assert_text(game, "scenarios.s.expect.0.entity", "a");
}

static void test_an_inherited_key_changes_in_the_whole_family(void)
{
    g_autoptr(Game) game = game_describe(range);

    game_set(game, "archetypes.slow={'extend': 'gunner', 'triggers': {'fire': {'every': 5}}}");
    game_set(game, "archetypes.calm={'extend': 'gunner', 'triggers': {'fire': null}}");
    rename_to(game, "archetypes.slow.triggers.fire", "volley");

    assert_text(game, "archetypes.gunner.triggers.volley.on", "timer");
    assert_json(muster_source_get_tree(game->source), "archetypes.calm.triggers",
                "{\"volley\": null}");
}

static void test_a_use_that_cannot_be_seen_stops_it(void)
{
    g_autoptr(Game) game = game_describe(range);

    game_set(game, "project.plugins=['core', 'combat', 'absent']");
    game_set(game, "archetypes.sack.absent={'feeds': 'mass'}");
    expect_refusal(game, "archetypes.sack.stats.mass", "weight", "archetypes.sack.absent");
    rename_to(game, "archetypes.sack.stats.health", "hp");
}

static void run_nothing(const MusterRange *entities, const void *settings, MusterStep *steps)
{
}

static void take_any(MusterContext *context, const void *settings, const MusterCommand *command)
{
}

static void call_nothing(const MusterRange *entities, const MusterValues *arguments,
                         MusterValues result)
{
}

/* Its step's default is a formula, and it describes none of its commands. */
static bool load_camp(const MusterHost *host)
{
    static const MusterSetting rows[] = {{"far", MUSTER_SETTING_FORMULA, .initial = "mass * 2"},
                                         {0}};
    static const MusterSetting rules[] = {
        {"weighs", MUSTER_SETTING_REFERENCE, .refers = MUSTER_REFERS_STAT, .initial = "mass"}, {0}};
    MusterExecutorInfo step = {sizeof step, "camp.hop", .settings = rows, .run = run_nothing};
    MusterSystemInfo system = {sizeof system, "camp.rules", .settings = rules, .command = take_any};
    MusterFunctionInfo load = {sizeof load, "camp.load", .parameters = "rr", .call = call_nothing,
                               .names = {{MUSTER_REFERS_STAT}, {MUSTER_REFERS_SCENARIO}}};

    return host->simulation->add_executor(host, &step) &&
           host->simulation->add_function(host, &load) &&
           host->simulation->add_system(host, &system);
}

static void test_a_plugin_needs_to_know_nothing_of_renaming(void)
{
    static const MusterPlugin camp = {sizeof camp, MUSTER_PLUGIN_ABI, "camp", "Camp", load_camp};
    g_autoptr(Game) game = game_describe(range);

    g_assert_true(muster_registry_add_plugin(game->registry, &camp, NULL));
    game_set(game, "project.plugins=['core', 'combat', 'camp']");
    game_set(game, "archetypes.sack.triggers.hurt.do=[{'use': 'camp.hop'}]");
    game_set(game, "scenarios.s={'commands': [{'name': 'pitch', 'subject': 'sack'}]}");
    game_set(game, "archetypes.sack.body.speed=camp.load(mass, s)");
    rename_to(game, "archetypes.sack.stats.mass", "weight");
    rename_to(game, "archetypes.sack", "bag");
    rename_to(game, "scenarios.s", "t");

    g_autoptr(MusterDiagnostics) problems = game_diagnose(game);
    g_assert_cmpuint(muster_diagnostics_get_count(problems), ==, 0);
    assert_text(game, "archetypes.bag.triggers.hurt.do.0.far", "weight * 2");
    assert_text(game, "archetypes.bag.body.speed", "camp.load(weight, t)");
    assert_text(game, "project.systems.camp.rules.weighs", "weight");
    assert_text(game, "scenarios.t.commands.0.subject", "bag");
}

static void test_steps_and_formulas_follow_layers_tiles_and_terrains(void)
{
    g_autoptr(Game) game = game_describe(
        "{'tilesets': {'walls': {'tiles': {'1': {'name': 'Wall'}}, 'terrains': {'land': "
        "{'colours': "
        "[{'name': 'Dirt'}]}}}}, 'maps': {'field': {'layers': [{'name': 'Gate'}]}},"
        " 'archetypes': {'mole': {'triggers': {'dig': {'when': 'core.is_shown(Gate) and "
        "core.has_tile(Wall) and core.has_terrain(Dirt)', 'do': [{'use': 'core.set_tile', 'tile': "
        "'walls:7', 'layer': 'Gate', 'only_tile': 'Wall', 'only_terrain': 'Dirt'}]}}}}}");
    g_autoptr(MusterSource) plain = game->source;

    game->source = muster_source_with_assignment(
        plain, "archetypes.mole.triggers.dig.do.0.when=core.has_tile('walls:12')", NULL);
    rename_to(game, "maps.field.layers.0.name", "Door");
    rename_to(game, "tilesets.walls.tiles.1.name", "Brick");
    rename_to(game, "tilesets.walls.terrains.land.colours.0.name", "Soil");
    rename_to(game, "tilesets.walls", "cave");
    assert_text(game, "archetypes.mole.triggers.dig.when",
                "core.is_shown(Door) and core.has_tile(Brick) and core.has_terrain(Soil)");
    assert_text(game, "archetypes.mole.triggers.dig.do.0.when", "core.has_tile('cave:12')");
    assert_text(game, "archetypes.mole.triggers.dig.do.0.tile", "cave:7");
    assert_text(game, "archetypes.mole.triggers.dig.do.0.layer", "Door");
    assert_text(game, "archetypes.mole.triggers.dig.do.0.only_tile", "Brick");
    assert_text(game, "archetypes.mole.triggers.dig.do.0.only_terrain", "Soil");
    expect_refusal(game, "maps.field.layers.0.name", "North door", "Formulas");
}

static void test_roles_and_the_vars_of_teams_are_renamed_in_steps_and_formulas(void)
{
    g_autoptr(Game) game = game_describe(
        "{'project': {'roles': {'scout': {}}, 'teams': {'blue': {'vars': {'camp': 'none'}}}},"
        " 'archetypes': {'ant': {'triggers': {'t': {'when': 'team.camp and core.role_free(scout)',"
        "  'do': [{'use': 'core.claim_role', 'role': 'scout'},"
        "         {'use': 'core.set_var', 'of': 'team', 'var': 'camp', 'value': 'self'}]}}}}}");

    rename_to(game, "project.roles.scout", "spy");
    rename_to(game, "project.teams.blue.vars.camp", "nest");
    assert_text(game, "archetypes.ant.triggers.t.when", "team.nest and core.role_free(spy)");
    assert_text(game, "archetypes.ant.triggers.t.do.0.role", "spy");
    assert_text(game, "archetypes.ant.triggers.t.do.1.var", "nest");
}

static void test_calls_follow_a_routine_and_its_parameters(void)
{
    g_autoptr(Game) game = game_describe(
        "{'project': {'routines': {'nap': {'parameters': {'span': 1}, 'do': [{'use': 'core.if',"
        "     'condition': 'true', 'else': [{'use': 'core.wait', 'seconds': 'span'}]}]}},"
        "   'triggers': {'t': {'on': 'start', 'do': [{'use': 'core.for_each', 'do': ["
        "     {'use': 'core.call', 'routine': 'nap', 'with': {'span': 'time'}}]}]}}}}");

    rename_to(game, "project.routines.nap", "rest");
    rename_to(game, "project.routines.rest.parameters.span", "length");
    assert_text(game, "project.triggers.t.do.0.do.0.routine", "rest");
    assert_text(game, "project.triggers.t.do.0.do.0.with.length", "time");
    assert_text(game, "project.routines.rest.do.0.else.0.seconds", "length");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
    ADD_TEST("rename", names_that_defaults_stand_for_keep_their_meaning);
    ADD_TEST("rename", a_name_that_a_default_stands_for_is_refused);
    ADD_TEST("rename", a_rename_can_be_taken_back);
    ADD_TEST("rename", reserved_words_and_names_in_use_are_refused);
    ADD_TEST("rename", what_was_first_by_name_stays_chosen);
    ADD_TEST("rename", the_values_of_modes_and_scenarios_follow);
    ADD_TEST("rename", commands_follow_by_what_their_subjects_are);
    ADD_TEST("rename", a_local_name_changes_for_all_who_see_it_and_no_others);
    ADD_TEST("rename", a_place_that_a_brain_names_changes_on_every_stage);
    ADD_TEST("rename", an_inherited_key_changes_in_the_whole_family);
    ADD_TEST("rename", steps_and_formulas_follow_layers_tiles_and_terrains);
    ADD_TEST("rename", a_use_that_cannot_be_seen_stops_it);
    ADD_TEST("rename", a_plugin_needs_to_know_nothing_of_renaming);
    ADD_TEST("rename", a_field_is_followed_by_its_paint_steps_costs_and_formulas);
    ADD_TEST("rename", roles_and_the_vars_of_teams_are_renamed_in_steps_and_formulas);
    ADD_TEST("rename", calls_follow_a_routine_and_its_parameters);
    return g_test_run();
}
