/* A plugin as it was written for ABI 1, with a descriptor, an executor and a check. */
#include <muster/plugin.h>

static const MusterSimulation *sim;
static const MusterAuthoring *api;

typedef struct Leap {
    const MusterFormula *distance;
} Leap;

static const MusterSetting leap_settings[] = {
    {.name = "distance",
     .type = MUSTER_SETTING_FORMULA,
     .label = "Distance",
     .initial = "4",
     MUSTER_AT(Leap, distance)},
    {0},
};

static void leap(const MusterRange *range, const void *settings, MusterStep *steps)
{
    float distances[MUSTER_RANGE_MAX];

    sim->evaluate(range, ((const Leap *)settings)->distance, distances);
    for (uint32_t i = 0; i < range->count; i++) {
        MusterVec2 from = range->positions[i];
        sim->teleport(range->context, range->entities[i],
                      (MusterVec2){from.x + distances[i], from.y});
    }
}

static void check_name(MusterJob *job)
{
    api->warn(job, "project.name", "It is called %s.",
              api->get_string(api->get(job, "project.name"), ""));
}

static bool load(const MusterHost *host)
{
    const MusterExecutorInfo executor = {
        .size = sizeof executor,
        .id = "elder.leap",
        .settings = leap_settings,
        .settings_size = sizeof(Leap),
        .run = leap,
    };
    const MusterCheckInfo check = {.size = sizeof check, .id = "elder.name", .run = check_name};

    sim = host->simulation;
    api = host->authoring;
    return sim->add_executor(host, &executor) && api->add_check(host, &check);
}

MUSTER_PLUGIN("elder", "Elder", load)
