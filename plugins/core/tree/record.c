/* Tells the host what an agent is at. A named node begins with the first leaf within it that sets
 * to work, so a branch whose conditions fail has not been an action. Of those that run side by
 * side, the agent is at the one that began first, and the others are only counted. */
#include "nodes.h"

static void begin(const Walk *walk, uint32_t activity, const Node *leaf, uint32_t row)
{
    brains->begin(&walk->agents, row, activity, aim_of(&walk->agents, leaf, row));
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
    begin(walk, owner->activity, leaf, row);
    return true;
}

void record_work(const Walk *walk, const Node *leaf, uint32_t row)
{
    if (row == walk->watched)
        story_tell_work(walk, leaf, row);
    state_of(&walk->agents, leaf, row)->flags |= STATE_AT_WORK;
    if (!announce(walk, leaf->owner, leaf, row) && mind_of(&walk->agents, row)->doing == 0) {
        take_up(walk, leaf->owner, row);
        begin(walk, leaf->owner->resumed, leaf, row);
    }
}

static void begin_again(const MusterAgents *agents, const Node *owner, uint32_t row)
{
    if (owner->parent && owner->parent->owner)
        begin_again(agents, owner->parent->owner, row);
    brains->begin(agents, row, owner->activity, muster_target_none());
}

/* Only named nodes are counted, and a leaf without one is as good as still at work. */
void record_round(const MusterAgents *agents, const Node *leaf)
{
    for (uint32_t i = 0; *leaf->owner->name && i < agents->count; i++) {
        brains->end(agents, agents->rows[i], MUSTER_ENDING_DONE);
        begin_again(agents, leaf->owner, agents->rows[i]);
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
    begin(walk, leaf->owner->resumed, leaf, row);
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

const State *find_ending(const MusterAgents *agents, const Node *node, uint32_t row)
{
    const State *state = state_of(agents, node, row);

    return node->info == &guard_node && state->outcome == OUTCOME_FAILED
               ? state_of(agents, node->children[0], row)
               : state;
}

void record_end(const Walk *walk, const Node *node, uint32_t row)
{
    Mind *mind = mind_of(&walk->agents, row);

    if (row == walk->watched && node->teller == node)
        story_tell_end(walk, node, row);
    if (mind->doing != node->index + 1)
        return;

    mind->doing = 0;
    brains->end(&walk->agents, row, judge(walk->tree, mind, find_ending(&walk->agents, node, row)));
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

bool tree_is_at(const MusterAgents *agent, const void *settings, uint32_t activity)
{
    const Tree *tree = settings;

    for (uint32_t i = 0; i < tree->node_count; i++) {
        const Node *node = tree->nodes[i];

        if ((node->activity == activity || node->resumed == activity) &&
            state_of(agent, node, agent->rows[0])->flags & STATE_ANNOUNCED)
            return true;
    }
    return false;
}
