/* The map's tiles and layers as a match has changed them. The state holds only what differs from
 * the map's document, and the whole layers follow from the two.
 *
 * Layers go by their index among the ground's MapLayers, and cells are the map's, whatever a
 * layer's offset. Whatever changes something is serial. */
#pragma once

#include "content/ground.h"
#include "content/tile_book.h"
#include "world/world.h"

/* What the match keeps for one of the map's layers. */
typedef struct LiveLayer {
    uint32_t name;   /* its name_number */
    uint32_t origin; /* its index in the snapshot that was restored, or MUSTER_NONE */
    const MusterTiles *authored;

    /* NULL until one of its cells changes. */
    MusterTilesDraft *draft;
    uint32_t *patch_numbers; /* for each square of the layer: 1 + its Patch's index, or 0 */

    bool is_published; /* `document` has it as it is */
} LiveLayer;

typedef struct Tiles {
    /* State. All are empty until something changes. */
    Store *patches;
    Store *layer_states;
    Store *slot_names; /* the name_number of each slot's tileset */

    TileBook book;
    GArray *layers; /* the ground's MapLayers */
    LiveLayer *live;

    /* The map's tilesets, and after them the others that the match has used. */
    uint32_t slot_tilesets[MUSTER_MAX_TILESETS];
    uint32_t slot_count;
    MusterValue *slot_ids;

    CellSet *touched;      /* the cells that the terrain has yet to follow */
    MusterValue *document; /* see tiles_dup_map */

    /* Working memory for tile_edits.c. */
    CellSet *area;
    CellSet *chosen;
    TerrainPainter *painter;
} Tiles;

extern uint32_t tiles_slot;

static inline Tiles *tiles_of(const World *world)
{
    return world->attached[tiles_slot];
}

static inline MapLayer *tiles_get_layer(const Tiles *tiles, uint32_t layer)
{
    return &g_array_index(tiles->layers, MapLayer, layer);
}

void tiles_attach(World *world);

/* Lays the changes that a snapshot has brought over the map as it is now. Those of a layer or a
 * tileset that has gone are dropped. */
void tiles_restore(World *world);

/* After a live edit: where the designer has changed a cell or shown or hidden a layer, that holds
 * in place of the match's change. */
void tiles_carry(World *world, const World *old);

MusterCell tiles_get(const World *world, uint32_t layer, Cell cell);

/* The project's number for the tileset of a cell that is not empty, or MUSTER_NONE. */
uint32_t tiles_get_tileset(const Tiles *tiles, MusterCell tile);

/* The slot of one of the project's tilesets, or MUSTER_NONE. */
uint32_t tiles_find_slot(const Tiles *tiles, uint32_t tileset);

/* The same, but it is given one unless all are taken. */
uint32_t tiles_ensure_slot(World *world, uint32_t tileset);

/* Every change to a cell goes through here. The terrain follows at tiles_settle. */
void tiles_set(World *world, uint32_t layer, Cell cell, MusterCell tile);
void tiles_settle(World *world);

void tiles_show_layer(World *world, uint32_t index, bool is_shown);

/* The map's document with the changes, or NULL if there are none. It costs what has changed since
 * the last call. Between ticks only. */
MusterValue *tiles_dup_map(const World *world);
