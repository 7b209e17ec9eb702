/* A table of text that sorts by any column, numbers by size, and may have any number of rows.
 *
 * Signals
 *   activated (guint row)   A row has been clicked. It counts as they were given, from 0. */
#pragma once

#include <adwaita.h>

#define EDITOR_TYPE_SHEET (editor_sheet_get_type())
G_DECLARE_FINAL_TYPE(EditorSheet, editor_sheet, EDITOR, SHEET, AdwBin)

/* `name` is for screen readers. */
EditorSheet *editor_sheet_new(const char *name);

/* Each is a GStrv, and the first has the headings. The rows that stay as they were keep their
 * widgets, so the table can grow while it is read. */
void editor_sheet_show(EditorSheet *self, const GPtrArray *rows);
