/* Changes to a tree. They are made on a draft of the project, which is then written as one edit. */
#pragma once

#include "editor/state/state.h"
#include "editor/tree/nodes.h"

typedef struct Draft {
    const MusterCatalog *catalog;
    const char *brain;
    MusterValue *tree; /* the whole project, with what its documents inherit */
} Draft;

/* Where a node goes, as seen from a line. */
typedef enum Where {
    WHERE_BEFORE,
    WHERE_AFTER,
    WHERE_FIRST_WITHIN,
    WHERE_LAST_WITHIN,
} Where;

Draft draft_begin(EditorState *state, const char *brain);
void draft_clear(Draft *draft);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Draft, draft_clear)

/* Writes what differs, and lists the plugins of the nodes in the project. */
bool draft_commit(const Draft *draft, EditorState *state, const char *label);

/* Returns the path that the node has afterwards. Where there is room for only one node and it is
 * taken, a new sequence holds both. */
char *draft_put(Draft *draft, const char *anchor, Where where, const MusterValue *node);

/* The same for a list of nodes, and for the nodes at some paths, which end up side by side. None of
 * those may be within another, or hold the anchor. */
GStrv draft_put_all(Draft *draft, const char *anchor, Where where, const MusterValue *nodes);
GStrv draft_move(Draft *draft, const char *const *paths, const char *anchor, Where where);

/* A list of the nodes at the paths. */
MusterValue *draft_dup_nodes(const Draft *draft, const char *const *paths);

void draft_switch(Draft *draft, const char *path, bool is_enabled);

/* The paths are in the order of their lines. */
void draft_remove(Draft *draft, const char *const *paths);

/* Puts `other` in the place of the node. It takes over what the node had only for being there, such
 * as a weight. */
void draft_replace(Draft *draft, const char *path, const MusterValue *other);

/* Puts the node into `wrapper`, and that in its place. */
void draft_wrap(Draft *draft, const char *path, const MusterValue *wrapper);

/* Puts the node's children in its place. */
void draft_unwrap(Draft *draft, const char *path);

/* Makes the node the root of a new subtree, and leaves a call in its place. */
void draft_extract(Draft *draft, const char *path, const char *name);

/* Copies the sensors and subtrees that the node names, and that the brain lacks, from the brain
 * document `origin`. */
void draft_bring_along(Draft *draft, const MusterValue *node, const MusterValue *origin);

/* `changed` is the node at `path` as another kind, which this gives the node's children. NULL if it
 * has no room for them. */
MusterValue *node_dup_with_children(const MusterSource *source, const char *path,
                                    const MusterValue *changed);
