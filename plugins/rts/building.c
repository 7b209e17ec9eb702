#include "building.h"

#include "economy.h"
#include "orders.h"
#include "sites.h"
#include "training.h"

/* The share of its life that a structure is founded with. It gains the rest as it rises. */
#define FOUNDATION_HEALTH 0.2f

#define MAX_DISPLACED 64

typedef struct Bystanders {
    const Game *game;
    MusterEntity entities[MAX_DISPLACED];
    MusterVec2 positions[MAX_DISPLACED];
    uint32_t count;
} Bystanders;

static void note_finished(const Game *game, MusterEntity entity, MusterVec2 position, void *data)
{
    bool *has_finished = data;

    if (!game_is_rising(game, entity))
        *has_finished = true;
}

bool building_is_offered(const Game *game, uint32_t archetype)
{
    bool has_finished = false;

    for (uint32_t maker = 0; maker < game_count_archetypes(game); maker++) {
        if (game_offers(game, maker, archetype))
            game_each_own(game, maker, note_finished, &has_finished);
    }
    return has_finished && game_is_structure(game, archetype);
}

static bool note_if_walled_in(MusterEntity entity, float distance, void *data)
{
    Bystanders *bystanders = data;
    MusterBody body;

    if (sim->body(bystanders->game->context, entity, &body) && body.footprint.x <= 0 &&
        !game_is_open_ground(bystanders->game, body.position)) {
        bystanders->entities[bystanders->count] = entity;
        bystanders->positions[bystanders->count++] = body.position;
    }
    return bystanders->count < MAX_DISPLACED;
}

static void displace_bystanders(const Game *game, uint32_t archetype, MusterVec2 site)
{
    const MusterFilter anything = {.relation = MUSTER_RELATION_ANY};
    float radius = muster_length(sim->archetype_body(game->context, archetype).footprint) / 2;
    Bystanders bystanders = {.game = game};

    sim->query(game->context, site, radius, game->team, &anything, note_if_walled_in, &bystanders);
    for (uint32_t i = 0; i < bystanders.count; i++) {
        sim->teleport(game->context, bystanders.entities[i],
                      game_find_open_ground(game, bystanders.positions[i]));
    }
}

static void add_health(const Game *game, MusterEntity structure, float share)
{
    MusterHolder holder = muster_holder_entity(structure);
    uint32_t life = sim->life_stat(game->context, structure);
    float full = sim->stat_full(game->context, structure, life);
    float lacking = full - sim->stat(game->context, holder, life);

    sim->add_stat(game->context, holder, life, muster_min(share * full, lacking));
}

Verdict building_found(const Game *game, uint32_t archetype, MusterVec2 point)
{
    if (!building_is_offered(game, archetype))
        return VERDICT_NOT_OFFERED;

    const Role *role = game_role(game, archetype);
    MusterVec2 site = site_snap(game, archetype, point);
    Verdict verdict = site_judge(game, archetype, site);
    if (verdict != VERDICT_ALLOWED)
        return verdict;
    if (economy_times_affordable(game, role->price) == 0)
        return VERDICT_TOO_DEAR;

    MusterEntity structure = game_spawn(game, archetype, site);
    if (muster_entity_is_none(structure))
        return VERDICT_ON_STRUCTURE;

    economy_add(game, role->price, -1);
    displace_bystanders(game, archetype, site);
    orders_make_way(game, site, sim->archetype_body(game->context, archetype).footprint);
    game_show_visual(game, game->rules->look.founded, site);

    uint32_t ticks = game_ticks(game, role->build_time);
    if (ticks > 0) {
        MusterHolder holder = muster_holder_entity(structure);
        uint32_t life = sim->life_stat(game->context, structure);

        game_works(game, structure)->rising_ticks = ticks;
        game->progress->rising++;
        sim->set_dormant(game->context, structure, true);
        sim->add_stat(game->context, holder, life,
                      (FOUNDATION_HEALTH - 1) * sim->stat(game->context, holder, life));
    }
    return VERDICT_ALLOWED;
}

Verdict building_found_line(const Game *game, uint32_t archetype, MusterVec2 from, MusterVec2 to)
{
    if (!building_is_offered(game, archetype) || !game_role(game, archetype)->is_dragged)
        return VERDICT_NOT_OFFERED;

    MusterVec2 sites[LINE_MAX_SITES];
    uint32_t count = site_line(game, archetype, from, to, sites);
    Verdict verdict = building_found(game, archetype, sites[0]);

    for (uint32_t i = 1; i < count; i++) {
        if (building_found(game, archetype, sites[i]) == VERDICT_ALLOWED)
            verdict = VERDICT_ALLOWED;
    }
    return verdict;
}

Verdict building_demolish(const Game *game, MusterEntity structure)
{
    MusterBody body;
    if (!game_owns(game, structure, &body) || !building_is_offered(game, body.archetype))
        return VERDICT_WRONG_TARGET;

    const Role *role = game_role(game, body.archetype);
    if (role->is_headquarters)
        return VERDICT_WRONG_TARGET;

    while (game_works(game, structure)->queued > 0)
        training_cancel(game, structure, 0);

    bool is_rising = game_is_rising(game, structure);
    economy_add(game, role->price,
                is_rising ? 1 : game->rules->refund * game_health(game, structure));
    sim->destroy(game->context, structure);
    return VERDICT_ALLOWED;
}

float building_progress(const Game *game, MusterEntity structure, const Role *role)
{
    float left = (float)game_works(game, structure)->rising_ticks;
    float total = muster_max((float)game_ticks(game, role->build_time), 1);

    return muster_max(1 - left / total, 0);
}

static void raise_structure(const Game *game, MusterEntity entity, MusterVec2 position, void *data)
{
    const float *gain = data;
    Works *works = game_works(game, entity);
    if (works->rising_ticks == 0)
        return;

    works->rising_ticks--;
    if (works->rising_ticks > 0) {
        add_health(game, entity, *gain);
        game->progress->rising++;
        return;
    }

    /* A little more makes up for rounding, so that an unharmed structure ends whole. */
    add_health(game, entity, *gain + 0.001f);
    sim->set_dormant(game->context, entity, false);
    game_show_visual(game, game->rules->look.finished, position);
}

void building_tick(const Game *game)
{
    for (uint32_t archetype = 0; archetype < game_count_archetypes(game); archetype++) {
        const Role *role = game_role(game, archetype);
        if (!role || !game_is_structure(game, archetype))
            continue;

        float ticks = muster_max((float)game_ticks(game, role->build_time), 1);
        float gain = (1 - FOUNDATION_HEALTH) / ticks;
        game_each_own(game, archetype, raise_structure, &gain);
    }
}
