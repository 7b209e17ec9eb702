/* Asks for a name. It stays open, showing the reason, for as long as the name is refused. */
#pragma once

#include <adwaita.h>
#include <stdbool.h>

#define EDITOR_TYPE_NAME_DIALOG (editor_name_dialog_get_type())
G_DECLARE_FINAL_TYPE(EditorNameDialog, editor_name_dialog, EDITOR, NAME_DIALOG, AdwWindow)

typedef bool (*EditorNameAccept)(const char *name, void *data, GError **error);

/* `verb` labels the button that accepts. */
EditorNameDialog *editor_name_dialog_new(GtkWidget *parent, const char *title, const char *verb,
                                         const char *name);

GtkEditable *editor_name_dialog_get_entry(EditorNameDialog *self);

/* Adds a further question under the name. */
void editor_name_dialog_add(EditorNameDialog *self, const char *label, GtkWidget *widget);

/* Shows the dialog, which frees `data` when it goes. */
void editor_name_dialog_ask(EditorNameDialog *self, EditorNameAccept accept, void *data,
                            GDestroyNotify free_data);
