/* A GOAP brain, compiled for one archetype. Its activities are its actions, its goals and then
 * idling. */
#pragma once

#include "content/brain.h"

#include <muster/planner.h>

/* A formula's value as a fact: true or false, or whole and within its bounds. */
static inline int32_t fact_from_number(const MusterPlanFact *fact, float value)
{
    if (!fact->is_integer)
        return muster_is_true(value);
    return (int32_t)fmin(fmax(floorf(value), fact->low), fact->high);
}

typedef struct FactBounds {
    int32_t min;
    int32_t max;
} FactBounds;

typedef struct Goal {
    MusterList state; /* of MusterFactTest, by fact */
    const MusterFormula *priority;
    const MusterFormula *commitment;
    bool stops_when_met;
    const char *label;

    /* Linked. */
    const MusterPlanCondition *conditions;
} Goal;

typedef struct Announcement {
    uint32_t message;
    float radius;
    float seconds;
} Announcement;

typedef struct Action {
    MusterList pre;     /* of MusterFactTest, by fact */
    MusterList effects; /* of MusterFactChange, by fact */
    const MusterFormula *when;
    const MusterFormula *target;
    const MusterFormula *pick;
    const MusterFormula *range;
    MusterList path_costs;
    const MusterFormula *cost;
    const MusterFormula *until;
    const MusterFormula *cooldown;
    const MusterFormula *timeout;
    float repick_every;
    bool reserves;
    Announcement announce;
    MusterList steps;
    const char *label;

    /* Linked. */
    const MusterPlanCondition *conditions;
    const MusterPlanEffect *outcomes;
    const bool *changes;    /* for each condition, whether the action has an effect on its fact */
    uint32_t target_sensor; /* within the archetype, if the target is just a sensor */
    ListNumber list;
    uint32_t number;    /* the name_number of its name */
    uint32_t blows_end; /* 1 + the last of its steps that hurts its target, or 0 */
    uint8_t walls;      /* the MusterCellFlags that it walks round, since they stop its steps */
    bool walks;         /* one of its steps goes to its target */
    bool needs_sight;   /* its target's sensor does */
    bool repicks;
} Action;

typedef struct GoapBrain {
    MusterList bounds;  /* of FactBounds */
    MusterList goals;   /* of Goal */
    MusterList actions; /* of Action */
    MusterList idle;    /* of Step */
    float think_every;
    float retry_after;
    float forget_after;
    int32_t search_budget;

    /* Linked. Facts are numbered in the order of their names. */
    const char *id;
    Names fact_names;
    uint32_t fact_count;
    const MusterPlanFact *facts;
    const MusterFormula *const *fact_formulas; /* NULL for a fact that has none */
    MusterPlanDomain *domain;
    ListNumber idle_list;
} GoapBrain;

extern const BrainKind goap_kind;

/* NULL if it is of another kind. */
static inline const GoapBrain *brain_as_goap(const Brain *brain)
{
    return brain_kind(brain) == &goap_kind ? brain->variant.settings : NULL;
}

static inline uint32_t goal_activity(const GoapBrain *brain, uint32_t goal)
{
    return brain->actions.count + goal;
}

static inline uint32_t idle_activity(const GoapBrain *brain)
{
    return brain->actions.count + brain->goals.count;
}

void goap_link(MusterLinker *shown, void *settings);
