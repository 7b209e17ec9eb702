/* The panels of the Lab workspace. They use the actions that workspace.c gives the window. */
#pragma once

#include "editor/lab/lab.h"

#include <gtk/gtk.h>
#include <muster/view/picture.h>

GtkWidget *lab_sidebar_new(EditorLab *lab);

/* Describes and starts the next experiment. */
GtkWidget *lab_form_new(EditorLab *lab);

/* Brings up the form's page for a kind. */
void lab_form_show_kind(GtkWidget *form, LabKind kind);

/* Compares with the form's seeds, as its button does. */
void lab_form_compare(GtkWidget *form);

GtkWidget *lab_results_view_new(EditorLab *lab);

/* The pages of the results. */
GtkWidget *lab_charts_new(EditorLab *lab);
GtkWidget *lab_heat_view_new(EditorLab *lab);
GtkWidget *lab_matches_new(EditorLab *lab);

/* Calls `show` when the widget comes into view, and while it is there after each "updated". */
void lab_follow(EditorLab *lab, GtkWidget *widget, void (*show)(GtkWidget *widget));

/* The map of the experiment that is shown, or NULL. `size` is its longer side in pixels, and
 * `tiles` gets the map's size. */
MusterPicture *lab_paint_map(EditorLab *lab, int size, MusterVec2 *tiles);
