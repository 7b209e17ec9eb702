/* Says how a tree stands: the running path, and for every other node how it last ended and why. All
 * of it is read from the states by which the tree runs. */
#include "nodes.h"

MusterStatus status_of_outcome(Outcome outcome)
{
    static const MusterStatus statuses[] = {
        [OUTCOME_NONE] = MUSTER_STATUS_NOT_REACHED,
        [OUTCOME_SUCCEEDED] = MUSTER_STATUS_SUCCEEDED,
        [OUTCOME_FAILED] = MUSTER_STATUS_FAILED,
        [OUTCOME_ABORTED] = MUSTER_STATUS_ABORTED,
    };

    return statuses[outcome % 4];
}

static const char *say_reason(MusterNode *at, const Node *node, uint8_t reason)
{
    const char *const *reasons = node->info->reasons;

    for (uint32_t i = 0; reasons && reasons[i]; i++) {
        if (i + 1 == reason)
            return why->translate(at, reasons[i]);
    }
    return NULL;
}

static const char *say_kind(MusterNode *at, const Node *node)
{
    return node->info->label ? why->translate(at, node->info->label) : node->info->id;
}

static const char *say_title(MusterNode *at, const Node *node)
{
    return *node->name ? node->name : say_kind(at, node);
}

static const char *quote_guard(MusterNode *at, const Node *guard)
{
    const MusterFormula *when = ((const Guard *)guard->settings)->when;

    return when ? why->quote(at, when) : "true";
}

static const char *say_abort(MusterNode *at, const Tree *tree, const State *state)
{
    const Node *cause = state->other < tree->node_count ? tree->nodes[state->other] : NULL;

    if (!cause)
        return why->say(at, MUSTER_TEXT("The brain was stopped."));
    if (cause->info == &guard_node && state->reason == GUARD_BEGAN_TO_HOLD)
        return why->say(at, MUSTER_TEXT("The branch of the guard “%s” interrupted it."),
                        quote_guard(at, cause));
    if (cause->info == &guard_node)
        return why->say(at, MUSTER_TEXT("The guard “%s” stopped holding."), quote_guard(at, cause));

    const char *reason = say_reason(at, cause, state->reason);

    return reason ? reason : why->say(at, MUSTER_TEXT("“%s” aborted it."), say_title(at, cause));
}

const char *say_why_it_ended(MusterNode *at, const MusterAgents *agents, uint32_t row,
                             const Tree *tree, const Node *node)
{
    const State *state = state_of(agents, node, row);
    bool is_guard = node->info == &guard_node || node->info == &condition_node;

    if (state->outcome == OUTCOME_ABORTED)
        return say_abort(at, tree, state);
    if (is_guard && state->reason == REASON_REFUSED)
        return why->say(at, MUSTER_TEXT("“%s” did not hold."), quote_guard(at, node));
    if (is_guard && state->reason == GUARD_STOPPED_HOLDING)
        return why->say(at, MUSTER_TEXT("The guard “%s” stopped holding."), quote_guard(at, node));
    if (node->info == &do_node && state->outcome == OUTCOME_FAILED)
        return brains->say_failure(at, agents, node->steps, state->other);

    const char *reason = say_reason(at, node, state->reason);

    /* A failure that is only passed on is told by the node where it began. */
    if (!reason && state->outcome == OUTCOME_FAILED && state->child < node->child_count &&
        state_of(agents, node->children[state->child], row)->outcome == OUTCOME_FAILED)
        return say_why_it_ended(at, agents, row, tree, node->children[state->child]);
    return reason;
}

const char *say_why_it_runs(MusterNode *at, const Node *node)
{
    for (; node; node = node->parent) {
        const Node *parent = node->parent;

        if (node->info == &guard_node && ((const Guard *)node->settings)->when)
            return why->say(at, MUSTER_TEXT("The guard “%s” held."), quote_guard(at, node));
        if (!parent)
            break;
        if (parent->info == &random_node)
            return why->say(at, MUSTER_TEXT("Its branch was picked at random."));
        if (parent->info == &parallel_node)
            return why->say(at, MUSTER_TEXT("Its branch runs beside the others of a parallel."));
        if (parent->info == &selector_node && node != parent->children[0])
            return why->say(at, MUSTER_TEXT("The branches before it had failed."));
        if (parent->info == &sequence_node && node != parent->children[0])
            return why->say(at, MUSTER_TEXT("The nodes before it had succeeded."));
    }
    return why->say(at, MUSTER_TEXT("It comes first in the tree."));
}

typedef struct Telling {
    const Tree *tree;
    const MusterAgents *agent;
    uint32_t row;
} Telling;

static const char *say_why_it_lingers(const Telling *telling, MusterNode *at, const Node *node)
{
    const State *state = state_of(telling->agent, node, telling->row);

    if (state->flags & STATE_ABORTING)
        return say_abort(at, telling->tree, state);
    if (state->phase == PHASE_PAUSED)
        return why->say(at,
                        MUSTER_TEXT("It has looped %d times in one tick, and goes on in the next."),
                        TREE_MAX_LOOPS);
    if (state->phase == PHASE_CLOSING)
        return why->say(at, MUSTER_TEXT("It waits for what runs within it to stop."));

    uint8_t progress = 0;

    if (node->groove)
        brains->progress(telling->agent, node->runner, &progress);
    if (progress & MUSTER_RUN_UNTOLD)
        return why->say(at, MUSTER_TEXT("Its steps take no time, and run on every tick on which "
                                        "the tree comes to it."));
    return NULL;
}

static void describe_time(MusterNodeInfo *info, const MusterAgents *agent, const Deadline *deadline)
{
    if (deadline->tick > agent->tick) {
        info->measure = MUSTER_MEASURE_SECONDS;
        info->number = (float)(deadline->tick - agent->tick) / (float)agent->tick_rate;
    }
}

/* Its title, and enough of what it holds to tell it from its like. */
static const char *say_label(MusterNode *at, const Node *node)
{
    bool has_condition = node->info == &guard_node || node->info == &condition_node;
    const char *detail =
        has_condition ? why->quote(at, ((const Guard *)node->settings)->when) : NULL;

    if (node->info == &subtree_node && !*node->name)
        detail = ((const Call *)node->settings)->subtree;
    if (node->info == &do_node && !*node->name)
        detail = node->leaf_name;
    return detail && *detail ? why->say(at, "%s: %s", say_title(at, node), detail)
                             : say_title(at, node);
}

/* An abort is told once, by the outermost node that it has ended. */
static bool is_abort_told_above(const Telling *telling, const Node *node)
{
    const State *own = state_of(telling->agent, node, telling->row);
    const Node *parent = node->parent;

    if (parent && (parent->info == &leave_node || parent->info == &claim_node))
        parent = parent->parent;

    const State *outer = parent ? state_of(telling->agent, parent, telling->row) : NULL;

    return outer && own->outcome == OUTCOME_ABORTED && outer->outcome == OUTCOME_ABORTED &&
           outer->phase == PHASE_IDLE && outer->other == own->other && outer->reason == own->reason;
}

/* How far the node has got. */
static void describe(const Telling *telling, MusterNode *at, const Node *node, MusterNodeInfo *info)
{
    const void *memory = memory_at(telling->agent, telling->row, node->memory);
    bool is_running = info->status == MUSTER_STATUS_RUNNING;

    if (node->info == &take_node && is_running)
        info->text = why->name_target(at, *(const MusterTarget *)memory);
    else if (node->info == &cooldown_node || (node->info == &limit_node && is_running))
        describe_time(info, telling->agent, memory);
    else if ((node->info == &repeat_node || node->info == &retry_node) && is_running)
        info->text = why->say(at, MUSTER_TEXT("round %u"), ((const Rounds *)memory)->done + 1);
}

static void add_details(const Telling *telling, MusterNode *added, const Node *node)
{
    MusterTarget target = aim_of(telling->agent, node, telling->row);

    if (node->info == &guard_node || node->info == &condition_node)
        why->add_terms(added, telling->agent, telling->row, target,
                       ((const Guard *)node->settings)->when);
    if (node->info->size >= sizeof(MusterTreeNodeInfo) && node->info->explain) {
        MusterTreeCall call = node_call(telling->agent, node, &target);

        node->info->explain(&call, added);
    }
}

static void add_node(const Telling *telling, MusterNode *parent, const Node *node)
{
    const State *state = state_of(telling->agent, node, telling->row);
    MusterNodeInfo info = {say_label(parent, node), node->path, MUSTER_STATUS_RUNNING};

    if (node->info == &leave_node || node->info == &claim_node) {
        add_node(telling, parent, node->children[0]);
        if (node->info == &leave_node && state->phase == PHASE_CLOSING)
            why->add(parent, &info);
        return;
    }
    if (node->info == &gap_node)
        return;

    if (state->phase != PHASE_IDLE) {
        info.reason = say_why_it_lingers(telling, parent, node);
    } else {
        info.status = status_of_outcome(state->outcome);
        if (!is_abort_told_above(telling, node))
            info.reason =
                say_why_it_ended(parent, telling->agent, telling->row, telling->tree, node);
    }
    describe(telling, parent, node, &info);

    MusterNode *added = why->add(parent, &info);

    add_details(telling, added, node);
    for (uint32_t i = 0; i < node->child_count; i++)
        add_node(telling, added, node->children[i]);
}

void tree_explain(const MusterAgents *agent, const void *settings, MusterNode *node)
{
    const Tree *tree = settings;

    if (tree->node_count > 0)
        add_node(&(Telling){tree, agent, agent->rows[0]}, node, tree->nodes[0]);
}
