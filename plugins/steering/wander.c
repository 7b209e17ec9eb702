/* Wandering: the body steers for a point that drifts round a circle ahead of it. */
#include "behaviours.h"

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
static bool is_wanderer(MusterEntity entity, float share)
{
    return (float)(entity.slot * 0x9e3779b9u >> 8) < share * (1 << 24);
}

static void wander(const MusterSteering *steering, const void *data, MusterVec2 *results)
{
    const Wander *settings = data;
    const MusterRange *range = steering->range;
    MusterVec2 *spokes = steering->memory;
    uint32_t wanderers[MUSTER_RANGE_MAX] = {0};
    uint32_t count = 0;

    /* Even steps of up to this add up to a drift of `jitter` a second at any tick rate. */
    float most_turn = muster_radians(settings->jitter) * sqrtf(3 * steering->seconds);

    /* Choosing them first avoids a branch that the processor cannot foresee. */
    for (uint32_t i = 0; i < range->count; i++) {
        wanderers[count] = i;
        count += (steering->weights[i] != 0) & is_wanderer(range->entities[i], settings->share);
    }

    for (uint32_t each = 0; each < count; each++) {
        uint32_t i = wanderers[each];
        float chance = 2 * sim->random(range->context, range->entities[i], steering->site) - 1;
        if (spokes[i].x == 0 && spokes[i].y == 0)
            spokes[i] = muster_direction(chance * MUSTER_PI);
        else
            spokes[i] =
                muster_normalize(muster_rotate(spokes[i], muster_vec2(1, chance * most_turn)));

        MusterVec2 ahead = muster_scale(range->headings[i], settings->distance);
        MusterVec2 centre = muster_add(range->positions[i], ahead);
        MusterVec2 aim = muster_add(centre, muster_scale(spokes[i], settings->radius));

        results[i] = steer_towards(steering, i, aim);
        draw_circle(steering, centre, settings->radius);
        draw_point(steering, aim);
    }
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
