/* Takes a group of agents through a node that answers through its `run`. */
#include "nodes.h"

/* The agents at one node, by what happens to them next. */
typedef struct Visit {
    const Walk *walk;
    const Node *node;
    Group asking;
    MusterTreeTurn turns[MUSTER_RANGE_MAX];
    Group descending;
    Group *ended;
} Visit;

void node_begin(const MusterAgents *agents, const Node *node, uint32_t row)
{
    State *state = state_of(agents, node, row);

    *state = (State){.phase = PHASE_FRESH, .outcome = state->outcome, .child = NO_CHILD};
}

void node_end(const Walk *walk, const Node *node, uint32_t row, Outcome outcome, Group *ended)
{
    State *state = state_of(&walk->agents, node, row);

    state->phase = PHASE_IDLE;
    state->outcome = (uint8_t)(state->flags & STATE_ABORTING ? OUTCOME_ABORTED : outcome);
    if (state->flags & (STATE_ANNOUNCED | STATE_AT_WORK))
        record_end(walk, node, row);
    state->flags = 0;
    group_add(ended, row);
}

void node_abort(const MusterAgents *agents, const Node *node, uint32_t row, uint16_t cause,
                uint8_t reason)
{
    State *state = state_of(agents, node, row);

    if (state->flags & STATE_ABORTING)
        return;

    state->flags |= STATE_ABORTING;
    state->other = cause;
    state->reason = reason;
}

MusterTreeCall node_call(const MusterAgents *agents, const Node *node, MusterTarget *targets)
{
    MusterTreeCall call = {*agents,    node->settings, node->child_count,
                           node->site, node->memory,   node};

    call.agents.targets = node->aim ? targets : NULL;
    for (uint32_t i = 0; node->aim && i < agents->count; i++)
        targets[i] = aim_of(agents, node, agents->rows[i]);
    return call;
}

static void ask_later(Visit *visit, uint32_t row, const State *state, MusterTreeEvent event)
{
    visit->turns[visit->asking.count] = (MusterTreeTurn){
        .event = (uint8_t)event,
        .child = state->child < visit->node->child_count ? state->child : 0,
    };
    group_add(&visit->asking, row);
}

/* Counts a return to a child, and says whether the tick still has room for it. */
static bool may_loop(Mind *mind, uint32_t tick)
{
    if (mind->loops_tick != tick) {
        mind->loops_tick = tick;
        mind->loops = 0;
    }
    return mind->loops < TREE_MAX_LOOPS && ++mind->loops;
}

static void enter_child(Visit *visit, uint32_t row, State *state)
{
    state->phase = PHASE_IN_CHILD;
    node_begin(&visit->walk->agents, visit->node->children[state->child], row);
    group_add(&visit->descending, row);
}

static void carry_out(Visit *visit, uint32_t row, State *state, MusterTreeAnswer answer,
                      uint16_t child)
{
    const MusterAgents *agents = &visit->walk->agents;

    if (answer != MUSTER_TREE_RUN_CHILD || child >= visit->node->child_count) {
        node_end(visit->walk, visit->node, row,
                 answer == MUSTER_TREE_SUCCEED ? OUTCOME_SUCCEEDED : OUTCOME_FAILED, visit->ended);
        return;
    }

    bool goes_back = state->child != NO_CHILD && child <= state->child;

    state->child = child;
    if (!goes_back || may_loop(mind_of(agents, row), agents->tick)) {
        enter_child(visit, row, state);
    } else {
        state->phase = PHASE_PAUSED;
        mind_of(agents, row)->is_restless = true;
    }
}

static void obey(Visit *visit, uint32_t row, const MusterTreeTurn *turn)
{
    const Walk *walk = visit->walk;
    const Node *node = visit->node;
    State *state = state_of(&walk->agents, node, row);

    if (state->flags & STATE_ABORTING) {
        node_end(walk, node, row, OUTCOME_ABORTED, visit->ended);
    } else if (turn->answer == MUSTER_TREE_CARRY_ON && state->phase == PHASE_IN_CHILD) {
        group_add(&visit->descending, row);
    } else if (turn->answer == MUSTER_TREE_CARRY_ON) {
        state->phase = PHASE_WAITING;
        mind_of(&walk->agents, row)->is_restless = true;
        if (node->child_count == 0)
            record_work(walk, node, row);
    } else if (state->phase == PHASE_IN_CHILD) {
        state->phase = PHASE_CLOSING;
        state->flags = (uint8_t)((state->flags & ~STATE_ANSWER) | (turn->answer & STATE_ANSWER));
        state->reason = turn->reason;
        state->other = turn->child;
        node_abort(&walk->agents, node->children[state->child], row,
                   node->info == &selector_node ? turn->cause : node->index, turn->reason);
        group_add(&visit->descending, row);
    } else {
        state->reason = turn->reason;
        carry_out(visit, row, state, turn->answer, turn->child);
    }
}

/* The targets are kept out of the frames of a deep tree. */
__attribute__((noinline)) static void ask(Visit *visit)
{
    MusterAgents agents = agents_in(&visit->walk->agents, &visit->asking);
    MusterTarget targets[MUSTER_RANGE_MAX];
    MusterTreeCall call = node_call(&agents, visit->node, targets);

    visit->node->info->run(&call, visit->turns);
    for (uint32_t i = 0; i < agents.count; i++)
        obey(visit, agents.rows[i], &visit->turns[i]);
    visit->asking.count = 0;
}

static void follow_child(Visit *visit, uint32_t row, const Node *child)
{
    State *state = state_of(&visit->walk->agents, visit->node, row);
    bool has_succeeded = state_of(&visit->walk->agents, child, row)->outcome == OUTCOME_SUCCEEDED;
    bool was_closing = state->phase == PHASE_CLOSING;

    state->phase = PHASE_WAITING;
    if (state->flags & STATE_ABORTING)
        ask_later(visit, row, state, MUSTER_TREE_ABORTED);
    else if (was_closing)
        carry_out(visit, row, state, state->flags & STATE_ANSWER, state->other);
    else
        ask_later(visit, row, state,
                  has_succeeded ? MUSTER_TREE_CHILD_SUCCEEDED : MUSTER_TREE_CHILD_FAILED);
}

/* Advances the child of the first who descends, for all who are at it. */
static void descend(Visit *visit)
{
    const MusterAgents *agents = &visit->walk->agents;
    Group *all = &visit->descending;
    uint16_t number = state_of(agents, visit->node, all->rows[0])->child;
    const Node *child = visit->node->children[number];
    uint32_t together = 0;
    uint32_t others = 0;
    Group group;
    Group ended;

    for (uint32_t i = 0, count = all->count; i < count; i++) {
        uint32_t row = all->rows[i];
        bool is_there = state_of(agents, visit->node, row)->child == number;

        group.rows[together] = all->rows[others] = row;
        together += is_there;
        others += !is_there;
    }
    all->count = others;
    group.count = together;
    ended.count = 0;

    child->advance(visit->walk, child, &group, &ended);
    for (uint32_t i = 0; i < ended.count; i++)
        follow_child(visit, ended.rows[i], child);
}

static void sort_out(Visit *visit, uint32_t row)
{
    const Walk *walk = visit->walk;
    const Node *node = visit->node;
    State *state = state_of(&walk->agents, node, row);
    bool is_new_tick = walk->occasion == OCCASION_TICK;

    /* Only a damaged saved game is at a child that does not exist. */
    if (state->phase >= PHASE_IN_CHILD && state->child >= node->child_count)
        node_begin(&walk->agents, node, row);

    bool has_child = state->phase == PHASE_IN_CHILD || state->phase == PHASE_CLOSING;

    if (state->flags & STATE_ABORTING && has_child) {
        node_abort(&walk->agents, node->children[state->child], row, state->other, state->reason);
        group_add(&visit->descending, row);
    } else if (state->flags & STATE_ABORTING) {
        ask_later(visit, row, state, MUSTER_TREE_ABORTED);
    } else if (state->phase == PHASE_IN_CHILD && is_new_tick && node->watches_child) {
        ask_later(visit, row, state, MUSTER_TREE_TICKED);
    } else if (has_child) {
        group_add(&visit->descending, row);
    } else if (state->phase == PHASE_PAUSED) {
        if (is_new_tick)
            enter_child(visit, row, state);
    } else if (state->phase == PHASE_WAITING) {
        if (is_new_tick)
            ask_later(visit, row, state, MUSTER_TREE_TICKED);
    } else {
        ask_later(visit, row, state, MUSTER_TREE_BEGUN);
    }
}

void advance_by_asking(const Walk *walk, const Node *node, const Group *group, Group *ended)
{
    Visit visit;

    visit.walk = walk;
    visit.node = node;
    visit.asking.count = visit.descending.count = 0;
    visit.ended = ended;
    for (uint32_t i = 0; i < group->count; i++)
        sort_out(&visit, group->rows[i]);

    while (visit.asking.count > 0 || visit.descending.count > 0) {
        if (visit.asking.count > 0)
            ask(&visit);
        while (visit.descending.count > 0)
            descend(&visit);
    }
}
