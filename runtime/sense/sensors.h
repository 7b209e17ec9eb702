/* Reads sensors. A reading is taken when a formula first needs it, and is kept until the entity's
 * next turn, so sensors cost nothing unless read and their work is spread over the ticks. */
#pragma once

#include "world/world.h"

typedef struct Reading {
    uint32_t taken; /* 1 + the tick, for a sensor with a delay */
    uint32_t count;
    MusterVec2 place; /* where the nearest was, or where its message came from */
    MusterTarget
        members[MUSTER_SENSOR_MAX_KEPT]; /* nearest first; only `keep` of them are stored */
} Reading;

/* Adds its columns to a world that has no entities yet. */
void sensors_attach(World *world);

/* At the start of a tick: forgets old messages, and feeds the sensors that have a delay. */
void sensors_run(World *world);

/* For a preview: drops the entity's readings, and fills those that have a delay at once. */
void sensors_look_afresh(World *world, Found entity);

/* Fills in the reading of one of the archetype's sensors, as far as it has members. Its
 * `place` is for this folder alone. */
void sensor_read(const Rows *rows, uint32_t lane, uint32_t sensor, Reading *reading);

static inline uint32_t reading_kept(const Reading *reading, const Sensor *sensor)
{
    return MIN(reading->count, (uint32_t)sensor->keep);
}

/* Parallel. A state's step has been walking to the nearest member of a sensor that `is_walked_to`.
 * If it finds no way, the nearest member to which there is one comes first in the next readings. */
void sensor_note_walk(const Rows *rows, uint32_t lane, uint32_t sensor, bool has_failed);

/* Extrapolates the nearest member of a sensor with a delay from its two latest reported readings.
 * False if the sensor has no delay or no member. */
bool sensor_perceive(const Rows *rows, uint32_t lane, uint32_t index, MusterVec2 *point,
                     MusterVec2 *velocity);

/* The terms of a formula that read a sensor. */
void sensor_read_numbers(const Rows *rows, const MusterFormula *node, float *numbers);
void sensor_read_targets(const Rows *rows, const MusterFormula *node, MusterTarget *targets);
