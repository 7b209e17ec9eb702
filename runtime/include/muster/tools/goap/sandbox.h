/* What a GOAP brain would decide in a situation that is only assumed, with no match.
 *
 * Whatever its formulas would read from the world is an input, named as a formula names it: "ammo",
 * "enemies.count". In an action whose target is `enemies`, `target.health` is "enemies.health".
 * With a travel cost, "self.x" and "enemies.x" say where things are, at first as on the default
 * map. Cooldowns, reservations and announcements belong to a match, and play no part. */
#pragma once

#include <muster/content.h>
#include <muster/tools/node.h>

MUSTER_BEGIN_DECLS

typedef struct MusterSandbox MusterSandbox;

typedef enum MusterSandboxInputKind {
    MUSTER_SANDBOX_AMOUNT,
    MUSTER_SANDBOX_COUNT,
    MUSTER_SANDBOX_TRUTH, /* 0 or 1 */
} MusterSandboxInputKind;

typedef struct MusterSandboxInput {
    const char *name;
    MusterSandboxInputKind kind;
    bool is_stat;  /* one of the agent's own */
    float initial; /* a stat's is the archetype's */
    float value;
} MusterSandboxInput;

typedef struct MusterSandboxFact {
    const char *name;
    bool is_integer;
    int32_t low;
    int32_t high;
    bool is_assumed; /* instead of following its formula */
    int32_t value;
} MusterSandboxFact;

typedef struct MusterSandboxGoal {
    const char *name;
    float priority;
} MusterSandboxGoal;

typedef struct MusterSandboxAction {
    const char *name;
    float cost; /* as the planner counts it, so never negative */
    bool is_left_out;
    const uint32_t *makers; /* the actions that make a target for it */
    uint32_t maker_count;
} MusterSandboxAction;

/* Everything is in the order of its names. */
typedef struct MusterSandboxDecision {
    const char *archetype;
    const MusterSandboxInput *inputs;
    uint32_t input_count;
    const MusterSandboxFact *facts;
    uint32_t fact_count;
    const MusterSandboxGoal *goals;
    uint32_t goal_count;
    const MusterSandboxAction *actions;
    uint32_t action_count;

    uint32_t goal; /* MUSTER_NONE if it pursues none */
    const uint32_t *plan;
    uint32_t plan_length;
    double cost;

    const MusterNode *explanation; /* as of an agent's decision */
} MusterSandboxDecision;

/* The archetypes that run a GOAP brain, sorted. A brain has stats only through one of them. */
GStrv muster_sandbox_list_archetypes(const MusterContent *content, const char *brain);

/* NULL unless the archetype is one of those. */
MusterSandbox *muster_sandbox_new(const MusterContent *content, const char *brain,
                                  const char *archetype);
void muster_sandbox_free(MusterSandbox *sandbox);

/* Sets an input, or overrides a fact. An unknown name is ignored. */
void muster_sandbox_assume(MusterSandbox *sandbox, const char *name, float value);

/* Plans. The result is always at the same address, and is overwritten by the next call. */
const MusterSandboxDecision *muster_sandbox_decide(MusterSandbox *sandbox);

/* Whether an action's cost depends on an input, directly or through a fact. */
bool muster_sandbox_cost_reads(const MusterSandbox *sandbox, uint32_t action, uint32_t input);

/* An action's cost if one input had another value; not finite where it would be left out. */
float muster_sandbox_sample_cost(MusterSandbox *sandbox, uint32_t action, uint32_t input,
                                 float value);

/* The last decision's situation with one of its goals, as a stand-alone goap-problem. */
MusterValue *muster_sandbox_dup_problem(const MusterSandbox *sandbox, uint32_t goal);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MusterSandbox, muster_sandbox_free)

MUSTER_END_DECLS
