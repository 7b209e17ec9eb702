/* A tree of steps that take no time ends on every tick, and mostly comes to the same leaf again. An
 * agent then stays at that leaf, and only the formulas on the way there are read, in the order in
 * which a walk would read them. That is possible where the way has nothing else that a walk would
 * change, and the tree succeeds with the leaf.
 *
 * Several unnamed leaves at the end of a sequence are one groove, along which the agent hops. */
#include "nodes.h"

#include <string.h>

static bool is_plain(const Node *node)
{
    return node->info == &do_node && !*node->name && ((const Do *)node->settings)->steps.count > 0;
}

/* The first of the leaves with which the sequence ends at `last`, or else `last`. NULL unless only
 * conditions come before that. */
static const Node *find_tail(const Node *sequence, const Node *last)
{
    uint32_t first = sequence->child_count - 1u;

    if (sequence->children[first] != last)
        return NULL;
    while (first > 0 && is_plain(last) && is_plain(sequence->children[first - 1]))
        first--;
    for (uint32_t i = 0; i < first; i++) {
        if (sequence->children[i]->info != &condition_node)
            return NULL;
    }
    return sequence->children[first];
}

const Node *groove_find_start(const Node *leaf)
{
    if (leaf->info != &do_node)
        return NULL;

    for (const Node *node = leaf; node->parent; node = node->parent) {
        const MusterTreeNodeInfo *info = node->parent->info;

        if (info != &selector_node && info != &guard_node && info != &subtree_node &&
            info != &succeed_node && !(info == &sequence_node && find_tail(node->parent, node)))
            return NULL;
    }
    return leaf->parent && leaf->parent->info == &sequence_node ? find_tail(leaf->parent, leaf)
                                                                : leaf;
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

/* Leaves the states as a walk would. Leaves that follow each other have consecutive indices. */
static void hop(const Walk *walk, uint32_t row, const Node *from, const Node *to)
{
    Mind *mind = mind_of(&walk->agents, row);
    State *left = state_of(&walk->agents, from, row);
    State *entered = state_of(&walk->agents, to, row);
    uint8_t flags = left->flags;

    *left = (State){PHASE_IDLE, OUTCOME_SUCCEEDED, .child = NO_CHILD};
    if (row == walk->watched && from->teller == from)
        story_tell_end(walk, from, row);
    if (row == walk->watched)
        story_tell_work(walk, to, row);
    *entered = (State){PHASE_WAITING, entered->outcome, .flags = flags, .child = NO_CHILD};

    state_of(&walk->agents, to->parent, row)->child += (uint16_t)(to->index - from->index);
    mind->waiters[0] = (uint16_t)(to->index + 1);
    mind->doing = (uint16_t)(to->owner->index + 1);
    mind->has_worked = to->owner != to && to->index > from->index;
    mind->is_hopping = !to->groove;
}

void groove_go_again(const Walk *walk, const Node *leaf, Group *group)
{
    MusterAgents all = agents_in(&walk->agents, group);
    const Node *start = leaf->groove;
    Picked staying;

    pick_all(&staying, &all);
    keep_coming(start, &staying);
    for (uint32_t i = 0; start != leaf && i < staying.agents.count; i++)
        hop(walk, staying.rows[i], leaf, start);
    record_round(&staying.agents, start);
    brains->start_again(&staying.agents, start->runner, start->steps);
    group->count = drop(group->rows, group->count, &staying.agents);
}

bool groove_hop_on(const Walk *walk, uint32_t row, uint8_t progress)
{
    Mind *mind = mind_of(&walk->agents, row);
    uint32_t next = mind->waiters[0];

    mind->is_hopping = false;
    if (next == 0 || next >= walk->tree->node_count)
        return false;

    const Node *from = walk->tree->nodes[next - 1];
    const Node *to = walk->tree->nodes[next];

    if (progress == MUSTER_RUN_ENDED && from->parent == to->parent && is_plain(to)) {
        hop(walk, row, from, to);
        brains->start(&walk->agents, row, to->runner, to->steps, muster_target_none());
        return true;
    }
    if (from->owner == from)
        brains->begin(&walk->agents, row, from->resumed, muster_target_none());
    return false;
}
