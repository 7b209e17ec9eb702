/* Steps that change stats and vars. */
#include "core.h"

static const MusterStatsTable *stats;

typedef struct StatChange {
    uint32_t stat;
    const MusterFormula *value;
    uint32_t party;
    uint32_t team;
} StatChange;

static const MusterSetting change_settings[] = {
    {.name = "stat",
     .type = MUSTER_SETTING_REFERENCE,
     .refers = MUSTER_REFERS_STAT,
     .flags = MUSTER_SETTING_REQUIRED,
     .label = MUSTER_TEXT("Stat"),
     .help = MUSTER_TEXT("The stat to change"),
     MUSTER_AT(StatChange, stat)},
    {.name = "value",
     .type = MUSTER_SETTING_FORMULA,
     .label = MUSTER_TEXT("Value"),
     .help = MUSTER_TEXT("What it is set to, or what is added"),
     .initial = "1",
     MUSTER_AT(StatChange, value)},
    {.name = "of",
     .type = MUSTER_SETTING_ENUM,
     .choices = all_parties,
     .label = MUSTER_TEXT("Of"),
     .help = MUSTER_TEXT(
         "Whose stat it is. Automatic is the step's own target, or else the entity itself."),
     MUSTER_AT(StatChange, party)},
    {.name = "team",
     .type = MUSTER_SETTING_REFERENCE,
     .refers = MUSTER_REFERS_TEAM,
     .label = MUSTER_TEXT("Or of team"),
     .help = MUSTER_TEXT("A team whose stat it is instead"),
     MUSTER_AT(StatChange, team)},
    {0},
};

/* The step fails if the holder lacks the stat. */
static MusterHolder find_holder(const MusterRange *range, uint32_t i, const StatChange *change,
                                MusterStep *step)
{
    MusterHolder holder = change->team == MUSTER_NONE ? party_holder(range, i, change->party)
                                                      : muster_holder_team(change->team);

    if (!sim->has_stat(range->context, holder, change->stat))
        step->status = MUSTER_STEP_FAILED;
    return holder;
}

static void run_set_stat(const MusterRange *range, const void *settings, MusterStep *steps)
{
    const StatChange *change = settings;
    MusterHolder holders[MUSTER_RANGE_MAX];

    for (uint32_t i = 0; i < range->count; i++)
        holders[i] = find_holder(range, i, change, &steps[i]);
    stats->assign(range, holders, change->stat, change->value);
}

static void run_add_stat(const MusterRange *range, const void *settings, MusterStep *steps)
{
    const StatChange *change = settings;
    float values[MUSTER_RANGE_MAX];

    sim->evaluate(range, change->value, values);
    for (uint32_t i = 0; i < range->count; i++)
        sim->add_stat(range->context, find_holder(range, i, change, &steps[i]), change->stat,
                      values[i]);
}

typedef struct SetVar {
    uint32_t var;
    const MusterFormula *value;
    uint32_t party;
} SetVar;

static const MusterSetting set_var_settings[] = {
    {.name = "var",
     .type = MUSTER_SETTING_REFERENCE,
     .refers = MUSTER_REFERS_VAR,
     .flags = MUSTER_SETTING_REQUIRED,
     .label = MUSTER_TEXT("Var"),
     .help = MUSTER_TEXT("The var to change"),
     MUSTER_AT(SetVar, var)},
    {.name = "value",
     .type = MUSTER_SETTING_TARGET,
     .label = MUSTER_TEXT("Value"),
     .help = MUSTER_TEXT("What to remember, such as intruder.place, or none to forget"),
     .initial = "target",
     MUSTER_AT(SetVar, value)},
    {.name = "of",
     .type = MUSTER_SETTING_ENUM,
     .choices = all_parties,
     .label = MUSTER_TEXT("Of"),
     .help = MUSTER_TEXT(
         "Whose var it is. Automatic is the step's own target, or else the entity itself."),
     MUSTER_AT(SetVar, party)},
    {0},
};

static bool party_is_team(Party party)
{
    return party == PARTY_TEAM || party == PARTY_TARGET_TEAM;
}

static void run_set_var(const MusterRange *range, const void *settings, MusterStep *steps)
{
    const SetVar *set = settings;
    MusterTarget values[MUSTER_RANGE_MAX];

    sim->resolve(range, set->value, values);
    for (uint32_t i = 0; i < range->count; i++) {
        if (party_is_team(set->party))
            teams->set_var(range->context, party_holder(range, i, set->party).team, set->var,
                           values[i]);
        else
            sim->set_var(range->context, party_entity(range, i, set->party), set->var, values[i]);
    }
}

typedef struct Transfer {
    uint32_t giver;
    uint32_t stat;
    uint32_t taker;
    uint32_t into;
    const MusterFormula *amount;
} Transfer;

static const MusterSetting transfer_settings[] = {
    {.name = "from",
     .type = MUSTER_SETTING_ENUM,
     .choices = all_parties,
     .label = MUSTER_TEXT("From"),
     .help = MUSTER_TEXT("Who gives"),
     .initial = "target",
     MUSTER_AT(Transfer, giver)},
    {.name = "stat",
     .type = MUSTER_SETTING_REFERENCE,
     .refers = MUSTER_REFERS_STAT,
     .label = MUSTER_TEXT("Stat"),
     .help = MUSTER_TEXT("The giver's stat. A resource node's is called amount."),
     .initial = "amount",
     MUSTER_AT(Transfer, stat)},
    {.name = "to",
     .type = MUSTER_SETTING_ENUM,
     .choices = all_parties,
     .label = MUSTER_TEXT("To"),
     .help =
         MUSTER_TEXT("Who takes. Automatic is the step's own target, or else the entity itself."),
     MUSTER_AT(Transfer, taker)},
    {.name = "into",
     .type = MUSTER_SETTING_REFERENCE,
     .refers = MUSTER_REFERS_STAT,
     .label = MUSTER_TEXT("Into"),
     .help = MUSTER_TEXT("The taker's stat, if it has another name"),
     MUSTER_AT(Transfer, into)},
    {.name = "amount",
     .type = MUSTER_SETTING_FORMULA,
     .label = MUSTER_TEXT("Amount"),
     .help = MUSTER_TEXT("The most to move. Without it, all that fits."),
     .max = 100,
     MUSTER_AT(Transfer, amount)},
    {0},
};

static void run_transfer(const MusterRange *range, const void *settings, MusterStep *steps)
{
    const Transfer *transfer = settings;
    uint32_t into = transfer->into == MUSTER_NONE ? transfer->stat : transfer->into;
    float amounts[MUSTER_RANGE_MAX];

    /* If the target is the giver, the taker is by default the entity itself. */
    bool target_gives = party_target_flags(party_settle(range, transfer->giver));
    Party taking = transfer->taker == PARTY_AUTO && target_gives ? PARTY_SELF : transfer->taker;

    sim->evaluate(range, transfer->amount, amounts);
    for (uint32_t i = 0; i < range->count; i++) {
        MusterHolder giver = party_holder(range, i, transfer->giver);
        MusterHolder taker = party_holder(range, i, taking);
        float stock = sim->stat(range->context, giver, transfer->stat);

        if (stock > 0 && sim->has_stat(range->context, taker, into))
            sim->transfer(range->context, giver, transfer->stat, taker, into,
                          transfer->amount ? amounts[i] : stock);
        else
            steps[i].status = MUSTER_STEP_FAILED;
    }
}

static uint32_t change_target_flags(const void *settings)
{
    const StatChange *change = settings;

    return change->team == MUSTER_NONE ? party_target_flags(change->party) : 0;
}

static uint32_t set_var_target_flags(const void *settings)
{
    Party party = ((const SetVar *)settings)->party;

    return party_is_team(party) ? party_target_flags(party) : party_entity_flags(party);
}

static uint32_t transfer_target_flags(const void *settings)
{
    const Transfer *transfer = settings;

    return party_target_flags(transfer->giver) | party_target_flags(transfer->taker);
}

static const MusterExecutorInfo executors[] = {
    {.size = sizeof(MusterExecutorInfo),
     .id = "core.set_stat",
     .label = MUSTER_TEXT("Set a stat"),
     .help = MUSTER_TEXT("Gives a stat of an entity or a team a new value"),
     MUSTER_SETTINGS(StatChange, change_settings),
     .flags = MUSTER_EXECUTOR_ONLY_SIGNALS,
     .run = run_set_stat,
     .target_flags = change_target_flags},
    {.size = sizeof(MusterExecutorInfo),
     .id = "core.add_stat",
     .label = MUSTER_TEXT("Add to a stat"),
     .help = MUSTER_TEXT("Adds to a stat of an entity or a team. Additions on one tick all count."),
     MUSTER_SETTINGS(StatChange, change_settings),
     .run = run_add_stat,
     .target_flags = change_target_flags},
    {.size = sizeof(MusterExecutorInfo),
     .id = "core.set_var",
     .label = MUSTER_TEXT("Set a var"),
     .help = MUSTER_TEXT("Remembers an entity, a point, a route or a region"),
     MUSTER_SETTINGS(SetVar, set_var_settings),
     .flags = MUSTER_EXECUTOR_ONLY_SIGNALS,
     .run = run_set_var,
     .target_flags = set_var_target_flags},
    {.size = sizeof(MusterExecutorInfo),
     .id = "core.transfer",
     .label = MUSTER_TEXT("Transfer"),
     .help =
         MUSTER_TEXT("Moves an amount from one stat to another, and fails if the giver has none"),
     MUSTER_SETTINGS(Transfer, transfer_settings),
     .run = run_transfer,
     .target_flags = transfer_target_flags},
};

bool core_add_stats(const MusterHost *host)
{
    stats = host->get_table(MUSTER_STATS_TABLE);
    return sim->add_executors(host, executors, sizeof executors / sizeof *executors);
}
