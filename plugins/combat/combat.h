/* Steps that hurt and mend. */
#pragma once

#include <muster/plugin.h>

extern const MusterSimulation *sim;

bool combat_add_attacks(const MusterHost *host);
bool combat_add_missiles(const MusterHost *host);
bool combat_add_mending(const MusterHost *host);

#define DAMAGE_SETTING(Type, amount)                                                               \
    {                                                                                              \
        .name = "damage", .type = MUSTER_SETTING_FORMULA, .label = MUSTER_TEXT("Damage"),          \
        .help = MUSTER_TEXT("What one hit takes from the victim's vital stats"),                   \
        .initial = (amount), .max = 200, MUSTER_AT(Type, damage)                                   \
    }

#define INTERVAL_SETTING(Type, seconds)                                                            \
    {                                                                                              \
        .name = "interval", .type = MUSTER_SETTING_FORMULA, .label = MUSTER_TEXT("Interval"),      \
        .unit = MUSTER_TEXT("s"), .help = MUSTER_TEXT("The time until its next step"),             \
        .initial = (seconds), .max = 5, MUSTER_AT(Type, interval)                                  \
    }

#define AMMO_SETTING(Type, stat)                                                                   \
    {                                                                                              \
        .name = "ammo", .type = MUSTER_SETTING_REFERENCE, .refers = MUSTER_REFERS_STAT,            \
        .label = MUSTER_TEXT("Ammunition"),                                                        \
        .help =                                                                                    \
            MUSTER_TEXT("The stat that it uses up. An entity that lacks the stat needs none."),    \
        .initial = (stat), MUSTER_AT(Type, ammo)                                                   \
    }

#define AMMO_COST_SETTING(Type)                                                                    \
    {                                                                                              \
        .name = "ammo_cost", .type = MUSTER_SETTING_FLOAT,                                         \
        .label = MUSTER_TEXT("Ammunition used"), .help = MUSTER_TEXT("How much one shot takes"),   \
        .initial = "1", .max = 1000, MUSTER_AT(Type, ammo_cost)                                    \
    }

#define VISUAL_SETTING(Type)                                                                       \
    {                                                                                              \
        .name = "visual", .type = MUSTER_SETTING_REFERENCE, .refers = MUSTER_REFERS_VISUAL,        \
        .label = MUSTER_TEXT("Visual"), .help = MUSTER_TEXT("How it looks and sounds"),            \
        MUSTER_AT(Type, visual)                                                                    \
    }

#define THROUGH_WALLS_SETTING(Type, text)                                                          \
    {                                                                                              \
        .name = "through_walls", .type = MUSTER_SETTING_BOOL,                                      \
        .label = MUSTER_TEXT("Through walls"), .help = (text), MUSTER_AT(Type, through_walls)      \
    }

/* Uses up ammunition, or returns false if there is too little. */
bool spend_ammo(const MusterRange *range, uint32_t index, uint32_t stat, float cost);

/* Shows a visual (it may be MUSTER_NONE) of the entity `index`. A `size` of zero is its own. */
void show_visual(const MusterRange *range, uint32_t index, uint32_t visual, MusterVec2 from,
                 MusterVec2 to, float size);

typedef struct Blast {
    MusterVec2 centre;
    float radius;
    const MusterFilter *victims;
    float damage;
    bool through_walls;
} Blast;

/* Hurts all within the radius who pass the filter, and whom no wall shelters. */
void set_off(const MusterRange *range, uint32_t index, Blast blast);

/* Who gets the credit for a hit: a projectile's owner, or else the entity itself. */
MusterEntity attacker_of(const MusterRange *range, uint32_t index);
