/* The inspected agent on the canvas: a click picks it, a ring marks it, and the view goes to it.
 *
 * The property "follows" (gboolean) keeps it in view as it moves. */
#pragma once

#include "editor/canvas/canvas.h"

#define EDITOR_TYPE_SPOTLIGHT (editor_spotlight_get_type())
G_DECLARE_FINAL_TYPE(EditorSpotlight, editor_spotlight, EDITOR, SPOTLIGHT, GObject)

EditorSpotlight *editor_spotlight_new(EditorState *state, MapCanvas *canvas);

/* Inspects the next entity that has a brain or steers, among those in view if there are any. */
void editor_spotlight_inspect_next(EditorSpotlight *self);
