/* The map as a match changes it: its tiles, its layers, and the bodies that stand on it.
 *
 *     const MusterTerrainTable *terrain = host->get_table(MUSTER_TERRAIN_TABLE);
 *
 * Layers, tiles and terrains go by the value of a compiled reference, or of the simulation's
 * `find`. Zero and MUSTER_NONE both stand for none. */
#pragma once

#include <muster/plugin/simulation.h>

#define MUSTER_TERRAIN_TABLE "muster.terrain"

/* The cells that a change is about. */
typedef struct MusterTileArea {
    /* A point's cell, the cells under an entity or a route, or those within a region. */
    MusterTarget target;
    float radius; /* adds the cells whose centres are this near */
    uint32_t layer;

    /* Where these are given, only the cells that have this tile or terrain on some layer. */
    uint32_t only_tile;
    uint32_t only_terrain;

    uint32_t reserved[3];
} MusterTileArea;

/* Every function is parallel. A change returns false, and does nothing, if its target is nothing
 * or the map has no such layer. */
typedef struct MusterTerrainTable {
    uint32_t size;

    /* Of the tiles that share a name, each cell gets one by their probabilities. */
    bool (*set_tile)(MusterContext *context, const MusterTileArea *area, uint32_t tile);

    /* With no layer, it clears the tiles that `only_tile` and `only_terrain` name, or without those
     * every tile that blocks. */
    bool (*clear_tile)(MusterContext *context, const MusterTileArea *area);

    /* Refits the cells around too. With no layer, it takes the one that has the terrain's set. */
    bool (*paint_terrain)(MusterContext *context, const MusterTileArea *area, uint32_t terrain);

    /* A layer that this hides is not drawn, and blocks nothing. */
    bool (*show_layer)(MusterContext *context, uint32_t layer, bool is_shown);

    /* Those of MUSTER_CELL_SOLID and MUSTER_CELL_OPAQUE that are in `mask` become as in `flags`.
     * False unless the entity is alive and its body is static. */
    bool (*set_body)(MusterContext *context, MusterEntity entity, uint32_t mask, uint32_t flags);

    /* The tile in a cell of a layer, or with none the topmost, or MUSTER_NONE. It is one exact tile
     * with its flips, which set_tile accepts and muster_cell_get_number reads. */
    uint32_t (*get_tile)(MusterContext *context, int32_t x, int32_t y, uint32_t layer);

    /* Whether any layer has this in the cell. A tile's terrain is the one that covers most of it.
     */
    bool (*has_tile)(MusterContext *context, int32_t x, int32_t y, uint32_t tile);
    bool (*has_terrain)(MusterContext *context, int32_t x, int32_t y, uint32_t terrain);

    bool (*is_shown)(MusterContext *context, uint32_t layer);

    /* Whether the entity is MUSTER_CELL_SOLID and MUSTER_CELL_OPAQUE. */
    uint32_t (*get_body)(MusterContext *context, MusterEntity entity);
} MusterTerrainTable;
