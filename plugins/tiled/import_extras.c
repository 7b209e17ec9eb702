/* Keeps what a Tiled file says and Muster does not use, so that an export can give it back. */
#include "import.h"

static void warn_if_unused(MusterJob *job, const char *key)
{
    if (g_str_has_prefix(key, "parallax"))
        api->warn(job, NULL, MUSTER_TEXT("Parallax is kept for export, but Muster ignores it."));
    else if (g_str_has_prefix(key, "repeat"))
        api->warn(job, NULL, MUSTER_TEXT("Repeating is kept for export, but images show once."));
}

const MusterValue *import_extras(Import *import, const MusterValue *original,
                                 const char *const *used)
{
    MusterBuilder *extras = api->begin_map(import->job);
    const char *key;

    for (size_t i = 0; (key = api->get_key(original, i)) != NULL; i++) {
        const MusterValue *value = api->get_item(original, i);

        if (g_strv_contains(used, key) ||
            g_strv_contains(NAMES("properties", "propertytypes"), key) ||
            is_tiled_default(key, value))
            continue;
        warn_if_unused(import->job, key);
        api->put(extras, key, value);
    }
    return api->finish(import->job, extras);
}

void import_leftovers(Import *import, MusterBuilder *map, const MusterValue *original,
                      const char *const *used)
{
    put_filled(map, "properties", properties_to_bag(import->job, original));
    put_filled(map, "extras", import_extras(import, original, used));
}
