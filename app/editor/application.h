/* The program: it opens a window for each project, and the welcome window when there is none. */
#pragma once

#include "editor/window/window.h"

#define EDITOR_APPLICATION_ID "org.muster.Editor"

GtkApplication *editor_application_new(void);

/* Shows an open project's window, in place of the welcome window. */
EditorWindow *editor_application_show(GtkApplication *application, MusterProject *project);
