/* Where a tick's time goes, by stage and by plugin. */
#include "editor/debug/debugger.h"

#include "editor/widgets.h"

#include <glib/gi18n-lib.h>

enum {
    NAME_CHARACTERS = 14,
    BAR_WIDTH = 70,
    MOST_COLUMNS = 4,
};

static GtkWidget *timing_new(const char *name, double milliseconds, double whole)
{
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, EDITOR_SPACING);
    GtkWidget *label = editor_label_new(name, NULL);
    g_autofree char *time = g_strdup_printf(_("%.0f µs"), milliseconds * G_TIME_SPAN_MILLISECOND);
    GtkWidget *bar = g_object_new(GTK_TYPE_LEVEL_BAR, "value", MIN(milliseconds / whole, 1.0),
                                  "width-request", BAR_WIDTH, "valign", GTK_ALIGN_CENTER, NULL);

    g_object_set(label, "width-chars", NAME_CHARACTERS, "max-width-chars", NAME_CHARACTERS, NULL);
    editor_set_accessible_name(bar, name);
    gtk_box_append(GTK_BOX(box), label);
    gtk_box_append(GTK_BOX(box), bar);
    gtk_box_append(GTK_BOX(box), g_object_new(GTK_TYPE_LABEL, "label", time, "width-chars", 8,
                                              "xalign", 0.0, NULL));
    return box;
}

static void show_timings(GtkBox *panel, EditorDebugger *debugger)
{
    const GArray *timings = editor_debugger_get_timings(debugger);
    if (!gtk_widget_get_mapped(GTK_WIDGET(panel)) || !timings ||
        timings == g_object_get_data(G_OBJECT(panel), "shown"))
        return;

    g_object_set_data_full(G_OBJECT(panel), "shown", g_array_ref((GArray *)timings),
                           (GDestroyNotify)g_array_unref);

    double whole = G_MINDOUBLE;
    for (guint i = 0; i < timings->len; i++) {
        const MusterTiming *timing = &g_array_index(timings, MusterTiming, i);
        whole += timing->is_plugin ? 0 : timing->milliseconds;
    }

    GtkFlowBox *flow = g_object_new(GTK_TYPE_FLOW_BOX, "selection-mode", GTK_SELECTION_NONE,
                                    "max-children-per-line", MOST_COLUMNS, NULL);
    gtk_flow_box_append(flow, timing_new(_("Whole tick"), whole, whole));

    for (guint i = 0; i < timings->len; i++) {
        const MusterTiming *timing = &g_array_index(timings, MusterTiming, i);
        g_autofree char *name = timing->is_plugin ? g_strdup_printf(_("Plugin %s"), timing->name)
                                                  : g_strdup(timing->name);
        gtk_flow_box_append(flow, timing_new(name, timing->milliseconds, whole));
    }

    editor_box_clear(panel);
    gtk_box_append(panel, GTK_WIDGET(flow));
}

GtkWidget *profile_panel_new(EditorDebugger *debugger)
{
    GtkWidget *panel = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);

    gtk_widget_add_css_class(panel, "compact");
    gtk_widget_add_css_class(panel, "view-bar");
    gtk_box_append(GTK_BOX(panel),
                   editor_label_new(_("Press Play to see where a tick's time goes"), "dim-label"));

    g_object_set_data_full(G_OBJECT(panel), "debugger", g_object_ref(debugger), g_object_unref);
    g_signal_connect_swapped(panel, "map", G_CALLBACK(editor_debugger_want_timings), debugger);
    g_signal_connect_object(debugger, "answered", G_CALLBACK(show_timings), panel,
                            G_CONNECT_SWAPPED);
    return editor_scroller_new(panel);
}
