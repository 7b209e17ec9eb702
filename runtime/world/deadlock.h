/* Finds agents that each hold a target, and wait for one that the next holds. */
#pragma once

#include "world/reservations.h"

void deadlock_attach(World *world);

/* Notes who waits for what. That serves until a ticket is added, removed or begins to wait. */
void deadlock_prepare(const World *world);

/* If nobody who has the target can get on, the ticket for it that has to go so that they can.
 * Otherwise NULL. */
const Ticket *deadlock_find(const World *world, MusterTarget target);
