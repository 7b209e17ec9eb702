/* Tries queries on a map with no match running. A trial keeps a match that never takes a tick, and
 * moves its entities to where the map is shown with them. One thread uses it at a time. */
#pragma once

#include <muster/tools/queries.h>

typedef struct QueryTrial QueryTrial;

typedef struct QuerySetup {
    MusterContent *content;
    MusterSource *shown; /* in which the map's entities may have been moved, and the asker added */
    const char *map;
    const char *asker; /* the id of a placement */
    MusterQueryFocus focus;
    bool has_marker; /* see muster_match_explain_queries */
    MusterVec2 marker;
} QuerySetup;

QueryTrial *query_trial_new(void);
void query_trial_free(QueryTrial *trial);

MusterQueryAnswer *query_trial_run(QueryTrial *trial, const QuerySetup *setup, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(QueryTrial, query_trial_free)
