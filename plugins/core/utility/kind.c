/* The settings of utility brains, and their registration. */
#include "utility.h"

#include <string.h>

static const MusterSetting consideration_fields[] = {
    {.name = "input",
     .type = MUSTER_SETTING_FORMULA,
     .label = MUSTER_TEXT("Input"),
     .help = MUSTER_TEXT("What is considered, such as a stat or target.distance"),
     .initial = "1",
     MUSTER_AT(Consideration, input)},
    {.name = "from",
     .type = MUSTER_SETTING_FLOAT,
     .label = MUSTER_TEXT("From"),
     .help = MUSTER_TEXT("The input at the curve's left end"),
     MUSTER_AT(Consideration, from)},
    {.name = "to",
     .type = MUSTER_SETTING_FLOAT,
     .label = MUSTER_TEXT("To"),
     .help = MUSTER_TEXT("The input at the curve's right end"),
     .initial = "1",
     MUSTER_AT(Consideration, to)},
    {.name = "curve",
     .type = MUSTER_SETTING_LIST,
     .element = &(const MusterSetting){.type = MUSTER_SETTING_POINT, .size = sizeof(MusterVec2)},
     .flags = MUSTER_SETTING_ONE_LINE | MUSTER_SETTING_HIDDEN,
     .label = MUSTER_TEXT("Curve"),
     .help = MUSTER_TEXT("Points from 0 to 1 across, joined by lines. Their height multiplies the "
                         "score. With none it rises from 0 to 1."),
     MUSTER_AT(Consideration, curve)},
    {0},
};

static const MusterSetting consideration_setting = {
    .type = MUSTER_SETTING_STRUCT,
    .label = MUSTER_TEXT("Consideration"),
    .fields = consideration_fields,
    .size = sizeof(Consideration),
};

static const MusterSetting option_fields[] = {
    {.name = "score",
     .type = MUSTER_SETTING_FORMULA,
     .label = MUSTER_TEXT("Score"),
     .help = MUSTER_TEXT("How much the agent wants this. The highest score above zero runs."),
     .initial = "1",
     .min = 0,
     .max = 1,
     MUSTER_AT(Option, score)},
    {.name = "considerations",
     .type = MUSTER_SETTING_MAP,
     .element = &consideration_setting,
     .label = MUSTER_TEXT("Considerations"),
     .help = MUSTER_TEXT("Each reads an input off a curve, and multiplies the score by that"),
     MUSTER_AT(Option, considerations)},
    {.name = "target",
     .type = MUSTER_SETTING_TARGET,
     .label = MUSTER_TEXT("Target"),
     .help = MUSTER_TEXT("What the steps act on. With a sensor, each of its members is scored, and "
                         "the best is taken."),
     MUSTER_AT(Option, target)},
    {.name = "do",
     MUSTER_STEPS_SETTING,
     .label = MUSTER_TEXT("Steps"),
     .help = MUSTER_TEXT("They repeat for as long as the option has the highest score"),
     MUSTER_AT(Option, steps)},
    {.name = "reserve",
     .type = MUSTER_SETTING_BOOL,
     .label = MUSTER_TEXT("Reserve"),
     .help = MUSTER_TEXT("No other agent that reserves takes the same target meanwhile"),
     MUSTER_AT(Option, reserves)},
    {.name = "queue",
     .type = MUSTER_SETTING_BOOL,
     .label = MUSTER_TEXT("Queue"),
     .help = MUSTER_TEXT("Reserves the target for one pass through the steps at a time, and waits "
                         "its turn if none is free"),
     MUSTER_AT(Option, queues)},
    {.name = "inertia",
     .type = MUSTER_SETTING_FORMULA,
     .label = MUSTER_TEXT("Inertia"),
     .help = MUSTER_TEXT("While it runs, its score is higher by this share, so that a near rival "
                         "does not take turns with it"),
     .suggested = "0.25",
     .min = 0,
     .max = 2,
     MUSTER_AT(Option, inertia)},
    {.name = "cooldown",
     .type = MUSTER_SETTING_FORMULA,
     .label = MUSTER_TEXT("Cooldown"),
     .unit = MUSTER_TEXT("s"),
     .help = MUSTER_TEXT("How long it is left out each time that its steps have been through"),
     .min = 0,
     .max = 60,
     MUSTER_AT(Option, cooldown)},
    {.name = "runs_through",
     .type = MUSTER_SETTING_BOOL,
     .label = MUSTER_TEXT("Runs through"),
     .help = MUSTER_TEXT("No other option is chosen until its steps have ended"),
     MUSTER_AT(Option, runs_through)},
    {.name = "label",
     .type = MUSTER_SETTING_STRING,
     .flags = MUSTER_SETTING_TRANSLATED | MUSTER_SETTING_ADVANCED,
     .label = MUSTER_TEXT("Label"),
     .help = MUSTER_TEXT("What players are told that it is doing, in place of its name"),
     MUSTER_AT(Option, label)},
    {0},
};

static const MusterSetting option_setting = {
    .type = MUSTER_SETTING_STRUCT,
    .label = MUSTER_TEXT("Option"),
    .fields = option_fields,
    .size = sizeof(Option),
};

static const MusterSetting utility_fields[] = {
    {.name = "options",
     .type = MUSTER_SETTING_MAP,
     .element = &option_setting,
     .refers = MUSTER_REFERS_ACTION,
     .flags = MUSTER_SETTING_DECLARES,
     .label = MUSTER_TEXT("Options"),
     .help = MUSTER_TEXT("What the agent can choose to do"),
     MUSTER_AT(Utility, options)},
    {.name = "idle",
     MUSTER_STEPS_SETTING,
     .label = MUSTER_TEXT("Idle"),
     .help = MUSTER_TEXT("Steps that repeat while no score is above zero"),
     MUSTER_AT(Utility, idle)},
    {.name = "think_every",
     .type = MUSTER_SETTING_FLOAT,
     .flags = MUSTER_SETTING_ADVANCED,
     .label = MUSTER_TEXT("Think every"),
     .unit = MUSTER_TEXT("s"),
     .help = MUSTER_TEXT("How often the scores are compared. With zero it is on every tick."),
     .min = 0,
     .max = 60,
     MUSTER_AT(Utility, think_every)},
    {.name = "look_every",
     .type = MUSTER_SETTING_FLOAT,
     .flags = MUSTER_SETTING_ADVANCED,
     .label = MUSTER_TEXT("Look every"),
     .unit = MUSTER_TEXT("s"),
     .help = MUSTER_TEXT(
         "How often all of an option's targets are scored. In between, only the best of them is."),
     .initial = "0.25",
     .min = 0,
     .max = 60,
     MUSTER_AT(Utility, look_every)},
    {.name = "retry_after",
     .type = MUSTER_SETTING_FLOAT,
     .flags = MUSTER_SETTING_ADVANCED,
     .label = MUSTER_TEXT("Retry after"),
     .unit = MUSTER_TEXT("s"),
     .help = MUSTER_TEXT("How long an option is left out once it has failed at all its targets"),
     .initial = "5",
     .min = 0,
     .max = 600,
     MUSTER_AT(Utility, retry_after)},
    {0},
};

/* Cooldowns go on while the brain is not running. */
static void stop(const MusterAgents *agents, const void *settings)
{
    for (uint32_t i = 0; i < agents->count; i++)
        memset(mind_of(agents, agents->rows[i]), 0, sizeof(Mind));
}

static void get_doing(const MusterAgents *agent, const void *settings, MusterDoing *doing)
{
    const Mind *mind = mind_of(agent, agent->rows[0]);

    doing->activity = mind_get_option(mind, settings);
    doing->target = mind->target;
}

static uint32_t *find_ready_tick(const MusterAgents *agent, const void *settings, uint32_t activity)
{
    const Option *option = utility_get_option(settings, activity);

    return option->cooldown ? &mind_of(agent, agent->rows[0])->notes[option->notes].ready : NULL;
}

static const MusterBrainInfo utility_info = {
    .size = sizeof(MusterBrainInfo),
    .id = "utility",
    .label = MUSTER_TEXT("Utility"),
    .help = MUSTER_TEXT("Scores its options, and does the one that it wants most"),
    MUSTER_SETTINGS(Utility, utility_fields),
    .runner_count = 1,
    .link = utility_link,
    .decide = utility_decide,
    .stop = stop,
    .doing = get_doing,
    .explain = utility_explain,
    .ready_tick = find_ready_tick,
    .carry = utility_carry,
};

bool core_add_utility(const MusterHost *host)
{
    return brains->add(host, &utility_info);
}
