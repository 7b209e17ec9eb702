/* Terrain that chooses its own edges and corners. Each tile of a set says which terrain lies at its
 * corners, its edges or both (a Wang set). Painting fixes those of some cells, and the cells around
 * are refitted outwards until they meet what was there. Where two terrains share no tile, the ones
 * between them are laid in. */
#pragma once

#include "cell_set.h"

/* Clockwise from the top edge: even places are edges and odd ones corners. Terrains are numbered
 * from 1, and zero is none. */
enum {
    TERRAIN_PLACES = 8
};

typedef enum TerrainKind {
    TERRAIN_CORNERS,
    TERRAIN_EDGES,
    TERRAIN_MIXED,
} TerrainKind;

typedef struct TerrainTile {
    uint32_t number;
    uint8_t terrain[TERRAIN_PLACES];
    double weight; /* its chance among the tiles that fit alike */
} TerrainTile;

/* The way from a cell's centre to each place. */
extern const Cell terrain_directions[TERRAIN_PLACES];

bool terrain_kind_has_place(TerrainKind kind, int place);

/* The terrain that covers most of a tile, or zero. */
uint8_t terrain_tile_get_main(const TerrainTile *tile);

typedef struct TerrainSet TerrainSet;

TerrainSet *terrain_set_new(TerrainKind kind, const TerrainTile *tiles, size_t count);
void terrain_set_free(TerrainSet *set);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TerrainSet, terrain_set_free)

TerrainKind terrain_set_get_kind(const TerrainSet *set);

/* NULL unless the tile is one of the set. */
const TerrainTile *terrain_set_find_tile(const TerrainSet *set, uint32_t number);

/* The tile that shows most of a terrain, or MUSTER_NONE. */
uint32_t terrain_set_find_sample(const TerrainSet *set, uint8_t terrain);

typedef struct TerrainBrush {
    const TerrainSet *set;
    uint32_t slot; /* of its tileset, in the map */
    uint8_t terrain;
    uint32_t seed;
} TerrainBrush;

/* The layer that is painted. Cells off the map are empty, and are never set. */
typedef struct TerrainCanvas {
    CellRect map;
    MusterCell (*get)(void *layer, Cell cell);
    void (*set)(void *layer, Cell cell, MusterCell tile);
    void *layer;
} TerrainCanvas;

/* Working memory. One that is used again allocates only for a larger job. */
typedef struct TerrainPainter TerrainPainter;

TerrainPainter *terrain_painter_new(void);
void terrain_painter_free(TerrainPainter *painter);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TerrainPainter, terrain_painter_free)

/* Covers the cells with the terrain. With an edge set, it joins those that share a side. */
void terrain_paint(TerrainPainter *painter, const TerrainBrush *brush, const CellSet *cells,
                   const TerrainCanvas *canvas);
