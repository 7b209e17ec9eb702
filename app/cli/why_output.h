/* An explanation and a record, as `muster why` prints them. */
#pragma once

#include <muster/tools/explain.h>
#include <muster/tools/queries.h>

/* `queries` may be NULL. */
char *why_dup_json(const MusterExplanation *explanation, const MusterRecord *record,
                   const MusterQueryAnswer *queries);

/* The picked candidates with their terms if there are any, and otherwise the queries. */
char *why_dup_queries(const MusterQueryAnswer *queries, bool is_whole);

/* Unless it `is_whole`, it has only the terms of what was chosen, and the end of the record. */
char *why_dup_text(const MusterExplanation *explanation, const MusterRecord *record, bool is_whole);
