/* Finds the agents that need a walk on a new tick. Most have steps running and nothing new to
 * learn, and for them only the formulas that could abort those steps are evaluated. Nothing is
 * decided here: the walk evaluates them again for the few. */
#include "nodes.h"

/* Agents whose steps have the same watchers above them. */
typedef struct Vigil {
    MusterAgents agents;
    Group *restless;
} Vigil;

static void alert(const Vigil *vigil, uint32_t row)
{
    Mind *mind = mind_of(&vigil->agents, row);

    if (!mind->is_restless)
        group_add(vigil->restless, row);
    mind->is_restless = true;
}

static void check_guard(const Vigil *vigil, const MusterTreeCall *call)
{
    const MusterFormula *when = ((const Guard *)call->settings)->when;
    float values[MUSTER_RANGE_MAX];

    brains->evaluate(&call->agents, when, values);
    for (uint32_t i = 0, count = call->agents.count; i < count; i++) {
        if (!muster_is_true(values[i]))
            alert(vigil, call->agents.rows[i]);
    }
}

static void find_open(const MusterTreeCall *call, const Watch *watch, float *is_open)
{
    const MusterFormula *when = ((const Guard *)watch->guard->settings)->when;
    Picked picked;

    if (watch->gate_count == 1 && when) {
        brains->evaluate(&call->agents, when, is_open);
        return;
    }

    picked_init(&picked, &call->agents);
    for (uint32_t i = 0; i < call->agents.count; i++) {
        picked_add(&picked, &call->agents, i);
        is_open[i] = false;
    }
    watch_sift(watch, &picked);
    for (uint32_t i = 0; i < picked.agents.count; i++)
        is_open[picked.indices[i]] = true;
}

static void check_selector(const Vigil *vigil, const MusterTreeCall *call, const Node *running)
{
    const Node *selector = call->node;
    const uint32_t *rows = call->agents.rows;
    size_t stride = call->agents.memory_stride;

    for (uint32_t number = 0; number < selector->watch_count; number++) {
        const Watch *watch = &selector->watches[number];
        const uint8_t *was_open = (const uint8_t *)call->agents.memory + call->memory + number;
        float is_open[MUSTER_RANGE_MAX];

        if (selector->children[watch->child]->index >= running->index)
            break;

        find_open(call, watch, is_open);
        for (size_t i = 0, count = call->agents.count; i < count; i++) {
            if (muster_is_true(is_open[i]) != was_open[rows[i] * stride])
                alert(vigil, rows[i]);
        }
    }
}

/* The nodes of plugins are asked on every tick. */
static void check_watcher(const Vigil *vigil, const Node *watcher, const Node *running)
{
    MusterTarget targets[MUSTER_RANGE_MAX];
    MusterTreeCall call = node_call(&vigil->agents, watcher, targets);

    if (watcher->info == &guard_node) {
        check_guard(vigil, &call);
    } else if (watcher->info == &selector_node) {
        check_selector(vigil, &call, running);
    } else {
        for (uint32_t i = 0; i < call.agents.count; i++) {
            const Deadline *deadline = muster_tree_memory(&call, i);

            if (watcher->info != &limit_node || call.agents.tick >= deadline->tick)
                alert(vigil, call.agents.rows[i]);
        }
    }
}

/* Moves the first of the group to `some`, with all who have the same one of `nodes`, which is
 * returned. */
static const Node *split_off(Group *group, const Node **nodes, Group *some)
{
    const Node *first = nodes[0];
    uint32_t together = 0;
    uint32_t others = 0;

    for (uint32_t i = 0, count = group->count; i < count; i++) {
        const Node *each = nodes[i];

        some->rows[together] = group->rows[others] = group->rows[i];
        nodes[others] = each;
        together += each == first;
        others += each != first;
    }
    group->count = others;
    some->count = together;
    return first;
}

/* `leaves` has for each of the group the node at which its steps are through. */
static void check_grooves(const Walk *walk, Group *group, const Node **leaves, Group *restless)
{
    while (group->count > 0) {
        Group some;

        groove_go_again(walk, split_off(group, leaves, &some), &some);
        for (uint32_t i = 0; i < some.count; i++)
            alert(&(Vigil){walk->agents, restless}, some.rows[i]);
    }
}

/* `watched` has for each of the group the `watched` of the node that it waits at. */
static void check_watchers(const MusterAgents *agents, Group *group, const Node **watched,
                           Group *restless)
{
    while (group->count > 0) {
        Group some;
        const Node *first = split_off(group, watched, &some);
        Vigil vigil = {agents_in(agents, &some), restless};

        for (const Node *node = first; node; node = node->parent->watched)
            check_watcher(&vigil, node->parent, node);
    }
}

/* A tick that ran out of time has not told the brain of the lists that ended in it. */
static void check_runner(const Walk *walk, uint32_t runner, Group *restless)
{
    const Tree *tree = walk->tree;
    const MusterAgents *agents = &walk->agents;
    const MusterAgents all = *agents;
    const Node *watched[MUSTER_RANGE_MAX];
    uint8_t flags[MUSTER_RANGE_MAX];
    const Node *leaves[MUSTER_RANGE_MAX];
    uint32_t count = 0;
    Group group;
    Group through;

    through.count = 0;
    brains->progress(agents, runner, flags);
    for (uint32_t i = 0; i < all.count; i++) {
        const Mind *mind = mind_of(&all, all.rows[i]);
        uint32_t waiter = mind->waiters[runner] - 1u;

        if (waiter >= tree->node_count || mind->is_restless)
            continue;

        group.rows[count] = all.rows[i];
        watched[count] = tree->nodes[waiter]->watched;
        if (!list_is_over(flags[i])) {
            count += watched[count] != NULL;
        } else if (flags[i] & MUSTER_RUN_UNTOLD && tree->nodes[waiter]->groove) {
            leaves[through.count] = tree->nodes[waiter];
            group_add(&through, all.rows[i]);
        } else {
            alert(&(Vigil){all, restless}, all.rows[i]);
        }
    }
    check_grooves(walk, &through, leaves, restless);
    group.count = count;
    check_watchers(agents, &group, watched, restless);
}

void list_restless(const Walk *walk, Group *restless)
{
    const Tree *tree = walk->tree;
    const MusterAgents all = walk->agents;
    uint32_t root = tree->nodes[0]->state;
    uint32_t count = 0;

    for (uint32_t i = 0; i < all.count; i++) {
        Mind *mind = mind_of(&all, all.rows[i]);

        /* Its steps have taken time after all. */
        if (mind->is_hopping)
            groove_hop_on(walk, all.rows[i], 0);
        if (mind->is_restless ||
            ((const State *)memory_at(&all, all.rows[i], root))->phase == PHASE_IDLE) {
            mind->is_restless = true;
            restless->rows[count++] = all.rows[i];
        }
    }
    restless->count = count;

    for (uint32_t runner = 0; runner < tree->runner_count && count < all.count; runner++)
        check_runner(walk, runner, restless);
}
