/* A behaviour for steering profiles: {"use": "@ID@.drift", "velocity": [0, 1]}. */
#include <muster/plugin.h>

static const MusterSimulation *sim;

typedef struct Drift {
    MusterVec2 velocity;
} Drift;

static const MusterSetting drift_settings[] = {
    {.name = "velocity",
     .type = MUSTER_SETTING_POINT,
     .label = "Velocity",
     .unit = "tiles a second",
     .help = "Where the wind blows, and how fast",
     .initial = "[1, 0]",
     MUSTER_AT(Drift, velocity)},
    {0},
};

static void drift(const MusterSteering *steering, const void *settings, MusterVec2 *results)
{
    const Drift *wind = settings;

    for (uint32_t i = 0; i < steering->range->count; i++)
        results[i] = muster_steer_for(steering, i, wind->velocity);
}

static const MusterBehaviourInfo drift_info = {
    .size = sizeof(MusterBehaviourInfo),
    .id = "@ID@.drift",
    .label = "Drift",
    .help = "Goes with the wind",
    .settings = drift_settings,
    .settings_size = sizeof(Drift),
    .steer = drift,
};

static bool load(const MusterHost *host)
{
    sim = host->simulation;
    return sim->add_behaviour(host, &drift_info);
}

MUSTER_PLUGIN("@ID@", "@ID@", load)
