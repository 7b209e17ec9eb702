/* Subtrees, renaming, and what `muster check` says of a tree. */
#include "plugins/tree/probe.h"
#include "project/edit/rename.h"
#include "support/scratch.h"

#include <muster/tools/document.h>

#define CALL(settings) "{'node': 'subtree', " settings "}"
#define SCORE(formula) DO("{'use': 'core.add_stat', 'stat': 'trace', 'value': '" formula "'}")

/* `lib` has a subtree that robots cannot run, and the sensor of one that they do. */
static Game *describe_library(void)
{
    Game *game = probe_describe_root(ALL(
        "sequence",
        CALL("'subtree': 'pay'") AND CALL("'subtree': 'pay', 'with': {'sum': 'alarm'}")
            AND CALL("'brain': 'lib', 'subtree': 'size_up', 'with': {'sum': 1000}") AND WAIT(99)));

    game_set(game, "archetypes.robot.stats.alarm=20");
    game_set(game, "archetypes.post={'stats': {'height': 7}}");
    game_set(game, "maps.field.entities.post={'archetype': 'post', 'at': [13, 10]}");
    game_set(game, "brains.mind.subtrees.pay={'parameters': {'sum': 1}, 'root': " SCORE("sum") "}");
    game_set(game, "brains.mind.subtrees.spare={'root': " SCORE("height") "}");
    game_set(game, "brains.lib={'kind': 'tree', 'sensors': {'posts': {'tags': ['post']}}}");
    game_set(game,
             "brains.lib.subtrees.size_up={'parameters': {'sum': 0, 'who': 'posts'}, 'root':" CALL(
                 "'subtree': 'pay', 'with': {'sum': 'sum * who.height + who.count'}") "}");
    game_set(game,
             "brains.lib.subtrees.pay={'parameters': {'sum': 0}, 'root': " SCORE("sum * 100") "}");
    game_set(game, "brains.lib.subtrees.grow={'root': " IF("height > alarm") "}");
    return game;
}

static void assert_library_works(Game *game, const char *trace)
{
    g_autoptr(MusterDiagnostics) problems = game_diagnose(game);

    g_assert_cmpuint(muster_diagnostics_get_count(problems), ==, 0);
    game_start(game, NULL);
    game_step(game, 1);
    g_assert_cmpfloat(game_ask(game, "me", trace), ==, 1 + 20 + (1000 * 7 + 1) * 100);
}

static void test_subtrees_take_numbers_and_targets_here_and_from_another_brain(void)
{
    g_autoptr(Game) game = describe_library();

    assert_library_works(game, "trace");
}

static bool rename_to(Game *game, const char *path, const char *name)
{
    g_autoptr(MusterValue) tree = rename_thing(game->source, game->registry, path, name, NULL);

    if (tree) {
        g_autoptr(MusterSource) before = game->source;
        game->source = muster_source_with_tree(before, tree);
    }
    return tree != NULL;
}

static void test_a_rename_follows_into_subtrees_and_leaves_namesakes(void)
{
    static const char *const renames[][2] = {
        {"archetypes.robot.stats.alarm", "fright"},
        {"archetypes.robot.stats.trace", "total"},
        {"archetypes.post.stats.height", "tallness"},
        {"brains.lib.sensors.posts", "poles"},
        {"brains.lib.subtrees.size_up.parameters.sum", "factor"},
        {"brains.lib.subtrees.size_up.parameters.who", "whom"},
        {"brains.lib.subtrees.size_up", "measure"},
        {"brains.lib.subtrees.pay", "spend"},
        {"brains.mind.root.children.1.with.sum", "fee"},
        {"brains.lib", "shared"},
    };
    g_autoptr(Game) game = describe_library();

    for (size_t i = 0; i < G_N_ELEMENTS(renames); i++)
        g_assert_true(rename_to(game, renames[i][0], renames[i][1]));
    g_assert_false(rename_to(game, "brains.shared.subtrees.spend", "grow"));
    g_assert_false(rename_to(game, "brains.shared.subtrees.measure.parameters.whom", "factor"));
    g_assert_false(rename_to(game, "brains.mind.subtrees.pay.parameters.fee", "target"));

    const MusterValue *tree = muster_source_get_tree(game->source);

    assert_json(tree, "brains.mind.root.children.1",
                "{\"node\": \"subtree\", \"subtree\": \"pay\", \"with\": {\"fee\": \"fright\"}}");
    assert_json(tree, "brains.shared.subtrees.measure.root.with",
                "{\"sum\": \"factor * whom.tallness + whom.count\"}");
    assert_json(tree, "brains.shared.subtrees.grow.root.when", "\"tallness > fright\"");
    assert_library_works(game, "total");
}

static void test_a_rename_reaches_into_what_is_switched_off(void)
{
    g_autoptr(Game) game = describe_library();

    game_set(game, "brains.mind.root.children.1.enabled=false");
    g_assert_true(rename_to(game, "brains.mind.subtrees.pay", "spend"));
    assert_json(muster_source_get_tree(game->source), "brains.mind.root.children.1.subtree",
                "\"spend\"");
}

static void test_what_cannot_work_is_reported_at_its_node(void)
{
    static const struct {
        const char *root;
        const char *id;
        const char *place;
    } cases[] = {
        {ALL("sequence", ""), "empty-node", ""},
        {ALL("selector", ALL("probe.alternate", "")), "empty-node", ".children.0"},
        {"{'node': 'invert'}", "empty-node", ""},
        {"{'node': 'guard', 'when': 'alarm', 'leave': [" BEAT_STEP "]}", "empty-node", ""},
        {DO(""), "empty-node", ""},
        {"{'node': 'condition'}", "empty-node", ""},
        {AROUND("take", "", BEAT), "empty-node", ""},
        {ALL("selector", WAIT(1) AND BEAT), "unreachable-node", ".children.1"},
        {ALL("selector", AROUND("succeed", "", BEAT) AND BEAT), "unreachable-node", ".children.1"},
        {ALL("sequence", AROUND("guard", "'when': 'alarm',", AROUND("repeat", "", BEAT)) AND BEAT),
         "unreachable-node", ".children.1"},
        {ALL("sequence", IF("false") AND BEAT), "unreachable-node", ".children.1"},
        {ALL("random", "{'node': 'condition', 'when': 'alarm', 'weight': 0}" AND BEAT),
         "unreachable-node", ".children.0"},
        {CALL("'brain': 'mind'"), "subtree-runs-itself", ""},
        {CALL("'subtree': 'pya'"), "unknown-name", ".subtree"},
        {CALL("'subtree': 'pay', 'with': {'summ': 1}"), "unknown-name", ".with.summ"},
        {CALL("'subtree': 'pay', 'with': {'sum': 'alram'}"), "formula-name", ".with.sum"},
        {"{'node': 'subtree'}", "unknown-name", ".subtree"},
        {AROUND("invert", "", "{'node': 'sequenze'}"), "unknown-kind", ".child.node"},
        {AROUND("invert", "", "{'node': 'condition', 'when': 1, 'weight': 2}"), "unknown-key",
         ".child.weight"},
    };

    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Game) game = probe_describe_root(cases[i].root);
        g_autofree char *path = g_strconcat("brains.mind.root", cases[i].place, NULL);

        game_set(game, "brains.mind.subtrees.pay={'parameters': {'sum': 1}, 'root': " BEAT "}");

        g_autoptr(MusterDiagnostics) problems = game_diagnose(game);

        g_test_message("%s", cases[i].root);
        g_assert_cmpuint(muster_diagnostics_get_count(problems), ==, 1);
        g_assert_cmpstr(muster_diagnostics_get(problems, 0)->id, ==, cases[i].id);
        g_assert_cmpstr(muster_diagnostics_get(problems, 0)->path, ==, path);
    }
}

static bool has_problem(const Game *game, const char *id)
{
    g_autoptr(MusterDiagnostics) problems = game_diagnose(game);

    return muster_diagnostics_find(problems, id) != NULL;
}

static void test_subtrees_that_nothing_calls_are_checked_too(void)
{
    g_autoptr(Game) game = describe_library();

    game_set(game, "brains.lib.subtrees.grow.root.when=heigth");
    g_assert_true(has_problem(game, "formula-name"));
    game_set(game, "brains.lib.subtrees.grow.root=" CALL("'brain': 'mind', 'subtree': 'spare'"));
    g_assert_false(has_problem(game, "subtree-runs-itself"));
    game_set(game, "brains.mind.subtrees.spare.root=" CALL("'brain': 'lib', 'subtree': 'grow'"));
    g_assert_true(has_problem(game, "subtree-runs-itself"));
}

static void test_subtrees_that_double_at_each_level_meet_a_limit(void)
{
    g_autoptr(Game) game = probe_describe_root(CALL("'subtree': 's0'"));

    for (int i = 0; i < 40; i++) {
        g_autofree char *level =
            g_strdup_printf("brains.mind.subtrees.s%d.root=" ALL(
                                "sequence", CALL("'subtree': 's%d'") AND CALL("'subtree': 's%d'")),
                            i, i + 1, i + 1);
        game_set(game, level);
    }
    game_set(game, "brains.mind.subtrees.s40.root=" IF("alarm"));
    g_assert_true(has_problem(game, "too-many"));
}

static void test_a_node_is_written_with_its_kind_first_and_its_children_last(void)
{
    g_autoptr(Game) game = probe_describe_root(
        AROUND("guard", "'aborts': false, 'interrupts': true, 'when': 'a',", WAIT(2)));
    g_autoptr(GBytes) bytes = muster_document_write(
        muster_source_get_catalog(game->source), "brains.mind",
        muster_value_get(muster_source_get_tree(game->source), "brains.mind"));
    g_autofree char *text = g_strndup(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));

    assert_mentions(g_strdelimit(text, "\"", '\''),
                    "  'root': {\n    'node': 'guard',\n    'when': 'a',\n    'aborts': false,\n"
                    "    'child': {'node': 'do', 'do': [{'use': 'core.wait', 'seconds': 2}]}\n  }");
}

void add_linking_tests(void)
{
    ADD_TEST("linking", a_node_is_written_with_its_kind_first_and_its_children_last);
    ADD_TEST("linking", subtrees_take_numbers_and_targets_here_and_from_another_brain);
    ADD_TEST("linking", a_rename_follows_into_subtrees_and_leaves_namesakes);
    ADD_TEST("linking", a_rename_reaches_into_what_is_switched_off);
    ADD_TEST("linking", what_cannot_work_is_reported_at_its_node);
    ADD_TEST("linking", subtrees_that_nothing_calls_are_checked_too);
    ADD_TEST("linking", subtrees_that_double_at_each_level_meet_a_limit);
}
