/* A system, which runs every tick. This one gives each team one of every resource each second. */
#include <muster/plugin.h>

static const MusterSimulation *sim;

static void pay(MusterContext *context, const void *settings)
{
    MusterMatchInfo match = sim->match(context);
    if ((match.tick + 1) % match.tick_rate != 0)
        return;

    for (uint32_t i = 0; i < sim->count(context, MUSTER_REFERS_RESOURCE); i++) {
        const char *resource = sim->name(context, MUSTER_REFERS_RESOURCE, i);
        uint32_t stat = sim->find(context, MUSTER_REFERS_STAT, resource);

        for (uint32_t team = 0; team < sim->count(context, MUSTER_REFERS_TEAM); team++)
            sim->add_stat(context, muster_holder_team(team), stat, 1);
    }
}

static const MusterSystemInfo income_info = {
    .size = sizeof(MusterSystemInfo),
    .id = "@ID@.income",
    .label = "Income",
    .help = "Each team gets one of every resource each second",
    .tick = pay,
};

static bool load(const MusterHost *host)
{
    sim = host->simulation;
    return sim->add_system(host, &income_info);
}

MUSTER_PLUGIN("@ID@", "@ID@", load)
