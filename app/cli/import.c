/* muster import: brings another program's map into a project, or a package into a new folder. */
#include "cli/commands.h"
#include "cli/progress.h"
#include "project/exchange.h"
#include "project/package.h"

#include <muster/package.h>
#include <stdio.h>

static char *id_option;

static const GOptionEntry options[] = {
    {"as", 0, 0, G_OPTION_ARG_FILENAME, &id_option,
     N_("The new map's id (default: from the file's name)"), N_("ID")},
    G_OPTION_ENTRY_NULL,
};

static bool import_map(const Invocation *call, GError **error)
{
    const char *file = call->arguments[0];
    g_autoptr(Game) game = game_open(call->arguments[1], GAME_WRITE, error);
    if (!game)
        return false;

    g_autofree char *id = id_option ? g_strdup(id_option) : exchange_suggest_id(game->source, file);
    g_autoptr(MusterJobResult) result =
        exchange_read_map(game->source, file, id, progress_catch_interrupt(), error);
    if (!result || !exchange_save_result(game, result, error))
        return false;

    command_report_made(call, "map", id, (const char *const *)result->warnings);
    if (!call->json)
        printf(_("Imported as the map “%s”.\n"), id);
    return true;
}

static bool run(const Invocation *call, GError **error)
{
    if (!g_str_has_suffix(call->arguments[0], MUSTER_PACKAGE_SUFFIX))
        return import_map(call, error);

    if (id_option)
        return command_misused(error, _("--as names a map, and a package is a whole project."));
    if (!package_import(call->arguments[0], call->arguments[1], error))
        return false;

    command_report_made(call, "project", call->arguments[1], NULL);
    return true;
}

const Command command_import = {
    .name = "import",
    .usage = N_("FILE PROJECT"),
    .summary = N_("Bring a Tiled or Moving AI map into a project, or unpack a package"),
    .example = "muster import cave.tmx my-game --as cave",
    .min_arguments = 2,
    .max_arguments = 2,
    .options = options,
    .run = run,
};
