/* The Map workspace's dialogs. Each opens over the window that `parent` is in. */
#pragma once

#include "editor/map/context.h"

void map_ask_new_map(GtkWidget *parent, MapContext *context);
void map_show_generator(GtkWidget *parent, MapContext *context);
void map_ask_size(GtkWidget *parent, MapContext *context);

/* Asks how to cut an image into a new tileset, which is then revealed. */
void map_ask_tile_measures(GtkWidget *parent, MapContext *context, const char *image_file);

/* The editor of a tileset's tiles, terrains and image. */
void map_show_tileset(GtkWidget *parent, MapContext *context, const char *tileset);
