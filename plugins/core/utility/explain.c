/* Shows each option's score, factor by factor. */
#include "utility.h"

enum {
    MOST_CANDIDATES_SHOWN = 6
};

static void add_considerations(const MusterAgents *agent, const Option *option, MusterNode *parent)
{
    const Consideration *considerations = option->considerations.items;

    for (uint32_t i = 0; i < option->considerations.count; i++) {
        const Consideration *each = &considerations[i];
        float input;

        brains->evaluate(agent, each->input, &input);

        MusterNode *node =
            why->add(parent, &(MusterNodeInfo){option->considerations.names[i], each->path,
                                               .measure = MUSTER_MEASURE_AMOUNT,
                                               .number = consideration_respond(each, input)});
        MusterNode *shown =
            why->add(node, &(MusterNodeInfo){why->say(node, MUSTER_TEXT("Input")), each->input_path,
                                             .measure = MUSTER_MEASURE_AMOUNT, .number = input});

        why->add_terms(shown, agent, agent->rows[0], agent->targets[0], each->input);
    }
}

static void add_factors(const MusterAgents *agent, const Option *option, MusterNode *parent)
{
    float base;

    brains->evaluate(agent, option->score, &base);
    why->add_terms(
        why->add(parent,
                 &(MusterNodeInfo){why->say(parent, MUSTER_TEXT("Score")), option->score_path,
                                   .measure = MUSTER_MEASURE_AMOUNT, .number = base}),
        agent, agent->rows[0], agent->targets[0], option->score);
    add_considerations(agent, option, parent);
}

/* The one with which the option is scored, and then the best of the others. */
static void add_candidates(const MusterAgents *agent, const Utility *brain, uint32_t option,
                           MusterNode *parent)
{
    MusterNode *group = why->add(parent, &(MusterNodeInfo){why->say(parent, MUSTER_TEXT("Targets")),
                                                           .role = MUSTER_NODE_GROUP});
    MusterTarget shown[MOST_CANDIDATES_SHOWN] = {agent->targets[0]};

    for (uint32_t i = 0; i < MOST_CANDIDATES_SHOWN; i++) {
        MusterAgents aiming = agent_aiming(agent, agent->rows, &shown[i]);
        float score;

        if (i > 0)
            shown[i] = option_pick(agent, agent->rows[0], brain, option, shown, i);
        if (shown[i].kind == MUSTER_TARGET_NONE)
            return;

        option_score(&aiming, utility_get_option(brain, option), &score);
        why->add(group,
                 &(MusterNodeInfo){why->name_target(group, shown[i]),
                                   .status = i == 0 ? MUSTER_STATUS_CHOSEN : MUSTER_STATUS_NONE,
                                   .measure = MUSTER_MEASURE_SCORE, .number = score});
    }
}

static const char *say_standing(const MusterAgents *agent, const Option *option, Standing standing,
                                MusterNode *node)
{
    const Mind *mind = mind_of(agent, agent->rows[0]);

    if (standing == STANDING_COOLING)
        return why->say(node, MUSTER_TEXT("It cools down for %.1f s more."),
                        (double)(mind->notes[option->notes].ready - agent->tick) /
                            agent->tick_rate);
    if (standing == STANDING_TAKEN)
        return why->say(node, MUSTER_TEXT("Others have reserved all that “%s” gives."),
                        why->quote(node, option->target));
    if (standing == STANDING_NO_TARGET)
        return why->say(node, MUSTER_TEXT("“%s” gives no target that it can take."),
                        why->quote(node, option->target));
    return why->say(node, MUSTER_TEXT("Its target is gone, so it keeps the score that it had."));
}

static bool has_just_failed(const MusterAgents *agent)
{
    uint8_t progress;

    brains->progress(agent, 0, &progress);
    return progress & MUSTER_RUN_FAILED;
}

static void add_option(const MusterAgents *agents, const Utility *brain, uint32_t index,
                       MusterNode *parent)
{
    const Option *option = utility_get_option(brain, index);
    const Mind *mind = mind_of(agents, agents->rows[0]);
    MusterTarget target = muster_target_none();
    MusterAgents agent = agent_aiming(agents, agents->rows, &target);
    Standing standing = option->notes == MUSTER_NONE
                            ? STANDING_OPEN
                            : option_find_standing(agents, agents->rows[0], brain, index, &target);
    bool is_present = mind_get_option(mind, brain) == index;
    float score = standing == STANDING_OUTLIVES_TARGET ? mind->score : 0;
    float factor = 1;
    MusterNodeInfo info = {brain->options.names[index], option->path,
                           .measure = MUSTER_MEASURE_SCORE};

    if (standing == STANDING_OPEN)
        option_score(&agent, option, &score);

    /* On the tick of a choice, the inertia is still that of the option which was left. */
    if ((mind->since == agents->tick ? mind->before : mind->activity) == index + 1)
        option_weigh_inertia(&agent, option, &factor);

    info.number = score * factor;
    info.status = is_present                  ? MUSTER_STATUS_RUNNING
                  : standing != STANDING_OPEN ? MUSTER_STATUS_LEFT_OUT
                                              : MUSTER_STATUS_NONE;
    info.text = standing == STANDING_OPEN ? why->name_target(parent, target) : NULL;
    if (standing != STANDING_OPEN)
        info.reason = say_standing(agents, option, standing, parent);
    else if (is_present && has_just_failed(agents))
        info.reason = why->say(
            parent,
            MUSTER_TEXT(
                "A step has failed. It tries again for as long as its score is the highest."));
    else if (is_present && option->runs_through)
        info.reason =
            why->say(parent, MUSTER_TEXT("Its steps run through before it chooses again."));

    MusterNode *node = why->add(parent, &info);

    if (standing == STANDING_OPEN)
        add_factors(&agent, option, node);
    if (factor != 1)
        why->add(node, &(MusterNodeInfo){why->say(node, MUSTER_TEXT("Inertia")),
                                         .measure = MUSTER_MEASURE_AMOUNT, .number = factor});
    if (standing == STANDING_OPEN && option->target)
        add_candidates(&agent, brain, index, node);
}

void utility_explain(const MusterAgents *agent, const void *settings, MusterNode *node)
{
    const Utility *brain = settings;
    MusterNode *options =
        why->add(node, &(MusterNodeInfo){why->say(node, MUSTER_TEXT("Options")),
                                         .text = why->say(node, MUSTER_TEXT("Score")),
                                         .role = MUSTER_NODE_GROUP});

    for (uint32_t i = 0; i < brain->options.count; i++)
        add_option(agent, brain, i, options);

    if (mind_of(agent, agent->rows[0])->activity == brain->options.count + 1)
        why->add(node,
                 &(MusterNodeInfo){
                     why->say(node, MUSTER_TEXT("Idle")), brain->idle_path, MUSTER_STATUS_RUNNING,
                     why->say(node, MUSTER_TEXT("No option had a score above zero."))});
}
