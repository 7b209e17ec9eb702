/* Asks for files and folders with the desktop's own dialog. */
#pragma once

#include <gtk/gtk.h>

/* Called only if the user chooses something, and `owner` is still alive. */
typedef void (*EditorFileChosen)(gpointer owner, const char *path);

/* `mime_types` ends with NULL, or is NULL for any file. */
void editor_choose_file(GtkWidget *parent, const char *title, const char *const *mime_types,
                        EditorFileChosen chosen, gpointer owner);

typedef struct EditorFileKind {
    const char *label;
    const char *suffixes; /* "tmx tmj" */
} EditorFileKind;

/* Shows the files of all the kinds, and lists each kind as a narrower choice. */
void editor_choose_file_of_kinds(GtkWidget *parent, const char *title, const EditorFileKind *kinds,
                                 size_t count, EditorFileChosen chosen, gpointer owner);

/* Calls `chosen` for each. The side bar leads to the templates, whose files are there to borrow. */
void editor_choose_files(GtkWidget *parent, const char *title, const char *const *mime_types,
                         EditorFileChosen chosen, gpointer owner);
void editor_choose_folder(GtkWidget *parent, const char *title, EditorFileChosen chosen,
                          gpointer owner);
void editor_choose_destination(GtkWidget *parent, const char *title, const char *suggested_name,
                               EditorFileChosen chosen, gpointer owner);
