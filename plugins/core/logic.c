/* Steps that hold other steps: choosing between them, repeating them for each of some entities, and
 * calling a routine. */
#include "core.h"

static const MusterLogicTable *logic;

typedef struct If {
    const MusterFormula *condition;
    MusterList then;
    MusterList otherwise;
} If;

static const MusterSetting if_settings[] = {
    {.name = "condition",
     .type = MUSTER_SETTING_FORMULA,
     .flags = MUSTER_SETTING_YES_OR_NO | MUSTER_SETTING_REQUIRED,
     .label = MUSTER_TEXT("Condition"),
     .help = MUSTER_TEXT("It is read once, as the step is reached"),
     .initial = "true",
     MUSTER_AT(If, condition)},
    {.name = "then",
     MUSTER_STEPS_SETTING,
     .label = MUSTER_TEXT("Then"),
     .help = MUSTER_TEXT("The steps to take if the condition holds"),
     MUSTER_AT(If, then)},
    {.name = "else",
     MUSTER_STEPS_SETTING,
     .label = MUSTER_TEXT("Else"),
     .help = MUSTER_TEXT("The steps to take if it does not"),
     MUSTER_AT(If, otherwise)},
    {0},
};

static void run_if(const MusterRange *range, const void *settings, MusterStep *steps)
{
    const If *choice = settings;
    float conditions[MUSTER_RANGE_MAX];

    sim->evaluate(range, choice->condition, conditions);
    for (uint32_t i = 0; i < range->count; i++)
        steps[i].branch = muster_is_true(conditions[i]) ? &choice->then : &choice->otherwise;
}

typedef struct ForEach {
    MusterFilter filter;
    const MusterFormula *radius;
    const MusterFormula *region;
    MusterList steps;
} ForEach;

static const MusterSetting for_each_settings[] = {
    MUSTER_FILTER_SETTINGS(ForEach, filter, "any"),
    {.name = "radius",
     .type = MUSTER_SETTING_FORMULA,
     .label = MUSTER_TEXT("Radius"),
     .unit = MUSTER_TEXT("tiles"),
     .help = MUSTER_TEXT("Only those this near to the step's own target, or else to the entity. "
                         "Without it, those anywhere."),
     .max = 50,
     MUSTER_AT(ForEach, radius)},
    {.name = "inside",
     .type = MUSTER_SETTING_TARGET,
     .label = MUSTER_TEXT("Inside"),
     .help = MUSTER_TEXT("Only those in this region"),
     MUSTER_AT(ForEach, region)},
    {.name = "do",
     MUSTER_STEPS_SETTING,
     .label = MUSTER_TEXT("Do"),
     .help = MUSTER_TEXT("The steps to take, with each as the target. Those that take time go on "
                         "in the background."),
     MUSTER_AT(ForEach, steps)},
    {0},
};

/* Further than any two points of a map are apart. */
#define EVERYWHERE 1e5f

typedef struct Round {
    const MusterRange *range;
    uint32_t index;
    const ForEach *loop;
    MusterTarget region;
} Round;

static bool fork_for(MusterEntity member, float distance, void *data)
{
    const Round *round = data;
    MusterContext *context = round->range->context;
    MusterBody body;

    if (muster_entity_equal(member, round->range->entities[round->index]) ||
        (round->loop->region && !(sim->body(context, member, &body) &&
                                  sim->inside(context, round->region, body.position))))
        return true;

    logic->fork(round->range, round->index, &round->loop->steps, muster_target_entity(member));
    return true;
}

static void run_for_each(const MusterRange *range, const void *settings, MusterStep *steps)
{
    const ForEach *loop = settings;
    float radii[MUSTER_RANGE_MAX];
    MusterTarget regions[MUSTER_RANGE_MAX];

    sim->evaluate(range, loop->radius, radii);
    sim->resolve(range, loop->region, regions);
    for (uint32_t i = 0; i < range->count; i++)
        sim->query(range->context, range->is_aimed ? scene_of(range, i) : range->positions[i],
                   loop->radius ? radii[i] : EVERYWHERE, range->teams[i], &loop->filter, fork_for,
                   &(Round){range, i, loop, regions[i]});
}

static uint32_t for_each_target_flags(const void *settings)
{
    return ((const ForEach *)settings)->radius ? MUSTER_EXECUTOR_NEEDS_ENTITY : 0;
}

typedef struct Call {
    const char *routine;
    MusterList arguments;
} Call;

static const MusterSetting call_settings[] = {
    {.name = "routine",
     .type = MUSTER_SETTING_STRING,
     .refers = MUSTER_REFERS_CUSTOM,
     .family = MUSTER_ROUTINE_NAMES,
     .flags = MUSTER_SETTING_REQUIRED,
     .label = MUSTER_TEXT("Routine"),
     .help = MUSTER_TEXT("One of the project's routines"),
     MUSTER_AT(Call, routine)},
    {.name = "with",
     .type = MUSTER_SETTING_MAP,
     .element = PARAMETER_VALUE,
     .label = MUSTER_TEXT("With"),
     .help = MUSTER_TEXT("The values of its parameters, in place of their defaults. They are "
                         "worked out once, as it is called."),
     MUSTER_AT(Call, arguments)},
    {0},
};

/* The host goes into the routine once the step is done, which it is at once. */
static void run_call(const MusterRange *range, const void *settings, MusterStep *steps)
{
}

static const MusterExecutorInfo executors[] = {
    {.size = sizeof(MusterExecutorInfo),
     .id = "core.if",
     .label = MUSTER_TEXT("If"),
     .help = MUSTER_TEXT("Takes some steps if a condition holds, and others if it does not"),
     MUSTER_SETTINGS(If, if_settings),
     .flags = MUSTER_EXECUTOR_BRANCHES | MUSTER_EXECUTOR_ONLY_SIGNALS,
     .run = run_if},
    {.size = sizeof(MusterExecutorInfo),
     .id = "core.for_each",
     .label = MUSTER_TEXT("For each"),
     .help = MUSTER_TEXT("Takes some steps once for each of some other entities"),
     MUSTER_SETTINGS(ForEach, for_each_settings),
     .flags = MUSTER_EXECUTOR_FORKS,
     .run = run_for_each,
     .target_flags = for_each_target_flags},
    {.size = sizeof(MusterExecutorInfo),
     .id = "core.call",
     .label = MUSTER_TEXT("Call a routine"),
     .help = MUSTER_TEXT("Takes the steps of one of the project's routines"),
     MUSTER_SETTINGS(Call, call_settings),
     .flags = MUSTER_EXECUTOR_CALLS | MUSTER_EXECUTOR_ONLY_SIGNALS,
     .run = run_call},
};

bool core_add_logic(const MusterHost *host)
{
    logic = host->get_table(MUSTER_LOGIC_TABLE);
    return sim->add_executors(host, executors, sizeof executors / sizeof *executors);
}
