/* The menu of a map's entry or a list's item: rename, duplicate, move and delete. */
#pragma once

#include "editor/inspector/field.h"

/* Whether the field is such a member, or a key that no descriptor knows. */
bool entry_menu_applies(EditorField *field);

/* Gives `host` the actions "entry.*" for the field, and returns the menu of them. */
GMenuModel *entry_menu_new(GtkWidget *host, EditorField *field);

GtkWidget *entry_menu_button_new(EditorField *field);
