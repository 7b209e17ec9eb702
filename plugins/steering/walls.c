/* Keeping off solid cells: by their nearness, for crowds, and by feelers, for vehicles. */
#include "behaviours.h"

#define STRUCTURES_SETTING(Type)                                                                   \
    {                                                                                              \
        .name = "structures", .type = MUSTER_SETTING_BOOL, .label = MUSTER_TEXT("Structures too"), \
        .help = MUSTER_TEXT("Whether solid structures count, besides solid tiles"),                \
        .initial = "true", MUSTER_AT(Type, avoids_structures)                                      \
    }

static uint32_t blocking_flags(bool avoids_structures)
{
    return avoids_structures ? MUSTER_CELL_BLOCKS_MOVING : MUSTER_CELL_SOLID;
}

typedef struct Obstacles {
    float distance;
    bool avoids_structures;
} Obstacles;

static const MusterSetting obstacle_settings[] = {
    {.name = "distance",
     .type = MUSTER_SETTING_FLOAT,
     .label = MUSTER_TEXT("Distance"),
     .unit = MUSTER_TEXT("tiles"),
     .help = MUSTER_TEXT("The room that it likes between its body and an obstacle"),
     .initial = "0.5",
     .min = 0.05,
     .max = 8,
     MUSTER_AT(Obstacles, distance)},
    STRUCTURES_SETTING(Obstacles),
    {0},
};

static bool is_blocked(const MusterSteering *steering, int32_t x, int32_t y, uint32_t flags)
{
    return x < 0 || y < 0 || x >= steering->width || y >= steering->height ||
           steering->cells[y * steering->width + x] & flags;
}

/* Rounds down, for anything that is not far off the map. */
static int32_t cell_of(float coordinate)
{
    const int32_t margin = 64;

    return (int32_t)(coordinate + (float)margin) - margin;
}

static MusterVec2 push_from_cells(const MusterSteering *steering, const Obstacles *settings,
                                  MusterVec2 position)
{
    uint32_t flags = blocking_flags(settings->avoids_structures);
    float reach = steering->radius + settings->distance;
    MusterVec2 push = {0, 0};

    for (int32_t y = cell_of(position.y - reach); y <= cell_of(position.y + reach); y++) {
        for (int32_t x = cell_of(position.x - reach); x <= cell_of(position.x + reach); x++) {
            if (!is_blocked(steering, x, y, flags))
                continue;

            MusterVec2 nearest = {muster_clamp(position.x, (float)x, (float)x + 1),
                                  muster_clamp(position.y, (float)y, (float)y + 1)};
            MusterVec2 away = muster_sub(position, nearest);
            float strength = muster_clamp((reach - muster_length(away)) / settings->distance, 0, 1);

            push = muster_add(push, muster_scale(muster_normalize(away), strength));
        }
    }
    return push;
}

static void avoid_obstacles(const MusterSteering *steering, const void *settings,
                            MusterVec2 *results)
{
    for (uint32_t i = 0; i < steering->range->count; i++) {
        if (steering->weights[i] != 0)
            results[i] = push_from_cells(steering, settings, steering->range->positions[i]);
    }
}

const MusterBehaviourInfo avoid_obstacles_info = {
    .size = sizeof(MusterBehaviourInfo),
    .id = "steering.avoid_obstacles",
    .label = MUSTER_TEXT("Obstacle avoidance"),
    .help = MUSTER_TEXT("Moves away from the solid cells nearby"),
    .settings = obstacle_settings,
    .settings_size = sizeof(Obstacles),
    .steer = avoid_obstacles,
};

typedef struct Feelers {
    const MusterFormula *length;
    float side_share;
    float angle;
    bool avoids_structures;
} Feelers;

static const MusterSetting feeler_settings[] = {
    {.name = "length",
     .type = MUSTER_SETTING_FORMULA,
     .label = MUSTER_TEXT("Feeler length"),
     .unit = MUSTER_TEXT("tiles"),
     .help = MUSTER_TEXT("How far the middle feeler reaches from the body's centre"),
     .initial = "3",
     .max = 20,
     MUSTER_AT(Feelers, length)},
    {.name = "side_share",
     .type = MUSTER_SETTING_FLOAT,
     .label = MUSTER_TEXT("Side feelers"),
     .help = MUSTER_TEXT("Their length, as a share of the middle one's"),
     .initial = "1",
     .max = 2,
     MUSTER_AT(Feelers, side_share)},
    {.name = "angle",
     .type = MUSTER_SETTING_FLOAT,
     .label = MUSTER_TEXT("Angle"),
     .unit = MUSTER_TEXT("degrees"),
     .help = MUSTER_TEXT("Between the heading and each side feeler"),
     .initial = "45",
     .max = 180,
     MUSTER_AT(Feelers, angle)},
    STRUCTURES_SETTING(Feelers),
    {0},
};

static MusterVec2 feel(const MusterSteering *steering, uint32_t index, const Feelers *settings,
                       float middle_length)
{
    const MusterRange *range = steering->range;
    MusterVec2 from = range->positions[index];
    MusterVec2 side = muster_direction(muster_radians(settings->angle));
    const MusterVec2 turns[] = {{1, 0}, side, {side.x, -side.y}};
    MusterVec2 force = {0, 0};
    float nearest = INFINITY;

    for (size_t i = 0; i < sizeof turns / sizeof turns[0]; i++) {
        float length = i == 0 ? middle_length : middle_length * settings->side_share;
        MusterVec2 direction = muster_rotate(range->headings[index], turns[i]);
        MusterVec2 tip = muster_add(from, muster_scale(direction, length));
        MusterRayHit hit;

        draw_line(steering, from, tip);
        if (!sim->raycast(range->context, from, tip, blocking_flags(settings->avoids_structures),
                          &hit))
            continue;

        draw_point(steering, hit.point);
        if (hit.distance < nearest) {
            nearest = hit.distance;
            force = muster_scale(hit.normal, length - hit.distance);
        }
    }
    return force;
}

static void avoid_walls(const MusterSteering *steering, const void *data, MusterVec2 *results)
{
    const Feelers *settings = data;
    float lengths[MUSTER_RANGE_MAX];

    sim->evaluate(steering->range, settings->length, lengths);
    for (uint32_t i = 0; i < steering->range->count; i++) {
        if (steering->weights[i] != 0 && lengths[i] > 0 && isfinite(lengths[i]))
            results[i] = feel(steering, i, settings, lengths[i]);
    }
}

const MusterBehaviourInfo avoid_walls_info = {
    .size = sizeof(MusterBehaviourInfo),
    .id = "steering.avoid_walls",
    .label = MUSTER_TEXT("Wall feelers"),
    .help =
        MUSTER_TEXT("Feels ahead with three rays, and turns from the nearest wall that they touch"),
    .settings = feeler_settings,
    .settings_size = sizeof(Feelers),
    .steer = avoid_walls,
};
