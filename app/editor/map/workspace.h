/* The Map workspace: the canvas, its tools, and the panels beside it. */
#pragma once

#include "editor/canvas/canvas.h"
#include "editor/map/context.h"
#include "editor/window/window.h"

/* Fills the window's slots, and adds the "map" actions and their commands. The window owns the
 * canvas that is returned. */
MapCanvas *map_workspace_install(EditorWindow *window);

MapContext *map_workspace_get_context(EditorWindow *window);

/* Adds a section that is kept filled with the overlays of the project's fields. */
void map_append_field_overlays(GMenu *menu, MapContext *context);
