/* The plainer views that the middle of a workspace shows in tabs. */
#pragma once

#include "editor/common/state.h"

#include <gtk/gtk.h>

/* The entries of a map or list, a row each, with their main settings ready to edit. */
GtkWidget *table_view_new(EditorState *state, const char *path);

/* The project's images and sounds, to import, rename and delete. */
GtkWidget *gallery_view_new(EditorState *state, const char *path);

/* The plugins that the project may use, and the ways of exporting it. */
GtkWidget *plugins_view_new(EditorState *state, const char *path);
GtkWidget *export_view_new(EditorState *state, const char *path);

/* Runs the scenario at `path`. */
GtkWidget *scenario_view_new(EditorState *state, const char *path);
