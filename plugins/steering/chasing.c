/* The behaviours that go towards or away from one thing. */
#include "quarry.h"

/* Nearer than this to its goal, a body has arrived. */
#define ARRIVED_WITHIN 0.01f

typedef struct Chase {
    Aim aim;
    float slowing;
    const MusterFormula *look_ahead;
} Chase;

static const MusterSetting seek_settings[] = {
    AIM_SETTINGS(Chase, NULL),
    {0},
};

static const MusterSetting arrive_settings[] = {
    AIM_SETTINGS(Chase, NULL),
    {.name = "slowing",
     .type = MUSTER_SETTING_FLOAT,
     .label = MUSTER_TEXT("Slowing distance"),
     .unit = MUSTER_TEXT("tiles"),
     .help = MUSTER_TEXT("Where it starts to slow. A body that needs more room starts sooner."),
     .initial = "2",
     .min = 0.01,
     .max = 50,
     MUSTER_AT(Chase, slowing)},
    {0},
};

static const MusterSetting pursuit_settings[] = {
    AIM_SETTINGS(Chase, NULL),
    {.name = "look_ahead",
     .type = MUSTER_SETTING_FORMULA,
     .label = MUSTER_TEXT("Look-ahead"),
     .help = MUSTER_TEXT(
         "How much of the target's movement it foresees. At 0 it goes by where the target is now."),
     .initial = "1",
     .max = 2,
     MUSTER_AT(Chase, look_ahead)},
    {0},
};

static const MusterSetting dodge_settings[] = {
    AIM_SETTINGS(Chase, "5"),
    {0},
};

/* Where the quarry will be when the two could meet. */
static MusterVec2 predict(const MusterSteering *steering, uint32_t index, const Quarry *quarry,
                          float look_ahead)
{
    float distance = muster_distance(quarry->point, steering->range->positions[index]);
    float closing = steering->top_speeds[index] + muster_length(quarry->velocity);
    float seconds = closing > 0 ? look_ahead * distance / closing : 0;

    return muster_add(quarry->point, muster_scale(quarry->velocity, seconds));
}

/* `sign` is 1 to go towards the quarry, and -1 to go away. */
static void chase(const MusterSteering *steering, const Chase *settings, float sign,
                  MusterVec2 *results)
{
    const MusterRange *range = steering->range;
    Quarry quarries[MUSTER_RANGE_MAX];
    float look_aheads[MUSTER_RANGE_MAX];

    quarries_find(steering, &settings->aim, quarries);
    sim->evaluate(range, settings->look_ahead, look_aheads);

    for (uint32_t i = 0; i < range->count; i++) {
        if (!quarries[i].is_found)
            continue;

        MusterVec2 point = predict(steering, i, &quarries[i], look_aheads[i]);
        MusterVec2 direction = muster_normalize(muster_sub(point, range->positions[i]));

        results[i] = muster_steer_along(steering, i, muster_scale(direction, sign));
        draw_line(steering, quarries[i].point, point);
        draw_point(steering, point);
    }
}

static void go_towards(const MusterSteering *steering, const void *settings, MusterVec2 *results)
{
    chase(steering, settings, 1, results);
}

static void go_away(const MusterSteering *steering, const void *settings, MusterVec2 *results)
{
    chase(steering, settings, -1, results);
}

/* The most speed from which the body still stops within `distance`, and does not swing past. */
static float safe_speed(const MusterSteering *steering, uint32_t index, float distance)
{
    float gain = fabsf(steering->weights[index] * steering->drives[index]);

    if (steering->mode == MUSTER_STEERING_VELOCITY) {
        float seconds = 2 * steering->seconds + 4 * steering->smoothing;

        return distance / seconds * steering->top_speeds[index] / muster_max(gain, 1e-6f);
    }

    float damped = distance * muster_min(gain / steering->mass, 1 / steering->seconds) / 4;
    return muster_min(damped, sqrtf(distance * steering->most_force / steering->mass));
}

MusterVec2 steer_to_rest(const MusterSteering *steering, uint32_t index, MusterVec2 point,
                         float slowing)
{
    MusterVec2 offset = muster_sub(point, steering->range->positions[index]);
    float distance = muster_length(offset);

    if (distance < ARRIVED_WITHIN)
        return muster_steer_for(steering, index, muster_vec2(0, 0));

    float speed = steering->top_speeds[index] * muster_min(distance / slowing, 1);
    speed = muster_min(speed, safe_speed(steering, index, distance));
    return muster_steer_for(steering, index, muster_scale(offset, speed / distance));
}

static void arrive(const MusterSteering *steering, const void *data, MusterVec2 *results)
{
    const Chase *settings = data;
    Quarry quarries[MUSTER_RANGE_MAX];

    quarries_find(steering, &settings->aim, quarries);
    for (uint32_t i = 0; i < steering->range->count; i++) {
        if (!quarries[i].is_found)
            continue;

        results[i] = steer_to_rest(steering, i, quarries[i].point, settings->slowing);
        draw_circle(steering, quarries[i].point, settings->slowing);
    }
}

static void dodge(const MusterSteering *steering, const void *data, MusterVec2 *results)
{
    const Chase *settings = data;
    const MusterRange *range = steering->range;
    Quarry threats[MUSTER_RANGE_MAX];

    quarries_find(steering, &settings->aim, threats);
    for (uint32_t i = 0; i < range->count; i++) {
        if (!threats[i].is_found)
            continue;

        MusterVec2 heading = range->headings[i];
        MusterVec2 offset = muster_sub(threats[i].point, range->positions[i]);
        float strength = 2 - muster_dot(heading, offset) / (2 * threats[i].radius);

        /* What is dead ahead is passed on the right. */
        float side = muster_cross(heading, offset) > 0 ? -1 : 1;

        results[i] = muster_rotate(muster_vec2(0, side * strength), heading);
        draw_point(steering, threats[i].point);
    }
}

const MusterBehaviourInfo seek_info = {
    .size = sizeof(MusterBehaviourInfo),
    .id = "steering.seek",
    .label = MUSTER_TEXT("Seek"),
    .help = MUSTER_TEXT("Goes straight for a target at top speed"),
    .settings = seek_settings,
    .settings_size = sizeof(Chase),
    .steer = go_towards,
};

const MusterBehaviourInfo flee_info = {
    .size = sizeof(MusterBehaviourInfo),
    .id = "steering.flee",
    .label = MUSTER_TEXT("Flee"),
    .help = MUSTER_TEXT("Goes straight away from a target at top speed"),
    .settings = seek_settings,
    .settings_size = sizeof(Chase),
    .steer = go_away,
};

const MusterBehaviourInfo arrive_info = {
    .size = sizeof(MusterBehaviourInfo),
    .id = "steering.arrive",
    .label = MUSTER_TEXT("Arrive"),
    .help = MUSTER_TEXT("Goes straight for a target, and comes to rest there"),
    .settings = arrive_settings,
    .settings_size = sizeof(Chase),
    .steer = arrive,
};

const MusterBehaviourInfo pursuit_info = {
    .size = sizeof(MusterBehaviourInfo),
    .id = "steering.pursuit",
    .label = MUSTER_TEXT("Pursuit"),
    .help = MUSTER_TEXT("Goes for where a moving target will be"),
    .settings = pursuit_settings,
    .settings_size = sizeof(Chase),
    .steer = go_towards,
};

const MusterBehaviourInfo evade_info = {
    .size = sizeof(MusterBehaviourInfo),
    .id = "steering.evade",
    .label = MUSTER_TEXT("Evade"),
    .help = MUSTER_TEXT("Goes away from where a moving target will be"),
    .settings = pursuit_settings,
    .settings_size = sizeof(Chase),
    .steer = go_away,
};

const MusterBehaviourInfo dodge_info = {
    .size = sizeof(MusterBehaviourInfo),
    .id = "steering.dodge",
    .label = MUSTER_TEXT("Dodge"),
    .help = MUSTER_TEXT("Steps sideways from a projectile, the harder the later it is"),
    .settings = dodge_settings,
    .settings_size = sizeof(Chase),
    .steer = dodge,
};
