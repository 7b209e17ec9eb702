/* Nodes for the behaviour trees of the `core` plugin.
 *
 * A node is asked what to do when it begins, when a child has ended, and once a tick while it
 * waits. It answers for a group of agents at once. The tree runs the children, aborts them, and
 * keeps the results. A node's children are its settings that have MUSTER_TREE_CHILD or
 * MUSTER_TREE_CHILDREN, numbered from zero in that order. */
#pragma once

#include <muster/plugin/brain.h>

#define MUSTER_TREE_FAMILY "core.node"

/* A compiled node, as its parent's settings hold it. */
typedef struct MusterTreeChild {
    MusterVariant variant;
    const char *name;
    const char *label;
    bool is_enabled; /* a node never sees a child that is not */
    const void *reserved[2];
} MusterTreeChild;

/* The descriptor rows that every node has. */
#define MUSTER_TREE_SHARED_SETTINGS                                                                \
    {.name = "name",                                                                               \
     .type = MUSTER_SETTING_STRING,                                                                \
     .refers = MUSTER_REFERS_ACTION,                                                               \
     .flags = MUSTER_SETTING_DECLARES,                                                             \
     .label = MUSTER_TEXT("Name"),                                                                 \
     .help = MUSTER_TEXT("With a name it counts as an action, for scenarios and breakpoints"),     \
     MUSTER_AT(MusterTreeChild, name)},                                                            \
        {.name = "label",                                                                          \
         .type = MUSTER_SETTING_STRING,                                                            \
         .flags = MUSTER_SETTING_TRANSLATED | MUSTER_SETTING_ADVANCED,                             \
         .label = MUSTER_TEXT("Label"),                                                            \
         .help = MUSTER_TEXT("What players are told that it is doing, in place of its name"),      \
         MUSTER_AT(MusterTreeChild, label)},                                                       \
    {                                                                                              \
        .name = "enabled", .type = MUSTER_SETTING_BOOL, .initial = "true",                         \
        .label = MUSTER_TEXT("Switched on"),                                                       \
        .help = MUSTER_TEXT("Switched off, the tree runs as if the node were not there"),          \
        MUSTER_AT(MusterTreeChild, is_enabled)                                                     \
    }

static const MusterSetting muster_tree_shared_settings[] = {MUSTER_TREE_SHARED_SETTINGS, {0}};

/* The members of a descriptor row for one child, which compiles to a MusterTreeChild. */
#define MUSTER_TREE_CHILD                                                                          \
    .type = MUSTER_SETTING_VARIANT, .family = MUSTER_TREE_FAMILY, .label = MUSTER_TEXT("Node"),    \
    .flags = MUSTER_SETTING_HIDDEN, .fields = muster_tree_shared_settings

/* The same for a MusterList of them. */
#define MUSTER_TREE_CHILDREN                                                                       \
    .type = MUSTER_SETTING_LIST, .label = MUSTER_TEXT("Children"), .flags = MUSTER_SETTING_HIDDEN, \
    .element = &(const MusterSetting)                                                              \
    {                                                                                              \
        MUSTER_TREE_CHILD, .size = sizeof(MusterTreeChild)                                         \
    }

typedef enum MusterTreeEvent {
    MUSTER_TREE_BEGUN,
    MUSTER_TREE_CHILD_SUCCEEDED,
    MUSTER_TREE_CHILD_FAILED,
    MUSTER_TREE_TICKED,  /* it waits, or it watches a running child */
    MUSTER_TREE_ABORTED, /* its child has stopped already, and the answer is not read */
} MusterTreeEvent;

/* Any but the first aborts a running child, and takes effect once that has stopped. */
typedef enum MusterTreeAnswer {
    MUSTER_TREE_CARRY_ON, /* until the next tick, or until the running child ends */
    MUSTER_TREE_SUCCEED,
    MUSTER_TREE_FAIL,
    MUSTER_TREE_RUN_CHILD,
} MusterTreeAnswer;

/* One agent's question, and the place for its answer. */
typedef struct MusterTreeTurn {
    uint8_t event;  /* MusterTreeEvent */
    uint8_t answer; /* MusterTreeAnswer; CARRY_ON unless the node says otherwise */
    uint8_t reason; /* for the answer: one of the node's `reasons` counted from 1, or zero */
    uint8_t reserved;
    uint16_t
        child; /* the one that runs or ran last, zero at first; in the answer, the one to run */
    uint16_t cause; /* the tree's own */
} MusterTreeTurn;

/* Some agents at one node. */
typedef struct MusterTreeCall {
    MusterAgents agents; /* with the targets that the branch has taken */
    const void *settings;
    uint32_t child_count;
    uint32_t site;    /* for random numbers */
    uint32_t memory;  /* see muster_tree_memory */
    const void *node; /* the tree's own */
} MusterTreeCall;

/* The node's memory for the call's agent `index`, aligned to 4. It is zero at first, and is kept
 * from one run to the next. The rules of muster_agent_memory hold for it. */
static inline void *muster_tree_memory(const MusterTreeCall *call, uint32_t index)
{
    return (char *)muster_agent_memory(&call->agents, call->agents.rows[index]) + call->memory;
}

typedef enum MusterTreeFlags {
    /* It is asked once a tick also while a child runs, before that child's steps. */
    MUSTER_TREE_WATCHES = 1 << 0,
    /* It calls MusterBrainTable.approach. */
    MUSTER_TREE_TRAVELS = 1 << 1,
} MusterTreeFlags;

/* A kind of node. It lasts as long as the plugin. */
typedef struct MusterTreeNodeInfo {
    uint32_t size;
    const char *id;
    const char *label;
    const char *help;
    const MusterSetting *settings;
    uint32_t settings_size;
    uint32_t memory_size;
    uint32_t memory_per_child; /* further bytes */
    uint32_t flags;            /* MusterTreeFlags */

    /* Parallel. turns[i] belongs to the call's agent i. */
    void (*run)(const MusterTreeCall *call, MusterTreeTurn *turns);

    /* Optional: whole sentences that say why it ends or aborts a child, and then NULL. */
    const char *const *reasons;

    /* Optional, on any thread. Adds to `node` how things stand for the call's one agent. */
    void (*explain)(const MusterTreeCall *call, MusterNode *node);
} MusterTreeNodeInfo;

/* During `load`. */
static inline bool muster_tree_add_node(const MusterHost *host, const MusterBrainTable *brains,
                                        const MusterTreeNodeInfo *info)
{
    const MusterVariantInfo variant = {
        sizeof(MusterVariantInfo),
        MUSTER_TREE_FAMILY,
        info->id,
        info->label,
        info->help,
        info->settings,
        info->settings_size,
        info,
    };

    return brains->add_variant(host, &variant);
}
