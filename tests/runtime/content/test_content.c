#include "support/game.h"

#include <muster/tools/source.h>

static const char project[] =
    "{'archetypes': {"
    "  'unit': {'brain': 'mind', 'stats': {'ammo': 8, 'health': 50, 'threshold': 4}},"
    "  'drone': {'brain': 'loop', 'stats': {'charge': 1}}},"
    " 'brains': {"
    "  'mind': {'kind': 'goap', 'sensors': {'foes': {'relation': 'enemy'}},"
    "   'facts': {'seen': 'foes.count > 0', 'armed': 'ammo > 0'},"
    "   'goals': {'fight': {'state': {'seen': false}}},"
    "   'actions': {"
    "    'shoot': {'pre': {'armed': true}, 'effects': {'seen': false}, 'target': 'foes', 'cost': "
    "'ammo / threshold', 'do': [{'use': 'combat.shoot'}]}}},"
    "  'loop': {'kind': 'fsm', 'initial': 'on', 'states': {'on': {'transitions': [{'to': 'off'}]}, "
    "'off': {}}}}}";

typedef struct Mistake {
    const char *assignment;
    const char *id;
    MusterSeverity severity;
    const char *path;
    const char *words;
} Mistake;

static void check_mistakes(const Mistake *mistakes, size_t count)
{
    for (const Mistake *mistake = mistakes; mistake < mistakes + count; mistake++) {
        g_autoptr(Game) game = game_describe(project);

        g_test_message("%s", mistake->assignment);
        game_set(game, mistake->assignment);

        g_autoptr(MusterDiagnostics) diagnostics = game_diagnose(game);
        const MusterDiagnostic *found = muster_diagnostics_find(diagnostics, mistake->id);

        g_assert_nonnull(found);
        g_assert_cmpint(found->severity, ==, mistake->severity);
        g_assert_cmpstr(found->path, ==, mistake->path);
        g_assert_nonnull(strstr(found->message, mistake->words));
    }
}

static void test_a_sound_project_has_no_diagnostics(void)
{
    g_autoptr(Game) game = game_describe(project);
    g_autoptr(MusterDiagnostics) diagnostics = game_diagnose(game);

    g_assert_cmpuint(muster_diagnostics_get_count(diagnostics), ==, 0);
}

#define SHOOT "brains.mind.actions.shoot"

static void test_errors_name_their_path_and_cause(void)
{
    static const Mistake mistakes[] = {
        {SHOOT ".cost=amo + 1", "formula-name", MUSTER_SEVERITY_ERROR, SHOOT ".cost", "“ammo”?"},
        {SHOOT ".cost=charge", "formula-name", MUSTER_SEVERITY_ERROR, SHOOT ".cost",
         "archetype “unit”"},
        {SHOOT ".target=ammo", "formula-type", MUSTER_SEVERITY_ERROR, SHOOT ".target",
         "is a number"},
        {SHOOT ".pre.armed=>= 2", "fact-type", MUSTER_SEVERITY_ERROR, SHOOT ".pre.armed", "bounds"},
        {"archetypes.unit.brain=mint", "unknown-name", MUSTER_SEVERITY_ERROR,
         "archetypes.unit.brain", "“mind”?"},
        {"archetypes.drone.vitals=['ammo']", "missing-stat", MUSTER_SEVERITY_ERROR,
         "archetypes.drone.vitals", "“ammo”"},
        {"project.plugins=['core']", "plugin-not-enabled", MUSTER_SEVERITY_ERROR, SHOOT ".do.0",
         "“combat”"},
        {"brains.mind.facts.armed=not armed", "formula-name", MUSTER_SEVERITY_ERROR,
         "brains.mind.facts.armed", "itself"},
        {"brains.mind.sensors.foes.filter=seen", "sensor-cycle", MUSTER_SEVERITY_ERROR,
         "brains.mind.sensors.foes", "itself"},
        {"archetypes.unit.sensors={'foes': {}}", "sensor-differs", MUSTER_SEVERITY_ERROR,
         "brains.mind.sensors.foes", "archetypes.unit"},
        {"brains.loop.states.on.brain=loop", "brain-runs-itself", MUSTER_SEVERITY_ERROR,
         "brains.loop.states.on.brain", "within itself"},
        {"brains.loop.initial=of", "unknown-name", MUSTER_SEVERITY_ERROR, "brains.loop.initial",
         "“of”"},
    };

    check_mistakes(mistakes, G_N_ELEMENTS(mistakes));
}

static void test_what_cannot_be_meant_is_a_warning(void)
{
    static const Mistake mistakes[] = {
        {SHOOT ".cost=100 / ammo", "divisor-can-be-zero", MUSTER_SEVERITY_WARNING, SHOOT ".cost",
         "“ammo”"},
        {SHOOT ".cost=1 / (threshold - 4)", "divisor-can-be-zero", MUSTER_SEVERITY_WARNING,
         SHOOT ".cost", "threshold - 4"},
        {"project.input.go={'keys': ['w', 'lft']}", "unknown-control", MUSTER_SEVERITY_WARNING,
         "project.input.go.keys.1", "“left”?"},
        {"project.menu.modes=[{'label': 'Fast', 'set': ['project.tick_rat=60']}]", "broken-mode",
         MUSTER_SEVERITY_WARNING, "project.menu.modes.0.set.0", "tick_rate"},
        {"project.input.go={'keys': ['W']}", "unknown-control", MUSTER_SEVERITY_WARNING,
         "project.input.go.keys.0", "“w”"},
        {SHOOT ".effects.seen=true", "goal-not-given", MUSTER_SEVERITY_WARNING,
         "brains.mind.goals.fight.state.seen", "“seen”"},
        {SHOOT ".effects={'armed': false}", "action-serves-no-goal", MUSTER_SEVERITY_WARNING, SHOOT,
         "never chosen"},
        {SHOOT ".pre={'armd': true}", "precondition-not-given", MUSTER_SEVERITY_WARNING,
         SHOOT ".pre.armd", "“armed”?"},
        {"brains.loop.initial=off", "state-not-reached", MUSTER_SEVERITY_WARNING,
         "brains.loop.states.on", "leads"},
        {"brains.loop.states.on.transitions.0.when=target.distance < 2", "formula-needs-target",
         MUSTER_SEVERITY_WARNING, "brains.loop.states.on.transitions.0.when", "a sensor"},
        {"archetypes.unit.sprite.image=gone.png", "unknown-name", MUSTER_SEVERITY_WARNING,
         "archetypes.unit.sprite.image", "gone.png"},
        {"project.triggers={'t': {'on': 'enter'}}", "trigger-never-fires", MUSTER_SEVERITY_WARNING,
         "project.triggers.t.region", "region"},
        {"project.triggers={'t': {'on': 'touch'}}", "trigger-never-fires", MUSTER_SEVERITY_WARNING,
         "project.triggers.t", "archetype"},
    };

    check_mistakes(mistakes, G_N_ELEMENTS(mistakes));
}

static void test_a_divisor_that_is_guarded_is_no_warning(void)
{
    static const char *const costs[] = {"1 / max(ammo, 1)", "if(ammo > 0, 1 / ammo, 9)",
                                        "1 / health", "1 / (foes.count + 1)"};

    for (size_t i = 0; i < G_N_ELEMENTS(costs); i++) {
        g_autoptr(Game) game = game_describe(project);
        g_autofree char *assignment = g_strconcat(SHOOT ".cost=", costs[i], NULL);

        game_set(game, assignment);

        g_autoptr(MusterDiagnostics) diagnostics = game_diagnose(game);
        g_assert_cmpuint(muster_diagnostics_get_count(diagnostics), ==, 0);
    }
}

static void test_an_inherited_mistake_is_reported_once_where_it_is_written(void)
{
    g_autoptr(Game) game = game_describe(
        "{'archetypes': {'base': {'body': {'speed': '1 +'}}, 'child': {'extend': 'base'}},"
        " 'brains': {'unused': {'kind': 'goap', 'facts': {'f': 'nonsense'}}}}");
    g_autoptr(MusterDiagnostics) diagnostics = game_diagnose(game);

    g_assert_cmpuint(muster_diagnostics_count_errors(diagnostics), ==, 2);
    g_assert_cmpstr(muster_diagnostics_find(diagnostics, "formula-syntax")->path, ==,
                    "archetypes.base.body.speed");
    g_assert_cmpstr(muster_diagnostics_find(diagnostics, "formula-name")->path, ==,
                    "brains.unused.facts.f");
}

static void test_a_slip_in_a_shared_brain_is_one_error(void)
{
    g_autoptr(Game) game =
        game_describe("{'archetypes': {'one': {'brain': 'both'}, 'two': {'brain': 'both'}},"
                      " 'brains': {'both': {'kind': 'goap', 'facts': {'f': 'nonsense'}}}}");
    g_autoptr(MusterDiagnostics) diagnostics = game_diagnose(game);

    g_assert_cmpuint(muster_diagnostics_count_errors(diagnostics), ==, 1);
}

static void test_completion_offers_the_names_of_the_formulas_own_archetype(void)
{
    g_autoptr(Game) game = game_describe(project);
    g_auto(GStrv) words =
        muster_source_list_formula_words(game->source, game->registry, SHOOT ".cost");
    const char *const *all = (const char *const *)words;

    g_assert_true(g_strv_contains(all, "ammo"));
    g_assert_true(g_strv_contains(all, "armed"));
    g_assert_true(g_strv_contains(all, "foes.count"));
    g_assert_true(g_strv_contains(all, "target.charge"));
    g_assert_true(g_strv_contains(all, "round("));
    g_assert_false(g_strv_contains(all, "charge"));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    ADD_TEST("content", a_sound_project_has_no_diagnostics);
    ADD_TEST("content", errors_name_their_path_and_cause);
    ADD_TEST("content", what_cannot_be_meant_is_a_warning);
    ADD_TEST("content", a_divisor_that_is_guarded_is_no_warning);
    ADD_TEST("content", an_inherited_mistake_is_reported_once_where_it_is_written);
    ADD_TEST("content", a_slip_in_a_shared_brain_is_one_error);
    ADD_TEST("content", completion_offers_the_names_of_the_formulas_own_archetype);
    return g_test_run();
}
