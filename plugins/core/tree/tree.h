/* Behaviour trees. Linking writes the subtrees out, and gives each node a place in an agent's
 * memory. A walk then takes a group of agents down from the root, and splits it wherever they are
 * at different children, so a formula is evaluated once for all who have reached it. */
#pragma once

#include "../core.h"

#define TREE_MAX_NODES 4096
#define TREE_MAX_DEPTH 96

/* How often an agent may go back to a child within one tick. The rest waits for the next. */
#define TREE_MAX_LOOPS 256

#define NO_CHILD UINT16_MAX

typedef struct Node Node;
typedef struct Walk Walk;

/* Some of the agents, by row. */
typedef struct Group {
    uint32_t count;
    uint32_t rows[MUSTER_RANGE_MAX];
} Group;

/* Takes the agents as far as they get, and adds those for whom the node has ended to `ended`. */
typedef void (*Advance)(const Walk *walk, const Node *node, const Group *group, Group *ended);

/* The way into a branch that may interrupt the later ones of its selector. */
typedef struct Watch {
    const Node *guard;
    const Node **gates; /* that all must let the agent in, from the outermost */
    uint32_t gate_count;
    uint16_t child;
} Watch;

struct Node {
    const MusterTreeNodeInfo *info;
    const void *settings;
    Advance advance;
    const char *path;
    const char *name; /* empty if it has none */
    const char *label;
    const char *leaf_name; /* what a leaf goes by without one */

    const Node *parent;
    Node **children;
    uint16_t child_count;
    uint16_t index;

    /* Places in an agent's memory. `aim` is that of the branch's target, or zero for none. */
    uint32_t state;
    uint32_t memory;
    uint32_t aim;

    uint32_t site;
    uint32_t runner;
    uint32_t steps;
    uint32_t pursuit;     /* of a take: the activity under which its failures are kept */
    const Watch *watches; /* of a selector, in the order of its children */
    uint32_t watch_count;

    /* The node whose activity the agent is at while this one runs, or NULL. An owner has a second
     * activity that is not counted, for going on after a named node within it. */
    const Node *owner;
    uint32_t activity;
    uint32_t resumed;

    /* The node under whose activity the record tells of this one's work, or NULL, and the branch of
     * the record in which it does. Each child of a parallel has a branch and tellers of its own. */
    const Node *teller;
    uint32_t branch;

    /* Of a leaf that can end a groove: the one at which that starts again. Otherwise NULL. */
    const Node *groove;

    /* The nearest node, from this one upwards, whose parent is asked on every tick while it runs.
     */
    const Node *watched;

    bool watches_child;
    bool may_succeed;
    bool may_fail;
};

typedef struct Tree {
    MusterTreeChild written_root;

    /* Linked. The root is the first of the nodes, if there are any. */
    const Node **nodes;
    uint32_t node_count;
    uint32_t runner_count;
    uint32_t branch_count;
} Tree;

typedef enum Phase {
    PHASE_IDLE,
    PHASE_FRESH,    /* its parent has just chosen it */
    PHASE_WAITING,  /* with no child running */
    PHASE_IN_CHILD, /* a child is running */
    PHASE_PAUSED,   /* before a child, as the tick's loops are spent */
    PHASE_CLOSING,  /* it knows its result, and waits for what runs within it to stop */
} Phase;

typedef enum Outcome {
    OUTCOME_NONE,
    OUTCOME_SUCCEEDED,
    OUTCOME_FAILED,
    OUTCOME_ABORTED,
} Outcome;

typedef enum StateFlags {
    STATE_ANSWER = 3, /* the MusterTreeAnswer that takes effect after closing */
    STATE_ABORTING = 1 << 2,
    STATE_ANNOUNCED = 1 << 3, /* its activity has begun */
    STATE_AT_WORK = 1 << 4,   /* of a leaf */
} StateFlags;

/* One agent at one node. */
typedef struct State {
    uint8_t phase;
    uint8_t outcome; /* of its last run */
    uint8_t reason;  /* among its own; after an abort, among those of the node `other` */
    uint8_t flags;   /* StateFlags */
    uint16_t child;

    /* The node that aborts it; or while it closes, the child to run next; or how a step failed. */
    uint16_t other;
} State;

/* The start of an agent's memory. */
typedef struct Mind {
    uint32_t loops_tick;
    uint16_t loops;
    uint16_t doing;      /* one more than the index of the node whose activity it is at, or zero */
    uint8_t is_restless; /* a node needs the next tick, though no list ends */
    uint8_t has_worked;  /* a list has been through since that activity began */
    uint8_t last_lists;  /* how many it has started on being stopped */
    uint8_t has_failed;  /* a list has, since it last took a target */
    uint16_t is_hopping; /* along a groove, and has not told the host which leaf it is at */

    /* By runner: one more than the index of the node that waits for its list, or zero. */
    uint16_t waiters[];
} Mind;

typedef enum Occasion {
    OCCASION_TICK,
    OCCASION_LIST_ENDED,
    OCCASION_STOP,
} Occasion;

struct Walk {
    const Tree *tree;
    MusterAgents agents;
    Occasion occasion;
    uint32_t watched; /* the row of the agent whose reasons are wanted, or MUSTER_NONE */
};

static inline Mind *mind_of(const MusterAgents *agents, uint32_t row)
{
    return muster_agent_memory(agents, row);
}

static inline void *memory_at(const MusterAgents *agents, uint32_t row, uint32_t place)
{
    return (char *)muster_agent_memory(agents, row) + place;
}

static inline State *state_of(const MusterAgents *agents, const Node *node, uint32_t row)
{
    return memory_at(agents, row, node->state);
}

static inline MusterTarget aim_of(const MusterAgents *agents, const Node *node, uint32_t row)
{
    return node->aim ? *(MusterTarget *)memory_at(agents, row, node->aim) : muster_target_none();
}

static inline void group_add(Group *group, uint32_t row)
{
    group->rows[group->count++] = row;
}

static inline MusterAgents agents_in(const MusterAgents *all, const Group *group)
{
    MusterAgents some = *all;

    some.rows = group->rows;
    some.count = group->count;
    some.targets = NULL;
    return some;
}

/* For a runner's MusterRunFlags. One that holds a target stays busy. */
static inline bool list_is_over(uint8_t flags)
{
    return (flags & (MUSTER_RUN_BUSY | MUSTER_RUN_ENDED)) != MUSTER_RUN_BUSY;
}

/* vigil.c */

/* The agents that a new tick has something for. Each has `is_restless` set. */
void list_restless(const Walk *walk, Group *restless);

/* groove.c */

/* For Node.groove, once the nodes before it have their steps. */
const Node *groove_find_start(const Node *leaf);

/* For agents whose steps at the leaf were through on the last tick. It starts the groove again for
 * those who would come the same way, and leaves the others in `group`. */
void groove_go_again(const Walk *walk, const Node *leaf, Group *group);

/* For an agent that is hopping, with its runner's MusterRunFlags. If its steps have succeeded, it
 * goes on to the next leaf. Otherwise it stops hopping, and the result is false. */
bool groove_hop_on(const Walk *walk, uint32_t row, uint8_t progress);

/* walk.c */

/* For a node that answers through its `run`. */
void advance_by_asking(const Walk *walk, const Node *node, const Group *group, Group *ended);

void node_begin(const MusterAgents *agents, const Node *node, uint32_t row);
void node_end(const Walk *walk, const Node *node, uint32_t row, Outcome outcome, Group *ended);

/* The abort takes effect when the node is next advanced. `cause` is a node's index. */
void node_abort(const MusterAgents *agents, const Node *node, uint32_t row, uint16_t cause,
                uint8_t reason);

/* `targets` has room for the agents. */
MusterTreeCall node_call(const MusterAgents *agents, const Node *node, MusterTarget *targets);

/* record.c */

/* The agent sets to work at a leaf, which begins the activities round it. */
void record_work(const Walk *walk, const Node *leaf, uint32_t row);

/* The tree has ended, and comes to the same leaf again. */
void record_round(const MusterAgents *agents, const Node *leaf);

/* Once what the agent was at has ended, it is at another branch of the parallel, if one runs. */
void record_other_branch(const Walk *walk, const Node *parallel, uint32_t row);

/* The state that says how a node has ended. A guard that stops holding has failed, and its child
 * tells how it was left. */
const State *find_ending(const MusterAgents *agents, const Node *node, uint32_t row);
void record_end(const Walk *walk, const Node *node, uint32_t row);
void tree_doing(const MusterAgents *agent, const void *settings, MusterDoing *doing);
bool tree_is_at(const MusterAgents *agent, const void *settings, uint32_t activity);

/* story.c, for the watched agent alone. The first comes before record_work. */

void story_tell_work(const Walk *walk, const Node *leaf, uint32_t row);
void story_tell_end(const Walk *walk, const Node *teller, uint32_t row);
uint32_t tree_branches(const MusterAgents *agent, const void *settings, MusterDoing *doings);

/* carry.c */

bool tree_carry(const MusterAgents *agent, const void *settings, const MusterBrainBefore *before);

/* link.c */

extern const MusterSetting tree_settings[];
void tree_link(MusterLinker *linker, void *settings);

/* explain.c */

MusterStatus status_of_outcome(Outcome outcome);

/* Each gives a sentence that lasts as long as `at`. The first may give NULL. */
const char *say_why_it_ended(MusterNode *at, const MusterAgents *agents, uint32_t row,
                             const Tree *tree, const Node *node);
const char *say_why_it_runs(MusterNode *at, const Node *node);

void tree_explain(const MusterAgents *agent, const void *settings, MusterNode *node);
