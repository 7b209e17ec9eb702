/* A tileset's tiles, laid out as in its sheet, of which a block is selected. It goes in a scrolled
 * window, and paints only the tiles in view. Arrows move the selection, and with Shift widen it.
 * Ctrl and the wheel zoom.
 *
 * Signals
 *   selected ()       The user has selected a block.
 *   decorate (GtkSnapshot *, guint number, const graphene_rect_t *)   Draw over one tile. */
#pragma once

#include "editor/state/state.h"
#include "project/map/stamp.h"

#include <gtk/gtk.h>

#define EDITOR_TYPE_TILE_GRID (editor_tile_grid_get_type())
G_DECLARE_FINAL_TYPE(EditorTileGrid, editor_tile_grid, EDITOR, TILE_GRID, GtkWidget)

/* `side` is a tile's size on the screen. */
GtkWidget *editor_tile_grid_new(EditorState *state, int side);

/* `tileset` may be NULL. */
void editor_tile_grid_show(EditorTileGrid *self, const char *tileset);

/* Whether the pointer selects. If not, there is a selection only after an arrow key. */
void editor_tile_grid_set_selects(EditorTileGrid *self, bool selects);

/* Whether the selection was last moved by a key. */
bool editor_tile_grid_is_keyed(EditorTileGrid *self);

/* The selected tiles, or NULL. */
Stamp *editor_tile_grid_dup_stamp(EditorTileGrid *self);

/* Selects the block around the stamp's tiles of this tileset. `stamp` may be NULL. */
void editor_tile_grid_show_stamp(EditorTileGrid *self, const Stamp *stamp);

/* The number of the tile at a point of the widget, or MUSTER_NONE, and where in the tile the point
 * is, from 0 to 1. */
uint32_t editor_tile_grid_pick(EditorTileGrid *self, double x, double y, MusterVec2 *within);
