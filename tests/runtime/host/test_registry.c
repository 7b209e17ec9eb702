#include "support/game.h"

#include <muster/tools/catalog.h>
#include <muster/tools/source.h>

typedef struct Shout {
    float volume;
} Shout;

static const MusterSetting shout_settings[] = {
    {.name = "volume", .type = MUSTER_SETTING_FLOAT, .initial = "2.5", MUSTER_AT(Shout, volume)},
    {0},
};

static const MusterSimulation *sim;
static MusterExecutorInfo offered[2];
static size_t offered_count;

static void run_shout(const MusterRange *range, const void *settings, MusterStep *steps)
{
    uint32_t noise = sim->find(range->context, MUSTER_REFERS_STAT, "noise");

    for (uint32_t i = 0; i < range->count; i++)
        sim->add_stat(range->context, muster_holder_team(range->teams[i]), noise,
                      ((const Shout *)settings)->volume);
}

static const MusterExecutorInfo shout = {
    .size = sizeof shout,
    .id = "loud.shout",
    MUSTER_SETTINGS(Shout, shout_settings),
    .run = run_shout,
};

static bool load(const MusterHost *host)
{
    sim = host->simulation;
    return sim->add_executors(host, offered, offered_count);
}

static const MusterPlugin plugin = {sizeof plugin, MUSTER_PLUGIN_ABI, "loud", "Loud", load};

static void test_a_plugins_executor_runs_with_its_settings_compiled_from_descriptors(void)
{
    g_autoptr(Game) game = game_describe(
        "{'project': {'plugins': ['loud'], 'teams': {'blue': {'stats': {'noise': 0}}},"
        " 'triggers': {'t': {'on': 'start', 'do': [{'use': 'loud.shout'}, {'use': 'loud.shout', "
        "'volume': 10}]}}}}");

    offered[0] = shout;
    offered_count = 1;
    g_assert_true(muster_registry_add_plugin(game->registry, &plugin, NULL));
    game_start(game, NULL);
    g_assert_cmpfloat(game_ask(game, NULL, "team.noise"), ==, 12.5);
}

static void check_refusal(const MusterPlugin *entry, MusterExecutorInfo second, const char *words)
{
    g_autoptr(MusterRegistry) registry = muster_registry_new();
    g_autoptr(GError) error = NULL;

    offered[0] = shout;
    offered[1] = second;
    offered_count = 2;
    g_assert_false(muster_registry_add_plugin(registry, entry, &error));
    g_test_message("%s", error->message);
    g_assert_nonnull(strstr(error->message, words));
    g_assert_null(
        muster_catalog_find_kind(muster_registry_get_catalog(registry), "executor", shout.id));
}

static void test_a_faulty_plugin_is_refused_whole_with_the_cause(void)
{
    const MusterPlugin from_the_future = {sizeof plugin, MUSTER_PLUGIN_ABI + 1, "loud", "Loud",
                                          load};
    const MusterPlugin namesake = {sizeof plugin, MUSTER_PLUGIN_ABI, "core", "Core", load};

    check_refusal(&plugin, shout, "registered twice");
    check_refusal(&plugin, (MusterExecutorInfo){sizeof shout, "loud.mute"}, "lacks its “run”");
    check_refusal(&plugin, (MusterExecutorInfo){sizeof shout, "hush", .run = run_shout}, "“loud.”");
    check_refusal(&plugin,
                  (MusterExecutorInfo){sizeof shout, "loud.hum", .settings = shout_settings,
                                       .run = run_shout},
                  "“volume” lies outside");
    check_refusal(&from_the_future, shout, "ABI 2");
    check_refusal(&namesake, shout, "loaded already");
}

static void call_nothing(const MusterRange *range, const MusterValues *arguments,
                         MusterValues result)
{
}

static MusterFunctionInfo function = {
    .size = sizeof function, .parameters = "", .call = call_nothing};

static bool load_function(const MusterHost *host)
{
    return host->simulation->add_function(host, &function);
}

static bool accepts_function(const char *name)
{
    static const MusterPlugin entry = {sizeof entry, MUSTER_PLUGIN_ABI, "sums", "Sums",
                                       load_function};
    g_autoptr(MusterRegistry) registry = muster_registry_new();

    function.id = name;
    return muster_registry_add_plugin(registry, &entry, NULL);
}

/* A name with a dot belongs to the plugin whose id it starts with. */
static void test_a_function_needs_a_plain_name_of_its_own(void)
{
    g_assert_true(accepts_function("sums_2"));
    g_assert_true(accepts_function("tamaño"));
    g_assert_true(accepts_function("sums.mix"));
    g_assert_false(accepts_function("core.mix"));
    g_assert_false(accepts_function("2nd"));
    g_assert_false(accepts_function("min"));
    g_assert_false(accepts_function("count"));
    g_assert_false(accepts_function("round"));
}

/* The stat of an entity, times the length of a map's name. */
static void call_weigh(const MusterRange *range, const MusterValues *arguments, MusterValues result)
{
    for (uint32_t i = 0; i < range->count; i++) {
        MusterHolder holder = muster_holder_entity(arguments[2].targets[i].entity);

        result.numbers[i] = sim->stat(range->context, holder, range->names[0].number) *
                            (float)strlen(range->names[1].text);
    }
}

static bool load_scales(const MusterHost *host)
{
    static const MusterFunctionInfo weigh = {sizeof weigh, "scales.weigh", .parameters = "rrs",
                                             .call = call_weigh,
                                             .names = {{MUSTER_REFERS_STAT}, {MUSTER_REFERS_MAP}}};

    sim = host->simulation;
    return sim->add_function(host, &weigh);
}

static void test_a_function_takes_names_that_are_checked_and_offered(void)
{
    static const MusterPlugin entry = {sizeof entry, MUSTER_PLUGIN_ABI, "scales", "", load_scales};
    g_autoptr(Game) game =
        game_describe("{'project': {'plugins': ['scales']}, 'archetypes': {'ox': {'stats': {'age': "
                      "1, 'mass': 3}}},"
                      " 'maps': {'field': {'entities': {'a': {'archetype': 'ox', 'at': [1, 1]},"
                      "  'b': {'archetype': 'ox', 'at': [5, 1], 'stats': {'mass': 4}}}}}}");
    g_autoptr(GError) error = NULL;
    float value;

    g_assert_true(muster_registry_add_plugin(game->registry, &entry, NULL));
    game_start(game, NULL);
    g_assert_cmpfloat(game_ask(game, "a", "scales.weigh(mass, field)"), ==, 15);
    g_assert_cmpfloat(game_ask(game, "a", "scales.weigh('mass', field, b)"), ==, 20);

    muster_match_evaluate(game->match, (MusterEntity){0}, "scales.weigh(mass, feld)", &value,
                          &error);
    g_assert_cmpstr(error->message, ==, "column 20: “feld” is not a map. Did you mean “field”?");

    g_auto(GStrv) words =
        muster_source_list_formula_words(game->source, game->registry, "archetypes.ox.body.speed");
    g_assert_true(g_strv_contains((const char *const *)words, "scales.weigh(mass"));
    g_assert_true(g_strv_contains((const char *const *)words, "scales.weigh(,field"));

    function.parameters = "r";
    g_assert_false(accepts_function("sums.nameless"));
    function.parameters = "";
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    ADD_TEST("registry", a_plugins_executor_runs_with_its_settings_compiled_from_descriptors);
    ADD_TEST("registry", a_faulty_plugin_is_refused_whole_with_the_cause);
    ADD_TEST("registry", a_function_needs_a_plain_name_of_its_own);
    ADD_TEST("registry", a_function_takes_names_that_are_checked_and_offered);
    return g_test_run();
}
