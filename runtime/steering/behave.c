#include "steering/behave.h"
#include "base/gather.h"
#include "nav/manners.h"
#include "sense/machines.h"
#include "steering/neighbours.h"

#include <stdalign.h>
#include <string.h>

/* Weights and factors are capped at this, which keeps every product of them finite. */
#define MOST_FACTOR 1e6f

/* What is not a number counts as zero. */
static void evaluate_within(const Rows *rows, const MusterFormula *formula, float low, float high,
                            float *numbers)
{
    const PointLoops *loops = rows->context->world->kernel->points;

    if (formula && formula->operation == OP_CONSTANT) {
        loops->fill(numbers, rows->count, muster_clamp(formula->constant, low, high));
    } else {
        formula_evaluate(rows, formula, numbers);
        loops->clamp(numbers, rows->count, low, high);
    }
}

static void evaluate_drives(Batch *batch, const Profile *profile)
{
    const Rows *rows = &batch->rows;

    if (profile->drive)
        evaluate_within(rows, profile->drive, -MOST_FACTOR, MOST_FACTOR, batch->drives);
    else if (profile->mode == MUSTER_STEERING_FORCE)
        rows->context->world->kernel->points->fill(batch->drives, rows->count, 1);
    else
        memcpy(batch->drives, batch->top_speeds, rows->count * sizeof *batch->drives);
}

static void find_states(Batch *batch, uint32_t machine)
{
    const Rows *rows = &batch->rows;

    if (batch->machine == machine)
        return;

    batch->machine = machine;
    gather(batch->states, table_machines(rows->table)[machine].states, sizeof *batch->states,
           rows->rows, rows->count);
    batch->common_state =
        are_all_equal(batch->states, sizeof *batch->states, rows->count) ? batch->states[0] : 0;
}

void batch_open(Batch *batch, MusterContext *context, Table *table, uint32_t first, uint32_t count)
{
    const World *world = context->world;
    const Body *body = &table->archetype->body;
    const Profile *profile = table->archetype->profile;

    batch->rows = world_rows(context, table, table->grid->rows + first);
    batch->rows.count = count;
    batch->workspace = &steering_of(world)->workspaces[context->worker];
    neighbours_sum(world, table, first, count, batch->workspace);
    evaluate_within(&batch->rows, archetype_top_speed(table->archetype), 0, MOST_SPEED,
                    batch->top_speeds);
    if (!profile)
        return;

    evaluate_drives(batch, profile);
    batch->machine = MUSTER_NONE;
    batch->steering = (MusterSteering){
        .size = sizeof(MusterSteering),
        .mode = profile->mode,
        .range = plugin_range_open_sorted(&batch->range, &batch->rows),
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

static void switch_off_by_state(Batch *batch, const Behaviour *behaviour)
{
    uint32_t state_count =
        batch->rows.table->archetype->machines[behaviour->machine]->state_names.count;
    size_t count = batch->rows.count;

    /* A pass in vectors for each state is quicker than a look at each entity's. */
    for (uint32_t state = 0; state <= state_count; state++) {
        if (is_on_in(behaviour, (uint16_t)state))
            continue;
        for (size_t i = 0; i < count; i++)
            batch->weights[i] = batch->states[i] == (uint16_t)state ? 0 : batch->weights[i];
    }
}

/* Returns the number of entities for which the behaviour is on. */
static uint32_t weigh(Batch *batch, const Behaviour *behaviour)
{
    const Rows *rows = &batch->rows;
    const PointLoops *loops = rows->context->world->kernel->points;
    float *weights = batch->weights;
    size_t count = rows->count;

    evaluate_within(rows, behaviour->weight, -MOST_FACTOR, MOST_FACTOR, weights);

    if (behaviour->when) {
        float holds[MUSTER_RANGE_MAX];

        formula_evaluate(rows, behaviour->when, holds);
        for (size_t i = 0; i < count; i++)
            weights[i] = formula_is_true(holds[i]) ? weights[i] : 0;
    }

    if (behaviour->on_in_state) {
        find_states(batch, behaviour->machine);

        /* Most ranges are all in one state, which then decides for all. */
        if (!is_on_in(behaviour, batch->common_state))
            switch_off_by_state(batch, behaviour);
    }
    return loops->count_true(weights, rows->count);
}

G_ALWAYS_INLINE static inline void call_with_memory(const Batch *batch, const Urge *urge,
                                                    size_t size, bool is_on_for_all,
                                                    MusterSteering *steering, MusterVec2 *results)
{
    alignas(max_align_t) uint8_t memory[MUSTER_RANGE_MAX * MUSTER_BEHAVIOUR_MAX_MEMORY];
    const uint32_t *rows = batch->rows.rows;
    size_t count = batch->rows.count;
    uint8_t *column = urge->memory;

    gather(memory, column, size, rows, count);
    steering->memory = memory;
    urge->info->steer(steering, urge->behaviour->variant.settings, results);
    steering->memory = NULL;
    if (batch->rows.context->is_read_only)
        return;

    if (is_on_for_all) {
        scatter(memory, column, size, rows, count);
        return;
    }
    for (size_t i = 0; i < count; i++) {
        if (batch->weights[i] != 0)
            memcpy(column + rows[i] * size, memory + i * size, size);
    }
}

static void call(const Batch *batch, const Urge *urge, bool is_on_for_all, MusterSteering *steering,
                 MusterVec2 *results)
{
    size_t size = urge->info->memory_size;

    /* A copy of a known size is one instruction, and most behaviours remember one vector. */
    if (size == sizeof(MusterVec2))
        call_with_memory(batch, urge, sizeof(MusterVec2), is_on_for_all, steering, results);
    else if (size > 0)
        call_with_memory(batch, urge, size, is_on_for_all, steering, results);
    else
        urge->info->steer(steering, urge->behaviour->variant.settings, results);
}

static MusterNeighbours neighbours_of(const Workspace *workspace, uint32_t filter)
{
    const FlockMeans *means = workspace->means[filter];

    return (MusterNeighbours){means->counts, means->centres, means->velocities, means->repulsions};
}

void batch_behave(Batch *batch, const Urge *urge, Vectors *sums)
{
    const MusterContext *context = batch->rows.context;
    uint32_t count = batch->rows.count;
    MusterSteering steering = batch->steering;
    MusterNeighbours neighbours;

    uint32_t on_count = weigh(batch, urge->behaviour);
    if (on_count == 0)
        return;

    steering.filter = &urge->behaviour->filter;
    steering.site = urge->site;
    if (urge->filter != MUSTER_NONE) {
        neighbours = neighbours_of(batch->workspace, urge->filter);
        steering.neighbours = &neighbours;
    }

    MusterVec2 results[MUSTER_RANGE_MAX];
    context->world->kernel->points->fill(&results->x,
                                         2 * MIN(count + KERNEL_MOST_LANES, MUSTER_RANGE_MAX), 0);

    int64_t started = timesheet_start(context->plugin_times);
    call(batch, urge, on_count == count, &steering, results);
    timesheet_stop(context->plugin_times, urge->info->id, started);

    /* A behaviour often has nothing to react to. */
    if (results[0].x != 0 || results[0].y != 0 || !are_all_equal(results, sizeof *results, count))
        context->world->kernel->motions->add_results(steering.mode, results, batch->weights, count,
                                                     sums);
}
