/* Finds sensors that depend on each other. */
#include "content/link_query.h"

#include <glib/gi18n-lib.h>

typedef struct SensorWalk {
    const Archetype *archetype;
    uint32_t *depths; /* zero before a sensor is met, and too deep while it is being walked */
    uint32_t deepest; /* of the sensors that the formulas so far have read */
} SensorWalk;

static uint32_t measure_sensor(SensorWalk *walk, uint32_t index);

static void measure_formula(const MusterFormula *formula, void *data)
{
    SensorWalk *walk = data;

    if (formula->operation >= OP_SENSOR_COUNT && formula->operation <= OP_SENSOR_PLACE) {
        uint32_t depth = measure_sensor(walk, formula->index);

        walk->deepest = MAX(walk->deepest, depth);
    }
    for (uint32_t i = 0; i < formula->operand_count; i++) {
        if (formula->operands[i])
            measure_formula(formula->operands[i], walk);
    }
}

static uint32_t measure_sensor(SensorWalk *walk, uint32_t index)
{
    SensorWalk inner = {walk->archetype, walk->depths};

    if (walk->depths[index] == 0) {
        walk->depths[index] = MAX_SENSOR_DEPTH + 1;
        sensor_visit_formulas(&walk->archetype->sensors[index], measure_formula, &inner);
        walk->depths[index] = inner.deepest + 1;
    }
    return walk->depths[index];
}

void check_sensors(Scope *scope)
{
    const Archetype *archetype = scope->archetype;
    g_autofree uint32_t *depths = g_new0(uint32_t, archetype->sensor_count);
    SensorWalk walk = {archetype, depths};

    for (uint32_t i = 0; i < archetype->sensor_count; i++) {
        if (measure_sensor(&walk, i) > MAX_SENSOR_DEPTH)
            compiler_error(scope->compiler, "sensor-cycle", archetype->sensors[i].path,
                           _("The sensor depends on itself, or on a chain of over %d sensors."),
                           MAX_SENSOR_DEPTH);
    }
}
