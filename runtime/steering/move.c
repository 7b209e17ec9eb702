/* Carries out the motions that steering decided, and turns bodies to face. */
#include "base/gather.h"
#include "nav/order.h"
#include "steering/collide.h"
#include "steering/columns.h"
#include "steering/steering.h"
#include "world/stage.h"

/* More than the rounding of a coordinate on the largest map. */
#define ROOM_MARGIN 0.002f

#define RESTING (ENTITY_DEAD | ENTITY_DORMANT)

/* An order to face comes before the way that a body moves. */
static void face_as_ordered(const Rows *rows, MusterVec2 *wanted)
{
    const Table *table = rows->table;

    for (size_t i = 0; table_orders(table) && i < rows->count; i++) {
        uint32_t row = rows->rows[i];
        MusterVec2 facing = table_orders(table)[row].facing;

        if (muster_dot(facing, facing) > 0 && !(table->flags[row] & RESTING))
            wanted[i] = facing;
    }
}

static void turn(const Rows *rows)
{
    const World *world = rows->context->world;
    const MotionLoops *loops = world->kernel->motions;
    const Table *table = rows->table;
    float degrees = table->archetype->body.turn_rate * world->tick_seconds;
    bool is_gradual = degrees > 0 && degrees < 180;
    MusterVec2 *headings = table->headings + rows->rows[0];
    MusterVec2 spare[MUSTER_RANGE_MAX];
    MusterVec2 *wanted =
        is_gradual ? memcpy(spare, headings, rows->count * sizeof *spare) : headings;

    if (table_is_mobile(table))
        loops->face(wanted, table->velocities + rows->rows[0], rows->count);
    face_as_ordered(rows, wanted);
    if (is_gradual)
        loops->turn(headings, wanted, muster_direction(muster_radians(degrees)), rows->count);
}

/* Returns the step that it makes. Being put somewhere else adds nothing to that. */
static MusterVec2 move_near_walls(const Terrain *terrain, const Table *table, uint32_t row,
                                  uint32_t cell)
{
    const Body *body = &table->archetype->body;
    MusterVec2 from = table->positions[row];
    MusterVec2 step = muster_scale(steering_columns(table)->steps[row],
                                   MUSTER_PLAIN_COST / (float)terrain->costs[cell]);

    if (collide_is_clear(terrain, from, muster_add(from, step), body->radius)) {
        table->positions[row] = muster_add(from, step);
        return step;
    }

    Slide slide = collide_slide(terrain, from, step, body->radius);
    float into = muster_min(muster_dot(table->velocities[row], slide.normal), 0);
    MusterVec2 lost = muster_scale(slide.normal, body->bounces ? 2 * into : into);

    table->positions[row] = slide.position;
    table->velocities[row] = muster_sub(table->velocities[row], lost);
    return muster_limit(muster_sub(slide.position, from), muster_length(step));
}

static void take_velocities(const Rows *rows)
{
    const Table *table = rows->table;
    uint32_t first = rows->rows[0];
    const uint8_t *flags = table->flags + first;
    uint8_t present = 0;

    memcpy(table->velocities + first, steering_columns(table)->velocities + first,
           rows->count * sizeof(MusterVec2));

    for (size_t i = 0, count = rows->count; i < count; i++)
        present |= flags[i];
    for (size_t i = 0; present & RESTING && i < rows->count; i++) {
        if (flags[i] & RESTING)
            table->velocities[first + i] = steering_columns(table)->steps[first + i] =
                muster_vec2(0, 0);
    }
}

/* Most bodies have open cells all round, and move in vectors. The rest go one by one. */
static void take_steps(const Rows *rows)
{
    const World *world = rows->context->world;
    const Terrain *terrain = &world->terrain;
    const Table *table = rows->table;
    const Cells map = {{0, 0}, {1, 1}, (uint32_t)terrain->width, (uint32_t)terrain->height};
    uint32_t first = rows->rows[0];
    uint32_t count = rows->count;
    uint32_t cells[MUSTER_RANGE_MAX];
    uint8_t costs[MUSTER_RANGE_MAX];
    uint32_t left[MUSTER_RANGE_MAX];

    world->kernel->points->locate(&map, map.columns, table->positions + first, count, cells);
    gather(costs, terrain->open_costs, sizeof *costs, cells, count);

    const Advance advance = {MUSTER_PLAIN_COST, 1 - ROOM_MARGIN - table->archetype->body.radius,
                             1 / world->tick_seconds};
    uint32_t left_count = world->kernel->motions->advance(
        table->positions + first, table->real_velocities + first,
        steering_columns(table)->steps + first, costs, advance, count, left);

    for (uint32_t i = 0; i < left_count; i++) {
        uint32_t row = first + left[i];

        if (!(table->flags[row] & RESTING))
            table->real_velocities[row] = muster_scale(
                move_near_walls(terrain, table, row, cells[left[i]]), advance.tick_rate);
    }
}

static bool moves_or_aims(const Table *table, void *data)
{
    return table_is_mobile(table) ||
           (table_orders(table) && table->archetype->body.kind == BODY_STATIC);
}

static void move_or_aim(const Rows *rows, void *data)
{
    bool is_mobile = table_is_mobile(rows->table);

    if (is_mobile)
        take_velocities(rows);
    turn(rows);
    if (is_mobile)
        take_steps(rows);
}

void steering_move(World *world)
{
    world_run(world, &(Stage){.wants = moves_or_aims, .run = move_or_aim});

    for (uint32_t i = 0; i < world->table_count; i++) {
        if (table_is_mobile(&world->tables[i]))
            world->tables[i].is_grid_stale = true;
    }
}
