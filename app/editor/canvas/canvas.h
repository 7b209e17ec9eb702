/* The map canvas: the open map with the tools' previews or, during a match, the game itself. It
 * draws only when something has changed.
 *
 * Signals
 *   view-changed ()                  The camera has moved.
 *   pointer-moved ()                 The pointer is on another cell, or has left.
 *   gboolean clicked (const MusterVec2 *at)   A click, or Enter, that is not for the tools. One
 * that is handled is not "picked". gboolean grab (const MusterVec2 *at)      Such a button has gone
 * down. If that is handled, the map does not move with the pointer, and "drag" follows. drag (const
 * MusterVec2 *at) picked (const MusterVec2 *at)    In a match: a click, or Enter, on that place of
 * the map. decorate (MusterDrawing *marks)  Add marks to the picture being drawn. When they change,
 * call gtk_gl_area_queue_render. */
#pragma once

#include "editor/state/state.h"
#include "project/map/tools.h"

#include <gtk/gtk.h>
#include <muster/view.h>

#define MAP_TYPE_CANVAS (map_canvas_get_type())
G_DECLARE_FINAL_TYPE(MapCanvas, map_canvas, MAP, CANVAS, GtkGLArea)

/* The property "grid" (gboolean) shows the cells' edges, and "lifts-fog" (gboolean) all that a
 * match's fog hides. */
GtkWidget *map_canvas_new(EditorState *state, MapTools *tools);

MapTools *map_canvas_get_tools(MapCanvas *self);
const MusterCamera *map_canvas_get_camera(MapCanvas *self);

/* False while the pointer is not over the map. */
bool map_canvas_get_pointed_cell(MapCanvas *self, Cell *cell);

/* Where the pointer is on the map. False while it is not over the canvas. */
bool map_canvas_get_pointed_place(MapCanvas *self, MusterVec2 *place);

/* A zoom of 1 shows tiles at the size at which they were drawn. */
float map_canvas_get_zoom(MapCanvas *self);
void map_canvas_set_zoom(MapCanvas *self, float zoom);

void map_canvas_fit(MapCanvas *self);
void map_canvas_centre_on(MapCanvas *self, MusterVec2 place);

/* Keeps this part of the map in view, at any size of the canvas, until the camera is moved. */
void map_canvas_frame(MapCanvas *self, MusterVec2 low, MusterVec2 high);

/* Shows the open map as another source has it. NULL ends that, and puts the camera back. */
void map_canvas_show_instead(MapCanvas *self, const MusterSource *source);

/* The entity that is drawn at a place, or within a few pixels of it. */
bool map_canvas_find_entity(MapCanvas *self, MusterVec2 place, MusterSceneEntity *found);

/* Whether the tools have the pointer and the keys: in the Map workspace, and during a match only
 * with EDITOR_POINTER_EDIT. */
bool map_canvas_is_editing(MapCanvas *self);

/* Tells the tools where the pointer is on the map, which brings back their preview. */
void map_canvas_follow_pointer(MapCanvas *self);
