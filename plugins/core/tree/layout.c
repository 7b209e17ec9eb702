/* Gives the nodes of a tree their memory, runners, steps and activities. */
#include "builder.h"

#include <string.h>

static uint32_t larger(uint32_t a, uint32_t b)
{
    return a > b ? a : b;
}

/* The node's place in the tree goes in, as a subtree's nodes have one path for all its calls. */
static uint32_t find_site(const Node *node)
{
    uint32_t site = 2166136261u + node->index;

    for (const char *at = node->path; *at; at++)
        site = (site ^ (uint8_t)*at) * 16777619u;
    return site;
}

const Node *find_take(const Node *node)
{
    for (node = node->parent; node && node->info != &take_node;)
        node = node->parent;
    return node;
}

static void add_steps(MusterLinker *linker, Node *node)
{
    const Node *take = find_take(node);
    const MusterFormula *target = take ? ((const Take *)take->settings)->target : NULL;

    node->groove = groove_find_start(node);
    if (node->info == &do_node)
        node->steps = brains->add_steps(linker, ((const Do *)node->settings)->steps,
                                        brains->join(linker, node->path, "do"), target,
                                        node->groove ? MUSTER_STEPS_LAST : 0);
    else if (node->info == &leave_node)
        node->steps = brains->add_steps(linker, ((const Guard *)node->settings)->leave, node->path,
                                        target, MUSTER_STEPS_OWED);
    else if (node->info == &claim_node)
        node->steps = brains->add_steps(
            linker, (MusterList){0}, brains->join(linker, node->path, "target"), target,
            MUSTER_STEPS_RESERVE | MUSTER_STEPS_HOLD |
                (((const Take *)node->settings)->queues ? MUSTER_STEPS_QUEUE : 0));
    node->aim = take ? take->memory : 0;
}

/* A leaf in no named branch goes by its first step, or else by its kind. */
static const char *name_leaf(MusterLinker *linker, const Node *leaf)
{
    const char *id = leaf->info == &do_node
                         ? find_step_id(linker, brains->join(linker, leaf->path, "do"), 0)
                         : leaf->info->id;
    const char *dot = strchr(id, '.');

    return dot ? dot + 1 : id;
}

static void add_activity(MusterLinker *linker, Node *node)
{
    MusterActivity activity = {node->path, node->name, node->label, MUSTER_REFERS_ACTION};
    bool may_work = node->child_count == 0 && node->info->id && node->info != &condition_node;

    if (node->info == &take_node)
        node->pursuit = brains->add_activity(
            linker, &(MusterActivity){brains->join(linker, node->path, "target"), node->name});
    node->leaf_name = may_work ? name_leaf(linker, node) : NULL;
    if (node->parent) {
        node->owner = node->parent->owner;
        node->teller = node->parent->info == &parallel_node ? NULL : node->parent->teller;
    }
    if (!*node->name && (node->teller || !may_work))
        return;

    node->teller = node;
    if (*node->name || !node->owner)
        node->owner = node;
    if (*node->name)
        node->activity = brains->add_activity(linker, &activity);
    else
        activity.name = node->leaf_name;

    activity.refers = MUSTER_REFERS_NOTHING;
    node->resumed = brains->add_activity(linker, &activity);
    if (!*node->name)
        node->activity = node->resumed;
}

/* As assign_runners. A parallel's first child has its branch, unless a named node goes on there. */
static uint32_t assign_branches(Node *node, uint32_t own, uint32_t spare)
{
    uint32_t end = spare;

    node->branch = own < MUSTER_BRAIN_MAX_BRANCHES ? own : MUSTER_BRAIN_MAX_BRANCHES - 1;
    for (uint32_t i = 0; i < node->child_count; i++) {
        if (node->info == &parallel_node && (i > 0 || node->teller))
            end = assign_branches(node->children[i], end, end + 1);
        else
            end = larger(end, assign_branches(node->children[i], own, spare));
    }
    return end;
}

/* The node may use the runner `own`, and those from `spare` on. Returns the first that it leaves.
 */
static uint32_t assign_runners(Node *node, uint32_t own, uint32_t spare)
{
    uint32_t end = spare;

    node->runner = node->info == &claim_node ? spare++ : own;
    for (uint32_t i = 0; i < node->child_count; i++) {
        if (node->info == &parallel_node && i > 0)
            end = assign_runners(node->children[i], end, end + 1);
        else
            end = larger(end, assign_runners(node->children[i], own, spare));
    }
    return end;
}

/* How many guards with steps for leaving an agent can be within together. */
static uint32_t count_leaves_owed(const Node *node)
{
    uint32_t count = 0;

    for (uint32_t i = 0; i < node->child_count; i++) {
        uint32_t owed = count_leaves_owed(node->children[i]);

        count = node->info == &parallel_node ? count + owed : larger(count, owed);
    }
    return count + (node->info == &leave_node);
}

static bool is_asked_on_every_tick(const Node *node)
{
    const Guard *guard = node->settings;

    if (node->info == &guard_node)
        return guard->keeps_watch && guard->when;
    if (node->info == &selector_node)
        return node->watch_count > 0;
    return node->info->flags & MUSTER_TREE_WATCHES;
}

void lay_out(const Builder *builder, Tree *tree)
{
    MusterLinker *linker = builder->linker;

    tree->runner_count = assign_runners(builder->nodes[0], 0, 1);

    uint64_t size = (sizeof(Mind) + tree->runner_count * sizeof(uint16_t) + 3) / 4 * 4;

    for (uint32_t i = 0; i < builder->node_count; i++) {
        Node *node = builder->nodes[i];

        if (node->info == &selector_node)
            selector_link(linker, node);
        node->state = (uint32_t)size;
        node->memory = node->state + sizeof(State);
        size += sizeof(State) + (node->info->memory_size + node->watch_count +
                                 (uint64_t)node->info->memory_per_child * node->child_count + 3) /
                                    4 * 4;
        node->site = find_site(node);
        node->watches_child = is_asked_on_every_tick(node);
        if (node->parent)
            node->watched = node->parent->watches_child ? node : node->parent->watched;
        linker->travels |= (node->info->flags & MUSTER_TREE_TRAVELS) != 0;
        add_steps(linker, node);
        add_activity(linker, node);
    }

    tree->nodes = memcpy(brains->alloc(linker, builder->node_count * sizeof(Node *)),
                         (const void *)builder->nodes, builder->node_count * sizeof(Node *));
    tree->node_count = builder->node_count;
    tree->branch_count = assign_branches(builder->nodes[0], 0, 1);
    linker->runner_count = larger(tree->runner_count, count_leaves_owed(builder->nodes[0]));
    linker->memory_size = size < UINT32_MAX ? (uint32_t)size : UINT32_MAX;
}
