/* A step for brains and triggers: {"use": "@ID@.hop", "distance": "2"}. */
#include <muster/plugin.h>

static const MusterSimulation *sim;

typedef struct Hop {
    const MusterFormula *distance;
} Hop;

static const MusterSetting hop_settings[] = {
    {.name = "distance",
     .type = MUSTER_SETTING_FORMULA,
     .label = "Distance",
     .unit = "tiles",
     .help = "How far ahead it lands",
     .initial = "1",
     MUSTER_AT(Hop, distance)},
    {0},
};

static void hop(const MusterRange *range, const void *settings, MusterStep *steps)
{
    const Hop *given = settings;
    float distances[MUSTER_RANGE_MAX];

    sim->evaluate(range, given->distance, distances);
    for (uint32_t i = 0; i < range->count; i++) {
        MusterVec2 from = range->positions[i];
        MusterVec2 to = muster_add(from, muster_scale(range->headings[i], distances[i]));

        if (sim->raycast(range->context, from, to, MUSTER_CELL_BLOCKS_MOVING, NULL))
            steps[i].status = MUSTER_STEP_FAILED;
        else
            sim->teleport(range->context, range->entities[i], to);
    }
}

static const MusterExecutorInfo hop_info = {
    .size = sizeof(MusterExecutorInfo),
    .id = "@ID@.hop",
    .label = "Hop",
    .help = "Jumps ahead, unless something is in the way",
    .settings = hop_settings,
    .settings_size = sizeof(Hop),
    .run = hop,
};

static bool load(const MusterHost *host)
{
    sim = host->simulation;
    return sim->add_executor(host, &hop_info);
}

MUSTER_PLUGIN("@ID@", "@ID@", load)
