/* The rows of a setting's members. A change adds and removes rows and leaves the others be, so the
 * focus, the folds and the scroll position survive an edit or an undo. */
#pragma once

#include "editor/inspector/field.h"

#define EDITOR_TYPE_GROUP (editor_group_get_type())
G_DECLARE_FINAL_TYPE(EditorGroup, editor_group, EDITOR, GROUP, GtkBox)

EditorGroup *editor_group_new(EditorField *field);

/* Reveals a path in the row that holds it, and returns whether there is one. */
bool editor_group_reveal(EditorGroup *self, const char *path);
