/* The widgets that work on a running match. Each keeps what it is given. */
#pragma once

#include "editor/debug/debugger.h"

/* What the inspected agent knows and does, and why it does nothing else. */
GtkWidget *agent_panel_new(EditorDebugger *debugger);

/* Scrubs through the match's past, above the bar that sets breakpoints. */
GtkWidget *timeline_panel_new(EditorDebugger *debugger);
GtkWidget *breakpoint_bar_new(EditorDebugger *debugger);

/* Where a tick's time goes, by stage and by plugin. */
GtkWidget *profile_panel_new(EditorDebugger *debugger);

/* Beside the canvas during a match: who has the pointer, and the menu of overlays. */
GtkWidget *match_bar_new(EditorState *state, MapCanvas *canvas, GMenuModel *overlays);

/* Over the canvas while the pointer drops units: which, how many, and on what team. */
GtkWidget *dropper_new(EditorState *state, MapCanvas *canvas);

/* Pauses, asks for a name, and adds a scenario that expects the inspected agent's decision. */
void editor_save_moment(GtkWidget *window, EditorState *state);
