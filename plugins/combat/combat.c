#include "combat.h"

const MusterSimulation *sim;

bool spend_ammo(const MusterRange *range, uint32_t index, uint32_t stat, float cost)
{
    MusterHolder self = muster_holder_entity(range->entities[index]);

    if (!sim->has_stat(range->context, self, stat))
        return true;
    if (sim->stat(range->context, self, stat) < cost)
        return false;

    sim->add_stat(range->context, self, stat, -cost);
    return true;
}

void show_visual(const MusterRange *range, uint32_t index, uint32_t visual, MusterVec2 from,
                 MusterVec2 to, float size)
{
    MusterEvent event = {
        .kind = MUSTER_EVENT_VISUAL,
        .entity = range->entities[index],
        .other = muster_target_get_entity(range->targets[index]),
        .from = from,
        .to = to,
        .value = size,
        .name = sim->name(range->context, MUSTER_REFERS_VISUAL, visual),
    };

    if (event.name)
        sim->emit(range->context, &event);
}

MusterEntity attacker_of(const MusterRange *range, uint32_t index)
{
    uint32_t var = sim->match(range->context).owner_var;
    MusterTarget owner = sim->var(range->context, range->entities[index], var);

    return owner.kind == MUSTER_TARGET_ENTITY ? owner.entity : range->entities[index];
}

typedef struct Blast {
    MusterContext *context;
    MusterEntity attacker;
    float damage;
} Blast;

static bool hurt_victim(MusterEntity victim, float distance, void *data)
{
    const Blast *explosion = data;

    sim->damage(explosion->context, victim, explosion->damage, explosion->attacker);
    return true;
}

void blast(const MusterRange *range, uint32_t index, MusterVec2 centre, float radius,
           const MusterFilter *filter, float damage)
{
    Blast explosion = {range->context, attacker_of(range, index), damage};

    sim->query(range->context, centre, radius, range->teams[index], filter, hurt_victim,
               &explosion);
}

static bool load(const MusterHost *host)
{
    sim = host->simulation;
    return combat_add_attacks(host) && combat_add_missiles(host) && combat_add_mending(host);
}

MUSTER_PLUGIN("combat", MUSTER_TEXT("Combat"), load)
