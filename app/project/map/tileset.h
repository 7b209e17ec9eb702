/* What the tools need to know of a tileset document. Each function accepts a NULL tileset. */
#pragma once

#include <muster/source.h>
#include <terrain_sets.h>

const MusterValue *tileset_find(const MusterSource *source, const char *id);

/* The tileset of a cell, whose slot leads into the list `tilesets`. */
const MusterValue *tileset_find_for_cell(const MusterSource *source, const MusterValue *tilesets,
                                         MusterCell cell);

/* How many whole tiles a sheet of this many pixels has across (x) and down (y). */
Cell tileset_count_tiles(const MusterValue *tileset, int width, int height);

/* The numbers of the tiles that have just the same terrains as this one, as a set. */
GHashTable *tileset_list_variants(const MusterValue *tileset, uint32_t number);

/* The tileset with a terrain, or zero, at one place of a tile. */
MusterValue *tileset_with_terrain(const MusterValue *tileset, const char *set, uint32_t number,
                                  int place, uint8_t terrain);

/* The tileset without one terrain of a set. The later ones are renumbered on every tile. */
MusterValue *tileset_without_terrain(const MusterValue *tileset, const char *set, uint8_t terrain);

/* In pixels. A map's is the size of its cells. */
MusterVec2 tile_size_of(const MusterValue *tileset_or_map);
