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
        numbers[i] = isnan(numbers[i]) ? 0 : muster_clamp(numbers[i], low, high);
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
}

/* Returns whether the behaviour is on for any entity. */
static bool weigh(const Rows *rows, const Behaviour *behaviour, float *weights)
{
    size_t count = rows->count;

    evaluate_within(rows, behaviour->weight, -MOST_FACTOR, MOST_FACTOR, weights);

    if (behaviour->when) {
        float holds[MUSTER_RANGE_MAX];

        formula_evaluate(rows, behaviour->when, holds);
        for (size_t i = 0; i < count; i++)
            weights[i] = formula_is_true(holds[i]) ? weights[i] : 0;
    }

    if (behaviour->on_in_state) {
        for (size_t i = 0; i < count; i++) {
            uint16_t state = rows->table->states[rows->rows[i]];

            if (state == 0 || !behaviour->on_in_state[state - 1])
                weights[i] = 0;
        }
    }

    for (size_t i = 0; i < count; i++) {
        if (weights[i] != 0)
            return true;
    }
    return false;
}

/* A copy of a known size is one instruction, and most behaviours remember one vector. */
static inline void copy_memory(uint8_t *to, const uint8_t *from, size_t size)
{
    if (size == sizeof(MusterVec2))
        memcpy(to, from, sizeof(MusterVec2));
    else
        memcpy(to, from, size);
}

static void recall(const Rows *rows, const Urge *urge, uint8_t *restrict memory)
{
    size_t size = urge->info->memory_size;

    for (size_t i = 0; i < rows->count; i++)
        copy_memory(memory + i * size, urge->memory + rows->rows[i] * size, size);
}

static void remember(const Batch *batch, const Urge *urge, const uint8_t *memory)
{
    const uint32_t *rows = batch->rows.rows;
    uint8_t *column = urge->memory;
    size_t size = urge->info->memory_size;

    for (size_t i = 0, count = batch->rows.count; i < count; i++) {
        if (batch->weights[i] != 0)
            copy_memory(column + rows[i] * size, memory + i * size, size);
    }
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
    alignas(max_align_t) uint8_t memory[MUSTER_RANGE_MAX * MUSTER_BEHAVIOUR_MAX_MEMORY];
    MusterVec2 results[MUSTER_RANGE_MAX];
    MusterSteering steering = batch->steering;
    MusterNeighbours neighbours;

    if (!weigh(&batch->rows, urge->behaviour, batch->weights))
        return;

    steering.filter = &urge->behaviour->filter;
    steering.site = urge->site;
    if (urge->filter != MUSTER_NONE) {
        neighbours = neighbours_of(batch->workspace, urge->filter);
        steering.neighbours = &neighbours;
    }
    if (urge->memory) {
        recall(&batch->rows, urge, memory);
        steering.memory = memory;
    }

    memset(results, 0, count * sizeof *results);
    urge->info->steer(&steering, urge->behaviour->variant.settings, results);

    if (urge->memory && !context->is_read_only)
        remember(batch, urge, memory);
    context->world->steering->kernel->add_results(steering.mode, results, batch->weights, count,
                                                  sums);
}
