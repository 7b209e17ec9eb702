/* One consideration, or one of a query's scores: its name, its input, the usual shapes to choose
 * from, and its curve. */
#pragma once

#include "editor/state/state.h"

#include <gtk/gtk.h>
#include <muster/tools/node.h>

/* `input` is the key of the formula that the curve is read at. */
GtkWidget *curve_card_new(EditorState *state, const char *path, const char *input);

/* Shows the input as it is written, and what `option` says of it. That may be NULL. */
void curve_card_refresh(GtkWidget *widget, const MusterNode *option);
