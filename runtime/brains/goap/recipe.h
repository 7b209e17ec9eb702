/* Recipes in a match. All of a recipe's changes are made at once, by one step, or none is. What it
 * takes from the team is earmarked from the action's start, so that no other agent counts on it. */
#pragma once

#include "brains/goap/agent.h"

/* The step that carries out the action's recipe, for the archetype's brain of this index. */
Step recipe_new_step(Arena *arena, uint32_t brain, const Action *action, const char *path);

/* Whether the agent's present action has yet to carry out its recipe on this pass. */
static inline bool recipe_is_to_come(const Agent *agent, const Action *action)
{
    return agent->state->phase != PHASE_AWAITING &&
           (agent->state->phase != PHASE_ACTION || agent->runner->cursor <= action->recipe_step);
}

/* How much of one of the project's stats other agents of its team have earmarked. */
int32_t recipe_count_earmarked(const Agent *agent, uint32_t stat);

/* Serial. Earmarks what the action takes from the team. False if not enough is left. */
bool recipe_earmark(const Agent *agent, const Action *action);

/* Serial. Sums the earmarks afresh, so that they end with whatever ends an action. */
void recipes_recount(World *world);
