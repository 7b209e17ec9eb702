#include "orders.h"

#include "formation.h"

#include <string.h>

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
    return order->given == GIVEN_BY_CLICK && order->aim.tags.count > 0;
}

bool orders_can_aim_at(const Game *game, const Order *order, MusterEntity target)
{
    MusterBody body;

    return sim->body(game->context, target, &body) &&
           sim->relates(game->context, game->team, order->aim.relation, body.team) &&
           game_has_any_tag(game, body.archetype, order->aim.tags);
}

static bool has_var(MusterList vars, uint32_t var)
{
    const uint32_t *numbers = vars.items;

    for (uint32_t i = 0; i < vars.count; i++) {
        if (numbers[i] == var)
            return true;
    }
    return false;
}

const Order *orders_find_standing(const Game *game, MusterEntity unit)
{
    const Order *orders = game->rules->orders.items;
    const Order *usual = orders_find(game, NULL);
    MusterBody body;
    if (!usual || !game_owns(game, unit, &body) || !orders_is_taken_by(game, usual, body.archetype))
        return NULL;

    for (uint32_t i = 1; i < game->rules->orders.count; i++) {
        const uint32_t *vars = orders[i].sets.items;

        for (uint32_t each = 0; each < orders[i].sets.count; each++) {
            if (!has_var(usual->sets, vars[each]) &&
                sim->var(game->context, unit, vars[each]).kind != MUSTER_TARGET_NONE)
                return &orders[i];
        }
    }
    return usual;
}

static void set_vars(const Game *game, MusterEntity unit, MusterList vars, MusterTarget value)
{
    const uint32_t *numbers = vars.items;

    for (uint32_t i = 0; i < vars.count; i++)
        sim->set_var(game->context, unit, numbers[i], value);
}

static MusterTarget choose_aim(const Order *order, const Member *member, MusterEntity clicked)
{
    if (order->given == GIVEN_TO_ITSELF)
        return muster_target_entity(member->entity);
    if (order->given == GIVEN_HERE)
        return muster_target_point(member->body.position);
    return orders_needs_entity(order) ? muster_target_entity(clicked)
                                      : muster_target_point(member->place);
}

/* The var that holds the place where a unit is to stand. */
static uint32_t find_post(const Order *order)
{
    return order->sets.count > 0 ? *(const uint32_t *)order->sets.items : MUSTER_NONE;
}

static void give_to_members(const Game *game, const Order *order, const MusterCommand *command,
                            Member *members, uint32_t count)
{
    /* The members' old orders are cleared first, so that the places which they held are free for
     * one another. */
    for (uint32_t i = 0; i < count && order->given != GIVEN_TO_ITSELF; i++) {
        set_vars(game, members[i].entity, game->rules->order_vars, muster_target_none());
        set_vars(game, members[i].entity, order->sets, muster_target_none());
    }
    if (order->given == GIVEN_BY_CLICK && !orders_needs_entity(order))
        formation_arrange(game, members, count, command->point, find_post(order));

    for (uint32_t i = 0; i < count; i++) {
        set_vars(game, members[i].entity, order->sets,
                 choose_aim(order, &members[i], command->target));
        sim->set_var(game->context, members[i].entity, order->origin,
                     muster_target_point(members[i].body.position));
    }
}

Verdict orders_give(const Game *game, const Order *order, const MusterCommand *command)
{
    if (!order)
        return VERDICT_NOBODY;
    if (orders_needs_entity(order) && !orders_can_aim_at(game, order, command->target))
        return VERDICT_WRONG_TARGET;

    Member members[FORMATION_MAX_MEMBERS];
    uint32_t count = 0;
    Verdict verdict = VERDICT_NOBODY;

    for (uint32_t i = 0; i < command->entity_count; i++) {
        Member *member = &members[count];

        member->entity = command->entities[i];
        if (!game_owns(game, member->entity, &member->body) ||
            !orders_is_taken_by(game, order, member->body.archetype))
            continue;

        verdict = VERDICT_ALLOWED;
        if (++count == FORMATION_MAX_MEMBERS) {
            give_to_members(game, order, command, members, count);
            count = 0;
        }
    }
    give_to_members(game, order, command, members, count);
    return verdict;
}

void orders_send_to_rally(const Game *game, MusterEntity unit, MusterVec2 rally)
{
    MusterCommand command = {.point = rally, .entities = &unit, .entity_count = 1};

    orders_give(game, orders_find(game, NULL), &command);
}

typedef struct Site {
    MusterVec2 centre;
    MusterVec2 half;
    Member displaced[FORMATION_MAX_MEMBERS];
    uint32_t count;
} Site;

static bool is_set_by_orders(const Game *game, uint32_t var)
{
    const Order *orders = game->rules->orders.items;

    for (uint32_t i = 0; i < game->rules->orders.count; i++) {
        if (orders[i].origin == var || has_var(orders[i].sets, var))
            return true;
    }
    return false;
}

/* Moves every one of the unit's order vars that holds `from`, so that they stay together. */
static void move_point(const Game *game, MusterEntity unit, MusterVec2 from, MusterVec2 to)
{
    for (uint32_t var = 0; var < sim->count(game->context, MUSTER_REFERS_VAR); var++) {
        MusterTarget held = sim->var(game->context, unit, var);

        if (held.kind == MUSTER_TARGET_POINT && muster_distance(held.point, from) == 0 &&
            is_set_by_orders(game, var))
            sim->set_var(game->context, unit, var, muster_target_point(to));
    }
}

/* The point that an order has put in the var, if the unit has no room there. */
static bool find_covered(const Game *game, const Site *site, const Member *member, uint32_t var,
                         MusterVec2 *point)
{
    MusterTarget held = sim->var(game->context, member->entity, var);

    *point = held.point;
    return held.kind == MUSTER_TARGET_POINT &&
           fabsf(point->x - site->centre.x) < site->half.x + member->body.radius &&
           fabsf(point->y - site->centre.y) < site->half.y + member->body.radius &&
           is_set_by_orders(game, var);
}

static void note_if_displaced(const Game *game, MusterEntity unit, MusterVec2 position, void *data)
{
    Site *site = data;
    Member member = {.entity = unit};
    MusterVec2 point;

    sim->body(game->context, unit, &member.body);
    for (uint32_t var = 0; var < sim->count(game->context, MUSTER_REFERS_VAR); var++) {
        if (site->count < FORMATION_MAX_MEMBERS && find_covered(game, site, &member, var, &point)) {
            site->displaced[site->count++] = member;
            return;
        }
    }
}

void orders_make_way(const Game *game, MusterVec2 centre, MusterVec2 footprint)
{
    Site site = {.centre = centre, .half = muster_scale(footprint, 0.5f)};
    MusterVec2 point;

    game_each_own_unit(game, note_if_displaced, &site);
    for (Member *member = site.displaced; member < site.displaced + site.count; member++) {
        for (uint32_t var = 0; var < sim->count(game->context, MUSTER_REFERS_VAR); var++) {
            if (find_covered(game, &site, member, var, &point)) {
                formation_arrange(game, member, 1, point, find_post(orders_find(game, NULL)));
                move_point(game, member->entity, point, member->place);
            }
        }
    }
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
