#include "brains/fsm/fsm.h"
#include "base/gather.h"
#include "brains/doing.h"
#include "brains/fsm/doings.h"
#include "brains/fsm/lag.h"
#include "brains/fsm/reasons.h"
#include "brains/nesting.h"

/* One brain of one table, for the length of a callback. */
typedef struct Fsm {
    MusterContext *context;
    const BrainColumns *columns;
    const FsmBrain *brain;
    Machine machine;
    Runner *runners;
} Fsm;

/* Only for a brain that has states. */
static Fsm fsm_open(const MusterAgents *agents, const FsmBrain *brain)
{
    const BrainColumns *columns = agents_get_columns(agents);

    return (Fsm){agents->context, columns, brain,
                 table_machines(columns->table)[columns->brain->machine],
                 columns->runners[0]->runners};
}

static const State *state_of(const Fsm *fsm, uint32_t row)
{
    uint16_t stored = fsm->machine.states[row];

    return stored ? &list_items(State, fsm->brain->states)[stored - 1] : NULL;
}

static void enter(const Fsm *fsm, uint32_t row, uint32_t number)
{
    ListNumber exit_list = fsm->machine.states[row] ? state_of(fsm, row)->exit_list : 0;
    const State *state = &list_items(State, fsm->brain->states)[number];

    runner_start(&fsm->runners[row], exit_list, state->enter_list, state->act_list,
                 state->act_list);
    brain_begin(fsm->context, fsm->columns, row, number, muster_target_none());
}

static void take_transition(const Fsm *fsm, uint32_t row, const Transition *transition)
{
    const World *world = fsm->context->world;
    Found entity = {fsm->columns->table, row};
    Rows self = world_rows(fsm->context, entity.table, &row);
    StateProgress *progress = &fsm->machine.progress[row];
    RunnerSlot slot = runner_set_get_slot(fsm->columns->runners[0], row);
    float lag = transition->is_cued ? lag_measure(&self, progress, &slot, transition) : 0;
    Watch *watch = watch_of_row(fsm->context, fsm->columns, row);

    /* A state that makes up for time may be over within a tick, and has not wavered. */
    MusterEnding ending = lag > 0 && progress->lag > 0
                              ? MUSTER_ENDING_DONE
                              : doings_judge(world, entity, state_of(fsm, row), progress->entered,
                                             slot.runner, transition);

    if (watch)
        reasons_keep_transition(watch, fsm->columns, &self, transition);
    brain_end(fsm->context, fsm->columns, row, MUSTER_NONE, ending, ending);
    enter(fsm, row, transition->to);
    progress->mark = transition->mark & STATE_MARK_MASK;
    if (lag > 0)
        lag_carry(world, progress, &slot, lag);
}

/* Brings an entity's progress up to date, and returns whether it may reason now. */
G_GNUC_NO_INLINE static bool prepare(const Fsm *fsm, uint32_t row)
{
    Table *table = fsm->columns->table;
    Runner *runner = &fsm->runners[row];
    StateProgress *progress = &fsm->machine.progress[row];

    if (!fsm->machine.states[row]) {
        Watch *watch = watch_of_row(fsm->context, fsm->columns, row);

        if (watch)
            reasons_keep_start(watch);
        enter(fsm, row, fsm->brain->initial);
        return false;
    }

    const State *state = state_of(fsm, row);

    /* An edit to the brain keeps the state, and forgets the steps. */
    if (!(runner->flags & RUNNER_STARTED))
        runner_start(runner, state->act_list, 0, 0, true);

    progress->is_done = (runner->flags & RUNNER_PASSED) != 0;
    progress->has_failed = (runner->flags & RUNNER_FAILED) != 0;

    /* A state with no way out is the machine's end. */
    if (progress->is_done && fsm->columns->is_stopped && state->transitions.count == 0 &&
        fsm->brain->any.count == 0 && state->inner == MUSTER_NONE)
        brain_finish(fsm->context, fsm->columns, row, !progress->has_failed);

    const World *world = fsm->context->world;
    if (runner->flags & RUNNER_FAILED &&
        world_is_turn(world, table->entities[row], (uint32_t)world->content->project.tick_rate)) {
        Rows self = world_rows(fsm->context, table, &row);
        doings_check_failure(&self, state);
    }

    /* Exit and enter steps that wait for the entity to recover from a blow must not be skipped. */
    bool owes_steps =
        runner->list && runner->list != state->act_list && !runner_is_under_way(runner);

    return !owes_steps && !(runner->flags & RUNNER_COMMITTED);
}

/* Lists the rows that may reason now, and returns how many there are. */
static uint32_t list_ready(const Fsm *fsm, const MusterAgents *agents, uint32_t *restrict members)
{
    const Runner *runners = fsm->runners;
    const StateProgress *progress = fsm->machine.progress;
    const uint16_t *states = fsm->machine.states;
    const uint32_t *all = agents->rows;
    size_t found = 0;

    /* Most of a crowd is in a state without steps, and has nothing to bring up to date. */
    const uint8_t resting_flags = RUNNER_STARTED | RUNNER_PASSED;

#pragma GCC unroll 4
    for (size_t i = 0, count = agents->count; i < count; i++) {
        size_t row = all[i];
        bool is_at_rest =
            runners[row].flags == resting_flags && progress[row].is_done && states[row];

        if (G_LIKELY(is_at_rest) || prepare(fsm, (uint32_t)row))
            members[found++] = (uint32_t)row;
    }
    return (uint32_t)found;
}

/* Takes the transition for those of `members` for whom it holds, and leaves the others there. */
static void try_transition(const Fsm *fsm, Rows *group, uint32_t *members,
                           const Transition *transition, bool may_re_enter)
{
    const PointLoops *loops = group->context->world->kernel->points;
    float values[MUSTER_RANGE_MAX];
    uint32_t left = 0;

    formula_evaluate(group, transition->when, values);
    if (transition->when && loops->count_true(values, group->count) == 0)
        return;

    for (uint32_t i = 0; i < group->count; i++) {
        bool holds = !transition->when || formula_is_true(values[i]);

        if (holds && (may_re_enter || fsm->machine.states[members[i]] != transition->to + 1))
            take_transition(fsm, members[i], transition);
        else
            members[left++] = members[i];
    }
    group->count = left;
}

/* Reasons for the first of `members` and all in the same state, and leaves the others there. */
static void reason_in_state(const Fsm *fsm, Rows *undecided, uint32_t *members)
{
    uint16_t states[MUSTER_RANGE_MAX];
    MusterList transitions = state_of(fsm, members[0])->transitions;
    uint32_t group_members[MUSTER_RANGE_MAX];
    Rows group = *undecided;
    uint32_t left = 0;

    group.rows = group_members;
    group.count = undecided->count;
    gather(states, fsm->machine.states, sizeof *states, members, undecided->count);
    if (are_all_equal(states, sizeof *states, undecided->count)) {
        memcpy(group_members, members, group.count * sizeof *members);
    } else {
        for (uint32_t i = 0, count = group.count; i < count; i++) {
            members[left] = group_members[i - left] = members[i];
            left += states[i] != states[0];
        }
    }
    group.count -= left;
    undecided->count = left;

    for (uint32_t i = 0; i < transitions.count; i++)
        try_transition(fsm, &group, group_members, &list_items(Transition, transitions)[i], true);
}

void fsm_decide(const MusterAgents *agents, const void *settings)
{
    const FsmBrain *brain = settings;

    if (brain->states.count == 0)
        return;

    Fsm fsm = fsm_open(agents, brain);
    uint32_t members[MUSTER_RANGE_MAX];
    Rows undecided = agents_get_rows(agents);

    undecided.rows = members;
    undecided.count = list_ready(&fsm, agents, members);

    for (uint32_t i = 0; i < brain->any.count; i++)
        try_transition(&fsm, &undecided, members, &list_items(Transition, brain->any)[i], false);
    while (undecided.count > 0)
        reason_in_state(&fsm, &undecided, members);
}

void fsm_stop(const MusterAgents *agents, const void *settings)
{
    const FsmBrain *brain = settings;

    for (uint32_t i = 0; brain->states.count > 0 && i < agents->count; i++) {
        Fsm fsm = fsm_open(agents, brain);
        const State *state = state_of(&fsm, agents->rows[i]);

        if (state)
            runner_start(&fsm.runners[agents->rows[i]], state->exit_list, 0, 0, false);
    }
}

/* It is asked only if a state runs a brain. */
void fsm_find_inner(const MusterAgents *agents, const void *settings, uint32_t *inner)
{
    Fsm fsm = fsm_open(agents, settings);

    for (uint32_t i = 0; i < agents->count; i++) {
        const State *state = state_of(&fsm, agents->rows[i]);

        inner[i] = state ? state->inner : MUSTER_NONE;
    }
}

/* The state itself is kept by its name. Its steps go on, unless it has gained some to repeat. */
bool fsm_carry(const MusterAgents *agent, const void *settings, const MusterBrainBefore *before)
{
    const FsmBrain *brain = settings;
    uint32_t row = agent->rows[0];

    if (brain->states.count == 0)
        return false;

    Fsm fsm = fsm_open(agent, brain);
    const State *state = state_of(&fsm, row);
    Runner runner = agents_get_columns(before->agent)->runners[0]->runners[row];

    return state && !state->act_list == !(runner.flags & RUNNER_REPEATS);
}
