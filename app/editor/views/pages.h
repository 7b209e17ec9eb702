/* Which views suit which selection. */
#pragma once

#include "editor/common/state.h"

#include <gtk/gtk.h>

/* Builds the view of the setting, or the source file, at `path`. */
typedef GtkWidget *(*PageBuild)(EditorState *state, const char *path);

typedef struct Page {
    char *title;
    char *path;
    PageBuild build;
} Page;

/* An array of Page, for the open workspace and its selection. */
GArray *pages_list(EditorState *state);

/* The entries of a map or list, a row each, with their main settings ready to edit. */
GtkWidget *table_view_new(EditorState *state, const char *path);

/* The project's images and sounds, with buttons that import more. */
GtkWidget *gallery_view_new(EditorState *state, const char *path);

/* The table of a profile's behaviours, given by their path, with a flock that tries them out. */
GtkWidget *steering_view_new(EditorState *state, const char *behaviours);

/* The plugins that the project may use, and the ways of exporting it. */
GtkWidget *plugins_view_new(EditorState *state, const char *path);
GtkWidget *export_view_new(EditorState *state, const char *path);

/* Runs the scenario at `path`. */
GtkWidget *scenario_view_new(EditorState *state, const char *path);

/* The views of a brain, given by the path of its document. */
GtkWidget *goap_graph_view_new(EditorState *state, const char *brain);
GtkWidget *fsm_graph_view_new(EditorState *state, const char *brain);
GtkWidget *sandbox_view_new(EditorState *state, const char *brain);
GtkWidget *plot_view_new(EditorState *state, const char *brain);
