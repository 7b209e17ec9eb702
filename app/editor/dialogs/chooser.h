/* A search entry above a list of options, worked by pointer or from the keyboard. It is the inside
 * of the drop-downs that pick a name, and of the command palette.
 *
 * Signals
 *   chosen (const char *id) */
#pragma once

#include <muster/source.h>

#include <adwaita.h>

#define EDITOR_TYPE_CHOOSER (editor_chooser_get_type())
G_DECLARE_FINAL_TYPE(EditorChooser, editor_chooser, EDITOR, CHOOSER, GtkBox)

/* `prompt` is the entry's placeholder and name. */
EditorChooser *editor_chooser_new(const char *prompt);

/* `detail` and the accelerators in `keys` may be NULL. */
void editor_chooser_add(EditorChooser *self, const char *id, const char *title, const char *detail,
                        const char *keys);

/* Adds options that are their own titles. The names end with NULL. */
void editor_chooser_add_names(EditorChooser *self, const char *const *names);

/* Adds each kind of a variant's family. */
void editor_chooser_add_kinds(EditorChooser *self, const MusterSource *source, const char *family);

/* Lets whatever is typed be chosen too. */
void editor_chooser_allow_new(EditorChooser *self);

/* The same for text that is no name. It comes after the matches, with `detail` under it. Both
 * strings are static. */
void editor_chooser_allow_text(EditorChooser *self, const char *prompt, const char *detail);

typedef void (*EditorChooserFill)(EditorChooser *chooser, gpointer owner);
typedef void (*EditorChooserPick)(gpointer owner, const char *id);

/* A button that drops a chooser down, filled afresh each time. It keeps the `owner` object. */
GtkWidget *editor_chooser_button_new(const char *name, EditorChooserFill fill,
                                     EditorChooserPick pick, gpointer owner);

/* Gives such a button an arrow and a label, which is cut short rather than widening the panel. */
GtkWidget *editor_chooser_button_add_label(GtkWidget *button);

/* Puts a button with a label into a slot, and returns the label. */
GtkLabel *editor_chooser_fill_slot(AdwBin *slot, const char *name, EditorChooserFill fill,
                                   EditorChooserPick pick, gpointer owner);
