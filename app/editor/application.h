/* The program: it opens a window for each project, and the welcome window when there is none. */
#pragma once

#include "editor/window/window.h"

#define EDITOR_APPLICATION_ID "org.muster.Editor"

GtkApplication *editor_application_new(void);

/* Opens a project on another thread, then shows its window in place of the welcome window. If it
 * cannot, the welcome window says why. */
void editor_application_open(GtkApplication *application, const char *folder);

/* The window of a project that is open already. */
EditorWindow *editor_application_show(GtkApplication *application, MusterProject *project);
