/* Sensors with a delay, which report what they saw a while ago. */
#include "sense/columns.h"
#include "sense/look.h"
#include "sense/queries.h"
#include "world/messages.h"
#include "world/stage.h"
#include "world/targets.h"

static void feed_history(const Rows *self, uint32_t index)
{
    const World *world = self->context->world;
    const Sensor *sensor = &self->table->archetype->sensors[index];
    const SensorColumn *column = &sensor_columns(self->table)->each[index];
    uint8_t *history = column->history + (size_t)self->rows[0] * HISTORY_LENGTH * column->size;
    uint32_t now = world->clock->tick + 1;
    uint32_t delay = content_ticks(world->content, formula_evaluate_lane(self, 0, sensor->delay));
    uint32_t spacing = (delay + HISTORY_LENGTH - 3) / (HISTORY_LENGTH - 2);
    uint32_t newest = ((const Reading *)stored_at(history, column->size, 0))->taken;

    if (newest == 0 || now - newest >= spacing) {
        Reading reading = {.taken = now};

        sensor_look(self, sensor, &reading);
        memmove(history + column->size, history, (HISTORY_LENGTH - 1) * column->size);
        memcpy(history, &reading, column->size);
    }

    for (size_t age = 0; age < HISTORY_LENGTH; age++) {
        const Reading *past = stored_at(history, column->size, age);

        if (past->taken > 0 && now - past->taken >= delay) {
            memcpy(stored_at(column->readings, column->size, self->rows[0]), past, column->size);
            return;
        }
    }
}

bool sensor_perceive(const Rows *rows, uint32_t lane, uint32_t index, MusterVec2 *point,
                     MusterVec2 *velocity)
{
    const World *world = rows->context->world;
    const SensorColumn *column = &sensor_columns(rows->table)->each[index];
    size_t row = rows->rows[lane];
    const Reading *seen = stored_at(column->readings, column->size, row);

    if (!column->history || seen->count == 0)
        return false;

    *velocity = muster_vec2(0, 0);
    for (size_t age = 0; age < HISTORY_LENGTH; age++) {
        const Reading *past = stored_at(column->history, column->size, row * HISTORY_LENGTH + age);
        float seconds = (float)(seen->taken - past->taken) * world->tick_seconds;

        if (past->taken >= seen->taken)
            continue;
        if (muster_target_equal(past->members[0], seen->members[0]))
            *velocity = muster_scale(muster_sub(seen->place, past->place), 1 / seconds);
        break;
    }

    float since = (float)(world->clock->tick + 1 - seen->taken) * world->tick_seconds;
    *point = muster_add(seen->place, muster_scale(*velocity, since));
    return true;
}

void sensors_look_afresh(World *world, Found entity)
{
    const Archetype *archetype = entity.table->archetype;
    MusterContext context = {.world = world, .is_serial = true, .is_read_only = true};
    Rows self = world_rows(&context, entity.table, &entity.row);

    for (uint32_t i = 0; i < archetype->sensor_count; i++)
        sensor_columns(entity.table)->each[i].terms[entity.row] = 0;
    for (uint32_t i = 0; i < archetype->sensor_count; i++) {
        const SensorColumn *column = &sensor_columns(entity.table)->each[i];
        Reading reading = {0};

        if (column->history) {
            sensor_look(&self, &archetype->sensors[i], &reading);
            memcpy(stored_at(column->readings, column->size, entity.row), &reading, column->size);
        }
    }
}

static bool has_delays(const Table *table, void *data)
{
    return sensor_columns(table)->has_delays;
}

static void feed_histories(const Rows *rows, void *data)
{
    for (uint32_t index = 0; index < rows->table->archetype->sensor_count; index++) {
        for (uint32_t lane = 0;
             sensor_columns(rows->table)->each[index].history && lane < rows->count; lane++) {
            Rows self = rows_single(rows, lane);
            feed_history(&self, index);
        }
    }
}

void sensors_run(World *world)
{
    messages_forget_old(world);
    queries_run(world);
    world_run(world, &(Stage){has_delays, feed_histories, .skip = ENTITY_DORMANT});
}
