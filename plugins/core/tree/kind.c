/* The tree as a kind of brain. */
#include "nodes.h"

static void walk_from_root(const Tree *tree, const MusterAgents *agents, Occasion occasion,
                           const Group *group)
{
    const Walk walk = {tree, *agents, occasion, why->find_watched(agents)};
    const Node *root = tree->nodes[0];
    Group ended;

    ended.count = 0;
    if (group->count > 0)
        root->advance(&walk, root, group, &ended);
    for (uint32_t i = 0; i < ended.count && occasion != OCCASION_STOP; i++)
        brains->finish(agents, ended.rows[i],
                       state_of(agents, root, ended.rows[i])->outcome == OUTCOME_SUCCEEDED);
}

/* Ends the last tick's round of those who have left a groove. */
static void catch_up(const Tree *tree, const MusterAgents *agents, const Group *restless)
{
    MusterAgents some = agents_in(agents, restless);
    uint8_t flags[MUSTER_RANGE_MAX];
    Group untold;

    untold.count = 0;
    brains->progress(&some, 0, flags);
    for (uint32_t i = 0; i < some.count; i++) {
        if (flags[i] & MUSTER_RUN_UNTOLD && mind_of(agents, some.rows[i])->waiters[0])
            group_add(&untold, some.rows[i]);
    }
    walk_from_root(tree, agents, OCCASION_LIST_ENDED, &untold);
}

static void decide(const MusterAgents *agents, const void *settings)
{
    const Tree *tree = settings;
    Group restless;

    if (tree->node_count == 0)
        return;

    list_restless(&(Walk){tree, *agents, OCCASION_TICK, why->find_watched(agents)}, &restless);
    catch_up(tree, agents, &restless);
    for (uint32_t i = 0; i < restless.count; i++) {
        mind_of(agents, restless.rows[i])->is_restless = false;
        if (state_of(agents, tree->nodes[0], restless.rows[i])->phase == PHASE_IDLE)
            node_begin(agents, tree->nodes[0], restless.rows[i]);
    }
    walk_from_root(tree, agents, OCCASION_TICK, &restless);
}

static void list_running(const Tree *tree, const MusterAgents *agents, Group *running)
{
    running->count = 0;
    for (uint32_t i = 0; tree->node_count > 0 && i < agents->count; i++) {
        if (state_of(agents, tree->nodes[0], agents->rows[i])->phase != PHASE_IDLE)
            group_add(running, agents->rows[i]);
    }
}

static void proceed(const MusterAgents *agents, const void *settings)
{
    const Walk walk = {settings, *agents, OCCASION_LIST_ENDED, why->find_watched(agents)};
    uint8_t flags[MUSTER_RANGE_MAX];
    Group walking;

    if (walk.tree->node_count == 0)
        return;

    walking.count = 0;
    brains->progress(agents, 0, flags);
    for (uint32_t i = 0; i < agents->count; i++) {
        uint32_t row = agents->rows[i];

        if (!(mind_of(agents, row)->is_hopping && groove_hop_on(&walk, row, flags[i])) &&
            state_of(agents, walk.tree->nodes[0], row)->phase != PHASE_IDLE)
            group_add(&walking, row);
    }
    walk_from_root(settings, agents, OCCASION_LIST_ENDED, &walking);
}

/* Cooldowns and last results are kept for the next time that the brain runs. */
static void stop(const MusterAgents *agents, const void *settings)
{
    const Tree *tree = settings;
    Group running;

    list_running(tree, agents, &running);
    for (uint32_t i = 0; i < running.count; i++) {
        mind_of(agents, running.rows[i])->last_lists = 0;
        mind_of(agents, running.rows[i])->is_hopping = false;
        node_abort(agents, tree->nodes[0], running.rows[i], UINT16_MAX, 0);
    }
    if (running.count > 0)
        walk_from_root(tree, agents, OCCASION_STOP, &running);
}

/* A named node's cooldown is the node itself, or is reached through nodes with only one child. */
static const Node *find_cooldown(const Node *named)
{
    for (const Node *node = named; node; node = node->child_count == 1 ? node->children[0] : NULL) {
        if (node->info == &cooldown_node)
            return node;
    }
    for (const Node *node = named->parent; node && node->child_count == 1; node = node->parent) {
        if (node->info == &cooldown_node)
            return node;
    }
    return NULL;
}

static uint32_t *ready_tick(const MusterAgents *agent, const void *settings, uint32_t activity)
{
    const Tree *tree = settings;

    for (uint32_t i = 0; i < tree->node_count; i++) {
        const Node *node = tree->nodes[i];
        const Node *cooldown =
            *node->name && node->activity == activity ? find_cooldown(node) : NULL;

        if (cooldown)
            return &((Deadline *)memory_at(agent, agent->rows[0], cooldown->memory))->tick;
    }
    return NULL;
}

static const MusterBrainInfo tree_kind = {
    .size = sizeof(MusterBrainInfo),
    .id = "tree",
    .label = MUSTER_TEXT("Behaviour tree"),
    .help = MUSTER_TEXT("Works through a tree of choices, conditions and steps"),
    NODE_SETTINGS(Tree, tree_settings),
    .link = tree_link,
    .decide = decide,
    .proceed = proceed,
    .stop = stop,
    .doing = tree_doing,
    .is_at = tree_is_at,
    .explain = tree_explain,
    .ready_tick = ready_tick,
    .carry = tree_carry,
    .branches = tree_branches,
};

bool core_add_trees(const MusterHost *host)
{
    static const MusterTreeNodeInfo *const nodes[] = {
        &sequence_node, &selector_node, &parallel_node, &random_node, &condition_node,
        &do_node,       &invert_node,   &succeed_node,  &repeat_node, &retry_node,
        &cooldown_node, &limit_node,    &guard_node,    &take_node,   &subtree_node,
    };
    bool is_added = brains->add_family(host, MUSTER_TREE_FAMILY, "node");

    for (size_t i = 0; is_added && i < sizeof nodes / sizeof *nodes; i++)
        is_added = muster_tree_add_node(host, brains, nodes[i]);
    return is_added && brains->add(host, &tree_kind);
}
