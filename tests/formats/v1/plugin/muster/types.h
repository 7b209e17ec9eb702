/* The few types that hosts and plugins share. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
#define MUSTER_BEGIN_DECLS extern "C" {
#define MUSTER_END_DECLS }
#else
#define MUSTER_BEGIN_DECLS
#define MUSTER_END_DECLS
#endif

/* Stands for "no such thing" wherever a uint32_t numbers a stat, team, archetype or the like. */
#define MUSTER_NONE UINT32_MAX

/* A place or direction, in tiles. x grows to the right and y downwards. Cell (0, 0) has its centre
 * at (0.5, 0.5). */
typedef struct MusterVec2 {
    float x;
    float y;
} MusterVec2;

/* A cell of a map, by column and row. */
typedef struct MusterGridCell {
    int32_t x;
    int32_t y;
} MusterGridCell;

/* A handle that never comes to mean another entity. All zero means none. */
typedef struct MusterEntity {
    uint32_t slot;
    uint32_t generation;
} MusterEntity;

/* 0xRRGGBBAA, not premultiplied. */
typedef uint32_t MusterColour;

typedef enum MusterOutcome {
    MUSTER_OUTCOME_RUNNING,
    MUSTER_OUTCOME_VICTORY,
    MUSTER_OUTCOME_DEFEAT,
    MUSTER_OUTCOME_DRAW,
} MusterOutcome;

static inline bool muster_entity_equal(MusterEntity a, MusterEntity b)
{
    return a.slot == b.slot && a.generation == b.generation;
}

static inline bool muster_entity_is_none(MusterEntity entity)
{
    return entity.generation == 0;
}
