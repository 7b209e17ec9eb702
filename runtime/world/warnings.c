#include "world/warnings.h"
#include "world/entities.h"

#include <glib/gi18n-lib.h>

void warnings_add(Warnings *warnings, Limit limit, const char *path)
{
    Warning warning = {limit, path ? path : ""};

    for (uint32_t i = 0; i < warnings->count; i++) {
        if (warnings->each[i].limit == limit && g_str_equal(warnings->each[i].path, warning.path))
            return;
    }
    if (warnings->count < MAX_WARNINGS)
        warnings->each[warnings->count++] = warning;
}

void warnings_describe(const Warnings *warnings, MusterDiagnostics *list)
{
    static const struct {
        const char *id;
        const char *text;
    } kinds[] = {
        [LIMIT_ENTITIES] = {"too-many-entities", world_full_text},
        [LIMIT_CHANGES] = {"too-many-changes",
                           N_("This asked for millions of changes within one tick, and those that "
                              "did not fit were left out.")},
        [LIMIT_REPEATS] = {"repeats-too-often",
                           N_("This repeats more often than a tick has time for, so it runs less "
                              "often than it says.")},
        [LIMIT_LOOPING] = {"trigger-loops",
                           N_("This trigger keeps setting itself off, which slows every tick. Give "
                              "it a condition, or let it fire only once.")},
        [LIMIT_BEHIND] = {"trigger-behind",
                          N_("This trigger fires more often than a tick has time for, so events "
                             "are waiting for their turn.")},
        [LIMIT_RUNAWAY] = {"trigger-runs-away",
                           N_("This trigger ran away: its firings piled up until the rest were "
                              "given up. Give it a condition that ends it.")},
        [LIMIT_BREEDING] =
            {"spawn-runs-away",
             N_("This ran away: what it makes goes on to make more, until they are too "
                "many or too dense for the project's breeding limit. Give it a "
                "condition that ends it, or raise the limit.")},
        [LIMIT_TOUCHES] = {"too-many-touches",
                           N_("So many bodies touch at once that this trigger notices some late, "
                              "and misses those that part before their turn.")},
        [LIMIT_CANDIDATES] =
            {"too-many-candidates",
             N_("This sensor has more candidates than one look takes, and the rest "
                "are left out. Give it a smaller radius, or a wider spacing.")},
    };

    for (uint32_t i = 0; i < warnings->count; i++) {
        const Warning *warning = &warnings->each[i];

        muster_diagnostics_warning(list, kinds[warning->limit].id, warning->path, "%s",
                                   _(kinds[warning->limit].text));
    }
}
