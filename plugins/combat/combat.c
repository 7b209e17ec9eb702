#include "combat.h"

const MusterSimulation *sim;
static const MusterWallsTable *walls;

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

/* A blast that hits more structures than this hurts the rest as it finds them. */
#define MOST_WAITING 512

typedef struct Explosion {
    const MusterRange *range;
    uint32_t index;
    const Blast *blast;
    MusterEntity attacker;
    MusterEntity *waiting;
    uint32_t waiting_count;
} Explosion;

static bool is_wall(MusterContext *context, MusterEntity entity)
{
    MusterBody body;

    return sim->body(context, entity, &body) &&
           sim->cell(context, (int32_t)body.position.x, (int32_t)body.position.y) &
               MUSTER_CELL_BUILT_ON;
}

/* Walls are hurt last, so that one which falls to the blast has still sheltered from it. */
static bool hurt_victim(MusterEntity victim, float distance, void *data)
{
    Explosion *explosion = data;
    const Blast *blast = explosion->blast;
    MusterContext *context = explosion->range->context;

    if (!blast->through_walls &&
        walls->shelters(explosion->range, explosion->index, blast->centre, victim))
        return true;

    if (explosion->waiting_count < MOST_WAITING && is_wall(context, victim))
        explosion->waiting[explosion->waiting_count++] = victim;
    else
        sim->damage(context, victim, blast->damage, explosion->attacker);
    return true;
}

void set_off(const MusterRange *range, uint32_t index, Blast blast)
{
    MusterEntity waiting[MOST_WAITING];
    Explosion explosion = {range, index, &blast, attacker_of(range, index), waiting};

    sim->query(range->context, blast.centre, blast.radius, range->teams[index], blast.victims,
               hurt_victim, &explosion);
    for (uint32_t i = 0; i < explosion.waiting_count; i++)
        sim->damage(range->context, waiting[i], blast.damage, explosion.attacker);
}

static bool load(const MusterHost *host)
{
    sim = host->simulation;
    walls = host->get_table(MUSTER_WALLS_TABLE);
    return combat_add_attacks(host) && combat_add_missiles(host) && combat_add_mending(host);
}

MUSTER_PLUGIN("combat", MUSTER_TEXT("Combat"), load)
