/* What `./dev lint` refuses through tools/check-layers, tried on trees of one file. */
#include "support/program.h"

typedef struct Trial {
    const char *file;
    const char *text;
    const char *complaint; /* NULL if it is allowed */
} Trial;

static void test_a_name_or_an_include_out_of_place_is_refused(void)
{
    static const Trial trials[] = {
        {"runtime/match/a.c", "void GoapPlan(void);", "only a folder called goap"},
        {"app/editor/debug/a.c", "/* An FSM. */", "only a folder called fsm"},
        {"runtime/brains/fsm/a.c", "int goap;", "only a folder called goap"},
        {"runtime/brains/goap/a.c", "int goap;"},
        {"app/editor/fsm/a.c", "int fsm;"},
        {"runtime/world/a.c", "#include \"nav/order.h\"", "nav comes after world"},
        {"app/player/a.c", "#include \"project/edit/project.h\"", "nothing of project"},
    };
    g_autofree char *tool = g_test_build_filename(G_TEST_DIST, "../tools/check-layers", NULL);
    const char *root = scratch_path("tree");

    for (const Trial *trial = trials; trial < trials + G_N_ELEMENTS(trials); trial++) {
        scratch_write(root, trial->file, trial->text);

        g_autoptr(Outcome) outcome = program_run(trial->complaint ? 1 : 0, WORDS(tool, root));

        if (trial->complaint)
            assert_mentions(outcome->err, trial->complaint);
        scratch_remove(root, trial->file);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
    g_test_add_func("/layers/a_name_or_an_include_out_of_place_is_refused",
                    test_a_name_or_an_include_out_of_place_is_refused);
    return g_test_run();
}
