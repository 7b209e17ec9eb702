/* The command line in another language, and a project's texts for translators. */
#include "support/program.h"

static void test_texts(void)
{
    scratch_copy_meadow("game");
    expect_muster(0, "set", "game", "archetypes.sheep.label=Say \"bää\" \\ twice",
                  "brains.grazer.description=A note");

    g_autoptr(Outcome) texts = run_muster(0, "texts", "game");

    scratch_write(scratch_path("."), "game.pot", texts->out);

    g_autoptr(Outcome) read =
        program_run(0, WORDS("msgexec", "-i", "game.pot", "printenv", "MSGEXEC_MSGID"));

    assert_mentions(read->out, "\nSay \"bää\" \\ twice\n");
    assert_mentions(read->out, "\nLoad game\n");
    g_assert_null(strstr(read->out, "A note"));
    g_assert_null(strstr(read->out, "Enemies left"));

    expect_muster(0, "set", "game", "project.plugins=[\"rts\"]");
    g_autoptr(Outcome) with_ruleset = run_muster(0, "texts", "game");

    assert_mentions(with_ruleset->out, "msgid \"Enemies left\"");
}

/* The locale is made here, as few machines have it. */
static void test_spanish(void)
{
    scratch_copy_meadow("game");
    program_expect(0, WORDS("localedef", "-i", "es_ES", "-f", "UTF-8", "./es_ES.UTF-8"));

    g_autofree char *locales = g_strconcat("LOCPATH=", scratch_path("."), NULL);

#define IN_SPANISH "env", locales, "LC_ALL=es_ES.UTF-8", "LANGUAGE=", program_get_muster()
    g_autoptr(Outcome) refused =
        program_run(1, WORDS(IN_SPANISH, "set", "game", "project.tick_rat=2"));
    g_autoptr(Outcome) plugins = program_run(0, WORDS(IN_SPANISH, "plugin", "list"));

    assert_mentions(refused->err, "¿Querías decir «tick_rate»?");
    assert_mentions(plugins->out, "Comportamientos de dirección");

    program_expect(0, WORDS(IN_SPANISH, "set", "game", "archetypes.sheep.stats.speed=2.5"));

    g_autoptr(Outcome) got =
        program_run(0, WORDS(IN_SPANISH, "get", "game", "archetypes.sheep.stats.speed"));

    g_assert_cmpstr(got->out, ==, "2.5\n");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
    g_test_add_func("/translation/a-projects-texts-are-a-template-that-gettext-reads", test_texts);
    g_test_add_func("/translation/spanish-changes-messages-and-not-numbers", test_spanish);
    return g_test_run();
}
