/* The way from any number in any panel to the lab. */
#pragma once

#include "editor/inspector/field.h"

/* While the field is a plain number, the widget's context menu offers to sweep or tune it. An entry
 * or a text view keeps its own items. */
void lab_offer_on(GtkWidget *widget, EditorField *field);

/* The number that a value is, or that a formula spells. Otherwise NAN. */
double lab_get_plain_number(const MusterValue *value);
