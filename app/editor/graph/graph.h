/* Shows a brain's diagram, with a button for each node and label that reveals its setting. During a
 * match, the nodes that agents are at light up with their number, and the inspected agent's present
 * and coming ones are marked. All of that is found by setting path, for any kind of brain. */
#pragma once

#include "editor/graph/diagram.h"
#include "editor/state/state.h"

#include <gtk/gtk.h>

#define EDITOR_TYPE_GRAPH (editor_graph_get_type())
G_DECLARE_FINAL_TYPE(EditorGraph, editor_graph, EDITOR, GRAPH, GtkWidget)

/* It is called again after each edit, and when the project has been compiled. */
typedef Diagram *(*DiagramBuild)(EditorState *state, const char *brain);

/* `brain` is the document's path. */
EditorGraph *editor_graph_new(EditorState *state, const char *brain, DiagramBuild build);

/* As it was last laid out. */
const Diagram *editor_graph_get_diagram(EditorGraph *self);

/* Places afresh all nodes that are not pinned. */
void editor_graph_forget_places(EditorGraph *self);

/* The node at a place, or MUSTER_NONE. `is_on_port` says whether the place is on its handle. */
guint editor_graph_pick(EditorGraph *self, graphene_point_t place, bool *is_on_port);

/* Draws an arrow that is being made, or with NULLs stops doing so. */
void editor_graph_show_arrow(EditorGraph *self, const graphene_point_t *from,
                             const graphene_point_t *to);
