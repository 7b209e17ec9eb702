/* What an option is worth. Deciding and explaining both ask here. */
#include "utility.h"

#include <math.h>

float consideration_respond(const Consideration *consideration, float input)
{
    float span = consideration->to - consideration->from;
    float x =
        span != 0 ? (input - consideration->from) / span : (float)(input >= consideration->to);

    if (isnan(x))
        return 0;
    return muster_curve_height(consideration->curve.items, consideration->curve.count,
                               muster_clamp(x, 0, 1));
}

void option_score(const MusterAgents *agents, const Option *option, float *scores)
{
    const Consideration *considerations = option->considerations.items;
    float inputs[MUSTER_RANGE_MAX];

    brains->evaluate(agents, option->score, scores);
    for (uint32_t each = 0; each < option->considerations.count; each++) {
        brains->evaluate(agents, considerations[each].input, inputs);
        for (uint32_t i = 0; i < agents->count; i++)
            scores[i] *= consideration_respond(&considerations[each], inputs[i]);
    }
    for (size_t i = 0, count = agents->count; i < count; i++)
        scores[i] = isnan(scores[i]) ? 0 : scores[i];
}

void option_weigh_inertia(const MusterAgents *agents, const Option *option, float *factors)
{
    brains->evaluate(agents, option->inertia, factors);
    for (size_t i = 0, count = agents->count; i < count; i++)
        factors[i] = factors[i] > 0 ? 1 + factors[i] : 1;
}

MusterPursuit option_get_pursuit(const Utility *brain, uint32_t option)
{
    const Option *settings = utility_get_option(brain, option);

    return (MusterPursuit){option, settings->target, settings->reserves, brain->retry_after};
}

typedef struct Rating {
    const MusterAgents *agents;
    uint32_t row;
    const Option *option;
    MusterTarget present; /* nothing unless the agent is at the option */
    const MusterTarget *skipped;
    uint32_t skipped_count;
} Rating;

/* The present target has the option's inertia, and wins a tie. The host takes the least. */
static float rate(MusterTarget candidate, void *data)
{
    const Rating *rating = data;
    MusterAgents agent = agent_aiming(rating->agents, &rating->row, &candidate);
    float score;
    float factor;

    for (uint32_t i = 0; i < rating->skipped_count; i++) {
        if (muster_target_equal(candidate, rating->skipped[i]))
            return INFINITY;
    }

    option_score(&agent, rating->option, &score);
    if (!muster_target_equal(candidate, rating->present))
        return -score;

    option_weigh_inertia(&agent, rating->option, &factor);
    return -nextafterf(score > 0 ? score * factor : score, INFINITY);
}

MusterTarget option_pick(const MusterAgents *agents, uint32_t row, const Utility *brain,
                         uint32_t option, const MusterTarget *skipped, uint32_t skipped_count)
{
    const Mind *mind = mind_of(agents, row);
    bool is_at_it = mind_get_option(mind, brain) == option;
    MusterPursuit pursuit = option_get_pursuit(brain, option);
    Rating rating = {agents,
                     row,
                     utility_get_option(brain, option),
                     is_at_it ? mind->target : muster_target_none(),
                     skipped,
                     skipped_count};

    pursuit.present = mind->is_between || skipped_count > 0 ? muster_target_none() : rating.present;
    return (rating.option->reserves || rating.option->queues ? queues->pick : brains->pick)(
        agents, row, &pursuit, rate, &rating);
}

bool target_is_there(const MusterAgents *agents, MusterTarget target)
{
    MusterVec2 point;

    return target.kind != MUSTER_TARGET_NONE &&
           sim->locate(agents->context, target, muster_vec2(0, 0), &point);
}

Standing option_find_standing(const MusterAgents *agents, uint32_t row, const Utility *brain,
                              uint32_t option, MusterTarget *target)
{
    const Mind *mind = mind_of(agents, row);
    const Option *settings = utility_get_option(brain, option);
    const Notes *notes = &mind->notes[settings->notes];

    *target = notes->candidate;
    if (notes->ready > agents->tick)
        return STANDING_COOLING;
    if (!settings->target)
        return STANDING_OPEN;

    /* An agent that is explained before its first turn has yet to look. */
    if (!mind->has_looked && mind->activity == 0)
        *target = option_pick(agents, row, brain, option, NULL, 0);

    /* Its own steps may be what ended the target, and the rest of them are still to be taken. */
    if (mind_get_option(mind, brain) == option && !mind->is_between &&
        !target_is_there(agents, mind->target)) {
        *target = mind->target;
        return STANDING_OUTLIVES_TARGET;
    }
    if (!target_is_there(agents, *target))
        return STANDING_NO_TARGET;
    return settings->place_list && (notes->was_taken || !mind->has_looked) &&
                   queues->count_ahead(agents, row, *target) > 0
               ? STANDING_TAKEN
               : STANDING_OPEN;
}
