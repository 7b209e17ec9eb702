/* What the inspected agent knows and does, and why it does nothing else. */
#include "editor/debug/debugger.h"

#include "editor/views/report.h"
#include "editor/widgets.h"

#include <glib/gi18n-lib.h>

enum {
    MOST_PAST = 12,
};

#define EDITOR_TYPE_AGENT_PANEL (editor_agent_panel_get_type())
G_DECLARE_FINAL_TYPE(EditorAgentPanel, editor_agent_panel, EDITOR, AGENT_PANEL, GtkBox)

struct _EditorAgentPanel {
    GtkBox parent_instance;

    GtkLabel *title;
    GtkToggleButton *afresh;
    GtkToggleButton *terms;

    EditorDebugger *debugger;
    EditorReport *report;
};

G_DEFINE_FINAL_TYPE(EditorAgentPanel, editor_agent_panel, GTK_TYPE_BOX)

static char *dup_plan(const char *const *plan, uint32_t length)
{
    GString *text = g_string_new(NULL);
    for (uint32_t i = 0; i < length; i++)
        g_string_append_printf(text, "%s%s", i ? " → " : "", plan[i]);
    return g_string_free(text, FALSE);
}

/* The whole formula has been shown already. */
static void report_terms(EditorAgentPanel *self, MusterTerms terms)
{
    for (uint32_t i = 1; i < terms.count && gtk_toggle_button_get_active(self->terms); i++) {
        g_autofree char *text =
            g_strdup_printf("%*s%s", (int)(2 * terms.terms[i].depth - 2), "", terms.terms[i].text);
        editor_report_add_number(self->report, "", terms.terms[i].value, text, REPORT_QUIET);
    }
}

static void report_decision(EditorAgentPanel *self, const MusterDecision *decision)
{
    editor_report_add_heading(self->report, _("Goals"));
    for (uint32_t i = 0; i < decision->goal_count; i++) {
        const MusterExplainedGoal *goal = &decision->goals[i];
        editor_report_add_number(self->report, goal->name, goal->priority, goal->reason,
                                 goal->is_chosen ? REPORT_CHOSEN : REPORT_PLAIN);
    }

    editor_report_add_heading(self->report, _("Actions"));
    for (uint32_t i = 0; i < decision->action_count; i++) {
        const MusterExplainedAction *action = &decision->actions[i];
        editor_report_add_number(self->report, action->name, action->cost, action->reason,
                                 action->reason ? REPORT_PLAIN : REPORT_CHOSEN);
        report_terms(self, action->terms);
    }

    editor_report_add_heading(self->report, _("Facts"));
    for (uint32_t i = 0; i < decision->fact_count; i++) {
        const MusterExplainedFact *fact = &decision->facts[i];
        g_autofree char *value = fact->is_integer ? g_strdup_printf("%d", fact->value)
                                                  : g_strdup(fact->value ? "true" : "false");
        editor_report_add_line(self->report, fact->name, value,
                               fact->has_changed ? _("changed") : NULL,
                               fact->has_changed ? REPORT_CHOSEN : REPORT_PLAIN);
    }
}

static void report_past_decisions(EditorAgentPanel *self, const MusterExplanation *agent)
{
    if (agent->decision_count > 0)
        editor_report_add_heading(self->report, _("Decisions"));

    for (uint32_t i = 0; i < MIN(agent->decision_count, MOST_PAST); i++) {
        const MusterDecision *past = agent->decisions[agent->decision_count - 1 - i];
        g_autofree char *when = g_strdup_printf(_("tick %u"), past->tick);
        g_autofree char *plan = dup_plan(past->plan, past->plan_length);
        g_autofree char *what = past->goal ? g_strconcat(past->goal, ": ", plan, NULL) : NULL;

        editor_report_add_number(self->report, when, past->cost, what ? what : _("no goal"),
                                 REPORT_PLAIN);
    }
}

static void report_planning(EditorAgentPanel *self, const MusterExplanation *agent)
{
    bool shows_last = agent->decision_count > 0 && !gtk_toggle_button_get_active(self->afresh);
    const MusterDecision *decision =
        shows_last ? agent->decisions[agent->decision_count - 1] : agent->afresh;
    g_autofree char *plan = dup_plan(agent->plan, agent->plan_length);

    editor_report_add_heading(self->report, _("Plan"));
    editor_report_add_line(self->report, agent->phase, NULL, plan, REPORT_CHOSEN);
    if (decision)
        report_decision(self, decision);
    report_past_decisions(self, agent);
}

static void report_machine(EditorAgentPanel *self, const MusterExplanation *agent)
{
    editor_report_add_heading(self->report, _("State"));
    editor_report_add_line(self->report, agent->state, NULL, NULL, REPORT_CHOSEN);

    for (uint32_t i = 0; i < agent->transition_count; i++) {
        const MusterExplainedTransition *transition = &agent->transitions[i];
        const MusterTerm *whole = transition->terms.count ? transition->terms.terms : NULL;
        g_autofree char *to = g_strconcat("→ ", transition->to, NULL);

        editor_report_add_number(self->report, to, whole ? whole->value : 1,
                                 whole ? whole->text : NULL, REPORT_PLAIN);
        report_terms(self, transition->terms);
    }

    if (agent->visit_count > 0)
        editor_report_add_heading(self->report, _("States Entered"));

    for (uint32_t i = 0; i < MIN(agent->visit_count, MOST_PAST); i++) {
        const MusterStateVisit *visit = &agent->visits[agent->visit_count - 1 - i];
        g_autofree char *when = g_strdup_printf(_("tick %u"), visit->tick);
        editor_report_add_line(self->report, when, NULL, visit->state, REPORT_PLAIN);
    }
}

static void report_agent(EditorAgentPanel *self, const MusterExplanation *agent)
{
    if (agent->state)
        report_machine(self, agent);
    if (agent->phase)
        report_planning(self, agent);

    if (agent->stats.count > 0)
        editor_report_add_heading(self->report, _("Stats"));
    for (uint32_t i = 0; i < agent->stats.count; i++)
        editor_report_add_number(self->report, agent->stats.terms[i].text,
                                 agent->stats.terms[i].value, NULL, REPORT_PLAIN);
}

static void refresh(EditorAgentPanel *self)
{
    const MusterExplanation *agent = editor_debugger_get_explanation(self->debugger);
    if (!gtk_widget_get_mapped(GTK_WIDGET(self)))
        return;

    gtk_label_set_text(self->title, agent ? agent->archetype : _("Not there at this tick"));
    gtk_widget_set_visible(GTK_WIDGET(self->afresh), agent && agent->phase);
    if (agent)
        report_agent(self, agent);
    editor_report_finish(self->report);
}

static void on_edit(EditorAgentPanel *self)
{
    const MusterExplanation *agent = editor_debugger_get_explanation(self->debugger);
    if (!agent)
        return;

    g_autoptr(GString) path = g_string_new(agent->afresh || agent->state ? "brains" : "archetypes");
    muster_path_append(path, agent->afresh  ? agent->afresh->brain
                             : agent->state ? agent->machine
                                            : agent->archetype);

    if (agent->afresh && agent->plan_step < agent->plan_length) {
        muster_path_append(path, "actions");
        muster_path_append(path, agent->plan[agent->plan_step]);
    } else if (!agent->afresh && agent->state) {
        muster_path_append(path, "states");
        muster_path_append(path, agent->state);
    }
    editor_state_reveal(editor_debugger_get_state(self->debugger), path->str);
}

static void on_close(EditorAgentPanel *self)
{
    editor_debugger_inspect(self->debugger, (MusterEntity){0});
}

static void editor_agent_panel_finalize(GObject *object)
{
    g_object_unref(EDITOR_AGENT_PANEL(object)->debugger);
    G_OBJECT_CLASS(editor_agent_panel_parent_class)->finalize(object);
}

static void editor_agent_panel_class_init(EditorAgentPanelClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

    G_OBJECT_CLASS(class)->finalize = editor_agent_panel_finalize;

    gtk_widget_class_set_template_from_resource(widget_class,
                                                EDITOR_RESOURCE("debug/agent_panel.ui"));
    gtk_widget_class_bind_template_child(widget_class, EditorAgentPanel, title);
    gtk_widget_class_bind_template_child(widget_class, EditorAgentPanel, afresh);
    gtk_widget_class_bind_template_child(widget_class, EditorAgentPanel, terms);
    gtk_widget_class_bind_template_callback(widget_class, refresh);
    gtk_widget_class_bind_template_callback(widget_class, on_edit);
    gtk_widget_class_bind_template_callback(widget_class, on_close);
}

static void editor_agent_panel_init(EditorAgentPanel *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));

    self->report = editor_report_new(_("Explanation"));
    gtk_box_append(GTK_BOX(self), editor_scroller_new(GTK_WIDGET(self->report)));
    g_signal_connect_after(self, "map", G_CALLBACK(refresh), NULL);
}

GtkWidget *agent_panel_new(EditorDebugger *debugger)
{
    EditorAgentPanel *self = g_object_new(EDITOR_TYPE_AGENT_PANEL, NULL);
    self->debugger = g_object_ref(debugger);

    g_signal_connect_object(debugger, "answered", G_CALLBACK(refresh), self, G_CONNECT_SWAPPED);
    return GTK_WIDGET(self);
}
