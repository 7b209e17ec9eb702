/* Steps that fill a stat up again. */
#include "combat.h"

typedef struct Mend {
    const MusterFormula *amount;
    const MusterFormula *interval;
    uint32_t stat;
    uint32_t resource;
    float price;
    uint32_t visual;
} Mend;

#define MEND_SETTINGS                                                                              \
    {.name = "amount",                                                                             \
     .type = MUSTER_SETTING_FORMULA,                                                               \
     .label = MUSTER_TEXT("Amount"),                                                               \
     .help = MUSTER_TEXT("How much it restores each time"),                                        \
     .initial = "10",                                                                              \
     .max = 100,                                                                                   \
     MUSTER_AT(Mend, amount)},                                                                     \
        INTERVAL_SETTING(Mend, "0.5"),                                                             \
        {.name = "stat",                                                                           \
         .type = MUSTER_SETTING_REFERENCE,                                                         \
         .refers = MUSTER_REFERS_STAT,                                                             \
         .label = MUSTER_TEXT("Stat"),                                                             \
         .help = MUSTER_TEXT("What it restores. Without it, the last vital stat."),                \
         MUSTER_AT(Mend, stat)},                                                                   \
        VISUAL_SETTING(Mend)

static const MusterSetting heal_settings[] = {
    MEND_SETTINGS,
    {0},
};

static const MusterSetting repair_settings[] = {
    MEND_SETTINGS,
    {.name = "resource",
     .type = MUSTER_SETTING_REFERENCE,
     .refers = MUSTER_REFERS_RESOURCE,
     .label = MUSTER_TEXT("Paid in"),
     .help = MUSTER_TEXT("The resource that the team pays. It fails when there is too little."),
     MUSTER_AT(Mend, resource)},
    {.name = "price",
     .type = MUSTER_SETTING_FLOAT,
     .label = MUSTER_TEXT("Price"),
     .help = MUSTER_TEXT("For each point that it restores"),
     .max = 1000,
     MUSTER_AT(Mend, price)},
    {0},
};

/* How much of `amount` fits into the stat. */
static float find_room(MusterContext *context, MusterEntity entity, uint32_t stat, float amount)
{
    float lacking = sim->stat_full(context, entity, stat) -
                    sim->stat(context, muster_holder_entity(entity), stat);

    return muster_clamp(lacking, 0, muster_max(amount, 0));
}

static bool mend_one(const MusterRange *range, uint32_t i, const Mend *mend, float amount)
{
    MusterContext *context = range->context;
    MusterTarget target = range->targets[i];
    MusterEntity patient = target.kind == MUSTER_TARGET_ENTITY ? target.entity : range->entities[i];
    uint32_t stat = mend->stat == MUSTER_NONE ? sim->life_stat(context, patient) : mend->stat;
    float restored = find_room(context, patient, stat, amount);
    MusterHolder team = muster_holder_team(range->teams[i]);
    float price = mend->resource == MUSTER_NONE ? 0 : mend->price;
    MusterBody body;

    if (!sim->body(context, patient, &body) ||
        !sim->has_stat(context, muster_holder_entity(patient), stat))
        return false;

    if (price > 0 && sim->stat(context, team, mend->resource) < restored * price)
        return false;

    sim->restore(context, patient, stat, restored, team, mend->resource, price);
    show_visual(range, i, mend->visual, range->positions[i], body.position, 0);
    return true;
}

static void run_mend(const MusterRange *range, const void *settings, MusterStep *steps)
{
    const Mend *mend = settings;
    float amount[MUSTER_RANGE_MAX];
    float interval[MUSTER_RANGE_MAX];

    sim->evaluate(range, mend->amount, amount);
    sim->evaluate(range, mend->interval, interval);
    for (uint32_t i = 0; i < range->count; i++) {
        if (mend_one(range, i, mend, amount[i]))
            steps[i].seconds = interval[i];
        else
            steps[i].status = MUSTER_STEP_FAILED;
    }
}

typedef struct Reload {
    const MusterFormula *seconds;
    const MusterFormula *amount;
    uint32_t ammo;
    uint32_t visual;
} Reload;

static const MusterSetting reload_settings[] = {
    {.name = "seconds",
     .type = MUSTER_SETTING_FORMULA,
     .label = MUSTER_TEXT("Time"),
     .unit = MUSTER_TEXT("s"),
     .help = MUSTER_TEXT("How long it takes before the ammunition is there"),
     .initial = "1",
     .max = 10,
     MUSTER_AT(Reload, seconds)},
    {.name = "amount",
     .type = MUSTER_SETTING_FORMULA,
     .label = MUSTER_TEXT("Amount"),
     .help = MUSTER_TEXT("How much it loads. Without it, all that fits."),
     .max = 200,
     MUSTER_AT(Reload, amount)},
    {.name = "ammo",
     .type = MUSTER_SETTING_REFERENCE,
     .refers = MUSTER_REFERS_STAT,
     .label = MUSTER_TEXT("Ammunition"),
     .help = MUSTER_TEXT("The stat that it fills"),
     .initial = "ammo",
     MUSTER_AT(Reload, ammo)},
    VISUAL_SETTING(Reload),
    {0},
};

static void run_reload(const MusterRange *range, const void *settings, MusterStep *steps)
{
    const Reload *reload = settings;
    float seconds[MUSTER_RANGE_MAX];
    float amount[MUSTER_RANGE_MAX];

    sim->evaluate(range, reload->seconds, seconds);
    sim->evaluate(range, reload->amount, amount);
    for (uint32_t i = 0; i < range->count; i++) {
        MusterEntity loaded =
            range->is_aimed ? muster_target_get_entity(range->targets[i]) : range->entities[i];
        float most = reload->amount ? amount[i] : INFINITY;

        if (steps[i].elapsed == 0) {
            show_visual(range, i, reload->visual, range->positions[i], range->positions[i], 0);
            steps[i].status = MUSTER_STEP_RUNNING;
            steps[i].seconds = seconds[i];
        } else {
            sim->add_stat(range->context, muster_holder_entity(loaded), reload->ammo,
                          find_room(range->context, loaded, reload->ammo, most));
        }
    }
}

static const MusterExecutorInfo executors[] = {
    {.size = sizeof(MusterExecutorInfo),
     .id = "combat.heal",
     .label = MUSTER_TEXT("Heal"),
     .help = MUSTER_TEXT("Restores the target, or without one the entity itself"),
     MUSTER_SETTINGS(Mend, heal_settings),
     .run = run_mend},
    {.size = sizeof(MusterExecutorInfo),
     .id = "combat.repair",
     .label = MUSTER_TEXT("Repair"),
     .help = MUSTER_TEXT("Restores the target, at a price if it has one"),
     MUSTER_SETTINGS(Mend, repair_settings),
     .run = run_mend},
    {.size = sizeof(MusterExecutorInfo),
     .id = "combat.reload",
     .label = MUSTER_TEXT("Reload"),
     .help = MUSTER_TEXT("Takes a while, and then fills up the ammunition"),
     MUSTER_SETTINGS(Reload, reload_settings),
     .flags = MUSTER_EXECUTOR_KEEPS_TIME,
     .run = run_reload},
};

bool combat_add_mending(const MusterHost *host)
{
    return sim->add_executors(host, executors, sizeof executors / sizeof *executors);
}
