/* Drop-downs that choose among the entries of a map value, such as the maps or the teams. */
#pragma once

#include <gtk/gtk.h>
#include <muster/value.h>

/* An entry's label or name, or else its id. */
const char *names_get_label(const MusterValue *entry, const char *id);

/* Lists the entries, after a row for "none" if `none` is not NULL, and selects `chosen`. */
void names_show(GtkDropDown *drop_down, const char *none, const MusterValue *entries,
                const char *chosen);

/* The selected entry's id, or NULL. */
const char *names_get(GtkDropDown *drop_down);
