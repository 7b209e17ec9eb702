/* A system, which runs every tick. This one pays each team an income every second. Its settings are
 * under Systems in the project's settings, at project.systems.@ID@.income. */
#include <muster/plugin.h>

static const MusterSimulation *sim;

typedef struct Income {
    uint32_t stat;
    const MusterFormula *amount;
} Income;

static const MusterSetting income_settings[] = {
    {.name = "stat",
     .type = MUSTER_SETTING_REFERENCE,
     .refers = MUSTER_REFERS_STAT,
     .label = "Paid into",
     .help = "A stat or resource of teams",
     .initial = "gold",
     MUSTER_AT(Income, stat)},
    {.name = "amount",
     .type = MUSTER_SETTING_FORMULA,
     .label = "Amount",
     .help = "What each team gets a second",
     .initial = "1",
     .max = 10,
     MUSTER_AT(Income, amount)},
    {0},
};

static void pay(MusterContext *context, const void *settings)
{
    const Income *income = settings;
    MusterMatchInfo match = sim->match(context);
    if ((match.tick + 1) % match.tick_rate != 0)
        return;

    float amount = sim->evaluate_for(context, income->amount, (MusterEntity){0});
    for (uint32_t team = 0; team < sim->count(context, MUSTER_REFERS_TEAM); team++)
        sim->add_stat(context, muster_holder_team(team), income->stat, amount);
}

static const MusterSystemInfo income_info = {
    .size = sizeof(MusterSystemInfo),
    .id = "@ID@.income",
    .label = "Income",
    .help = "Each team is paid once a second",
    MUSTER_SETTINGS(Income, income_settings),
    .tick = pay,
};

static bool load(const MusterHost *host)
{
    sim = host->simulation;
    return sim->add_system(host, &income_info);
}

MUSTER_PLUGIN("@ID@", "@ID@", load)
