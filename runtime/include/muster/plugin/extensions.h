/* The things that a plugin adds to the simulation.
 *
 * Each has an id of the form "PLUGIN.NAME", and descriptors for its settings. The host compiles the
 * settings into a struct of `settings_size` bytes, and gives that to the callbacks. A live edit
 * replaces the struct between two ticks, so keep no pointer to it.
 *
 * A parallel callback runs on any thread, beside others. It reads the world as the previous stage
 * left it, and its changes wait in a queue. A serial callback runs alone, and its changes apply at
 * once. */
#pragma once

#include <muster/event.h>
#include <muster/plugin/range.h>

typedef enum MusterStepStatus {
    MUSTER_STEP_DONE,
    MUSTER_STEP_RUNNING,
    MUSTER_STEP_FAILED,
} MusterStepStatus;

/* How far one entity is with a step. */
typedef struct MusterStep {
    float elapsed; /* seconds since the step began; exactly zero on the first call */
    void *memory;  /* the executor's `memory_size` bytes, zero on the first call */

    MusterStepStatus status; /* the answer; DONE unless the executor says otherwise */

    /* RUNNING: the next call comes after this long, and on the next tick at the earliest.
     * DONE: the entity recovers for this long before its next step, even if its plan changes.
     * What does not fill a whole tick is carried into the entity's next wait, so over many steps
     * the times add up exactly. A repeating step that is shorter than a tick runs several times in
     * one. */
    float seconds;

    union {
        const MusterList *branch; /* DONE: one of its own lists to take next. See plugin/logic.h. */
        uint64_t reserved;
    };
} MusterStep;

typedef enum MusterExecutorFlags {
    /* It calls `move`, `drive` or `face`, so an archetype that uses it needs room for orders. */
    MUSTER_EXECUTOR_MOVES = 1 << 0,
    /* Once the step has begun, the brain decides nothing new until it is over. */
    MUSTER_EXECUTOR_COMMITS = 1 << 1,
    /* Without a target it fails or does nothing, so a step that can have none is reported. */
    MUSTER_EXECUTOR_NEEDS_TARGET = 1 << 2,
    /* It damages its target, so a step whose target can have no life is reported. */
    MUSTER_EXECUTOR_HURTS_TARGET = 1 << 3,
    /* It works by hand, so the step fails while a solid tile or structure lies between the entity
     * and its target. A walk to the same target goes round to it. */
    MUSTER_EXECUTOR_NEEDS_CONTACT = 1 << 4,
    /* Its first call only lets `seconds` pass, so the second may come on the same tick. */
    MUSTER_EXECUTOR_KEEPS_TIME = 1 << 5,
    /* It acts on the entity unless the step is aimed, so it is reported in a trigger that has none.
     */
    MUSTER_EXECUTOR_NEEDS_ENTITY = 1 << 6,
    /* While it is running, so is the brain that one of its settings names. The host ends the step
     * when that brain finishes. */
    MUSTER_EXECUTOR_RUNS_BRAIN = 1 << 7,
    /* Like NEEDS_CONTACT, for something that flies: what stops it is what blocks sight. */
    MUSTER_EXECUTOR_NEEDS_SIGHT = 1 << 8,
    /* It only shows or notes something, so a brain that dithers between such steps has stalled.
     * Setting a stat from its own value is work all the same. */
    MUSTER_EXECUTOR_ONLY_SIGNALS = 1 << 9,
    /* It changes the field that one of its settings names, so one that keeps no change is reported.
     */
    MUSTER_EXECUTOR_CHANGES_FIELD = 1 << 10,
    /* It changes tiles at its target, or else at the entity. It is reported where it has neither,
     * or if the layer that it names cannot hold tiles. */
    MUSTER_EXECUTOR_CHANGES_TILES = 1 << 11,
    /* It is reported if the entity that it acts on is its own, and that one's body is not static.
     */
    MUSTER_EXECUTOR_NEEDS_STATIC = 1 << 12,
    /* Its settings hold lists of steps. See plugin/logic.h. */
    MUSTER_EXECUTOR_BRANCHES = 1 << 13,
    MUSTER_EXECUTOR_FORKS = 1 << 14,
    /* Once it is done, the routine that its first string names is taken. Its first map holds the
     * formulas for that routine's parameters. */
    MUSTER_EXECUTOR_CALLS = 1 << 15,
} MusterExecutorFlags;

#define MUSTER_STEP_MAX_MEMORY 64

/* A thing that can be done, as a step of an action, a state or a trigger. */
typedef struct MusterExecutorInfo {
    uint32_t size;
    const char *id;
    const char *label;
    const char *help;
    const MusterSetting *settings;
    uint32_t settings_size;
    uint32_t memory_size; /* at most MUSTER_STEP_MAX_MEMORY, and free of pointers */
    uint32_t flags;       /* MusterExecutorFlags */

    /* Parallel. steps[i] belongs to the range's entity i. */
    void (*run)(const MusterRange *range, const void *settings, MusterStep *steps);

    /* Optional, on any thread. Those of HURTS_TARGET and the NEEDS flags that depend on settings.
     */
    uint32_t (*target_flags)(const void *settings);

    /* Optional, on any thread. Those whom it damages in an area, or NULL. The step is reported if
     * none of them can have life. */
    const MusterFilter *(*victims)(const void *settings);
} MusterExecutorInfo;

/* The members of an info struct that give its settings. */
#define MUSTER_SETTINGS(Type, table) .settings = (table), .settings_size = sizeof(Type)

/* One value for each entity of a range: numbers or targets, and NULL for the other. */
typedef struct MusterValues {
    float *numbers;
    MusterTarget *targets;
} MusterValues;

#define MUSTER_FUNCTION_MAX_PARAMETERS 4

/* What a function's parameter names. */
typedef struct MusterNameKind {
    MusterReferenceKind refers;
    const char *family; /* with MUSTER_REFERS_CUSTOM */
} MusterNameKind;

/* A function for formulas. Its id is the bare name that formulas call. */
typedef struct MusterFunctionInfo {
    uint32_t size;
    const char *id;
    const char *help;

    /* A letter each: n for a number, t for a target, r for a name. Names come first. One letter may
     * be s, for a target that is the entity itself if the call leaves it out. */
    const char *parameters;
    bool returns_target;

    /* Parallel. It only reads the world. */
    void (*call)(const MusterRange *range, const MusterValues *arguments, MusterValues result);

    /* For each r, what it names. `call` finds the names in the range's `names`. */
    MusterNameKind names[MUSTER_FUNCTION_MAX_PARAMETERS];
} MusterFunctionInfo;

typedef struct MusterSourceCall MusterSourceCall;

/* A source of members for sensors, in place of the entities nearby. */
typedef struct MusterSensorInfo {
    uint32_t size;
    const char *id;
    const char *label;
    const char *help;
    const MusterSetting *settings;
    uint32_t settings_size;

    /* Parallel. Fills `found` with at most MUSTER_RANGE_MAX candidates for `entity`, and returns
     * how many. The sensor's radius, arc, line of sight and filter then apply to them. */
    uint32_t (*find)(MusterContext *context, const void *settings, MusterEntity entity,
                     MusterTarget *found);

    /* Optional. While `found` comes back full, this gives those after the first `skipped`. */
    uint32_t (*find_more)(MusterContext *context, const void *settings, MusterEntity entity,
                          uint32_t skipped, MusterTarget *found);

    /* Parallel, in place of those two. It makes the points of a query: see query.h. */
    void (*make)(const MusterSourceCall *call, const void *settings);
} MusterSensorInfo;

/* Rules that run once a tick, after moving and before triggers. The project chooses one ruleset by
 * its id and gives its settings. A system runs whenever its plugin is enabled, before the ruleset,
 * and its settings are at project.systems.PLUGIN.NAME. Every callback is serial and optional. */
typedef struct MusterSystemInfo {
    uint32_t size;
    const char *id;
    const char *label;
    const char *help;
    const MusterSetting *settings;
    uint32_t settings_size;

    /* Before the first tick, when the map's entities are there. */
    void (*start)(MusterContext *context, const void *settings);

    /* For each command that the runtime does not know, at the start of its tick. */
    void (*command)(MusterContext *context, const void *settings, const MusterCommand *command);

    /* At the start of each tick, for each seat that no person takes. It reads the world and calls
     * `give`, as a person would. */
    void (*bot)(MusterContext *context, const void *settings, uint32_t seat);

    void (*tick)(MusterContext *context, const void *settings);

    /* After the tick's triggers, when all its events are there and its dead can still be read. It
     * is for keeping count: no trigger hears of what it changes. */
    void (*review)(MusterContext *context, const void *settings);
} MusterSystemInfo;

typedef enum MusterBlockHost {
    MUSTER_BLOCK_ARCHETYPE,
    MUSTER_BLOCK_ENTITY,
    MUSTER_BLOCK_MAP,
    MUSTER_BLOCK_TEAM,
} MusterBlockHost;

/* Settings that a plugin adds to something of the runtime's, under the plugin's id, as in
 * archetypes.tower.rts.price. An archetype's formulas are about its entities. The others' can
 * name only teams, places and the time. */
typedef struct MusterBlockInfo {
    uint32_t size;
    MusterBlockHost host;
    const char *label;
    const char *help;
    const MusterSetting *settings;
    uint32_t settings_size;

    /* For archetypes: each entity whose archetype has the block gets this many zeroed bytes, free
     * of pointers. See `state` in MusterSimulation. */
    uint32_t state_size;
} MusterBlockInfo;
