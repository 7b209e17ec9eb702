/* The flow fields of a match. All bodies of one size that head for one target share a field, which
 * follows the target and the map. The fields are world state, half-built ones included. */
#pragma once

#include "nav/flow_field.h"
#include "world/world.h"

/* Valid for the present stage. `field` is NULL while there is none. */
typedef struct Flow {
    const FlowField *field;
    const NavGrid *grid;
    bool is_waiting; /* for its turn, since there are more goals than room for their fields */
    uint32_t number; /* 1 + its index, or 0 if it has no place yet */
} Flow;

void flow_attach(World *world);

/* Builds fields within the tick's budget. */
void flow_run(World *world);

/* Parallel, in the stages after flow_run; one call serves all who share a target. It asks for the
 * field if that is missing, and keeps it alive. For those who `break_through`, a breakable body is
 * a cost and not an obstacle. `tolls` may be NULL. */
Flow flow_find(MusterContext *context, MusterTarget target, float radius, bool break_through,
               const Tolls *tolls);

/* With any answer but FLOW_ONWARD, the best that a body can do is head straight for the target. */
static inline FlowAnswer flow_sample(Flow flow, MusterVec2 position, MusterVec2 *direction)
{
    return flow.field ? flow_field_sample(flow.field, flow.grid, position, direction)
                      : FLOW_UNKNOWN;
}

/* For showing the fields that are in use: `field` is NULL for the others. */
uint32_t flow_get_count(const World *world);
Flow flow_get(const World *world, uint32_t index);

MusterTarget flow_get_goal(const World *world, uint32_t index);
