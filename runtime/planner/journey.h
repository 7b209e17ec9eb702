/* Travel between the sites of a plan's actions. Where the agent stands is the last word of a state.
 */
#pragma once

#include "planner/tally.h"

#include <string.h>

/* The bound follows this many of the actions that have sites. */
#define MAX_WAYPOINTS 64
#define NO_WAYPOINT UINT8_MAX

typedef struct Journey {
    const MusterPlanTravel *travel; /* or NULL */

    uint8_t waypoint_of[MUSTER_PLAN_MAX_ACTIONS];
    uint32_t actions[MAX_WAYPOINTS];
    uint32_t waypoint_count;
    float gaps[MAX_WAYPOINTS][MAX_WAYPOINTS]; /* the least cost from one's sites to another's */

    /* Of the state whose bound is being found. */
    float approaches[MAX_WAYPOINTS];
    Word traced[MAX_ACTION_WORDS];
    double chain_costs[MUSTER_PLAN_MAX_ACTIONS];
    uint8_t chain_ends[MUSTER_PLAN_MAX_ACTIONS];
} Journey;

static inline Word point_pack(MusterPlanPoint point)
{
    Word word;

    memcpy(&word, &point, sizeof word);
    return word;
}

static inline MusterPlanPoint point_unpack(Word word)
{
    MusterPlanPoint point;

    memcpy(&point, &word, sizeof point);
    return point;
}

/* For a task that has been pruned. */
void journey_begin(Journey *journey, const Task *task, const MusterPlanTravel *travel);

/* Whether the action can be taken where the agent stands. */
bool journey_is_at(const Journey *journey, uint32_t action, Word here);

/* A lower bound on the travel to the needed actions of a state that has been tallied. */
double journey_bound(Journey *journey, const Task *task, const Tally *tally, const Word *state,
                     Word here);
