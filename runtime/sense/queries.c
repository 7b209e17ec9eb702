#include "sense/queries.h"
#include "content/link_query.h"
#include "nav/reach.h"
#include "sense/candidates.h"
#include "sense/columns.h"
#include "sense/holds.h"
#include "world/changes.h"

/* How long a target at which the entity has failed comes last, and how long it is wary of entities
 * that it cannot walk to. */
#define SHUNNING_SECONDS 10.0f
#define WARY_SECONDS 30.0f

static bool has_query(const Archetype *archetype, bool that_holds)
{
    for (uint32_t i = 0; i < archetype->sensor_count; i++) {
        if (that_holds ? archetype->sensors[i].holds_choice : archetype->sensors[i].is_query)
            return true;
    }
    return false;
}

static bool world_has_query(const World *world, bool that_holds)
{
    for (uint32_t i = 0; i < world->table_count; i++) {
        if (has_query(world->tables[i].archetype, that_holds))
            return true;
    }
    return false;
}

/* A choice outlasts an edit to its query, so that an agent does not give up its point. */
static void attach_memories(World *world, Table *table)
{
    for (uint32_t i = 0; i < table->archetype->sensor_count; i++) {
        const Sensor *sensor = &table->archetype->sensors[i];

        if (sensor->is_query)
            table_add_column(table,
                             &(ColumnSpec){arena_printf(world->arena, "choice.%s", sensor->name),
                                           sizeof(QueryMemory)},
                             &sensor_column_of(table, sensor)->memories);
        sensor_column_of(table, sensor)->is_steered_to =
            sensor->holds_choice && archetype_steers_to(table->archetype, i);
    }
}

void queries_attach(World *world)
{
    if (!world_has_query(world, false))
        return;

    world->attached[sensor_columns_slot] = arena_array(world->arena, Queries, 1);
    surveys_attach(world);
    for (uint32_t i = 0; i < world_count_all_tables(world); i++)
        attach_memories(world, &world->tables[i]);
    if (world_has_query(world, true))
        holds_attach(world);
}

void queries_prepare(World *world)
{
    for (uint32_t i = 0; queries_of(world) && i < world->table_count; i++) {
        if (has_query(world->tables[i].archetype, false))
            foothold_prepare(world, &world->tables[i].archetype->body);
    }
}

static bool claim(World *world, Found asker, const Sensor *sensor, MusterTarget target)
{
    if (holds_renew(world, asker, sensor, target))
        return true;
    if (!muster_entity_is_none(holds_find_rival(world, asker, sensor, target)))
        return false;

    holds_set(world, asker, sensor, target);
    return true;
}

/* Steering cannot wait for its turn as a step does, so it claims what it read on the last tick. One
 * that is too late finds another choice as it next reads. */
static void claim_for_steering(World *world, Table *table, const Sensor *sensor)
{
    const SensorColumn *column = sensor_column_of(table, sensor);

    for (uint32_t row = 0; column->is_steered_to && row < table->count; row++) {
        if (world->clock->tick > 0 && term_has_members(column->terms[row], world->clock->tick - 1))
            claim(world, (Found){table, row}, sensor, column->memories[row].present);
    }
}

void queries_run(World *world)
{
    queries_prepare(world);
    if (!queries_of(world) || !queries_of(world)->holds)
        return;

    holds_review(world);
    for (Table *table = world->tables; table < world_director(world); table++) {
        for (uint32_t i = 0; i < table->archetype->sensor_count; i++)
            claim_for_steering(world, table, &table->archetype->sensors[i]);
    }
}

void query_look(const Rows *self, const Sensor *sensor, Reading *reading)
{
    Survey survey;

    survey_begin(&survey, self, sensor, NULL);
    reading->count = survey.passed->len;
    for (uint32_t i = 0; i < reading_kept(reading, sensor); i++)
        reading->members[i] = survey_get(&survey, survey.ranked[i])->target;
    if (reading->count > 0)
        reading->place = survey_get(&survey, survey.ranked[0])->place;
    if (!self->context->is_read_only)
        sensor_column_of(self->table, sensor)->memories[self->rows[0]] = survey.memory;
    survey_end(&survey);
}

bool query_is_crowded_out(const Rows *self, const Sensor *sensor)
{
    bool is_crowded_out = false;
    Survey survey;

    survey_begin(&survey, self, sensor, NULL);
    for (uint32_t i = 0; i < survey.candidates->len && !is_crowded_out; i++)
        is_crowded_out = survey_get(&survey, i)->fault == FAULT_RESERVED;
    survey_end(&survey);
    return is_crowded_out;
}

bool query_filters_hold(const Rows *self, const Sensor *sensor, MusterTarget candidate)
{
    float value = 1;

    if (sensor->condition)
        candidates_evaluate(self, sensor->condition, 0, &candidate, 1, &value);
    for (uint32_t i = 0; i < sensor->query.filters.count && formula_is_true(value); i++) {
        if (query_get_filter(&sensor->query, i))
            candidates_evaluate(self, query_get_filter(&sensor->query, i), 0, &candidate, 1,
                                &value);
    }
    return formula_is_true(value);
}

MusterTarget query_peek(const Rows *self, const Sensor *sensor)
{
    Reading reading;

    sensor_read(self, 0, (uint32_t)(sensor - self->table->archetype->sensors), &reading);
    return reading.members[0];
}

typedef struct Taking {
    Found asker;
    const Sensor *sensor;
} Taking;

/* Reading it again finds another choice, if somebody has taken this one meanwhile. */
static void settle_taking(MusterContext *context, const void *payload)
{
    const Taking *taking = payload;
    Rows self = world_rows(context, taking->asker.table, &taking->asker.row);

    holds_set(context->world, taking->asker, taking->sensor, query_peek(&self, taking->sensor));
}

bool queries_take(const Rows *rows, uint32_t lane, MusterList queries)
{
    Found asker = {rows->table, rows->rows[lane]};
    Rows self = rows_single(rows, lane);
    bool has_all = true;

    for (uint32_t i = 0; i < queries.count; i++) {
        const Sensor *sensor = &rows->table->archetype->sensors[list_items(uint32_t, queries)[i]];

        /* The dead hold nothing, though their triggers may still ask. */
        if (!sensor->holds_choice || rows->table->flags[asker.row] & ENTITY_DEAD)
            continue;

        MusterTarget choice = query_peek(&self, sensor);

        if (choice.kind != MUSTER_TARGET_NONE &&
            !holds_renew(rows->context->world, asker, sensor, choice)) {
            change_submit(rows->context, settle_taking, &(Taking){asker, sensor}, sizeof(Taking));
            has_all = false;
        }
    }
    return has_all;
}

bool query_claim(World *world, Found asker, const MusterFormula *formula, MusterTarget target)
{
    const Sensor *sensor = formula && formula->operation == OP_SENSOR_NEAREST
                               ? &asker.table->archetype->sensors[formula->index]
                               : NULL;

    if (!sensor || !sensor->holds_choice || claim(world, asker, sensor, target))
        return true;

    /* All who have lost would otherwise reach for the same next best, and only one get it again. */
    settle_taking(&world->serial, &(Taking){asker, sensor});
    return false;
}

void query_note_failure(const Rows *self, const Sensor *sensor, MusterTarget target)
{
    const World *world = self->context->world;
    Found asker = {self->table, self->rows[0]};
    const SensorColumn *column = sensor_column_of(self->table, sensor);
    QueryMemory *memory = &column->memories[asker.row];
    uint32_t tick = world->clock->tick;
    uint32_t oldest = 0;

    for (uint32_t i = 0; i < MOST_SHUNNED; i++) {
        /* It is trying this again for want of anything better, so looking at once is no use. */
        if (muster_target_equal(memory->shunned[i], target) && tick < memory->shunned_until[i])
            return;
        if (memory->shunned_until[i] < memory->shunned_until[oldest])
            oldest = i;
    }

    memory->shunned[oldest] = target;
    memory->shunned_until[oldest] = tick + content_ticks(world->content, SHUNNING_SECONDS);
    if (target.kind != MUSTER_TARGET_POINT && travel_found_no_way(asker, &memory->range))
        memory->wary_until = tick + content_ticks(world->content, WARY_SECONDS);
    column->terms[asker.row] = 0;
}
