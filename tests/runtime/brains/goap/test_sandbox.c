#include <math.h>
#include <muster/tools/goap/sandbox.h>

/* An archer who shoots from afar, stabs close by, and must fetch arrows when it has none. */
static const char project[] =
    "{\"project\": {\"format_version\": 2},"
    " \"archetypes\": {"
    "  \"archer\": {\"brain\": \"bow\", \"stats\": {\"arrows\": 4, \"health\": 30}},"
    "  \"rock\": {}},"
    " \"brains\": {\"bow\": {\"kind\": \"goap\","
    "  \"sensors\": {\"foes\": {\"relation\": \"enemy\"}},"
    "  \"facts\": {\"armed\": \"arrows > 0\", \"threatened\": \"foes.count > 0\"},"
    "  \"goals\": {\"safe\": {\"state\": {\"threatened\": false}, \"priority\": 9},"
    "            \"ready\": {\"state\": {\"armed\": true}, \"priority\": 2}},"
    "  \"actions\": {"
    "   \"fetch\": {\"effects\": {\"armed\": true}, \"cost\": 3},"
    "   \"shoot\": {\"pre\": {\"armed\": true}, \"effects\": {\"threatened\": false},"
    "             \"target\": \"foes\", \"cost\": \"if(armed, 8, 9) - target.distance\"},"
    "   \"stab\": {\"effects\": {\"threatened\": false}, \"when\": \"health > 10\","
    "            \"target\": \"foes\", \"cost\": \"2 * target.distance\"}}}}}";

enum {
    FETCH,
    SHOOT,
    STAB,
};

enum {
    ARROWS,
    FOES_COUNT,
    FOES_DISTANCE,
    HEALTH,
    INPUT_COUNT,
};

static MusterContent *compile(const char *text)
{
    g_autoptr(MusterRegistry) registry = muster_registry_new();
    g_autoptr(MusterValue) tree = muster_value_from_json(text, -1, NULL);
    g_autoptr(MusterSource) source = muster_source_new(muster_registry_get_catalog(registry), tree);
    g_autoptr(MusterDiagnostics) diagnostics = muster_diagnostics_new(source);
    g_autoptr(GError) error = NULL;
    MusterContent *content = muster_content_compile(source, registry, diagnostics);

    muster_diagnostics_check(diagnostics, &error);
    g_assert_no_error(error);
    return content;
}

static MusterSandbox *open_sandbox(void)
{
    g_autoptr(MusterContent) content = compile(project);
    return muster_sandbox_new(content, "bow", "archer");
}

static void assert_plan(MusterSandbox *sandbox, const char *expected, double cost)
{
    const MusterSandboxDecision *decision = muster_sandbox_decide(sandbox);
    g_autoptr(GString) plan = g_string_new(NULL);

    if (decision->goal != MUSTER_NONE)
        g_string_printf(plan, "%s:", decision->goals[decision->goal].name);
    for (uint32_t i = 0; i < decision->plan_length; i++)
        g_string_append_printf(plan, " %s", decision->actions[decision->plan[i]].name);

    g_assert_cmpstr(plan->str, ==, expected);
    g_assert_cmpfloat(decision->cost, ==, cost);
}

static void test_only_an_archetype_with_the_brain_has_a_sandbox(void)
{
    g_autoptr(MusterContent) content = compile(project);
    g_auto(GStrv) archetypes = muster_sandbox_list_archetypes(content, "bow");

    g_assert_cmpstrv(archetypes, ((const char *[]){"archer", NULL}));
    g_assert_null(muster_sandbox_new(content, "bow", "rock"));
    g_assert_null(muster_sandbox_new(content, "bow", "nobody"));
}

static void test_a_target_is_named_after_its_sensor(void)
{
    g_autoptr(MusterSandbox) sandbox = open_sandbox();
    const MusterSandboxDecision *decision = muster_sandbox_decide(sandbox);

    g_assert_cmpuint(decision->input_count, ==, INPUT_COUNT);
    g_assert_cmpstr(decision->inputs[FOES_DISTANCE].name, ==, "foes.distance");
    g_assert_cmpfloat(decision->inputs[ARROWS].value, ==, 4);
    g_assert_true(muster_sandbox_cost_reads(sandbox, SHOOT, ARROWS));
    g_assert_false(muster_sandbox_cost_reads(sandbox, STAB, ARROWS));
}

static void test_the_plan_follows_the_assumptions(void)
{
    g_autoptr(MusterSandbox) sandbox = open_sandbox();

    muster_sandbox_assume(sandbox, "foes.distance", 6);
    assert_plan(sandbox, "safe: shoot", 2);
    muster_sandbox_assume(sandbox, "arrows", 0);
    assert_plan(sandbox, "safe: fetch shoot", 6);
    muster_sandbox_assume(sandbox, "foes.distance", 1);
    assert_plan(sandbox, "safe: stab", 2);
    muster_sandbox_assume(sandbox, "health", 10);
    assert_plan(sandbox, "safe: fetch shoot", 11);
    muster_sandbox_assume(sandbox, "foes.count", 0);
    assert_plan(sandbox, "ready: fetch", 3);
    muster_sandbox_assume(sandbox, "armed", 1);
    assert_plan(sandbox, "", 0);
}

static void test_a_sampled_cost_is_as_the_planner_counts_it(void)
{
    g_autoptr(MusterSandbox) sandbox = open_sandbox();
    muster_sandbox_assume(sandbox, "foes.distance", 6);

    g_assert_cmpfloat(muster_sandbox_sample_cost(sandbox, SHOOT, FOES_DISTANCE, 3), ==, 5);
    g_assert_cmpfloat(muster_sandbox_sample_cost(sandbox, SHOOT, FOES_DISTANCE, 20), ==, 0);
    g_assert_true(isinf(muster_sandbox_sample_cost(sandbox, STAB, HEALTH, 5)));
    assert_plan(sandbox, "safe: shoot", 2);
}

static void test_the_situation_is_written_as_a_problem(void)
{
    g_autoptr(MusterSandbox) sandbox = open_sandbox();
    muster_sandbox_assume(sandbox, "foes.distance", 6);
    muster_sandbox_assume(sandbox, "health", 1);

    g_autoptr(MusterValue) problem =
        muster_sandbox_dup_problem(sandbox, muster_sandbox_decide(sandbox)->goal);
    g_autoptr(MusterValue) expected = muster_value_from_json(
        "{\"format\": \"goap-problem\", \"version\": 1, \"name\": \"bow-safe\","
        " \"facts\": [\"armed\", \"threatened\"], \"goal\": {\"threatened\": false},"
        " \"state\": {\"armed\": true, \"threatened\": true}, \"actions\": ["
        "  {\"name\": \"fetch\", \"pre\": {}, \"effects\": {\"armed\": true}, \"cost\": 3},"
        "  {\"name\": \"shoot\", \"pre\": {\"armed\": true},"
        "   \"effects\": {\"threatened\": false}, \"cost\": 2},"
        "  {\"name\": \"stab\", \"pre\": {}, \"effects\": {\"threatened\": false},"
        "   \"cost\": null}]}",
        -1, NULL);
    g_assert_true(muster_value_equal(problem, expected));
}

/* From the joiner it is 5 tiles to the bench, and 12 from there to the shop. */
static const char joinery[] =
    "{\"project\": {\"format_version\": 2},"
    " \"maps\": {\"yard\": {\"width\": 20, \"height\": 20, \"entities\": {"
    "  \"a\": {\"archetype\": \"joiner\", \"at\": [1, 1]},"
    "  \"b\": {\"archetype\": \"bench\", \"at\": [4, 5]},"
    "  \"c\": {\"archetype\": \"bench\", \"at\": [16, 5], \"name\": \"shop\"}}}},"
    " \"archetypes\": {\"bench\": {}, \"plank\": {},"
    "  \"joiner\": {\"brain\": \"trade\", \"stats\": {\"held\": 0, \"coins\": 0}}},"
    " \"brains\": {\"trade\": {\"kind\": \"goap\", \"travel_cost\": 1,"
    "  \"sensors\": {\"benches\": {\"tags\": [\"bench\"]}, \"planks\": {\"tags\": [\"plank\"]}},"
    "  \"facts\": {\"lies\": \"planks\"}, \"goals\": {\"earn\": {\"stats\": {\"coins\": \">= "
    "1\"}}},"
    "  \"actions\": {"
    "   \"saw\": {\"target\": \"benches\", \"range\": 1, \"effects\": {\"lies\": true}},"
    "   \"pick\": {\"target\": \"planks\", \"range\": 1, \"changes\": {\"held\": 1}},"
    "   \"sell\": {\"target\": \"shop\", \"range\": 1, \"changes\": {\"held\": -1, \"coins\": "
    "1}}}}}}";

static void test_it_knows_recipes_travel_and_targets_to_be_made(void)
{
    g_autoptr(MusterContent) content = compile(joinery);
    g_autoptr(MusterSandbox) sandbox = muster_sandbox_new(content, "trade", "joiner");

    assert_plan(sandbox, "earn: saw pick sell", 3 + 5 + 12);

    g_autoptr(MusterValue) problem = muster_sandbox_dup_problem(sandbox, 0);
    g_autofree char *text = muster_value_to_json(muster_value_get(problem, "actions.2"));
    g_autoptr(MusterValue) expected = muster_value_from_json(
        "{\"name\": \"sell\", \"pre\": {\"held\": \">= 1\"}, \"cost\": 1, \"at\": [[16, 5]],"
        " \"effects\": {\"held\": \"-1\", \"coins (for earn)\": \"+1\"}}",
        -1, NULL);
    g_autofree char *expected_text = muster_value_to_json(expected);

    g_assert_cmpstr(text, ==, expected_text);
    g_assert_cmpfloat(muster_value_get_number(muster_value_get(problem, "travel.cost"), 0), ==, 1);

    muster_sandbox_assume(sandbox, "planks.count", 1);
    muster_sandbox_assume(sandbox, "shop.x", 4);
    assert_plan(sandbox, "earn: pick sell", 2 + 5);
    muster_sandbox_assume(sandbox, "held", 1);
    assert_plan(sandbox, "earn: sell", 1 + 5);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);

    g_test_add_func("/sandbox/only-an-archetype-with-the-brain-has-a-sandbox",
                    test_only_an_archetype_with_the_brain_has_a_sandbox);
    g_test_add_func("/sandbox/a-target-is-named-after-its-sensor",
                    test_a_target_is_named_after_its_sensor);
    g_test_add_func("/sandbox/the-plan-follows-the-assumptions",
                    test_the_plan_follows_the_assumptions);
    g_test_add_func("/sandbox/a-sampled-cost-is-as-the-planner-counts-it",
                    test_a_sampled_cost_is_as_the_planner_counts_it);
    g_test_add_func("/sandbox/the-situation-is-written-as-a-problem",
                    test_the_situation_is_written_as_a_problem);
    g_test_add_func("/sandbox/it-knows-recipes-travel-and-targets-to-be-made",
                    test_it_knows_recipes_travel_and_targets_to_be_made);

    return g_test_run();
}
