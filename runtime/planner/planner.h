/* The working memory behind MusterPlanner. */
#pragma once

#include "planner/space.h"
#include "planner/task.h"

struct MusterPlanner {
    Task task;
    Space space;
    double spare[MUSTER_PLAN_MAX_ACTIONS];
    uint32_t *plan;
    size_t plan_capacity;
};
