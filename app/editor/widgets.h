/* Small helpers for building widgets. */
#pragma once

#include <gtk/gtk.h>

/* Where the templates, icons and style sheet of editor.gresource.xml are. */
#define EDITOR_RESOURCE(file) "/org/muster/Editor/" file

/* Gives a widget the name by which screen readers and tests know it. */
void editor_set_accessible_name(GtkWidget *widget, const char *name);

/* A flat button whose name is also its tooltip. */
GtkWidget *editor_icon_button_new(const char *icon, const char *name);

/* A label at the start of its space, cut short with an ellipsis. `style` may be NULL. */
GtkWidget *editor_label_new(const char *text, const char *style);

/* The same, wrapped instead. */
GtkWidget *editor_paragraph_new(const char *text, const char *style);

void editor_set_style(GtkWidget *widget, const char *style, gboolean is_on);
