/* A match's past: snapshots now and then, and the commands and edits between them. Any tick that
 * it covers is reached by restoring a snapshot and running on. */
#pragma once

#include "match/match.h"

#include <muster/live.h>

typedef struct Timeline Timeline;

/* It starts at the match's present, and borrows the match. When its snapshots outgrow `memory`,
 * they thin out. The first one stays, so every tick since can be reached. */
Timeline *timeline_new(MusterMatch *match, size_t memory);
void timeline_free(Timeline *timeline);

uint32_t timeline_get_first_tick(const Timeline *timeline);
uint32_t timeline_get_last_tick(const Timeline *timeline);
const GArray *timeline_get_moments(const Timeline *timeline);

/* These drop the future, and then do as muster_match_step and muster_match_set_content. */
void timeline_step(Timeline *timeline);
bool timeline_set_content(Timeline *timeline, const MusterContent *content);

/* Backwards or forwards. The tick is clamped to those that it covers. */
void timeline_seek(Timeline *timeline, uint32_t tick);

/* A copy of the match at the last snapshot that is not after the tick. See match_fork. */
MusterMatch *timeline_fork(const Timeline *timeline, uint32_t tick);

/* Gives such a copy the edits and commands of its present tick. Returns whether there were any. */
bool timeline_give_inputs(const Timeline *timeline, MusterMatch *fork);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Timeline, timeline_free)
