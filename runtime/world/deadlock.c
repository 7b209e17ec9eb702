#include "world/deadlock.h"

/* One search looks at this many lines. */
enum {
    MOST_LINES = 512
};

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
    Line all = reservations_list(search->world);

    for (size_t i = 0; i < all.count; i++) {
        const Ticket *ticket = &all.tickets[i];

        if (ticket->state == TICKET_WAITS && muster_entity_equal(ticket->agent, agent) &&
            waits_in_vain(search, ticket, trail))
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
