/* What fighters and their shots do to what they touch. */
#include "arena.h"

typedef struct Deed {
    uint32_t visual;
} Deed;

static const MusterSetting deed_settings[] = {
    {.name = "visual",
     .type = MUSTER_SETTING_REFERENCE,
     .refers = MUSTER_REFERS_VISUAL,
     .label = MUSTER_TEXT("Visual"),
     .help = MUSTER_TEXT("Shown when the step has an effect"),
     MUSTER_AT(Deed, visual)},
    {0},
};

/* The target's block and body, if it is alive and has this role. */
static const Piece *find_target(const MusterRange *range, uint32_t i, Role role, MusterBody *body)
{
    if (!sim->body(range->context, muster_target_get_entity(range->targets[i]), body))
        return NULL;
    return find_piece(range->context, body->archetype, role);
}

static void run_infect(const MusterRange *range, const void *settings, MusterStep *steps)
{
    for (uint32_t i = 0; i < range->count; i++) {
        MusterBody cell;

        if (find_target(range, i, ROLE_CELL, &cell) && cell.team == MUSTER_NONE) {
            sim->set_team(range->context, range->targets[i].entity, range->teams[i]);
            show_on(range->context, range->targets[i].entity, ((const Deed *)settings)->visual);
        }
    }
}

static void run_hit(const MusterRange *range, const void *settings, MusterStep *steps)
{
    for (uint32_t i = 0; i < range->count; i++) {
        MusterBody body;
        const Piece *fighter = find_target(range, i, ROLE_FIGHTER, &body);
        MusterEntity victim = muster_target_get_entity(range->targets[i]);

        if (fighter && body.team != range->teams[i] && is_fighting(range->context) &&
            sim->stat(range->context, muster_holder_entity(victim), fighter->shield) <= 0) {
            show_on(range->context, victim, ((const Deed *)settings)->visual);
            sim->destroy(range->context, victim);
        }
    }
}

static void run_pick_up(const MusterRange *range, const void *settings, MusterStep *steps)
{
    for (uint32_t i = 0; i < range->count; i++) {
        MusterBody body;
        const Piece *power = find_target(range, i, ROLE_POWER_UP, &body);

        if (power && find_held_power(range->context, range->entities[i]) == MUSTER_NONE) {
            sim->set_stat(range->context, muster_holder_entity(range->entities[i]), power->holds,
                          1);
            show_on(range->context, range->targets[i].entity, ((const Deed *)settings)->visual);
            sim->destroy(range->context, range->targets[i].entity);
        }
    }
}

static void run_use_power(const MusterRange *range, const void *settings, MusterStep *steps)
{
    for (uint32_t i = 0; i < range->count; i++) {
        MusterEntity self = range->entities[i];
        const Piece *power =
            find_piece(range->context, find_held_power(range->context, self), ROLE_POWER_UP);

        if (power) {
            sim->set_stat(range->context, muster_holder_entity(self), power->holds, 0);
            sim->set_stat(range->context, muster_holder_entity(self), power->grants,
                          power->seconds);
            show_on(range->context, self, ((const Deed *)settings)->visual);
        }
    }
}

static const MusterExecutorInfo executors[] = {
    {.size = sizeof(MusterExecutorInfo),
     .id = "arena.infect",
     .label = MUSTER_TEXT("Infect"),
     .help = MUSTER_TEXT("Takes the target for the own team, if it is a neutral cell"),
     MUSTER_SETTINGS(Deed, deed_settings),
     .flags = MUSTER_EXECUTOR_NEEDS_TARGET,
     .run = run_infect},
    {.size = sizeof(MusterExecutorInfo),
     .id = "arena.hit",
     .label = MUSTER_TEXT("Hit a fighter"),
     .help = MUSTER_TEXT("During the fight, makes the target vanish if it is another team's "
                         "fighter with no shield"),
     MUSTER_SETTINGS(Deed, deed_settings),
     .flags = MUSTER_EXECUTOR_NEEDS_TARGET,
     .run = run_hit},
    {.size = sizeof(MusterExecutorInfo),
     .id = "arena.pick_up",
     .label = MUSTER_TEXT("Pick up"),
     .help = MUSTER_TEXT("Takes the target if it is a power-up, and the fighter carries none"),
     MUSTER_SETTINGS(Deed, deed_settings),
     .flags = MUSTER_EXECUTOR_NEEDS_TARGET,
     .run = run_pick_up},
    {.size = sizeof(MusterExecutorInfo),
     .id = "arena.use_power",
     .label = MUSTER_TEXT("Use the power-up"),
     .help = MUSTER_TEXT("Uses the power-up that the fighter carries, if any"),
     MUSTER_SETTINGS(Deed, deed_settings),
     .run = run_use_power},
};

bool arena_add_steps(const MusterHost *host)
{
    return sim->add_executors(host, executors, sizeof executors / sizeof *executors);
}
