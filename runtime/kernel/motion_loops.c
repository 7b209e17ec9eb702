/* All but the first of these are left to the compiler's vectoriser. */
#include "kernel/motion_loops.h"
#include "kernel/lanes.h"

#include <float.h>

/* More than the square of a vector that was scaled to a length of 1. */
#define ROUNDED_UNIT_SQUARE 1.00001f

/* The share of an overlap that is undone in a tick. Any more, and a packed crowd shakes. */
#define CONTACT_STIFFNESS 0.6f

/* A squeezed body has more and stiffer contacts, so each must count for less. */
#define SOFTENING 0.33f

#define PACKED_SPACING_IN_RADII 1.7f

/* The squeeze at which a body stops pressing on. It keeps those at the back of a crowd from
 * crushing those at the front. */
#define STALLING_SQUEEZE 0.6f

/* A body that is pushed back steps right by this share of the push, so that two never deadlock. */
#define SIDESTEP 0.3f

/* A body in contact takes this share of a step that undoes its last, or a fast one would shake. */
#define SHAKE_DAMPING 0.5f

/* Slower than this, in tiles a second, a body keeps its heading. */
#define LEAST_TURNING_SPEED 0.05f

static void add_results(MusterSteeringMode mode, const MusterVec2 *results, const float *weights,
                        uint32_t count, Vectors *sums)
{
    Lanes most = lanes_fill(mode == MUSTER_STEERING_VELOCITY ? ROUNDED_UNIT_SQUARE : FLT_MAX);

    for (size_t i = 0; i < count; i += LANES) {
        LaneVectors result = lanes_load_vectors(results + i);
        Lanes square = result.x * result.x + result.y * result.y;
        LaneMask is_finite = lanes_less(square, lanes_fill(INFINITY));
        LaneMask is_long = lanes_less(most, square);
        Lanes factor = lanes_load(weights + i);

        /* Many behaviours never give more than a unit vector. */
        if (lanes_any(is_long))
            factor = lanes_choose(is_long, factor / lanes_sqrt(square), factor);
        lanes_add_to(sums->x + i, lanes_keep(is_finite, result.x * factor));
        lanes_add_to(sums->y + i, lanes_keep(is_finite, result.y * factor));
    }
}

static void scale(Vectors *restrict vectors, const float *restrict factors, uint32_t count)
{
    for (size_t i = 0; i < count; i++) {
        vectors->x[i] *= factors[i];
        vectors->y[i] *= factors[i];
    }
}

static void limit(Vectors *restrict vectors, const float *restrict most, uint32_t count)
{
    for (size_t i = 0; i < count; i++) {
        float x = vectors->x[i];
        float y = vectors->y[i];
        float length = sqrtf(x * x + y * y);
        float factor = muster_min(most[i] / length, 1);

        /* What is all but at rest comes to rest. */
        bool is_kept = (length > 1e-5f) & (length < INFINITY);

        vectors->x[i] = is_kept ? x * factor : 0;
        vectors->y[i] = is_kept ? y * factor : 0;
    }
}

static void smooth(Vectors *restrict vectors, const MusterVec2 *restrict before, float share,
                   uint32_t count)
{
    for (size_t i = 0; i < count; i++) {
        vectors->x[i] = before[i].x + (vectors->x[i] - before[i].x) * share;
        vectors->y[i] = before[i].y + (vectors->y[i] - before[i].y) * share;
    }
}

static bool give_way(const ContactSums *restrict contacts, const Vectors *restrict velocities,
                     const MusterVec2 *restrict last, float radius, float seconds, float jammed,
                     uint32_t count, Motions *restrict motions)
{
    float per_spacing = 1 / (PACKED_SPACING_IN_RADII * radius);
    uint32_t jammed_count = 0;

    for (size_t i = 0; i < count; i++) {
        float x = velocities->x[i];
        float y = velocities->y[i];
        float per_speed = 1 / sqrtf(muster_max(x * x + y * y, 1e-6f));
        float squeeze = contacts->squeeze[i];
        float forwards = (contacts->push_x[i] * x + contacts->push_y[i] * y) * per_speed;

        /* What presses from behind does not hold a body up, and what is ahead counts double. */
        float held = squeeze - forwards * per_spacing;
        float moving = (1 - muster_clamp(held * (1 / STALLING_SQUEEZE), 0, 1)) * seconds;

        float stiffness = CONTACT_STIFFNESS / 2 / (1 + squeeze * SOFTENING);
        float push_x = contacts->push_x[i] * stiffness;
        float push_y = contacts->push_y[i] * stiffness;
        float aside = SIDESTEP * muster_max(-forwards, 0) * stiffness * per_speed;

        float step_x = x * moving + push_x - y * aside;
        float step_y = y * moving + push_y + x * aside;
        bool shakes = (squeeze > LEAST_SQUEEZE) & (step_x * last[i].x + step_y * last[i].y < 0);
        float damping = shakes ? SHAKE_DAMPING : 1;

        motions->velocities[i].x = x;
        motions->velocities[i].y = y;
        motions->steps[i].x = step_x * damping;
        motions->steps[i].y = step_y * damping;
        jammed_count += squeeze > jammed;
    }
    return jammed_count > 0;
}

static uint32_t advance(MusterVec2 *restrict positions, MusterVec2 *restrict real_velocities,
                        const MusterVec2 *restrict steps, const uint8_t *restrict costs,
                        Advance limits, uint32_t count, uint32_t *restrict left)
{
    uint32_t left_count = 0;

    for (size_t i = 0; i < count; i++) {
        float cost = costs[i];
        float pace = limits.plain_cost / muster_max(cost, 1);
        float room = cost > 0 ? limits.room : 0;
        float x = steps[i].x * pace;
        float y = steps[i].y * pace;
        bool fits = (fabsf(x) < room) & (fabsf(y) < room);

        positions[i].x += fits ? x : 0;
        positions[i].y += fits ? y : 0;
        real_velocities[i].x = fits ? x * limits.tick_rate : 0;
        real_velocities[i].y = fits ? y * limits.tick_rate : 0;
        left[i] = !fits;
        left_count += !fits;
    }

    for (uint32_t i = 0, listed = 0; listed < left_count; i++) {
        uint32_t is_left = left[i];

        left[listed] = i;
        listed += is_left;
    }
    return left_count;
}

static void face(MusterVec2 *restrict headings, const MusterVec2 *restrict velocities,
                 uint32_t count)
{
    for (size_t i = 0; i < count; i++) {
        float x = velocities[i].x;
        float y = velocities[i].y;
        float old_x = headings[i].x;
        float old_y = headings[i].y;
        float speed = sqrtf(x * x + y * y);
        float factor = 1 / muster_max(speed, LEAST_TURNING_SPEED);
        float kept = speed < LEAST_TURNING_SPEED ? 1 : 0;

        headings[i].x = old_x * kept + x * factor * (1 - kept);
        headings[i].y = old_y * kept + y * factor * (1 - kept);
    }
}

static void turn(MusterVec2 *restrict headings, const MusterVec2 *restrict wanted, MusterVec2 most,
                 uint32_t count)
{
    for (size_t i = 0; i < count; i++) {
        MusterVec2 from = {headings[i].x, headings[i].y};
        MusterVec2 to = {wanted[i].x, wanted[i].y};
        MusterVec2 ahead = muster_scale(from, most.x);
        MusterVec2 aside = muster_scale(muster_vec2(-from.y, from.x), most.y);

        /* GCC 12 would fuse the products of muster_rotate here, and so round them otherwise. */
        MusterVec2 turned = muster_normalize(
            muster_add(ahead, muster_cross(from, to) < 0 ? muster_scale(aside, -1) : aside));
        bool arrives = muster_dot(from, to) >= most.x;

        headings[i].x = arrives ? to.x : turned.x;
        headings[i].y = arrives ? to.y : turned.y;
    }
}

const MotionLoops AT_THIS_WIDTH(motion_loops) = {
    .add_results = add_results,
    .scale = scale,
    .limit = limit,
    .smooth = smooth,
    .give_way = give_way,
    .advance = advance,
    .face = face,
    .turn = turn,
};
