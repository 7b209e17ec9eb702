/* What the members of a team share: its vars and its roles.
 *
 *     const MusterTeamsTable *teams = host->get_table(MUSTER_TEAMS_TABLE);
 *
 * Every function may be called in parallel. For roles, those with no team count as one more. */
#pragma once

#include <muster/plugin/simulation.h>

#define MUSTER_TEAMS_TABLE "muster.teams"

/* How long a role is held, unless its holder first dies, changes its team or releases it. */
typedef enum MusterTenure {
    MUSTER_TENURE_UNTIL_RELEASED,
    MUSTER_TENURE_ACTIVITY, /* while the state, action, option or branch of the running step lasts
                             */
    MUSTER_TENURE_GOAL,     /* while the goal or the outer branch which that serves lasts */
} MusterTenure;

typedef struct MusterTeamsTable {
    uint32_t size;

    /* A var that no team has, or that holds a dead entity, gives nothing. */
    MusterTarget (*var)(MusterContext *context, uint32_t team, uint32_t var);
    void (*set_var)(MusterContext *context, uint32_t team, uint32_t var, MusterTarget value);

    /* Asks for a role. Claims are settled together, after the tick's steps and again after its
     * triggers: the best suited get the free places. `holds` tells on the next tick. A claim by
     * one who holds the role only changes its suitability and tenure. */
    void (*claim)(MusterContext *context, MusterEntity entity, uint32_t role, float suitability,
                  MusterTenure tenure);
    void (*release)(MusterContext *context, MusterEntity entity, uint32_t role);
    bool (*holds)(MusterContext *context, MusterEntity entity, uint32_t role);

    /* How many of the team may hold the role at once. */
    uint32_t (*limit)(MusterContext *context, uint32_t team, uint32_t role);

    /* Returns how many do. `visit` may be NULL, and its distances are from `from`. */
    uint32_t (*holders)(MusterContext *context, uint32_t team, uint32_t role, MusterVec2 from,
                        MusterEntityVisitor visit, void *data);

    /* How many of the team's living entities have the tag. */
    uint32_t (*count)(MusterContext *context, uint32_t team, uint32_t tag);
} MusterTeamsTable;
