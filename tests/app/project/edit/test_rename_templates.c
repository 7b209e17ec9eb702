/* Renames everything in every template, and then looks for the old names without the code that
 * finds uses. */
#include "game/folder.h"
#include "game/game.h"
#include "project/edit/rename.h"
#include "project/store/templates.h"
#include "support/scratch.h"

#include <muster/tools/scenario.h>

#define MARK "zz"
#define SANITIZED_RENAMES 4

typedef struct Sweep {
    Game *game;
    GHashTable *old_names;
    char *next; /* the path of a thing that still has its old name */
    const char *name;
} Sweep;

/* A tile's number is no name. Of the many ids of objects that nothing names, one will do. */
static bool is_nameable_key(const MusterVisit *visit)
{
    const MusterVisit *map = visit->parent;

    if (!map || map->setting->type != MUSTER_SETTING_MAP || g_ascii_isdigit(visit->key[0]))
        return false;
    if (!g_str_equal(map->key, "entities") && !g_str_equal(map->key, "shapes"))
        return true;
    if (muster_path_is_within(visit->path, "maps"))
        return !g_str_has_prefix(
            muster_value_get_key(map->value, muster_value_get_count(map->value) - 1), MARK);

    g_autoptr(MusterValue) rest = muster_value_with_member(map->parent->value, map->key, NULL);
    g_autofree char *json = muster_value_to_json(rest);
    return strstr(json, visit->key);
}

static bool find_next(const MusterVisit *visit, void *data)
{
    Sweep *sweep = data;
    const char *text = muster_value_get_string(visit->value, "");
    bool declares = visit->setting && visit->setting->flags & MUSTER_SETTING_DECLARES;

    if (sweep->next)
        return false;
    if (!g_str_has_prefix(visit->key, MARK) && is_nameable_key(visit))
        sweep->name = visit->key;
    else if (declares && *text && !g_str_has_prefix(text, MARK))
        sweep->name = text;
    else
        return true;

    sweep->next = g_strdup(visit->path);
    return false;
}

/* The names count down, which turns the order by name round. */
static void rename_next(Sweep *sweep, const char *path, const char *old_name, unsigned *count)
{
    g_autofree char *name = g_strdup_printf(MARK "%u", 9999 - (*count)++);
    g_autoptr(GError) error = NULL;
    g_autoptr(MusterValue) tree =
        rename_thing(sweep->game->source, sweep->game->registry, path, name, &error);

    if (!tree)
        g_error("%s: %s", path, error->message);
    g_hash_table_insert(sweep->old_names, g_strdup(old_name), NULL);
    game_set_tree(sweep->game, tree);
}

/* Returns whether it got through. Under ASan it does only the first few. */
static bool rename_everything(Sweep *sweep)
{
    unsigned count = 0;

    rename_next(sweep, "project.amount_stat", "amount", &count);
    rename_next(sweep, "project.owner_var", "owner", &count);
    while (TRIALS(10) == 10 || count < SANITIZED_RENAMES) {
        muster_source_walk(sweep->game->source, "", find_next, sweep);
        if (!sweep->next) {
            g_test_message("%u renames", count);
            return true;
        }

        g_autofree char *path = g_steal_pointer(&sweep->next);
        rename_next(sweep, path, sweep->name, &count);
    }
    return false;
}

static void refuse_old_name(const Sweep *sweep, const char *name, const char *path)
{
    if (g_hash_table_contains(sweep->old_names, name))
        g_error("%s still names “%s”", path, name);
}

/* A word before a bracket is a function, and the others left out are the language's own. */
static void look_in_formula(const Sweep *sweep, const char *formula, const char *path)
{
    g_autoptr(GRegex) words = g_regex_new("\\b[A-Za-z_][\\w.]*+(?!\\()", 0, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;

    for (g_regex_match(words, formula, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *term = g_match_info_fetch(match, 0);
        g_auto(GStrv) parts = g_strsplit(term, ".", -1);

        for (char **part = parts; *part; part++) {
            if (!muster_formula_reserves(MUSTER_REFERS_STAT, *part) &&
                !muster_formula_reserves(MUSTER_REFERS_STATE, *part))
                refuse_old_name(sweep, *part, path);
        }
    }
}

static bool look_for_old_names(const MusterVisit *visit, void *data);

static void look_in_override(Sweep *sweep, const char *path, const char *text)
{
    const MusterSource *source = sweep->game->source;
    g_autoptr(MusterValue) value = muster_source_parse(source, path, text, NULL);
    g_auto(GStrv) keys = muster_path_split(path);
    g_autoptr(GString) parent = g_string_new(NULL);

    g_assert_nonnull(value);
    for (char **key = keys; *key; muster_path_append(parent, *key++)) {
        if (muster_source_find_setting(source, parent->str, NULL)->type == MUSTER_SETTING_MAP)
            refuse_old_name(sweep, *key, path);
    }
    muster_setting_walk(muster_source_get_catalog(source),
                        muster_source_find_setting(source, path, NULL), value, path,
                        look_for_old_names, sweep);
}

/* Text that names nothing, though it may be spelt as something was. */
static bool is_free_text(const MusterVisit *visit)
{
    static const char *const keys[] = {"description", "label", "kind", "key", "name",
                                       "id",          "joins", "node", NULL};
    const MusterSetting *setting = visit->setting;

    return setting->choices || setting->flags & MUSTER_SETTING_TRANSLATED ||
           setting->refers == MUSTER_REFERS_PLUGIN ||
           (g_strv_contains(keys, visit->key) && !setting->refers);
}

static bool look_for_old_names(const MusterVisit *visit, void *data)
{
    Sweep *sweep = data;
    const MusterSetting *setting = visit->setting;
    const char *text = muster_value_get_string(visit->value, NULL);

    if (!setting || is_free_text(visit))
        return false;

    if (setting->flags & MUSTER_SETTING_HOLDS_PATHS && text) {
        g_auto(GStrv) parts = g_strsplit(text, "=", 2);
        look_in_override(sweep, parts[0], parts[1]);
    } else if (setting->flags & MUSTER_SETTING_HOLDS_PATHS) {
        for (size_t i = 0; i < muster_value_get_count(visit->value); i++) {
            g_autofree char *value = muster_value_to_text(muster_value_get_item(visit->value, i));
            look_in_override(sweep, muster_value_get_key(visit->value, i), value);
        }
    } else if (text) {
        refuse_old_name(sweep, text, visit->path);
        if (setting->type == MUSTER_SETTING_FORMULA || setting->type == MUSTER_SETTING_TARGET ||
            setting->flags & MUSTER_SETTING_HOLDS_FORMULA)
            look_in_formula(sweep, text, visit->path);
    }
    return true;
}

static void require_scenarios_to_pass(const Game *game)
{
    g_autoptr(MusterContent) content = game_compile(game, NULL);
    const char *id;

    for (uint32_t i = 0; (id = muster_content_get_name(content, MUSTER_REFERS_SCENARIO, i)); i++) {
        g_autoptr(GError) error = NULL;
        g_autoptr(MusterScenarioResult) result = muster_scenario_run(content, id, &error);

        g_assert_no_error(error);
        if (!result->ok)
            g_error("%s: %s", id, result->failures[0]);
    }
}

static void test_template(const void *folder)
{
    g_autoptr(Game) game = game_open(folder, GAME_READ, NULL);
    g_autoptr(GHashTable) old_names = string_table_new();
    Sweep sweep = {game, old_names};

    if (rename_everything(&sweep))
        muster_source_walk(game->source, "", look_for_old_names, &sweep);

    g_autoptr(MusterDiagnostics) problems = game_check(game);
    if (muster_diagnostics_get_count(problems) > 0)
        g_error("%s", muster_diagnostic_format(muster_diagnostics_get(problems, 0)));
    require_scenarios_to_pass(game);
}

int main(int argc, char **argv)
{
    g_autoptr(GPtrArray) templates = templates_list();

    scratch_learn_image_types();
    g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
    for (guint i = 0; i < templates->len; i++) {
        const Template *template = templates->pdata[i];
        g_autofree char *name =
            g_strconcat("/rename/everything-can-be-renamed-in-", template->id, NULL);

        g_test_add_data_func(name, template->folder, test_template);
    }
    return g_test_run();
}
