/* A brain of any kind, compiled for one archetype. */
#pragma once

#include "content/step.h"

struct Brain;
struct Scope;
struct World;

/* A kind of brain as it is registered. The runtime's own kinds can add to the world directly. */
typedef struct BrainKind {
    MusterBrainInfo info;
    const char *plugin; /* NULL for one of the runtime's own */

    /* Links what depends on other documents, once all archetypes and triggers are linked. */
    void (*complete)(struct Scope *scope, const struct Brain *brain);

    /* Adds columns and stores to a world whose brains have their runners. */
    void (*attach)(struct World *world);

    /* After every brain has decided. It runs alone, and may run stages of its own. */
    void (*settle)(struct World *world);

    /* Alone, for one agent of a copy of the match. On the next tick it is to give up what it has
     * planned, and to plan whatever the budget. NULL for a kind that makes no plans. */
    void (*reconsider)(const MusterAgents *agent);

    bool is_heavy; /* as a Stage is */
} BrainKind;

/* A numbered list of steps of an archetype. Zero is none. */
typedef uint16_t ListNumber;

typedef struct StepList {
    MusterList steps;
    const char *path;
    const MusterFormula *target; /* from which its steps' `target` comes, or NULL */
    uint32_t flags;              /* MusterStepsFlags */
} StepList;

typedef struct Activity {
    const char *path;
    const char *name;
    const char *label;
    MusterReferenceKind refers;

    /* Of a state: its index among the brain's, and the numbers of the behaviours that it switches
     * on. */
    uint32_t state;
    MusterList steering;
} Activity;

typedef enum FactProgress {
    FACT_WAITING,
    FACT_COMPILING,
    FACT_COMPILED,
} FactProgress;

/* The facts of one brain. Each compiles when it is first used. */
typedef struct Facts {
    Names names;
    const char *path; /* of the map that has their formulas, or NULL */
    FactProgress *progress;
    const MusterFormula **formulas;
    uint32_t depth;
} Facts;

/* How one brain runs another. */
typedef enum RunsFlags {
    RUNS_BY_STEP = 1 << 0,
    RUNS_BY_CALLBACK = 1 << 1,
} RunsFlags;

typedef struct Brain {
    MusterVariant variant; /* a BrainKind; none in a brain that is named and never run */
    MusterList always;     /* of Step */

    /* The members from here on are filled in by linking, and not from settings. */
    const char *id;
    const char *path;
    uint32_t index;  /* among the archetype's brains */
    uint8_t *run_by; /* by that index: the RunsFlags with which that brain runs this one */
    Facts *facts;

    /* A brain that declares states is one of the archetype's machines. The formulas of any other
     * see the states of the machine round it, or else of the first. */
    Names state_names;
    const uint32_t *state_activities;
    uint32_t machine; /* MUSTER_NONE if the archetype has none */

    const Activity *activities;
    uint32_t activity_count;
    ListNumber always_list;
    uint32_t memory_size;
    uint32_t runner_count;
    bool has_targets; /* its runners keep one */
    bool owes_steps;  /* one of its lists has MUSTER_STEPS_OWED */
} Brain;

static inline const BrainKind *brain_kind(const Brain *brain)
{
    return brain->variant.kind;
}
