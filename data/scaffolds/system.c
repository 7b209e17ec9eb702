/* A system, which runs every tick. This one adds one to each team's stat `gold` every second. */
#include <muster/plugin.h>

static const MusterSimulation *sim;

static void pay(MusterContext *context, const void *settings)
{
    MusterMatchInfo match = sim->match(context);
    if ((match.tick + 1) % match.tick_rate != 0)
        return;

    uint32_t gold = sim->find(context, MUSTER_REFERS_STAT, "gold");
    for (uint32_t team = 0; team < sim->count(context, MUSTER_REFERS_TEAM); team++)
        sim->add_stat(context, muster_holder_team(team), gold, 1);
}

static const MusterSystemInfo income_info = {
    .size = sizeof(MusterSystemInfo),
    .id = "@ID@.income",
    .label = "Income",
    .help = "Each team gets one gold a second",
    .tick = pay,
};

static bool load(const MusterHost *host)
{
    sim = host->simulation;
    return sim->add_system(host, &income_info);
}

MUSTER_PLUGIN("@ID@", "@ID@", load)
