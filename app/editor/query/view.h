/* The Queries tab of a brain, an archetype or a profile: who asks, the reasons, and the scores'
 * curves. The points themselves are on the canvas above it. */
#pragma once

#include "editor/state/state.h"

#include <gtk/gtk.h>

GtkWidget *query_view_new(EditorState *state, const char *document);

/* Shows the query that a setting is in, if that is one of the document's. */
void query_view_turn_to(GtkWidget *view, const char *setting);
