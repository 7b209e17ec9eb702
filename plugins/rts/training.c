#include "training.h"

#include "doors.h"
#include "economy.h"
#include "orders.h"

#include <string.h>

/* Further units that are ready in the same tick wait for the next. */
#define MAX_READY 16

/* How far from the door a unit without a rally point goes, to make room for the next. */
#define DOORSTEP 2.5f

typedef struct ReadyList {
    MusterEntity structures[MAX_READY];
    uint32_t count;
} ReadyList;

Verdict training_judge(const Game *game, MusterEntity structure, uint32_t archetype)
{
    MusterBody body;

    if (!game_owns(game, structure, &body) || !game_offers(game, body.archetype, archetype) ||
        game_is_structure(game, archetype))
        return VERDICT_NOT_OFFERED;
    if (game_is_rising(game, structure))
        return VERDICT_RISING;
    if (game_works(game, structure)->queued == QUEUE_LENGTH)
        return VERDICT_QUEUE_FULL;
    if (economy_times_affordable(game, game_role(game, archetype)->price) == 0)
        return VERDICT_TOO_DEAR;
    return VERDICT_ALLOWED;
}

Verdict training_enqueue(const Game *game, MusterEntity structure, uint32_t archetype)
{
    Verdict verdict = training_judge(game, structure, archetype);
    if (verdict != VERDICT_ALLOWED)
        return verdict;

    Works *works = game_works(game, structure);
    works->queue[works->queued++] = game_archetype_key(game, archetype);
    economy_add(game, game_role(game, archetype)->price, -1);
    return VERDICT_ALLOWED;
}

static uint32_t dequeue(const Game *game, Works *works, uint32_t place)
{
    uint32_t archetype = game_archetype_by_key(game, works->queue[place]);

    works->queued--;
    memmove(works->queue + place, works->queue + place + 1,
            (works->queued - place) * sizeof *works->queue);
    works->queue[works->queued] = 0;
    if (place == 0)
        works->training_ticks = 0;
    return archetype;
}

static Works *find_own_works(const Game *game, MusterEntity structure)
{
    MusterBody body;

    if (!game_owns(game, structure, &body) || !training_is_possible(game, body.archetype))
        return NULL;
    return game_works(game, structure);
}

Verdict training_cancel(const Game *game, MusterEntity structure, uint32_t place)
{
    MusterBody body;
    Works *works = game_owns(game, structure, &body) ? game_works(game, structure) : NULL;
    if (!works || place >= works->queued)
        return VERDICT_WRONG_TARGET;

    const Role *role = game_role(game, dequeue(game, works, place));
    if (role)
        economy_add(game, role->price, 1);
    return VERDICT_ALLOWED;
}

Verdict training_set_rally(const Game *game, MusterEntity structure, MusterVec2 point)
{
    Works *works = find_own_works(game, structure);
    if (!works)
        return VERDICT_WRONG_TARGET;

    works->rally = muster_target_point(point);
    return VERDICT_ALLOWED;
}

bool training_is_possible(const Game *game, uint32_t archetype)
{
    const Role *role = game_role(game, archetype);
    if (!role)
        return false;

    const uint32_t *offers = role->offers.items;
    for (uint32_t i = 0; i < role->offers.count; i++) {
        if (!game_is_structure(game, offers[i]))
            return true;
    }
    return false;
}

float training_progress(const Game *game, const Works *works)
{
    const Role *role = game_role(game, game_archetype_by_key(game, works->queue[0]));
    uint32_t total = role ? game_ticks(game, role->build_time) : 0;

    return works->training_ticks < total ? (float)works->training_ticks / (float)total : 1;
}

bool training_is_blocked(const Game *game, MusterEntity structure)
{
    const Works *works = game_works(game, structure);
    MusterBody body;

    return works->queued > 0 && training_progress(game, works) >= 1 &&
           sim->body(game->context, structure, &body) &&
           !doors_has_any(game, &body, game_archetype_by_key(game, works->queue[0]));
}

static void advance_queue(const Game *game, MusterEntity entity, MusterVec2 position, void *data)
{
    ReadyList *ready = data;
    Works *works = game_works(game, entity);
    if (works->queued == 0)
        return;

    works->training_ticks++;
    if (training_progress(game, works) >= 1 && ready->count < MAX_READY &&
        !training_is_blocked(game, entity))
        ready->structures[ready->count++] = entity;
}

/* Without a rally point, recruits come out towards the headquarters. That itself has no goal. */
static bool find_goal(const Game *game, MusterEntity structure, MusterVec2 *goal)
{
    const Works *works = game_works(game, structure);

    if (works->rally.kind == MUSTER_TARGET_POINT) {
        *goal = works->rally.point;
        return true;
    }

    MusterEntity headquarters = game_find_headquarters(game, goal);
    return !muster_entity_is_none(headquarters) && !muster_entity_equal(headquarters, structure);
}

/* A few steps from the door, or fewer if something is in the way. */
static MusterVec2 find_doorstep(const Game *game, Door door)
{
    MusterVec2 end = muster_add(door.place, muster_scale(door.outwards, DOORSTEP));
    MusterRayHit hit;

    if (sim->raycast(game->context, door.place, end, MUSTER_CELL_BLOCKS_MOVING, &hit))
        return muster_add(door.place, muster_scale(door.outwards, hit.distance / 2));
    return end;
}

static void release_unit(const Game *game, MusterEntity structure)
{
    MusterBody body;
    sim->body(game->context, structure, &body);

    Works *works = game_works(game, structure);
    uint32_t archetype = dequeue(game, works, 0);
    MusterVec2 goal;
    Door door =
        doors_choose(game, &body, archetype, find_goal(game, structure, &goal) ? &goal : NULL);
    MusterVec2 rally =
        works->rally.kind == MUSTER_TARGET_POINT ? works->rally.point : find_doorstep(game, door);

    MusterEntity unit = game_spawn_from(game, archetype, door.place, structure);
    if (muster_entity_is_none(unit))
        return;

    orders_send_to_rally(game, unit, rally);
    game_show_visual(game, game->rules->look.finished, door.place);
}

void training_tick(const Game *game)
{
    ReadyList ready = {0};

    for (uint32_t archetype = 0; archetype < game_count_archetypes(game); archetype++) {
        if (training_is_possible(game, archetype))
            game_each_own(game, archetype, advance_queue, &ready);
    }

    for (uint32_t i = 0; i < ready.count; i++)
        release_unit(game, ready.structures[i]);
}
