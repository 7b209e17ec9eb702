/* What the askers of queries that reserve have taken. An asker holds one choice for each query, and
 * others pass over that and all points that overlap it. Looking at a query holds nothing: a hold
 * begins when a step or an activity takes the choice, and lasts while that is in use. */
#pragma once

#include "world/world.h"

/* For a world that has a query that holds its choice. */
void holds_attach(World *world);

/* Serial. Ends the holds that are not in use. */
void holds_review(World *world);

/* Another living entity whose hold keeps the asker from the target, or none. */
MusterEntity holds_find_rival(const World *world, Found asker, const Sensor *sensor,
                              MusterTarget target);

/* Parallel. Whether the asker holds the target, which then counts as in use. */
bool holds_renew(const World *world, Found asker, const Sensor *sensor, MusterTarget target);

/* What the asker holds by this query, or nothing. */
MusterTarget holds_get(const World *world, Found asker, const Sensor *sensor);

/* Serial. The asker holds the target, which may be nothing, in place of its earlier one. */
void holds_set(World *world, Found asker, const Sensor *sensor, MusterTarget target);
