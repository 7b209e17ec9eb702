/* The planner: the cheapest sequence of actions from a state to a goal. It needs no other
 * part of Muster, so any engine can use it.
 *
 * A domain holds facts, actions and goals. It never changes, and threads may share it. A planner
 * is the working memory for searches in any domain, on one thread at a time. It allocates only for
 * a search larger than any before, and no result, counts included, depends on earlier searches.
 *
 * Facts, actions and goals are numbered by their place in the domain's definition. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define MUSTER_PLAN_MAX_FACTS 1024
#define MUSTER_PLAN_MAX_ACTIONS 4096
#define MUSTER_PLAN_NO_ACTION UINT32_MAX

typedef struct MusterPlanDomain MusterPlanDomain;
typedef struct MusterPlanner MusterPlanner;

/* A boolean is 0 or 1, and its bounds are not read. Names are used only in sentences. */
typedef struct MusterPlanFact {
    const char *name;
    bool is_integer;
    int32_t low;
    int32_t high;
} MusterPlanFact;

/* Holds for low <= value <= high, or outside that when negated. "True" is 1 to 1. */
typedef struct MusterPlanCondition {
    uint32_t fact;
    int32_t low;
    int32_t high;
    bool negated;
} MusterPlanCondition;

static inline bool muster_plan_condition_holds(const MusterPlanCondition *condition, int32_t value)
{
    return (value >= condition->low && value <= condition->high) != condition->negated;
}

/* Sets a fact to `value`, or adds `value` to it. The result is clamped to the fact's bounds. */
typedef struct MusterPlanEffect {
    uint32_t fact;
    int32_t value;
    bool adds;
} MusterPlanEffect;

/* An action has at most one effect on each fact. */
typedef struct MusterPlanAction {
    const char *name;
    const MusterPlanCondition *conditions;
    uint32_t condition_count;
    const MusterPlanEffect *effects;
    uint32_t effect_count;
} MusterPlanAction;

typedef struct MusterPlanGoal {
    const MusterPlanCondition *conditions;
    uint32_t condition_count;
} MusterPlanGoal;

typedef struct MusterPlanDomainDef {
    const MusterPlanFact *facts;
    uint32_t fact_count;
    const MusterPlanAction *actions;
    uint32_t action_count;
    const MusterPlanGoal *goals;
    uint32_t goal_count;
    const void *reserved[2];
} MusterPlanDomainDef;

typedef struct MusterPlanPoint {
    float x;
    float y;
} MusterPlanPoint;

/* The points at any of which an action can be taken. With none, it is taken on the spot. */
typedef struct MusterPlanSites {
    const MusterPlanPoint *points;
    uint32_t count;
} MusterPlanSites;

/* Each action costs more by the straight way to its site, from the site before. */
typedef struct MusterPlanTravel {
    MusterPlanPoint start;
    float cost;                   /* of one unit of distance */
    const MusterPlanSites *sites; /* one for each action */
} MusterPlanTravel;

typedef struct MusterPlanQuery {
    const int32_t *state; /* one for each fact; clamped to the fact's bounds */
    const float *costs;   /* one for each action; negative counts as 0, not finite leaves it out */
    uint32_t goal;
    uint32_t budget;                /* the most states to expand */
    const MusterPlanTravel *travel; /* or NULL */

    /* It works out how often additions must be repeated, as it always does with travel. A state
     * then takes longer, and long chains of recipes need far fewer. */
    bool counts;
    uint8_t reserved[7];
} MusterPlanQuery;

typedef enum MusterPlanStatus {
    MUSTER_PLAN_FOUND,
    MUSTER_PLAN_SATISFIED, /* the goal holds already */
    MUSTER_PLAN_UNSOLVABLE,
    MUSTER_PLAN_BUDGET, /* the budget ran out before an answer */
} MusterPlanStatus;

typedef struct MusterPlanResult {
    MusterPlanStatus status;
    const uint32_t *plan; /* actions in order; valid until the planner is next used */
    uint32_t length;
    double cost;
    uint32_t expanded; /* states */
    uint32_t reserved[3];
} MusterPlanResult;

typedef enum MusterPlanReasonKind {
    MUSTER_PLAN_REASON_NO_ACTION, /* no action gives the condition */
    MUSTER_PLAN_REASON_LEFT_OUT,  /* `action` gives it, but is left out */
    MUSTER_PLAN_REASON_CYCLE,     /* `action` gives it, but cannot run until it holds */
    MUSTER_PLAN_REASON_EXCLUDED,  /* `action` is the required one, and is left out */
    MUSTER_PLAN_REASON_CONFLICT,  /* each condition can be had, but no order has them all */
} MusterPlanReasonKind;

/* Why there is no plan. EXCLUDED and CONFLICT name no condition. */
typedef struct MusterPlanReason {
    MusterPlanReasonKind kind;
    MusterPlanCondition condition; /* the one at the root of the trouble */
    int32_t value;                 /* of its fact, at the start */
    uint32_t needed_by; /* the action with that condition; NO_ACTION if the query wants it */
    uint32_t action;    /* see the kinds; otherwise NO_ACTION */
} MusterPlanReason;

/* Copies what it needs. For a bad definition it returns NULL and, unless `error` is NULL, points
 * it at a static sentence. */
MusterPlanDomain *muster_plan_domain_new(const MusterPlanDomainDef *def, const char **error);
void muster_plan_domain_free(MusterPlanDomain *domain);

/* Whether the action gives something that the goal needs, directly or through other actions. */
bool muster_plan_domain_serves(const MusterPlanDomain *domain, uint32_t action, uint32_t goal);

MusterPlanner *muster_planner_new(void);
void muster_planner_free(MusterPlanner *planner);

/* Finds a cheapest plan. Among equally cheap ones the choice is the same on every machine: of two
 * actions that do the same, and of two neighbouring steps whose order does not matter (in a plan of
 * up to 256), the lower number comes first. With travel, such steps stay as they were found. A
 * search that outgrows 1 GiB ends as over budget. */
MusterPlanResult muster_planner_search(MusterPlanner *planner, const MusterPlanDomain *domain,
                                       const MusterPlanQuery *query);

/* Finds a cheapest plan among those that contain the action `required`. */
MusterPlanResult muster_planner_search_with(MusterPlanner *planner, const MusterPlanDomain *domain,
                                            const MusterPlanQuery *query, uint32_t required);

/* Where a step of the plan that was found last is taken, if its query had travel. */
MusterPlanPoint muster_planner_get_stop(const MusterPlanner *planner, uint32_t step);

/* What the way between two points adds to a plan. */
float muster_plan_travel_cost(const MusterPlanTravel *travel, MusterPlanPoint from,
                              MusterPlanPoint to);

/* Says why a query was unsolvable. `required` is as above, or MUSTER_PLAN_NO_ACTION. */
MusterPlanReason muster_planner_explain(MusterPlanner *planner, const MusterPlanDomain *domain,
                                        const MusterPlanQuery *query, uint32_t required);

/* Writes a translated sentence such as "has_key is false, and no action gives it". As snprintf
 * does, it cuts the text to `size` and returns the whole length. */
size_t muster_plan_reason_describe(const MusterPlanDomain *domain, const MusterPlanReason *reason,
                                   char *text, size_t size);

/* "found", "satisfied", "unsolvable" or "budget". */
const char *muster_plan_status_name(MusterPlanStatus status);

#ifdef __cplusplus
}
#endif
