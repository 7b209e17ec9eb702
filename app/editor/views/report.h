/* Lines of a name, a value and a remark under headings, for showing what an agent thinks. It is
 * written out whole each time, and reuses its labels, so that it can follow a slider or a match. */
#pragma once

#include <gtk/gtk.h>

typedef enum ReportStyle {
    REPORT_PLAIN,
    REPORT_CHOSEN,
    REPORT_QUIET,
    REPORT_FAILED,
} ReportStyle;

#define EDITOR_TYPE_REPORT (editor_report_get_type())
G_DECLARE_FINAL_TYPE(EditorReport, editor_report, EDITOR, REPORT, GtkGrid)

/* `name` is for screen readers. */
EditorReport *editor_report_new(const char *name);

void editor_report_add_heading(EditorReport *self, const char *text);

/* `value` and `remark` may be NULL. */
void editor_report_add_line(EditorReport *self, const char *name, const char *value,
                            const char *remark, ReportStyle style);
void editor_report_add_number(EditorReport *self, const char *name, double value,
                              const char *remark, ReportStyle style);

/* Drops the lines that were not written again, and starts over. */
void editor_report_finish(EditorReport *self);
