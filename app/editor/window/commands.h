/* The window's commands, listed once for their keys, the command palette and the shortcuts window.
 */
#pragma once

#include "editor/window/window.h"

extern const EditorCommand editor_window_commands[];

void editor_bind_command_keys(GtkApplication *application);

/* `commands` holds const EditorCommand pointers. The palette also finds documents and entries. */
void editor_show_palette(EditorWindow *window, const GPtrArray *commands);
void editor_show_shortcuts(EditorWindow *window, const GPtrArray *commands);
