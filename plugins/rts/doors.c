#include "doors.h"

#include "spread.h"

/* The open ground behind a door, in spots. Less than the first is a mere gap between walls, and
 * more than the second is no better on the way to a goal, nor more than the third without one. */
#define LEAST_ROOM 8
#define AMPLE_ROOM 100
#define OPEN_COUNTRY 1000

/* How far a footprint may lie over a cell without covering it. */
#define OVERHANG 0.01f

/* The spots that touch a structure, and the body that is to stand on one. */
typedef struct Surround {
    const Game *game;
    float radius;
    float size;
    MusterVec2 low; /* the corners of the structure's cells */
    MusterVec2 high;
    uint32_t across; /* how many spots lie along its top, and along its left side */
    uint32_t down;
} Surround;

typedef struct Merit {
    bool arrives;
    uint32_t room;
    float shortfall; /* whole tiles from the goal to the nearest point that it leads to */
    float distance;
} Merit;

static Surround surround_of(const Game *game, const MusterBody *structure, uint32_t archetype)
{
    MusterVec2 half = {muster_max(structure->footprint.x / 2, structure->radius) - OVERHANG,
                       muster_max(structure->footprint.y / 2, structure->radius) - OVERHANG};
    MusterVec2 at = structure->position;
    Surround surround = {
        .game = game,
        .radius = sim->archetype_body(game->context, archetype).radius,
        .low = {floorf(at.x - half.x), floorf(at.y - half.y)},
        .high = {ceilf(at.x + half.x), ceilf(at.y + half.y)},
    };

    surround.size = (float)spread_size(surround.radius);
    surround.across = (uint32_t)(surround.high.x - surround.low.x + surround.size - 1);
    surround.down = (uint32_t)(surround.high.y - surround.low.y + surround.size - 1);
    return surround;
}

static uint32_t count_doors(const Surround *surround)
{
    return 2 * (surround->across + surround->down);
}

/* Doors are numbered alternately below and above the structure, and then alternately to its right
 * and left. */
static Door get_door(const Surround *surround, uint32_t index)
{
    bool is_first_side = index % 2 == 0;
    uint32_t pair = index / 2;
    float half = surround->size / 2;

    if (pair < surround->across) {
        return (Door){{surround->low.x + 1 - half + (float)pair,
                       is_first_side ? surround->high.y + half : surround->low.y - half},
                      {0, is_first_side ? 1 : -1}};
    }
    return (Door){{is_first_side ? surround->high.x + half : surround->low.x - half,
                   surround->low.y + 1 - half + (float)(pair - surround->across)},
                  {is_first_side ? 1 : -1, 0}};
}

static uint32_t measure_room(const Surround *surround, Door door, uint32_t enough)
{
    Spread spread;
    MusterVec2 middle;
    uint32_t room = 0;

    spread_start(&spread, surround->game, surround->radius, door.place);
    while (room < enough && spread_next(&spread, &middle))
        room++;
    return room;
}

bool doors_has_any(const Game *game, const MusterBody *structure, uint32_t archetype)
{
    Surround surround = surround_of(game, structure, archetype);

    for (uint32_t i = 0; i < count_doors(&surround); i++) {
        if (measure_room(&surround, get_door(&surround, i), LEAST_ROOM) == LEAST_ROOM)
            return true;
    }
    return false;
}

static bool is_better(Merit merit, Merit other)
{
    if (merit.arrives != other.arrives)
        return merit.arrives;
    if (merit.room != other.room)
        return merit.room > other.room;
    if (merit.shortfall != other.shortfall)
        return merit.shortfall < other.shortfall;
    return merit.distance < other.distance;
}

static bool are_joined(const Game *game, uint32_t archetype, Door door, Door other)
{
    MusterVec2 end;

    return travel->nearest_reachable(game->context, archetype, door.place, other.place, &end) &&
           muster_distance(end, other.place) < 0.5f;
}

/* Among equals, recruits with nowhere to go come out below. */
Door doors_choose(const Game *game, const MusterBody *structure, uint32_t archetype,
                  const MusterVec2 *goal)
{
    Surround surround = surround_of(game, structure, archetype);
    MusterVec2 below = {structure->position.x, surround.high.y + 1};
    Door best = get_door(&surround, 0);
    Merit highest = {0};

    for (uint32_t i = 0; i < count_doors(&surround); i++) {
        Door door = get_door(&surround, i);
        Merit merit = {.distance = muster_distance(door.place, goal ? *goal : below)};
        MusterVec2 end;

        if (measure_room(&surround, door, LEAST_ROOM) < LEAST_ROOM)
            continue;

        merit.room = highest.room > 0 && are_joined(game, archetype, door, best)
                         ? highest.room
                         : measure_room(&surround, door, goal ? AMPLE_ROOM : OPEN_COUNTRY);
        if (goal && travel->nearest_reachable(game->context, archetype, door.place, *goal, &end)) {
            merit.shortfall = floorf(muster_distance(end, *goal));
            merit.arrives = merit.shortfall == 0 && game_is_open_ground(game, *goal);
        }
        if (is_better(merit, highest)) {
            highest = merit;
            best = door;
        }
    }
    return best;
}
