/* The one thing that a behaviour steers towards or away from. */
#pragma once

#include "behaviours.h"

/* How a behaviour's settings choose it. */
typedef struct Aim {
    const MusterFormula *target;
    const MusterFormula *radius;
} Aim;

/* The descriptor rows of the member `aim` of the struct `Type`. */
#define AIM_SETTINGS(Type, initial_radius)                                                         \
    {.name = "target",                                                                             \
     .type = MUSTER_SETTING_TARGET,                                                                \
     .label = MUSTER_TEXT("Target"),                                                               \
     .help = MUSTER_TEXT(                                                                          \
         "A sensor, var or place. Without it, the nearest entity that passes the filter."),        \
     MUSTER_AT(Type, aim.target)},                                                                 \
    {                                                                                              \
        .name = "radius", .type = MUSTER_SETTING_FORMULA, .label = MUSTER_TEXT("Radius"),          \
        .unit = MUSTER_TEXT("tiles"),                                                              \
        .help = MUSTER_TEXT("What is further off is ignored. Without it, a target counts at any "  \
                            "distance, and the filter searches the neighbour radius."),            \
        .initial = (initial_radius), .max = 50, MUSTER_AT(Type, aim.radius)                        \
    }

typedef struct Quarry {
    bool is_found;
    MusterVec2 point;
    MusterVec2 velocity;
    float radius; /* within which it was looked for */
} Quarry;

/* One for each of the range's entities. None is found where the behaviour is off. */
void quarries_find(const MusterSteering *steering, const Aim *aim, Quarry *quarries);
