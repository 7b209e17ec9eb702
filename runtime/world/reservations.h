/* Who has a target, and who waits for it. Each has a ticket, and a target's tickets are its line,
 * in the order of their coming. A target takes as many agents as its capacity.
 *
 * Most lines are one holder of an entity, and such a ticket is kept in that entity's row. All
 * others are in one list. A ticket ends with its agent or its target. */
#pragma once

#include "world/world.h"

typedef enum TicketState {
    TICKET_HOLDS,
    TICKET_SHARES, /* the place that another ticket of the same agent holds */
    TICKET_WAITS,
    TICKET_AWAY, /* its agent is busy elsewhere, so those behind may pass */
    TICKET_NONE,
} TicketState;

/* The first three members tell a ticket from all others. */
typedef struct Ticket {
    MusterTarget target;
    MusterEntity agent;
    uint32_t owner; /* which of the agent's runners has it */

    uint32_t number; /* rises along the line */
    uint32_t state;  /* TicketState */
} Ticket;

typedef struct Line {
    Ticket *tickets;
    size_t count;
} Line;

/* The ticket in an entity's row. */
typedef struct Holder {
    MusterEntity agent;
    uint32_t owner; /* or HOLDER_IS_LISTED */
} Holder;

#define HOLDER_IS_LISTED UINT32_MAX

struct Holders {
    Column *column; /* lazy, since most archetypes are never reserved */
    Holder *each;
};

extern uint32_t reservations_slot;

/* Adds its columns and stores to a world that has no entities yet. */
void reservations_attach(World *world);

/* Whether an edit from one to the other ends every ticket. */
bool reservations_differ(const MusterContent *a, const MusterContent *b);

uint32_t target_get_capacity(const World *world, MusterTarget target);

/* It lasts until a ticket changes. `spare` may come to hold its only ticket. */
Line target_get_line(const World *world, MusterTarget target, Ticket *spare);

/* The tickets of all lines in which somebody waits, among others. */
Line reservations_list(const World *world);

/* How many agents must be done with the target before the asker can have it. */
uint32_t target_count_ahead(const World *world, MusterTarget target, MusterEntity asker);

static inline bool target_is_reserved(const World *world, MusterTarget target, MusterEntity asker)
{
    return target_count_ahead(world, target, asker) > 0;
}

/* The same for an entity that has been found. */
static inline bool entity_is_reserved(const World *world, Found entity, MusterEntity asker)
{
    const struct Holders *holders = entity.table->attached[reservations_slot];

    if (!holders || !holders->each)
        return false;

    const Holder *holder = &holders->each[entity.row];

    if (holder->owner == HOLDER_IS_LISTED || entity.table->archetype->capacity)
        return target_is_reserved(world, muster_target_entity(entity.table->entities[entity.row]),
                                  asker);
    return !muster_entity_is_none(holder->agent) && !muster_entity_equal(holder->agent, asker) &&
           world_find(world, holder->agent).table;
}

static inline bool ticket_state_holds(TicketState state)
{
    return state <= TICKET_SHARES;
}

TicketState ticket_get_state(const World *world, Ticket ticket);

/* How many tickets wait before the first that the same agent has in the line. */
uint32_t ticket_count_waiting_before(const World *world, Ticket ticket);

/* Serial. Gives the agent the target if there is room. Otherwise it waits if it `queues`, in the
 * place that the ticket may already have. Returns the ticket's state. */
TicketState ticket_take(World *world, Ticket ticket, bool queues);

/* These two are queued, and do nothing if there is no such ticket. One that steps aside gives up
 * the target and keeps its place, until it is taken again. */
void ticket_step_aside(MusterContext *context, Ticket ticket);
void ticket_return(MusterContext *context, Ticket ticket);

/* Serial, after an edit. Gives the ticket the place that it had in the world before, under the
 * owner `old_owner`. */
void ticket_carry(World *world, Ticket ticket, const World *before, uint32_t old_owner);

/* Hears that a ticket waits no more. It must not change any ticket. */
typedef void (*TicketNews)(World *world, const Ticket *ticket, bool is_granted);

/* Serial, once a tick. Gives targets that have room to the first who wait. It turns away those
 * whose target is gone, and one of any agents that would wait for each other for ever. */
void reservations_serve(World *world, TicketNews tell);
