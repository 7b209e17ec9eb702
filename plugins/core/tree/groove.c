/* A tree of steps that take no time ends on every tick, and mostly comes to the same leaf again. An
 * agent then stays at that leaf, and only the formulas on the way there are read, in the order in
 * which a walk would read them. That is possible where the way has nothing else that a walk would
 * change, and the tree succeeds with the leaf. */
#include "nodes.h"

#include <string.h>

static bool ends_with(const Node *sequence, const Node *last)
{
    for (uint32_t i = 0; i + 1 < sequence->child_count; i++) {
        if (sequence->children[i]->info != &condition_node)
            return false;
    }
    return sequence->children[sequence->child_count - 1] == last;
}

bool groove_is_possible(const Node *leaf)
{
    for (const Node *node = leaf; node->parent; node = node->parent) {
        const MusterTreeNodeInfo *info = node->parent->info;

        if (info != &selector_node && info != &guard_node && info != &subtree_node &&
            info != &succeed_node && !(info == &sequence_node && ends_with(node->parent, node)))
            return false;
    }
    return leaf->info == &do_node;
}

/* Leaves in `picked` those whom the branch would not fail at once. */
static void keep_entering(const Node *branch, Picked *picked)
{
    uint32_t next = 0;

    if (picked->agents.count > 0 && node_is_gate(branch) && branch->info != &take_node)
        gate_sift(branch, picked);
    while (branch->info == &sequence_node && next < branch->child_count &&
           branch->children[next]->info == &condition_node)
        keep_entering(branch->children[next++], picked);

    if (next < branch->child_count &&
        (branch->info == &sequence_node || branch->info == &guard_node ||
         branch->info == &subtree_node))
        keep_entering(branch->children[next], picked);
}

/* Takes `some` out of the rows, among which they are in the same order. Returns how many are left.
 */
static uint32_t drop(uint32_t *rows, uint32_t count, const MusterAgents *some)
{
    uint32_t dropped = 0;

    for (uint32_t i = 0; some->count > 0 && some->count < count && i < count; i++) {
        if (dropped < some->count && rows[i] == some->rows[dropped])
            dropped++;
        else
            rows[i - dropped] = rows[i];
    }
    return count - some->count;
}

/* Only the rows of those who are picked count here, and not their indices. */
static void pick_all(Picked *picked, const MusterAgents *agents)
{
    picked_init(picked, agents);
    picked->agents.count = agents->count;
    memcpy(picked->rows, agents->rows, agents->count * sizeof *agents->rows);
    memset(picked->indices, 0, agents->count * sizeof *picked->indices);
}

/* Leaves in `picked` those whom the branch would fail at once. */
static void keep_refused(const Node *branch, Picked *picked)
{
    Picked entering;

    if (branch->info == &selector_node) {
        for (uint32_t i = 0; i < branch->child_count; i++)
            keep_refused(branch->children[i], picked);
    } else {
        pick_all(&entering, &picked->agents);
        keep_entering(branch, &entering);
        picked->agents.count = drop(picked->rows, picked->agents.count, &entering.agents);
    }
}

/* A walk would have found the earlier branches closed. */
static void close_watches(const Node *selector, const Node *child, const MusterAgents *agents)
{
    for (uint32_t number = 0;
         number < selector->watch_count &&
         selector->children[selector->watches[number].child]->index < child->index;
         number++) {
        for (uint32_t i = 0; i < agents->count; i++)
            *(uint8_t *)memory_at(agents, agents->rows[i], selector->memory + number) = false;
    }
}

/* Leaves in `picked` those whom a walk from the root would take to the node. */
static void keep_coming(const Node *node, Picked *picked)
{
    const Node *parent = node->parent;

    if (!parent)
        return;

    keep_coming(parent, picked);
    if (parent->info == &guard_node)
        gate_sift(parent, picked);
    for (uint32_t i = 0; parent->children[i] != node; i++)
        (parent->info == &selector_node ? keep_refused : keep_entering)(parent->children[i],
                                                                        picked);
    close_watches(parent, node, &picked->agents);
}

void groove_go_again(const MusterAgents *agents, const Node *leaf, Group *group)
{
    MusterAgents all = agents_in(agents, group);
    Picked staying;

    pick_all(&staying, &all);
    keep_coming(leaf, &staying);
    record_round(&staying.agents, leaf);
    brains->start_again(&staying.agents, leaf->runner, leaf->steps);
    group->count = drop(group->rows, group->count, &staying.agents);
}
