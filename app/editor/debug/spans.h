/* Finds the spans of an agent's record, and puts them into words. */
#pragma once

#include <muster/tools/explain.h>

/* When `tick` ticks have run: the span that began last among those that go on, or else the last
 * ending. Both give NULL if there is none. */
const MusterSpan *record_find_latest(const MusterRecord *record, uint32_t tick);

/* The span that ended last. Of several on one tick it is the outermost, which ended the others. */
const MusterSpan *record_find_last_ending(const MusterRecord *record, uint32_t tick);

/* That one, and then the last of each other branch that has ended beside it or beside what goes on.
 */
GPtrArray *record_list_last_endings(const MusterRecord *record, uint32_t tick);

/* A MusterSpan for each plan, named after its goal, from the beginning of its first action to the
 * ending of its last. Their texts are the record's. */
GArray *record_list_plans(const MusterRecord *record);

/* As in "chop → oak#4". */
char *span_dup_title(const MusterSpan *span);

/* As in "failed" or "was broken off", or just "ended". */
const char *span_name_outcome(const MusterSpan *span);

/* These two give NULL if there is nothing to say. */
char *span_dup_beginning(const MusterSpan *span);
char *span_dup_ending(const MusterSpan *span, double tick_rate);

/* Its title, why it began and why it ended. */
char *span_dup_story(const MusterSpan *span, double tick_rate, const char *separator);
