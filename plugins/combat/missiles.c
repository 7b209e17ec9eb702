/* Attacks that fly. */
#include "combat.h"

typedef struct Grenade {
    const MusterFormula *damage;
    const MusterFormula *radius;
    const MusterFormula *interval;
    float flight;
    bool through_walls;
    uint32_t ammo;
    MusterFilter victims;
    uint32_t visual;
    uint32_t blast_visual;
} Grenade;

static const MusterSetting grenade_settings[] = {
    DAMAGE_SETTING(Grenade, "100"),
    {.name = "radius",
     .type = MUSTER_SETTING_FORMULA,
     .label = MUSTER_TEXT("Blast radius"),
     .unit = MUSTER_TEXT("tiles"),
     .help = MUSTER_TEXT("How far around it hurts"),
     .initial = "3",
     .max = 10,
     MUSTER_AT(Grenade, radius)},
    {.name = "flight",
     .type = MUSTER_SETTING_FLOAT,
     .label = MUSTER_TEXT("Flight time"),
     .unit = MUSTER_TEXT("s"),
     .help = MUSTER_TEXT("From the throw to the blast"),
     .initial = "0.6",
     .max = 10,
     MUSTER_AT(Grenade, flight)},
    INTERVAL_SETTING(Grenade, "0.5"),
    AMMO_SETTING(Grenade, "grenades"),
    THROUGH_WALLS_SETTING(
        Grenade,
        MUSTER_TEXT("Walls give no shelter from the blast. The throw clears them in any case.")),
    MUSTER_FILTER_SETTINGS(Grenade, victims, "enemy"),
    VISUAL_SETTING(Grenade),
    {.name = "blast_visual",
     .type = MUSTER_SETTING_REFERENCE,
     .refers = MUSTER_REFERS_VISUAL,
     .label = MUSTER_TEXT("Blast visual"),
     .help = MUSTER_TEXT("How the blast looks and sounds"),
     MUSTER_AT(Grenade, blast_visual)},
    {0},
};

static void throw_grenade(const MusterRange *range, uint32_t i, const Grenade *grenade,
                          MusterStep *step)
{
    MusterVec2 *aim = step->memory;

    if (!sim->locate(range->context, range->targets[i], range->positions[i], aim) ||
        !spend_ammo(range, i, grenade->ammo, 1)) {
        step->status = MUSTER_STEP_FAILED;
        return;
    }

    sim->face(range, i, muster_sub(*aim, range->positions[i]));
    show_visual(range, i, grenade->visual, range->positions[i], *aim, 0);
    step->status = MUSTER_STEP_RUNNING;
    step->seconds = grenade->flight;
}

static void run_grenade(const MusterRange *range, const void *settings, MusterStep *steps)
{
    const Grenade *grenade = settings;
    float damage[MUSTER_RANGE_MAX];
    float radius[MUSTER_RANGE_MAX];
    float interval[MUSTER_RANGE_MAX];

    sim->evaluate(range, grenade->damage, damage);
    sim->evaluate(range, grenade->radius, radius);
    sim->evaluate(range, grenade->interval, interval);
    for (uint32_t i = 0; i < range->count; i++) {
        const MusterVec2 *aim = steps[i].memory;

        if (steps[i].elapsed == 0) {
            throw_grenade(range, i, grenade, &steps[i]);
            continue;
        }

        set_off(range, i,
                (Blast){*aim, radius[i], &grenade->victims, damage[i], grenade->through_walls});
        show_visual(range, i, grenade->blast_visual, *aim, *aim, radius[i]);
        steps[i].seconds = interval[i];
    }
}

static const MusterFilter *grenade_victims(const void *settings)
{
    return &((const Grenade *)settings)->victims;
}

typedef struct Launch {
    uint32_t archetype;
    const MusterFormula *damage;
    uint32_t damage_stat;
    const MusterFormula *interval;
    const MusterFormula *error;
    const MusterFormula *count;
    float fan;
    uint32_t ammo;
    float ammo_cost;
    uint32_t visual;
} Launch;

static const MusterSetting launch_settings[] = {
    {.name = "archetype",
     .type = MUSTER_SETTING_REFERENCE,
     .refers = MUSTER_REFERS_ARCHETYPE,
     .flags = MUSTER_SETTING_REQUIRED,
     .label = MUSTER_TEXT("Projectile"),
     .help = MUSTER_TEXT(
         "An archetype with a projectile's body. Its touch trigger says what a hit does."),
     MUSTER_AT(Launch, archetype)},
    {.name = "damage",
     .type = MUSTER_SETTING_FORMULA,
     .label = MUSTER_TEXT("Damage"),
     .help = MUSTER_TEXT("Replaces the value of the projectile's damage stat"),
     .max = 200,
     MUSTER_AT(Launch, damage)},
    {.name = "damage_stat",
     .type = MUSTER_SETTING_REFERENCE,
     .refers = MUSTER_REFERS_STAT,
     .flags = MUSTER_SETTING_ADVANCED,
     .label = MUSTER_TEXT("Damage stat"),
     .help = MUSTER_TEXT("The projectile's stat that holds its damage"),
     .initial = "damage",
     MUSTER_AT(Launch, damage_stat)},
    INTERVAL_SETTING(Launch, "0.5"),
    {.name = "aim_error",
     .type = MUSTER_SETTING_FORMULA,
     .label = MUSTER_TEXT("Aim error"),
     .unit = MUSTER_TEXT("degrees"),
     .help = MUSTER_TEXT("A shot strays by up to this much to either side"),
     .max = 45,
     MUSTER_AT(Launch, error)},
    {.name = "count",
     .type = MUSTER_SETTING_FORMULA,
     .label = MUSTER_TEXT("Count"),
     .help = MUSTER_TEXT("How many fly at once"),
     .initial = "1",
     .min = 1,
     .max = 9,
     MUSTER_AT(Launch, count)},
    {.name = "fan",
     .type = MUSTER_SETTING_FLOAT,
     .label = MUSTER_TEXT("Fan"),
     .unit = MUSTER_TEXT("degrees"),
     .help = MUSTER_TEXT("The angle between those that fly at once"),
     .initial = "12",
     .max = 180,
     MUSTER_AT(Launch, fan)},
    AMMO_SETTING(Launch, "ammo"),
    AMMO_COST_SETTING(Launch),
    VISUAL_SETTING(Launch),
    {0},
};

/* A cap on the count that is above the limit on entities, so that the runtime meets that limit and
 * reports it. */
#define MOST_AT_ONCE 1e7f

/* Towards the target, or without one straight ahead. */
static MusterVec2 find_aim(const MusterRange *range, uint32_t i)
{
    MusterVec2 point = range->positions[i];

    sim->locate(range->context, range->targets[i], point, &point);

    MusterVec2 way = muster_normalize(muster_sub(point, range->positions[i]));
    return muster_length(way) > 0 ? way : range->headings[i];
}

static void run_projectile(const MusterRange *range, const void *settings, MusterStep *steps)
{
    const Launch *launch = settings;
    float damage[MUSTER_RANGE_MAX];
    float interval[MUSTER_RANGE_MAX];
    float error[MUSTER_RANGE_MAX];
    float counts[MUSTER_RANGE_MAX];

    sim->evaluate(range, launch->damage, damage);
    sim->evaluate(range, launch->interval, interval);
    sim->evaluate(range, launch->error, error);
    sim->evaluate(range, launch->count, counts);
    for (uint32_t i = 0; i < range->count; i++) {
        if (!spend_ammo(range, i, launch->ammo, launch->ammo_cost)) {
            steps[i].status = MUSTER_STEP_FAILED;
            continue;
        }

        MusterVec2 aim = find_aim(range, i);
        uint32_t count = (uint32_t)muster_clamp(counts[i], 1, MOST_AT_ONCE);
        float stray =
            (2 * sim->random(range->context, range->entities[i], range->site) - 1) * error[i];
        MusterSpawn shot = {
            .size = sizeof shot,
            .archetype = launch->archetype,
            .team = range->teams[i],
            .position = range->positions[i],
            .owner = range->entities[i],
            .stats = &launch->damage_stat,
            .values = &damage[i],
            .stat_count = launch->damage ? 1 : 0,
        };

        for (uint32_t each = 0; each < count; each++) {
            float angle = stray + launch->fan * ((float)each - (float)(count - 1) / 2);

            shot.heading = muster_rotate(aim, muster_direction(muster_radians(angle)));
            sim->spawn(range->context, &shot);
            if (sim->match(range->context).is_full)
                break;
        }
        show_visual(range, i, launch->visual, shot.position, muster_add(shot.position, aim), 0);
        steps[i].seconds = interval[i];
    }
}

static const MusterExecutorInfo executors[] = {
    {.size = sizeof(MusterExecutorInfo),
     .id = "combat.grenade",
     .label = MUSTER_TEXT("Throw a grenade"),
     .help = MUSTER_TEXT("Throws at where the target is, and hurts all around that place"),
     MUSTER_SETTINGS(Grenade, grenade_settings),
     .memory_size = sizeof(MusterVec2),
     .flags = MUSTER_EXECUTOR_MOVES | MUSTER_EXECUTOR_COMMITS | MUSTER_EXECUTOR_KEEPS_TIME |
              MUSTER_EXECUTOR_NEEDS_TARGET,
     .run = run_grenade,
     .victims = grenade_victims},
    {.size = sizeof(MusterExecutorInfo),
     .id = "combat.projectile",
     .label = MUSTER_TEXT("Fire a projectile"),
     .help = MUSTER_TEXT("Launches a projectile at the target, or without one straight ahead"),
     MUSTER_SETTINGS(Launch, launch_settings),
     .run = run_projectile},
};

bool combat_add_missiles(const MusterHost *host)
{
    return sim->add_executors(host, executors, sizeof executors / sizeof *executors);
}
