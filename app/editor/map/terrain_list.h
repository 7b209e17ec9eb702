/* A tileset's terrain sets and their terrains, to choose from, add to and delete.
 *
 * Signals
 *   chosen ()   Another set or terrain is chosen. */
#pragma once

#include "editor/map/context.h"

#define MAP_TYPE_TERRAIN_LIST (map_terrain_list_get_type())
G_DECLARE_FINAL_TYPE(MapTerrainList, map_terrain_list, MAP, TERRAIN_LIST, GtkBox)

GtkWidget *map_terrain_list_new(MapContext *context, const char *tileset);

/* The chosen set, or NULL, and the chosen terrain in it, or zero. */
const char *map_terrain_list_get_set(MapTerrainList *self);
uint8_t map_terrain_list_get_terrain(MapTerrainList *self);

/* The setting path of that terrain or set, or NULL. */
char *map_terrain_list_dup_path(MapTerrainList *self);

/* The colour that marks an item of a set's terrains. */
GdkRGBA map_terrain_get_colour(const MusterValue *terrain);
