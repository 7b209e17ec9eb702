/* What the tick, steps and brains do with the sensors that are queries. */
#pragma once

#include "sense/sensors.h"

/* After the sensors' own columns. It adds nothing to a world without queries. */
void queries_attach(World *world);

/* Serial, between two ticks: brings what queries know of the ground up to date, and nothing of the
 * state. */
void queries_prepare(World *world);

/* At the start of a tick. */
void queries_run(World *world);

/* Takes a fresh reading. `self` is one entity. */
void query_look(const Rows *self, const Sensor *sensor, Reading *reading);

/* The choice that formulas get at present. `self` is one entity. */
MusterTarget query_peek(const Rows *self, const Sensor *sensor);

/* Whether it would have a choice, if others had not reserved them all. */
bool query_is_crowded_out(const Rows *self, const Sensor *sensor);

/* Whether a candidate passes the named filters. */
bool query_filters_hold(const Rows *self, const Sensor *sensor, MusterTarget candidate);

/* Parallel, before a step uses the choices of these queries, a list of their indices. False if one
 * has to be reserved first: that is queued, and the step must wait for the next round. */
bool queries_take(const Rows *rows, uint32_t lane, MusterList queries);

/* Serial. An activity reserves a target that the formula has given. False if that is a query's
 * choice which overlaps what another holds. It then holds its next choice for a moment. */
bool query_claim(World *world, Found asker, const MusterFormula *formula, MusterTarget target);

/* Parallel. The entity has failed at the query's choice, and looks for another. */
void query_note_failure(const Rows *self, const Sensor *sensor, MusterTarget target);
