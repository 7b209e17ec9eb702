/* Takes a fresh reading of a sensor. */
#pragma once

#include "sense/sensors.h"

#define FULL_CIRCLE 360

/* Whether every entity within the radius is a member, unless it is hidden or reserved. */
static inline bool sensor_takes_all(const Sensor *sensor)
{
    return !sensor->is_ray && sensor->arc >= FULL_CIRCLE && !sensor->condition;
}

/* `self` is one entity. It leaves `taken` alone, and zeroes the members that it does not find. */
void sensor_look(const Rows *self, const Sensor *sensor, Reading *reading);

struct Look;

/* Picks among all of a sensor's members. `wants` comes before the test of sight, which is dear. */
typedef struct Chooser {
    bool (*wants)(MusterTarget candidate, float distance, void *data);
    void (*take)(MusterTarget member, void *data); /* the one that it has just wanted */
    void *data;

    /* A survey's. The first gets the place of each candidate before `wants` is called. The second
     * has the source make its points, and calls look_at_point with each. */
    MusterVec2 *place;
    void (*make_points)(struct Look *look, void *data);
} Chooser;

void look_at_point(struct Look *look, MusterVec2 point);

/* Looks afresh, and offers every member however many there are, or a query's candidates before its
 * filters. `self` is one entity. */
void sensor_offer(const Rows *self, const Sensor *sensor, const Chooser *chooser);

/* A polygon of `count` points, counted from the entity, round the ground that the sensor covers. */
void sensor_outline(const MusterContext *context, Found entity, const Sensor *sensor,
                    MusterVec2 *points, uint32_t count);

/* Whether a candidate passes the sensor's filters. */
bool sensor_condition_holds(const Rows *self, const Sensor *sensor, MusterTarget candidate);

/* Whether a living member is still on a side that the sensor looks for. */
static inline bool sensor_side_holds(const World *world, Found self, const Sensor *sensor,
                                     Found other)
{
    return sides_have(world_sides(world, self.table->sides[self.row], sensor->filter.relation),
                      other.table->sides[other.row]) ||
           sensor->source.kind;
}

/* The same for any member. Only a living entity can fail. */
static inline bool sensor_relation_holds(const World *world, Found self, const Sensor *sensor,
                                         MusterTarget member)
{
    Found other = world_find(world, muster_target_get_entity(member));

    return !other.table || sensor_side_holds(world, self, sensor, other);
}

/* Whether another's message carries to the entity, and comes from a side in that relation. */
static inline bool message_reaches(const World *world, const Message *message, Found entity,
                                   uint32_t relation)
{
    const Table *table = entity.table;
    MusterVec2 offset = muster_sub(message->place, table->positions[entity.row]);

    return muster_dot(offset, offset) <= message->radius * fabsf(message->radius) &&
           !muster_entity_equal(message->sender, table->entities[entity.row]) &&
           sides_have(world_sides(world, table->sides[entity.row], relation),
                      message->side & MAX_TEAMS);
}
