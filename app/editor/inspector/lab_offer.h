/* The way from any number in any panel to the lab. */
#pragma once

#include "editor/inspector/field.h"

/* While the field is a plain number, the widget's context menu offers to sweep or tune it. An entry
 * or a text view keeps its own items. */
void lab_offer_on(GtkWidget *widget, EditorField *field);
