#include "steering/behave.h"
#include "steering/neighbours.h"

#include <stdalign.h>
#include <string.h>

/* These keep every product finite, and a tick's move of a bounded length. */
#define MOST_FACTOR 1e6f
#define MOST_SPEED 1e4f

/* What is not a number counts as zero. */
static void evaluate_within(const Rows *rows, const MusterFormula *formula, float low, float high,
                            float *numbers)
{
    formula_evaluate(rows, formula, numbers);
    for (size_t i = 0, count = rows->count; i < count; i++)
        numbers[i] = muster_clamp(isnan(numbers[i]) ? 0 : numbers[i], low, high);
}

static void evaluate_drives(Batch *batch, const Profile *profile)
{
    if (profile->drive) {
        evaluate_within(&batch->rows, profile->drive, -MOST_FACTOR, MOST_FACTOR, batch->drives);
        return;
    }
    for (size_t i = 0; i < batch->rows.count; i++)
        batch->drives[i] = profile->mode == MUSTER_STEERING_FORCE ? 1 : batch->top_speeds[i];
}

static uint16_t find_common_state(const Rows *rows)
{
    const uint16_t *states = rows->table->states;
    uint16_t first = states ? states[rows->rows[0]] : 0;

    for (size_t i = 1; first && i < rows->count; i++) {
        if (states[rows->rows[i]] != first)
            return 0;
    }
    return first;
}

void batch_open(Batch *batch, MusterContext *context, Table *table, uint32_t first, uint32_t count)
{
    const World *world = context->world;
    const Body *body = &table->archetype->body;
    const Profile *profile = table->archetype->profile;
    const MusterFormula *speed = profile && profile->top_speed ? profile->top_speed : body->speed;

    batch->rows = world_rows(context, table, table->steering->flocks.rows + first);
    batch->rows.count = count;
    batch->workspace = &world->steering->workspaces[context->worker];
    neighbours_sum(world, table, first, count, batch->workspace);
    evaluate_within(&batch->rows, speed, 0, MOST_SPEED, batch->top_speeds);
    if (!profile)
        return;

    evaluate_drives(batch, profile);
    batch->common_state = find_common_state(&batch->rows);
    batch->steering = (MusterSteering){
        .size = sizeof(MusterSteering),
        .mode = profile->mode,
        .range = plugin_range_open(&batch->range, &batch->rows),
        .seconds = world->tick_seconds,
        .weights = batch->weights,
        .top_speeds = batch->top_speeds,
        .drives = batch->drives,
        .radius = body->radius,
        .mass = body->mass,
        .most_force = profile->most_force,
        .smoothing = profile->smoothing,
        .neighbour_radius = profile->neighbour_radius,
        .cells = world->terrain.flags,
        .width = world->terrain.width,
        .height = world->terrain.height,
    };
    batch->rows.opened = batch->steering.range;
}

static inline bool is_on_in(const Behaviour *behaviour, uint16_t state)
{
    return state > 0 && behaviour->on_in_state[state - 1];
}

/* Returns whether the behaviour is on for any entity. */
static bool weigh(Batch *batch, const Behaviour *behaviour)
{
    const Rows *rows = &batch->rows;
    float *weights = batch->weights;
    size_t count = rows->count;

    evaluate_within(rows, behaviour->weight, -MOST_FACTOR, MOST_FACTOR, weights);

    if (behaviour->when) {
        float holds[MUSTER_RANGE_MAX];

        formula_evaluate(rows, behaviour->when, holds);
        for (size_t i = 0; i < count; i++)
            weights[i] = formula_is_true(holds[i]) ? weights[i] : 0;
    }

    /* Most ranges are all in one state, which then decides for all. */
    if (behaviour->on_in_state && !is_on_in(behaviour, batch->common_state)) {
        for (size_t i = 0; i < count; i++)
            weights[i] = is_on_in(behaviour, rows->table->states[rows->rows[i]]) ? weights[i] : 0;
    }

    for (size_t i = 0; i < count; i++) {
        if (weights[i] != 0)
            return true;
    }
    return false;
}

G_ALWAYS_INLINE static inline void call_with_memory(const Batch *batch, const Urge *urge,
                                                    size_t size, MusterSteering *steering,
                                                    MusterVec2 *results)
{
    alignas(max_align_t) uint8_t memory[MUSTER_RANGE_MAX * MUSTER_BEHAVIOUR_MAX_MEMORY];
    const uint32_t *rows = batch->rows.rows;
    size_t count = batch->rows.count;
    uint8_t *column = urge->memory;

    for (size_t i = 0; i < count; i++)
        memcpy(memory + i * size, column + rows[i] * size, size);

    steering->memory = memory;
    urge->info->steer(steering, urge->behaviour->variant.settings, results);
    steering->memory = NULL;
    if (batch->rows.context->is_read_only)
        return;

    for (size_t i = 0; i < count; i++) {
        if (batch->weights[i] != 0)
            memcpy(column + rows[i] * size, memory + i * size, size);
    }
}

static void call(const Batch *batch, const Urge *urge, MusterSteering *steering,
                 MusterVec2 *results)
{
    size_t size = urge->info->memory_size;

    /* A copy of a known size is one instruction, and most behaviours remember one vector. */
    if (size == sizeof(MusterVec2))
        call_with_memory(batch, urge, sizeof(MusterVec2), steering, results);
    else if (size > 0)
        call_with_memory(batch, urge, size, steering, results);
    else
        urge->info->steer(steering, urge->behaviour->variant.settings, results);
}

static MusterNeighbours neighbours_of(const Workspace *workspace, uint32_t filter)
{
    const FlockMeans *means = &workspace->means[filter];

    return (MusterNeighbours){workspace->sums[filter].count, means->centres, means->velocities,
                              means->repulsions};
}

void batch_behave(Batch *batch, const Urge *urge, MusterVec2 *sums)
{
    const MusterContext *context = batch->rows.context;
    uint32_t count = batch->rows.count;
    MusterVec2 results[MUSTER_RANGE_MAX];
    MusterSteering steering = batch->steering;
    MusterNeighbours neighbours;

    if (!weigh(batch, urge->behaviour))
        return;

    steering.filter = &urge->behaviour->filter;
    steering.site = urge->site;
    if (urge->filter != MUSTER_NONE) {
        neighbours = neighbours_of(batch->workspace, urge->filter);
        steering.neighbours = &neighbours;
    }

    memset(results, 0, count * sizeof *results);

    int64_t started = timesheet_start(context->plugin_times);
    call(batch, urge, &steering, results);
    timesheet_stop(context->plugin_times, urge->info->id, started);
    context->world->steering->kernel->add_results(steering.mode, results, batch->weights, count,
                                                  sums);
}
