/* The nodes that may refuse to let an agent in: conditions, guards, takes and cooldowns. */
#include "nodes.h"

static const MusterSetting condition_settings[] = {
    {.name = "when",
     .type = MUSTER_SETTING_FORMULA,
     .flags = MUSTER_SETTING_YES_OR_NO,
     .label = MUSTER_TEXT("Condition"),
     .help = MUSTER_TEXT("What must hold as the agent comes here"),
     MUSTER_AT(Guard, when)},
    {0},
};

/* Without a formula it holds, as a step's does. */
static bool holds(const Guard *guard, float value)
{
    return !guard->when || muster_is_true(value);
}

static void run_condition(const MusterTreeCall *call, MusterTreeTurn *turns)
{
    const Guard *condition = call->settings;
    float values[MUSTER_RANGE_MAX];

    brains->evaluate(&call->agents, condition->when, values);
    for (uint32_t i = 0; i < call->agents.count; i++) {
        bool is_met = holds(condition, values[i]);

        turn_end(&turns[i], is_met, is_met ? 0 : REASON_REFUSED);
    }
}

const MusterTreeNodeInfo condition_node = {
    .size = sizeof(MusterTreeNodeInfo),
    .id = "condition",
    .label = MUSTER_TEXT("Condition"),
    .help = MUSTER_TEXT("Succeeds if a formula holds, and otherwise fails"),
    NODE_SETTINGS(Guard, condition_settings),
    .run = run_condition,
};

static const MusterSetting guard_settings[] = {
    {.name = "when",
     .type = MUSTER_SETTING_FORMULA,
     .flags = MUSTER_SETTING_YES_OR_NO,
     .label = MUSTER_TEXT("Condition"),
     .help = MUSTER_TEXT("What must hold for its child to run"),
     MUSTER_AT(Guard, when)},
    {.name = "aborts",
     .type = MUSTER_SETTING_BOOL,
     .label = MUSTER_TEXT("Aborts"),
     .help = MUSTER_TEXT("When it stops holding, it aborts its child and fails"),
     .initial = "true",
     MUSTER_AT(Guard, keeps_watch)},
    {.name = "interrupts",
     .type = MUSTER_SETTING_BOOL,
     .label = MUSTER_TEXT("Interrupts"),
     .help = MUSTER_TEXT("When it starts to hold, it aborts a later branch of its selector"),
     .initial = "true",
     MUSTER_AT(Guard, interrupts)},
    {.name = "leave",
     MUSTER_STEPS_SETTING,
     .label = MUSTER_TEXT("On leaving"),
     .help = MUSTER_TEXT("Steps that run once its child has succeeded, failed or been aborted"),
     MUSTER_AT(Guard, leave)},
    CHILD_SETTING(Guard),
    {0},
};

/* Steps for leaving may well undo the condition, and that changes nothing. */
static bool is_leaving(const MusterTreeCall *call, uint32_t index)
{
    const Node *child = ((const Node *)call->node)->children[0];

    return child->info == &leave_node &&
           state_of(&call->agents, child, call->agents.rows[index])->phase == PHASE_CLOSING;
}

static void run_guard(const MusterTreeCall *call, MusterTreeTurn *turns)
{
    const Guard *guard = call->settings;
    uint32_t testing =
        EVENT_BIT(MUSTER_TREE_BEGUN) | (guard->keeps_watch ? EVENT_BIT(MUSTER_TREE_TICKED) : 0);
    float values[MUSTER_RANGE_MAX];

    evaluate_on(call, turns, testing, guard->when, values);
    for (uint32_t i = 0; i < call->agents.count; i++) {
        if (!(testing & EVENT_BIT(turns[i].event)) || holds(guard, values[i]))
            turn_pass_on(&turns[i]);
        else if (turns[i].event == MUSTER_TREE_BEGUN)
            turn_end(&turns[i], false, REASON_REFUSED);
        else if (!is_leaving(call, i))
            turn_end(&turns[i], false, GUARD_STOPPED_HOLDING);
    }
}

const MusterTreeNodeInfo guard_node = {
    .size = sizeof(MusterTreeNodeInfo),
    .id = "guard",
    .label = MUSTER_TEXT("Guard"),
    .help = MUSTER_TEXT("Runs its child while a formula holds, and interrupts later branches"),
    NODE_SETTINGS(Guard, guard_settings),
    .flags = MUSTER_TREE_WATCHES,
    .run = run_guard,
};

static const MusterSetting take_settings[] = {
    {.name = "target",
     .type = MUSTER_SETTING_TARGET,
     .label = MUSTER_TEXT("Target"),
     .help = MUSTER_TEXT("What the nodes and steps within it call “target”, chosen as it begins"),
     MUSTER_AT(Take, target)},
    {.name = "reserve",
     .type = MUSTER_SETTING_BOOL,
     .label = MUSTER_TEXT("Reserve"),
     .help = MUSTER_TEXT("Keeps others from taking the same. Of a sensor's members, it takes the "
                         "nearest that is free."),
     MUSTER_AT(Take, reserves)},
    {.name = "queue",
     .type = MUSTER_SETTING_BOOL,
     .label = MUSTER_TEXT("Queue"),
     .help = MUSTER_TEXT("Reserves the target, and waits its turn if none is free"),
     MUSTER_AT(Take, queues)},
    CHILD_SETTING(Take),
    {0},
};

static void find_targets(const MusterAgents *agents, const Take *take, MusterTarget *targets)
{
    (take->reserves && !take->queues ? brains->resolve_free : brains->resolve)(agents, take->target,
                                                                               targets);
}

/* Of several who reach for one target on one tick, the others choose again. One that is turned away
 * from a queue fails, so as to let go of what it holds. */
static bool has_lost_claim(const MusterTreeCall *call, uint32_t index, const MusterTreeTurn *turn)
{
    const Node *child = ((const Node *)call->node)->children[0];

    return turn->event == MUSTER_TREE_CHILD_FAILED && child->info == &claim_node &&
           !((const Take *)call->settings)->queues &&
           state_of(&call->agents, child, call->agents.rows[index])->reason == REASON_REFUSED;
}

static MusterPursuit pursuit_of(const MusterTreeCall *call)
{
    const Take *take = call->settings;

    return (MusterPursuit){((const Node *)call->node)->pursuit, take->target, take->reserves};
}

/* Of a sensor's members, those at which a step has failed come last. Within another take the
 * formula may be about that one's target, which a pursuit does not know. */
static void choose_targets(const MusterTreeCall *call, const MusterAgents *agents,
                           MusterTarget *targets)
{
    const MusterPursuit pursuit = pursuit_of(call);
    const Take *take = call->settings;

    if (agents->targets)
        find_targets(agents, take, targets);
    for (uint32_t i = 0; i < agents->count; i++) {
        mind_of(agents, agents->rows[i])->has_failed = false;
        if (!agents->targets)
            targets[i] = (take->queues ? queues->pick : brains->pick)(agents, agents->rows[i],
                                                                      &pursuit, NULL, NULL);
    }
}

static void note_outcome(const MusterTreeCall *call, uint32_t index, const MusterTreeTurn *turn)
{
    const MusterPursuit pursuit = pursuit_of(call);
    const MusterTarget *target = muster_tree_memory(call, index);
    uint32_t row = call->agents.rows[index];
    bool has_succeeded = turn->event == MUSTER_TREE_CHILD_SUCCEEDED;

    if (turn_follows_child(turn) && !call->agents.targets &&
        (has_succeeded || mind_of(&call->agents, row)->has_failed))
        brains->note_outcome(&call->agents, row, &pursuit, *target, has_succeeded);
}

static void run_take(const MusterTreeCall *call, MusterTreeTurn *turns)
{
    MusterTarget targets[MUSTER_RANGE_MAX];
    Picked choosing;

    picked_init(&choosing, &call->agents);
    for (uint32_t i = 0; i < call->agents.count; i++) {
        note_outcome(call, i, &turns[i]);
        if (turns[i].event == MUSTER_TREE_BEGUN || has_lost_claim(call, i, &turns[i]))
            picked_add(&choosing, &call->agents, i);
        else
            turn_pass_on(&turns[i]);
    }

    choose_targets(call, &choosing.agents, targets);
    for (uint32_t i = 0; i < choosing.agents.count; i++) {
        *(MusterTarget *)muster_tree_memory(call, choosing.indices[i]) = targets[i];
        if (targets[i].kind == MUSTER_TARGET_NONE)
            turn_end(&turns[choosing.indices[i]], false, REASON_REFUSED);
        else
            turn_run(&turns[choosing.indices[i]], 0);
    }
}

const MusterTreeNodeInfo take_node = {
    .size = sizeof(MusterTreeNodeInfo),
    .id = "take",
    .label = MUSTER_TEXT("Take a target"),
    .help = MUSTER_TEXT("Chooses the target of its branch, and fails if there is none"),
    NODE_SETTINGS(Take, take_settings),
    .memory_size = sizeof(MusterTarget),
    .run = run_take,
    .reasons = (const char *const[]){MUSTER_TEXT("There was no target to take."), NULL},
};

typedef struct Cooldown {
    const MusterFormula *seconds;
    bool after_failure;
    MusterTreeChild child;
} Cooldown;

static const MusterSetting cooldown_settings[] = {
    {.name = "seconds",
     .type = MUSTER_SETTING_FORMULA,
     .label = MUSTER_TEXT("Time"),
     .unit = MUSTER_TEXT("s"),
     .help = MUSTER_TEXT("How long it fails, from when its child succeeded"),
     .initial = "5",
     .max = 30,
     MUSTER_AT(Cooldown, seconds)},
    {.name = "after_failure",
     .type = MUSTER_SETTING_BOOL,
     .label = MUSTER_TEXT("After failure"),
     .help = MUSTER_TEXT("It also cools down after its child has failed or been aborted"),
     MUSTER_AT(Cooldown, after_failure)},
    CHILD_SETTING(Cooldown),
    {0},
};

void deadline_set(Deadline *deadline, const MusterAgents *agents, float seconds)
{
    /* Over a year at any tick rate, and small enough to add to a tick. */
    const double most = 1e9;
    double ticks = seconds > 0 ? (double)seconds * agents->tick_rate : 0;
    double carry = deadline->carry >= -0.5f && deadline->carry <= 0.5f ? deadline->carry : 0;
    double exactly = (ticks < most ? ticks : most) + carry;
    uint32_t whole = (uint32_t)(exactly + 0.5);

    *deadline = (Deadline){agents->tick + whole, (float)(exactly - whole)};
}

static void run_cooldown(const MusterTreeCall *call, MusterTreeTurn *turns)
{
    const Cooldown *cooldown = call->settings;
    uint32_t failures = EVENT_BIT(MUSTER_TREE_CHILD_FAILED) | EVENT_BIT(MUSTER_TREE_ABORTED);
    uint32_t cooling =
        EVENT_BIT(MUSTER_TREE_CHILD_SUCCEEDED) | (cooldown->after_failure ? failures : 0);
    float seconds[MUSTER_RANGE_MAX];

    evaluate_on(call, turns, cooling, cooldown->seconds, seconds);
    for (uint32_t i = 0; i < call->agents.count; i++) {
        Deadline *ready = muster_tree_memory(call, i);

        if (cooling & EVENT_BIT(turns[i].event))
            deadline_set(ready, &call->agents, seconds[i]);
        if (turns[i].event == MUSTER_TREE_BEGUN && call->agents.tick < ready->tick)
            turn_end(&turns[i], false, REASON_REFUSED);
        else
            turn_pass_on(&turns[i]);
    }
}

const MusterTreeNodeInfo cooldown_node = {
    .size = sizeof(MusterTreeNodeInfo),
    .id = "cooldown",
    .label = MUSTER_TEXT("Cooldown"),
    .help = MUSTER_TEXT("Fails for a while after its child has succeeded"),
    NODE_SETTINGS(Cooldown, cooldown_settings),
    .memory_size = sizeof(Deadline),
    .run = run_cooldown,
    .reasons = (const char *const[]){MUSTER_TEXT("It was cooling down."), NULL},
};

bool node_is_gate(const Node *node)
{
    return node->info == &condition_node || node->info == &guard_node || node->info == &take_node ||
           node->info == &cooldown_node;
}

static void test_gate(const Node *gate, Picked *picked, float *is_let_in)
{
    MusterAgents *agents = &picked->agents;

    if (gate->info == &take_node) {
        MusterTarget targets[MUSTER_RANGE_MAX];

        find_targets(agents, gate->settings, targets);
        agents->targets = picked->targets;
        for (uint32_t i = 0; i < agents->count; i++) {
            picked->targets[i] = targets[i];
            is_let_in[i] = targets[i].kind != MUSTER_TARGET_NONE;
        }
    } else if (gate->info == &cooldown_node) {
        for (uint32_t i = 0; i < agents->count; i++) {
            const Deadline *ready = memory_at(agents, agents->rows[i], gate->memory);

            is_let_in[i] = agents->tick >= ready->tick;
        }
    } else {
        const Guard *guard = gate->settings;

        brains->evaluate(agents, guard->when, is_let_in);
        for (uint32_t i = 0; !guard->when && i < agents->count; i++)
            is_let_in[i] = true;
    }
}

void gate_sift(const Node *gate, Picked *picked)
{
    float is_let_in[MUSTER_RANGE_MAX];
    uint32_t kept = 0;

    test_gate(gate, picked, is_let_in);
    for (uint32_t i = 0; i < picked->agents.count; i++) {
        if (!muster_is_true(is_let_in[i]))
            continue;

        picked->indices[kept] = picked->indices[i];
        picked->rows[kept] = picked->rows[i];
        if (picked->agents.targets)
            picked->targets[kept] = picked->targets[i];
        kept++;
    }
    picked->agents.count = kept;
}
