#include "project/map/tileset.h"

#include "project/map/document.h"

#include <string.h>

#define DEFAULT_TILE_SIDE 32

const MusterValue *tileset_find(const MusterSource *source, const char *id)
{
    return source_find_document(source, "tilesets", id);
}

const MusterValue *tileset_find_for_cell(const MusterSource *source, const MusterValue *tilesets,
                                         MusterCell cell)
{
    const MusterValue *id = muster_value_get_item(tilesets, muster_cell_get_slot(cell));
    return tileset_find(source, muster_value_get_string(id, NULL));
}

static int count_along(int pixels, double side, double margin, double spacing)
{
    double count = (pixels - margin + spacing) / fmax(side + spacing, 1);
    return (int)CLAMP(count, 0, MUSTER_SHEET_STRIDE);
}

MusterVec2 tile_size_of(const MusterValue *tileset_or_map)
{
    return muster_value_get_point(muster_value_get_member(tileset_or_map, "tile_size"),
                                  muster_vec2(DEFAULT_TILE_SIDE, DEFAULT_TILE_SIDE));
}

Cell tileset_count_tiles(const MusterValue *tileset, int width, int height)
{
    MusterVec2 size = tile_size_of(tileset);
    double margin = muster_value_get_number(muster_value_get_member(tileset, "margin"), 0);
    double spacing = muster_value_get_number(muster_value_get_member(tileset, "spacing"), 0);

    return (Cell){count_along(width, size.x, margin, spacing),
                  count_along(height, size.y, margin, spacing)};
}

GHashTable *tileset_list_variants(const MusterValue *tileset, uint32_t number)
{
    GHashTable *variants = g_hash_table_new(NULL, NULL);
    uint8_t terrain = 0;
    const char *set = tileset_find_terrain(tileset, number, &terrain);

    if (!set)
        return variants;

    TerrainTile model = tileset_get_terrain_tile(tileset, set, number);
    g_autoptr(GArray) tiles = tileset_list_terrain_tiles(tileset, set);
    for (guint i = 0; i < tiles->len; i++) {
        const TerrainTile *tile = &g_array_index(tiles, TerrainTile, i);

        if (memcmp(tile->terrain, model.terrain, TERRAIN_PLACES) == 0)
            g_hash_table_add(variants, GUINT_TO_POINTER(tile->number));
    }
    return variants;
}

/* A tile with no terrain at all leaves the set. */
static void put_terrain_tile(MusterValue **tileset, const char *set, const TerrainTile *tile)
{
    g_autofree char *set_path = muster_path_join("terrains", set);
    g_autofree char *path = g_strdup_printf("%s.tiles.%u", set_path, tile->number);

    if (terrain_tile_get_main(tile) == 0) {
        value_put(tileset, path, NULL);
        return;
    }

    MusterBuilder *places = muster_builder_new_list();
    for (int place = 0; place < TERRAIN_PLACES; place++)
        muster_builder_add(places, muster_value_new_number(tile->terrain[place]));
    value_put(tileset, path, muster_builder_finish(places));
}

MusterValue *tileset_with_terrain(const MusterValue *tileset, const char *set, uint32_t number,
                                  int place, uint8_t terrain)
{
    TerrainTile tile = tileset_get_terrain_tile(tileset, set, number);
    MusterValue *changed = muster_value_ref(tileset);

    tile.terrain[place] = terrain;
    put_terrain_tile(&changed, set, &tile);
    return changed;
}

MusterValue *tileset_without_terrain(const MusterValue *tileset, const char *set, uint8_t terrain)
{
    g_autoptr(GArray) tiles = tileset_list_terrain_tiles(tileset, set);
    MusterValue *changed = muster_value_ref(tileset);

    for (guint i = 0; i < tiles->len; i++) {
        TerrainTile *tile = &g_array_index(tiles, TerrainTile, i);

        for (uint8_t *at = tile->terrain; at < tile->terrain + TERRAIN_PLACES; at++)
            *at = *at == terrain ? 0 : (uint8_t)(*at - (*at > terrain));
        put_terrain_tile(&changed, set, tile);
    }

    g_autofree char *set_path = muster_path_join("terrains", set);
    g_autofree char *path = g_strdup_printf("%s.colours.%d", set_path, terrain - 1);
    value_put(&changed, path, NULL);
    return changed;
}
