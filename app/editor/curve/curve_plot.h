/* A response curve, whose points are dragged, or moved from the keyboard. */
#pragma once

#include "editor/state/state.h"

#include <gtk/gtk.h>

#define EDITOR_TYPE_CURVE_PLOT (editor_curve_plot_get_type())
G_DECLARE_FINAL_TYPE(EditorCurvePlot, editor_curve_plot, EDITOR, CURVE_PLOT, GtkDrawingArea)

/* `path` is that of the struct which has the `curve`, and its ends `from` and `to`. */
GtkWidget *editor_curve_plot_new(EditorState *state, const char *path);

/* Marks an agent's present input and what the curve gives for it. NAN marks nothing. */
void editor_curve_plot_mark(EditorCurvePlot *self, float input, float output);
