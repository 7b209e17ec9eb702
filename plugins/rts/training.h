/* The queues from which structures train units. A unit is paid for when it joins the queue. */
#pragma once

#include "game.h"
#include "verdict.h"

Verdict training_judge(const Game *game, MusterEntity structure, uint32_t archetype);
Verdict training_enqueue(const Game *game, MusterEntity structure, uint32_t archetype);

/* Takes the unit at `place` out of the queue, and gives its price back. */
Verdict training_cancel(const Game *game, MusterEntity structure, uint32_t place);

/* New units get the default order to go there. */
Verdict training_set_rally(const Game *game, MusterEntity structure, MusterVec2 point);

/* Whether the archetype offers any unit. */
bool training_is_possible(const Game *game, uint32_t archetype);

/* How far the head of the queue is, from 0 to 1. */
float training_progress(const Game *game, const Works *works);

/* Whether a unit is ready, and waits because the structure is walled in too tightly for it. */
bool training_is_blocked(const Game *game, MusterEntity structure);

void training_tick(const Game *game);
