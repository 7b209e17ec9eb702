/* Widgets that show a field's problem, and are hidden while it has none. */
#pragma once

#include "editor/inspector/field.h"

/* The message. A setting with members leaves their problems to them. */
GtkWidget *problem_label_new(EditorField *field);

/* A sign that something at or under the setting is wrong, with the message as its tooltip. */
GtkWidget *problem_icon_new(EditorField *field);
