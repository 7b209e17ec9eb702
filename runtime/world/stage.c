#include "world/stage.h"
#include "base/gather.h"
#include "world/changes.h"
#include "world/grid.h"
#include "world/standings.h"

#include <muster/match.h>

/* With fewer rows, waking the workers costs more than it saves. */
enum {
    ROWS_WORTH_THREADS = 1024,
    HEAVY_RANGE = 32,
};

/* The queues start with this much room, which a tick seldom outgrows whichever worker takes which
 * range. */
enum {
    RESERVED_CHANGES = 4096,
    RESERVED_EVENTS = 1024,
};

/* Each job may queue its share of changes. For more, it draws on what the tick has to spare. */
enum {
    SHARE_OF_CHANGES = 8 * MUSTER_RANGE_MAX,
    CHANGES_DRAWN_AT_ONCE = 256,
    SPARE_CHANGES = MUSTER_MAX_ENTITIES,
    SPARE_CHANGES_PER_ENTITY = 2,
};

typedef struct Run {
    World *world;
    const Stage *stage;
} Run;

static void renew(GArray **array, guint item_size, guint room)
{
    g_clear_pointer(array, g_array_unref);
    *array = g_array_sized_new(false, false, item_size, room);
}

void stage_reset_queues(World *world)
{
    renew(&world->events, sizeof(MusterEvent), RESERVED_EVENTS);
    for (uint32_t i = 0; i < pool_get_size(world->pool); i++)
        renew(&world->contexts[i].queue, sizeof(Change), RESERVED_CHANGES);
}

void stage_begin_tick(World *world)
{
    g_array_set_size(world->events, 0);
    world->unsorted_rows = 0;
    world->spare_changes = (int)(SPARE_CHANGES + SPARE_CHANGES_PER_ENTITY * world->entity_count);
}

bool stage_extend_queue(MusterContext *context)
{
    Job *job = context->job;

    if (!job->is_refused &&
        atomic_fetch_sub(&context->world->spare_changes, CHANGES_DRAWN_AT_ONCE) > 0) {
        context->queue_end += CHANGES_DRAWN_AT_ONCE;
        return true;
    }

    if (!job->is_refused)
        job->refused_path = context->step_path;
    job->is_refused = true;
    return false;
}

static uint32_t list_rows(const Job *job, uint8_t skip, uint32_t *restrict rows)
{
    const uint8_t *flags = job->table->flags + job->first_row;
    uint32_t first = job->first_row;
    uint32_t count = job->end_row - first;
    uint32_t kept = 0;
    uint8_t present = 0;

    /* Usually no row is skipped, and then these two simple loops are all the work. */
#pragma GCC unroll 8
    for (size_t i = 0; i < MUSTER_RANGE_MAX; i++)
        rows[i] = first + (uint32_t)i;
    for (size_t i = 0; skip && i < count; i++)
        present |= flags[i];
    if (!(present & skip))
        return count;

    for (uint32_t i = 0; i < count; i++) {
        rows[kept] = rows[i];
        kept += !(flags[i] & skip);
    }
    return kept;
}

static void run_job(void *data, uint32_t number, uint32_t worker)
{
    const Run *run = data;
    Job *job = &g_array_index(run->world->jobs, Job, number);
    MusterContext *context = &run->world->contexts[worker];
    uint32_t members[MUSTER_RANGE_MAX];
    Rows rows = {context, job->table, run->world->reader, 0, members, NULL};

    rows.count = list_rows(job, run->stage->skip, members);

    job->worker = worker;
    job->first_change = context->queue->len;
    context->job = job;
    context->queue_end = job->first_change + SHARE_OF_CHANGES;
    if (rows.count > 0)
        run->stage->run(&rows, run->stage->data);
    job->end_change = context->queue->len;
}

static void add_jobs(World *world, Table *table, const Stage *stage)
{
    uint32_t size = stage->is_heavy ? HEAVY_RANGE : MUSTER_RANGE_MAX;

    for (uint32_t row = 0; row < table->count; row += size) {
        Job job = {.table = table, .first_row = row, .end_row = MIN(row + size, table->count)};
        g_array_append_val(world->jobs, job);
    }
}

/* Which job finds the spare room gone depends on the threads, but whether any does is certain. Then
 * every job keeps just its share, so that the match stays exact. */
static uint32_t find_most_changes(World *world)
{
    for (guint i = 0; world->spare_changes < 0 && i < world->jobs->len; i++) {
        const Job *job = &g_array_index(world->jobs, Job, i);

        if (job->is_refused) {
            warnings_add(&world->warnings, LIMIT_CHANGES, job->refused_path);
            return SHARE_OF_CHANGES;
        }
    }
    return UINT32_MAX;
}

static void apply_changes(World *world)
{
    uint32_t most = find_most_changes(world);

    for (guint i = 0; i < world->jobs->len; i++) {
        const Job *job = &g_array_index(world->jobs, Job, i);
        const GArray *queue = world->contexts[job->worker].queue;
        uint32_t end = job->first_change + MIN(job->end_change - job->first_change, most);

        for (uint32_t each = job->first_change; each < end; each++) {
            const Change *change = &g_array_index(queue, Change, each);
            change->apply(&world->serial, change->payload);
        }
    }

    for (uint32_t i = 0; i < pool_get_size(world->pool); i++)
        g_array_set_size(world->contexts[i].queue, 0);
    g_array_set_size(world->jobs, 0);
}

static void run_jobs(World *world, const Stage *stage, bool uses_threads)
{
    Run run = {world, stage};

    if (world->jobs->len == 0)
        return;

    standings_freeze(world);
    if (uses_threads) {
        world->is_parallel = true;
        pool_run(world->pool, world->jobs->len, run_job, &run);
        world->is_parallel = false;
    } else {
        for (uint32_t i = 0; i < world->jobs->len; i++)
            run_job(&run, i, 0);
    }
    standings_thaw(world);
    apply_changes(world);
}

void world_run(World *world, const Stage *stage)
{
    uint32_t row_count = 0;

    for (uint32_t i = 0; i < world->table_count; i++) {
        Table *table = &world->tables[i];

        if (table->count > 0 && stage->wants(table, stage->data)) {
            add_jobs(world, table, stage);
            row_count += table->count;
        }
    }

    bool is_worth_it = row_count >= (stage->is_heavy ? 2 * HEAVY_RANGE : ROWS_WORTH_THREADS);
    run_jobs(world, stage, is_worth_it && pool_get_size(world->pool) > 1);
}

void world_run_alone(World *world, Table *table, const Stage *stage)
{
    add_jobs(world, table, stage);
    run_jobs(world, stage, false);
}

void world_visit(MusterContext *context, Table *table, void (*visit)(const Rows *rows, void *data),
                 void *data)
{
    uint32_t members[MUSTER_RANGE_MAX];
    uint32_t end = table->count;

    for (uint32_t row = 0; row < end;) {
        Rows rows = {context, table, context->world->reader, 0, members, NULL};

        for (; row < end && rows.count < MUSTER_RANGE_MAX; row++) {
            members[rows.count] = row;
            rows.count += !(table->flags[row] & ENTITY_DEAD);
        }
        if (rows.count > 0)
            visit(&rows, data);
    }
}

static void copy_rows(PluginRange *storage, const Rows *rows)
{
    const Table *table = rows->table;

    for (uint32_t i = 0; i < rows->count; i++) {
        uint32_t row = rows->rows[i];

        storage->entities[i] = table->entities[row];
        storage->positions[i] = table->positions[row];
        storage->velocities[i] = table->velocities[row];
        storage->headings[i] = table->headings[row];
    }
}

/* The range points to the storage's own arrays, of which none is filled yet. */
static void describe(PluginRange *storage, const Rows *rows)
{
    static const MusterTarget no_targets[MUSTER_RANGE_MAX];
    uint32_t number = rows->table->number;

    storage->range = (MusterRange){
        .context = rows->context,
        .archetype = number < rows->context->world->table_count ? number : MUSTER_NONE,
        .count = rows->count,
        .entities = storage->entities,
        .teams = storage->teams,
        .positions = storage->positions,
        .velocities = storage->velocities,
        .headings = storage->headings,
        .targets = rows->targets ? rows->targets : no_targets,
        .host = rows,
    };
}

const MusterRange *plugin_range_open(PluginRange *storage, const Rows *rows)
{
    const Table *table = rows->table;
    uint32_t first = rows->count > 0 ? rows->rows[0] : 0;
    bool is_consecutive = true;

    describe(storage, rows);
    for (uint32_t i = 0; i < rows->count; i++) {
        storage->teams[i] = team_of_side(table->sides[rows->rows[i]]);
        is_consecutive &= rows->rows[i] == first + i;
    }

    /* In a serial context a spawn may move the columns while the range is in use. */
    if (!is_consecutive || rows->context->is_serial) {
        copy_rows(storage, rows);
    } else {
        storage->range.entities = table->entities + first;
        storage->range.positions = table->positions + first;
        storage->range.velocities = table->velocities + first;
        storage->range.headings = table->headings + first;
    }
    return &storage->range;
}

const MusterRange *plugin_range_open_sorted(PluginRange *storage, const Rows *rows)
{
    const Table *table = rows->table;
    const Grid *grid = table->grid;
    size_t first = (size_t)(rows->rows - grid->rows);
    size_t count = rows->count;

    describe(storage, rows);
    storage->range.positions = grid->positions + first;
    storage->range.velocities = grid->velocities + first;
    gather(storage->entities, table->entities, sizeof(MusterEntity), rows->rows, count);
    gather(storage->headings, table->headings, sizeof(MusterVec2), rows->rows, count);

    size_t i = 0;
    for (uint32_t flock = 0; i < count; flock++) {
        size_t end = CLAMP(*grid_starts(grid, flock + 1), first, first + count) - first;
        uint32_t team = team_of_side(grid->flock_sides[flock]);

        for (; i < end; i++)
            storage->teams[i] = team;
    }
    return &storage->range;
}
