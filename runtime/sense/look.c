#include "sense/look.h"
#include "sense/queries.h"
#include "world/changes.h"
#include "world/query.h"
#include "world/reservations.h"
#include "world/sight.h"

/* A ray goes this far into a wall, to meet the structure that the wall is. */
#define WALL_MARGIN 0.01f

typedef struct Look {
    const Rows *self;
    const World *world;
    const Sensor *sensor;
    MusterEntity entity;
    Extent extent;
    MusterVec2 heading;
    float radius;
    float least_cosine; /* of the angle from the heading */
    bool needs_sight;   /* the sensor does, and something near may block it */

    /* Each member is offered to the chooser or kept in the reading, whichever is set. */
    const Chooser *chooser;
    Reading *reading;

    float distances[MUSTER_SENSOR_MAX_KEPT];
    Horizon horizon;  /* at the last member that is kept */
    bool only_counts; /* those beyond it who are not reserved */
} Look;

static void keep_member(Look *look, MusterTarget member, MusterVec2 place, float distance)
{
    Reading *reading = look->reading;
    uint32_t keep = (uint32_t)look->sensor->keep;
    uint32_t rank = MIN(reading->count, keep);

    reading->count++;
    for (; rank > 0 && distance < look->distances[rank - 1]; rank--) {
        if (rank < keep) {
            reading->members[rank] = reading->members[rank - 1];
            look->distances[rank] = look->distances[rank - 1];
        }
    }

    if (rank < keep) {
        reading->members[rank] = member;
        look->distances[rank] = distance;
    }
    if (rank == 0)
        reading->place = place;
    if (keep > 0 && reading->count >= keep)
        look->horizon.square = look->distances[keep - 1] * look->distances[keep - 1];
}

static bool is_wanted(const Look *look, MusterTarget candidate, MusterVec2 place, float distance)
{
    if (look->chooser && look->chooser->place)
        *look->chooser->place = place;
    return !look->chooser || look->chooser->wants(candidate, distance, look->chooser->data);
}

static void add_member(Look *look, MusterTarget member, MusterVec2 place, float distance)
{
    if (look->reading)
        keep_member(look, member, place, distance);
    else if (look->chooser)
        look->chooser->take(member, look->chooser->data);
}

bool sensor_condition_holds(const Rows *self, const Sensor *sensor, MusterTarget candidate)
{
    Rows about = *self;

    if (sensor->is_query)
        return query_filters_hold(self, sensor, candidate);

    about.targets = &candidate;
    return !sensor->condition ||
           formula_is_true(formula_evaluate_lane(&about, 0, sensor->condition));
}

static bool is_in_arc(const Look *look, const Extent *extent, float distance)
{
    MusterVec2 offset =
        muster_sub(extent_nearest(extent, look->extent.centre), look->extent.centre);

    return muster_dot(offset, look->heading) >= look->least_cosine * distance;
}

static void consider(Look *look, MusterTarget candidate, const Extent *extent, float distance)
{
    const Sensor *sensor = look->sensor;

    if (sensor->is_ray &&
        !(extent_raycast(extent, 0, look->extent.centre, look->heading, &distance) &&
          distance <= look->radius))
        return;
    if (sensor->arc < FULL_CIRCLE && !sensor->is_ray && !is_in_arc(look, extent, distance))
        return;
    if (sensor->condition && !sensor_condition_holds(look->self, sensor, candidate))
        return;
    if (!is_wanted(look, candidate, extent->centre, distance))
        return;
    if (look->needs_sight && !extents_see_each_other(look->world, &look->extent, extent))
        return;
    add_member(look, candidate, extent->centre, distance);
}

static bool consider_entity(Found entity, float distance, void *data)
{
    Look *look = data;
    MusterEntity handle = entity.table->entities[entity.row];

    if (handle.slot == look->entity.slot ||
        (look->sensor->skips_reserved && entity_is_reserved(look->world, entity, look->entity)))
        return true;

    /* Where only the number of the far ones is wanted, there is no more to find out. */
    if (look->only_counts && distance * distance > look->horizon.square) {
        look->reading->count++;
        return true;
    }

    Extent extent = entity_extent(entity);
    consider(look, muster_target_entity(handle), &extent, distance);
    return true;
}

static void look_around(Look *look, Side side)
{
    look->only_counts = look->reading && sensor_takes_all(look->sensor) && !look->needs_sight;

    Query query = {
        .centre = look->extent.centre,
        .radius = look->radius,
        .sides = world_sides(look->world, side, look->sensor->filter.relation),
        .tags = &look->sensor->filter,
        .touches = look->sensor->is_ray,
        .visit = consider_entity,
        .data = look,
        .horizon = look->only_counts && !look->sensor->skips_reserved ? &look->horizon : NULL,
    };

    look->horizon = (Horizon){
        .square = INFINITY,
        .wants_one = look->sensor->keep == 1,
        .own = sides_have(query.sides, side) ? look->self->table : NULL,
    };
    world_query(look->self->context, &query);
    if (look->reading)
        look->reading->count += look->horizon.beyond;
}

static void consider_found(Look *look, MusterTarget found)
{
    MusterVec2 here = look->extent.centre;
    Extent extent;

    if (!target_exists(look->world, found) || !target_extent(look->world, found, here, &extent))
        return;

    float distance = muster_distance(here, extent_nearest(&extent, here));
    if (distance <= look->radius &&
        !(look->sensor->skips_reserved && target_is_reserved(look->world, found, look->entity)))
        consider(look, found, &extent, distance);
}

void look_at_point(Look *look, MusterVec2 point)
{
    if (isfinite(point.x + point.y))
        consider(look, muster_target_point(point), &(Extent){point},
                 muster_distance(look->extent.centre, point));
}

static void look_at_source(Look *look)
{
    const MusterSensorInfo *source = look->sensor->source.kind;
    const void *settings = look->sensor->source.settings;
    MusterTarget found[MUSTER_RANGE_MAX];
    uint32_t count = source->find(look->self->context, settings, look->entity, found);

    for (uint32_t skipped = MUSTER_RANGE_MAX;; skipped += MUSTER_RANGE_MAX) {
        for (uint32_t i = 0; i < MIN(count, MUSTER_RANGE_MAX); i++)
            consider_found(look, found[i]);
        if (count >= MUSTER_RANGE_MAX && !source->find_more)
            change_warn(look->self->context, LIMIT_CANDIDATES, look->sensor->path);
        if (count < MUSTER_RANGE_MAX || !source->find_more)
            return;
        count = source->find_more(look->self->context, settings, look->entity, skipped, found);
    }
}

/* The member is the sender, or the place once the sender is gone. */
static void listen_for_messages(Look *look, Found self)
{
    const World *world = look->world;
    const Sensor *sensor = look->sensor;
    const Message *messages = store_items(Message, world->messages);
    Sides sides = world_sides(world, self.table->sides[self.row], sensor->filter.relation);
    uint32_t kind = sensor->message;
    bool only_counts = look->reading && !sensor->condition && !sensor->skips_reserved;

    look->horizon.square = INFINITY;
    for (size_t i = 0, count = world->messages->count; i < count; i++) {
        const Message *message = &messages[i];

        if (message->kind != kind || message->heard_from > world->clock->tick ||
            !message_reaches(world, message, self, sensor->filter.relation))
            continue;

        Found sender = world_find(world, message->sender);
        bool has_tags = sensor->filter.tags.count > 0;

        if (sender.table
                ? !sides_have(sides, sender.table->sides[sender.row]) ||
                      (has_tags && !archetype_passes(sender.table->archetype, &sensor->filter))
                : has_tags)
            continue;

        float distance = muster_distance(message->place, look->extent.centre);

        if (only_counts && distance * distance > look->horizon.square) {
            look->reading->count++;
            continue;
        }

        MusterTarget member = sender.table ? muster_target_entity(message->sender)
                                           : muster_target_point(message->place);
        if (!(sensor->skips_reserved && target_is_reserved(world, member, look->entity)) &&
            (!sensor->condition || sensor_condition_holds(look->self, sensor, member)) &&
            is_wanted(look, member, message->place, distance))
            add_member(look, member, message->place, distance);
    }
}

/* How far an entity sees along a way. The cells of a structure do not blind it. */
static float measure_sight(const World *world, Found entity, MusterVec2 way, float radius)
{
    Extent own = entity_extent(entity);
    MusterVec2 to = muster_add(own.centre, muster_scale(way, radius));
    float outside = radius;
    MusterRayHit hit;

    if (entity.table->archetype->body.kind == BODY_STATIC &&
        !extent_raycast(&own, WALL_MARGIN, to, muster_scale(way, -1), &outside))
        outside = radius;

    float start = radius - outside;
    MusterVec2 from = muster_add(own.centre, muster_scale(way, start));
    if (outside > 0 && terrain_raycast(&world->terrain, from, to, MUSTER_CELL_BLOCKS_SIGHT, &hit))
        return start + hit.distance;
    return radius;
}

static void look_for_members(const Rows *self, const Sensor *sensor, Reading *reading,
                             const Chooser *chooser)
{
    Found entity = {self->table, self->rows[0]};
    Rows untargeted = *self;
    Look look;

    untargeted.targets = NULL;
    look.self = &untargeted;
    look.world = self->context->world;
    look.sensor = sensor;
    look.entity = entity.table->entities[entity.row];
    look.extent = entity_extent(entity);
    look.heading = entity.table->headings[entity.row];
    look.radius = formula_evaluate_lane(&untargeted, 0, sensor->radius);
    look.least_cosine =
        sensor->arc < FULL_CIRCLE ? muster_direction(muster_radians(sensor->arc / 2)).x : -1;
    look.needs_sight =
        sensor->needs_sight && (sensor_makes_points(sensor) ||
                                sight_may_be_blocked(look.world, &look.extent, look.radius));
    look.reading = reading;
    look.chooser = chooser;
    if (sensor->is_ray)
        look.radius =
            muster_min(measure_sight(look.world, entity, look.heading, look.radius) + WALL_MARGIN,
                       look.radius);

    if (sensor->message != MUSTER_NONE)
        listen_for_messages(&look, entity);
    else if (chooser && chooser->make_points && sensor_makes_points(sensor))
        chooser->make_points(&look, chooser->data);
    else if (sensor->source.kind && !sensor_makes_points(sensor))
        look_at_source(&look);
    else if (!sensor->source.kind)
        look_around(&look, entity.table->sides[entity.row]);
}

void sensor_look(const Rows *self, const Sensor *sensor, Reading *reading)
{
    reading->count = 0;
    reading->place = muster_vec2(0, 0);
    memset(reading->members, 0, (size_t)sensor->keep * sizeof *reading->members);
    if (sensor->is_query)
        query_look(self, sensor, reading);
    else
        look_for_members(self, sensor, reading, NULL);
}

void sensor_offer(const Rows *self, const Sensor *sensor, const Chooser *chooser)
{
    look_for_members(self, sensor, NULL, chooser);
}

void sensor_outline(const MusterContext *context, Found entity, const Sensor *sensor,
                    MusterVec2 *points, uint32_t count)
{
    const float ray_degrees = 1;
    float reach = world_evaluate(context, entity, sensor->radius);
    float radius = reach > 0 ? muster_min(reach, 2 * MUSTER_MAX_MAP_SIDE) : 0;
    float arc = sensor->is_ray ? ray_degrees : sensor->arc;
    uint32_t rim = arc < FULL_CIRCLE ? count - 1 : count;

    /* A cone ends with its apex. */
    points[count - 1] = muster_vec2(0, 0);
    for (uint32_t i = 0; i < rim; i++) {
        float angle = muster_radians(arc * ((float)i / (float)(rim - 1) - 0.5f));
        MusterVec2 way = muster_rotate(entity.table->headings[entity.row], muster_direction(angle));
        bool is_stopped = sensor->needs_sight || sensor->is_ray;

        points[i] = muster_scale(
            way, is_stopped ? measure_sight(context->world, entity, way, radius) : radius);
    }
}
