/* Where an agent stands in a line. All who wait ask on every tick, so the long lines are counted
 * once for a whole stage, during which no ticket changes. The answers are the same either way. */
#pragma once

#include "world/reservations.h"

typedef struct Standing {
    bool has_ticket;
    bool holds;
    uint32_t rivals;  /* the others that hold, or wait before it and could take their turn */
    uint32_t waiting; /* the tickets that wait before it */
} Standing;

void standings_attach(World *world);

/* Serial. Between these two, no ticket changes and no agent dies or becomes dormant. */
void standings_freeze(const World *world);
void standings_thaw(const World *world);

/* One that has no ticket stands at the end. */
Standing line_find_standing(const World *world, Line line, MusterEntity agent);

/* The ticket in the line with the same agent and owner, or NULL. */
Ticket *line_find_ticket(const World *world, Line line, Ticket wanted);

/* Whether it holds or waits for an agent that lives. One that is dormant waits as one that is away
 * does. */
bool ticket_takes_up_room(const World *world, const Ticket *ticket);
