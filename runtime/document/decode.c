/* Turns the tile rows in a value into tiles. */
#include "document/setting.h"
#include "document/tiles.h"
#include "document/value.h"

MusterTiles *setting_parse_rows(const MusterValue *rows, size_t *bad_row, GError **error)
{
    size_t count = muster_value_get_count(rows);
    g_autofree const char **texts = g_new(const char *, count);

    for (size_t i = 0; i < count; i++)
        texts[i] = muster_value_get_string(muster_value_get_item(rows, i), "");
    return muster_tiles_parse_rows(texts, count, bad_row, error);
}

static bool add_cells(const MusterVisit *visit, void *data)
{
    uint64_t *cells = data;

    if (visit->setting == NULL || visit->setting->type != MUSTER_SETTING_TILES)
        return true;

    const MusterTiles *tiles = muster_value_get_tiles(visit->value);
    const char *first_row = muster_value_get_string(muster_value_get_item(visit->value, 0), "");

    if (tiles != NULL)
        *cells += (uint64_t)tiles->width * tiles->height;
    else
        *cells += (uint64_t)tile_row_measure(first_row) * muster_value_get_count(visit->value);
    return false;
}

uint64_t setting_count_cells(const MusterCatalog *catalog, const MusterSetting *setting,
                             const MusterValue *value)
{
    uint64_t cells = 0;

    muster_setting_walk(catalog, setting, value, "", add_cells, &cells);
    return cells;
}

typedef struct Decoding {
    const MusterCatalog *catalog;
    const MusterSetting *setting;
    const MusterValue *value;
} Decoding;

static MusterValue *decode(const Decoding *decoding);

static MusterValue *decode_member(const char *key, const MusterValue *member, void *data)
{
    const Decoding *parent = data;
    const MusterSetting *setting =
        muster_setting_get_member(parent->catalog, parent->setting, parent->value, key);

    return decode(&(Decoding){parent->catalog, setting, member});
}

static MusterValue *decode(const Decoding *decoding)
{
    const MusterSetting *setting = decoding->setting;
    const MusterValue *value = decoding->value;

    if (setting_describes_members(setting, value))
        return value_rewrite(value, decode_member, (void *)decoding);

    if (setting != NULL && setting->type == MUSTER_SETTING_TILES &&
        muster_value_get_type(value) == MUSTER_VALUE_LIST &&
        muster_setting_check(setting, value, NULL)) {
        g_autoptr(MusterTiles) tiles = setting_parse_rows(value, NULL, NULL);

        if (tiles != NULL)
            return muster_value_new_tiles(tiles);
    }
    return muster_value_ref(value);
}

MusterValue *muster_setting_decode(const MusterCatalog *catalog, const MusterSetting *setting,
                                   const MusterValue *value)
{
    /* A few kilobytes of rows can stand for gigabytes of cells, so they are measured first. */
    if (setting_count_cells(catalog, setting, value) > MUSTER_MAX_MAP_CELLS)
        return muster_value_ref(value);
    return decode(&(Decoding){catalog, setting, value});
}
