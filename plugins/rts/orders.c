#include "orders.h"

#include <string.h>

/* A formation is a sunflower's spiral, which stays even and round for any number. */
#define FORMATION_SPACING 0.8f
#define GOLDEN_TURN 0.38196601f

#define RALLY_PLACES 12

const Order *orders_find(const Game *game, const char *name)
{
    const Order *orders = game->rules->orders.items;

    for (uint32_t i = 0; i < game->rules->orders.count; i++) {
        if (!name || !*name || strcmp(orders[i].name, name) == 0)
            return &orders[i];
    }
    return NULL;
}

bool orders_is_taken_by(const Game *game, const Order *order, uint32_t archetype)
{
    return !game_is_structure(game, archetype) && game_has_any_tag(game, archetype, order->takers);
}

bool orders_needs_entity(const Order *order)
{
    return order->aim.tags.count > 0;
}

bool orders_can_aim_at(const Game *game, const Order *order, MusterEntity target)
{
    MusterBody body;

    return sim->body(game->context, target, &body) &&
           sim->relates(game->context, game->team, order->aim.relation, body.team) &&
           game_has_any_tag(game, body.archetype, order->aim.tags);
}

static MusterTarget formation_place(const Game *game, MusterVec2 centre, uint32_t index)
{
    float turns = (float)index * GOLDEN_TURN;
    MusterVec2 direction = muster_direction((turns - floorf(turns)) * 2 * MUSTER_PI);
    MusterVec2 offset = muster_scale(direction, FORMATION_SPACING * sqrtf((float)index));

    return muster_target_point(game_find_open_ground(game, muster_add(centre, offset)));
}

static void set_vars(const Game *game, MusterEntity unit, MusterList vars, MusterTarget value)
{
    const uint32_t *numbers = vars.items;

    for (uint32_t i = 0; i < vars.count; i++)
        sim->set_var(game->context, unit, numbers[i], value);
}

static bool give_to_unit(const Game *game, const Order *order, MusterEntity unit, MusterTarget aim)
{
    MusterBody body;
    if (!game_owns(game, unit, &body) || !orders_is_taken_by(game, order, body.archetype))
        return false;

    set_vars(game, unit, game->rules->order_vars, muster_target_none());
    set_vars(game, unit, order->sets, aim);
    sim->set_var(game->context, unit, order->origin, muster_target_point(body.position));
    return true;
}

Verdict orders_give(const Game *game, const Order *order, const MusterCommand *command)
{
    if (!order)
        return VERDICT_NOBODY;
    if (orders_needs_entity(order) && !orders_can_aim_at(game, order, command->target))
        return VERDICT_WRONG_TARGET;

    uint32_t takers = 0;
    for (uint32_t i = 0; i < command->entity_count; i++) {
        MusterTarget aim = orders_needs_entity(order)
                               ? muster_target_entity(command->target)
                               : formation_place(game, command->point, takers);

        takers += give_to_unit(game, order, command->entities[i], aim);
    }
    return takers > 0 ? VERDICT_ALLOWED : VERDICT_NOBODY;
}

void orders_send_to_rally(const Game *game, MusterEntity unit, MusterVec2 rally)
{
    const Order *order = orders_find(game, NULL);

    if (order && !orders_needs_entity(order))
        give_to_unit(game, order, unit, formation_place(game, rally, unit.slot % RALLY_PLACES));
}

Verdict orders_join_squad(const Game *game, uint32_t squad, const MusterEntity *units,
                          uint32_t count)
{
    if (squad > MAX_SQUADS)
        return VERDICT_WRONG_TARGET;

    Verdict verdict = VERDICT_NOBODY;
    for (uint32_t i = 0; i < count; i++) {
        MusterBody body;

        if (game_owns(game, units[i], &body) && !game_is_structure(game, body.archetype)) {
            sim->set_stat(game->context, muster_holder_entity(units[i]), game->rules->squad,
                          (float)squad);
            verdict = VERDICT_ALLOWED;
        }
    }
    return verdict;
}

uint32_t orders_get_squad(const Game *game, MusterEntity unit)
{
    float squad = sim->stat(game->context, muster_holder_entity(unit), game->rules->squad);

    return squad >= 1 && squad <= MAX_SQUADS ? (uint32_t)squad : 0;
}
