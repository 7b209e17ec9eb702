/* Decides each mobile body's motion, from its behaviours, its order and the bodies that it touches.
 */
#include "base/gather.h"
#include "nav/braking.h"
#include "nav/columns.h"
#include "nav/order.h"
#include "steering/claims.h"
#include "steering/errands.h"
#include "steering/steering.h"

/* Bodies that are squeezed this hard may be on one point, where no push has a direction. */
#define JAMMED_SQUEEZE 8.0f
#define JAMMED_SHAKE_IN_RADII 0.5f
#define JAMMED_SITE 0x6a616d6du

/* The velocity that the entity's order asks for. False if it has none. */
static inline bool ordered_velocity(const Batch *batch, size_t lane, MusterVec2 *velocity)
{
    const Order *order = &table_orders(batch->rows.table)[batch->rows.rows[lane]];

    if (order->kind == ORDER_NONE)
        return false;

    *velocity = muster_scale(order->direction, batch->top_speeds[lane]);
    return true;
}

static void obey(const Batch *batch, Vectors *velocities)
{
    const Table *table = batch->rows.table;

    for (size_t i = 0; table_orders(table) && i < batch->rows.count; i++) {
        MusterVec2 wanted;

        if (ordered_velocity(batch, i, &wanted))
            vectors_set(velocities, i, wanted);
    }
}

/* An order is one more urge, and the drive factor does not apply to it. */
static void add_orders(const Batch *batch, const Profile *profile, Vectors *sums)
{
    for (size_t i = 0; table_orders(batch->rows.table) && i < batch->rows.count; i++) {
        MusterVec2 wanted;

        if (!ordered_velocity(batch, i, &wanted))
            continue;
        if (profile->mode == MUSTER_STEERING_FORCE)
            wanted = muster_sub(wanted, batch->steering.range->velocities[i]);
        vectors_set(sums, i,
                    muster_add(vectors_get(sums, i), muster_scale(wanted, profile->order_weight)));
    }
}

/* A vehicle that travels uses all the force that it needs. Afterwards it brakes, if nothing else
 * moves it. */
static void drive_firmly(const Batch *batch, const Profile *profile, Vectors *forces)
{
    const Table *table = batch->rows.table;
    uint8_t *is_parking = steering_columns(table)->is_parking;
    float gain = braking_gain(table->archetype);
    float stopping = batch->steering.mass / batch->steering.seconds;

    /* More than this would swing the velocity past the one that is wanted within a tick. */
    gain = muster_clamp(stopping / muster_max(profile->order_weight, 1), 1, gain);

    for (size_t i = 0; i < batch->rows.count; i++) {
        uint32_t row = batch->rows.rows[i];
        OrderKind order = table_orders(table)[row].kind;

        if (order != ORDER_NONE)
            is_parking[row] = order == ORDER_TRAVEL;
        if (order == ORDER_TRAVEL)
            vectors_set(forces, i, muster_scale(vectors_get(forces, i), gain));
        else if (is_parking[row] && forces->x[i] == 0 && forces->y[i] == 0)
            vectors_set(forces, i, muster_scale(batch->steering.range->velocities[i], -stopping));
    }
}

/* Turns the forces into velocities. */
static void accelerate(const Batch *batch, const Profile *profile, Vectors *forces)
{
    float seconds = batch->steering.seconds;
    float kept = 1 / (1 + profile->drag * seconds);

    for (size_t i = 0; i < batch->rows.count; i++) {
        MusterVec2 force = muster_limit(vectors_get(forces, i), profile->most_force);
        MusterVec2 gain = muster_scale(force, seconds / batch->steering.mass);

        vectors_set(forces, i,
                    muster_scale(muster_add(batch->steering.range->velocities[i], gain), kept));
    }
}

/* Adds a behaviour to the sums, and unless it flocks, to the purposes too. */
static void behave_with_purpose(Batch *batch, const Urge *urge, Vectors *sums, Vectors *purposes)
{
    Vectors before = *sums;

    batch_behave(batch, urge, sums);
    for (size_t i = 0; urge->filter == MUSTER_NONE && i < batch->rows.count; i++) {
        purposes->x[i] += sums->x[i] - before.x[i];
        purposes->y[i] += sums->y[i] - before.y[i];
    }
}

/* `purposes` may be NULL. */
static void follow_profile(Batch *batch, const MotionLoops *loops, Vectors *velocities,
                           Vectors *purposes)
{
    const SteeringColumns *columns = steering_columns(batch->rows.table);
    const Profile *profile = batch->rows.table->archetype->profile;

    for (uint32_t i = 0; i < columns->urge_count; i++) {
        if (purposes)
            behave_with_purpose(batch, &columns->urges[i], velocities, purposes);
        else
            batch_behave(batch, &columns->urges[i], velocities);
    }
    loops->scale(velocities, batch->drives, batch->rows.count);
    add_orders(batch, profile, velocities);
    if (columns->is_parking)
        drive_firmly(batch, profile, velocities);

    if (profile->mode == MUSTER_STEERING_FORCE) {
        accelerate(batch, profile, velocities);
    } else if (profile->smoothing > 0) {
        float share = batch->steering.seconds / (profile->smoothing + batch->steering.seconds);

        loops->limit(velocities, batch->top_speeds, batch->rows.count);
        loops->smooth(velocities, batch->steering.range->velocities, share, batch->rows.count);
    }
}

/* Flocking would keep a traveller that has claimed the right of way from ever using it. */
static void insist(const Batch *batch, Vectors *velocities)
{
    const Table *table = batch->rows.table;

    for (size_t i = 0; i < batch->rows.count; i++) {
        Found body = {batch->rows.table, batch->rows.rows[i]};
        MusterVec2 wanted;

        if (steering_columns(table)->standings[body.row] && is_travelling(body) &&
            ordered_velocity(batch, i, &wanted))
            vectors_set(velocities, i, wanted);
    }
}

/* With nowhere to go, a drifting body goes the way it faces. It bounces off other bodies. */
static void drift(const Batch *batch, Vectors *velocities)
{
    const ContactSums *contacts = &batch->workspace->contacts;
    const Table *table = batch->rows.table;

    for (size_t i = 0; i < batch->rows.count; i++) {
        uint32_t row = batch->rows.rows[i];
        MusterVec2 normal = muster_normalize(muster_vec2(contacts->push_x[i], contacts->push_y[i]));
        MusterVec2 direction = muster_normalize(vectors_get(velocities, i));

        if (muster_dot(direction, direction) == 0)
            direction = muster_normalize(table->velocities[row]);
        if (muster_dot(direction, direction) == 0)
            direction = table->headings[row];

        float into = muster_min(muster_dot(direction, normal), 0);
        direction = muster_sub(direction, muster_scale(normal, 2 * into));
        vectors_set(velocities, i, muster_scale(direction, batch->top_speeds[i]));
    }
}

static void shake_the_jammed(const Batch *batch, MusterVec2 *steps)
{
    const Table *table = batch->rows.table;
    float length = JAMMED_SHAKE_IN_RADII * table->archetype->body.radius;

    for (size_t i = 0; i < batch->rows.count; i++) {
        if (!(batch->workspace->contacts.squeeze[i] > JAMMED_SQUEEZE))
            continue;

        MusterEntity entity = table->entities[batch->rows.rows[i]];
        float turns = world_random(batch->rows.context->world, entity, JAMMED_SITE);
        steps[i] =
            muster_add(steps[i], muster_scale(muster_direction(2 * MUSTER_PI * turns), length));
    }
}

/* The stage's rows count in the sorted order, so that a range's entities stand near each other. */
static void steer_range(const Rows *sorted, void *data)
{
    const World *world = sorted->context->world;
    const MotionLoops *loops = world->kernel->motions;
    Table *table = sorted->table;
    uint32_t count = sorted->count;
    Vectors velocities = {0};
    MusterVec2 last[MUSTER_RANGE_MAX];
    Motions motions;
    Batch batch;

    batch_open(&batch, sorted->context, table, sorted->rows[0], count);

    if (steering_columns(table)->filter_count > 0 && claims_looks_at_crowds(world)) {
        Vectors purposes = {0};

        follow_profile(&batch, loops, &velocities, &purposes);
        claims_raise_repelled(&batch, &purposes);
    } else if (table->archetype->profile) {
        follow_profile(&batch, loops, &velocities, NULL);
    } else {
        obey(&batch, &velocities);
    }
    if (table_can_insist(table))
        insist(&batch, &velocities);
    if (table->archetype->body.bounces)
        drift(&batch, &velocities);

    loops->limit(&velocities, batch.top_speeds, count);
    gather(last, table->real_velocities, sizeof *last, batch.rows.rows, count);
    if (loops->give_way(&batch.workspace->contacts, &velocities, last,
                        table->archetype->body.radius, world->tick_seconds, JAMMED_SQUEEZE, count,
                        &motions))
        shake_the_jammed(&batch, motions.steps);

    claims_raise(&batch, &motions);
    scatter(motions.velocities, steering_columns(table)->velocities, sizeof(MusterVec2),
            batch.rows.rows, count);
    scatter(motions.steps, steering_columns(table)->steps, sizeof(MusterVec2), batch.rows.rows,
            count);
}

static bool is_steered(const Table *table, void *data)
{
    return table_is_mobile(table);
}

void steering_steer(World *world)
{
    for (uint32_t i = 0; i < world->table_count; i++) {
        if (steering_columns(&world->tables[i]))
            grid_refresh(world, &world->tables[i]);
    }
    if (claims_looks_at_crowds(world))
        errands_clear(world);
    world_run(world, &(Stage){.wants = is_steered, .run = steer_range});
    if (claims_looks_at_crowds(world))
        errands_review_held(world);
    claims_settle(world);
}
