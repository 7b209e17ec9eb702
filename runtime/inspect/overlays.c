/* Draws what entities sense, where they are heading, and what they are doing. */
#include "brains/doing.h"
#include "inspect/labels.h"
#include "match/match.h"
#include "nav/flow.h"
#include "nav/travel.h"
#include "sense/sensors.h"
#include "steering/steering.h"
#include "world/targets.h"

#include <muster/tools/explain.h>

#define SENSOR_COLOUR 0x62a0eab0u
#define SENSING_COLOUR 0xf8e45cd0u
#define PATH_COLOUR 0x8ff0a4e0u
#define TARGET_COLOUR 0xff7b63e0u
#define MESSAGE_COLOUR 0xdc8addc0u
#define FLOW_COLOUR 0xffffff70u

/* More than these cannot be read on a screen. */
enum {
    MOST_MESSAGES = 300,
    ARROWS_ACROSS = 48,
    /* The name of a sensor that is smaller than this part of the view would hide its entity. */
    SMALLEST_NAMED_SHARE = 20,
};

typedef struct Canvas {
    const World *world;
    MusterDrawing *drawing;
    MusterVec2 low;
    MusterVec2 high;
    Labels *labels;
} Canvas;

static void draw(const Canvas *canvas, MusterMark mark)
{
    muster_drawing_add(canvas->drawing, &mark);
}

/* Sensors often share a radius, so each has its name at another bearing, or along its ray. */
static MusterVec2 place_name(const MusterMark *sensor, uint32_t index)
{
    if (sensor->kind == MUSTER_MARK_LINE)
        return muster_scale(sensor->to, 1 - 0.25f * (float)(index % 3));

    float bearing = sensor->kind == MUSTER_MARK_CIRCLE
                        ? (float)index * 0.5f - MUSTER_PI / 2
                        : sensor->angle + sensor->arc * (index % 2 ? 0.5f : -0.5f);
    return muster_scale(muster_direction(bearing), sensor->radius);
}

static void draw_sensor(const Canvas *canvas, const Rows *self, uint32_t index)
{
    const Sensor *sensor = &self->table->archetype->sensors[index];
    MusterVec2 heading = self->table->headings[self->rows[0]];
    Reading reading;

    sensor_read(self, 0, index, &reading);

    MusterMark mark = {
        .kind = sensor->arc < 360 ? MUSTER_MARK_SECTOR : MUSTER_MARK_CIRCLE,
        .flags = reading.count > 0 ? 0 : MUSTER_MARK_DASHED,
        .follows = self->table->entities[self->rows[0]],
        .radius = formula_evaluate_lane(self, 0, sensor->radius),
        .angle = atan2f(heading.y, heading.x),
        .arc = muster_radians(sensor->arc),
        .stroke = reading.count > 0 ? SENSING_COLOUR : SENSOR_COLOUR,
    };

    if (sensor->is_ray) {
        mark.kind = MUSTER_MARK_LINE;
        mark.to = muster_scale(heading, mark.radius);
    }
    draw(canvas, mark);

    if (mark.radius * SMALLEST_NAMED_SHARE >= canvas->high.x - canvas->low.x)
        labels_add(canvas->labels, mark.follows, place_name(&mark, index), sensor->name,
                   mark.stroke | 0xff);
}

static void draw_path(const Canvas *canvas, const Rows *self)
{
    Found entity = {self->table, self->rows[0]};
    MusterVec2 way[1 + TRAVEL_MAX_WAY] = {entity.table->positions[entity.row]};
    uint32_t count = 1 + travel_list_way(canvas->world, entity, &way[1]);
    MusterDoing doing;
    MusterVec2 aim;

    if (count > 1)
        draw(canvas, (MusterMark){MUSTER_MARK_POLYLINE, .stroke = PATH_COLOUR, .width = 2,
                                  .points = way, .count = count});
    if (entity_get_doing(self->context, entity, &doing) &&
        target_locate(canvas->world, doing.target, way[0], &aim))
        draw(canvas, (MusterMark){MUSTER_MARK_ARROW, MUSTER_MARK_DASHED, .at = way[0], .to = aim,
                                  .stroke = TARGET_COLOUR, .width = 2});
}

static void draw_messages(const Canvas *canvas)
{
    const Store *messages = canvas->world->messages;

    for (size_t i = 0; i < MIN(messages->count, MOST_MESSAGES); i++) {
        const Message *message = &store_items(Message, messages)[i];
        const char *name =
            muster_content_get_name(canvas->world->content, MUSTER_REFERS_MESSAGE, message->kind);

        draw(canvas, (MusterMark){MUSTER_MARK_CIRCLE, MUSTER_MARK_DASHED, .at = message->place,
                                  .radius = message->radius, .stroke = MESSAGE_COLOUR});
        labels_add(canvas->labels, (MusterEntity){0}, muster_add(message->place, muster_vec2(0, 2)),
                   name ? name : "", MESSAGE_COLOUR | 0xff);
    }
}

static void draw_flow(const Canvas *canvas, Flow flow)
{
    MusterVec2 low = terrain_confine(&canvas->world->terrain, canvas->low);
    MusterVec2 high = terrain_confine(&canvas->world->terrain, canvas->high);
    int32_t spacing = 1 + (int32_t)muster_max(high.x - low.x, high.y - low.y) / ARROWS_ACROSS;

    for (int32_t y = (int32_t)low.y / spacing * spacing; y <= (int32_t)high.y; y += spacing) {
        for (int32_t x = (int32_t)low.x / spacing * spacing; x <= (int32_t)high.x; x += spacing) {
            MusterVec2 at = {(float)x + 0.5f, (float)y + 0.5f};
            MusterVec2 direction;

            if (flow_sample(flow, at, &direction) == FLOW_ONWARD)
                draw(canvas, (MusterMark){MUSTER_MARK_ARROW, MUSTER_MARK_UNDER, .at = at,
                                          .to = muster_add(
                                              at, muster_scale(direction, 0.7f * (float)spacing)),
                                          .stroke = FLOW_COLOUR});
        }
    }
}

/* Only one flow field is drawn, since several would hide each other's arrows. */
static void draw_first_flow(const Canvas *canvas)
{
    for (uint32_t i = 0; i < flow_get_count(canvas->world); i++) {
        Flow flow = flow_get(canvas->world, i);

        if (flow.field) {
            draw_flow(canvas, flow);
            return;
        }
    }
}

static void draw_for_entity(const Canvas *canvas, uint32_t overlays, const Rows *self)
{
    const Archetype *archetype = self->table->archetype;

    for (uint32_t i = 0; overlays & MUSTER_OVERLAY_SENSORS && i < archetype->sensor_count; i++) {
        if (archetype->sensors[i].message == MUSTER_NONE &&
            !sensor_makes_points(&archetype->sensors[i]))
            draw_sensor(canvas, self, i);
    }
    if (overlays & MUSTER_OVERLAY_PATH)
        draw_path(canvas, self);
    if (overlays & MUSTER_OVERLAY_STEERING)
        g_array_unref(steering_explain(self->context->world, self->table->entities[self->rows[0]],
                                       canvas->drawing));
}

void muster_match_draw_overlays(MusterMatch *match, uint32_t overlays, MusterEntity entity,
                                MusterVec2 low, MusterVec2 high, MusterDrawing *drawing)
{
    Labels labels = {match->world, drawing, low, high};
    Canvas canvas = {match->world, drawing, low, high, &labels};
    MusterContext context = match_looking_context(match);
    Found found = world_find(match->world, entity);
    Rows self = world_rows(&context, found.table, &found.row);

    if (overlays & MUSTER_OVERLAY_FLOW)
        draw_first_flow(&canvas);
    if (found.table)
        draw_for_entity(&canvas, overlays, &self);
    if (overlays & MUSTER_OVERLAY_ACTIVITY)
        labels_add_activities(&labels, &context);
    if (overlays & MUSTER_OVERLAY_MESSAGES)
        draw_messages(&canvas);
}
