/* A planning problem that a test builds a line at a time. */
#pragma once

#include <glib.h>
#include <muster/planner.h>

typedef struct Puzzle {
    GArray *facts;   /* MusterPlanFact */
    GArray *state;   /* int32_t */
    GArray *actions; /* MusterPlanAction */
    GArray *costs;   /* float */
    MusterPlanGoal goal;
    uint32_t budget;

    MusterPlanner *planner;
    MusterPlanDomain *domain;
    MusterPlanResult result;
    GPtrArray *owned;
} Puzzle;

Puzzle *puzzle_new(void);
void puzzle_free(Puzzle *puzzle);

/* A fact that is not declared here is a boolean that starts false. */
void puzzle_bool(Puzzle *puzzle, const char *name, bool value);
void puzzle_integer(Puzzle *puzzle, const char *name, int32_t low, int32_t high, int32_t value);

/* Conditions are words such as "a !b n=3 n!=3 n>=3 n<=3", and effects "a !b n=3 n+1 n-1". */
void puzzle_action(Puzzle *puzzle, const char *name, const char *conditions, const char *effects,
                   float cost);
void puzzle_goal(Puzzle *puzzle, const char *conditions);

/* Prepares the domain afresh. */
MusterPlanQuery puzzle_prepare(Puzzle *puzzle);

/* Returns the plan's action names with spaces between, or else the status. `required` names an
 * action, or is NULL. The puzzle owns the text, and keeps the result. */
const char *puzzle_solve(Puzzle *puzzle, const char *required);
const char *puzzle_why(Puzzle *puzzle, const char *required, MusterPlanReason *reason);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Puzzle, puzzle_free)
