#include "support/program.h"

/* A rock at (1, 0), mud at (3, 0) and (3, 1), and a sealed cell at (6, 0). */
static const char map[] =
    "{\"width\": 7, \"height\": 2, \"tilesets\": [\"plain\"],"
    " \"layers\": [{\"name\": \"Ground\", \"tiles\": [\"0 1 0 2 0 1 0\", \"0 0 0 2 0 0 1\"]}]}";

static Outcome *ask_paths(int status, const char *lines, const char *options)
{
    const char *project = scratch_copy_meadow("game");

    scratch_write(project, "maps/bend.json", map);
    scratch_write(project, "tilesets/plain.json",
                  "{\"image\": \"plain.svg\","
                  " \"tiles\": {\"1\": {\"solid\": true}, \"2\": {\"cost\": 3}}}");
    scratch_write(scratch_path(""), "lines", lines);
    return program_run(status, WORDS("sh", "-c", "exec \"$0\" path game $1 < lines",
                                     program_get_muster(), options));
}

static void test_lengths(void)
{
    g_autoptr(Outcome) outcome =
        ask_paths(0, "0 0 2 0\r\n\r\n2\t0  4 0\n0 0 6 0\n1 0 0 0\n0 0 0 0", "--map bend --json");
    g_autofree char *lines = g_strdelimit(g_strchomp(g_strdup(outcome->out)), "\n", ',');
    g_autofree char *list = g_strdup_printf("[%s]", lines);
    g_autoptr(MusterValue) answers = parse_json(list);

    assert_json(answers, "",
                "[{\"length\": 4, \"cost\": 4}, {\"length\": 2, \"cost\": 4},"
                " {\"length\": null, \"cost\": null}, {\"length\": null, \"cost\": null},"
                " {\"length\": 0, \"cost\": 0}]");
}

static void test_radius(void)
{
    g_autoptr(Outcome) outcome = ask_paths(0, "2 0 3 0\n2 0 0 0\n", "--map bend --radius 1");

    g_assert_cmpstr(outcome->out, ==, "1\nno path\n");
}

static void test_bad_line(void)
{
    g_autoptr(Outcome) outcome = ask_paths(1, "0 0 0 1\n0 0 1\n", "--map bend");

    assert_mentions(outcome->err, "line 2: This must be four whole numbers");
}

static void test_off_the_map(void)
{
    g_autoptr(Outcome) outcome = ask_paths(1, "0 0 7 1\n", "--map bend");

    assert_mentions(outcome->err, "line 1: The cell 7 1 is off the map, which is 7 by 2");
}

static void test_unknown_map(void)
{
    g_autoptr(Outcome) outcome = ask_paths(1, "", "--map bnd");

    assert_mentions(outcome->err, "“bend”");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
    g_test_add_func("/path/each line gets a length, or null", test_lengths);
    g_test_add_func("/path/a wide body needs a wide way", test_radius);
    g_test_add_func("/path/a bad line is named", test_bad_line);
    g_test_add_func("/path/a cell off the map is refused", test_off_the_map);
    g_test_add_func("/path/an unknown map gets a suggestion", test_unknown_map);
    return g_test_run();
}
