#include "world/standings.h"

#include <muster/match.h>
#include <stdatomic.h>

/* A line that is shorter is gone through for each question. */
enum {
    LONG_LINE = 24
};

/* What the tickets before some place in a line add up to. Only those that take up room count as
 * holders or as able. */
typedef struct Tally {
    uint32_t holders;
    uint32_t able;
    uint32_t waiting;
} Tally;

/* One ticket of the list. A link is 1 + an index of the list, or 0 at the end. */
typedef struct Mark {
    uint32_t slot;  /* its agent's */
    uint32_t next;  /* the link to an earlier ticket of that slot */
    uint32_t place; /* in its line */
    Tally before;
} Mark;

typedef struct Standings {
    GMutex lock;
    bool is_frozen;
    atomic_bool is_counted; /* since it was frozen */
    GArray *marks;          /* of Mark, as the list was when it was last counted */
    GArray *lasts;          /* of uint32_t, by slot: the link to its last ticket */
} Standings;

static uint32_t standings_slot;
ATTACHMENT_SLOT(standings_slot)

static void clear_standings(void *data)
{
    Standings *standings = data;

    g_array_unref(standings->marks);
    g_array_unref(standings->lasts);
    g_mutex_clear(&standings->lock);
}

void standings_attach(World *world)
{
    Standings *standings = arena_array(world->arena, Standings, 1);

    g_mutex_init(&standings->lock);
    standings->marks = g_array_new(false, false, sizeof(Mark));
    standings->lasts = g_array_new(false, true, sizeof(uint32_t));
    world->attached[standings_slot] = standings;
    world_add_cleanup(world, clear_standings, standings);
}

void standings_freeze(const World *world)
{
    Standings *standings = world->attached[standings_slot];

    if (standings) {
        standings->is_frozen = true;
        standings->is_counted = false;
    }
}

void standings_thaw(const World *world)
{
    Standings *standings = world->attached[standings_slot];

    if (standings)
        standings->is_frozen = false;
}

bool ticket_takes_up_room(const World *world, const Ticket *ticket)
{
    Found agent = world_find(world, ticket->agent);

    return agent.table &&
           (ticket->state == TICKET_HOLDS ||
            (ticket->state == TICKET_WAITS && !(agent.table->flags[agent.row] & ENTITY_DORMANT)));
}

static Tally add_to_tally(const World *world, Tally tally, const Ticket *ticket)
{
    bool takes_up_room = ticket_takes_up_room(world, ticket);

    tally.holders += takes_up_room && ticket->state == TICKET_HOLDS;
    tally.able += takes_up_room && ticket->state == TICKET_WAITS;
    tally.waiting += ticket->state == TICKET_WAITS;
    return tally;
}

static const Mark *get_mark(const Standings *standings, size_t index)
{
    return &g_array_index(standings->marks, Mark, index);
}

static void count_lines(const World *world, Standings *standings)
{
    Line all = reservations_list(world);
    Mark mark = {0};

    for (guint i = 0; i < standings->marks->len; i++)
        g_array_index(standings->lasts, uint32_t, get_mark(standings, i)->slot) = 0;
    g_array_set_size(standings->marks, (guint)all.count);

    for (uint32_t i = 0; i < all.count; i++) {
        const Ticket *ticket = &all.tickets[i];

        if (i > 0 &&
            memcmp((const void *)ticket, (const void *)(ticket - 1), sizeof(MusterTarget)) != 0)
            mark = (Mark){0};

        /* The slot is not trusted, since it may come from a damaged saved game. */
        mark.slot = MIN(ticket->agent.slot, MUSTER_MAX_ENTITIES);
        if (mark.slot >= standings->lasts->len)
            g_array_set_size(standings->lasts, mark.slot + 1);
        mark.next = g_array_index(standings->lasts, uint32_t, mark.slot);
        g_array_index(standings->lasts, uint32_t, mark.slot) = i + 1;
        g_array_index(standings->marks, Mark, i) = mark;
        mark.place++;
        mark.before = add_to_tally(world, mark.before, ticket);
    }
}

/* NULL for a short line. Unless it is frozen, the marks may be out of date. */
static const Standings *get_standings(const World *world, Line line)
{
    Standings *standings = line.count >= LONG_LINE ? world->attached[standings_slot] : NULL;

    if (standings && standings->is_frozen && !standings->is_counted) {
        g_mutex_lock(&standings->lock);
        if (!standings->is_counted)
            count_lines(world, standings);
        standings->is_counted = true;
        g_mutex_unlock(&standings->lock);
    }
    return standings;
}

static uint32_t find_last_link(const Standings *standings, MusterEntity agent)
{
    uint32_t slot = MIN(agent.slot, MUSTER_MAX_ENTITIES);

    return slot < standings->lasts->len ? g_array_index(standings->lasts, uint32_t, slot) : 0;
}

Standing line_find_standing(const World *world, Line line, MusterEntity agent)
{
    const Standings *standings = get_standings(world, line);
    Standing standing = {0};
    Tally before = {0};
    Tally whole = {0};

    if (standings && standings->is_frozen) {
        size_t first = (size_t)(line.tickets - reservations_list(world).tickets);

        whole = add_to_tally(world, get_mark(standings, first + line.count - 1)->before,
                             &line.tickets[line.count - 1]);
        for (uint32_t link = find_last_link(standings, agent); link > first;
             link = get_mark(standings, link - 1)->next) {
            size_t place = link - 1 - first;

            if (place < line.count && muster_entity_equal(line.tickets[place].agent, agent)) {
                before = get_mark(standings, link - 1)->before;
                standing.has_ticket = true;
                standing.holds |= ticket_state_holds(line.tickets[place].state);
            }
        }
    } else {
        for (size_t i = 0; i < line.count; i++) {
            const Ticket *ticket = &line.tickets[i];

            if (muster_entity_equal(ticket->agent, agent)) {
                before = standing.has_ticket ? before : whole;
                standing.has_ticket = true;
                standing.holds |= ticket_state_holds(ticket->state);
            }
            whole = add_to_tally(world, whole, ticket);
        }
    }

    before = standing.has_ticket ? before : whole;
    standing.rivals = standing.holds ? 0 : whole.holders + before.able;
    standing.waiting = before.waiting;
    return standing;
}

static bool is_wanted(const Ticket *ticket, Ticket wanted)
{
    return muster_entity_equal(ticket->agent, wanted.agent) && ticket->owner == wanted.owner;
}

/* A ticket is mostly still in the place that it had when the lines were last counted. */
Ticket *line_find_ticket(const World *world, Line line, Ticket wanted)
{
    const Standings *standings = get_standings(world, line);

    for (uint32_t link = standings ? find_last_link(standings, wanted.agent) : 0; link > 0;
         link = get_mark(standings, link - 1)->next) {
        uint32_t place = get_mark(standings, link - 1)->place;

        if (place < line.count && is_wanted(&line.tickets[place], wanted))
            return &line.tickets[place];
    }
    for (size_t i = 0; i < line.count; i++) {
        if (is_wanted(&line.tickets[i], wanted))
            return &line.tickets[i];
    }
    return NULL;
}
