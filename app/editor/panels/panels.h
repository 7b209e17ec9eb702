/* The panels that open under the canvas. */
#pragma once

#include "editor/common/state.h"

#include <gtk/gtk.h>

/* The project's errors and warnings. Activating one goes to its setting. */
GtkWidget *problems_panel_new(EditorState *state);

/* Everything that the state has told the user, and when matches started and stopped. */
GtkWidget *log_panel_new(EditorState *state);
