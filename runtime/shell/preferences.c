#include "shell/preferences.h"

#include "shell/folder.h"

#include <math.h>

#define FORMAT_VERSION 2
#define FILE_NAME "options.ini"
#define GROUP "Options"

/* From each of the game's keys that has been moved to its place. Names are escaped as in a URI. */
#define KEYS_GROUP "Keys"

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

static void read_keys(GKeyFile *file, Keys *keys)
{
    g_auto(GStrv) names = g_key_file_get_keys(file, KEYS_GROUP, NULL, NULL);

    for (char **name = names; name && *name; name++) {
        g_autofree char *value = g_key_file_get_string(file, KEYS_GROUP, *name, NULL);
        g_autofree char *key = g_uri_unescape_string(*name, NULL);
        g_autofree char *place = g_uri_unescape_string(value, NULL);

        if (key && place && *place && g_utf8_validate(key, -1, NULL) &&
            g_utf8_validate(place, -1, NULL))
            keys_move(keys, key, place);
    }
}

static void write_keys(GKeyFile *file, const Keys *keys)
{
    g_autoptr(GList) moved = keys_list_moved(keys);

    g_key_file_remove_group(file, KEYS_GROUP, NULL);
    for (GList *each = moved; each; each = each->next) {
        g_autofree char *key = g_uri_escape_string(each->data, NULL, TRUE);
        g_autofree char *place = g_uri_escape_string(keys_get_place(keys, each->data), NULL, TRUE);

        g_key_file_set_string(file, KEYS_GROUP, key, place);
    }
}

MusterPreferences preferences_load(const char *folder, Keys *keys)
{
    g_autoptr(GKeyFile) file = folder_read_keys(folder, FILE_NAME, GROUP, FORMAT_VERSION, NULL);

    if (!file)
        file = g_key_file_new();

    g_autofree char *language = g_key_file_get_string(file, GROUP, "language", NULL);

    read_keys(file, keys);
    return (MusterPreferences){
        .sound_volume = read_volume(file, "sound", USUAL_SOUND_PERCENT),
        .music_volume = read_volume(file, "music", USUAL_MUSIC_PERCENT),
        .is_full_screen = g_key_file_get_boolean(file, GROUP, "full_screen", NULL),
        .language = g_intern_string(language ? language : ""),
    };
}

bool preferences_save(const MusterPreferences *preferences, const Keys *keys, const char *folder,
                      GError **error)
{
    g_autoptr(GKeyFile) file = folder_read_keys(folder, FILE_NAME, GROUP, FORMAT_VERSION, error);

    if (!file)
        return false;

    g_key_file_set_integer(file, GROUP, "version", FORMAT_VERSION);
    g_key_file_set_integer(file, GROUP, "sound", (int)roundf(preferences->sound_volume * 100));
    g_key_file_set_integer(file, GROUP, "music", (int)roundf(preferences->music_volume * 100));
    g_key_file_set_boolean(file, GROUP, "full_screen", preferences->is_full_screen);
    g_key_file_set_string(file, GROUP, "language", preferences->language);
    write_keys(file, keys);
    return folder_write_keys(folder, FILE_NAME, file, error);
}
