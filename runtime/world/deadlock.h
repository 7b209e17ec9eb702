/* Finds agents that each hold a target, and wait for one that the next holds. */
#pragma once

#include "world/reservations.h"

/* If nobody who has the target can get on, the ticket for it that has to go so that they can.
 * Otherwise NULL. */
const Ticket *deadlock_find(const World *world, MusterTarget target);
