/* What the files that link a GOAP brain share. */
#pragma once

#include "brains/goap/brain.h"
#include "content/compiler.h"

/* The brain's arrays of facts have room for all that linking can add. */
static inline uint32_t brain_add_fact(GoapBrain *brain, MusterPlanFact fact, FactOrigin origin,
                                      const MusterFormula *formula)
{
    brain->facts[brain->fact_count] = fact;
    brain->origins[brain->fact_count] = origin;
    brain->fact_formulas[brain->fact_count] = formula;
    return brain->fact_count++;
}

/* Its effects are few, and move each time that their number has doubled. */
static inline void action_add_effect(Arena *arena, Action *action, MusterPlanEffect effect)
{
    uint32_t count = action->outcome_count++;

    if ((count & (count - 1)) == 0) {
        MusterPlanEffect *moved = arena_array(arena, MusterPlanEffect, MAX(2 * count, 1));

        for (uint32_t i = 0; i < count; i++)
            moved[i] = action->outcomes[i];
        action->outcomes = moved;
    }
    action->outcomes[count] = effect;
}

/* link_stats.c */

/* The most facts that the brain's conditions on stats and its recipes can add. */
uint32_t count_stat_facts(const GoapBrain *brain);

/* These add to the conditions, which have room for that. */
void link_goal_stats(Scope *scope, GoapBrain *brain, uint32_t number, const char *path);
void link_action_stats(Scope *scope, GoapBrain *brain, Action *action, const char *path);

/* Once every action and goal has its facts: has each recipe change all those about its stats. */
void link_recipe_effects(Arena *arena, GoapBrain *brain);

/* makers.c */

/* Finds which actions make the targets of which others, and gives those facts that say so. */
void link_makers(Scope *scope, GoapBrain *brain);
