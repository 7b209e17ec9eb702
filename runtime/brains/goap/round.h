/* A planning round: the agent reads its facts, ranks its goals, prices its actions and searches. */
#pragma once

#include "brains/goap/assess.h"
#include "brains/goap/choice.h"

/* One worker's working memory, with room for any of the content's brains. */
typedef struct Round {
    MusterPlanner *planner;
    int32_t *facts;
    int32_t *spare_facts; /* twice as many */
    float *weights;       /* zero for a goal that is not worth a search; see situation_choose */
    float *costs;         /* infinite for an action that is left out */
    Assessment *assessments;
    MusterPlanSites *sites;
    MusterPlanPoint *points; /* MOST_SITES for each action */
    MusterPlanTravel travel;
    bool is_priced; /* the facts, costs and assessments are this round's */
} Round;

struct Planning {
    const GoapColumns *const *brains; /* those of all tables */
    uint32_t brain_count;
    Round *rounds;      /* by worker */
    uint32_t *cursor;   /* the agent, counted over all tables, whose turn to plan is next */
    int32_t *earmarked; /* as the world's `team_stats`; NULL unless a recipe takes from a team */
};

extern uint32_t planning_slot;

static inline struct Planning *planning_of(const World *world)
{
    return world->attached[planning_slot];
}

void rounds_attach(World *world, const GPtrArray *brains);

bool goal_is_met(const Agent *agent, const Goal *goal);

/* Whether the agent's goal is met as far as formulas tell, which is all that a plan can do. */
bool goal_is_served(const Agent *agent);

float goal_get_priority(const Agent *agent, uint32_t goal);

/* The priority by which it is ranked: raised by its commitment, if the agent keeps to it. */
float goal_get_urgency(const Agent *agent, uint32_t goal);

/* Whether an unmet goal is more urgent than the agent's present one, or than nothing. If none is,
 * the agent is content. */
bool round_is_worthwhile(const Agent *agent);

/* Fills in the facts, the costs, the assessments and the travel. */
void round_price_actions(const Agent *agent, Round *round);

/* Of a round that is priced. */
Situation round_get_situation(const Agent *agent, const Round *round);

/* Takes up a plan for the most urgent such goal that has one. Otherwise the agent goes on as it
 * was. */
void round_run(const Agent *agent);
