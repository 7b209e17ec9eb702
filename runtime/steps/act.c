#include "steps/act.h"
#include "world/stage.h"

#include <stdatomic.h>

/* The work after which lists stop repeating within a tick. A row in a round counts as one. */
enum {
    LEAST_WORK = 1 << 18,
    WORK_PER_ENTITY = 64,
    WORK_OF_A_ROUND = 64,
};

struct RunnerColumns {
    Lane *lanes;

    /* Whether a runner is due in this round, and in the next. */
    bool is_due;
    atomic_bool is_due_again;
};

/* Keeps each entity's step memory aligned for any type that a plugin may put there. */
static uint32_t memory_stride(const Table *table)
{
    return (table->archetype->step_memory_size + 7) / 8 * 8;
}

static void add_lane_column(World *world, Table *table, const char *lane, const char *name,
                            uint32_t size, void *pointer)
{
    ColumnSpec spec = {arena_printf(world->arena, "%s.%s", lane, name), size,
                       .revision = table->archetype->brain_hash};

    table_add_column(table, &spec, pointer);
}

Lane *lane_add(World *world, Table *table, const char *name, bool has_targets)
{
    Lane *lane = arena_array(world->arena, Lane, 1);

    add_lane_column(world, table, name, "runner", sizeof(Runner), &lane->runners);
    add_lane_column(world, table, name, "carry", sizeof(float), &lane->carries);
    if (has_targets)
        add_lane_column(world, table, name, "target", sizeof(MusterTarget), &lane->targets);
    if (memory_stride(table) > 0)
        add_lane_column(world, table, name, "memory", memory_stride(table), &lane->memory);
    if (table->archetype->keeps_targets)
        add_lane_column(world, table, name, "kept_target", sizeof(MusterTarget),
                        &lane->kept_targets);

    if (!table->runners)
        table->runners = arena_array(world->arena, struct RunnerColumns, 1);

    Lane **last = &table->runners->lanes;
    while (*last)
        last = &(*last)->next;
    *last = lane;
    return lane;
}

/* Steps the first of the due rows, with all that are at the same step, and leaves the others. */
static bool step_group(const Rows *rows, const Lane *lane, uint32_t *due, uint32_t *due_count)
{
    const Archetype *archetype = rows->table->archetype;
    Runner leader = lane->runners[due[0]];
    uint32_t members[MUSTER_RANGE_MAX];
    MusterTarget targets[MUSTER_RANGE_MAX];
    RunnerSlot slots[MUSTER_RANGE_MAX];
    Rows group = {
        rows->context, rows->table, rows->reader, 0, members, lane->targets ? targets : NULL};
    uint32_t left = 0;

    for (uint32_t i = 0; i < *due_count; i++) {
        uint32_t row = due[i];

        if (lane->runners[row].list != leader.list || lane->runners[row].cursor != leader.cursor) {
            due[left++] = row;
            continue;
        }

        if (lane->targets)
            targets[group.count] = lane->targets[row];
        slots[group.count] = (RunnerSlot){
            &lane->runners[row],
            &lane->carries[row],
            lane->memory ? lane->memory + (size_t)row * memory_stride(rows->table) : NULL,
            lane->kept_targets ? &lane->kept_targets[row] : NULL,
        };
        members[group.count++] = row;
    }
    *due_count = left;

    /* Only a damaged saved game points outside the lists. */
    if (leader.list >= archetype->list_count ||
        leader.cursor >= archetype->lists[leader.list].count)
        return false;
    return runners_step(&group, archetype->lists[leader.list], slots);
}

static void run_round(const Rows *rows, void *data)
{
    struct RunnerColumns *columns = rows->table->runners;
    uint32_t tick = rows->context->world->clock->tick;
    bool is_due_again = false;

    for (const Lane *lane = columns->lanes; lane; lane = lane->next) {
        uint32_t due[MUSTER_RANGE_MAX];
        uint32_t due_count = 0;

#pragma GCC unroll 4
        for (size_t i = 0, count = rows->count; i < count; i++) {
            const Runner *runner = &lane->runners[rows->rows[i]];

            if (G_UNLIKELY(runner->list) && runner->wakes <= tick)
                due[due_count++] = rows->rows[i];
        }
        while (due_count > 0)
            is_due_again |= step_group(rows, lane, due, &due_count);
    }

    if (is_due_again)
        atomic_store_explicit(&columns->is_due_again, true, memory_order_relaxed);
}

static bool is_due(const Table *table, void *data)
{
    return table->runners && table->runners->is_due;
}

/* Returns how many rows the tables have in which a runner is due. */
static uint32_t begin_round(World *world, bool is_first)
{
    uint32_t row_count = 0;

    for (uint32_t i = 0; i < world->table_count; i++) {
        struct RunnerColumns *columns = world->tables[i].runners;

        if (columns) {
            columns->is_due = atomic_exchange(&columns->is_due_again, false) || is_first;
            row_count += columns->is_due ? world->tables[i].count : 0;
        }
    }
    return row_count;
}

void act_run(World *world)
{
    int64_t work_left = LEAST_WORK + (int64_t)WORK_PER_ENTITY * world->entity_count;

    for (uint32_t rows = begin_round(world, true); rows > 0; rows = begin_round(world, false)) {
        guint events_before = world->events->len;

        world->is_hurried = work_left <= 0;
        world_run(world, &(Stage){is_due, run_round, .skip = ENTITY_DORMANT});
        work_left -= WORK_OF_A_ROUND + rows + (world->events->len - events_before);
    }
}
