#include "economy.h"

#define PLENTY 1e6f

/* The nodes around one gatherer. */
typedef struct Harvest {
    const Game *game;
    const Gathering *gathering;
    bool takes;
    float total;
} Harvest;

static uint32_t find_stat(const Game *game, const char *name)
{
    return sim->find(game->context, MUSTER_REFERS_STAT, name);
}

uint32_t economy_next_resource(const Game *game, uint32_t stat)
{
    for (; stat < sim->count(game->context, MUSTER_REFERS_STAT); stat++) {
        const char *name = sim->name(game->context, MUSTER_REFERS_STAT, stat);

        if (sim->find(game->context, MUSTER_REFERS_RESOURCE, name) != MUSTER_NONE)
            return stat;
    }
    return MUSTER_NONE;
}

float economy_stock(const Game *game, const char *resource)
{
    return sim->stat(game->context, muster_holder_team(game->team), find_stat(game, resource));
}

uint32_t economy_times_affordable(const Game *game, MusterList price)
{
    const float *amounts = price.items;
    float times = PLENTY;

    for (uint32_t i = 0; i < price.count; i++) {
        if (amounts[i] > 0)
            times = muster_min(times, economy_stock(game, price.names[i]) / amounts[i]);
    }
    return (uint32_t)muster_max(times, 0);
}

void economy_add(const Game *game, MusterList amounts, float share)
{
    const float *values = amounts.items;

    for (uint32_t i = 0; i < amounts.count; i++) {
        sim->add_stat(game->context, muster_holder_team(game->team),
                      find_stat(game, amounts.names[i]), values[i] * share);
    }
}

void economy_set(const Game *game, MusterList amounts)
{
    const float *values = amounts.items;

    for (uint32_t i = 0; i < amounts.count; i++) {
        sim->set_stat(game->context, muster_holder_team(game->team),
                      find_stat(game, amounts.names[i]), values[i]);
    }
}

static bool harvest_node(MusterEntity entity, float distance, void *data)
{
    Harvest *harvest = data;
    const Game *game = harvest->game;
    const Gathering *gathering = harvest->gathering;
    MusterBody body;

    if (!sim->body(game->context, entity, &body) ||
        sim->archetype_resource(game->context, body.archetype) != gathering->resource)
        return true;

    MusterHolder node = muster_holder_entity(entity);
    uint32_t amount = game->match.amount_stat;
    harvest->total += muster_min(gathering->rate, sim->stat(game->context, node, amount));

    if (harvest->takes) {
        sim->transfer(game->context, node, amount, muster_holder_team(game->team),
                      gathering->resource, gathering->rate);
    }
    return true;
}

static void harvest_around(Harvest *harvest, MusterVec2 place)
{
    const Game *game = harvest->game;
    const MusterFilter anything = {.relation = MUSTER_RELATION_ANY};

    sim->query(game->context, place, harvest->gathering->reach, game->team, &anything, harvest_node,
               harvest);
}

static void harvest_at_gatherer(const Game *game, MusterEntity entity, MusterVec2 position,
                                void *data)
{
    if (!game_is_rising(game, entity))
        harvest_around(data, position);
}

static float harvest_resource(const Game *game, uint32_t resource, bool takes)
{
    Harvest harvest = {.game = game, .takes = takes};

    for (uint32_t archetype = 0; archetype < game_count_archetypes(game); archetype++) {
        const Role *role = game_role(game, archetype);

        if (role && role->gathers.resource == resource) {
            harvest.gathering = &role->gathers;
            game_each_own(game, archetype, harvest_at_gatherer, &harvest);
        }
    }
    return harvest.total;
}

float economy_yield(const Game *game, const Gathering *gathering, MusterVec2 place)
{
    Harvest harvest = {.game = game, .gathering = gathering};

    harvest_around(&harvest, place);
    return harvest.total;
}

float economy_income(const Game *game, uint32_t resource)
{
    return harvest_resource(game, resource, false);
}

void economy_tick(const Game *game)
{
    if ((game->match.tick + 1) % game->match.tick_rate != 0)
        return;

    for (uint32_t i = economy_next_resource(game, 0); i != MUSTER_NONE;
         i = economy_next_resource(game, i + 1))
        harvest_resource(game, i, true);
}
