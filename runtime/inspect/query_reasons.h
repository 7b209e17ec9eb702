/* Explains and draws a survey, from the very values by which it has chosen. */
#pragma once

#include "sense/survey.h"

#include <muster/tools/queries.h>

/* These survey afresh. `self` is one entity, in a read-only context. */

/* Adds a group for each of its queries that has a candidate at the focus's point. */
void queries_explain_picked(MusterNode *parent, const Rows *self, const MusterQueryFocus *focus);

/* Adds the query's node. `answer` (it may be NULL) gets the marks and the places. */
void query_explain(MusterNode *parent, const Rows *self, const Sensor *sensor,
                   const MusterQueryFocus *focus, MusterQueryAnswer *answer);

static inline bool query_is_meant(const Sensor *sensor, const MusterQueryFocus *focus)
{
    return sensor->is_query && (!focus->sensor || g_str_equal(focus->sensor, sensor->name));
}

/* `picked` is one of the candidates, or MUSTER_NONE. */
void query_draw(MusterDrawing *drawing, const Survey *survey, uint32_t picked);
