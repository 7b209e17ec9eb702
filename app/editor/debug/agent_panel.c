#include "editor/debug/panels.h"

#include "editor/debug/agent_report.h"
#include "editor/inspector/assets.h"
#include "editor/query/preview.h"
#include "editor/report/report_tree.h"
#include "editor/widgets/widgets.h"

#include <glib/gi18n-lib.h>

enum {
    PORTRAIT_SIZE = 30,
};

#define EDITOR_TYPE_AGENT_PANEL (editor_agent_panel_get_type())
G_DECLARE_FINAL_TYPE(EditorAgentPanel, editor_agent_panel, EDITOR, AGENT_PANEL, GtkBox)

struct _EditorAgentPanel {
    GtkBox parent_instance;

    GtkButton *portrait;
    GtkLabel *title;
    GtkLabel *subtitle;
    GtkStack *pages;
    GtkBox *decision_page;
    GtkWidget *earlier_button;
    GtkLabel *moment;
    GtkWidget *later_button;
    GtkWidget *rewind_button;
    GtkToggleButton *afresh;

    EditorDebugger *debugger;
    EditorReport *standing_report;
    EditorReport *decision_report;
    EditorReport *record_report;
    char *archetype;         /* the path of the portrait's */
    MusterDecisionId chosen; /* the past decision that is shown; none for the latest */
};

G_DEFINE_FINAL_TYPE(EditorAgentPanel, editor_agent_panel, GTK_TYPE_BOX)

static EditorState *get_state(EditorAgentPanel *self)
{
    return editor_debugger_get_state(self->debugger);
}

static int64_t order_of(MusterDecisionId id)
{
    return (int64_t)id.tick << 32 | id.number;
}

/* The nearest decision before or after the shown one that has led to something, or none. */
static MusterDecisionId find_neighbour(EditorAgentPanel *self, int step)
{
    const MusterExplanation *agent = editor_state_get_explanation(get_state(self));
    const MusterRecord *record = editor_state_get_record(get_state(self));
    MusterDecisionId nearest = {0};

    for (uint32_t i = 0; agent && agent->decision && record && i < record->span_count; i++) {
        MusterDecisionId id = record->spans[i].decision;

        if (id.number && id.tick < agent->tick &&
            (order_of(id) - order_of(agent->decided)) * step > 0 &&
            (!nearest.number || (order_of(nearest) - order_of(id)) * step > 0))
            nearest = id;
    }
    return nearest;
}

/* As in "chop → oak#4, for 2.5 s". */
static char *dup_doing(EditorAgentPanel *self, const MusterExplanation *agent)
{
    const MusterRecord *record = editor_state_get_record(get_state(self));
    if (!agent->doing && !(record && record->span_count))
        return g_strdup(agent->archetype);

    g_autofree char *what =
        agent->doing ? g_strjoin(" → ", agent->doing, agent->target, NULL) : g_strdup(_("idle"));
    return g_strdup_printf(_("%s, for %.1f s"), what,
                           (agent->tick - agent->since) /
                               editor_state_get_tick_rate(get_state(self)));
}

static void show_header(EditorAgentPanel *self, const MusterExplanation *agent)
{
    g_autofree char *title = g_strjoin(" · ", agent->name, agent->team, NULL);
    g_autofree char *doing = dup_doing(self, agent);
    g_autofree char *path = muster_path_join("archetypes", agent->archetype);

    editor_label_update(self->title, title);
    editor_label_update(self->subtitle, doing);
    if (editor_replace_text(&self->archetype, path))
        gtk_button_set_child(self->portrait,
                             assets_sprite_new(get_state(self), path, PORTRAIT_SIZE));
}

static void show_decision_bar(EditorAgentPanel *self, const MusterExplanation *agent)
{
    bool is_past = !agent->prospect && agent->decision;
    g_autofree char *text =
        agent->prospect ? g_strdup(_("If it planned now"))
        : !is_past      ? g_strdup("")
        : self->chosen.number
            ? g_strdup_printf(_("Decision at tick %u"), agent->decided.tick)
            : g_strdup_printf(_("Last decision, at tick %u"), agent->decided.tick);

    editor_label_update(self->moment, text);
    gtk_widget_set_sensitive(self->earlier_button, is_past && find_neighbour(self, -1).number);
    gtk_widget_set_sensitive(self->later_button, is_past && self->chosen.number);
    gtk_widget_set_sensitive(self->rewind_button, is_past);
}

static GtkAdjustment *get_scroll(EditorReport *report)
{
    return gtk_scrollable_get_vadjustment(
        GTK_SCROLLABLE(gtk_widget_get_parent(GTK_WIDGET(report))));
}

/* A report that is shorter for a moment would otherwise lose how far it is scrolled. */
static void write_page(EditorReport *report, void (*write)(EditorReport *, const AgentView *),
                       const AgentView *view)
{
    double top = gtk_adjustment_get_value(get_scroll(report));
    if (!gtk_widget_get_mapped(GTK_WIDGET(report)))
        return;

    gtk_widget_set_size_request(
        GTK_WIDGET(report), -1,
        top > 0 ? (int)(top + gtk_adjustment_get_page_size(get_scroll(report))) : -1);
    write(report, view);
    editor_report_finish(report);
}

static void refresh(EditorAgentPanel *self)
{
    EditorState *state = get_state(self);
    const MusterFrame *frame = editor_state_get_frame(state);
    const MusterExplanation *agent = editor_state_get_explanation(state);
    const MusterQueryAnswer *queries =
        editor_query_preview_get_answer(editor_query_preview_of(state));
    AgentView view = {agent, editor_state_get_record(state),
                      editor_debugger_get_forces(self->debugger),
                      agent   ? agent->tick
                      : frame ? frame->tick
                              : 0,
                      editor_state_get_tick_rate(state)};

    if (agent) {
        show_header(self, agent);
        show_decision_bar(self, agent);
    } else {
        editor_label_update(self->subtitle, view.record ? _("Not there at this tick") : "");
    }
    gtk_widget_set_visible(gtk_widget_get_first_child(GTK_WIDGET(self->decision_page)),
                           agent != NULL);
    if (agent && queries && gtk_widget_get_mapped(GTK_WIDGET(self->standing_report)))
        editor_report_add_tree(self->standing_report, queries->picked);
    write_page(self->standing_report, agent_report_write_standing, &view);
    write_page(self->decision_report, agent_report_write_decision, &view);
    write_page(self->record_report, agent_report_write_record, &view);
}

static void inquire(EditorAgentPanel *self)
{
    MusterLive *live = editor_state_get_live(get_state(self));

    if (live)
        muster_live_inquire(live, &(MusterInquiry){editor_state_get_inspected(get_state(self)),
                                                   self->chosen,
                                                   gtk_toggle_button_get_active(self->afresh)});
}

static void show_decision(EditorAgentPanel *self, MusterDecisionId id)
{
    self->chosen = id;
    gtk_toggle_button_set_active(self->afresh, FALSE);
    inquire(self);
}

static void on_earlier(EditorAgentPanel *self)
{
    show_decision(self, find_neighbour(self, -1));
}

static void on_later(EditorAgentPanel *self)
{
    show_decision(self, find_neighbour(self, 1));
}

static void on_rewind(EditorAgentPanel *self)
{
    const MusterExplanation *agent = editor_state_get_explanation(get_state(self));

    if (agent)
        editor_debugger_seek(self->debugger, agent->decided.tick);
    show_decision(self, (MusterDecisionId){0});
}

static void on_tick_chosen(EditorAgentPanel *self, const char *tick)
{
    editor_debugger_seek(self->debugger, (uint32_t)g_ascii_strtoull(tick, NULL, 10));
}

static void follow_latest(EditorAgentPanel *self)
{
    self->chosen = (MusterDecisionId){0};
    inquire(self);
}

static void on_portrait(EditorAgentPanel *self)
{
    if (self->archetype)
        editor_state_reveal(get_state(self), self->archetype);
}

static void on_close(EditorAgentPanel *self)
{
    editor_state_inspect(get_state(self), (MusterEntity){0});
}

static void editor_agent_panel_finalize(GObject *object)
{
    EditorAgentPanel *self = EDITOR_AGENT_PANEL(object);

    g_object_unref(self->debugger);
    g_free(self->archetype);

    G_OBJECT_CLASS(editor_agent_panel_parent_class)->finalize(object);
}

static void editor_agent_panel_class_init(EditorAgentPanelClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

    G_OBJECT_CLASS(class)->finalize = editor_agent_panel_finalize;

    gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
    gtk_widget_class_set_template_from_resource(widget_class,
                                                EDITOR_RESOURCE("debug/agent_panel.ui"));
    gtk_widget_class_bind_template_child(widget_class, EditorAgentPanel, portrait);
    gtk_widget_class_bind_template_child(widget_class, EditorAgentPanel, title);
    gtk_widget_class_bind_template_child(widget_class, EditorAgentPanel, subtitle);
    gtk_widget_class_bind_template_child(widget_class, EditorAgentPanel, pages);
    gtk_widget_class_bind_template_child(widget_class, EditorAgentPanel, decision_page);
    gtk_widget_class_bind_template_child(widget_class, EditorAgentPanel, earlier_button);
    gtk_widget_class_bind_template_child(widget_class, EditorAgentPanel, moment);
    gtk_widget_class_bind_template_child(widget_class, EditorAgentPanel, later_button);
    gtk_widget_class_bind_template_child(widget_class, EditorAgentPanel, rewind_button);
    gtk_widget_class_bind_template_child(widget_class, EditorAgentPanel, afresh);
    gtk_widget_class_bind_template_callback(widget_class, inquire);
    gtk_widget_class_bind_template_callback(widget_class, on_earlier);
    gtk_widget_class_bind_template_callback(widget_class, on_later);
    gtk_widget_class_bind_template_callback(widget_class, on_rewind);
    gtk_widget_class_bind_template_callback(widget_class, on_portrait);
    gtk_widget_class_bind_template_callback(widget_class, on_close);
}

static void editor_agent_panel_init(EditorAgentPanel *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}

static EditorReport *add_report(EditorAgentPanel *self, const char *page, const char *name)
{
    EditorReport *report = editor_report_new(name);

    gtk_box_append(GTK_BOX(gtk_stack_get_child_by_name(self->pages, page)),
                   editor_scroller_new(GTK_WIDGET(report)));
    g_signal_connect_swapped(report, "activated", G_CALLBACK(on_tick_chosen), self);
    g_signal_connect_swapped(report, "folded", G_CALLBACK(refresh), self);
    g_signal_connect_object(report, "map", G_CALLBACK(refresh), self,
                            G_CONNECT_SWAPPED | G_CONNECT_AFTER);
    g_signal_connect_object(report, "opened", G_CALLBACK(editor_state_reveal), get_state(self),
                            G_CONNECT_SWAPPED);
    return report;
}

GtkWidget *agent_panel_new(EditorDebugger *debugger)
{
    EditorAgentPanel *self = g_object_new(EDITOR_TYPE_AGENT_PANEL, NULL);

    self->debugger = g_object_ref(debugger);
    self->standing_report = add_report(self, "standing", _("Explanation"));
    self->decision_report = add_report(self, "decision", _("Explanation"));
    self->record_report = add_report(self, "record", _("List of Activities"));

    g_signal_connect_object(debugger, "answered", G_CALLBACK(refresh), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(editor_query_preview_of(get_state(self)), "picked", G_CALLBACK(refresh),
                            self, G_CONNECT_SWAPPED);
    g_signal_connect_object(debugger, "sought", G_CALLBACK(follow_latest), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(get_state(self), "explained", G_CALLBACK(refresh), self,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(get_state(self), "inspected", G_CALLBACK(follow_latest), self,
                            G_CONNECT_SWAPPED);
    return GTK_WIDGET(self);
}
