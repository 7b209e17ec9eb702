#include "project/bundle.h"

#include "project/bundle_system.h"
#include "project/files.h"
#include "project/game.h"
#include "project/images.h"
#include "project/output.h"
#include "project/package.h"
#include "project/plugins.h"
#include "project/resources.h"

#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <muster/install.h>

#define PLAYER "muster-player"
#define PLUGIN_TRIAL "muster-try-plugin"
#define PROGRAM_MODE 0755

/* A bundle is laid out as an installation is, so the runtime finds its files as it does there. */
#define PLUGIN_FOLDER LIBRARY_FOLDER "/muster/plugins"
#define PACKAGE DATA_FOLDER "/muster/" BUNDLED_PACKAGE
#define FONT_FOLDER DATA_FOLDER "/fonts"

/* The loader expands $ORIGIN to the program's folder, whatever characters that has in its name.
 * The libraries are beside the player, and two folders above the program that tries plugins.
 * LD_ORIGIN_PATH stands in where there is no /proc to tell the loader that folder. */
static const char launcher[] =
    "#!/bin/sh\n"
    "here=$(dirname -- \"$(readlink -f -- \"$0\")\")\n"
    "export LD_LIBRARY_PATH=\"\\$ORIGIN:\\$ORIGIN/../..${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}\"\n"
    "export LD_ORIGIN_PATH=\"$here/" LIBRARY_FOLDER "\"\n"
    "export FONTCONFIG_FILE=\"$here/" FONT_FOLDER "/fonts.conf\"\n"
    "exec \"$here/" LIBRARY_FOLDER "/" PLAYER "\" \"$@\" \"$here/" PACKAGE "\"\n";

typedef struct Bundle {
    const MusterContent *content;
    const MusterSource *source;
    const char *folder;
    GStrvBuilder *warnings;
    GPtrArray *borrowed;
    GCancellable *cancellable;
} Bundle;

static bool write_file(const Bundle *bundle, const char *name, GBytes *content, GError **error)
{
    g_autofree char *file = g_build_filename(bundle->folder, name, NULL);
    return files_write_new(file, content, error);
}

static bool write_program(const Bundle *bundle, const char *name, GBytes *content, GError **error)
{
    g_autofree char *file = g_build_filename(bundle->folder, name, NULL);

    return files_write_new(file, content, error) &&
           (g_chmod(file, PROGRAM_MODE) == 0 || files_fail(error, _("Cannot write “%s”"), file));
}

static bool add_libraries(const Bundle *bundle, const char *program, GError **error)
{
    g_autofree char *libraries = g_build_filename(bundle->folder, LIBRARY_FOLDER, NULL);
    return bundle_copy_libraries(program, libraries, bundle->borrowed, error);
}

static bool add_program(const Bundle *bundle, const char *file, const char *folder, GError **error)
{
    g_autofree char *base = g_path_get_basename(file);
    g_autofree char *name = g_build_filename(folder, base, NULL);
    g_autoptr(GBytes) content = files_read(file, error);

    return content && write_program(bundle, name, content, error) &&
           add_libraries(bundle, file, error);
}

static bool add_package(const Bundle *bundle, GError **error)
{
    g_autofree char *file = files_prepare_inside(bundle->folder, PACKAGE, error);
    return file && package_export(bundle->content, file, bundle->cancellable, error);
}

static bool add_player(const Bundle *bundle, GError **error)
{
    g_autofree char *player = files_dup_sibling_program(PLAYER);
    g_autofree char *trial = g_build_filename(muster_get_plugin_dir(), PLUGIN_TRIAL, NULL);
    g_autoptr(GBytes) script = g_bytes_new_static(launcher, strlen(launcher));

    return add_program(bundle, player, LIBRARY_FOLDER, error) &&
           add_program(bundle, trial, PLUGIN_FOLDER, error) &&
           write_program(bundle, "play", script, error);
}

/* The project's own plugins travel in the package, and only what they link to is added here. */
static bool add_plugin(const Bundle *bundle, const char *id, GError **error)
{
    PluginPlace place = plugins_locate(bundle->source, id);
    const char *project = muster_source_get_folder(bundle->source);

    if (place == PLUGIN_SHIPPED || place == PLUGIN_OF_USER) {
        g_autofree char *file = plugins_dup_file(place, id);
        return add_program(bundle, file, PLUGIN_FOLDER, error);
    }
    if (place == PLUGIN_ABSENT || !project)
        return true;

    g_autofree char *name = plugins_dup_library_name(id);
    g_autofree char *own = g_build_filename(project, name, NULL);
    return add_libraries(bundle, own, error);
}

static bool add_plugins(const Bundle *bundle, GError **error)
{
    const MusterPlugin *plugin = NULL;
    const MusterRegistry *registry = muster_content_get_registry(bundle->content);

    for (size_t i = 0; (plugin = muster_registry_get_plugin(registry, i)); i++) {
        if (plugins_is_listed(bundle->source, plugin->id) && !add_plugin(bundle, plugin->id, error))
            return false;
    }
    return true;
}

static bool add_fonts(const Bundle *bundle, GError **error)
{
    g_autofree char *fonts = g_build_filename(bundle->folder, FONT_FOLDER, NULL);
    return bundle_copy_fonts(fonts, bundle->borrowed, error);
}

static bool add_translations(const Bundle *bundle, GError **error)
{
    const char *root = bindtextdomain(GETTEXT_PACKAGE, NULL);
    g_autoptr(GDir) languages = g_dir_open(root, 0, NULL);

    for (const char *language; languages && (language = g_dir_read_name(languages));) {
        g_autofree char *name =
            g_build_filename(language, "LC_MESSAGES", GETTEXT_PACKAGE ".mo", NULL);
        g_autofree char *file = g_build_filename(root, name, NULL);
        g_autofree char *copy = g_build_filename(bundle->folder, DATA_FOLDER, "locale", name, NULL);

        if (g_file_test(file, G_FILE_TEST_EXISTS) && !files_copy(file, copy, error))
            return false;
    }
    return true;
}

static const char *get_text(const Bundle *bundle, const char *path, const char *fallback)
{
    const MusterValue *value = muster_value_get(muster_source_get_tree(bundle->source), path);
    return muster_value_get_string(value, fallback);
}

static GBytes *dup_resource(const char *path)
{
    return g_resource_lookup_data(project_get_resource(), path, 0, NULL);
}

static bool add_icon(const Bundle *bundle, GError **error)
{
    const char *asset = get_text(bundle, "project.menu.icon", NULL);
    g_autoptr(GBytes) own = asset ? muster_source_read_asset(bundle->source, asset, NULL) : NULL;
    g_autoptr(GBytes) plain = dup_resource("/muster/game-icon.svg");
    g_autoptr(GBytes) png = own ? images_make_icon(own) : NULL;

    if (!png)
        png = images_make_icon(plain);
    return !png || write_file(bundle, "icon.png", png, error);
}

/* %k is the desktop file's own path, which lets the bundle be moved. */
static bool add_desktop_file(const Bundle *bundle, GError **error)
{
    const char *const entries[][2] = {
        {"Type", "Application"},
        {"Name", get_text(bundle, "project.name", "Game")},
        {"Comment", get_text(bundle, "project.description", "")},
        {"Exec", "sh -c \"exec \\\"\\${1%%/*}/play\\\"\" sh %k"},
        {"Icon", "applications-games"},
    };
    g_autoptr(GKeyFile) desktop = g_key_file_new();
    size_t size = 0;

    for (size_t i = 0; i < G_N_ELEMENTS(entries); i++)
        g_key_file_set_string(desktop, G_KEY_FILE_DESKTOP_GROUP, entries[i][0], entries[i][1]);
    g_key_file_set_value(desktop, G_KEY_FILE_DESKTOP_GROUP, "Categories", "Game;");

    char *text = g_key_file_to_data(desktop, &size, NULL);
    g_autoptr(GBytes) content = g_bytes_new_take(text, size);
    return write_program(bundle, "game.desktop", content, error);
}

static bool add_licences(const Bundle *bundle, GError **error)
{
    g_autofree char *folder = g_build_filename(bundle->folder, "licences", NULL);
    g_autoptr(GBytes) own = dup_resource("/muster/LICENSE");

    return write_file(bundle, "licences/muster.txt", own, error) &&
           bundle_copy_notices(bundle->borrowed, folder, bundle->warnings, error);
}

static bool fill(const char *folder, void *data, GError **error)
{
    static bool (*const parts[])(const Bundle *, GError **) = {
        add_package,      add_player, add_plugins,      add_fonts,
        add_translations, add_icon,   add_desktop_file, add_licences,
    };
    Bundle *bundle = data;

    bundle->folder = folder;
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++) {
        if (!parts[i](bundle, error) ||
            g_cancellable_set_error_if_cancelled(bundle->cancellable, error))
            return false;
    }
    return true;
}

bool bundle_export(const MusterContent *content, const char *folder, GStrvBuilder *warnings,
                   GCancellable *cancellable, GError **error)
{
    g_autoptr(GPtrArray) borrowed = g_ptr_array_new_with_free_func(g_free);
    Bundle bundle = {
        .content = content,
        .source = muster_content_get_source(content),
        .warnings = warnings,
        .borrowed = borrowed,
        .cancellable = cancellable,
    };

    return output_create_folder(muster_source_get_folder(bundle.source), folder, fill, &bundle,
                                error);
}
