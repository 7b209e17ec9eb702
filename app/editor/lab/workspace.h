/* The Lab workspace: sweeps, tuning, comparisons, and their results. */
#pragma once

#include "editor/canvas/canvas.h"
#include "editor/lab/lab.h"
#include "editor/window/window.h"

/* Fills the window's places for it. The canvas can show its heat maps. */
void lab_workspace_install(EditorWindow *window, MapCanvas *canvas);

EditorLab *lab_workspace_get_lab(EditorWindow *window);
