#include "editor/views/report.h"

#include "editor/widgets.h"

enum {
    COLUMN_NAME,
    COLUMN_VALUE,
    COLUMN_REMARK,
    COLUMN_COUNT,
};

enum {
    LONGEST_NAME = 24,
};

struct _EditorReport {
    GtkGrid parent_instance;
    int line;
};

G_DEFINE_FINAL_TYPE(EditorReport, editor_report, GTK_TYPE_GRID)

static void editor_report_class_init(EditorReportClass *class)
{
}

static void editor_report_init(EditorReport *self)
{
    gtk_grid_set_column_spacing(GTK_GRID(self), 2 * EDITOR_SPACING);
    gtk_widget_add_css_class(GTK_WIDGET(self), "report");
}

EditorReport *editor_report_new(const char *name)
{
    EditorReport *self = g_object_new(EDITOR_TYPE_REPORT, NULL);
    editor_set_accessible_name(GTK_WIDGET(self), name);
    return self;
}

static GtkLabel *ensure_label(EditorReport *self, int column)
{
    GtkWidget *label = gtk_grid_get_child_at(GTK_GRID(self), column, self->line);
    if (label)
        return GTK_LABEL(label);

    label = editor_paragraph_new(NULL, NULL);
    gtk_widget_set_valign(label, GTK_ALIGN_START);
    if (column == COLUMN_NAME)
        g_object_set(label, "max-width-chars", LONGEST_NAME, "wrap-mode", PANGO_WRAP_WORD, NULL);
    else if (column == COLUMN_VALUE)
        g_object_set(label, "wrap", FALSE, "xalign", 1.0, NULL);
    else
        g_object_set(label, "max-width-chars", 1, "hexpand", TRUE, NULL);

    gtk_grid_attach(GTK_GRID(self), label, column, self->line, 1, 1);
    return GTK_LABEL(label);
}

static void write_line(EditorReport *self, const char *const texts[COLUMN_COUNT], const char *style)
{
    for (int column = 0; column < COLUMN_COUNT; column++) {
        GtkLabel *label = ensure_label(self, column);
        const char *text = texts[column] ? texts[column] : "";
        const char *styles[] = {style, column == COLUMN_REMARK ? "remark" : "numeric", NULL};

        if (!g_str_equal(gtk_label_get_text(label), text))
            gtk_label_set_text(label, text);
        if (!gtk_widget_has_css_class(GTK_WIDGET(label), style))
            gtk_widget_set_css_classes(GTK_WIDGET(label), styles);
    }
    self->line++;
}

void editor_report_add_heading(EditorReport *self, const char *text)
{
    write_line(self, (const char *const[COLUMN_COUNT]){text}, "section");
}

void editor_report_add_line(EditorReport *self, const char *name, const char *value,
                            const char *remark, ReportStyle style)
{
    static const char *const styles[] = {
        [REPORT_PLAIN] = "plain",
        [REPORT_CHOSEN] = "chosen",
        [REPORT_QUIET] = "quiet",
        [REPORT_FAILED] = "error",
    };
    write_line(self, (const char *const[COLUMN_COUNT]){name, value, remark}, styles[style]);
}

void editor_report_add_number(EditorReport *self, const char *name, double value,
                              const char *remark, ReportStyle style)
{
    g_autofree char *text = editor_dup_rounded(value);
    editor_report_add_line(self, name, text, remark, style);
}

void editor_report_finish(EditorReport *self)
{
    while (gtk_grid_get_child_at(GTK_GRID(self), COLUMN_NAME, self->line))
        gtk_grid_remove_row(GTK_GRID(self), self->line);
    self->line = 0;
}
