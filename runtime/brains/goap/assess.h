/* Whether an action is open to an agent now, and at what target and cost. */
#pragma once

#include "brains/goap/agent.h"

typedef enum Verdict {
    VERDICT_OPEN,
    VERDICT_RESTING,   /* its cooldown, or the pause after it failed, is not over */
    VERDICT_ANNOUNCED, /* an ally has announced it */
    VERDICT_NO_TARGET,
    VERDICT_TARGETS_FAILED, /* it has just failed at every target that it has */
    VERDICT_NOT_NOW,        /* its `when` is false */
    VERDICT_PROMISED,       /* it has no target, and another action can make one */
    VERDICT_NOT_MADE,       /* that has come to nothing lately */
} Verdict;

typedef struct Assessment {
    Verdict verdict;
    MusterTarget target;
    uint32_t ready_tick; /* from when it is open again, if it is only a matter of time */
    uint32_t maker;      /* of a promised one, whose `target` is only where that action will be */
} Assessment;

Assessment assess_action(const Agent *agent, uint32_t number);

/* The same for a step of its plan, at the target that the plan has chosen if it has. */
Assessment assess_step(const Agent *agent, uint32_t step);

/* Infinite for an action that is left out. */
float assessment_get_cost(const Agent *agent, const Action *action, const Assessment *assessment);

/* Whether an ally's announcement of the action reaches the agent. */
bool action_is_announced(const Agent *agent, const Action *action);

/* The fact of the first precondition that does not hold as far as formulas tell, or MUSTER_NONE.
 * With `is_under_way`, those on facts that the action itself changes are passed over. */
uint32_t find_unmet_precondition(const Agent *agent, const Action *action, bool is_under_way);

static inline bool preconditions_hold(const Agent *agent, const Action *action, bool is_under_way)
{
    return find_unmet_precondition(agent, action, is_under_way) == MUSTER_NONE;
}
