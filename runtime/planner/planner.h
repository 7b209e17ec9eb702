/* The working memory behind MusterPlanner. */
#pragma once

#include "planner/journey.h"
#include "planner/space.h"

struct MusterPlanner {
    Task task;
    Space space;
    double spare[MUSTER_PLAN_MAX_ACTIONS];
    uint32_t *plan;
    MusterPlanPoint *stops; /* as many */
    size_t plan_capacity;
    Tally tally;
    Journey journey;
};
