/* Chooses a goal and a plan. Agents and the sandbox both decide by this. */
#pragma once

#include "brains/goap/brain.h"

/* What an agent has learnt of how much nearer to a far goal one plan can get. */
typedef struct Horizon {
    uint32_t size;     /* zero at first */
    uint32_t is_limit; /* a search for more has run out of budget */
} Horizon;

/* A brain's facts and costs at one moment. */
typedef struct Situation {
    const GoapBrain *brain;
    const int32_t *facts;
    const float *costs;             /* infinite for an action that is left out */
    const MusterPlanTravel *travel; /* NULL unless the brain costs it */

    int32_t *spare_facts; /* working memory, for as many */

    Horizon *horizons; /* by goal; it may be NULL */
} Situation;

/* How much one search asks for. A goal that is too far off is reached in instalments. */
typedef struct Ambition {
    uint32_t horizon; /* it gets this much nearer to each stat that the goal wants; zero for all */
    bool ignores_travel;
} Ambition;

typedef struct Choice {
    uint32_t goal; /* or MUSTER_NONE */

    /* The plan is the planner's, and lasts until its next search. */
    const uint32_t *plan;
    uint32_t length;
    double cost;

    uint32_t work;
    Ambition ambition;
    const MusterPlanner *guide; /* that knows the plan's stops, or NULL if it has none */
} Choice;

/* It lasts until the next. */
MusterPlanQuery situation_query(const Situation *situation, uint32_t goal, Ambition ambition);

/* Searches for the whole goal, and then for ever less of it. `choice` is that of the last search.
 */
MusterPlanStatus situation_plan(const Situation *situation, MusterPlanner *planner, uint32_t goal,
                                Choice *choice);

/* The goal of the highest positive weight, or MUSTER_NONE. Ties go by name. */
uint32_t find_most_urgent(const GoapBrain *brain, const float *weights);

/* Plans for the goals in that order, until one has a plan. The weight of each goal that it tries
 * becomes negative. `on_no_plan` may be NULL. */
Choice situation_choose(const Situation *situation, MusterPlanner *planner, float *weights,
                        void (*on_no_plan)(uint32_t goal, const void *data), const void *data);
