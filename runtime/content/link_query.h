/* Links the sensors that are queries, and the steps and activities that take their choices. */
#pragma once

#include "content/compiler.h"

typedef void (*FormulaVisitor)(const MusterFormula *formula, void *data);

/* Visits every formula of a sensor, its source's included. */
void sensor_visit_formulas(const Sensor *sensor, FormulaVisitor visit, void *data);

/* For a sensor that is bound and has its path. */
void link_query(Scope *scope, Sensor *sensor);

/* Lists the queries whose choices the step takes. */
void link_step_queries(Scope *scope, Step *step);

/* Whether an activity's target, which is written at `path`, is a query that reserves. */
bool link_target_reserves(Scope *scope, const MusterFormula *target, const char *path);

/* Whether a behaviour of the archetype's profile has the query's choice as a target. */
bool archetype_steers_to(const Archetype *archetype, uint32_t sensor);
