/* Kinds of brain.
 *
 *     const MusterBrainTable *brains = host->get_table(MUSTER_BRAIN_TABLE);
 *
 * A kind decides, and the host acts. The kind starts lists of steps on its runners, and the host
 * takes those steps, keeps their memory and their times, and says how they went. Every brain also
 * has `sensors` and `always`, which the host looks after.
 *
 * A brain is compiled and linked once for each archetype that uses it. A step whose executor has
 * MUSTER_EXECUTOR_RUNS_BRAIN runs another brain, so any kind with steps can hold any other. */
#pragma once

#include <muster/plugin/simulation.h>

#define MUSTER_BRAIN_TABLE "muster.brain"

/* The members of a descriptor row for a list of steps. It compiles to a MusterList, for
 * `add_steps`. */
#define MUSTER_STEPS_SETTING .type = MUSTER_SETTING_LIST, .family = "executor"

#define MUSTER_BRAIN_MAX_MEMORY 65536
#define MUSTER_BRAIN_MAX_RUNNERS 64
#define MUSTER_BRAIN_MAX_BRANCHES 64

/* One brain, while it is linked. */
typedef struct MusterLinker {
    const char *path; /* of its document, such as "brains.fox" */

    /* What each agent needs. They start as MusterBrainInfo's, and `link` may change them. */
    uint32_t memory_size;
    uint32_t runner_count;
    bool travels; /* the kind calls `approach` */

    void *host; /* the host's own */
} MusterLinker;

/* A name that stands for a formula, and hides any stat, var or sensor of that name. */
typedef struct MusterParameter {
    const char *name;
    const MusterFormula *formula;
    const char *path; /* of its key in a map that has MUSTER_SETTING_SCOPED */
} MusterParameter;

/* What formulas may say, beyond what the brain's own may. */
typedef struct MusterScope {
    const MusterParameter *parameters;
    uint32_t parameter_count;
    bool is_trial; /* it is only checked, as if the archetype had every stat and var */
    uint64_t reserved[2];
} MusterScope;

/* Something that a brain decides on: a state, an action, an option, a branch. */
typedef struct MusterActivity {
    const char *path;
    const char *name;  /* what designers are told that the agent is doing */
    const char *label; /* what players are told; NULL or empty for the name */

    /* ACTION or STATE if a descriptor declares the name as that. Scenarios, breakpoints and the lab
     * then know it, and formulas can ask about a state. Otherwise NOTHING. */
    MusterReferenceKind refers;
} MusterActivity;

typedef enum MusterStepsFlags {
    /* It starts again whenever it ends, until its runner is halted or given another list. */
    MUSTER_STEPS_REPEAT = 1 << 0,
    /* Its target is reserved while it runs, and it fails at once if others have filled it. */
    MUSTER_STEPS_RESERVE = 1 << 1,
    /* With RESERVE, for a list without steps: it has ENDED once the target is the agent's, and
     * stays BUSY, keeping the target, until its runner is halted. */
    MUSTER_STEPS_HOLD = 1 << 2,
    /* With RESERVE: it stays BUSY until its turn comes, and then begins. It fails if the target
     * goes, or if those who have it wait for what this agent holds. See plugin/queues.h. */
    MUSTER_STEPS_QUEUE = 1 << 3,
    /* It undoes what the agent has set up, as the steps for leaving a state do. Before a live edit
     * drops it, it runs at once. A brain with such a list is also stopped before an edit makes it
     * start afresh. */
    MUSTER_STEPS_OWED = 1 << 4,
    /* The brain has no more to do on a tick on which this has succeeded and taken no time. The host
     * may then leave out `proceed`, and say MUSTER_RUN_UNTOLD to the next `decide`. */
    MUSTER_STEPS_LAST = 1 << 5,
} MusterStepsFlags;

/* Some agents of one archetype, each known by its row. Rows change between ticks, so never store
 * one. To work on a few, copy the struct and give the copy other `rows`, `count` and `targets`. A
 * row may be there several times, as with a different target each time. */
typedef struct MusterAgents {
    MusterContext *context;
    uint32_t count; /* at most MUSTER_RANGE_MAX */
    const uint32_t *rows;
    const MusterTarget *targets; /* `count` of what `target` means in formulas, or NULL */

    const MusterEntity *entities; /* by row */
    void *memory;                 /* by row; see muster_agent_memory */
    uint32_t memory_stride;

    uint32_t tick;
    uint32_t tick_rate;
    const void *host; /* the host's own */
} MusterAgents;

/* An agent's `memory_size` bytes, aligned to 8. They are zero at first, and belong to the world, so
 * they hold no pointer and no padding. A saved game may hold anything there, so check a number
 * before it is used as an index. */
static inline void *muster_agent_memory(const MusterAgents *agents, uint32_t row)
{
    return (char *)agents->memory + (size_t)row * agents->memory_stride;
}

/* How a runner is getting on with the list that it was given last. Zero if it has none. */
typedef enum MusterRunFlags {
    MUSTER_RUN_BUSY = 1 << 0,
    MUSTER_RUN_COMMITTED = 1 << 1, /* to a step that should not be broken off */
    MUSTER_RUN_ENDED = 1 << 2,     /* it has been through, or has failed */
    MUSTER_RUN_FAILED = 1 << 3,
    MUSTER_RUN_UNTOLD = 1 << 5, /* see MUSTER_STEPS_LAST */
} MusterRunFlags;

/* How an activity came to an end. Stalls are judged by this. */
typedef enum MusterEnding {
    MUSTER_ENDING_DONE,      /* it did what it was for */
    MUSTER_ENDING_LEFT,      /* before that, by a rule of its own */
    MUSTER_ENDING_ABANDONED, /* before that, for the sake of another */
    MUSTER_ENDING_FAILED,    /* in a way that is likely to repeat */
    MUSTER_ENDING_MOOT,      /* through no fault of the brain's, as when there is no target */
} MusterEnding;

/* What an agent is at. The host starts it with MUSTER_NONE, nothing and no plan. */
typedef struct MusterDoing {
    uint32_t activity;
    uint32_t goal; /* the activity that it serves */
    MusterTarget target;
    const uint16_t *plan; /* of activities; it may point into the agent's memory */
    uint32_t plan_length;
    uint32_t plan_step;
} MusterDoing;

/* An agent as it was before an edit to its brain. */
typedef struct MusterBrainBefore {
    const MusterAgents *agent; /* with the same row */
    const void *settings;
    const uint32_t *activities; /* by old number: that of the same path now, or MUSTER_NONE */
    bool keeps_steps;           /* the lists that its runners are at have not changed */
} MusterBrainBefore;

/* An activity's search for a target. */
typedef struct MusterPursuit {
    uint32_t activity;
    const MusterFormula *target;
    bool reserves;        /* what others have reserved is left out */
    float retry_after;    /* seconds; how long it has none once it has failed at them all */
    MusterTarget present; /* if it is something, it is kept in place of a new random one */
    uint64_t reserved[2];
} MusterPursuit;

/* The least is the best, and infinity leaves the candidate out. */
typedef float (*MusterRater)(MusterTarget candidate, void *data);

/* A node of an explanation. See plugin/explanation.h. */
typedef struct MusterNode MusterNode;

/* A kind of brain. Its id is a document's `kind`, and may be a bare name. Only `decide` is
 * required. A callback that is given `agent` gets one row, may only read, and runs on any thread.
 */
typedef struct MusterBrainInfo {
    uint32_t size;
    const char *id;
    const char *label;
    const char *help;
    const MusterSetting *settings;
    uint32_t settings_size;
    uint32_t memory_size;
    uint32_t runner_count; /* how many lists of steps an agent can be at together */

    /* On the compiler's thread. It may fill in members of `settings` that no descriptor has. The
     * settings may have mistakes, which the host has reported. */
    void (*link)(MusterLinker *linker, void *settings);

    /* Parallel, once a tick, for the agents that run this brain. It writes only their memory. */
    void (*decide)(const MusterAgents *agents, const void *settings);

    /* Parallel, between the steps of one tick, for agents one of whose lists has just ended. They
     * see what those steps did. A list that it starts begins on the same tick. */
    void (*proceed)(const MusterAgents *agents, const void *settings);

    /* Parallel. The brain that ran this one has stopped doing so, and the runners are halted. It
     * may start last lists. Without it, the agents' memory is zeroed. */
    void (*stop)(const MusterAgents *agents, const void *settings);

    void (*doing)(const MusterAgents *agent, const void *settings, MusterDoing *doing);

    /* Adds to `node` how things stand, and why. */
    void (*explain)(const MusterAgents *agent, const void *settings, MusterNode *node);

    /* Parallel. For each agent, the number from `add_inner` of a brain that it is to run without a
     * step, or MUSTER_NONE. */
    void (*inner)(const MusterAgents *agents, const void *settings, uint32_t *inner);

    /* Where the agent keeps the first tick on which an activity may begin again, or NULL. A
     * scenario's `cooldowns` are read and written there. */
    uint32_t *(*ready_tick)(const MusterAgents *agent, const void *settings, uint32_t activity);

    /* Serial, after a live edit, with the agent's memory zero. It fills that in, and returns
     * whether the runners go on as they were, which they do only with `keeps_steps`. Without it,
     * memory and runners are kept while the activities and those steps stay the same. */
    bool (*carry)(const MusterAgents *agent, const void *settings, const MusterBrainBefore *before);

    /* For a kind whose activities nest or run side by side: whether this one is under way. Without
     * it, those that `doing` gives are. */
    bool (*is_at)(const MusterAgents *agent, const void *settings, uint32_t activity);

    /* For a kind that is at several things side by side. It fills in one of `doings` for each of
     * its branches, of which there are at most MUSTER_BRAIN_MAX_BRANCHES, and returns their number.
     * The agent's record then comes from MusterExplanationTable's `note_work` and `note_ending`,
     * and not from `begin` and `end`. */
    uint32_t (*branches)(const MusterAgents *agent, const void *settings, MusterDoing *doings);
} MusterBrainInfo;

/* One kind of a variant whose family a plugin has added, such as a node of a tree. */
typedef struct MusterVariantInfo {
    uint32_t size;
    const char *family;
    const char *id; /* it may be a bare name */
    const char *label;
    const char *help;
    const MusterSetting *settings;
    uint32_t settings_size;
    const void *kind; /* for MusterVariant.kind; it lasts as long as the plugin */
} MusterVariantInfo;

typedef struct MusterBrainTable {
    uint32_t size;

    /* During `load`. A family's name starts with the plugin's id and a dot, and `key` is the member
     * that chooses among its kinds. Any plugin can add to any family. */
    bool (*add)(const MusterHost *host, const MusterBrainInfo *info);
    bool (*add_family)(const MusterHost *host, const char *family, const char *key);
    bool (*add_variant)(const MusterHost *host, const MusterVariantInfo *info);

    /* During `link`. What they return lasts as long as the settings, and memory is zeroed. */
    void *(*alloc)(MusterLinker *linker, size_t size);
    const char *(*join)(MusterLinker *linker, const char *path, const char *key);
    const char *(*join_index)(MusterLinker *linker, const char *path, uint32_t index);
    void (*report)(MusterLinker *linker, bool is_error, const char *id, const char *path,
                   const char *message);

    /* During `link`. A brain's activities are numbered from zero, in the order of adding. */
    uint32_t (*add_activity)(MusterLinker *linker, const MusterActivity *activity);

    /* During `link`. Gives the number for `start`, which is zero for an empty list. `target` is the
     * formula from which its target will come, or NULL. `flags` are MusterStepsFlags. */
    uint32_t (*add_steps)(MusterLinker *linker, MusterList steps, const char *path,
                          const MusterFormula *target, uint32_t flags);

    /* During `link`. `brain` is a compiled reference, which is written at `path`. */
    uint32_t (*add_inner)(MusterLinker *linker, uint32_t brain, const char *path);

    /* Any callback of a match. One result for each of the agents. An empty formula gives zero, or
     * nothing. `progress` gives MusterRunFlags. */
    void (*evaluate)(const MusterAgents *agents, const MusterFormula *formula, float *numbers);
    void (*resolve)(const MusterAgents *agents, const MusterFormula *formula,
                    MusterTarget *targets);
    void (*progress)(const MusterAgents *agents, uint32_t runner, uint8_t *flags);

    /* `decide`, `proceed` and `stop`, as are all below. Each breaks off what the runner was doing,
     * though the agent still recovers from a step that it has finished. An empty list has ended at
     * once, and `proceed` is not called for it. */
    void (*start)(const MusterAgents *agents, uint32_t row, uint32_t runner, uint32_t steps,
                  MusterTarget target);
    void (*halt)(const MusterAgents *agents, uint32_t row, uint32_t runner);

    /* A quicker `start` for all of the agents whose runner has MUSTER_RUN_UNTOLD. They keep their
     * targets, and reserve nothing. */
    void (*start_again)(const MusterAgents *agents, uint32_t runner, uint32_t steps);

    /* Has the agent walk, for this tick, towards being within `range` of the target. */
    MusterTravel (*approach)(const MusterAgents *agents, uint32_t row, MusterTarget target,
                             float range);

    /* These keep the agent's record. `target` may be nothing. */
    void (*begin)(const MusterAgents *agents, uint32_t row, uint32_t activity, MusterTarget target);
    void (*end)(const MusterAgents *agents, uint32_t row, MusterEnding ending);

    /* The brain has done one whole job, or failed at it, and rests until the next tick. That tick
     * counts towards its next wait. If a step runs this brain, the step ends so. */
    void (*finish)(const MusterAgents *agents, uint32_t row, bool has_succeeded);

    /* During `link`. Compiles what is written at `path`, in this brain or in one that it names,
     * into `out`, which is zeroed. This is for settings with MUSTER_SETTING_LINKED, and may be done
     * again with another scope. `scope` may be NULL. Returns whether anything is written there,
     * which is all that it does without a `setting`. */
    bool (*compile)(MusterLinker *linker, const MusterSetting *setting, const char *path,
                    const MusterScope *scope, void *out);

    /* During `link`. The setting at `use` names a key of the map at `map`, by its text or with
     * `is_key` by its own key. Gives that key's index, and has a rename follow. Otherwise it
     * reports the name and then `complaint`, and gives MUSTER_NONE. */
    uint32_t (*find_key)(MusterLinker *linker, const char *map, const char *use, bool is_key,
                         const char *complaint);

    /* During `link`. The name of a compiled reference, or NULL. */
    const char *(*name)(MusterLinker *linker, MusterReferenceKind kind, uint32_t number);

    /* On any thread. Whether the formula is a plain number. */
    bool (*is_constant)(const MusterFormula *formula, float *value);

    /* Any callback of a match, as are all below. As `resolve`, but a target that another agent has
     * reserved gives nothing. */
    void (*resolve_free)(const MusterAgents *agents, const MusterFormula *formula,
                         MusterTarget *targets);

    /* When the runner's next step is really due, in ticks from now. Only time that its steps take
     * changes that within a tick. */
    float (*due)(const MusterAgents *agents, uint32_t row, uint32_t runner);

    /* For a kind with `proceed`: how the runner's list has just failed, as a number to keep. The
     * second turns that into a sentence, which lasts as long as the tree of `node`. */
    uint16_t (*failure)(const MusterAgents *agents, uint32_t row, uint32_t runner);
    const char *(*say_failure)(MusterNode *node, const MusterAgents *agents, uint32_t steps,
                               uint16_t failure);

    /* Rates every member of the target's sensor, or else the one target, and gives the best or
     * nothing. Those at which the agent has failed come last. With no `rate` it is the nearest. */
    MusterTarget (*pick)(const MusterAgents *agents, uint32_t row, const MusterPursuit *pursuit,
                         MusterRater rate, void *data);

    /* In `decide`, `proceed` and `stop`. It counts for `pick` after this stage. */
    void (*note_outcome)(const MusterAgents *agents, uint32_t row, const MusterPursuit *pursuit,
                         MusterTarget target, bool has_succeeded);

    /* During `link`. The formula at `path` will be evaluated with no target, and is reported if it
     * reads one. It may be NULL. */
    void (*expect_no_target)(MusterLinker *linker, const MusterFormula *formula, const char *path);
} MusterBrainTable;
