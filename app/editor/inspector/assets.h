/* The project's images and sounds, as the panels show and import them. */
#pragma once

#include "editor/dialogs/files.h"
#include "editor/state/state.h"

/* Asks for a file of the kind MUSTER_REFERS_IMAGE or MUSTER_REFERS_SOUND. */
void assets_choose_file(GtkWidget *parent, MusterReferenceKind kind, EditorFileChosen chosen,
                        gpointer owner);

/* Asks for any number of images or of sounds, and imports them. */
void assets_ask_and_import(GtkWidget *parent, EditorState *state, MusterReferenceKind kind);

/* Copies a file into the project and returns its name there, or tells the user why not. */
char *assets_import(EditorState *state, const char *file);

/* One scene, which shows no map, paints all sprites and tiles, and so reads each image once. */
MusterScene *assets_get_scene(EditorState *state);

/* An image that follows the sprite of the archetype at `path`. */
GtkWidget *assets_sprite_new(EditorState *state, const char *path, int size);
