/* Brains within brains. One runs for as long as a running brain wants it, by a step or by its
 * kind's `inner`, so that follows from the state of the outer brain. All of it is parallel. */
#pragma once

#include "brains/columns.h"

/* Some of a range's rows. */
typedef struct RowList {
    uint32_t count;
    uint32_t rows[MUSTER_RANGE_MAX];
} RowList;

/* Stops an inner brain for those of the rows that have ceased to want it. Lists the rows for which
 * it was running and goes on, and those for which it is wanted and is stopped. */
void nesting_review(const BrainColumns *inner, const Rows *rows, RowList *going_on,
                    RowList *waiting);

/* Whether it is an inner brain that runs and is not wanted, as after it has ended the step that ran
 * it. The next review stops it. */
bool nesting_is_dismissed(MusterContext *context, const BrainColumns *columns, uint32_t row);

/* The brain has done one whole job, or failed at it. Any step that runs it ends so. */
void brain_finish(MusterContext *context, const BrainColumns *columns, uint32_t row,
                  bool has_succeeded);

/* Ends whatever the brain is at, and lets it start its last lists. Unless it is also marked as
 * stopped, it starts afresh when it next decides. */
void brain_break_off(const BrainColumns *columns, const Rows *rows);
