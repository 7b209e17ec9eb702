/* What a kind of brain can ask for while it is linked. */
#pragma once

#include "content/compiler.h"

typedef struct BrainLinker {
    MusterLinker shown;
    Scope *scope;
    Brain *brain;
    GArray *activities; /* Activity */
} BrainLinker;

static inline BrainLinker *brain_linker_of(MusterLinker *linker)
{
    return linker->host;
}

/* Returns its number. The texts must last as long as the content. */
uint32_t brain_linker_add_activity(BrainLinker *linker, Activity activity);

/* Notes that the brain in scope runs the project's brain of this number, as the setting at `path`
 * says. Returns that brain's index among the archetype's, or MUSTER_NONE. */
uint32_t link_inner_brain(Scope *scope, uint32_t number, RunsFlags how, const char *path);

/* link_parameters.c. MusterBrainTable says what this does. */

bool brain_linker_compile(BrainLinker *linker, const MusterSetting *setting, const char *path,
                          const MusterScope *given, void *out);
