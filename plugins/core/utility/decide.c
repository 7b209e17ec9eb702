/* Each option is scored for all the agents of a range at once. */
#include "utility.h"

#include <math.h>

/* A longer cooldown outlasts any match. */
#define MOST_COOLDOWN_TICKS 1e9f

/* The agents that may choose on this tick, and the best option of each so far. */
typedef struct Ballot {
    const Utility *brain;
    MusterAgents agents;
    uint32_t rows[MUSTER_RANGE_MAX];
    uint32_t presents[MUSTER_RANGE_MAX]; /* the activity that it is at, or MUSTER_NONE */
    uint32_t winners[MUSTER_RANGE_MAX];
    float bests[MUSTER_RANGE_MAX];  /* with inertia */
    float scores[MUSTER_RANGE_MAX]; /* without */

    /* Its best option whose target others have reserved, if the brain `keeps_places`. */
    uint32_t wishes[MUSTER_RANGE_MAX];
    float wish_scores[MUSTER_RANGE_MAX];
} Ballot;

static uint32_t count_ticks(const MusterAgents *agents, float seconds)
{
    return (uint32_t)(seconds * (float)agents->tick_rate + 0.5f);
}

/* Turns are spread over the ticks. */
static bool is_turn(const MusterAgents *agents, uint32_t row, uint32_t period)
{
    return period <= 1 || (agents->tick + agents->entities[row].slot) % period == 0;
}

/* It counts from the tick before, on which the steps ended. */
static void start_cooldown(const MusterAgents *agents, uint32_t row, const Option *option)
{
    Mind *mind = mind_of(agents, row);
    Notes *notes = &mind->notes[option->notes];
    MusterAgents agent = agent_aiming(agents, &row, &mind->target);
    float seconds;

    brains->evaluate(&agent, option->cooldown, &seconds);
    if (!(seconds > 0))
        return;

    float due =
        muster_clamp(seconds * (float)agents->tick_rate + notes->owed, 0, MOST_COOLDOWN_TICKS);
    float ticks = floorf(due + 0.5f);

    notes->owed = due - ticks;
    notes->ready = agents->tick + (uint32_t)muster_max(ticks, 1) - 1;
}

/* It chooses again on the next tick, when the host knows what became of the target. */
static void leave_target(const MusterAgents *agents, uint32_t row, MusterEnding ending)
{
    Mind *mind = mind_of(agents, row);

    brains->end(agents, row, ending);
    brains->halt(agents, row, 0);
    mind->activity = 0;
    mind->since = agents->tick;
    mind->has_looked = false;
}

static void note_pass(const MusterAgents *agents, uint32_t row, const Utility *brain,
                      bool has_failed)
{
    Mind *mind = mind_of(agents, row);
    uint32_t index = mind_get_option(mind, brain);
    const Option *option = utility_get_option(brain, index);
    MusterPursuit pursuit = option_get_pursuit(brain, index);

    /* Any other option's steps repeat by themselves, which keeps their time exactly. */
    mind->is_between = has_failed || option->notes != MUSTER_NONE || option->runs_through;
    mind->has_passed = !has_failed;
    if (option->cooldown && !has_failed)
        start_cooldown(agents, row, option);
    if (option->target) {
        brains->note_outcome(agents, row, &pursuit, mind->target, !has_failed);
        mind->has_looked = false;
    }
    brains->finish(agents, row, !has_failed);

    if (has_failed && option->target) {
        why->ends_because(agents, row, MUSTER_TEXT("a step failed"));
        leave_target(agents, row, MUSTER_ENDING_FAILED);
    }
}

/* Returns whether the agent may choose now. */
static bool review(const MusterAgents *agents, uint32_t row, const Utility *brain, uint8_t progress,
                   uint32_t period)
{
    Mind *mind = mind_of(agents, row);
    uint32_t option = mind_get_option(mind, brain);
    bool is_noted = mind->is_between || (mind->has_passed && !(progress & MUSTER_RUN_FAILED));

    if (progress & MUSTER_RUN_COMMITTED)
        return false;
    if (option == MUSTER_NONE)
        return mind->activity == 0 || is_turn(agents, row, period);

    /* Steps that repeat are busy even after a failure, unless they never got their target. */
    if (progress & MUSTER_RUN_FAILED && !(progress & MUSTER_RUN_BUSY)) {
        why->ends_because(agents, row,
                          utility_get_option(brain, option)->queues
                              ? MUSTER_TEXT("it was turned away from the queue for its target")
                              : MUSTER_TEXT("another agent was first to reserve its target"));
        leave_target(agents, row, MUSTER_ENDING_MOOT);
    } else if (progress & MUSTER_RUN_ENDED && !is_noted) {
        note_pass(agents, row, brain, progress & MUSTER_RUN_FAILED);
    }
    if (mind->activity == 0)
        return false;
    return mind->is_between ||
           (!utility_get_option(brain, option)->runs_through && is_turn(agents, row, period));
}

static void open_ballot(Ballot *ballot, const MusterAgents *agents, const Utility *brain)
{
    uint32_t period = count_ticks(agents, brain->think_every);
    uint8_t progress[MUSTER_RANGE_MAX];
    uint32_t count = 0;

    brains->progress(agents, 0, progress);
    for (uint32_t i = 0; i < agents->count; i++) {
        uint32_t row = agents->rows[i];

        if (review(agents, row, brain, progress[i], period)) {
            ballot->presents[count] = mind_of(agents, row)->activity - 1u;
            ballot->rows[count++] = row;
        }
    }
    for (size_t i = 0; i < count; i++) {
        ballot->winners[i] = brain->options.count;
        ballot->bests[i] = ballot->scores[i] = ballot->wish_scores[i] = 0;
    }

    ballot->brain = brain;
    ballot->agents = *agents;
    ballot->agents.rows = ballot->rows;
    ballot->agents.count = count;
}

static void pick_candidate(const MusterAgents *agents, uint32_t row, const Utility *brain,
                           uint32_t index)
{
    const Option *option = utility_get_option(brain, index);
    Notes *notes = &mind_of(agents, row)->notes[option->notes];

    notes->candidate = option_pick(agents, row, brain, index, NULL, 0);
    notes->was_taken = option->place_list && queues->count_ahead(agents, row, notes->candidate) > 0;
}

/* An option that has no candidate does not wait for its turn to look, as the others' scores may see
 * the same sensor at once. */
static void fill_vacancies(const MusterAgents *agents, const Utility *brain, uint32_t index)
{
    const Option *option = utility_get_option(brain, index);
    uint32_t rows[MUSTER_RANGE_MAX];
    MusterTarget offers[MUSTER_RANGE_MAX];
    MusterAgents lacking = *agents;

    lacking.rows = rows;
    lacking.count = 0;
    for (uint32_t i = 0; i < agents->count; i++) {
        MusterTarget candidate = mind_of(agents, agents->rows[i])->notes[option->notes].candidate;

        if (!target_is_there(agents, candidate))
            rows[lacking.count++] = agents->rows[i];
    }

    brains->resolve(&lacking, option->target, offers);
    for (uint32_t i = 0; i < lacking.count; i++) {
        if (offers[i].kind != MUSTER_TARGET_NONE)
            pick_candidate(agents, rows[i], brain, index);
    }
}

static void look_for_candidates(const MusterAgents *agents, const Utility *brain)
{
    uint32_t period = count_ticks(agents, brain->look_every);
    uint32_t rows[MUSTER_RANGE_MAX];
    MusterAgents others = *agents;

    others.rows = rows;
    others.count = 0;
    for (uint32_t i = 0; i < agents->count; i++) {
        uint32_t row = agents->rows[i];
        Mind *mind = mind_of(agents, row);

        if (mind->has_looked && !is_turn(agents, row, period)) {
            rows[others.count++] = row;
            continue;
        }

        mind->has_looked = true;
        for (uint32_t each = 0; each < brain->options.count; each++) {
            if (utility_get_option(brain, each)->target)
                pick_candidate(agents, row, brain, each);
        }
    }
    for (uint32_t each = 0; each < brain->options.count; each++) {
        if (utility_get_option(brain, each)->target)
            fill_vacancies(&others, brain, each);
    }
}

/* For an option with a cooldown or a target, which is open to some of the agents only. */
static void score_where_open(Ballot *ballot, uint32_t option, MusterTarget *targets, float *scores)
{
    uint32_t places[MUSTER_RANGE_MAX];
    uint32_t rows[MUSTER_RANGE_MAX];
    MusterTarget open_targets[MUSTER_RANGE_MAX];
    float open_scores[MUSTER_RANGE_MAX];
    bool are_taken[MUSTER_RANGE_MAX];
    MusterAgents open = ballot->agents;

    open.rows = rows;
    open.targets = open_targets;
    open.count = 0;
    for (uint32_t i = 0; i < ballot->agents.count; i++) {
        uint32_t row = ballot->rows[i];
        Standing standing = option_find_standing(&open, row, ballot->brain, option, &targets[i]);

        scores[i] = standing == STANDING_OUTLIVES_TARGET ? mind_of(&open, row)->score : 0;
        if (standing == STANDING_OPEN || standing == STANDING_TAKEN) {
            are_taken[open.count] = standing == STANDING_TAKEN;
            places[open.count] = i;
            open_targets[open.count] = targets[i];
            rows[open.count++] = row;
        }
    }

    option_score(&open, utility_get_option(ballot->brain, option), open_scores);
    for (uint32_t i = 0; i < open.count; i++) {
        if (!are_taken[i]) {
            scores[places[i]] = open_scores[i];
        } else if (open_scores[i] > ballot->wish_scores[places[i]]) {
            ballot->wishes[places[i]] = option;
            ballot->wish_scores[places[i]] = open_scores[i];
        }
    }
}

/* A tie goes to the present option, and then by name. */
static void vote(Ballot *ballot, uint32_t index)
{
    const Option *option = utility_get_option(ballot->brain, index);
    MusterAgents agents = ballot->agents;
    MusterTarget targets[MUSTER_RANGE_MAX];
    float scores[MUSTER_RANGE_MAX];
    float factors[MUSTER_RANGE_MAX];

    if (option->notes == MUSTER_NONE) {
        option_score(&agents, option, scores);
    } else {
        score_where_open(ballot, index, targets, scores);
        agents.targets = targets;
    }
    option_weigh_inertia(&agents, option, factors);

    for (size_t i = 0, count = agents.count; i < count; i++) {
        bool is_present = ballot->presents[i] == index;
        float total = scores[i] * (is_present ? factors[i] : 1);
        bool wins =
            (total > ballot->bests[i]) | (is_present & (total == ballot->bests[i]) & (total > 0));

        ballot->winners[i] = wins ? index : ballot->winners[i];
        ballot->bests[i] = wins ? total : ballot->bests[i];
        ballot->scores[i] = wins ? scores[i] : ballot->scores[i];
    }
}

static void say_why(const MusterAgents *agents, uint32_t row, const Utility *brain, uint32_t winner,
                    float best)
{
    uint32_t left = mind_get_option(mind_of(agents, row), brain);
    bool idles = winner == brain->options.count;
    const Option *option = left == MUSTER_NONE ? NULL : utility_get_option(brain, left);
    MusterTarget target;
    Standing standing = option && option->notes != MUSTER_NONE
                            ? option_find_standing(agents, row, brain, left, &target)
                            : STANDING_OPEN;

    if (standing == STANDING_COOLING)
        why->ends_because(agents, row, MUSTER_TEXT("it was done, and began to cool down"));
    else if (standing == STANDING_NO_TARGET || standing == STANDING_TAKEN)
        why->ends_because(agents, row, MUSTER_TEXT("it had no target left"));
    else if (idles)
        why->ends_because(agents, row, MUSTER_TEXT("its score was no longer above zero"));
    else if (option && option->target && !target_is_there(agents, mind_of(agents, row)->target))
        why->ends_because(agents, row, MUSTER_TEXT("its target was gone"));
    else if (winner == left)
        why->ends_because(agents, row, MUSTER_TEXT("another target scored higher"));
    else
        why->ends_because(agents, row, MUSTER_TEXT("“%s” scored higher"),
                          brain->options.names[winner]);

    if (idles)
        why->begins_because(agents, row, MUSTER_TEXT("no option had a score above zero"));
    else
        why->begins_because(agents, row, MUSTER_TEXT("its score of %.3g was the highest"),
                            (double)best);
}

static void take_up(const MusterAgents *agents, uint32_t row, const Utility *brain,
                    uint32_t activity, MusterTarget target)
{
    Mind *mind = mind_of(agents, row);

    if (mind_get_option(mind, brain) != MUSTER_NONE)
        brains->end(agents, row,
                    mind->has_passed   ? MUSTER_ENDING_DONE
                    : mind->is_between ? MUSTER_ENDING_MOOT
                                       : MUSTER_ENDING_ABANDONED);
    mind->before = mind->activity;
    mind->activity = (uint16_t)(activity + 1);
    mind->since = agents->tick;
    mind->target = target;
    brains->begin(agents, row, activity, target);
}

static void carry_out(const Ballot *ballot, uint32_t place, uint32_t watched)
{
    const MusterAgents *agents = &ballot->agents;
    const Utility *brain = ballot->brain;
    uint32_t row = ballot->rows[place];
    uint32_t winner = ballot->winners[place];
    const Option *option = winner < brain->options.count ? utility_get_option(brain, winner) : NULL;
    Mind *mind = mind_of(agents, row);
    MusterTarget target = muster_target_none();

    if (option && option->target)
        option_find_standing(agents, row, brain, winner, &target);

    bool goes_on = winner == ballot->presents[place] && muster_target_equal(target, mind->target);

    mind->score = ballot->scores[place];
    if (goes_on && !mind->is_between)
        return;

    if (!goes_on && row == watched)
        say_why(agents, row, brain, winner, ballot->bests[place]);
    if (!goes_on)
        take_up(agents, row, brain, winner, target);
    mind->has_passed = mind->is_between = false;
    brains->start(agents, row, 0, option ? option->list : brain->idle_list, target);

    /* For a step that runs it, a brain that has nothing to do has failed. */
    if (!option)
        brains->finish(agents, row, false);
}

/* An agent stands in line for what it would rather do, and does the next best meanwhile. When its
 * turn comes, the target is kept for it until it next chooses. */
static void keep_place(const Ballot *ballot, uint32_t place)
{
    const MusterAgents *agents = &ballot->agents;
    uint32_t row = ballot->rows[place];

    if (!(ballot->wish_scores[place] > ballot->bests[place])) {
        brains->halt(agents, row, PLACE_RUNNER);
        return;
    }

    const Option *option = utility_get_option(ballot->brain, ballot->wishes[place]);
    MusterTarget target = mind_of(agents, row)->notes[option->notes].candidate;

    if (!muster_target_equal(target, queues->awaited(agents, row, PLACE_RUNNER)))
        brains->start(agents, row, PLACE_RUNNER, option->place_list, target);
}

void utility_decide(const MusterAgents *agents, const void *settings)
{
    const Utility *brain = settings;
    uint32_t watched = why->find_watched(agents);
    Ballot ballot;

    open_ballot(&ballot, agents, brain);
    if (brain->notes_count > 0)
        look_for_candidates(&ballot.agents, brain);
    for (uint32_t option = 0; option < brain->options.count; option++)
        vote(&ballot, option);

    for (uint32_t i = 0; i < ballot.agents.count; i++) {
        if (ballot.winners[i] != ballot.presents[i] || brain->notes_count > 0 ||
            mind_of(agents, ballot.rows[i])->is_between)
            carry_out(&ballot, i, watched);
        if (brain->keeps_places)
            keep_place(&ballot, i);
    }
}
