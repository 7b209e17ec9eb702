#include "sense/sensors.h"
#include "sense/look.h"
#include "sense/standin.h"
#include "world/changes.h"
#include "world/messages.h"
#include "world/query.h"
#include "world/reservations.h"
#include "world/stage.h"
#include "world/targets.h"

/* A sensor with a delay keeps this many past readings, evenly spread over the delay and one
 * beyond it. */
enum {
    HISTORY_LENGTH = 8
};

typedef struct SensorColumn {
    size_t size;     /* of a Reading, cut short after the members that the sensor keeps */
    uint32_t period; /* in ticks */
    uint8_t *readings;

    /* While a reading is empty, the first tick on which it is too old, and otherwise 0. For most of
     * a crowd, this is all that is ever touched. */
    uint32_t *quiet_until;

    uint8_t *history; /* newest first, with 1 + the tick taken in `expires`; NULL without a delay */
    StandIn *standins; /* NULL unless a state walks to the nearest member */
} SensorColumn;

struct SensorColumns {
    SensorColumn *each;
    bool has_delays;
};

static void attach_sensor(World *world, Table *table, const Sensor *sensor, SensorColumn *column)
{
    const MusterValue *settings =
        muster_value_get(muster_source_get_merged(world->content->source), sensor->path);
    uint32_t period = content_ticks(world->content, sensor->every);

    column->size = offsetof(Reading, members) + (size_t)sensor->keep * sizeof(MusterTarget);
    column->period = sensor->message != MUSTER_NONE ? 1 : MAX(period, 1);

    ColumnSpec spec = {
        .name = arena_printf(world->arena, "sensor.%s", sensor->name),
        .size = (uint32_t)column->size,
        .revision = muster_value_hash(settings),
    };
    table_add_column(table, &spec, &column->readings);

    const ColumnSpec quiet = {arena_printf(world->arena, "quiet.%s", sensor->name),
                              sizeof *column->quiet_until, .revision = spec.revision};
    table_add_column(table, &quiet, &column->quiet_until);

    if (sensor->is_walked_to) {
        const ColumnSpec standin = {arena_printf(world->arena, "standin.%s", sensor->name),
                                    sizeof(StandIn), .revision = spec.revision};

        table_add_column(table, &standin, &column->standins);
    }
    if (sensor->delay) {
        spec.name = arena_printf(world->arena, "history.%s", sensor->name);
        spec.size *= HISTORY_LENGTH;
        table_add_column(table, &spec, &column->history);
        table->sensors->has_delays = true;
    }
}

void sensors_attach(World *world)
{
    for (uint32_t i = 0; i < world_count_all_tables(world); i++) {
        Table *table = &world->tables[i];
        const Archetype *archetype = table->archetype;

        table->sensors = arena_array(world->arena, struct SensorColumns, 1);
        table->sensors->each = arena_array(world->arena, SensorColumn, archetype->sensor_count);
        for (uint32_t each = 0; each < archetype->sensor_count; each++)
            attach_sensor(world, table, &archetype->sensors[each], &table->sensors->each[each]);
    }
}

static Reading *stored_at(uint8_t *bytes, size_t size, size_t index)
{
    return (Reading *)(void *)(bytes + index * size);
}

/* Every reading of a crowd's sensor comes through here. */
G_ALWAYS_INLINE static inline bool has_lost_nearest(const World *world, Found self,
                                                    const Sensor *sensor, MusterTarget nearest)
{
    if (nearest.kind == MUSTER_TARGET_ENTITY) {
        Found other = world_find(world, nearest.entity);

        if (!other.table || !sensor_side_holds(world, self, sensor, other))
            return true;
    } else if (!target_exists(world, nearest)) {
        return true;
    }
    return sensor->skips_reserved &&
           target_is_reserved(world, nearest, self.table->entities[self.row]);
}

static uint32_t next_turn(const Rows *rows, uint32_t row, const SensorColumn *column)
{
    uint32_t tick = rows->context->world->clock->tick;

    return tick + column->period - (tick + rows->table->entities[row].slot) % column->period;
}

/* `spare` takes the reading if it may not be stored. */
static const Reading *refresh(const Rows *rows, uint32_t lane, uint32_t index, Reading *spare)
{
    const SensorColumn *column = &rows->table->sensors->each[index];
    uint32_t row = rows->rows[lane];
    Rows self = rows_single(rows, lane);

    sensor_look(&self, &rows->table->archetype->sensors[index], spare);
    if (column->standins && column->standins[row].member.kind != MUSTER_TARGET_NONE)
        standin_apply(&self, &rows->table->archetype->sensors[index], &column->standins[row],
                      spare);
    spare->expires = next_turn(rows, row, column);
    if (rows->context->is_read_only)
        return spare;

    column->quiet_until[row] = spare->count == 0 ? spare->expires : 0;
    return memcpy(stored_at(column->readings, column->size, row), spare, column->size);
}

/* What reading one sensor needs for every entity. Passed by value, it stays in registers. */
typedef struct Reader {
    const Rows *rows;
    const World *world;
    const Sensor *sensor;
    SensorColumn column;
    uint32_t index;
    uint32_t tick;
} Reader;

static inline Reader reader_of(const Rows *rows, uint32_t index)
{
    const World *world = rows->context->world;

    return (Reader){rows,
                    world,
                    &rows->table->archetype->sensors[index],
                    rows->table->sensors->each[index],
                    index,
                    world->clock->tick};
}

/* For an entity whose reading is not known to be empty. */
G_ALWAYS_INLINE static inline const Reading *get_busy(Reader reader, uint32_t lane, Reading *spare)
{
    Found self = {reader.rows->table, reader.rows->rows[lane]};
    const Reading *stored = stored_at(reader.column.readings, reader.column.size, self.row);

    if (reader.column.history ||
        (stored->count > 0 && reader.tick < stored->expires &&
         !has_lost_nearest(reader.world, self, reader.sensor, stored->members[0])))
        return stored;
    return refresh(reader.rows, lane, reader.index, spare);
}

/* Takes the turn of those who saw nothing last time and are still far from all that they look
 * for, and takes them out of `lanes`. Returns how many are left. */
G_GNUC_NO_INLINE static uint32_t dismiss_the_distant(const Rows *rows, uint32_t index,
                                                     uint32_t *lanes, uint32_t count)
{
    const Table *table = rows->table;
    const SensorColumn *column = &table->sensors->each[index];
    const Sensor *sensor = &table->archetype->sensors[index];
    uint32_t quiet_lanes[MUSTER_RANGE_MAX];
    uint32_t quiet_rows[MUSTER_RANGE_MAX];
    float radii[MUSTER_RANGE_MAX];
    Rows quiet = world_rows(rows->context, rows->table, NULL);
    uint32_t left = 0;

    quiet.rows = quiet_rows;
    quiet.count = 0;
    for (uint32_t i = 0; i < count; i++) {
        /* NOLINTNEXTLINE(clang-analyzer-core.uninitialized.Assign): `count` were listed. */
        uint32_t lane = lanes[i];
        bool was_empty = column->quiet_until[rows->rows[lane]] > 0;

        quiet_rows[quiet.count] = rows->rows[lane];
        quiet_lanes[quiet.count] = lanes[left] = lane;
        quiet.count += was_empty;
        left += !was_empty;
    }
    formula_evaluate(&quiet, sensor->radius, radii);

    Box sought = BOX_EMPTY;
    for (uint32_t i = 0; i < quiet.count; i++) {
        uint32_t row = quiet_rows[i];
        Side side = table->sides[row];
        MusterVec2 here = table->positions[row];

        if (i == 0 || side != table->sides[quiet_rows[i - 1]])
            sought = world_query_bounds(
                rows->context, world_sides(rows->context->world, side, sensor->filter.relation),
                &sensor->filter);

        if (boxes_meet(box_grown((Box){here, here}, radii[i]), sought))
            lanes[left++] = quiet_lanes[i];
        else
            column->quiet_until[row] = next_turn(rows, row, column);
    }
    return left;
}

/* Most readings in a crowd are empty. This lists the lanes of the others, and returns how many
 * there are. */
static uint32_t find_busy_lanes(const Rows *rows, uint32_t index, uint32_t *restrict lanes)
{
    const Sensor *sensor = &rows->table->archetype->sensors[index];
    const uint32_t *quiet_until = rows->table->sensors->each[index].quiet_until;
    uint32_t tick = rows->context->world->clock->tick;
    size_t found = 0;

#pragma GCC unroll 4
    for (size_t lane = 0, count = rows->count; lane < count; lane++) {
        lanes[found] = (uint32_t)lane;
        found += tick >= quiet_until[rows->rows[lane]];
    }

    bool looks_around = sensor->message == MUSTER_NONE && !sensor->source.kind && !sensor->is_ray;
    if (found > 1 && looks_around && !rows->context->is_read_only)
        return dismiss_the_distant(rows, index, lanes, (uint32_t)found);
    return (uint32_t)found;
}

void sensor_read(const Rows *rows, uint32_t lane, uint32_t sensor, Reading *reading)
{
    const SensorColumn *column = &rows->table->sensors->each[sensor];

    if (rows->context->world->clock->tick < column->quiet_until[rows->rows[lane]])
        memset(reading, 0, column->size);
    else
        memmove(reading, get_busy(reader_of(rows, sensor), lane, reading), column->size);
}

/* Where the nearest member is, as far as the entity knows. */
static MusterVec2 find_place(const Rows *rows, const Sensor *sensor, const Reading *stored)
{
    Found member = world_find(rows->context->world, muster_target_get_entity(stored->members[0]));
    bool is_remembered = sensor->delay || sensor->message != MUSTER_NONE;

    return member.table && !is_remembered ? member.table->positions[member.row] : stored->place;
}

static float measure_distance(const Rows *rows, uint32_t lane, const Sensor *sensor,
                              const Reading *stored)
{
    MusterVec2 here = rows->table->positions[rows->rows[lane]];
    MusterVec2 there = stored->place;

    if (!sensor->delay)
        target_locate(rows->context->world, stored->members[0], here, &there);
    return muster_distance(here, there);
}

void sensor_read_numbers(const Rows *rows, const MusterFormula *node, float *numbers)
{
    const Reader reader = reader_of(rows, node->index);
    const Sensor *sensor = reader.sensor;
    bool is_count = node->operation == OP_SENSOR_COUNT;
    uint32_t lanes[MUSTER_RANGE_MAX];
    Reading spare;

    formula_evaluate(rows, is_count ? NULL : sensor->radius, numbers);
    for (uint32_t i = 0, busy = find_busy_lanes(rows, node->index, lanes); i < busy; i++) {
        uint32_t lane = lanes[i];
        const Reading *stored = get_busy(reader, lane, &spare);

        if (stored->count > 0)
            numbers[lane] =
                is_count ? (float)stored->count : measure_distance(rows, lane, sensor, stored);
    }
}

void sensor_read_targets(const Rows *rows, const MusterFormula *node, MusterTarget *targets)
{
    const Reader reader = reader_of(rows, node->index);
    const Sensor *sensor = reader.sensor;
    uint32_t lanes[MUSTER_RANGE_MAX];
    Reading spare;

    memset(targets, 0, rows->count * sizeof *targets);
    for (uint32_t i = 0, busy = find_busy_lanes(rows, node->index, lanes); i < busy; i++) {
        uint32_t lane = lanes[i];
        const Reading *stored = get_busy(reader, lane, &spare);

        if (stored->count > 0 && node->operation == OP_SENSOR_PLACE)
            targets[lane] = muster_target_point(find_place(rows, sensor, stored));
        else if (!sensor->delay || target_exists(rows->context->world, stored->members[0]))
            targets[lane] = stored->members[0];
    }
}

typedef struct Walker {
    Found entity;
    uint32_t sensor;
} Walker;

static void choose_standin(MusterContext *context, const void *payload)
{
    const Walker *walker = payload;
    Table *table = walker->entity.table;
    const SensorColumn *column = &table->sensors->each[walker->sensor];
    Rows self = world_rows(context, table, &walker->entity.row);

    standin_choose(&self, &table->archetype->sensors[walker->sensor],
                   &column->standins[walker->entity.row]);
    stored_at(column->readings, column->size, walker->entity.row)->expires = 0;
}

void sensor_note_walk(const Rows *rows, uint32_t lane, uint32_t sensor, bool has_failed)
{
    const Walker walker = {{rows->table, rows->rows[lane]}, sensor};
    StandIn *standin = &rows->table->sensors->each[sensor].standins[walker.entity.row];

    if (standin_is_due(rows->context->world, walker.entity, standin, has_failed))
        change_submit(rows->context, choose_standin, &walker, sizeof walker);
}

static void feed_history(const Rows *self, uint32_t index)
{
    const World *world = self->context->world;
    const Sensor *sensor = &self->table->archetype->sensors[index];
    const SensorColumn *column = &self->table->sensors->each[index];
    uint8_t *history = column->history + (size_t)self->rows[0] * HISTORY_LENGTH * column->size;
    uint32_t now = world->clock->tick + 1;
    uint32_t delay = content_ticks(world->content, formula_evaluate_lane(self, 0, sensor->delay));
    uint32_t spacing = (delay + HISTORY_LENGTH - 3) / (HISTORY_LENGTH - 2);
    uint32_t newest = stored_at(history, column->size, 0)->expires;

    if (newest == 0 || now - newest >= spacing) {
        Reading reading = {.expires = now};

        sensor_look(self, sensor, &reading);
        memmove(history + column->size, history, (HISTORY_LENGTH - 1) * column->size);
        memcpy(history, &reading, column->size);
    }

    for (size_t age = 0; age < HISTORY_LENGTH; age++) {
        const Reading *past = stored_at(history, column->size, age);

        if (past->expires > 0 && now - past->expires >= delay) {
            memcpy(stored_at(column->readings, column->size, self->rows[0]), past, column->size);
            return;
        }
    }
}

bool sensor_perceive(const Rows *rows, uint32_t lane, uint32_t index, MusterVec2 *point,
                     MusterVec2 *velocity)
{
    const World *world = rows->context->world;
    const SensorColumn *column = &rows->table->sensors->each[index];
    size_t row = rows->rows[lane];
    const Reading *seen = stored_at(column->readings, column->size, row);

    if (!column->history || seen->count == 0)
        return false;

    *velocity = muster_vec2(0, 0);
    for (size_t age = 0; age < HISTORY_LENGTH; age++) {
        const Reading *past = stored_at(column->history, column->size, row * HISTORY_LENGTH + age);
        float seconds = (float)(seen->expires - past->expires) * world->tick_seconds;

        if (past->expires >= seen->expires)
            continue;
        if (target_equal(past->members[0], seen->members[0]))
            *velocity = muster_scale(muster_sub(seen->place, past->place), 1 / seconds);
        break;
    }

    float since = (float)(world->clock->tick + 1 - seen->expires) * world->tick_seconds;
    *point = muster_add(seen->place, muster_scale(*velocity, since));
    return true;
}

static bool has_delays(const Table *table, void *data)
{
    return table->sensors->has_delays;
}

static void feed_histories(const Rows *rows, void *data)
{
    for (uint32_t index = 0; index < rows->table->archetype->sensor_count; index++) {
        for (uint32_t lane = 0; rows->table->sensors->each[index].history && lane < rows->count;
             lane++) {
            Rows self = rows_single(rows, lane);
            feed_history(&self, index);
        }
    }
}

void sensors_run(World *world)
{
    messages_forget_old(world);
    world_run(world, &(Stage){has_delays, feed_histories, .skip = ENTITY_DORMANT});
}
