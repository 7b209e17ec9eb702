/* The tiles and terrain sets of a tileset's document. Each function accepts a NULL tileset. */
#pragma once

#include "autotile.h"

#include <muster/value.h>

/* A tile's own settings, or NULL. */
const MusterValue *tileset_get_tile(const MusterValue *tileset, uint32_t number);
double tileset_get_weight(const MusterValue *tileset, uint32_t number);

/* The number that a key of `tiles` stands for, or MUSTER_NONE. */
uint32_t tileset_parse_number(const char *key);

/* ---- Terrain. `set` is a key of the tileset's `terrains`. */

const MusterValue *tileset_get_terrains(const MusterValue *tileset, const char *set);
TerrainKind tileset_get_terrain_kind(const MusterValue *tileset, const char *set);
TerrainTile tileset_get_terrain_tile(const MusterValue *tileset, const char *set, uint32_t number);

/* The TerrainTile of each tile of a set. */
GArray *tileset_list_terrain_tiles(const MusterValue *tileset, const char *set);

/* NULL if there is no such set. */
TerrainSet *tileset_new_terrain_set(const MusterValue *tileset, const char *set);

/* The first set that has the tile, or NULL, and the terrain that covers most of it. */
const char *tileset_find_terrain(const MusterValue *tileset, uint32_t number, uint8_t *terrain);
