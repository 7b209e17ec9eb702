#include "world/growth.h"
#include "base/vote.h"

enum {
    /* So many steady doublings in a row, none of them slower than this, are breeding. */
    STEADY_DOUBLINGS = 4,
    LONGEST_DOUBLING_SECONDS = 2,

    /* How far breeding may go, by the number of entities that it began with. */
    LEAST_ROOM = 1 << 16,
    ROOM_PER_ENTITY = 16,
};

struct Growth {
    uint32_t first_count; /* of entities, before these doublings */
    uint32_t doublings;
    uint32_t fastest; /* the fewest ticks that one of them took */
    uint32_t count;   /* of entities, at the last of them */
    uint32_t tick;    /* of the last of them, or of the last refusal */
    Vote breeder;     /* among the steps that spawn, by the name_number of their paths */
};

void growth_attach(World *world)
{
    world->growth = world_add_value(world, &(ColumnSpec){"growth", sizeof(struct Growth)});
}

bool growth_allows_spawn(World *world)
{
    struct Growth *growth = world->growth;
    const char *path = world->serial.step_path;

    if (growth->doublings < STEADY_DOUBLINGS || !path)
        return true;

    uint64_t room = LEAST_ROOM + (uint64_t)ROOM_PER_ENTITY * growth->first_count;
    uint32_t step = name_number(path);

    vote_for(&growth->breeder, step);

    /* The other steps go on for a while, since they may be innocent. */
    bool is_breeder = step == growth->breeder.key;
    if (world->entity_count < (is_breeder ? room : 2 * room))
        return true;

    growth->tick = world->clock->tick;
    if (is_breeder)
        warnings_add(&world->warnings, LIMIT_BREEDING, path);
    return false;
}

/* A little under twice counts, as the entities that do not breed are in the number too. */
static bool has_doubled(uint32_t before, uint32_t count)
{
    return count > before && 4 * (uint64_t)count >= 7 * (uint64_t)before;
}

void growth_end_tick(World *world)
{
    struct Growth *growth = world->growth;
    uint32_t tick = world->clock->tick;
    uint32_t took = tick - growth->tick;

    if (tick == 0 || took > content_ticks(world->content, LONGEST_DOUBLING_SECONDS)) {
        *growth = (struct Growth){.count = world->entity_count, .tick = tick};
        return;
    }
    if (!has_doubled(growth->count, world->entity_count))
        return;

    if (growth->doublings == 0 || took > growth->fastest + MAX(growth->fastest / 2, 1))
        *growth = (struct Growth){.first_count = growth->count, .fastest = took};
    growth->doublings++;
    growth->fastest = MIN(growth->fastest, took);
    growth->count = world->entity_count;
    growth->tick = tick;
}
