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

/* Where a fact comes from. All but the first follow from other settings. */
typedef enum FactKind {
    FACT_NAMED,
    FACT_STAT,    /* how much of a stat there is to use */
    FACT_ROOM,    /* how much more of it fits */
    FACT_AIM,     /* a stat as one goal wants it, which an instalment brings nearer */
    FACT_PROMISE, /* whether an action has a target, which another can make */
} FactKind;

typedef struct FactOrigin {
    FactKind kind;
    uint32_t stat; /* the project's */
    bool is_teams;

    /* Of an aim: its setting, and the most that one action changes it by. */
    const char *path;
    uint32_t stride;
} FactOrigin;

/* Two maps by stat: for the agent's own, and for its team's. */
typedef struct StatMaps {
    MusterList own;
    MusterList team;
} StatMaps;

#define MOST_CHANGE 1000000

/* One change of a recipe. */
typedef struct Ingredient {
    const char *name; /* as in a formula */
    uint32_t stat;
    bool is_teams;
    int32_t amount;
} Ingredient;

typedef struct Goal {
    MusterList state; /* of MusterFactTest, by fact */
    StatMaps stats;   /* of MusterFactTest */
    const MusterFormula *priority;
    const MusterFormula *commitment;
    bool stops_when_met;
    const char *label;

    /* Linked. */
    MusterPlanCondition *conditions; /* those of `state` first */
    uint32_t condition_count;
} Goal;

typedef struct Announcement {
    uint32_t message;
    float radius;
    float seconds;
} Announcement;

typedef struct Action {
    MusterList pre;     /* of MusterFactTest, by fact */
    MusterList effects; /* of MusterFactChange, by fact */
    StatMaps stats;     /* of MusterFactTest */
    StatMaps changes;   /* of int32_t */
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
    bool queues;
    Announcement announce;
    MusterList steps;
    const char *label;

    /* Linked. */
    MusterPlanCondition *conditions; /* those of `pre` first */
    uint32_t condition_count;
    MusterPlanEffect *outcomes; /* those of `effects` first */
    uint32_t outcome_count;
    const bool *affects; /* for each of `pre`, whether the action has an effect on its fact */

    Ingredient *recipe;
    uint32_t recipe_count;
    uint32_t recipe_step; /* where its step has been put among the others */
    bool takes_from_team;

    /* The actions that make a target for it, and with any the fact that says whether it has one. */
    const uint32_t *makers;
    uint32_t maker_count;
    uint32_t promise;
    bool when_needs_target;

    uint32_t target_sensor; /* within the archetype, if the target is just a sensor */
    ListNumber list;
    uint32_t number;    /* the name_number of its name */
    uint32_t blows_end; /* 1 + the last of its steps that hurts its target, or 0 */
    uint8_t walls;      /* the MusterCellFlags that it walks round, since they stop its steps */
    bool walks;         /* one of its steps goes to its target */
    bool needs_sight;   /* its target's sensor does */
    bool repicks;
    bool takes_any_member; /* of its sensor, as far as its settings go, so a plan may choose */
} Action;

typedef struct GoapBrain {
    MusterList bounds;  /* of FactBounds */
    MusterList goals;   /* of Goal */
    MusterList actions; /* of Action */
    MusterList idle;    /* of Step */
    const MusterFormula *travel_cost;
    float think_every;
    float retry_after;
    float forget_after;
    float wait_for_target;
    int32_t search_budget;

    /* Linked. The named facts come first, in the order of their names. */
    const char *id;
    Names fact_names;
    uint32_t named_fact_count;
    uint32_t fact_count;
    MusterPlanFact *facts;
    FactOrigin *origins;
    const MusterFormula **fact_formulas; /* NULL for a fact that has none */
    MusterPlanDomain *domain;
    ListNumber idle_list;
    bool has_recipes;
    bool takes_from_team;
    bool has_aims;
    bool has_promises;
    bool queues;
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

/* Whether the agent goes to the action's target. */
static inline bool action_travels(const Action *action)
{
    return action->target && (action->range || action->walks);
}

static inline bool action_is_maker(const Action *action, uint32_t other)
{
    for (uint32_t i = 0; i < action->maker_count; i++) {
        if (action->makers[i] == other)
            return true;
    }
    return false;
}

/* Whether the first has an effect on a precondition of the second. */
bool action_prepares(const Action *first, const Action *second);

void goap_link(MusterLinker *shown, void *settings);
void goap_complete(struct Scope *scope, const Brain *linked);
