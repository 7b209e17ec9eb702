#include "editor/debug/spans.h"

#include <glib/gi18n-lib.h>

const MusterSpan *record_find_latest(const MusterRecord *record, uint32_t tick)
{
    for (uint32_t i = record->span_count; i-- > 0;) {
        if (record->spans[i].began < tick && record->spans[i].ended >= tick)
            return &record->spans[i];
    }
    return record_find_last_ending(record, tick);
}

static bool is_no_further_in(const MusterSpan *span, const MusterSpan *other)
{
    return span->depth != other->depth ? span->depth < other->depth : span->branch <= other->branch;
}

const MusterSpan *record_find_last_ending(const MusterRecord *record, uint32_t tick)
{
    const MusterSpan *last = NULL;

    for (uint32_t i = 0; i < record->span_count; i++) {
        const MusterSpan *span = &record->spans[i];

        if (span->ended < tick && (!last || span->ended > last->ended ||
                                   (span->ended == last->ended && is_no_further_in(span, last))))
            last = span;
    }
    return last;
}

static bool has_branch(const GPtrArray *spans, const MusterSpan *span)
{
    for (guint i = 0; i < spans->len; i++) {
        if (((const MusterSpan *)spans->pdata[i])->branch == span->branch)
            return true;
    }
    return false;
}

static int compare_endings(const void *a, const void *b)
{
    const MusterSpan *first = *(const MusterSpan *const *)a;
    const MusterSpan *second = *(const MusterSpan *const *)b;

    return first->ended != second->ended ? (first->ended < second->ended ? 1 : -1)
                                         : (first < second) - (first > second);
}

GPtrArray *record_list_last_endings(const MusterRecord *record, uint32_t tick)
{
    GPtrArray *endings = g_ptr_array_new();
    const MusterSpan *last = record_find_last_ending(record, tick);
    g_autoptr(GPtrArray) others = g_ptr_array_new();
    if (!last)
        return endings;

    uint32_t since = last->began;

    for (uint32_t i = 0; i < record->span_count; i++) {
        if (record->spans[i].ended >= tick && record->spans[i].depth == last->depth)
            since = MIN(since, record->spans[i].began);
    }
    for (const MusterSpan *span = record->spans; span < record->spans + record->span_count;
         span++) {
        if (span->depth == last->depth && span->branch != last->branch && span->ended < tick &&
            span->ended > since)
            g_ptr_array_add(others, (void *)span);
    }

    g_ptr_array_add(endings, (void *)last);
    g_ptr_array_sort(others, compare_endings);
    for (guint i = 0; i < others->len; i++) {
        if (!has_branch(endings, others->pdata[i]))
            g_ptr_array_add(endings, others->pdata[i]);
    }
    return endings;
}

static MusterSpan *find_plan(GArray *plans, const MusterSpan *action)
{
    for (guint i = plans->len; i-- > 0;) {
        MusterSpan *plan = &g_array_index(plans, MusterSpan, i);

        if (plan->depth == action->depth && plan->branch == action->branch)
            return plan->decision.tick == action->decision.tick &&
                           plan->decision.number == action->decision.number &&
                           g_str_equal(plan->name, action->goal)
                       ? plan
                       : NULL;
    }
    return NULL;
}

GArray *record_list_plans(const MusterRecord *record)
{
    GArray *plans = g_array_new(FALSE, FALSE, sizeof(MusterSpan));

    for (uint32_t i = 0; i < record->span_count; i++) {
        MusterSpan span = record->spans[i];
        MusterSpan *plan = span.goal ? find_plan(plans, &span) : NULL;

        if (plan) {
            plan->ended = span.ended;
            plan->status = span.status;
            plan->why_it_ended = span.why_it_ended;
        } else if (span.goal) {
            span.name = span.goal;
            span.target = NULL;
            g_array_append_val(plans, span);
        }
    }
    return plans;
}

char *span_dup_title(const MusterSpan *span)
{
    return g_strjoin(" → ", span->name, span->target, NULL);
}

const char *span_name_outcome(const MusterSpan *span)
{
    return span->status ? muster_status_label(span->status) : C_("status", "ended");
}

char *span_dup_beginning(const MusterSpan *span)
{
    if (span->why_it_began)
        return g_strdup_printf(_("Began: %s"), span->why_it_began);
    return span->goal ? g_strdup_printf(_("Began for %s"), span->goal) : NULL;
}

char *span_dup_ending(const MusterSpan *span, double tick_rate)
{
    if (span->ended == MUSTER_NONE)
        return NULL;

    g_autofree char *when = g_strdup_printf(
        _("After %.1f s, %s"), (span->ended - span->began) / tick_rate, span_name_outcome(span));
    return g_strjoin(": ", when, span->why_it_ended, NULL);
}

char *span_dup_story(const MusterSpan *span, double tick_rate, const char *separator)
{
    g_autofree char *title = span_dup_title(span);
    g_autofree char *beginning = span_dup_beginning(span);
    g_autofree char *ending = span_dup_ending(span, tick_rate);

    return g_strjoin(separator, title, beginning ? beginning : ending, beginning ? ending : NULL,
                     NULL);
}
