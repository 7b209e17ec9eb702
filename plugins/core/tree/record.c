/* Tells the host what an agent is at. A named node begins with the first leaf within it that sets
 * to work, so a branch whose conditions fail has not been an action. Of those that run side by
 * side, the agent is at the one that began first, and the others are only counted. */
#include "nodes.h"

/* `first` is the node that tells why: the one that begins, or the leaf if it only goes on. */
static void begin(const Walk *walk, const Node *first, uint32_t activity, const Node *leaf,
                  uint32_t row)
{
    const MusterAgents *agents = &walk->agents;

    if (row == walk->watched)
        why->begins_because(agents, row, "%s", say_why_it_runs(why->scratch(agents, row), first));
    brains->begin(agents, row, activity, aim_of(agents, leaf, row));
}

/* NULL if it is at none. */
static const Node *find_present(const MusterAgents *agents, const Tree *tree, uint32_t row)
{
    uint32_t index = mind_of(agents, row)->doing - 1u;

    return index < tree->node_count &&
                   state_of(agents, tree->nodes[index], row)->flags & STATE_ANNOUNCED
               ? tree->nodes[index]
               : NULL;
}

static bool is_within(const Node *node, const Node *outer)
{
    return node && (node == outer || is_within(node->parent, outer));
}

static void take_up(const Walk *walk, const Node *owner, uint32_t row)
{
    Mind *mind = mind_of(&walk->agents, row);

    mind->doing = (uint16_t)(owner->index + 1);
    mind->has_worked = false;
}

/* Returns whether any activity began. */
static bool announce(const Walk *walk, const Node *owner, const Node *leaf, uint32_t row)
{
    State *state = owner ? state_of(&walk->agents, owner, row) : NULL;

    if (!state || state->flags & STATE_ANNOUNCED)
        return false;

    announce(walk, owner->parent ? owner->parent->owner : NULL, leaf, row);

    const Node *present = find_present(&walk->agents, walk->tree, row);

    state->flags |= STATE_ANNOUNCED;
    if (!present || is_within(owner, present))
        take_up(walk, owner, row);
    begin(walk, owner, owner->activity, leaf, row);
    return true;
}

void record_work(const Walk *walk, const Node *leaf, uint32_t row)
{
    if (!announce(walk, leaf->owner, leaf, row) && mind_of(&walk->agents, row)->doing == 0) {
        take_up(walk, leaf->owner, row);
        begin(walk, leaf, leaf->owner->resumed, leaf, row);
    }
}

/* The first leaf that has set to work within a node, or NULL. */
static const Node *find_working_leaf(const MusterAgents *agents, const Node *node, uint32_t row)
{
    if (state_of(agents, node, row)->phase == PHASE_IDLE)
        return NULL;
    if (node->child_count == 0)
        return node->owner && state_of(agents, node->owner, row)->flags & STATE_ANNOUNCED ? node
                                                                                          : NULL;

    const Node *leaf = NULL;

    for (uint32_t i = 0; !leaf && i < node->child_count; i++)
        leaf = find_working_leaf(agents, node->children[i], row);
    return leaf;
}

void record_other_branch(const Walk *walk, const Node *parallel, uint32_t row)
{
    const MusterAgents *agents = &walk->agents;
    const Node *leaf =
        mind_of(agents, row)->doing == 0 ? find_working_leaf(agents, parallel, row) : NULL;

    if (!leaf)
        return;

    take_up(walk, leaf->owner, row);
    if (row == walk->watched)
        why->begins_because(agents, row, MUSTER_TEXT("it ran beside what has ended, and goes on"));
    brains->begin(agents, row, leaf->owner->resumed, aim_of(agents, leaf, row));
}

/* Most failures are a branch's way of having nothing to do, and a time limit is a cue. */
static MusterEnding judge(const Tree *tree, const Mind *mind, const State *state)
{
    if (state->outcome == OUTCOME_SUCCEEDED || mind->has_worked)
        return MUSTER_ENDING_DONE;
    if (state->outcome == OUTCOME_FAILED || state->other >= tree->node_count ||
        tree->nodes[state->other]->info != &guard_node)
        return MUSTER_ENDING_MOOT;
    return state->reason == GUARD_BEGAN_TO_HOLD ? MUSTER_ENDING_ABANDONED : MUSTER_ENDING_LEFT;
}

void record_end(const Walk *walk, const Node *owner, uint32_t row)
{
    Mind *mind = mind_of(&walk->agents, row);
    const State *state = state_of(&walk->agents, owner, row);

    if (mind->doing != owner->index + 1)
        return;

    /* A named guard that stops holding has failed, and its branch tells how it was left. */
    if (owner->info == &guard_node && state->outcome == OUTCOME_FAILED)
        state = state_of(&walk->agents, owner->children[0], row);
    if (row == walk->watched) {
        const char *reason = say_why_it_ended(why->scratch(&walk->agents, row), &walk->agents, row,
                                              walk->tree, owner);

        if (reason)
            why->ends_because(&walk->agents, row, "%s", reason);
    }
    mind->doing = 0;
    brains->end(&walk->agents, row, judge(walk->tree, mind, state));
}

/* The leaf that is running, or the first of several that run side by side. */
static const Node *find_running_leaf(const MusterAgents *agent, const Node *node)
{
    for (uint32_t i = 0; i < node->child_count; i++) {
        if (state_of(agent, node->children[i], agent->rows[0])->phase != PHASE_IDLE)
            return find_running_leaf(agent, node->children[i]);
    }
    return node;
}

static const Node *find_announced(const MusterAgents *agent, const Node *node)
{
    while (node && !(state_of(agent, node, agent->rows[0])->flags & STATE_ANNOUNCED))
        node = node->parent;
    return node;
}

void tree_doing(const MusterAgents *agent, const void *settings, MusterDoing *doing)
{
    const Tree *tree = settings;
    if (tree->node_count == 0)
        return;

    const Node *present = find_present(agent, tree, agent->rows[0]);
    const Node *leaf = find_running_leaf(agent, present ? present : tree->nodes[0]);
    const Node *owner = present ? present : find_announced(agent, leaf);
    const Node *outer = owner ? find_announced(agent, owner->parent) : NULL;

    if (owner) {
        doing->activity = owner->activity;
        doing->goal = outer ? outer->activity : MUSTER_NONE;
        doing->target = aim_of(agent, leaf, agent->rows[0]);
    }
}
