/* Attacks that hit at once. */
#include "combat.h"

typedef struct Attack {
    const MusterFormula *damage;
    const MusterFormula *interval;
    uint32_t visual;
    uint32_t ammo;
    float ammo_cost;
    float reach;
    float splash;
    bool through_walls;
    MusterFilter victims;
} Attack;

static const MusterSetting shoot_settings[] = {
    DAMAGE_SETTING(Attack, "10"),
    INTERVAL_SETTING(Attack, "0.5"),
    AMMO_SETTING(Attack, "ammo"),
    AMMO_COST_SETTING(Attack),
    THROUGH_WALLS_SETTING(
        Attack,
        MUSTER_TEXT("It also hits a target that is out of sight, as a mortar or a curse does")),
    VISUAL_SETTING(Attack),
    {0},
};

static const MusterSetting melee_settings[] = {
    DAMAGE_SETTING(Attack, "10"),
    INTERVAL_SETTING(Attack, "1"),
    {.name = "reach",
     .type = MUSTER_SETTING_FLOAT,
     .label = MUSTER_TEXT("Reach"),
     .unit = MUSTER_TEXT("tiles"),
     .help = MUSTER_TEXT("It fails on a target that is further away and not touching"),
     .initial = "2",
     .max = 20,
     MUSTER_AT(Attack, reach)},
    VISUAL_SETTING(Attack),
    {0},
};

static const MusterSetting damage_settings[] = {
    DAMAGE_SETTING(Attack, "10"),
    {.name = "splash",
     .type = MUSTER_SETTING_FLOAT,
     .label = MUSTER_TEXT("Splash radius"),
     .unit = MUSTER_TEXT("tiles"),
     .help =
         MUSTER_TEXT("Above 0, it hurts all around the target, or without one around the entity"),
     .max = 100,
     MUSTER_AT(Attack, splash)},
    THROUGH_WALLS_SETTING(
        Attack,
        MUSTER_TEXT(
            "It needs no sight of its target and no wall shelters from it, as with a curse")),
    MUSTER_FILTER_SETTINGS(Attack, victims, "enemy"),
    VISUAL_SETTING(Attack),
    {0},
};

/* Whether the entity `i` can attack its target. It pays what that takes. */
typedef bool (*Prepare)(const MusterRange *range, uint32_t i, const Attack *attack);

static void run_attack(const MusterRange *range, const Attack *attack, MusterStep *steps,
                       Prepare prepare)
{
    float damage[MUSTER_RANGE_MAX];
    float interval[MUSTER_RANGE_MAX];

    sim->evaluate(range, attack->damage, damage);
    sim->evaluate(range, attack->interval, interval);
    for (uint32_t i = 0; i < range->count; i++) {
        MusterVec2 aim;

        if (!sim->locate(range->context, range->targets[i], range->positions[i], &aim) ||
            !prepare(range, i, attack)) {
            steps[i].status = MUSTER_STEP_FAILED;
            continue;
        }

        sim->face(range, i, muster_sub(aim, range->positions[i]));
        sim->damage(range->context, muster_target_get_entity(range->targets[i]), damage[i],
                    range->entities[i]);
        show_visual(range, i, attack->visual, range->positions[i], aim, 0);
        steps[i].seconds = interval[i];
    }
}

static bool prepare_shot(const MusterRange *range, uint32_t i, const Attack *attack)
{
    return spend_ammo(range, i, attack->ammo, attack->ammo_cost);
}

static bool prepare_blow(const MusterRange *range, uint32_t i, const Attack *attack)
{
    return sim->reaches(range->context, range->entities[i], range->targets[i], attack->reach);
}

static void run_shoot(const MusterRange *range, const void *settings, MusterStep *steps)
{
    run_attack(range, settings, steps, prepare_shot);
}

static void run_melee(const MusterRange *range, const void *settings, MusterStep *steps)
{
    run_attack(range, settings, steps, prepare_blow);
}

static void run_damage(const MusterRange *range, const void *settings, MusterStep *steps)
{
    const Attack *attack = settings;
    float damage[MUSTER_RANGE_MAX];

    sim->evaluate(range, attack->damage, damage);
    for (uint32_t i = 0; i < range->count; i++) {
        MusterBody body = {.position = range->positions[i]};
        MusterVec2 centre;

        /* A dead target cannot be located, but its body still has a position. */
        if (!sim->locate(range->context, range->targets[i], body.position, &centre)) {
            sim->body(range->context, muster_target_get_entity(range->targets[i]), &body);
            centre = body.position;
        }
        if (attack->splash > 0)
            set_off(range, i,
                    (Blast){centre, attack->splash, &attack->victims, damage[i],
                            attack->through_walls});
        else
            sim->damage(range->context, muster_target_get_entity(range->targets[i]), damage[i],
                        attacker_of(range, i));
        show_visual(range, i, attack->visual, centre, centre, attack->splash);
    }
}

#define STRIKES (MUSTER_EXECUTOR_NEEDS_TARGET | MUSTER_EXECUTOR_HURTS_TARGET)

static uint32_t sight_target_flags(const void *settings)
{
    return ((const Attack *)settings)->through_walls ? 0 : MUSTER_EXECUTOR_NEEDS_SIGHT;
}

static uint32_t damage_target_flags(const void *settings)
{
    return sight_target_flags(settings) | (((const Attack *)settings)->splash > 0 ? 0 : STRIKES);
}

static const MusterFilter *damage_victims(const void *settings)
{
    const Attack *attack = settings;

    return attack->splash > 0 ? &attack->victims : NULL;
}

static const MusterExecutorInfo executors[] = {
    {.size = sizeof(MusterExecutorInfo),
     .id = "combat.shoot",
     .label = MUSTER_TEXT("Shoot"),
     .help = MUSTER_TEXT(
         "Hits a target in sight at once, from any distance. It fails without ammunition."),
     MUSTER_SETTINGS(Attack, shoot_settings),
     .flags = MUSTER_EXECUTOR_MOVES | STRIKES,
     .run = run_shoot,
     .target_flags = sight_target_flags},
    {.size = sizeof(MusterExecutorInfo),
     .id = "combat.melee",
     .label = MUSTER_TEXT("Melee"),
     .help = MUSTER_TEXT("Strikes a target that is within reach, and not behind a wall"),
     MUSTER_SETTINGS(Attack, melee_settings),
     .flags = STRIKES | MUSTER_EXECUTOR_NEEDS_CONTACT,
     .run = run_melee},
    {.size = sizeof(MusterExecutorInfo),
     .id = "combat.damage",
     .label = MUSTER_TEXT("Damage"),
     .help = MUSTER_TEXT("Hurts the target or an area, as a projectile or a trap does"),
     MUSTER_SETTINGS(Attack, damage_settings),
     .run = run_damage,
     .target_flags = damage_target_flags,
     .victims = damage_victims},
};

bool combat_add_attacks(const MusterHost *host)
{
    return sim->add_executors(host, executors, sizeof executors / sizeof *executors);
}
