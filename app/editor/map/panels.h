/* The parts of the Map workspace. Each adds its own actions to the context. */
#pragma once

#include "editor/canvas/canvas.h"
#include "editor/map/context.h"
#include "editor/window/window.h"

GtkWidget *map_toolbar_new(MapContext *context, GMenuModel *overlays);
GtkWidget *map_plugin_tools_new(MapContext *context);
GtkWidget *map_sidebar_new(MapContext *context);
GtkWidget *map_tile_palette_new(MapContext *context);
GtkWidget *map_terrain_palette_new(MapContext *context);
GtkWidget *map_entity_palette_new(MapContext *context);
GtkWidget *map_layer_panel_new(MapContext *context);
GtkWidget *map_place_panel_new(MapContext *context);
GtkWidget *map_field_panel_new(MapContext *context);
GtkWidget *map_minimap_new(MapContext *context, MapCanvas *canvas);

/* The legend of the overlay that is on. `menu` is kept filled with the overlays to choose from. */
GtkWidget *map_overlay_legend_new(MapContext *context, MapCanvas *canvas, GMenu *menu);

/* A field's overlay is this and then the field's name, as the state of the action "overlay". */
#define FIELD_OVERLAY_PREFIX "field:"

/* Shows that field on the canvas, and is its legend. It comes after the legend above. */
GtkWidget *map_field_overlay_new(MapContext *context, MapCanvas *canvas);

/* The project's fields by name, which may be NULL, and the colour of one of them. */
const MusterValue *map_get_fields(MapContext *context);
MusterColour map_get_field_colour(MapContext *context, const char *field);
void map_set_source_colour(cairo_t *cairo, MusterColour colour);

/* The actions of the tools, the selection and the camera, and their keys. */
void map_add_canvas_actions(MapContext *context, MapCanvas *canvas);

/* Their lines for the command palette and the shortcuts window. The tools come first, in the order
 * of ToolId. */
extern const EditorCommand map_commands[];
