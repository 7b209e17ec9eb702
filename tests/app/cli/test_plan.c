#include "support/program.h"

static const char hut[] =
    "{\"format\": \"goap-problem\", \"version\": 1,\n"
    " \"facts\": [\"axe\", \"hut\", {\"name\": \"wood\", \"max\": 9}], \"state\": {\"wood\": 1},\n"
    " \"actions\": [\n"
    "  {\"name\": \"fetch\", \"effects\": {\"axe\": true}, \"cost\": 0.1},\n"
    "  {\"name\": \"chop\", \"pre\": {\"axe\": true}, \"effects\": {\"wood\": \"+2\"}},\n"
    "  {\"name\": \"build\", \"pre\": {\"wood\": \">= 4\"}, \"effects\": {\"hut\": true}}],\n"
    " \"goal\": {\"hut\": true}}\n";

/* Writes the problem with one piece of its text replaced. */
static void write_hut(const char *from, const char *to)
{
    scratch_write(scratch_path(""), "hut.json", hut);
    if (from)
        scratch_replace(scratch_path(""), "hut.json", from, to);
}

static void test_plan(void)
{
    write_hut(NULL, NULL);
    g_autoptr(MusterValue) answer = ask_muster(0, "plan", "hut.json", "--repeat", "3");
    g_autoptr(Outcome) text = run_muster(0, "plan", "hut.json");

    assert_json(answer, "status", "\"found\"");
    assert_json(answer, "plan", "[\"fetch\", \"chop\", \"chop\", \"build\"]");
    assert_json(answer, "cost", "3.1");
    assert_mentions(text->out, "costs 3.1\n   1. fetch\n");
}

static void test_travel(void)
{
    write_hut("\"cost\": 0.1}", "\"at\": [[30, 0], [3, 4]]}");
    scratch_replace(scratch_path(""), "hut.json", "\"goal\"",
                    "\"travel\": {\"from\": [0, 0], \"cost\": 2}, \"goal\"");

    g_autoptr(MusterValue) answer = ask_muster(0, "plan", "hut.json");
    g_autoptr(Outcome) text = run_muster(0, "plan", "hut.json");

    assert_json(answer, "cost", "14");
    assert_json(answer, "travel", "[10, 0, 0, 0]");
    assert_mentions(text->out, "1. fetch, after travel that costs 10\n");
}

static void test_no_plan(void)
{
    write_hut("0.1", "null");
    g_autoptr(MusterValue) answer = ask_muster(0, "plan", "hut.json");

    assert_json(answer, "status", "\"unsolvable\"");
    assert_json(answer, "cost", "null");
    assert_json(answer, "why",
                "\"chop cannot run: axe is false, and fetch, which would change that, is left "
                "out\"");
}

static void test_budget(void)
{
    write_hut(NULL, NULL);
    g_autoptr(MusterValue) answer = ask_muster(0, "plan", "hut.json", "--budget", "2");

    assert_json(answer, "status", "\"budget\"");
    assert_json(answer, "expanded", "2");
    expect_muster(2, "plan", "hut.json", "--budget", "-1");
}

static void test_several_files(void)
{
    write_hut("{\"format\"", "\xef\xbb\xbf\r\n{\"format\"");
    g_autoptr(Outcome) outcome = run_muster(0, "plan", "--json", "hut.json", "hut.json");
    g_auto(GStrv) lines = g_strsplit(outcome->out, "\n", -1);

    g_assert_cmpuint(g_strv_length(lines), ==, 3);
    g_assert_cmpstr(lines[0], ==, lines[1]);
}

static void test_mistakes(void)
{
    static const char *const mistakes[][3] = {
        {"goap-problem", "map", "hut.json: format: "},
        {"\"version\": 1", "\"version\": 2", "only up to version 1"},
        {"\"state\"", "\"stat\"", "stat: There is no such key. Did you mean “state”?"},
        {"\"hut\", ", "\"axe\", ", "facts.1: The fact “axe” is listed twice"},
        {"\"wood\": 1", "\"wood\": 10", "state.wood: This must be a whole number from 0 to 9"},
        {"\"wood\": \"+2\"", "\"wod\": 2", "actions.1.effects.wod: “wod” is not listed"},
        {"\">= 4\"", "true", "actions.2.pre.wood: "},
        {"\"goal\": {\"hut\": true}", "\"goal\": {\"hut\": 1}", "goal.hut: This must be true or"},
        {"0.1", "\"cheap\"", "actions.0.cost: "},
        {"\"cost\": 0.1", "\"at\": [[1, 2]]", "actions.0.at: This counts only if"},
        {"\"goal\"", "\"travel\": {}, \"goal\"", "travel.from: This must be a point"},
        {"0.1}", "0.1,}", "hut.json: "},
    };

    for (size_t i = 0; i < G_N_ELEMENTS(mistakes); i++) {
        write_hut(mistakes[i][0], mistakes[i][1]);
        expect_refusal(mistakes[i][2], "plan", "hut.json");
    }
    expect_refusal("absent.json", "plan", "absent.json");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
    g_test_add_func("/plan/a problem with an integer fact is solved", test_plan);
    g_test_add_func("/plan/travel is counted to the nearest site", test_travel);
    g_test_add_func("/plan/having no plan is an answer, with its reason", test_no_plan);
    g_test_add_func("/plan/the budget stops the search", test_budget);
    g_test_add_func("/plan/each file gets one line of JSON", test_several_files);
    g_test_add_func("/plan/a mistake is named with its place", test_mistakes);
    return g_test_run();
}
