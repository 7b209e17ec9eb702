/* Carries an agent through an edit to its tree. A node is the same if it is of the same kind and at
 * the same place. The agent goes on if all its running nodes are, and otherwise the host has it
 * leave its guards, and it starts afresh with only its cooldowns. */
#include "nodes.h"

#include <string.h>

typedef struct Carrying {
    const MusterAgents *agent;
    const MusterAgents *old_agent;
    uint32_t row;
    const Tree *tree;
    const Tree *old_tree;
} Carrying;

static const Node *find_same(const Tree *tree, const Node *old)
{
    const Node *parent = old->parent ? find_same(tree, old->parent) : NULL;
    const Node *found = old->parent ? NULL : tree->nodes[0];

    for (uint32_t i = 0; parent && i < parent->child_count; i++) {
        if (strcmp(parent->children[i]->path, old->path) == 0)
            found = parent->children[i];
    }
    return found && found->info == old->info && strcmp(found->path, old->path) == 0 ? found : NULL;
}

static uint16_t find_index(const Carrying *carrying, uint32_t old)
{
    const Node *same = old < carrying->old_tree->node_count
                           ? find_same(carrying->tree, carrying->old_tree->nodes[old])
                           : NULL;

    return same ? same->index : UINT16_MAX;
}

/* The host tells the calls of one subtree apart by their order. */
static uint32_t count_earlier_calls(const Tree *tree, const Node *node)
{
    uint32_t count = 0;

    for (uint32_t i = 0; i < node->index; i++)
        count += tree->nodes[i]->steps && strcmp(tree->nodes[i]->path, node->path) == 0;
    return count;
}

/* Its place among its siblings, which changes as those before it are switched on or off. */
static uint16_t find_rank(const Node *node)
{
    uint16_t rank = 0;

    while (node->parent && node->parent->children[rank] != node)
        rank++;
    return rank;
}

static bool can_go_on(const Carrying *carrying)
{
    for (uint32_t i = 0; i < carrying->old_tree->node_count; i++) {
        const Node *old = carrying->old_tree->nodes[i];
        if (state_of(carrying->old_agent, old, carrying->row)->phase == PHASE_IDLE)
            continue;

        const Node *same = find_same(carrying->tree, old);

        if (!same || same->runner != old->runner || find_rank(same) != find_rank(old) ||
            (old->steps && count_earlier_calls(carrying->tree, same) !=
                               count_earlier_calls(carrying->old_tree, old)))
            return false;
    }
    return true;
}

static void carry_node(const Carrying *carrying, const Node *old, const Node *same)
{
    State *state = state_of(carrying->agent, same, carrying->row);
    bool has_same_extras =
        same->child_count == old->child_count && same->watch_count == old->watch_count;
    size_t extras = same->watch_count + (size_t)same->info->memory_per_child * same->child_count;

    *state = *state_of(carrying->old_agent, old, carrying->row);
    memcpy(memory_at(carrying->agent, carrying->row, same->memory),
           memory_at(carrying->old_agent, carrying->row, old->memory),
           same->info->memory_size + (has_same_extras ? extras : 0));

    bool is_idle = state->phase == PHASE_IDLE;

    if (state->flags & STATE_ABORTING || (is_idle && state->outcome == OUTCOME_ABORTED))
        state->other = find_index(carrying, state->other);
    if (is_idle && state->outcome == OUTCOME_ABORTED && state->other == UINT16_MAX)
        state->outcome = OUTCOME_NONE;
}

bool tree_carry(const MusterAgents *agent, const void *settings, const MusterBrainBefore *before)
{
    const Carrying carrying = {agent, before->agent, agent->rows[0], settings, before->settings};

    if (carrying.tree->node_count == 0 || carrying.old_tree->node_count == 0)
        return false;

    bool goes_on = before->keeps_steps && can_go_on(&carrying);
    const Mind *old_mind = mind_of(before->agent, carrying.row);
    Mind *mind = mind_of(agent, carrying.row);

    for (uint32_t i = 0; i < carrying.old_tree->node_count; i++) {
        const Node *old = carrying.old_tree->nodes[i];
        const Node *same = find_same(carrying.tree, old);

        if (same && goes_on)
            carry_node(&carrying, old, same);
        else if (same && same->info == &cooldown_node)
            *(Deadline *)memory_at(agent, carrying.row, same->memory) =
                *(const Deadline *)memory_at(before->agent, carrying.row, old->memory);
    }
    if (!goes_on)
        return false;

    *mind = *old_mind;
    mind->is_restless = true;
    mind->is_hopping = false;
    mind->doing = (uint16_t)(find_index(&carrying, old_mind->doing - 1u) + 1);
    for (uint32_t i = 0; i < carrying.tree->runner_count && i < carrying.old_tree->runner_count;
         i++)
        mind->waiters[i] = (uint16_t)(find_index(&carrying, old_mind->waiters[i] - 1u) + 1);
    return true;
}
