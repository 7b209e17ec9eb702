#include "shell/preferences.h"

#include "shell/saves.h"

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

MusterPreferences preferences_load(const char *folder)
{
    g_autofree char *path = g_build_filename(folder, FILE_NAME, NULL);
    g_autoptr(GKeyFile) file = g_key_file_new();
    g_autofree char *language = NULL;

    g_key_file_load_from_file(file, path, G_KEY_FILE_NONE, NULL);
    language = g_key_file_get_string(file, GROUP, "language", NULL);
    return (MusterPreferences){
        .sound_volume = read_volume(file, "sound", USUAL_SOUND_PERCENT),
        .music_volume = read_volume(file, "music", USUAL_MUSIC_PERCENT),
        .is_full_screen = g_key_file_get_boolean(file, GROUP, "full_screen", NULL),
        .language = g_intern_string(language ? language : ""),
    };
}

bool preferences_save(const MusterPreferences *preferences, const char *folder, GError **error)
{
    g_autoptr(GKeyFile) file = g_key_file_new();
    g_autofree char *text = NULL;
    gsize length = 0;

    g_key_file_set_integer(file, GROUP, "sound", (int)roundf(preferences->sound_volume * 100));
    g_key_file_set_integer(file, GROUP, "music", (int)roundf(preferences->music_volume * 100));
    g_key_file_set_boolean(file, GROUP, "full_screen", preferences->is_full_screen);
    g_key_file_set_string(file, GROUP, "language", preferences->language);
    text = g_key_file_to_data(file, &length, NULL);
    return saves_write_file(folder, FILE_NAME, text, length, error);
}
