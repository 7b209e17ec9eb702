/* Reading and changing tiles and layers by the numbers of references, from any context. These are
 * the functions of MusterTerrainTable, which describes them. */
#pragma once

#include "world/world.h"

#include <muster/plugin/terrain.h>

bool change_set_tile(MusterContext *context, const MusterTileArea *area, uint32_t tile);
bool change_clear_tile(MusterContext *context, const MusterTileArea *area);
bool change_paint_terrain(MusterContext *context, const MusterTileArea *area, uint32_t terrain);
bool change_show_layer(MusterContext *context, uint32_t layer, bool is_shown);

bool world_has_layer(const World *world, uint32_t layer, bool needs_tiles);

uint32_t world_get_tile(MusterContext *context, int32_t x, int32_t y, uint32_t layer);
bool world_has_tile(MusterContext *context, int32_t x, int32_t y, uint32_t tile);
bool world_has_terrain(MusterContext *context, int32_t x, int32_t y, uint32_t terrain);
bool world_shows_layer(MusterContext *context, uint32_t layer);
