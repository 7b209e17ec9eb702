/* A system, which runs every tick. This one counts the dead into the stat `deaths` of their team.
 */
#include <muster/plugin.h>

static const MusterSimulation *sim;

static void count_deaths(MusterContext *context, const void *settings)
{
    uint32_t deaths = sim->find(context, MUSTER_REFERS_STAT, "deaths");
    uint32_t count = 0;
    const MusterEvent *events = sim->events(context, &count);

    for (uint32_t i = 0; i < count; i++) {
        if (events[i].kind == MUSTER_EVENT_DEATH)
            sim->add_stat(context, muster_holder_team(events[i].team), deaths, 1);
    }
}

static const MusterSystemInfo toll_info = {
    .size = sizeof(MusterSystemInfo),
    .id = "@ID@.toll",
    .label = "Toll",
    .help = "Counts each team's dead",
    .tick = count_deaths,
};

static bool load(const MusterHost *host)
{
    sim = host->simulation;
    return sim->add_system(host, &toll_info);
}

MUSTER_PLUGIN("@ID@", "@ID@", load)
