/* What an action can bring about, by its own steps and by the triggers that those set off. It is
 * read from the steps' descriptors, so it holds for a plugin's steps too. */
#pragma once

#include "brains/goap/brain.h"
#include "content/compiler.h"

/* Each is a list of the numbers that references compile to. */
typedef struct Deeds {
    GArray *spawns;
    GArray *vars;
    GArray *stats;
    GArray *messages;
} Deeds;

/* With `is_sure`, it follows only the triggers that a message or a spawn sets off. Otherwise also
 * those that may be, by a changed stat, a walk, or whatever it does to its target. */
Deeds deeds_find(const Scope *scope, const Action *action, bool is_sure);
void deeds_clear(Deeds *deeds);

bool deeds_include(const GArray *list, uint32_t number);

/* The project's number of the var that this term reads, or MUSTER_NONE. */
uint32_t term_get_var(const MusterContent *content, const Archetype *archetype,
                      const MusterFormula *term);
