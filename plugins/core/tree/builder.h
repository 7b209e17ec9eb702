/* What the parts of linking a tree share. */
#pragma once

#include "nodes.h"

/* A root or a subtree while it is written out. */
typedef struct Frame {
    const struct Frame *caller;
    const char *path;     /* of its top node */
    const char *document; /* in which that is written */
    MusterScope scope;
} Frame;

typedef struct Builder {
    MusterLinker *linker;
    Node **nodes; /* with room for TREE_MAX_NODES */
    uint32_t node_count;
    bool is_too_large;
    bool is_off; /* what it builds is switched off, and gets no warnings */

    /* The brain's own subtrees, and for each whether it has been written out. */
    MusterList subtrees;
    bool *is_called;
} Builder;

/* link.c */

/* Whether the setting is a child, or a list of them. */
bool holds_nodes(const MusterSetting *setting);

/* Adds a node and all below it to `parent`, which is NULL for a root. */
void build_node(Builder *builder, const Frame *frame, Node *parent, const MusterTreeChild *written,
                const char *path);

/* subtrees.c */

extern const MusterSetting subtree_setting;
extern const MusterSetting root_setting;

void build_call(Builder *builder, const Frame *caller, Node *node);

/* Finds the mistakes in the subtrees that the brain does not call. Other brains may. */
void try_uncalled_subtrees(Builder *builder);

/* check.c */

/* Warns of what cannot work at a node whose children have been checked. */
void check_node(const Builder *builder, const Frame *frame, Node *node);

/* The id of one of a list's steps, such as "core.move". */
const char *find_step_id(MusterLinker *linker, const char *list, uint32_t index);

/* layout.c */

/* The nearest `take` above the node, or NULL. */
const Node *find_take(const Node *node);

/* Gives the nodes their memory, runners, steps and activities. */
void lay_out(const Builder *builder, Tree *tree);
