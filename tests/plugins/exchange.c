#include "exchange.h"

Game *meadow_open(const char *name)
{
    g_autoptr(GError) error = NULL;
    Game *game = game_open(scratch_copy_meadow(name), GAME_WRITE, &error);

    g_assert_no_error(error);
    return game;
}

char *import_file(Game *game, const char *file, const char *id)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(MusterJobResult) result =
        exchange_read_map(game->source, file, id, NULL, NULL, &error);

    g_assert_no_error(error);
    exchange_save_result(game, result, &error);
    g_assert_no_error(error);
    return g_strjoinv("\n", result->warnings);
}

static const char *write_input(const char *name, const char *text)
{
    g_autofree char *quoted = g_strdelimit(g_strdup(text), "'", '"');

    scratch_write(scratch_path(""), name, quoted);
    return scratch_path(name);
}

char *import_text(Game *game, const char *name, const char *text, const char *id)
{
    return import_file(game, write_input(name, text), id);
}

void assert_import_refused(Game *game, const char *name, const char *text, const char *cause)
{
    g_autoptr(GError) error = NULL;

    g_assert_null(
        exchange_read_map(game->source, write_input(name, text), "bad", NULL, NULL, &error));
    assert_mentions(error->message, name);
    assert_mentions(error->message, cause);
}

void assert_saved(const Game *game, const char *path, const char *expected)
{
    g_autofree char *json = g_strdelimit(g_strdup(expected), "'", '"');
    g_autoptr(MusterSource) saved =
        muster_source_load(muster_source_get_catalog(game->source), game->path, NULL);

    assert_json(muster_source_get_tree(saved), path, json);
}
