/* What a simulation callback is given: a range of entities, and a context to reach the world. */
#pragma once

#include <muster/descriptor.h>

/* No range is longer, so a callback's scratch arrays fit on the stack. */
#define MUSTER_RANGE_MAX 256

/* The most members that a sensor remembers. */
#define MUSTER_SENSOR_MAX_KEPT 16

/* One thread's way into a match. It lasts for the callback that it is given to. */
typedef struct MusterContext MusterContext;

typedef enum MusterTargetKind {
    MUSTER_TARGET_NONE,
    MUSTER_TARGET_ENTITY,
    MUSTER_TARGET_POINT,
    MUSTER_TARGET_PLACE, /* the map's regions, routes or points of one name */
} MusterTargetKind;

/* Something to act on, or to remember in a var. All zero means nothing. */
typedef struct MusterTarget {
    uint32_t kind; /* MusterTargetKind */
    union {
        MusterEntity entity;
        MusterVec2 point;
        uint32_t place;
    };
} MusterTarget;

/* A name that a formula gives to a function. */
typedef struct MusterName {
    const char *text;

    /* As a reference compiles. For what has no number, such as a custom name, a hash of the text.
     */
    uint32_t number;
} MusterName;

/* Some entities of one archetype. Every array has `count` items and lasts for the callback.
 * A trigger of the project or a map has a range of one, with no entity, on the first team. */
typedef struct MusterRange {
    MusterContext *context;
    uint32_t archetype; /* MUSTER_NONE in a trigger of the project or a map */
    uint32_t count;
    uint32_t site; /* of the step that is running, for random numbers; otherwise zero */
    const MusterEntity *entities;
    const uint32_t *teams; /* MUSTER_NONE for no team */
    const MusterVec2 *positions;
    const MusterVec2 *velocities; /* tiles a second */
    const MusterVec2 *headings;   /* unit vectors */
    const MusterTarget *targets;  /* what `target` means in their formulas */
    const void *host;             /* the host's own */

    /* The step that is running has a `target` of its own, and none of its target settings uses
     * that. A step that could act on either party then acts on the target. */
    bool is_aimed;

    /* In the call of a function that takes names: those, in order. Otherwise NULL. */
    const MusterName *names;
} MusterRange;

/* Which entities count, as seen from another. */
typedef enum MusterRelation {
    MUSTER_RELATION_ANY,
    MUSTER_RELATION_ENEMY,
    MUSTER_RELATION_ALLY, /* the own team too */
    MUSTER_RELATION_NEUTRAL,
    MUSTER_RELATION_OWN,
    MUSTER_RELATION_OTHER, /* all but the own team */
} MusterRelation;

typedef struct MusterFilter {
    uint32_t relation; /* MusterRelation */
    MusterList tags;   /* of uint32_t; any one of them will do, and none means all entities */
} MusterFilter;

/* The descriptor rows of a MusterFilter that is `member` of the struct `Type`. */
#define MUSTER_FILTER_SETTINGS(Type, member, initial_relation)                                     \
    {.name = "relation",                                                                           \
     .type = MUSTER_SETTING_ENUM,                                                                  \
     .label = MUSTER_TEXT("Relation"),                                                             \
     .help = MUSTER_TEXT("Which teams count"),                                                     \
     .initial = (initial_relation),                                                                \
     .choices = (const MusterChoice[]){{"any", MUSTER_TEXT("Anybody")},                            \
                                       {"enemy", MUSTER_TEXT("Enemies")},                          \
                                       {"ally", MUSTER_TEXT("Allies")},                            \
                                       {"neutral", MUSTER_TEXT("Neutrals")},                       \
                                       {"own", MUSTER_TEXT("Own team")},                           \
                                       {"other", MUSTER_TEXT("Not the own team")},                 \
                                       {0}},                                                       \
     .offset = offsetof(Type, member) + offsetof(MusterFilter, relation),                          \
     .size = sizeof(uint32_t)},                                                                    \
    {                                                                                              \
        .name = "tags", .type = MUSTER_SETTING_LIST, .label = MUSTER_TEXT("Tags"),                 \
        .help = MUSTER_TEXT("Only entities with one of these tags or archetypes count"),           \
        .element = &(const MusterSetting){.type = MUSTER_SETTING_REFERENCE,                        \
                                          .refers = MUSTER_REFERS_TAG,                             \
                                          .size = sizeof(uint32_t)},                               \
        .offset = offsetof(Type, member) + offsetof(MusterFilter, tags),                           \
        .size = sizeof(MusterList)                                                                 \
    }

static inline MusterTarget muster_target_none(void)
{
    MusterTarget target;
    target.kind = MUSTER_TARGET_NONE;
    target.entity.slot = 0;
    target.entity.generation = 0;
    return target;
}

static inline MusterTarget muster_target_entity(MusterEntity entity)
{
    MusterTarget target;
    target.kind = muster_entity_is_none(entity) ? MUSTER_TARGET_NONE : MUSTER_TARGET_ENTITY;
    target.entity.slot = entity.slot;
    target.entity.generation = entity.generation;
    return target;
}

static inline MusterTarget muster_target_point(MusterVec2 point)
{
    MusterTarget target;
    target.kind = MUSTER_TARGET_POINT;
    target.point.x = point.x;
    target.point.y = point.y;
    return target;
}

static inline MusterTarget muster_target_place(uint32_t place)
{
    MusterTarget target = muster_target_none();
    target.kind = place == MUSTER_NONE ? MUSTER_TARGET_NONE : MUSTER_TARGET_PLACE;
    target.place = place == MUSTER_NONE ? 0 : place;
    return target;
}

static inline bool muster_target_equal(MusterTarget a, MusterTarget b)
{
    /* Comparing the entity's two words compares every member of the union. */
    return a.kind == b.kind && muster_entity_equal(a.entity, b.entity);
}

/* None unless the target is an entity. */
static inline MusterEntity muster_target_get_entity(MusterTarget target)
{
    /* A handle lies across the two registers that pass a target, and is slow to copy whole. */
    MusterEntity entity;
    entity.slot = target.kind == MUSTER_TARGET_ENTITY ? target.entity.slot : 0;
    entity.generation = target.kind == MUSTER_TARGET_ENTITY ? target.entity.generation : 0;
    return entity;
}
