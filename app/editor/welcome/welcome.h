/* The window that offers the recent projects and the templates. */
#pragma once

#include <adwaita.h>

#define EDITOR_TYPE_WELCOME (editor_welcome_get_type())
G_DECLARE_FINAL_TYPE(EditorWelcome, editor_welcome, EDITOR, WELCOME, AdwApplicationWindow)

EditorWelcome *editor_welcome_new(GtkApplication *application);

/* Shows that a project is being opened. The result is borrowed, and its Cancel button cancels it.
 */
GCancellable *editor_welcome_show_progress(EditorWelcome *self);

void editor_welcome_show_failure(EditorWelcome *self, const GError *error);
