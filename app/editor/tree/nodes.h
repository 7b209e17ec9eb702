/* A behaviour tree as its document holds it. Where a node keeps its children is read from the
 * descriptors, so the nodes of plugins are like any other. */
#pragma once

#include <muster/source.h>
#include <muster/tools/catalog.h>

/* The key that says a node's kind. */
#define NODE_KEY "node"

/* The key by which a node is switched off. */
#define ENABLED_KEY "enabled"

typedef enum LineRole {
    LINE_HEADING, /* the brain or a subtree, which holds a root */
    LINE_NODE,
} LineRole;

/* One line of the tree view. Its value and descriptor last as long as the source. */
typedef struct Line {
    LineRole role;
    char *path;
    const MusterSetting *setting;
    const MusterValue *value;
    guint depth;
    guint below;  /* how many of the following lines are within it */
    bool is_last; /* among its parent's children */
    bool is_off;  /* it is switched off, or all within it is, or what it is within */
} Line;

/* The brain's tree and then its subtrees, parents first. */
GArray *nodes_list_lines(const MusterSource *source, const char *brain);

/* Whether the node itself is switched on. */
bool node_is_enabled(const MusterValue *node);

bool setting_is_node(const MusterSetting *setting);

/* Whether it is a node or a list of them. */
bool setting_holds_nodes(const MusterSetting *setting);

/* The field in which a node or a heading takes a further child: the first for a single node that is
 * empty, or else the first of all. NULL for a leaf. */
const MusterSetting *nodes_find_slot(const MusterCatalog *catalog, const MusterSetting *setting,
                                     const MusterValue *value);

/* The same for a new node of a kind. */
const MusterSetting *kind_find_slot(const MusterKind *kind);

/* The children of a node, in order. The array borrows them. */
GPtrArray *nodes_list_children(const MusterCatalog *catalog, const MusterSetting *setting,
                               const MusterValue *value);
