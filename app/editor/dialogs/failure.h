/* Says that something failed, and why. */
#pragma once

#include <gtk/gtk.h>

/* Neither text is markup. */
void editor_show_failure(GtkWidget *parent, const char *heading, const char *cause);
