/* The compiled forms of what brains, archetypes and maps share: steps, sensors and triggers. */
#pragma once

#include "base/names.h"
#include "content/query.h"

#include <muster/plugin.h>

/* The most steps in one list, with those that they hold. */
#define MAX_STEPS 255

/* The most values that a runner keeps for the steps within steps. */
#define MOST_LOCALS 8

#define EXECUTOR_HOLDS_STEPS                                                                       \
    (MUSTER_EXECUTOR_BRANCHES | MUSTER_EXECUTOR_FORKS | MUSTER_EXECUTOR_CALLS)

typedef struct Compound Compound;

typedef struct Step {
    MusterVariant executor; /* a MusterExecutorInfo */
    const MusterFormula *when;
    const MusterFormula *target;

    /* The members from here on are filled in by linking, and not from settings. */
    const char *path;
    const Compound *compound; /* NULL unless it holds steps; see compound.h */
    uint32_t site;
    uint8_t number;      /* its index in the list in which it is written */
    uint8_t skipped;     /* how many steps lie between it and the next, unless it enters a branch */
    uint32_t inner;      /* 1 + the index of the archetype's brain that it runs, or 0 */
    bool is_aimed;       /* see MusterRange */
    bool keeps_target;   /* the target is random, so it is drawn once, when the step begins */
    uint8_t walls;       /* the MusterCellFlags that stop it, on the line to its target */
    uint8_t later_walls; /* if it walks: those that stop a later step at the same target */
    bool goes_round;     /* where a wall stops it, it takes up the walk that led to it */
    bool only_signals;   /* see MUSTER_EXECUTOR_ONLY_SIGNALS */
    bool walks_to_sensor; /* it is a brain's, and its target is a sensor that `is_walked_to` */
    MusterList queries;   /* of uint32_t: the sensors that are queries, whose choices it takes */
} Step;

typedef struct Sensor {
    MusterFilter filter;
    const MusterFormula *radius;
    uint32_t message; /* MUSTER_NONE unless it listens instead of looking */
    float arc;
    bool is_ray;
    bool needs_sight;
    const MusterFormula *condition;
    const MusterFormula *delay;
    float every;
    int32_t keep;
    MusterColour colour;  /* in which players see its field, unless it is clear */
    MusterVariant source; /* a MusterSensorInfo, or none for the entities nearby */
    QuerySettings query;

    /* The members from here on are filled in by linking, and not from settings. */
    const char *name;
    const char *path;
    bool skips_reserved; /* an action reserves its members */
    bool is_walked_to;   /* a brain's step walks to its nearest member */
    bool is_query;       /* its members are ranked by a survey, and the first is its choice */
    bool holds_choice;   /* see sense/holds.h */
} Sensor;

/* Sensors may depend on each other this deeply, since each level costs stack. */
#define MAX_SENSOR_DEPTH 8

static inline bool sensor_makes_points(const Sensor *sensor)
{
    const MusterSensorInfo *source = sensor->source.kind;

    return source && source->make && sensor->message == MUSTER_NONE;
}

typedef enum TriggerEvent {
    TRIGGER_FORMULA,
    TRIGGER_START,
    TRIGGER_SPAWN,
    TRIGGER_DEATH,
    TRIGGER_DAMAGE,
    TRIGGER_TOUCH,
    TRIGGER_ENTER,
    TRIGGER_LEAVE,
    TRIGGER_MESSAGE,
    TRIGGER_TIMER,
    TRIGGER_FORK, /* no document has this; see compound.h */
} TriggerEvent;

typedef struct Trigger {
    uint32_t on; /* TriggerEvent */
    const MusterFormula *when;
    MusterFilter filter;
    uint32_t region;
    uint32_t message;
    float every;
    bool once;
    MusterList steps;

    /* The members from here on are filled in by linking, and not from settings. */
    const char *name; /* unique among those of its archetype, or of the project and the map */
    const char *path;
} Trigger;

#define list_items(Type, list) ((const Type *)(list).items)
