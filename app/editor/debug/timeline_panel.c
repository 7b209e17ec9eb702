/* Scrubs through the match's past, and sets breakpoints. */
#include "editor/debug/debugger.h"

#include "editor/widgets.h"

#include <adwaita.h>
#include <glib/gi18n-lib.h>

enum {
    SLIDER_INSET = 10,
    MARK_HEIGHT = 8,
    NAME_ROOM = 70,
};

#define EDITOR_TYPE_TIMELINE_PANEL (editor_timeline_panel_get_type())
G_DECLARE_FINAL_TYPE(EditorTimelinePanel, editor_timeline_panel, EDITOR, TIMELINE_PANEL, GtkBox)

struct _EditorTimelinePanel {
    GtkBox parent_instance;

    GtkLabel *status;
    GtkMenuButton *overlays;
    GtkRange *slider;
    GtkDrawingArea *moments;
    GtkDropDown *kinds; /* in the order of MusterBreakpointKind */
    GtkEditable *subject;
    GtkBox *breakpoints;

    EditorDebugger *debugger;
    GArray *shown_moments;
    uint32_t first_tick;
    uint32_t last_tick;
};

G_DEFINE_FINAL_TYPE(EditorTimelinePanel, editor_timeline_panel, GTK_TYPE_BOX)

static void refresh(EditorTimelinePanel *self)
{
    EditorState *state = editor_debugger_get_state(self->debugger);
    MusterLive *live = editor_state_get_live(state);
    const MusterFrame *frame = editor_state_get_frame(state);
    if (!gtk_widget_get_mapped(GTK_WIDGET(self)))
        return;

    g_clear_pointer(&self->shown_moments, g_array_unref);
    gtk_widget_set_sensitive(GTK_WIDGET(self->slider), live && frame);
    gtk_widget_queue_draw(GTK_WIDGET(self->moments));
    if (!live || !frame) {
        gtk_label_set_text(self->status, _("Press Play, then drag here to go back in time"));
        gtk_range_set_value(self->slider, 0);
        return;
    }

    self->shown_moments = muster_live_dup_timeline(live, &self->first_tick, &self->last_tick);
    gtk_range_set_range(self->slider, self->first_tick, MAX(self->last_tick, self->first_tick + 1));
    gtk_range_set_value(self->slider, frame->tick);

    bool is_past =
        frame->tick < self->last_tick && editor_state_get_play_state(state) == EDITOR_PAUSED;
    g_autofree char *text =
        is_past ? g_strdup_printf(_("Tick %u of %u. Play goes on from here, with your edits."),
                                  frame->tick, self->last_tick)
                : g_strdup_printf(_("Tick %u"), frame->tick);
    gtk_label_set_text(self->status, text);
}

static gboolean on_scrubbed(EditorTimelinePanel *self, GtkScrollType scroll, double tick)
{
    editor_debugger_seek(self->debugger,
                         (uint32_t)CLAMP(tick + 0.5, self->first_tick, self->last_tick));
    return GDK_EVENT_PROPAGATE;
}

static void draw_moments(GtkDrawingArea *area, cairo_t *cairo, int width, int height, void *data)
{
    static const char *const colours[] = {
        [MUSTER_MOMENT_MARK] = "#e5a50a",
        [MUSTER_MOMENT_DEATH] = "#ed333b",
        [MUSTER_MOMENT_EDIT] = "#3584e4",
    };
    const EditorTimelinePanel *self = data;
    GdkRGBA ink = editor_get_ink(GTK_WIDGET(area));
    double span = MAX(self->last_tick - self->first_tick, 1);
    double free_from = 0;

    for (guint i = 0; self->shown_moments && i < self->shown_moments->len; i++) {
        const MusterMoment *moment = &g_array_index(self->shown_moments, MusterMoment, i);
        double x =
            SLIDER_INSET + (width - 2 * SLIDER_INSET) * ((moment->tick - self->first_tick) / span);
        GdkRGBA colour;

        gdk_rgba_parse(&colour, colours[moment->kind]);
        gdk_cairo_set_source_rgba(cairo, &colour);
        cairo_rectangle(cairo, x - 1, 0, 2,
                        moment->kind == MUSTER_MOMENT_DEATH ? MARK_HEIGHT : height);
        cairo_fill(cairo);
        if (moment->kind == MUSTER_MOMENT_DEATH || x < free_from)
            continue;

        gdk_cairo_set_source_rgba(cairo, &ink);
        editor_draw_text(GTK_WIDGET(area), cairo,
                         moment->kind == MUSTER_MOMENT_EDIT ? _("edit") : moment->name,
                         x + EDITOR_SPACING, height, 0, 1);
        free_from = x + NAME_ROOM;
    }
}

static void on_breakpoint_clicked(GtkWidget *button, EditorTimelinePanel *self)
{
    guint index = 0;
    for (GtkWidget *each = button; (each = gtk_widget_get_prev_sibling(each));)
        index++;

    editor_debugger_remove_breakpoint(self->debugger, index);
    gtk_box_remove(self->breakpoints, button);
}

static void on_breakpoint_typed(EditorTimelinePanel *self)
{
    MusterBreakpointKind kind = gtk_drop_down_get_selected(self->kinds);
    g_autofree char *text = g_strstrip(g_strdup(gtk_editable_get_text(self->subject)));
    if (!*text && kind != MUSTER_BREAK_ON_NO_PLAN)
        return;

    g_autofree char *name = g_strdup_printf(
        "%s %s", gtk_string_object_get_string(gtk_drop_down_get_selected_item(self->kinds)),
        *text ? text : _("any goal"));
    GtkWidget *content = g_object_new(ADW_TYPE_BUTTON_CONTENT, "icon-name", "window-close-symbolic",
                                      "label", name, NULL);
    GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "child", content, "tooltip-text",
                                     _("Remove the Breakpoint"), NULL);

    g_signal_connect(button, "clicked", G_CALLBACK(on_breakpoint_clicked), self);
    gtk_box_append(self->breakpoints, button);
    editor_debugger_add_breakpoint(self->debugger, kind, text);
    gtk_editable_set_text(self->subject, "");
}

static void editor_timeline_panel_finalize(GObject *object)
{
    EditorTimelinePanel *self = EDITOR_TIMELINE_PANEL(object);
    g_object_unref(self->debugger);
    g_clear_pointer(&self->shown_moments, g_array_unref);

    G_OBJECT_CLASS(editor_timeline_panel_parent_class)->finalize(object);
}

static void editor_timeline_panel_class_init(EditorTimelinePanelClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

    G_OBJECT_CLASS(class)->finalize = editor_timeline_panel_finalize;

    gtk_widget_class_set_template_from_resource(widget_class,
                                                EDITOR_RESOURCE("debug/timeline_panel.ui"));
    gtk_widget_class_bind_template_child(widget_class, EditorTimelinePanel, status);
    gtk_widget_class_bind_template_child(widget_class, EditorTimelinePanel, overlays);
    gtk_widget_class_bind_template_child(widget_class, EditorTimelinePanel, slider);
    gtk_widget_class_bind_template_child(widget_class, EditorTimelinePanel, moments);
    gtk_widget_class_bind_template_child(widget_class, EditorTimelinePanel, kinds);
    gtk_widget_class_bind_template_child(widget_class, EditorTimelinePanel, subject);
    gtk_widget_class_bind_template_child(widget_class, EditorTimelinePanel, breakpoints);
    gtk_widget_class_bind_template_callback(widget_class, on_scrubbed);
    gtk_widget_class_bind_template_callback(widget_class, on_breakpoint_typed);
}

static void editor_timeline_panel_init(EditorTimelinePanel *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    editor_set_accessible_name(GTK_WIDGET(self->kinds), _("Kind of Breakpoint"));
    gtk_drawing_area_set_draw_func(self->moments, draw_moments, self, NULL);
    g_signal_connect_after(self, "map", G_CALLBACK(refresh), NULL);
}

GtkWidget *timeline_panel_new(EditorDebugger *debugger, GMenuModel *overlays)
{
    EditorTimelinePanel *self = g_object_new(EDITOR_TYPE_TIMELINE_PANEL, NULL);
    self->debugger = g_object_ref(debugger);

    gtk_menu_button_set_menu_model(self->overlays, overlays);
    g_signal_connect_object(debugger, "answered", G_CALLBACK(refresh), self, G_CONNECT_SWAPPED);
    return GTK_WIDGET(self);
}
