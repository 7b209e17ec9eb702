#include "sense/sensors.h"
#include "sense/columns.h"
#include "sense/holds.h"
#include "sense/look.h"
#include "sense/queries.h"
#include "sense/turns.h"
#include "world/changes.h"
#include "world/reservations.h"
#include "world/targets.h"

uint32_t sensor_columns_slot;
ATTACHMENT_SLOT(sensor_columns_slot)

static void attach_sensor(World *world, Table *table, const Sensor *sensor, SensorColumn *column)
{
    const MusterValue *settings =
        muster_value_get(muster_source_get_merged(world->content->source), sensor->path);
    uint32_t period = content_ticks(world->content, sensor->every);
    size_t keep = (size_t)sensor->keep;

    column->is_brief = sensor->message == MUSTER_NONE && !sensor->source.kind && !sensor->delay &&
                       !sensor->is_query;
    column->size = column->is_brief ? sizeof(Brief) + keep * sizeof(MusterEntity)
                                    : offsetof(Reading, members) + keep * sizeof(MusterTarget);
    column->period = sensor->message != MUSTER_NONE ? 1 : MAX(period, 1);

    ColumnSpec spec = {
        .name = arena_printf(world->arena, "sensor.%s", sensor->name),
        .size = (uint32_t)column->size,
        .revision = muster_value_hash(settings),
    };
    table_add_column(table, &spec, &column->readings);

    const ColumnSpec quiet = {arena_printf(world->arena, "quiet.%s", sensor->name), sizeof(Term),
                              .revision = spec.revision};
    table_add_column(table, &quiet, &column->terms);

    if (sensor->is_walked_to && !sensor->is_query) {
        const ColumnSpec standin = {arena_printf(world->arena, "standin.%s", sensor->name),
                                    sizeof(StandIn), .revision = spec.revision};

        table_add_column(table, &standin, &column->standins);
    }
    if (sensor->delay) {
        spec.name = arena_printf(world->arena, "history.%s", sensor->name);
        spec.size *= HISTORY_LENGTH;
        table_add_column(table, &spec, &column->history);
        sensor_columns(table)->has_delays = true;
    }
}

void sensors_attach(World *world)
{
    for (uint32_t i = 0; i < world_count_all_tables(world); i++) {
        Table *table = &world->tables[i];
        const Archetype *archetype = table->archetype;

        table->attached[sensor_columns_slot] = arena_array(world->arena, struct SensorColumns, 1);
        sensor_columns(table)->each =
            arena_array(world->arena, SensorColumn, archetype->sensor_count);
        for (uint32_t each = 0; each < archetype->sensor_count; each++)
            attach_sensor(world, table, &archetype->sensors[each],
                          &sensor_columns(table)->each[each]);
    }
    queries_attach(world);
}

/* What reading one sensor needs for every entity. Passed by value, it stays in registers. */
typedef struct Reader {
    const Rows *rows;
    const World *world;
    const Sensor *sensor;
    const SensorColumn *column;
    uint32_t tick;
} Reader;

static inline Reader reader_of(const Rows *rows, uint32_t index)
{
    const World *world = rows->context->world;

    return (Reader){rows, world, &rows->table->archetype->sensors[index],
                    &sensor_columns(rows->table)->each[index], world->clock->tick};
}

static void store(const Reader *reader, Found self, const Reading *reading)
{
    const SensorColumn *column = reader->column;
    Brief *brief = stored_at(column->readings, column->size, self.row);

    term_renew(reader->world, self, column, reading->count > 0);
    if (reading->count == 0)
        return;

    if (!column->is_brief) {
        memcpy(stored_at(column->readings, column->size, self.row), reading, column->size);
        return;
    }
    brief->count = reading->count;
    for (int32_t i = 0; i < reader->sensor->keep; i++)
        brief->members[i] = reading->members[i].entity;
}

static const Reading *refresh(const Reader *reader, uint32_t lane, Reading *reading)
{
    Found entity = {reader->rows->table, reader->rows->rows[lane]};
    StandIn *standins = reader->column->standins;
    Rows self = rows_single(reader->rows, lane);

    reading->taken = 0;
    sensor_look(&self, reader->sensor, reading);
    if (standins && standins[entity.row].member.kind != MUSTER_TARGET_NONE)
        standin_apply(&self, reader->sensor, &standins[entity.row], reading);
    if (!self.context->is_read_only)
        store(reader, entity, reading);
    return reading;
}

/* Whether a member still counts. Every reading of a crowd's sensor comes through here. */
G_ALWAYS_INLINE static inline bool is_still_member(const Reader *reader, Found self,
                                                   MusterEntity member)
{
    Found other = world_find(reader->world, member);

    return other.table && sensor_side_holds(reader->world, self, reader->sensor, other) &&
           !(reader->sensor->skips_reserved &&
             entity_is_reserved(reader->world, other, self.table->entities[self.row]));
}

/* NULL unless the sensor is brief, and its reading has members and still holds. */
G_ALWAYS_INLINE static inline const Brief *find_brief(const Reader *reader, uint32_t lane)
{
    const SensorColumn *column = reader->column;
    Found self = {reader->rows->table, reader->rows->rows[lane]};
    const Brief *brief = stored_at(column->readings, column->size, self.row);

    return column->is_brief && term_has_members(column->terms[self.row], reader->tick) &&
                   is_still_member(reader, self, brief->members[0])
               ? brief
               : NULL;
}

static bool keeps_nearest(const Reader *reader, Found self, const MusterTarget *nearest)
{
    if (reader->sensor->holds_choice &&
        !muster_entity_is_none(holds_find_rival(reader->world, self, reader->sensor, *nearest)))
        return false;
    if (nearest->kind == MUSTER_TARGET_ENTITY)
        return is_still_member(reader, self, nearest->entity);
    return target_exists(reader->world, *nearest) &&
           !(reader->sensor->skips_reserved &&
             target_is_reserved(reader->world, *nearest, self.table->entities[self.row]));
}

/* For an entity that has no brief, and whose reading is not known to be empty. A fresh reading goes
 * in `spare`. */
static const Reading *get_reading(const Reader *reader, uint32_t lane, Reading *spare)
{
    const SensorColumn *column = reader->column;
    Found self = {reader->rows->table, reader->rows->rows[lane]};
    const Reading *stored = stored_at(column->readings, column->size, self.row);

    if (column->history ||
        (!column->is_brief && term_has_members(column->terms[self.row], reader->tick) &&
         keeps_nearest(reader, self, &stored->members[0])))
        return stored;
    return refresh(reader, lane, spare);
}

static bool is_known_empty(const Reader *reader, uint32_t lane)
{
    return term_is_empty(reader->column->terms[reader->rows->rows[lane]], reader->tick);
}

void sensor_read(const Rows *rows, uint32_t lane, uint32_t sensor, Reading *reading)
{
    const Reader reader = reader_of(rows, sensor);
    size_t size = offsetof(Reading, members) + (size_t)reader.sensor->keep * sizeof(MusterTarget);
    const Brief *brief = find_brief(&reader, lane);

    if (!brief && !is_known_empty(&reader, lane)) {
        memmove(reading, get_reading(&reader, lane, reading), size);
        return;
    }

    memset(reading, 0, size);
    reading->count = brief ? brief->count : 0;
    for (uint32_t i = 0; brief && i < reading_kept(reading, reader.sensor); i++)
        reading->members[i] = muster_target_entity(brief->members[i]);
}

/* One entity, as a planner asks for, has no use for a list. */
static inline uint32_t list_busy(const Reader *reader, uint32_t index, uint32_t *restrict lanes)
{
    if (reader->rows->count > 1)
        return turns_take(reader->rows, index, lanes);

    lanes[0] = 0;
    return !is_known_empty(reader, 0);
}

/* Where the nearest member is, as far as the entity knows. */
static MusterVec2 find_place(const Reader *reader, const Reading *reading)
{
    Found member = world_find(reader->world, muster_target_get_entity(reading->members[0]));
    bool is_remembered = reader->sensor->delay || reader->sensor->message != MUSTER_NONE;

    return member.table && !is_remembered ? member.table->positions[member.row] : reading->place;
}

static float measure_distance(const Reader *reader, uint32_t lane, MusterTarget member,
                              MusterVec2 place)
{
    MusterVec2 here = reader->rows->table->positions[reader->rows->rows[lane]];

    if (!reader->sensor->delay)
        target_locate(reader->world, member, here, &place);
    return muster_distance(here, place);
}

void sensor_read_numbers(const Rows *rows, const MusterFormula *node, float *numbers)
{
    const Reader reader = reader_of(rows, node->index);
    bool is_count = node->operation == OP_SENSOR_COUNT;
    uint32_t lanes[MUSTER_RANGE_MAX];
    Reading spare;

    formula_evaluate(rows, is_count ? NULL : reader.sensor->radius, numbers);
    for (uint32_t i = 0, busy = list_busy(&reader, node->index, lanes); i < busy; i++) {
        uint32_t lane = lanes[i];
        const Brief *brief = find_brief(&reader, lane);
        const Reading *reading = brief ? NULL : get_reading(&reader, lane, &spare);

        if (brief && is_count)
            numbers[lane] = (float)brief->count;
        else if (brief)
            numbers[lane] = measure_distance(&reader, lane, muster_target_entity(brief->members[0]),
                                             muster_vec2(0, 0));
        else if (reading->count > 0)
            numbers[lane] =
                is_count ? (float)reading->count
                         : measure_distance(&reader, lane, reading->members[0], reading->place);
    }
}

void sensor_read_targets(const Rows *rows, const MusterFormula *node, MusterTarget *targets)
{
    const Reader reader = reader_of(rows, node->index);
    bool is_place = node->operation == OP_SENSOR_PLACE;
    uint32_t lanes[MUSTER_RANGE_MAX];
    Reading spare;

    memset(targets, 0, rows->count * sizeof *targets);
    for (uint32_t i = 0, busy = list_busy(&reader, node->index, lanes); i < busy; i++) {
        uint32_t lane = lanes[i];
        const Brief *brief = find_brief(&reader, lane);

        if (brief && !is_place) {
            targets[lane] = muster_target_entity(brief->members[0]);
            continue;
        }

        sensor_read(rows, lane, node->index, &spare);
        if (spare.count > 0 && is_place)
            targets[lane] = muster_target_point(find_place(&reader, &spare));
        else if (!reader.sensor->delay || target_exists(reader.world, spare.members[0]))
            targets[lane] = spare.members[0];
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
    const SensorColumn *column = &sensor_columns(table)->each[walker->sensor];
    Rows self = world_rows(context, table, &walker->entity.row);

    standin_choose(&self, &table->archetype->sensors[walker->sensor],
                   &column->standins[walker->entity.row]);
    column->terms[walker->entity.row] = 0;
}

void sensor_note_walk(const Rows *rows, uint32_t lane, uint32_t sensor, bool has_failed)
{
    const Walker walker = {{rows->table, rows->rows[lane]}, sensor};
    const Sensor *walked_to = &rows->table->archetype->sensors[sensor];
    StandIn *standins = sensor_columns(rows->table)->each[sensor].standins;
    Rows self = rows_single(rows, lane);

    if (walked_to->is_query && has_failed)
        query_note_failure(&self, walked_to, rows_target(rows, lane));
    if (standins && standin_is_due(rows->context->world, walker.entity,
                                   &standins[walker.entity.row], has_failed))
        change_submit(rows->context, choose_standin, &walker, sizeof walker);
}
