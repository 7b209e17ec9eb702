/* One setting in the inspector: its name with a control, or with a fold that holds its members,
 * and below it its problem. */
#pragma once

#include "editor/inspector/field.h"

#define EDITOR_TYPE_ROW (editor_row_get_type())
G_DECLARE_FINAL_TYPE(EditorRow, editor_row, EDITOR, ROW, GtkBox)

/* `is_open` says whether a setting with members starts unfolded. */
EditorRow *editor_row_new(EditorField *field, bool is_open);

EditorField *editor_row_get_field(EditorRow *self);

/* Unfolds what leads to a path at or under the row, then scrolls to it and focuses it. */
void editor_row_reveal(EditorRow *self, const char *path);
