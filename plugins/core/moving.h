/* What the steps that walk have in common. */
#pragma once

#include "core.h"

#define WITHIN_SETTING(Type)                                                                       \
    {                                                                                              \
        .name = "within", .type = MUSTER_SETTING_FORMULA, .label = MUSTER_TEXT("Within"),          \
        .unit = MUSTER_TEXT("tiles"),                                                              \
        .help = MUSTER_TEXT("How near to the target is near enough"), .initial = "0.5", .max = 10, \
        MUSTER_AT(Type, within)                                                                    \
    }

#define PACE_SETTING(Type)                                                                         \
    {                                                                                              \
        .name = "pace", .type = MUSTER_SETTING_FORMULA, .label = MUSTER_TEXT("Pace"),              \
        .help = MUSTER_TEXT("The share of its top speed"), .initial = "1", .max = 1,               \
        MUSTER_AT(Type, pace)                                                                      \
    }

static inline MusterStepStatus status_of_travel(MusterTravel travel)
{
    if (travel == MUSTER_TRAVEL_MOVING)
        return MUSTER_STEP_RUNNING;
    return travel == MUSTER_TRAVEL_ARRIVED ? MUSTER_STEP_DONE : MUSTER_STEP_FAILED;
}
