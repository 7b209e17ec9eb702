/* Puts a choice that has been made into words, for an agent and for the sandbox. */
#pragma once

#include "brains/goap/choice.h"
#include "inspect/node.h"

typedef struct GoalAccount {
    const MusterFormula *priority;
    float plain;   /* the value of that */
    float urgency; /* by which it was ranked, so with the agent's commitment */
} GoalAccount;

typedef struct ActionAccount {
    const MusterFormula *cost;
    MusterTarget target;
    const char *obstacle; /* why it was not priced, or NULL */
    bool is_promised;     /* its target is still to be made, and `target` only stands in for it */
    uint32_t ahead;       /* in the queue for its target */
} ActionAccount;

/* All that went into a choice. The arrays are by goal, by action and by fact. */
typedef struct Account {
    Situation situation;
    Choice choice;
    const float *weights; /* as situation_choose left them */
    const GoalAccount *goals;
    const ActionAccount *actions;
    const MusterFormula *const *facts;

    Rows self;           /* for the formulas' terms */
    const Brain *linked; /* for the paths */
} Account;

/* Adds the plan, the actions, the goals and the facts. */
void account_explain(const Account *account, MusterNode *node);

/* Adds the facts alone. */
void explain_facts(MusterNode *node, const Brain *linked, const int32_t *values, const Rows *self,
                   const MusterFormula *const *formulas);

bool goal_is_met_by(const Goal *goal, const int32_t *facts);
