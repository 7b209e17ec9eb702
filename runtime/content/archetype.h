/* An archetype, with its brain, steering profile and triggers compiled for its own stats. */
#pragma once

#include "content/brain.h"
#include "content/profile.h"

typedef enum BodyKind {
    BODY_MOBILE,
    BODY_STATIC,
    BODY_PROJECTILE,
} BodyKind;

typedef struct Body {
    uint32_t kind; /* BodyKind */
    float radius;
    MusterVec2 footprint; /* zero for a round body; a solid static one always has it */
    MusterVec2 cover;     /* see muster_archetype_get_footprint */
    bool is_solid;
    bool is_opaque;
    float break_cost;
    const MusterFormula *speed; /* never NULL once linked */
    float turn_rate;
    float mass;
    bool bounces;
    MusterFilter hits;
    float lifetime;
} Body;

typedef struct StatRange {
    const MusterFormula *min;
    const MusterFormula *max;
} StatRange;

typedef struct ResourceNode {
    uint32_t kind; /* the stat of the resource, or MUSTER_NONE */
    float amount;
    bool is_endless;
    float regrow;
} ResourceNode;

typedef struct Stat {
    const char *name;
    uint32_t number; /* among the project's stat names */
    float initial;
    StatRange range;
} Stat;

typedef struct Var {
    const char *name;
    const MusterFormula *initial;
} Var;

/* A plugin's compiled settings on an archetype, entity, map or team. */
typedef struct Block {
    const char *plugin;
    const MusterBlockInfo *info;
    const void *settings;
} Block;

/* The lists that an archetype's steps fork, the latest first. */
typedef struct ForkedList {
    const Trigger *trigger;
    const struct ForkedList *earlier;
} ForkedList;

typedef struct Archetype {
    Body body;
    ResourceNode resource;
    const MusterFormula *pose;     /* of its sprite, or NULL */
    const MusterFormula *capacity; /* NULL for one agent; it reads only stats */
    MusterList ranges;             /* of StatRange */
    MusterList var_starts;         /* of formulas */
    MusterList triggers;           /* of Trigger */

    /* The members from here on are filled in by linking, and not from settings. */
    const char *id;
    const bool *has_tag; /* by the project's tag numbers */
    MusterList blocks;   /* of Block */

    /* The names of its stats, vars and sensors, in the order of their indices. */
    Names stat_names;
    Names var_names;
    Names sensor_names;

    /* The archetype's own stats and vars, and where each of the project's is among them. */
    uint32_t stat_count;
    const Stat *stats;
    const uint32_t *stat_index; /* MUSTER_NONE for those that it lacks */
    uint32_t var_count;
    const Var *vars;
    const uint32_t *var_index;

    /* Among its own: the stat in which a resource node holds its resource, and the var that names
     * who fired or spawned it. MUSTER_NONE where it has none. */
    uint32_t amount_stat;
    uint32_t owner_var;

    /* Its own stats that damage uses up, in order. */
    uint32_t vital_count;
    const uint32_t *vitals;

    /* Those of the archetype, its brains and its profile. */
    uint32_t sensor_count;
    const Sensor *sensors;

    /* Its brain, and then each that one before it names. */
    uint32_t brain_count;
    const Brain *const *brains;

    /* Those of them that can run, each after all that run it. */
    uint32_t running_brain_count;
    const Brain *const *running_brains;

    /* Those of them that declare states. */
    uint32_t machine_count;
    const Brain *const *machines;

    uint64_t brain_hash; /* of the documents, by which a live edit sees a change */

    const Profile *profile; /* or NULL */

    /* Every list of steps in its brains, by ListNumber. */
    uint32_t list_count;
    const StepList *lists;
    uint32_t step_memory_size; /* the most that any of their executors needs */
    bool keeps_targets;        /* one of those steps does */
    uint32_t local_count;      /* the most that one of those lists keeps */
    uint32_t fork_count;
    const ForkedList *forks;
    bool takes_orders;
    bool reads_input; /* one of its formulas does, so it may be a player's */
} Archetype;

static inline const MusterFormula *archetype_top_speed(const Archetype *archetype)
{
    const Profile *profile = archetype->profile;

    return profile && profile->top_speed ? profile->top_speed : archetype->body.speed;
}
