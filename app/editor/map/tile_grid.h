/* A tileset's tiles, laid out as in its sheet, of which a block is selected. It goes in a scrolled
 * window, and paints only the tiles in view. Arrows move the selection, and with Shift widen it.
 * Ctrl and the wheel zoom.
 *
 * Signals
 *   selected ()       The user has selected a block.
 *   decorate (GtkSnapshot *, guint number, const graphene_rect_t *)   Draw over one tile. */
#pragma once

#include "editor/map/context.h"

#define MAP_TYPE_TILE_GRID (map_tile_grid_get_type())
G_DECLARE_FINAL_TYPE(MapTileGrid, map_tile_grid, MAP, TILE_GRID, GtkWidget)

/* `side` is a tile's size on the screen. */
GtkWidget *map_tile_grid_new(MapContext *context, int side);

/* `tileset` may be NULL. */
void map_tile_grid_show(MapTileGrid *self, const char *tileset);

/* Whether the pointer selects. If not, there is a selection only after an arrow key. */
void map_tile_grid_set_selects(MapTileGrid *self, bool selects);

/* The selected tiles, or NULL. */
Stamp *map_tile_grid_dup_stamp(MapTileGrid *self);

/* Selects the block around the stamp's tiles of this tileset. `stamp` may be NULL. */
void map_tile_grid_show_stamp(MapTileGrid *self, const Stamp *stamp);

/* The number of the tile at a point of the widget, or MUSTER_NONE, and where in the tile the point
 * is, from 0 to 1. */
uint32_t map_tile_grid_pick(MapTileGrid *self, double x, double y, MusterVec2 *within);
