/* The firings of triggers, and the budget of work that they share. All of it is serial. */
#pragma once

#include "steps/backlog.h"

void runs_attach(World *world);

/* Starts the trigger's steps for its owner, unless it is spent or its condition is false. With no
 * work left, they start on a later tick. `cause` is NULL unless an event fires it. */
void trigger_fire(World *world, const TriggerWatch *watch, Found owner, MusterTarget target,
                  const Lineage *cause);

/* Starts the lists that the brains' steps have forked. */
void runs_start_forks(World *world);

/* Each part of a tick in which triggers fire has a budget of its own, so that none starves. */
void runs_renew_budget(World *world);
int64_t runs_get_work_left(const World *world);

/* About what one firing takes from the budget. */
int64_t runs_estimate_work(const Trigger *trigger);

/* Takes this from the budget, with the world's serial work since the last call. */
void runs_spend(World *world, int64_t work);

/* The path of a trigger that has used up a budget on this tick, or NULL if none ran out. */
const char *runs_get_costliest(const World *world);

/* Holds the dead that waiting steps are about. */
void runs_end_tick(World *world);
