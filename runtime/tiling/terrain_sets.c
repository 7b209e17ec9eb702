#include "terrain_sets.h"

static const MusterValue *get_numbered(const MusterValue *owner, uint32_t number)
{
    char key[G_ASCII_DTOSTR_BUF_SIZE];

    g_snprintf(key, sizeof key, "%u", number);
    return muster_value_get_member(muster_value_get_member(owner, "tiles"), key);
}

const MusterValue *tileset_get_tile(const MusterValue *tileset, uint32_t number)
{
    return get_numbered(tileset, number);
}

double tileset_get_weight(const MusterValue *tileset, uint32_t number)
{
    const MusterValue *tile = tileset_get_tile(tileset, number);
    return fmax(muster_value_get_number(muster_value_get_member(tile, "probability"), 1), 0);
}

uint32_t tileset_parse_number(const char *key)
{
    guint64 number = 0;

    if (!key || !g_ascii_string_to_unsigned(key, 10, 0, MUSTER_MAX_TILE_NUMBER, &number, NULL))
        return MUSTER_NONE;
    return (uint32_t)number;
}

static const MusterValue *get_set(const MusterValue *tileset, const char *set)
{
    return muster_value_get_member(muster_value_get_member(tileset, "terrains"), set);
}

const MusterValue *tileset_get_terrains(const MusterValue *tileset, const char *set)
{
    return muster_value_get_member(get_set(tileset, set), "colours");
}

TerrainKind tileset_get_terrain_kind(const MusterValue *tileset, const char *set)
{
    const char *kind =
        muster_value_get_string(muster_value_get_member(get_set(tileset, set), "kind"), "");

    if (g_str_equal(kind, "edge"))
        return TERRAIN_EDGES;
    return g_str_equal(kind, "mixed") ? TERRAIN_MIXED : TERRAIN_CORNERS;
}

TerrainTile tileset_get_terrain_tile(const MusterValue *tileset, const char *set, uint32_t number)
{
    const MusterValue *places = get_numbered(get_set(tileset, set), number);
    TerrainTile tile = {.number = number, .weight = tileset_get_weight(tileset, number)};

    for (int place = 0; place < TERRAIN_PLACES; place++) {
        double terrain = muster_value_get_number(muster_value_get_item(places, place), 0);
        tile.terrain[place] = (uint8_t)CLAMP(terrain, 0, UINT8_MAX);
    }
    return tile;
}

GArray *tileset_list_terrain_tiles(const MusterValue *tileset, const char *set)
{
    const MusterValue *by_number = muster_value_get_member(get_set(tileset, set), "tiles");
    GArray *tiles = g_array_new(FALSE, FALSE, sizeof(TerrainTile));

    for (size_t i = 0; i < muster_value_get_count(by_number); i++) {
        uint32_t number = tileset_parse_number(muster_value_get_key(by_number, i));

        if (number != MUSTER_NONE) {
            TerrainTile tile = tileset_get_terrain_tile(tileset, set, number);
            g_array_append_val(tiles, tile);
        }
    }
    return tiles;
}

TerrainSet *tileset_new_terrain_set(const MusterValue *tileset, const char *set)
{
    if (!get_set(tileset, set))
        return NULL;

    g_autoptr(GArray) tiles = tileset_list_terrain_tiles(tileset, set);
    return terrain_set_new(tileset_get_terrain_kind(tileset, set), (TerrainTile *)tiles->data,
                           tiles->len);
}

const char *tileset_find_terrain(const MusterValue *tileset, uint32_t number, uint8_t *terrain)
{
    const MusterValue *sets = muster_value_get_member(tileset, "terrains");

    for (size_t i = 0; muster_value_get_key(sets, i); i++) {
        const char *set = muster_value_get_key(sets, i);
        TerrainTile tile = tileset_get_terrain_tile(tileset, set, number);

        *terrain = terrain_tile_get_main(&tile);
        if (*terrain != 0)
            return set;
    }
    return NULL;
}
