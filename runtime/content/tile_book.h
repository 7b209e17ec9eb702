/* The project's tiles and terrains, by the numbers that references to them compile to.
 *
 * A terrain's number is the name_number of its name. An exact tile's is a MusterCell whose slot is
 * its tileset's number in the project. A name of tiles has no slot, and is 1 + the name's index. */
#pragma once

#include "content/content.h"

#include <autotile.h>

static inline bool tile_is_exact(uint32_t tile)
{
    return muster_cell_get_slot(tile) != MUSTER_NONE;
}

/* Of a tile's name or of TILESET:NUMBER, or MUSTER_NONE. */
uint32_t content_find_tile(const MusterContent *content, const char *name);

typedef struct BookTile {
    uint32_t tileset;
    uint32_t number;
    uint32_t name;    /* or zero */
    uint32_t terrain; /* that covers most of it, or zero */
    double weight;
} BookTile;

typedef struct BookTerrain {
    uint32_t name;
    uint32_t tileset;
    const TerrainSet *set;
    uint8_t index; /* within its set, from 1 */
} BookTerrain;

typedef struct TileBook {
    GArray *tiles;    /* BookTile, of those that have a name or a terrain, by tileset and number */
    GArray *named;    /* BookTile, by name and then likewise */
    GArray *terrains; /* BookTerrain */
    GPtrArray *sets;
} TileBook;

void tile_book_init(TileBook *book, const MusterContent *content);
void tile_book_clear(TileBook *book);

/* NULL for a tile that has neither a name nor a terrain. */
const BookTile *tile_book_find(const TileBook *book, uint32_t tileset, uint32_t number);

/* The tiles that have a name, and how many they are. */
const BookTile *tile_book_list_named(const TileBook *book, uint32_t name, uint32_t *count);
