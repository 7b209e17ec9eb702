#include "editor/debug/agent_report.h"

#include "editor/debug/spans.h"
#include "editor/report/report_tree.h"
#include "editor/widgets/widgets.h"

#include <glib/gi18n-lib.h>

enum {
    /* The record's page lists so many before the present, and so many that are yet to come. */
    MOST_PAST = 40,
    MOST_TO_COME = 3,

    /* Of branches that have run side by side. */
    MOST_ENDINGS = 4,
};

static void report_aside(EditorReport *report, const char *text)
{
    editor_report_add(report, (ReportLine){text, .style = REPORT_QUIET, .has_margin = true});
}

static void report_absence(EditorReport *report, const AgentView *view)
{
    if (view->record)
        report_aside(report, _("It has died, or is yet to appear. The Timeline goes to when it was "
                               "there."));
}

static void report_ending(EditorReport *report, const AgentView *view, const MusterSpan *span)
{
    g_autofree char *title = span_dup_title(span);
    g_autofree char *text = g_strdup_printf(_("Last: %s, %s"), title, span_name_outcome(span));
    g_autofree char *when =
        g_strdup_printf(_("%.1f s ago"), (view->tick - span->ended) / view->tick_rate);
    g_autofree char *key = g_strdup_printf("%u", span->ended + 1);

    editor_report_add(report,
                      (ReportLine){text, when, span->why_it_ended, REPORT_NOTICE, .key = key});
}

static void report_forces(EditorReport *report, const GArray *forces)
{
    if (forces->len > 0)
        editor_report_add(report, (ReportLine){_("Steering"), _("force"), .style = REPORT_HEADING,
                                               .has_margin = true});

    for (guint i = 0; i < forces->len; i++) {
        const MusterSteeringForce *force = &g_array_index(forces, MusterSteeringForce, i);
        g_autofree char *weight = editor_dup_rounded(force->weight);
        g_autofree char *remark = g_strdup_printf(_("weight %s"), weight);
        bool is_on = force->weight != 0;

        editor_report_add_number(report,
                                 (ReportLine){force->name, .remark = is_on ? remark : _("off"),
                                              .style = is_on ? REPORT_PLAIN : REPORT_QUIET,
                                              .colour = force->colour, .has_margin = true},
                                 muster_length(force->force));
    }
}

void agent_report_write_standing(EditorReport *report, const AgentView *view)
{
    g_autoptr(GPtrArray) endings =
        view->record ? record_list_last_endings(view->record, view->tick) : g_ptr_array_new();
    const MusterSpan *last = endings->len > 0 ? endings->pdata[0] : NULL;

    for (guint i = 0; i < MIN(endings->len, MOST_ENDINGS); i++)
        report_ending(report, view, endings->pdata[i]);
    if (!view->agent) {
        report_absence(report, view);
        return;
    }

    /* An idle agent's first remark tells of the same ending. */
    MusterNode rest = *view->agent->now;
    if (last && last->why_it_ended && !view->agent->doing && rest.first &&
        strstr(rest.first->label, last->why_it_ended))
        rest.first = rest.first->next;

    editor_report_add_tree(report, &rest);
    if (view->forces)
        report_forces(report, view->forces);
}

void agent_report_write_decision(EditorReport *report, const AgentView *view)
{
    const MusterExplanation *agent = view->agent;

    if (!agent)
        report_absence(report, view);
    else if (agent->prospect || agent->decision)
        editor_report_add_tree(report, agent->prospect ? agent->prospect : agent->decision);
    else
        report_aside(report, agent->is_pending ? _("Replaying its past…")
                                               : _("It has made no decision so far."));
}

static void report_span(EditorReport *report, const AgentView *view, const MusterSpan *span)
{
    bool has_begun = span->began < view->tick;
    g_autofree char *title = span_dup_title(span);
    g_autofree char *when = g_strdup_printf(_("tick %u"), span->began);
    g_autofree char *key = g_strdup_printf("%u", span->began + 1);
    g_autofree char *beginning = span_dup_beginning(span);
    g_autofree char *ending = span_dup_ending(span, view->tick_rate);
    g_autofree char *reasons =
        beginning ? g_strjoin("\n", beginning, ending, NULL) : g_strdup(ending);
    ReportLine line = {title, when, reasons, .depth = span->depth, .key = key};

    report_line_set_status(&line, !has_begun                 ? MUSTER_STATUS_TO_COME
                                  : span->ended < view->tick ? span->status
                                                             : MUSTER_STATUS_RUNNING);
    if (!has_begun)
        line.style = REPORT_QUIET;
    editor_report_add(report, line);
}

void agent_report_write_record(EditorReport *report, const AgentView *view)
{
    const MusterRecord *record = view->record;
    if (!record)
        return;

    uint32_t begun = record->span_count;
    while (begun > 0 && record->spans[begun - 1].began >= view->tick)
        begun--;

    uint32_t first = begun - MIN(begun, MOST_PAST);
    for (uint32_t i = MIN(begun + MOST_TO_COME, record->span_count); i-- > first;)
        report_span(report, view, &record->spans[i]);

    if (first > 0) {
        g_autofree char *text = g_strdup_printf(_("%u more"), first);
        g_autofree char *key = g_strdup_printf("%u", record->spans[first - 1].began + 1);

        editor_report_add(report, (ReportLine){text, .style = REPORT_QUIET, .key = key});
    } else if (record->is_pending || record->span_count == 0) {
        report_aside(report, record->is_pending ? _("Replaying its past…")
                                                : _("It has done nothing so far."));
    }
}
