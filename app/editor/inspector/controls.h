/* The widgets that edit a single value. Each follows its field, and has its title as a name. */
#pragma once

#include "editor/inspector/field.h"

/* The control that suits the field's descriptor, which must have no members. */
GtkWidget *control_new(EditorField *field);

/* Chooses the kind of a variant. */
GtkWidget *kind_control_new(EditorField *variant);

/* Adds an item to a list, or an entry to a map, and reveals it. */
GtkWidget *add_button_new(EditorField *collection);

/* Asks for a name in a dialog, then adds an entry to a map and selects it. */
GtkWidget *named_add_button_new(EditorField *map);

/* The parts that control_new chooses among. */
GtkWidget *line_control_new(EditorField *field);
GtkWidget *point_control_new(EditorField *field);
GtkWidget *number_control_new(EditorField *field);
GtkWidget *formula_control_new(EditorField *field);
GtkWidget *reference_control_new(EditorField *field);
GtkWidget *tile_control_new(EditorField *field);
GtkWidget *fact_control_new(EditorField *field);

/* A slider that shows while the value is a plain number. */
GtkWidget *slider_new(EditorField *field);

/* Takes a text view, makes it edit the field, and returns it in a frame that grows with the text.
 */
GtkWidget *text_view_control_new(GtkTextView *view, EditorField *field);

/* An EditorFieldShow for the label of a reference. */
void control_show_name(GtkWidget *label, EditorField *field);

/* A value as it is typed. One that is absent is empty. */
char *control_dup_text(const MusterValue *value);

/* A drop-down that cuts its choice short rather than widening the panel. It takes the labels. */
GtkWidget *control_drop_down_new(GtkStringList *labels, EditorField *field);
