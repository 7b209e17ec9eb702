/* Offers, while a formula is typed, the names and functions that it may use. */
#pragma once

#include "editor/inspector/field.h"

#include <gtksourceview/gtksource.h>

void formula_completion_attach(GtkSourceView *view, EditorField *field);
