/* Wandering: the body steers for a point that drifts round a circle ahead of it. */
#include "behaviours.h"

#include <string.h>

/* Below this share of its speed, a wanderer feels for a wall this many tiles beyond its edge. */
#define HELD_SHARE 0.25f
#define FEELER 0.5f

typedef struct Wander {
    float share;
    float distance;
    float radius;
    float jitter;
} Wander;

static const MusterSetting wander_settings[] = {
    {.name = "share",
     .type = MUSTER_SETTING_FLOAT,
     .label = MUSTER_TEXT("Share"),
     .help = MUSTER_TEXT("The share of the entities that wander. It is always the same ones."),
     .initial = "1",
     .max = 1,
     MUSTER_AT(Wander, share)},
    {.name = "distance",
     .type = MUSTER_SETTING_FLOAT,
     .label = MUSTER_TEXT("Distance"),
     .unit = MUSTER_TEXT("tiles"),
     .help = MUSTER_TEXT("How far ahead the circle is. The further, the straighter it goes."),
     .initial = "1",
     .max = 20,
     MUSTER_AT(Wander, distance)},
    {.name = "radius",
     .type = MUSTER_SETTING_FLOAT,
     .label = MUSTER_TEXT("Radius"),
     .unit = MUSTER_TEXT("tiles"),
     .help = MUSTER_TEXT("The size of the circle on which its aim drifts"),
     .initial = "1",
     .max = 20,
     MUSTER_AT(Wander, radius)},
    {.name = "jitter",
     .type = MUSTER_SETTING_FLOAT,
     .label = MUSTER_TEXT("Jitter"),
     .unit = MUSTER_TEXT("degrees"),
     .help = MUSTER_TEXT("How far round the circle its aim typically drifts in a second"),
     .initial = "60",
     .max = 360,
     MUSTER_AT(Wander, jitter)},
    {0},
};

/* Multiples of the golden ratio spread evenly, so even a small flock has the right share. */
static inline bool is_wanderer(uint32_t slot, float share)
{
    return (float)(int32_t)(slot * 0x9e3779b9u >> 8) < share * (1 << 24);
}

/* The wanderers of a range, side by side so that the compiler vectorises the work on them. */
typedef struct Wanderers {
    size_t count;
    uint32_t indices[MUSTER_RANGE_MAX];
    uint32_t slots[MUSTER_RANGE_MAX];
    MusterVec2 spokes[MUSTER_RANGE_MAX]; /* from the circle's centre to the aim; zero at first */
    MusterVec2 ways[MUSTER_RANGE_MAX];   /* the headings, and then the ways to the aims */
} Wanderers;

static void choose_wanderers(const MusterSteering *steering, float share,
                             Wanderers *restrict chosen)
{
    const MusterRange *range = steering->range;
    const MusterVec2 *spokes = steering->memory;
    uint32_t wanders[MUSTER_RANGE_MAX];
    size_t count = 0;

    memset(chosen->indices, 0, sizeof chosen->indices);
    for (size_t i = 0; i < range->count; i++)
        wanders[i] = (steering->weights[i] != 0) & is_wanderer(range->entities[i].slot, share);

        /* Every index is written and only some are counted, which avoids a branch that the
         * processor could not predict. */
#pragma GCC unroll 4
    for (size_t i = 0; i < range->count; i++) {
        chosen->indices[count] = (uint32_t)i;
        count += wanders[i];
    }

    chosen->count = count;
#pragma GCC unroll 4
    for (size_t each = 0; each < count; each++) {
        uint32_t i = chosen->indices[each];

        chosen->slots[each] = range->entities[i].slot;
        chosen->spokes[each] = spokes[i];
        chosen->ways[each] = range->headings[i];
    }
}

/* Every bit of the input reaches every bit of the output. */
static inline uint32_t scramble(uint32_t bits)
{
    bits = (bits ^ bits >> 16) * 0x85ebca6bu;
    bits = (bits ^ bits >> 13) * 0xc2b2ae35u;
    return bits ^ bits >> 16;
}

static inline float inverse_length(float x, float y)
{
    return 1 / sqrtf(muster_max(x * x + y * y, 1e-24f));
}

static void turn_spokes(Wanderers *wanderers, Wander settings, uint32_t salt, float most_turn)
{
    for (size_t i = 0; i < wanderers->count; i++) {
        uint32_t bits = scramble(wanderers->slots[i] ^ salt);
        float chance = (float)(int32_t)(bits >> 16) * (1.0f / (1 << 15)) - 1;
        float other_chance = (float)(int32_t)(bits & 0xffff) * (1.0f / (1 << 15)) - 1;
        float old_x = wanderers->spokes[i].x;
        float old_y = wanderers->spokes[i].y;

        /* A spoke that is still zero starts in a random direction. */
        bool is_new = (old_x == 0) & (old_y == 0);
        float x = old_x - old_y * chance * most_turn + (is_new ? chance : 0);
        float y = old_y + old_x * chance * most_turn + (is_new ? other_chance : 0);
        float to_unit = inverse_length(x, y);

        wanderers->spokes[i].x = x * to_unit;
        wanderers->spokes[i].y = y * to_unit;
    }

    /* Two short loops keep the processor busier than one with both square roots in a row. */
    for (size_t i = 0; i < wanderers->count; i++) {
        float way_x =
            wanderers->ways[i].x * settings.distance + wanderers->spokes[i].x * settings.radius;
        float way_y =
            wanderers->ways[i].y * settings.distance + wanderers->spokes[i].y * settings.radius;

        wanderers->ways[i].x = way_x * inverse_length(way_x, way_y);
        wanderers->ways[i].y = way_y * inverse_length(way_x, way_y);
    }
}

/* Its aim would drift away from a wall only by chance, which in a corner can take minutes. */
static void turn_from_walls(const MusterSteering *steering, Wanderers *wanderers)
{
    const MusterRange *range = steering->range;

    for (size_t each = 0; each < wanderers->count; each++) {
        uint32_t i = wanderers->indices[each];
        MusterVec2 velocity = range->velocities[i];
        float slow = HELD_SHARE * steering->top_speeds[i];
        if (muster_dot(velocity, velocity) >= slow * slow)
            continue;

        MusterVec2 ahead = muster_add(
            range->positions[i], muster_scale(wanderers->spokes[each], steering->radius + FEELER));
        if (sim->cell(range->context, (int32_t)floorf(ahead.x), (int32_t)floorf(ahead.y)) &
            MUSTER_CELL_BLOCKS_MOVING)
            wanderers->spokes[each] = muster_scale(wanderers->spokes[each], -1);
    }
}

static void draw_aim(const MusterSteering *steering, const Wander *settings, MusterVec2 spoke)
{
    MusterVec2 ahead = muster_scale(steering->range->headings[0], settings->distance);
    MusterVec2 centre = muster_add(steering->range->positions[0], ahead);

    draw_circle(steering, centre, settings->radius);
    draw_point(steering, muster_add(centre, muster_scale(spoke, settings->radius)));
}

static void wander(const MusterSteering *steering, const void *data, MusterVec2 *restrict results)
{
    const Wander *settings = data;
    MusterVec2 *spokes = steering->memory;
    Wanderers wanderers;

    /* Even steps of up to this add up to a drift of `jitter` a second at any tick rate. */
    float most_turn = muster_radians(settings->jitter) * sqrtf(3 * steering->seconds);

    /* One of the host's random numbers serves the whole tick, mixed with each entity's slot. */
    float drawn = sim->random(steering->range->context, (MusterEntity){0}, steering->site);

    choose_wanderers(steering, settings->share, &wanderers);

    /* About once a second is enough. */
    if (drawn < steering->seconds)
        turn_from_walls(steering, &wanderers);
    turn_spokes(&wanderers, *settings, scramble((uint32_t)(drawn * (1 << 24))), most_turn);
#pragma GCC unroll 4
    for (size_t each = 0; each < wanderers.count; each++) {
        uint32_t i = wanderers.indices[each];

        spokes[i] = wanderers.spokes[each];
        results[i] = muster_steer_along(steering, i, wanderers.ways[each]);
    }

    if (steering->draw && wanderers.count > 0)
        draw_aim(steering, settings, wanderers.spokes[0]);
}

const MusterBehaviourInfo wander_info = {
    .size = sizeof(MusterBehaviourInfo),
    .id = "steering.wander",
    .label = MUSTER_TEXT("Wander"),
    .help = MUSTER_TEXT("Roams in smooth, random curves"),
    .settings = wander_settings,
    .settings_size = sizeof(Wander),
    .memory_size = sizeof(MusterVec2),
    .steer = wander,
};
