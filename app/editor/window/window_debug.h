/* Gives a window the Agent, Timeline and Profile panels, and the tools for a running match. */
#pragma once

#include "editor/canvas/canvas.h"
#include "editor/window/window.h"

/* Returns the menu of a match's overlays, which the window owns. */
GMenu *editor_window_add_debugger(EditorWindow *self, MapCanvas *canvas);
