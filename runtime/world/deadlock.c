#include "world/deadlock.h"
#include "base/hash.h"

/* One search looks at this many lines. */
enum {
    MOST_LINES = 512
};

/* The tickets that wait, chained by agent. A link is 1 + an index of the list, or 0 at the end. */
typedef struct Waits {
    Lookup firsts;
    GArray *nexts; /* of uint32_t, by ticket */
} Waits;

static uint32_t waits_slot;
ATTACHMENT_SLOT(waits_slot)

static void clear_waits(void *data)
{
    Waits *waits = data;

    lookup_clear(&waits->firsts);
    g_array_unref(waits->nexts);
}

void deadlock_attach(World *world)
{
    Waits *waits = arena_array(world->arena, Waits, 1);

    waits->nexts = g_array_new(false, false, sizeof(uint32_t));
    world->attached[waits_slot] = waits;
    world_add_cleanup(world, clear_waits, waits);
}

static uint32_t *find_first(Waits *waits, MusterEntity agent)
{
    return lookup_at(&waits->firsts, hash_add(agent.generation, agent.slot));
}

void deadlock_prepare(const World *world)
{
    Waits *waits = world->attached[waits_slot];
    Line all = reservations_list(world);

    lookup_empty(&waits->firsts);
    g_array_set_size(waits->nexts, (guint)all.count);
    for (uint32_t i = (uint32_t)all.count; i-- > 0;) {
        if (all.tickets[i].state != TICKET_WAITS)
            continue;

        uint32_t *first = find_first(waits, all.tickets[i].agent);

        g_array_index(waits->nexts, uint32_t, i) = *first;
        *first = i + 1;
    }
}

/* The targets by which the search has come, latest first. */
typedef struct Trail {
    MusterTarget target;
    const struct Trail *before;
} Trail;

typedef struct Search {
    const World *world;
    MusterTarget root;
    uint32_t lines_left;
    const Ticket *closer; /* the ticket by which the trail comes back to the root */
} Search;

static bool is_stuck(Search *search, const Trail *trail);

static bool waits_in_vain(Search *search, const Ticket *ticket, const Trail *trail)
{
    if (muster_target_equal(ticket->target, search->root))
        search->closer = ticket;
    for (const Trail *each = trail; each; each = each->before) {
        if (muster_target_equal(each->target, ticket->target))
            return true;
    }
    return is_stuck(search, &(Trail){ticket->target, trail});
}

static bool is_held_up(Search *search, MusterEntity agent, const Trail *trail)
{
    Waits *waits = search->world->attached[waits_slot];
    Line all = reservations_list(search->world);

    for (uint32_t link = *find_first(waits, agent); link > 0;
         link = g_array_index(waits->nexts, uint32_t, link - 1)) {
        const Ticket *ticket = &all.tickets[link - 1];

        if (ticket->state == TICKET_WAITS && waits_in_vain(search, ticket, trail))
            return true;
    }
    return false;
}

static bool is_stuck(Search *search, const Trail *trail)
{
    Ticket spare;
    Line line = target_get_line(search->world, trail->target, &spare);
    uint32_t holders = 0;

    if (search->lines_left == 0)
        return false;

    search->lines_left--;
    for (size_t i = 0; i < line.count; i++) {
        if (line.tickets[i].state != TICKET_HOLDS)
            continue;
        if (!is_held_up(search, line.tickets[i].agent, trail))
            return false;
        holders++;
    }
    return holders >= target_get_capacity(search->world, trail->target);
}

const Ticket *deadlock_find(const World *world, MusterTarget target)
{
    Search search = {world, target, MOST_LINES};

    return is_stuck(&search, &(Trail){target}) ? search.closer : NULL;
}
