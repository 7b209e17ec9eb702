#include "shell/preferences.h"

#include "shell/saves.h"

#include <glib/gi18n-lib.h>

#define FORMAT_VERSION 1
#define FILE_NAME "options.ini"
#define GROUP "Options"

enum {
    USUAL_SOUND_PERCENT = 80,
    USUAL_MUSIC_PERCENT = 50
};

static float read_volume(GKeyFile *file, const char *key, int usual)
{
    g_autoptr(GError) error = NULL;
    int percent = g_key_file_get_integer(file, GROUP, key, &error);

    return (float)(error ? usual : CLAMP(percent, 0, 100)) / 100;
}

/* Empty if there is no file, and NULL if it is too new. */
static GKeyFile *read_file(const char *folder, GError **error)
{
    g_autofree char *path = g_build_filename(folder, FILE_NAME, NULL);
    g_autoptr(GKeyFile) file = g_key_file_new();

    g_key_file_load_from_file(file, path, G_KEY_FILE_NONE, NULL);

    int version = g_key_file_get_integer(file, GROUP, "version", NULL);

    if (version <= FORMAT_VERSION)
        return g_steal_pointer(&file);

    g_set_error(error, MUSTER_ERROR, MUSTER_ERROR_TOO_NEW,
                _("%s has format version %d, and this Muster reads up to %d."), path, version,
                FORMAT_VERSION);
    return NULL;
}

MusterPreferences preferences_load(const char *folder)
{
    g_autoptr(GKeyFile) file = read_file(folder, NULL);

    if (!file)
        file = g_key_file_new();

    g_autofree char *language = g_key_file_get_string(file, GROUP, "language", NULL);

    return (MusterPreferences){
        .sound_volume = read_volume(file, "sound", USUAL_SOUND_PERCENT),
        .music_volume = read_volume(file, "music", USUAL_MUSIC_PERCENT),
        .is_full_screen = g_key_file_get_boolean(file, GROUP, "full_screen", NULL),
        .language = g_intern_string(language ? language : ""),
    };
}

bool preferences_save(const MusterPreferences *preferences, const char *folder, GError **error)
{
    g_autoptr(GKeyFile) file = read_file(folder, error);
    g_autofree char *text = NULL;
    gsize length = 0;

    if (!file)
        return false;

    g_key_file_set_integer(file, GROUP, "version", FORMAT_VERSION);
    g_key_file_set_integer(file, GROUP, "sound", (int)roundf(preferences->sound_volume * 100));
    g_key_file_set_integer(file, GROUP, "music", (int)roundf(preferences->music_volume * 100));
    g_key_file_set_boolean(file, GROUP, "full_screen", preferences->is_full_screen);
    g_key_file_set_string(file, GROUP, "language", preferences->language);
    text = g_key_file_to_data(file, &length, NULL);
    return saves_write_file(folder, FILE_NAME, text, length, error);
}
