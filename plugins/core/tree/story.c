/* Tells the record of the watched agent what each branch is at, and why. */
#include "nodes.h"

static bool is_told(const MusterAgents *agents, const Node *node, uint32_t row)
{
    return node->teller == node &&
           state_of(agents, node, row)->flags & (STATE_ANNOUNCED | STATE_AT_WORK);
}

static MusterDoing describe(const MusterAgents *agents, const Node *teller, const Node *leaf,
                            uint32_t row)
{
    const Node *outer = teller->parent ? teller->parent->teller : NULL;

    return (MusterDoing){teller->activity,
                         outer && outer->branch == teller->branch ? outer->activity : MUSTER_NONE,
                         aim_of(agents, leaf, row)};
}

/* From the root down to `node`: the tellers that begin, and the innermost of each branch, which may
 * go on after another. `inner` is the branch of the next teller towards the leaf. */
static void tell_path(const Walk *walk, const Node *node, uint32_t inner, const Node *leaf,
                      uint32_t row)
{
    const MusterAgents *agents = &walk->agents;
    bool goes_on = is_told(agents, node, row);

    if (node->parent)
        tell_path(walk, node->parent, node->teller == node ? node->branch : inner, leaf, row);
    if (node->teller != node || (goes_on && node->branch == inner))
        return;

    MusterDoing doing = describe(agents, node, leaf, row);

    why->begins_because(agents, row, "%s",
                        say_why_it_runs(why->scratch(agents, row), goes_on ? leaf : node));
    why->note_work(agents, row, node->branch, &doing);
}

void story_tell_work(const Walk *walk, const Node *leaf, uint32_t row)
{
    tell_path(walk, leaf, MUSTER_NONE, leaf, row);
}

void story_tell_end(const Walk *walk, const Node *teller, uint32_t row)
{
    const MusterAgents *agents = &walk->agents;
    const char *reason =
        say_why_it_ended(why->scratch(agents, row), agents, row, walk->tree, teller);

    if (reason)
        why->ends_because(agents, row, "%s", reason);
    why->note_ending(agents, row, teller->branch, teller->activity,
                     status_of_outcome(find_ending(agents, teller, row)->outcome));
}

static void list_branches(const MusterAgents *agent, const Node *node, MusterDoing *doings)
{
    uint32_t row = agent->rows[0];

    if (state_of(agent, node, row)->phase == PHASE_IDLE)
        return;

    if (node->teller && is_told(agent, node->teller, row))
        doings[node->branch] = describe(agent, node->teller, node, row);
    for (uint32_t i = 0; i < node->child_count; i++)
        list_branches(agent, node->children[i], doings);
}

uint32_t tree_branches(const MusterAgents *agent, const void *settings, MusterDoing *doings)
{
    const Tree *tree = settings;

    if (tree->node_count > 0)
        list_branches(agent, tree->nodes[0], doings);
    return tree->branch_count;
}
