/* The kinds of node that come with `core`, and those of their settings that linking reads. */
#pragma once

#include "tree.h"

#define NODE_SETTINGS(Type, table) .settings = (table), .settings_size = sizeof(Type)

#define CHILD_SETTING(Type)                                                                        \
    {                                                                                              \
        .name = "child", MUSTER_TREE_CHILD, MUSTER_AT(Type, child)                                 \
    }

static inline void turn_end(MusterTreeTurn *turn, bool has_succeeded, uint8_t reason)
{
    turn->answer = has_succeeded ? MUSTER_TREE_SUCCEED : MUSTER_TREE_FAIL;
    turn->reason = reason;
}

static inline void turn_run(MusterTreeTurn *turn, uint32_t child)
{
    turn->answer = MUSTER_TREE_RUN_CHILD;
    turn->child = (uint16_t)child;
}

static inline bool turn_follows_child(const MusterTreeTurn *turn)
{
    return turn->event == MUSTER_TREE_CHILD_SUCCEEDED || turn->event == MUSTER_TREE_CHILD_FAILED;
}

/* Runs the only child, and ends as it does. */
static inline void turn_pass_on(MusterTreeTurn *turn)
{
    if (turn->event == MUSTER_TREE_BEGUN)
        turn_run(turn, 0);
    else if (turn_follows_child(turn))
        turn_end(turn, turn->event == MUSTER_TREE_CHILD_SUCCEEDED, 0);
}

/* Some of a call's agents, for a formula that not all of them need. It cannot be copied. */
typedef struct Picked {
    MusterAgents agents;
    uint32_t indices[MUSTER_RANGE_MAX]; /* among the call's */
    uint32_t rows[MUSTER_RANGE_MAX];
    MusterTarget targets[MUSTER_RANGE_MAX];
} Picked;

static inline void picked_init(Picked *picked, const MusterAgents *all)
{
    picked->agents = *all;
    picked->agents.count = 0;
    picked->agents.rows = picked->rows;
    picked->agents.targets = all->targets ? picked->targets : NULL;
}

static inline void picked_add(Picked *picked, const MusterAgents *all, uint32_t index)
{
    uint32_t place = picked->agents.count++;

    picked->indices[place] = index;
    picked->rows[place] = all->rows[index];
    if (all->targets)
        picked->targets[place] = all->targets[index];
}

#define EVENT_BIT(event) (1u << (event))

/* Writes the formula's value for those agents whose event is among the EVENT_BITs. */
void evaluate_on(const MusterTreeCall *call, const MusterTreeTurn *turns, uint32_t events,
                 const MusterFormula *formula, float *numbers);

/* composites.c */

typedef struct Composite {
    MusterList children;
} Composite;

typedef struct WeightedChild {
    MusterTreeChild child;
    const MusterFormula *weight;
} WeightedChild;

extern const MusterSetting composite_settings[];
extern const MusterTreeNodeInfo sequence_node;
extern const MusterTreeNodeInfo random_node;

/* selector.c */

extern const MusterTreeNodeInfo selector_node;

/* Finds the branches that may interrupt. The selector needs a byte of memory for each. */
void selector_link(MusterLinker *linker, Node *selector);

/* Leaves in `picked` those for whom the branch is open. */
void watch_sift(const Watch *watch, Picked *picked);

/* parallel.c */

typedef enum Until {
    UNTIL_ALL,
    UNTIL_ANY,
    UNTIL_FIRST,
} Until;

typedef struct Parallel {
    uint32_t until;
    MusterList children;
} Parallel;

extern const MusterTreeNodeInfo parallel_node;
void advance_parallel(const Walk *walk, const Node *node, const Group *group, Group *ended);

/* decorators.c */

typedef struct Repeat {
    const MusterFormula *times;
    bool despite_failure;
    MusterTreeChild child;
} Repeat;

/* The memory of a repeat or a retry. */
typedef struct Rounds {
    float wanted;
    uint32_t done;
    uint32_t began; /* the tick on which the present one did */
    float due;      /* of the node's runner, at that time */
} Rounds;

extern const MusterTreeNodeInfo invert_node;
extern const MusterTreeNodeInfo succeed_node;
extern const MusterTreeNodeInfo repeat_node;
extern const MusterTreeNodeInfo retry_node;
extern const MusterTreeNodeInfo limit_node;

/* gates.c: the nodes that may refuse to let an agent in. */

/* The first reason of every gate. */
#define REASON_REFUSED 1

enum {
    GUARD_STOPPED_HOLDING = REASON_REFUSED + 1,
    GUARD_BEGAN_TO_HOLD,
};

typedef struct Guard {
    const MusterFormula *when;
    bool interrupts;
    bool keeps_watch;
    MusterList leave;
    MusterTreeChild child;
} Guard;

typedef struct Take {
    const MusterFormula *target;
    bool reserves;
    bool queues;
    MusterTreeChild child;
} Take;

/* The end of a span of time, and what rounding it to a tick has left over for the next. */
typedef struct Deadline {
    uint32_t tick;
    float carry;
} Deadline;

void deadline_set(Deadline *deadline, const MusterAgents *agents, float seconds);

extern const MusterTreeNodeInfo condition_node; /* its settings are a Guard */
extern const MusterTreeNodeInfo guard_node;
extern const MusterTreeNodeInfo take_node;     /* its memory is a MusterTarget */
extern const MusterTreeNodeInfo cooldown_node; /* its memory starts with a Deadline */

bool node_is_gate(const Node *node);

/* Leaves in `picked` those whom the gate would let in, with the targets that they would have. */
void gate_sift(const Node *gate, Picked *picked);

/* steps.c: the nodes that wait for a runner. */

typedef struct Do {
    MusterList steps;
} Do;

extern const MusterTreeNodeInfo do_node;
void advance_do(const Walk *walk, const Node *node, const Group *group, Group *ended);

/* Linking puts these under a guard that has steps for leaving, and under a take that reserves. */
extern const MusterTreeNodeInfo leave_node;
extern const MusterTreeNodeInfo claim_node;
void advance_leave(const Walk *walk, const Node *node, const Group *group, Group *ended);
void advance_claim(const Walk *walk, const Node *node, const Group *group, Group *ended);

/* subtrees.c */

#define SUBTREE_NAMES "core.subtree"

typedef struct Call {
    const char *subtree;
    uint32_t brain;
    MusterList arguments;
} Call;

extern const MusterTreeNodeInfo subtree_node;

/* link.c */

extern const MusterTreeNodeInfo gap_node;
